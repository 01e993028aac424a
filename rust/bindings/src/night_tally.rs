//! What happened on many nights. Money is in hundredths.

use std::collections::BTreeMap;

use bingo_core::StageTally;
use numpy::PyArray1;
use pyo3::{prelude::*, types::PyType};

use crate::{engine::Array, night::Life, programme::NightFields};

/// The first fields of the core's `StageTally`, in order. Stored pickles hold them so.
pub(crate) type Stage = (Vec<u64>, u128, u64, u64, u128);
/// The `endings` of a stage.
type Endings = BTreeMap<(u8, u32), u64>;
/// The payouts, the calls, the stages and their endings.
type State = (BTreeMap<u128, u64>, Vec<u64>, Vec<Stage>, Vec<Endings>);

pub(crate) fn stage_fields(stage: &StageTally) -> Stage {
    (stage.calls.clone(), stage.winners, stage.ties, stage.jackpots, stage.payout)
}

pub(crate) fn stage_of((calls, winners, ties, jackpots, payout): Stage) -> StageTally {
    StageTally { calls, winners, ties, jackpots, payout, endings: Endings::new() }
}

/// Counts that add up exactly, so that any split of the nights gives the same bits.
#[pyclass(module = "bingo_fast._core")]
pub(crate) struct NightTally(pub bingo_core::NightTally);

#[pymethods]
impl NightTally {
    #[new]
    fn new(
        payouts: BTreeMap<u128, u64>,
        calls: Vec<u64>,
        stages: Vec<Stage>,
        endings: Vec<Endings>,
    ) -> Self {
        let stage = |(fields, endings)| StageTally { endings, ..stage_of(fields) };
        let stages = stages.into_iter().zip(endings).map(stage).collect();
        Self(bingo_core::NightTally { payouts, calls, stages, ..Default::default() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, State) {
        (py.get_type::<Self>(), self.state())
    }

    fn state(&self) -> State {
        let endings = self.0.stages.iter().map(|stage| stage.endings.clone()).collect();
        (self.0.payouts.clone(), self.calls(), self.stages(), endings)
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
        self.0.stages.iter().map(stage_fields).collect()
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

    fn payout_interval(&self, night: NightFields, cards: u32, z: f64) -> (f64, f64) {
        self.0.payout_interval(&night.into(), cards, z)
    }

    fn long_run_payout(&self, night: NightFields, cards: u32, lives: Vec<Option<Py<Life>>>) -> f64 {
        let lives: Vec<_> = lives.iter().map(|life| Some(life.as_ref()?.get().0.clone())).collect();
        self.0.long_run_payout(&night.into(), cards, &lives)
    }

    fn nights_over(&self, budget: i128) -> u64 {
        self.0.nights_over(budget)
    }
}
