//! Playing seasons, and what they came to. Money is in hundredths.

use bingo_core::{JackpotTally, Players};
use pyo3::{prelude::*, types::PyType};

use crate::{
    call::{cpu, raise},
    engine::threaded,
    night_tally::{Stage, stage_fields, stage_of},
    programme::NightFields,
};

/// The least and the most, or a list.
#[derive(FromPyObject)]
enum PlayersFields {
    Between(u64, u64),
    OneOf(Vec<u64>),
}

/// A programme and its players, ready to play seasons.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Seasons(bingo_core::Seasons);

#[pymethods]
impl Seasons {
    #[new]
    fn new(night: NightFields, players: PlayersFields, nights: usize) -> PyResult<Self> {
        let players = match players {
            PlayersFields::Between(least, most) => Players::Between(least, most),
            PlayersFields::OneOf(nights) => Players::OneOf(nights),
        };
        bingo_core::Seasons::new(night.into(), players, nights, cpu()).map(Self).map_err(raise)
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

/// The fields of the core's `JackpotTally`, in order.
type Jackpot = (u64, u128, u128);
/// Those of its `SeasonTally`, with the first six together.
type State = ([Histogram; 6], Vec<Histogram>, Vec<Stage>, Vec<Jackpot>);

/// Counts that add up exactly, so that any split of the seasons gives the same bits.
#[pyclass(module = "bingo_fast._core")]
pub(crate) struct SeasonTally(bingo_core::SeasonTally);

#[pymethods]
impl SeasonTally {
    #[new]
    fn new(
        figures: [Histogram; 6],
        running: Vec<Histogram>,
        stages: Vec<Stage>,
        jackpots: Vec<Jackpot>,
    ) -> Self {
        let [takings, payouts, profits, reserves, losing_nights, night_payouts] =
            figures.map(|figure| figure.0);
        let jackpot = |(falls, paid, left)| JackpotTally { falls, paid, left };
        Self(bingo_core::SeasonTally {
            takings,
            payouts,
            profits,
            reserves,
            losing_nights,
            night_payouts,
            running: running.into_iter().map(|night| night.0).collect(),
            stages: stages.into_iter().map(stage_of).collect(),
            jackpots: jackpots.into_iter().map(jackpot).collect(),
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, State) {
        (py.get_type::<Self>(), self.state())
    }

    fn state(&self) -> State {
        let it = &self.0;
        let figures = [
            &it.takings,
            &it.payouts,
            &it.profits,
            &it.reserves,
            &it.losing_nights,
            &it.night_payouts,
        ];
        (
            figures.map(|figure| Histogram(figure.clone())),
            it.running.iter().cloned().map(Histogram).collect(),
            it.stages.iter().map(stage_fields).collect(),
            it.jackpots.iter().map(|sums| (sums.falls, sums.paid, sums.left)).collect(),
        )
    }

    fn add(&mut self, other: &Self) {
        self.0.add(&other.0);
    }
}
