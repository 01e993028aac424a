//! Estimates to a given precision.

use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::{
    call::{cpu, detached, raise},
    engine::{Array, Hall, threaded},
    intervals::{Fields, fields},
    pattern::Shapes,
};

/// The precision that was reached, the cdf, the three means, and the chances of so many winners.
type Figures<'py> = (f64, Vec<Fields>, [Fields; 3], Array<'py, f64>);

/// Cards and a pattern whose pilot has been played.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Estimator(bingo_core::Estimator);

#[pymethods]
impl Estimator {
    #[new]
    fn new(
        py: Python<'_>,
        hall: Hall,
        pattern: &Shapes,
        precision: f64,
        seed: u64,
    ) -> PyResult<Self> {
        let (hall, pattern) = (hall.core(), &pattern.0);
        let work =
            |stop: &_| bingo_core::Estimator::new(&hall, pattern, precision, seed, cpu(), stop);
        detached(py, true, work).map(Self)
    }

    fn seconds(&self, trials: u64) -> f64 {
        self.0.seconds(trials)
    }

    /// It takes what every engine does, but has no single games to keep.
    fn play(
        &self,
        py: Python<'_>,
        seed: u64,
        start: u64,
        stop: u64,
        threads: Option<usize>,
        _keep: bool,
    ) -> PyResult<Trials> {
        let seconds = self.0.seconds(stop.saturating_sub(start));
        let work = |threads, flag: &_| self.0.play(seed, start..stop, threads, flag);
        threaded(py, seconds, threads, work).map(Trials)
    }

    fn lacking(&self, trials: &Trials) -> u64 {
        self.0.lacking(&trials.0)
    }

    fn figures<'py>(&self, py: Python<'py>, trials: &Trials) -> Option<Figures<'py>> {
        let found = self.0.figures(&trials.0)?;
        Some((
            found.precision(),
            found.cdf.into_iter().map(fields).collect(),
            [found.mean_calls, found.mean_winners, found.tie_probability].map(fields),
            found.winners_pmf.into_pyarray(py),
        ))
    }
}

/// Sums that add up exactly, so that any split of the trials gives the same bits.
#[pyclass(module = "bingo_fast._core")]
pub(crate) struct Trials(bingo_core::Trials);

#[pymethods]
impl Trials {
    #[new]
    fn new() -> Self {
        Self(bingo_core::Trials::default())
    }

    fn add(&mut self, other: &Self) {
        self.0.add(&other.0);
    }
}

#[pyfunction]
pub(crate) fn check_precision(precision: f64) -> PyResult<()> {
    bingo_core::limits::check_precision(precision).map_err(raise)
}
