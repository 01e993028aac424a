//! What the core says of a programme without playing it. Money is in hundredths.

use bingo_core::money::{self, Share};
use pyo3::{prelude::*, types::PyString};

use crate::{call::raise, pattern::whole, records};

#[derive(IntoPyObject)]
struct Outlook {
    changes: bool,
    has_life: bool,
    is_unheld: bool,
    earliest: u32,
}

/// The money of one night that does not depend on its games.
#[derive(IntoPyObject)]
struct Budget {
    takings: u128,
    costs: u128,
    most_prizes: Option<u128>,
}

/// A `Programme` of the Python package, as the core holds it.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Programme(pub money::Programme);

#[pymethods]
impl Programme {
    #[new]
    fn new(record: records::Programme) -> PyResult<Self> {
        record.core().map(Self)
    }

    fn check(&self) -> PyResult<()> {
        self.0.check().map_err(raise)
    }

    fn check_single_nights(&self, cards: u64) -> PyResult<()> {
        self.0.check_single_nights(cards).map_err(raise)
    }

    fn outlooks(&self) -> Vec<Outlook> {
        let named = |money::Outlook { changes, has_life, is_unheld, earliest }| Outlook {
            changes,
            has_life,
            is_unheld,
            earliest,
        };
        self.0.outlooks().into_iter().map(named).collect()
    }

    /// For each game that is played, the places of its packs.
    fn packs(&self) -> Vec<Vec<usize>> {
        self.0.played().map(|game| game.packs.clone()).collect()
    }

    /// The place of the pack with this name, or else of the first that has cards.
    fn pack_to_price(&self, name: Option<&Bound<'_, PyString>>) -> PyResult<usize> {
        money::Pack::to_price(&self.0.packs, name.map(whole).as_deref()).map_err(raise)
    }

    fn budget(&self, players: u64) -> Budget {
        let takings = self.0.takings(players);
        let costs = self.0.costs.of(players, takings);
        Budget { takings, costs, most_prizes: self.0.most_prizes(takings) }
    }

    fn minutes(&self, calls: f64) -> Option<f64> {
        self.0.minutes(calls)
    }
}

/// The usual way to write a share. An error calls it by its `name`.
#[pyfunction]
pub(crate) fn share(text: &Bound<'_, PyString>, name: &str) -> PyResult<String> {
    Ok(Share::read(&whole(text), name).map_err(raise)?.to_string())
}

#[pyfunction]
pub(crate) fn check_jackpot(jackpot: records::Jackpot) -> PyResult<()> {
    money::Jackpot::from(jackpot).check().map_err(raise)
}

#[pyfunction]
pub(crate) fn check_stage(stage: records::Prize) -> PyResult<()> {
    money::Prize::from(stage).check().map_err(raise)
}

#[pyfunction]
pub(crate) fn check_repeat(stages: Vec<records::Prize>, repeat: usize) -> PyResult<()> {
    let prizes: Vec<money::Prize> = stages.into_iter().map(Into::into).collect();
    money::check_repeat(&prizes, repeat).map_err(raise)
}
