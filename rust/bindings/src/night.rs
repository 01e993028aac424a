//! Programmes and jackpots. Money is in hundredths.

use std::mem::take;

use bingo_core::{
    Engine, Stage, exact,
    prize::{Jackpot, Prize, Split},
};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::{
    call::raise,
    engine::{Array, Hall, threaded},
    night_tally::NightTally,
    pattern::Shapes,
};

/// The fields of the core's `Jackpot`, in order.
#[derive(Clone, Copy, FromPyObject)]
struct Terms(u128, usize, u128, usize, Option<u128>);

impl From<Terms> for Jackpot {
    fn from(Terms(amount, within, grows_by, extra_calls, cap): Terms) -> Self {
        Self { amount, within, grows_by, extra_calls, cap }
    }
}

/// A stage's pattern, prize and jackpot.
type Offer = (Py<Shapes>, u128, Option<Terms>);

/// The stages of each game, the least share, and the unit that shares are rounded up to.
#[derive(FromPyObject)]
pub(crate) struct Night(Vec<Vec<Offer>>, u128, Option<u128>);

impl Night {
    fn patterns(&self) -> Vec<Vec<Stage>> {
        let pattern = |(shapes, ..): &Offer| shapes.get().0.clone().into();
        self.0.iter().map(|game| game.iter().map(pattern).collect()).collect()
    }

    /// For each stage of each game.
    pub(crate) fn prizes(&self) -> Vec<Vec<Prize>> {
        let prize = |&(_, amount, terms): &Offer| Prize { amount, jackpot: terms.map(Into::into) };
        self.0.iter().map(|game| game.iter().map(prize).collect()).collect()
    }

    pub(crate) fn split(&self) -> Split<u128> {
        let &Self(_, minimum, round_up_to) = self;
        Split { minimum, round_up_to }
    }
}

/// Cards and a programme, ready to play nights.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Nights(Engine, Vec<Prize>, Split<u128>);

#[pymethods]
impl Nights {
    #[new]
    fn new(py: Python<'_>, hall: Hall, night: Night, nights: u64) -> PyResult<Self> {
        Ok(Self(
            hall.engine(py, &night.patterns(), nights)?,
            night.prizes().concat(),
            night.split(),
        ))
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
        let (Self(engine, prizes, split), nights) = (self, start..stop);
        let seconds = engine.seconds(stop.saturating_sub(start));
        let work =
            |threads, flag: &_| engine.nights((prizes, *split), seed, nights, threads, keep, flag);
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
    fn new(jackpot: Terms, cdf: Vec<f64>, earliest: usize) -> PyResult<Self> {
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
