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

/// For rows of a pattern, its calls and its pay: the chance and the contribution of each; and the
/// return, the hit frequency, the deviation and the volatility index.
#[pyfunction]
pub(crate) fn pay_odds(
    py: Python<'_>,
    rows: Vec<(Py<Shapes>, usize, f64)>,
) -> PyResult<(Vec<f64>, Vec<f64>, [f64; 4])> {
    let row = |(shapes, within, pays): (Py<Shapes>, _, _)| exact::PayRow {
        pattern: shapes.get().0.clone(),
        within,
        pays,
    };
    let rows: Vec<_> = rows.into_iter().map(row).collect();
    let odds = detached(py, true, |stop| exact::pay_odds(&rows, stop))?;
    let totals = [odds.return_to_player, odds.hit_frequency, odds.std, odds.volatility_index()];
    Ok((odds.probabilities, odds.contributions, totals))
}
