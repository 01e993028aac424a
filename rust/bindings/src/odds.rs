//! Exact odds.

use bingo_core::exact;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::{
    call::{cpu, detached},
    pattern::Shapes,
};

/// Whether exact odds are known for so many cards.
#[pyfunction]
pub(crate) fn has_odds(pattern: &Shapes, cards: usize) -> bool {
    exact::is_known(pattern.0.variant(), cards)
}

/// The pmf and cdf of the game's length, the mean winners, and the chance of a tie.
#[pyfunction]
pub(crate) fn odds(
    py: Python<'_>,
    pattern: &Shapes,
    cards: usize,
) -> PyResult<(Vec<f64>, Vec<f64>, f64, f64)> {
    let odds = detached(py, false, |_| exact::summary(&pattern.0, cards, cpu()))?;
    Ok((odds.pmf, odds.cdf, odds.mean_winners, odds.tie_probability))
}

/// The chance of each number of winners.
#[pyfunction]
pub(crate) fn winners_pmf<'py>(
    py: Python<'py>,
    pattern: &Shapes,
    cards: usize,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    Ok(detached(py, true, |stop| exact::winners_pmf(&pattern.0, cards, cpu(), stop))?
        .into_pyarray(py))
}

/// A player's chances of any win and of a sole win, and expected share.
#[pyfunction]
pub(crate) fn player(
    py: Python<'_>,
    pattern: &Shapes,
    cards: usize,
    held: usize,
) -> PyResult<(f64, f64, f64)> {
    let odds = detached(py, true, |stop| exact::player(&pattern.0, cards, held, cpu(), stop))?;
    Ok((odds.any_win, odds.sole_win, odds.expected_share))
}
