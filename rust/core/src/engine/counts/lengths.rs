//! Only the length of each game.

use std::ops::Range;

use super::{Count, Kept};
use crate::{Engine, Result, Stop, engine::paths::Endings, error::refuse};

struct Lengths(Kept<u8>);

impl Count for Lengths {
    fn count(&mut self, first: u64, endings: &[Endings], played: Range<usize>) -> Result<()> {
        self.0.push(first, endings[0].calls[played].iter().copied())
    }

    fn add(&mut self, other: Self) {
        self.0.0.extend(other.0.0);
    }
}

impl Engine {
    /// The call of the first win in each of these games of a seed.
    pub fn lengths(
        &self,
        seed: u64,
        games: Range<u64>,
        threads: usize,
        stop: &Stop,
    ) -> Result<Vec<u8>> {
        if self.stages.len() != 1 {
            refuse!("lengths are for one game of one stage");
        }
        self.run(seed, games, threads, stop, || Ok(Lengths(Kept(Vec::new()))))?.0.in_order()
    }
}
