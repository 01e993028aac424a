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
pub(crate) fn spread(cells: &[u8], variant: Named) -> (Vec<u8>, Vec<String>) {
    let fit::Spread { cells, faults } = fit::spread(variant.0, cells);
    (cells, faults)
}
