//! Draws that the caller gives, checked and turned into a table of lanes.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};

use crate::{
    Cpu, Error, Place, Result, Variant,
    ball::Calls,
    random::{Seed, plain},
    rules::variant::MOST_BALLS,
    vector::lanes::{LANES, RUN, Row, Rows, each_byte},
};

/// A row for every byte, ball or not.
const ROWS: usize = 256;

/// Draws of equally many calls, in whatever form the caller holds them. They are yet to be checked.
pub trait Draws: Sync {
    /// Their number.
    fn count(&self) -> usize;

    /// The calls in each.
    fn calls(&self) -> usize;

    /// Copies one draw, with 255 for a number that a byte cannot hold.
    fn read(&self, draw: usize, bytes: &mut [u8]);

    /// The first numbers of one draw, at most so many.
    fn numbers(&self, draw: usize, most: usize) -> Vec<i128>;
}

/// One draw, or an error that names it.
pub(super) fn checked(draws: &dyn Draws, draw: usize, variant: Variant) -> Result<Calls> {
    // One ball too many must repeat or be no ball, so no more are needed to name the fault.
    let place = Place { draw: (draws.count() > 1).then_some(draw + 1), ..Place::default() };
    Calls::new(variant, &draws.numbers(draw, variant.balls() + 1)).map_err(|error| error.at(place))
}

/// What a table says of the balls that a draw which is cut short does not have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rest {
    Never,
    /// They come after the others, so that every game ends.
    Later,
}

/// One thread's working memory.
pub(super) struct Loader<'a> {
    draws: &'a dyn Draws,
    variant: Variant,
    cpu: Cpu,
    rest: Rest,
    /// The numbers of each draw of a block, and then zeros.
    numbers: Box<[[u8; MOST_BALLS.next_multiple_of(RUN)]; LANES]>,
    /// The call of each number, or 0.
    calls: Box<Rows<ROWS>>,
    /// The balls in no order. Rising ones would complete the same column on every card at once.
    mixed: Vec<u8>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(draws: &'a dyn Draws, variant: Variant, rest: Rest, cpu: Cpu) -> Self {
        let mixed = plain::draw(Seed { seed: 0, variant }, 0);
        Self {
            draws,
            variant,
            cpu,
            rest,
            numbers: Box::new([[0; _]; LANES]),
            calls: Box::default(),
            mixed,
        }
    }

    /// Writes the call of each ball in up to a block of draws. Spare lanes are draws with no calls.
    pub(super) fn load(&mut self, block: Range<usize>, table: &mut [Row]) -> Result<()> {
        let (calls, balls) = (self.draws.calls(), self.variant.balls());
        if calls > balls {
            return Err(self.fault(block.start));
        }
        for (draw, numbers) in block.clone().zip(self.numbers.iter_mut()) {
            self.draws.read(draw, &mut numbers[..calls]);
        }
        self.calls.0[..=balls].fill([0; LANES]);
        for (lane, numbers) in self.numbers.iter().enumerate().take(block.len()) {
            each_byte(&numbers[..calls.next_multiple_of(RUN)], |before, number| {
                self.calls.0[usize::from(number)][lane] = before as u8 + 1;
            });
        }
        let found = dispatch!(self.cpu.level, simd => self.copy_to(simd, table));
        // A number that repeats, or is no ball, leaves a lane with too few balls.
        match block.zip(found).find(|&(_, balls)| usize::from(balls) != calls) {
            Some((draw, _)) => Err(self.fault(draw)),
            None => Ok(()),
        }
    }

    fn fault(&self, draw: usize) -> Error {
        let changed = || Error::invalid("the draws changed while they were read");
        checked(self.draws, draw, self.variant).err().unwrap_or_else(changed)
    }

    /// Returns the number of different balls in each lane.
    #[inline(always)]
    fn copy_to<S: Simd>(&self, simd: S, table: &mut [Row]) -> Row {
        let (one, zero) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
        let mut found = zero;
        for calls in &self.calls.0[1..=self.variant.balls()] {
            found += u8x64::load_array_ref(simd, calls).min(one);
        }
        let (mut next, step) = match self.rest {
            Rest::Never => (u8x64::splat(simd, self.variant.never()), zero),
            Rest::Later => (found + one, one),
        };
        for &ball in &self.mixed {
            let calls = u8x64::load_array_ref(simd, &self.calls.0[usize::from(ball)]);
            let is_missing = calls.simd_eq(0);
            is_missing.select(next, calls).store_array(&mut table[usize::from(ball) - 1]);
            next += is_missing.select(step, zero);
        }
        found.to_array()
    }
}
