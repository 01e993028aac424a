//! What is wrong with the faces of many cards.

use std::collections::BTreeMap;

use pyo3::prelude::*;

use crate::{
    call::{raise, watch},
    variant::Named,
};

/// What each invalid card has, by its place.
type Faults = BTreeMap<usize, String>;

/// The faults of these cards, which are a byte for each number.
#[pyfunction]
pub(crate) fn faults(py: Python<'_>, numbers: &[u8], variant: Named) -> PyResult<Faults> {
    let mut faults = Faults::new();
    for (at, face) in numbers.chunks(variant.0.slots()).enumerate() {
        watch(py, at)?;
        let card = bingo_core::Card::new(variant.0, face);
        if !card.is_valid() {
            faults.insert(at, card.faults().join(", "));
        }
    }
    Ok(faults)
}

/// Turns printed cells, a byte each and row by row, into numbers. A card that has no list of
/// numbers gets zeros.
#[pyfunction]
pub(crate) fn from_cells(
    py: Python<'_>,
    cells: &[u8],
    variant: Named,
) -> PyResult<(Vec<u8>, Faults)> {
    let (variant, mut numbers, mut faults) = (variant.0, Vec::new(), Faults::new());
    numbers.try_reserve_exact(cells.len()).map_err(|error| raise(error.into()))?;
    for (at, cells) in cells.chunks(variant.grid().rows * variant.columns()).enumerate() {
        watch(py, at)?;
        let card = bingo_core::Card::from_cells(variant, cells).unwrap_or_else(|fault| {
            faults.insert(at, fault);
            bingo_core::Card::new(variant, &[])
        });
        numbers.extend(card.numbers());
    }
    Ok((numbers, faults))
}
