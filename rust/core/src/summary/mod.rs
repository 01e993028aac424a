//! What is kept of the values that a user's statistic gives for many games.
//!
//! The same values in the same batches give the same bits on any CPU.

mod frequencies;
mod moments;
mod sums;
mod value;

pub use frequencies::MOST_VALUES;
pub use moments::Moments;
pub use value::Value;

use crate::{Cpu, Result, error::refuse};

/// Of one or more columns.
#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    /// For each column.
    pub columns: Vec<Moments>,
    /// Each value, rising, and its games. Only for one column of few enough whole numbers.
    pub values: Option<Vec<(i64, u64)>>,
}

impl Summary {
    /// From rows of so many columns, end to end. A NaN does not count.
    pub fn of<T: Value>(values: &[T], columns: usize, cpu: Cpu) -> Result<Self> {
        if columns == 0 || !values.len().is_multiple_of(columns) {
            refuse!("the values must fill rows of at least one column");
        }
        let (columns, ends) = sums::moments_of(values, columns, cpu)?;
        let is_tabled = matches!(columns[..], [Moments { has_fraction: false, .. }]);
        Ok(Self { values: is_tabled.then(|| frequencies::of(values, ends)).flatten(), columns })
    }

    /// That of these games and some later ones.
    pub fn and(&self, later: &Self) -> Result<Self> {
        if self.columns.len() != later.columns.len() {
            refuse!("the two summaries differ in their columns");
        }
        let columns = self.columns.iter().zip(&later.columns).map(|(a, b)| a.and(b)).collect();
        let both = self.values.as_deref().zip(later.values.as_deref());
        Ok(Self { columns, values: both.and_then(|(a, b)| frequencies::merged(a, b)) })
    }
}
