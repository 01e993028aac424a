//! The stream for a whole block of 64 games at once.

use fearless_simd::{Simd, dispatch, prelude::*, u8x64, u16x32, u64x8};

use super::{
    Purpose, Seed, cells_per_word,
    generator::{GENERATORS, Xoshiro},
    rejected_below,
    strips::Strips,
    turned::Turned,
};
use crate::{
    Cpu, Variant,
    rules::variant::{MOST_BALLS, MOST_SLOTS},
    vector::lanes::{LANES, Row, Rows, align_spills, opaque_one, unroll},
};

/// The state of a block's generators, word by word.
type State = [[u64; GENERATORS]; 4];

#[inline(always)]
fn keyed(seed: Seed, purpose: Purpose, block: u64) -> State {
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
        align_spills();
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

    /// Fills up to five rows, from one word, with uniform numbers below `most`, `most - 1` and so on.
    #[inline(always)]
    fn below(&mut self, most: usize, rows: &mut [Row]) {
        let choices_of = |rows| (0..rows).map(|taken| (most - taken) as u16).product::<u16>();
        let choices = choices_of(rows.len());
        let [even, odd] = self.words(u16x32::splat(self.0, choices), rejected_below(choices));
        // In a loop, the compiler would widen the products of each bound.
        unroll!(taken in 0..5 => {
            if let Some(row) = rows.get_mut(taken) {
                let (used, bound) = (choices_of(taken), (most - taken) as u16);
                digit([even * used, odd * used], u16x32::splat(self.0, bound)).store_array(row);
            }
        });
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
const FLOORS: [u16; MOST_BALLS - 1] = {
    let (mut floors, mut at) = ([0; MOST_BALLS - 1], 0);
    while at < floors.len() {
        floors[at] = rejected_below(at as u16 + 2);
        at += 1;
    }
    floors
};

/// Writes the call on which a ball comes in each game of a block, for these rising `rows` of `table`.
/// The other rows get the place at which their ball was put in among the lower ones.
pub(crate) fn draws(cpu: Cpu, seed: Seed, block: u64, rows: &[usize], table: &mut [Row]) {
    dispatch!(cpu.level, simd => draws_with(simd, seed, block, rows, table));
}

#[inline(always)]
fn draws_with<S: Simd>(simd: S, seed: Seed, block: u64, rows: &[usize], table: &mut [Row]) {
    let mut generators = Generators::load(simd, keyed(seed, Purpose::Draws, block));
    // Each ball is inserted after so many of the lower balls. Its row holds that place until the
    // calls of those are known.
    let (balls, places) = (seed.variant.balls(), table);
    places[0] = [0; LANES];
    let mut choices = u16x32::splat(simd, 2);
    for (&floor, row) in FLOORS.iter().zip(&mut places[1..balls]) {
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
                    calls[at] = signed(simd, &places[row], lane) + one;
                    let until = group.get(at + 1).map_or(balls, |next| next + 1);
                    for place in &places[row + 1..until] {
                        put_back::<S>(&mut calls[..=at], signed(simd, place, lane), one);
                    }
                }
            });
            unroll!(at in 0..15 => {
                if at < size && let Some(&row) = group.get(at) {
                    calls[at].to_bytes().store_slice(&mut places[row][lane..][..S::i8s::LEN]);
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
pub(crate) struct Dealer<'a> {
    cpu: Cpu,
    variant: Variant,
    /// A row for each ball, with what stands for it on a dealt card.
    balls: &'a [Row],
    source: Source,
}

enum Source {
    Squares(Box<State>),
    Pooled(Box<State>, Turned),
    Tickets(Box<Strips>),
}

impl<'a> Dealer<'a> {
    pub(crate) fn new(
        cpu: Cpu,
        seed: Seed,
        purpose: Purpose,
        block: u64,
        balls: &'a [Row],
    ) -> Self {
        let (variant, state) = (seed.variant, || Box::new(keyed(seed, purpose, block)));
        let source = if variant.is_pooled() {
            Source::Pooled(state(), Turned::new(cpu, &balls[..variant.balls()]))
        } else if variant.is_ticket() {
            Source::Tickets(Box::new(Strips::new(seed.seed, purpose, block * LANES as u64)))
        } else {
            Source::Squares(state())
        };
        Self { cpu, variant, balls, source }
    }

    /// Fills the rows with the next cards, a row for each slot.
    pub(crate) fn deal(&mut self, cards: &mut [Row]) {
        let Self { cpu, variant, balls, .. } = *self;
        for card in cards.chunks_exact_mut(variant.slots()) {
            match &mut self.source {
                Source::Squares(state) => {
                    dispatch!(cpu.level, simd => deal_with(simd, variant, state, balls, card));
                }
                Source::Pooled(state, _) => {
                    dispatch!(cpu.level, simd => pick_from_pool(simd, state, variant.balls(), card));
                }
                Source::Tickets(strips) => {
                    dispatch!(cpu.level, simd => strips.deal(simd, balls, card))
                }
            }
        }
        if let Source::Pooled(_, balls) = &self.source {
            balls.look_up(cards);
        }
    }
}

/// Each choice takes a ball, and moves the last into its place. Following those moves back finds the
/// ball, counted from 0, with no list to change.
#[inline(always)]
fn pick_from_pool<S: Simd>(simd: S, state: &mut State, balls: usize, card: &mut [Row]) {
    let (mut generators, mut picks) =
        (Generators::load(simd, *state), Rows::<MOST_SLOTS>::default());
    for depth in 0..card.len() {
        generators.below(balls - depth, &mut picks.0[depth..][..1]);
    }
    *state = generators.state();
    let one = u8x64::splat(simd, 1);
    for (depth, cell) in card.iter_mut().enumerate() {
        let mut index = u8x64::load_array_ref(simd, &picks.0[depth]);
        let mut last = u8x64::splat(simd, (balls - depth) as u8);
        for earlier in picks.0[..depth].iter().rev() {
            index = index.simd_eq(u8x64::load_array_ref(simd, earlier)).select(last, index);
            last += one;
        }
        index.store_array(cell);
    }
}

#[inline(always)]
fn deal_with<S: Simd>(
    simd: S,
    variant: Variant,
    state: &mut State,
    balls: &[Row],
    card: &mut [Row],
) {
    let (mut generators, mut slot) = (Generators::load(simd, *state), 0);
    let size = variant.column(0).len();
    for (column, balls) in balls[..variant.balls()].chunks_exact(size).enumerate() {
        let (cells, height) = (&mut card[slot..], variant.height(column));
        // With constant sizes the column stays in registers.
        match (size, height) {
            (15, 5) => deal_column::<S, 15, 5>(&mut generators, balls, cells),
            (15, 4) => deal_column::<S, 15, 4>(&mut generators, balls, cells),
            (20, 4) => deal_column::<S, 20, 4>(&mut generators, balls, cells),
            (10, 3) => deal_column::<S, 10, 3>(&mut generators, balls, cells),
            _ => unreachable!("no variant has such a column"),
        }
        slot += height;
    }
    *state = generators.state();
}

#[inline(always)]
fn deal_column<S: Simd, const SIZE: usize, const HEIGHT: usize>(
    generators: &mut Generators<S>,
    balls: &[Row],
    cells: &mut [Row],
) {
    let (simd, balls, cells) = (generators.0, &balls[..SIZE], &mut cells[..HEIGHT]);
    let (mut picks, first) = (Rows::<HEIGHT>::default(), cells_per_word(SIZE).min(HEIGHT));
    generators.below(SIZE, &mut picks.0[..first]);
    if first < HEIGHT {
        generators.below(SIZE - first, &mut picks.0[first..]);
    }
    for lane in (0..LANES).step_by(S::i8s::LEN) {
        let zero = S::i8s::splat(simd, 0);
        let (mut column, mut chosen) = ([zero; SIZE], [zero; HEIGHT]);
        unroll!(at in 0..25 => {
            if let Some(ball) = column.get_mut(at) {
                *ball = signed(simd, &balls[at], lane);
            }
        });
        unroll!(depth in 0..5 => {
            if let Some(pick) = picks.0.get(depth) {
                // Each earlier choice moved the last ball into its place: follow those back.
                chosen[depth] = signed(simd, pick, lane);
                let mut index = chosen[depth];
                for (taken, &earlier) in chosen[..depth].iter().enumerate().rev() {
                    let last = S::i8s::splat(simd, (SIZE - 1 - taken) as i8);
                    index = index.simd_eq(earlier).select(last, index);
                }
                row_at::<S, SIZE>(column, index).to_bytes().store_slice(&mut cells[depth][lane..lane + S::i8s::LEN]);
            }
        });
    }
}

/// In each lane, the byte of the row that `index` names. Each bit of it halves the rows.
#[inline(always)]
fn row_at<S: Simd, const SIZE: usize>(mut left: [S::i8s; SIZE], index: S::i8s) -> S::i8s {
    unroll!(bit in 0..5 => {
        let is_set = (index & 1 << bit).simd_eq(1 << bit);
        unroll!(pair in 0..15 => {
            let (low, high) = (pair << (bit + 1), pair << (bit + 1) | 1 << bit);
            if high < SIZE {
                left[low] = is_set.select(left[high], left[low]);
            }
        });
    });
    left[0]
}
