//! How the numbers in a file suit a variant. `bingo_core::fit` describes each function.

use bingo_core::fit;
use pyo3::prelude::*;

use crate::variant::Named;

#[pyfunction]
#[pyo3(name = "fit")]
pub(crate) fn score(cells: &[u8], variant: Named) -> i32 {
    fit::score(variant.0, cells)
}

/// The fields of `Spread`, in order.
#[pyfunction]
pub(crate) fn spread(cells: &[u8], variant: Named) -> (Vec<u8>, Vec<String>, bool) {
    let fit::Spread { cells, faults, is_unplaced } = fit::spread(variant.0, cells);
    (cells, faults, is_unplaced)
}

#[pyfunction]
pub(crate) fn is_shifted(cells: &[u8], variant: Named) -> bool {
    fit::is_shifted(variant.0, cells)
}

#[pyfunction]
pub(crate) fn spans_a_row(numbers: &[u8], variant: Named) -> bool {
    fit::spans_a_row(variant.0, numbers)
}

/// Summed over the numbers of several cards. Only tickets have any.
#[pyfunction]
pub(crate) fn odd_columns(numbers: &[u8], variant: Named) -> (u64, u64) {
    if !variant.0.is_ticket() {
        return (0, 0);
    }
    let each = numbers.chunks(variant.0.slots()).map(fit::odd_columns);
    each.fold((0, 0), |sum, (empty, unsorted)| (sum.0 + empty, sum.1 + unsorted))
}

#[pyfunction]
pub(crate) fn may_be_lines_of_strips(numbers: &[u8], variant: Named) -> bool {
    variant.0.is_ticket() && fit::may_be_lines_of_strips(numbers)
}
