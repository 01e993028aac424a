//! Prizes.

use std::num::NonZeroU128;

use bingo_core::money::Split;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

/// What is paid out to 1, 2 and so on up to `most` winners.
#[pyfunction]
pub(crate) fn payouts(
    py: Python<'_>,
    prize: f64,
    minimum: f64,
    round_up_to: Option<f64>,
    most: u32,
) -> Bound<'_, PyArray1<f64>> {
    let split = Split { minimum, round_up_to };
    (1..=most).map(|winners| split.payout(prize, winners)).collect::<Vec<_>>().into_pyarray(py)
}

/// One winner's share. All amounts are in hundredths.
#[pyfunction]
pub(crate) fn prize_share(
    prize: u128,
    minimum: u128,
    round_up_to: Option<NonZeroU128>,
    winners: u32,
) -> u128 {
    Split { minimum, round_up_to: round_up_to.map(NonZeroU128::get) }.share(prize, winners)
}
