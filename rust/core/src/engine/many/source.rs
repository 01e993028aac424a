//! Where the balls of some games come from, and how those games lie in blocks.

use std::ops::Range;

use super::{
    Games,
    given::{Draws, Loader, Rest, checked},
};
use crate::{
    Cpu, Result, Variant,
    ball::Calls,
    random::{Seed, plain, vector::draws},
    vector::lanes::{LANES, Row},
};

/// The draws of some games. Those are counted from 0, whatever their numbers.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// Anyone's.
    Given(&'a dyn Draws),
    /// Those of consecutive games of a seed.
    Seeded {
        /// The number that the user gave.
        seed: u64,
        /// The number of the first game.
        first: u64,
        /// How many there are.
        count: usize,
    },
}

impl Source<'_> {
    /// The number of games.
    pub fn count(self) -> usize {
        match self {
            Self::Given(draws) => draws.count(),
            Self::Seeded { count, .. } => count,
        }
    }

    /// That of a game in its seed, or else its place.
    pub(super) fn number(self, game: usize) -> u64 {
        match self {
            Self::Given(_) => game as u64,
            Self::Seeded { first, .. } => first + game as u64,
        }
    }

    /// The lanes of these games, counted from the start of the first one's block.
    pub(super) fn lanes(self, games: &Range<usize>) -> Range<usize> {
        let first = (self.number(games.start) % LANES as u64) as usize;
        first..first + games.len()
    }

    /// Cuts games into pieces that fill at most so many lanes, which are whole blocks.
    pub(super) fn pieces(
        self,
        games: Range<usize>,
        size: usize,
    ) -> impl ExactSizeIterator<Item = Range<usize>> + use<> {
        let lanes = if games.is_empty() { 0..0 } else { self.lanes(&games) };
        let game =
            move |lane: usize| games.start + lane.clamp(lanes.start, lanes.end) - lanes.start;
        (0..lanes.end).step_by(size).map(move |lane| game(lane)..game(lane + size))
    }

    /// Cuts all the games so, and gives each piece its rows of `out`, which are `width` long.
    pub(super) fn batches<T>(
        self,
        size: usize,
        mut out: &mut [T],
        width: usize,
    ) -> impl ExactSizeIterator<Item = (Range<usize>, &mut [T])> {
        self.pieces(0..self.count(), size).map(move |batch| {
            let rows = out.split_off_mut(..batch.len() * width).unwrap_or_default();
            (batch, rows)
        })
    }

    /// One draw, or an error that names it.
    pub(super) fn calls(self, game: usize, variant: Variant) -> Result<Calls> {
        match self {
            Self::Given(draws) => checked(draws, game, variant),
            Self::Seeded { seed, .. } => {
                Calls::new(variant, &plain::draw(Seed { seed, variant }, self.number(game)))
            }
        }
    }
}

/// One thread's way to read a source.
pub(super) enum Reader<'a> {
    Given(Loader<'a>),
    Seeded { seed: Seed, first: u64, rows: Vec<usize>, cpu: Cpu },
}

impl<'a> Reader<'a> {
    pub(super) fn new(games: &Games<'a>, rest: Rest) -> Self {
        let (variant, cpu) = (games.pattern.variant(), games.workers.cpu);
        match games.source {
            Source::Given(draws) => Self::Given(Loader::new(draws, variant, rest, cpu)),
            Source::Seeded { seed, first, .. } => {
                let rows = (0..variant.balls()).collect();
                Self::Seeded { seed: Seed { seed, variant }, first, rows, cpu }
            }
        }
    }

    /// Writes the call of each ball in these games, which are of one block.
    pub(super) fn load(&mut self, games: Range<usize>, table: &mut [Row]) -> Result<()> {
        match self {
            Self::Given(loader) => loader.load(games, table)?,
            Self::Seeded { seed, first, rows, cpu } => {
                draws(*cpu, *seed, (*first + games.start as u64) / LANES as u64, rows, table);
            }
        }
        Ok(())
    }
}
