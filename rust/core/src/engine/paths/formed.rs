//! The keys that the balls of a game form, call by call.

use std::cmp::Ordering::{Equal, Greater};

use fearless_simd::{Simd, prelude::*, u8x64};

use super::{
    index::{Index, make_room},
    keys::{Digit, Kind, MOST_KINDS, POOL_BALLS, POOLS, rank, subsets},
};
use crate::{
    Result,
    rules::variant::MOST_BALLS,
    vector::lanes::{Row, Rows, set_bits},
};

/// The calls whose balls are found in the vector lanes. Few games in a huge hall last longer.
const EARLY: usize = 16;

/// To begin on the keys of a kind takes about as long as to look up so many.
const PROBES_TO_BEGIN: u64 = 16;

/// One thread's working memory.
pub(super) struct Formed<'a> {
    index: &'a Index,
    /// The spaced ball of each call. Rows past [`EARLY`] are filled when a game gets there.
    order: Box<Rows<MOST_BALLS>>,
    /// The keys of one kind that the newest ball forms.
    new: Product,
    /// The formed keys that some card holds, for game after game. Only the first `count` count.
    pub held: Vec<u32>,
    pub count: usize,
    /// The keys that have been looked up, as a measure of the work done.
    pub probes: u64,
}

/// What the keys that are formed by a game's floor do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AtFloor {
    /// They end the game.
    Win,
    /// They put their holders out of it.
    PutOut,
    /// They have been seen to already.
    Nothing,
}

/// How far a game has been followed.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub call: usize,
    /// Where the held keys that end it begin, and where they end.
    pub fresh: usize,
    pub end: usize,
}

impl<'a> Formed<'a> {
    pub(super) fn new(index: &'a Index) -> Self {
        Self {
            index,
            order: Box::default(),
            new: Product { first: 0, steps: vec![0], count: 1 },
            held: Vec::new(),
            count: 0,
            probes: 0,
        }
    }

    /// Turns "the call of each ball" into "the ball of each call", for the first [`EARLY`] calls of
    /// a block of games.
    #[inline(always)]
    pub(super) fn start<S: Simd>(&mut self, simd: S, table: &[Row]) {
        for first in (0..EARLY).step_by(8) {
            let mut found = [u8x64::splat(simd, 0); 8];
            for (calls, &ball) in table.iter().zip(&self.index.keys.spaced) {
                let calls = u8x64::load_array_ref(simd, calls) - first as u8;
                for (call, found) in (1..).zip(&mut found) {
                    *found = calls.simd_eq(call).select(u8x64::splat(simd, ball), *found);
                }
            }
            for (found, row) in found.iter().zip(&mut self.order.0[first..]) {
                found.store_array(row);
            }
        }
    }

    /// Follows a game until a held key ends it, or else to its last call, and adds to [`Self::held`].
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        table: &[Row],
        lane: usize,
        floor: usize,
        at_floor: AtFloor,
    ) -> Result<Reached> {
        let keys = &self.index.keys;
        // For each pool, the balls that are out, and the kinds for which those are enough.
        let at_start = keys.served.iter().fold(0, |all, kinds| all | kinds[0]);
        let (mut out, mut served) = ([0_u32; POOLS], at_start);
        let mut fresh = self.count;
        for call in 1..=table.len() {
            if call == EARLY + 1 {
                for (calls, &ball) in table.iter().zip(&keys.spaced) {
                    self.order.0[usize::from(calls[lane]) - 1][lane] = ball;
                }
            }
            let ball = usize::from(self.order.0[call - 1][lane]);
            let (pool, newest) = (ball / POOL_BALLS, 1 << (ball % POOL_BALLS));
            out[pool] |= newest;
            served |= keys.served[pool][out[pool].count_ones() as usize];
            let in_pool = |kinds: u64, pool| (kinds >> (pool * MOST_KINDS)) % (1 << MOST_KINDS);
            let formable = (0..POOLS).fold(u64::MAX, |all, pool| all & in_pool(served, pool));
            // All the keys up to the floor are formed at once. After it, each holds the newest ball,
            // and a kind that its pool served at the start takes no ball from there.
            let (kinds, newest) = match call.cmp(&floor) {
                Greater => (formable & !in_pool(at_start, pool), newest),
                Equal if at_floor != AtFloor::Nothing => (formable, 0),
                _ => continue,
            };
            for kind in set_bits(kinds) {
                self.add(&keys.kinds[kind], &out, pool, newest)?;
            }
            if call == floor && at_floor == AtFloor::PutOut {
                fresh = self.count;
            }
            if self.count > fresh {
                return Ok(Reached { call, fresh, end: self.count });
            }
        }
        Ok(Reached { call: table.len(), fresh, end: self.count })
    }

    /// Adds the held keys of a kind that the balls form. If one of a pool is the `newest`, they hold it.
    #[inline(always)]
    fn add(&mut self, kind: &Kind, out: &[u32; POOLS], pool: usize, newest: u32) -> Result<()> {
        let new = &mut self.new;
        (new.first, new.count) = (kind.first_key, 1);
        let digits = &kind.led_by[pool];
        new.add_sets(&digits[0], out[digits[0].pool] ^ newest, newest)?;
        for digit in &digits[1..] {
            if digit.balls == 1 {
                new.add_ball(out[digit.pool], digit.weight)?;
            } else {
                new.add_sets(digit, out[digit.pool], 0)?;
            }
        }
        make_room(&mut self.held, self.count + new.count)?;
        for steps in new.steps[..new.count].chunks(64) {
            // No store among the probes, which would make each wait for the one before.
            let probe =
                |bits, step: &u32| bits << 1 | u64::from(self.index.is_held(new.first + step));
            for at in set_bits(steps.iter().rev().fold(0, probe)) {
                self.held[self.count] = new.first + steps[at];
                self.count += 1;
            }
        }
        self.probes += PROBES_TO_BEGIN + new.count as u64;
        Ok(())
    }
}

/// Every key that a choice for each digit makes. They are kept as steps from the first, so only a
/// digit with more than one choice copies them.
struct Product {
    first: u32,
    /// Only the first `count` count, and the first of all is 0.
    steps: Vec<u32>,
    count: usize,
}

impl Product {
    /// The steps that are copied at a time.
    const RUN: usize = 8;

    /// Takes in a digit that is any one of these balls.
    #[inline(always)]
    fn add_ball(&mut self, balls: u32, weight: u32) -> Result<()> {
        let (lowest, before) = (balls.trailing_zeros(), self.count);
        if before > Self::RUN {
            return self.add_digit(set_bits(balls.into()).map(|ball| ball as u32), weight);
        }
        make_room(&mut self.steps, (POOL_BALLS + 1) * Self::RUN)?;
        let steps: [u32; Self::RUN] = std::array::from_fn(|at| self.steps[at]);
        let (mut others, mut count, mut turns) = (balls & balls.wrapping_sub(1), before, 0);
        // Few pools have more than three balls out, so two turns for all spare most mispredictions.
        while turns < 2 || others != 0 {
            let step = (others.trailing_zeros() - lowest) * weight;
            let run = steps.map(|earlier| earlier.wrapping_add(step));
            self.steps[count..][..Self::RUN].copy_from_slice(&run);
            count += before * usize::from(others != 0);
            (others, turns) = (others & others.wrapping_sub(1), turns + 1);
        }
        (self.first, self.count) = (self.first + lowest * weight, count);
        Ok(())
    }

    /// Takes in a digit that holds the `newest` ball, if there is one, and any of the `others`.
    #[inline(always)]
    fn add_sets(&mut self, digit: &Digit, others: u32, newest: u32) -> Result<()> {
        let sets = subsets(others, digit.balls - u32::from(newest != 0));
        self.add_digit(
            sets.map(
                #[inline(always)]
                |balls| rank(balls | newest),
            ),
            digit.weight,
        )
    }

    /// Takes in a digit that may have any of these rising ranks.
    #[inline(always)]
    fn add_digit(&mut self, mut ranks: impl Iterator<Item = u32>, weight: u32) -> Result<()> {
        let (lowest, before) = (ranks.next().unwrap_or(0), self.count);
        self.first += lowest * weight;
        for rank in ranks {
            make_room(&mut self.steps, self.count + before + Self::RUN)?;
            for at in (0..before).step_by(Self::RUN) {
                let mut run = [(rank - lowest) * weight; Self::RUN];
                for (sum, step) in run.iter_mut().zip(&self.steps[at..][..Self::RUN]) {
                    *sum = sum.wrapping_add(*step); // Those past the end may be anything.
                }
                self.steps[self.count + at..][..Self::RUN].copy_from_slice(&run);
            }
            self.count += before;
        }
        Ok(())
    }
}
