//! What happened on many nights. Money is in hundredths.

use std::collections::BTreeMap;

use bingo_core::StageTally;
use numpy::PyArray1;
use pyo3::{prelude::*, types::PyType};

use crate::{engine::Array, intervals::Sums, night::Life, programme::Programme};

/// The core's `StageTally`, as a dict. Stored pickles hold these names.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Stage {
    calls: Vec<u64>,
    winners: Sums,
    ties: u64,
    jackpots: u64,
    payout: Sums,
    endings: BTreeMap<(u8, u32), u64>,
}

impl From<&StageTally> for Stage {
    fn from(tally: &StageTally) -> Self {
        let StageTally { calls, winners, ties, jackpots, payout, endings } = tally.clone();
        Self { calls, winners: Sums(winners), ties, jackpots, payout: Sums(payout), endings }
    }
}

impl From<Stage> for StageTally {
    fn from(Stage { calls, winners, ties, jackpots, payout, endings }: Stage) -> Self {
        Self { calls, winners: winners.0, ties, jackpots, payout: payout.0, endings }
    }
}

/// The same for its `NightTally`.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct State {
    payouts: BTreeMap<u128, u64>,
    calls: Vec<u64>,
    stages: Vec<Stage>,
}

/// Counts that add up exactly, so that any split of the nights gives the same bits.
#[pyclass(module = "bingo_fast._core")]
pub(crate) struct NightTally(pub bingo_core::NightTally);

#[pymethods]
impl NightTally {
    #[new]
    fn new(state: State) -> Self {
        let State { payouts, calls, stages } = state;
        let stages = stages.into_iter().map(Into::into).collect();
        Self(bingo_core::NightTally { payouts, calls, stages, ..Default::default() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (State,)) {
        (py.get_type::<Self>(), (self.state(),))
    }

    fn state(&self) -> State {
        State { payouts: self.0.payouts.clone(), calls: self.calls(), stages: self.stages() }
    }

    fn add(&mut self, other: &Self) {
        self.0.add(&other.0);
    }

    fn nights(&self) -> u64 {
        self.0.nights()
    }

    fn calls(&self) -> Vec<u64> {
        self.0.calls.clone()
    }

    fn stages(&self) -> Vec<Stage> {
        self.0.stages.iter().map(Into::into).collect()
    }

    /// The chance that a stage with a jackpot is won by each call.
    fn won_by(&self, stage: usize) -> Vec<f64> {
        self.0.stages[stage].won_by()
    }

    /// Each payout that was seen, in rising order, and its nights.
    fn payouts<'py>(&self, py: Python<'py>) -> (Array<'py, f64>, Array<'py, i64>) {
        (
            PyArray1::from_iter(py, self.0.payouts.keys().map(|&payout| payout as f64)),
            PyArray1::from_iter(py, self.0.payouts.values().map(|&nights| nights as i64)),
        )
    }

    fn paid(&self) -> u128 {
        self.0.paid()
    }

    fn std_payout(&self) -> f64 {
        self.0.std_payout()
    }

    fn payout_interval(&self, night: &Programme, cards: u32, z: f64) -> (f64, f64) {
        self.0.payout_interval(&night.0, cards, z)
    }

    fn long_run_payout(&self, night: &Programme, cards: u32, lives: Vec<Option<Py<Life>>>) -> f64 {
        let lives: Vec<_> = lives.iter().map(|life| Some(life.as_ref()?.get().0.clone())).collect();
        self.0.long_run_payout(&night.0, cards, &lives)
    }

    fn nights_over(&self, budget: i128) -> u64 {
        self.0.nights_over(budget)
    }
}
