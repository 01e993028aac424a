//! What is counted. It is all integers, so any split of the work adds up to the same bits.

pub(super) mod first_win;
mod lengths;
mod night;
pub(super) mod night_tally;

use std::ops::Range;

use super::paths::{Endings, Winners};
use crate::{Result, error::reserved};

/// The counts of one thread.
pub(super) trait Count: Send {
    /// What the paths are to do with the winning cards.
    fn winners(&mut self) -> Winners<'_> {
        Winners::Counted
    }

    /// Counts the `played` places of each stage's endings, of which the first is round `first`.
    fn count(&mut self, first: u64, endings: &[Endings], played: Range<usize>) -> Result<()>;

    /// Takes in the counts of other rounds.
    fn add(&mut self, other: Self);
}

/// One value for each round, in batches that come in any order.
struct Kept<T>(Vec<(u64, Vec<T>)>);

impl<T: Copy> Kept<T> {
    fn push(&mut self, first: u64, values: impl ExactSizeIterator<Item = T>) -> Result<()> {
        let mut batch = reserved(values.len())?;
        batch.extend(values);
        self.0.push((first, batch));
        Ok(())
    }

    fn in_order(mut self) -> Result<Vec<T>> {
        self.0.sort_unstable_by_key(|(first, _)| *first);
        let mut all = reserved(self.0.iter().map(|(_, batch)| batch.len()).sum())?;
        self.0.into_iter().for_each(|(_, batch)| all.extend(batch));
        Ok(all)
    }
}

/// Adds counts by value to those so far, which may be fewer.
pub(super) fn add_counts(sums: &mut Vec<u64>, others: &[u64]) {
    sums.resize(sums.len().max(others.len()), 0);
    sums.iter_mut().zip(others).for_each(|(sum, count)| *sum += count);
}
