//! Playing seasons, and what they came to. Money is in hundredths.

use std::collections::BTreeMap;

use bingo_core::{JackpotTally, Unknown};
use pyo3::{exceptions::PyKeyError, prelude::*, types::PyType};

use crate::{
    call::{BingoError, cpu, raise},
    engine::threaded,
    intervals::Sums,
    night_tally::Stage,
    records,
};

/// A programme and its players, ready to play seasons.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Seasons(bingo_core::Seasons);

#[pymethods]
impl Seasons {
    #[new]
    fn new(programme: records::Programme, nights: usize) -> PyResult<Self> {
        bingo_core::Seasons::new(programme.core()?, nights, cpu()).map(Self).map_err(raise)
    }

    /// What the margins are multiplied by, since nights share deals.
    #[staticmethod]
    fn widening() -> f64 {
        bingo_core::widening()
    }

    fn run_size(&self) -> u64 {
        self.0.run_size()
    }

    fn unseen_payout(&self) -> u128 {
        self.0.unseen_payout()
    }

    /// A rough guess at the time that one thread takes for this many seasons.
    fn seconds(&self, seasons: u64) -> f64 {
        self.0.seconds(seasons)
    }

    fn play(
        &self,
        py: Python<'_>,
        seed: u64,
        start: u64,
        stop: u64,
        threads: Option<usize>,
        _keep: bool,
    ) -> PyResult<SeasonTally> {
        let seconds = self.0.seconds(stop.saturating_sub(start));
        let work = |threads, flag: &_| self.0.play(seed, start..stop, threads, flag);
        threaded(py, seconds, threads, work).map(SeasonTally)
    }
}

/// A search for what gives a season a profit.
#[pyclass(module = "bingo_fast._core")]
pub(crate) struct Solver(bingo_core::Solver);

#[pymethods]
impl Solver {
    #[new]
    fn new(
        seasons: &Seasons,
        unknown: &str,
        pack: usize,
        profit: i128,
        seed: u64,
    ) -> PyResult<Self> {
        let unknown = match unknown {
            "players" => Unknown::Players,
            "price" => Unknown::Price(pack),
            "prizes" => Unknown::Prizes,
            _ => {
                let cause = "the unknown must be \"players\", \"price\" or \"prizes\"";
                return Err(BingoError::new_err(cause));
            }
        };
        Ok(Self(bingo_core::Solver::new(seasons.0.clone(), unknown, profit, seed)))
    }

    /// Tries one more value. It is false if none is left to try.
    fn step(&mut self, py: Python<'_>, threads: Option<usize>) -> PyResult<bool> {
        threaded(py, f64::INFINITY, threads, |threads, stop| self.0.step(threads, stop))
    }

    /// The value and its interval.
    fn solution(&self) -> Option<(f64, (f64, f64))> {
        self.0.solution().map(|found| (found.value, found.interval))
    }
}

/// The fields of the core's `Histogram`, in order. Stored pickles hold them so.
type HistogramFields = (usize, u32, Vec<(i128, u64)>, i128);

/// Amounts, counted in bounded memory.
#[pyclass(frozen, eq, from_py_object, module = "bingo_fast._core")]
#[derive(Clone, PartialEq)]
pub(crate) struct Histogram(bingo_core::Histogram);

#[pymethods]
impl Histogram {
    #[new]
    fn new(room: usize, shift: u32, bins: Vec<(i128, u64)>, sum: i128) -> Self {
        Self(bingo_core::Histogram { room, shift, bins, sum })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, HistogramFields) {
        (py.get_type::<Self>(), (self.0.room, self.0.shift, self.0.bins.clone(), self.0.sum))
    }

    fn samples(&self) -> u64 {
        self.0.samples()
    }

    fn mean(&self) -> f64 {
        self.0.mean()
    }

    fn deviation(&self) -> f64 {
        self.0.deviation()
    }

    fn quantile(&self, q: f64) -> i128 {
        self.0.quantile(q)
    }

    fn share_below_zero(&self) -> f64 {
        self.0.share_below_zero()
    }
}

/// The core's `JackpotTally`, as a dict. Stored pickles hold these names.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct Jackpot {
    falls: u64,
    paid: Sums,
    left: Sums,
}

/// The same for its `SeasonTally`.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct State {
    figures: BTreeMap<String, Histogram>,
    night_payouts: Histogram,
    night_calls: Vec<u64>,
    running: Vec<Histogram>,
    stages: Vec<Stage>,
    jackpots: Vec<Jackpot>,
    packs: Vec<Sums>,
}

/// Counts that add up exactly, so that any split of the seasons gives the same bits.
#[pyclass(module = "bingo_fast._core")]
pub(crate) struct SeasonTally(bingo_core::SeasonTally);

#[pymethods]
impl SeasonTally {
    #[new]
    fn new(mut state: State) -> PyResult<Self> {
        let figure = |(name, _): (&'static str, _)| {
            state.figures.remove(name).ok_or_else(|| PyKeyError::new_err(name))
        };
        let figures = bingo_core::SeasonTally::FIGURES.map(figure);
        let jackpot =
            |Jackpot { falls, paid, left }| JackpotTally { falls, paid: paid.0, left: left.0 };
        Ok(Self(bingo_core::SeasonTally {
            figures: figures.into_iter().map(|it| Ok(it?.0)).collect::<PyResult<_>>()?,
            night_payouts: state.night_payouts.0,
            night_calls: state.night_calls,
            running: state.running.into_iter().map(|night| night.0).collect(),
            stages: state.stages.into_iter().map(Into::into).collect(),
            jackpots: state.jackpots.into_iter().map(jackpot).collect(),
            packs: state.packs.into_iter().map(|sales| sales.0).collect(),
        }))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (State,)) {
        (py.get_type::<Self>(), (self.state(),))
    }

    fn state(&self) -> State {
        let tally = self.0.clone();
        let names = bingo_core::SeasonTally::FIGURES.map(|(name, _)| String::from(name));
        let jackpot = |JackpotTally { falls, paid, left }| Jackpot {
            falls,
            paid: Sums(paid),
            left: Sums(left),
        };
        State {
            figures: names.into_iter().zip(tally.figures.into_iter().map(Histogram)).collect(),
            night_payouts: Histogram(tally.night_payouts),
            night_calls: tally.night_calls,
            running: tally.running.into_iter().map(Histogram).collect(),
            stages: tally.stages.iter().map(Into::into).collect(),
            jackpots: tally.jackpots.into_iter().map(jackpot).collect(),
            packs: tally.packs.into_iter().map(Sums).collect(),
        }
    }

    fn add(&mut self, other: &Self) {
        self.0.add(&other.0);
    }
}
