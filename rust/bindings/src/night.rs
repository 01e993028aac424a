//! Playing nights, and the life of a jackpot. Money is in hundredths.

use std::mem::take;

use bingo_core::{Engine, exact, money::Programme};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::{
    call::raise,
    engine::{Array, Hall, threaded},
    night_tally::NightTally,
    records,
};

/// Cards and a programme, ready to play nights.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Nights(Engine, Programme);

#[pymethods]
impl Nights {
    #[new]
    fn new(py: Python<'_>, hall: Hall, night: records::Programme, nights: u64) -> PyResult<Self> {
        let night = night.core()?;
        Ok(Self(hall.engine(py, &night.stages(), nights)?, night))
    }

    /// A rough guess at the time that one thread takes for this many nights.
    fn seconds(&self, nights: u64) -> f64 {
        self.0.seconds(nights)
    }

    /// Their tally and, if they are kept, the payout (in whole units) and the calls of each.
    fn play<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        start: u64,
        stop: u64,
        threads: Option<usize>,
        keep: bool,
    ) -> PyResult<(NightTally, Array<'py, f64>, Array<'py, i32>)> {
        let (Self(engine, night), nights) = (self, start..stop);
        let seconds = engine.seconds(stop.saturating_sub(start));
        let work = |threads, flag: &_| engine.nights(night, seed, nights, threads, keep, flag);
        let mut tally = threaded(py, seconds, threads, work)?;
        let payouts = take(&mut tally.night_payouts).into_iter().map(|sum| sum as f64 / 100.0);
        let calls = take(&mut tally.night_calls).into_pyarray(py);
        Ok((NightTally(tally), PyArray1::from_iter(py, payouts), calls))
    }
}

/// The life of a jackpot.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Life(pub exact::Life);

#[pymethods]
impl Life {
    #[new]
    fn new(jackpot: records::Jackpot, cdf: Vec<f64>, earliest: usize) -> PyResult<Self> {
        exact::Life::new(jackpot.into(), &cdf, earliest).map(Self).map_err(raise)
    }

    fn mean_nights(&self) -> f64 {
        self.0.mean_nights()
    }

    fn mean_paid(&self) -> f64 {
        self.0.mean_paid()
    }

    fn mean_cost(&self) -> f64 {
        self.0.mean_cost()
    }

    fn can_fall(&self) -> bool {
        self.0.can_fall()
    }

    fn chance_by(&self, night: f64) -> f64 {
        self.0.chance_by(night)
    }

    fn reserve(&self, level: f64) -> f64 {
        self.0.reserve(level)
    }
}
