//! What happened on many nights. Money is in hundredths.

use std::collections::BTreeMap;

use bingo_core::StageTally;
use numpy::PyArray1;
use pyo3::{prelude::*, types::PyType};

use crate::{
    engine::Array,
    night::{Life, Night},
};

/// The first fields of the core's `StageTally`, in order. Stored pickles hold them so.
type Stage = (Vec<u64>, u128, u64, u64, u128);
/// The `endings` of a stage. Release 0.2 did not count them.
type Endings = BTreeMap<(u8, u32), u64>;
/// The payouts, the calls, the stages and their endings.
type State = (BTreeMap<u128, u64>, Vec<u64>, Vec<Stage>, Vec<Endings>);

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
        let mut endings = endings.into_iter();
        let stage = |(calls, winners, ties, jackpots, payout)| {
            let endings = endings.next().unwrap_or_default();
            StageTally { calls, winners, ties, jackpots, payout, endings }
        };
        let stages = stages.into_iter().map(stage).collect();
        Self(bingo_core::NightTally { payouts, calls, stages, ..Default::default() })
    }

    /// The endings are left out, so that a tally equals its pickle from release 0.2.
    fn __eq__(&self, other: &Self) -> bool {
        (&self.0.payouts, &self.0.calls, self.stages())
            == (&other.0.payouts, &other.0.calls, other.stages())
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
        let fields = |s: &StageTally| (s.calls.clone(), s.winners, s.ties, s.jackpots, s.payout);
        self.0.stages.iter().map(fields).collect()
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

    fn payout_interval(&self, night: Night, cards: u32, z: f64) -> (f64, f64) {
        self.0.payout_interval(&night.prizes(), night.split(), cards, z)
    }

    fn long_run_payout(&self, night: Night, lives: Vec<Option<Py<Life>>>) -> f64 {
        let lives: Vec<_> = lives.iter().map(|life| Some(life.as_ref()?.get().0.clone())).collect();
        self.0.long_run_payout(&night.prizes().concat(), &lives, night.split())
    }

    fn nights_over(&self, budget: i128) -> u64 {
        self.0.nights_over(budget)
    }
}
