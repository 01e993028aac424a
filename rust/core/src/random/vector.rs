//! The stream for a whole block of 64 games at once.

use fearless_simd::{Simd, dispatch, prelude::*, u8x64, u16x32, u64x8};

use super::{
    FIFTH, FIRST_FOUR, Purpose,
    generator::{GENERATORS, Xoshiro},
    rejected_below,
};
use crate::{
    Cpu,
    ball::{BALLS, PER_COLUMN},
    rules::card::HEIGHTS,
    vector::lanes::{LANES, Row, Rows, Table, opaque_one, unroll},
};

/// The state of a block's generators, word by word.
type State = [[u64; GENERATORS]; 4];

#[inline(always)]
fn keyed(seed: u64, purpose: Purpose, block: u64) -> State {
    let mut state = State::default();
    for index in 0..GENERATORS {
        for (words, word) in state.iter_mut().zip(Xoshiro::new(seed, purpose, block, index).0) {
            words[index] = word;
        }
    }
    state
}

/// A block's generators, in registers.
struct Generators<S: Simd>(S, [u64x8<S>; 4]);

impl<S: Simd> Generators<S> {
    #[inline(always)]
    fn load(simd: S, [a, b, c, d]: State) -> Self {
        Self(simd, [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)])
    }

    #[inline(always)]
    fn state(&self) -> State {
        let [a, b, c, d] = self.1;
        [*a, *b, *c, *d]
    }

    #[inline(always)]
    fn next(&mut self) -> u16x32<S> {
        let [a, b, c, d] = self.1;
        self.1 = [a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 17), rotated(d ^ b, 45)];
        (rotated(a + d, 23) + a).bitcast()
    }

    /// A row of accepted words, as its even and its odd lanes.
    #[inline(always)]
    fn words(&mut self, choices: u16x32<S>, floor: u16) -> [u16x32<S>; 2] {
        let (mut even, mut odd) = (self.next(), self.next());
        while (even * choices).min(odd * choices).simd_lt(floor).any_true() {
            even = (even * choices).simd_lt(floor).select(self.next(), even);
            odd = (odd * choices).simd_lt(floor).select(self.next(), odd);
        }
        [even, odd]
    }

    /// Fills a row for each bound with uniform numbers below it.
    #[inline(always)]
    fn below<const N: usize>(&mut self, bounds: [u16; N], rows: &mut [Row]) {
        let choices = bounds.iter().product();
        let [mut even, mut odd] =
            self.words(u16x32::splat(self.0, choices), rejected_below(choices));
        for (row, bound) in rows.iter_mut().zip(bounds) {
            digit([even, odd], u16x32::splat(self.0, bound)).store_array(row);
            (even, odd) = (even * bound, odd * bound);
        }
    }
}

/// The high part of each word's product with a bound below 256.
#[inline(always)]
fn digit<S: Simd>([even, odd]: [u16x32<S>; 2], bound: u16x32<S>) -> u8x64<S> {
    // Shifting the factor, and not the product, keeps the compiler from widening it.
    (high_product(even, bound) | high_product(odd, bound << 8) & 0xFF00).bitcast()
}

#[inline(always)]
fn rotated<S: Simd>(words: u64x8<S>, left: u32) -> u64x8<S> {
    words << left | words >> (64 - left)
}

/// The compiler turns this loop into one multiply-high instruction.
#[inline(always)]
fn high_product<S: Simd>(mut words: u16x32<S>, factors: u16x32<S>) -> u16x32<S> {
    for (word, factor) in words.as_mut_array().iter_mut().zip(*factors) {
        *word = ((u32::from(*word) * u32::from(factor)) >> 16) as u16;
    }
    words
}

/// [`rejected_below`] for the place of each ball after the first.
const FLOORS: [u16; BALLS - 1] = {
    let (mut floors, mut at) = ([0; BALLS - 1], 0);
    while at < floors.len() {
        floors[at] = rejected_below(at as u16 + 2);
        at += 1;
    }
    floors
};

/// Writes the call on which a ball comes in each game of a block, for these rising `rows` of `table`.
pub(crate) fn draws(cpu: Cpu, seed: u64, block: u64, rows: &[usize], table: &mut Table) {
    dispatch!(cpu.level, simd => draws_with(simd, seed, block, rows, table));
}

#[inline(always)]
fn draws_with<S: Simd>(simd: S, seed: u64, block: u64, rows: &[usize], table: &mut Table) {
    let mut generators = Generators::load(simd, keyed(seed, Purpose::Draws, block));
    // Each ball is inserted after `places[ball]` of the lower balls.
    let mut places = Rows::<BALLS>::default();
    let mut choices = u16x32::splat(simd, 2);
    for (&floor, row) in FLOORS.iter().zip(&mut places.0[1..]) {
        digit(generators.words(choices, floor), choices).store_array(row);
        choices += u16x32::splat(simd, 1);
    }
    // Its call is then put back by each higher ball that goes in before it. A group of calls
    // stays in registers while the higher balls pass. Before AVX-512 there are only 16 registers,
    // and signed bytes compare faster.
    let one = S::i8s::splat(simd, opaque_one::<S>());
    let size = if S::i8s::LEN == LANES { 15 } else { 13 };
    for group in rows.chunks(size) {
        for lane in (0..LANES).step_by(S::i8s::LEN) {
            let mut calls = [one; 15];
            unroll!(at in 0..15 => {
                if at < size && let Some(&row) = group.get(at) {
                    calls[at] = signed(simd, &places.0[row], lane) + one;
                    let until = group.get(at + 1).map_or(BALLS, |next| next + 1);
                    for place in &places.0[row + 1..until] {
                        put_back::<S>(&mut calls[..=at], signed(simd, place, lane), one);
                    }
                }
            });
            unroll!(at in 0..15 => {
                if at < size && let Some(&row) = group.get(at) {
                    calls[at].to_bytes().store_slice(&mut table.0[row][lane..][..S::i8s::LEN]);
                }
            });
        }
    }
}

#[inline(always)]
fn signed<S: Simd>(simd: S, row: &Row, lane: usize) -> S::i8s {
    S::u8s::from_slice(simd, &row[lane..lane + S::u8s::LEN]).bitcast()
}

#[inline(always)]
fn put_back<S: Simd>(calls: &mut [S::i8s], place: S::i8s, one: S::i8s) {
    unroll!(ball in 0..15 => {
        if let Some(call) = calls.get_mut(ball) {
            let is_later = call.simd_gt(place);
            // SSE2 has no blend, but a true lane is -1.
            *call = match S::i8s::LEN {
                LANES => is_later.select(*call + one, *call),
                _ => *call - is_later.to_vector(),
            };
        }
    });
}

/// Deals a card to each lane of a block, again and again.
pub(crate) struct Dealer {
    cpu: Cpu,
    state: State,
}

impl Dealer {
    pub(crate) fn new(cpu: Cpu, seed: u64, purpose: Purpose, block: u64) -> Self {
        Self { cpu, state: keyed(seed, purpose, block) }
    }

    /// Picks the next card's balls, and copies what `balls` holds for them to the top rows of `card`.
    pub(crate) fn deal(&mut self, balls: &Table, card: &mut Table) {
        dispatch!(self.cpu.level, simd => deal_with(simd, &mut self.state, balls, card));
    }
}

#[inline(always)]
fn deal_with<S: Simd>(simd: S, state: &mut State, balls: &Table, card: &mut Table) {
    let mut generators = Generators::load(simd, *state);
    for (column, height) in HEIGHTS.into_iter().enumerate() {
        let mut picks = Rows::<5>::default();
        generators.below(FIRST_FOUR, &mut picks.0);
        if height == 5 {
            generators.below(FIFTH, &mut picks.0[4..]);
        }
        let first = column * PER_COLUMN;
        for lane in (0..LANES).step_by(S::i8s::LEN) {
            let mut pool = [S::i8s::splat(simd, 0); PER_COLUMN];
            unroll!(at in 0..15 => { pool[at] = signed(simd, &balls.0[first + at], lane); });
            unroll!(depth in 0..5 => {
                let pick = signed(simd, &picks.0[depth], lane);
                let picked = swap_remove::<S>(&mut pool[..PER_COLUMN - depth], pick);
                picked.to_bytes().store_slice(&mut card.0[first + depth][lane..lane + S::i8s::LEN]);
            });
        }
    }
    *state = generators.state();
}

/// `Vec::swap_remove` in every lane, by compare and blend.
#[inline(always)]
fn swap_remove<S: Simd>(pool: &mut [S::i8s], pick: S::i8s) -> S::i8s {
    let last = pool[pool.len() - 1];
    let mut picked = last;
    unroll!(at in 0..15 => {
        if at + 1 < pool.len() {
            let is_picked = pick.simd_eq(at as i8);
            picked = is_picked.select(pool[at], picked);
            pool[at] = is_picked.select(last, pool[at]);
        }
    });
    picked
}
