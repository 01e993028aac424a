//! The simulator and the random stream.

use bingo_core::{
    Hall, Path, Tally,
    random::{self, Seed},
};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2, PyReadwriteArray2};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    call::{cpu, detached, raise},
    card_set::Cards,
    night::{self, Night, Prizes},
    pattern::Shapes,
    variant::Named,
};

/// Cards and what they play for, ready to play. With prizes, its "games" are nights.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Engine(bingo_core::Engine, Option<Prizes>);

#[pymethods]
impl Engine {
    /// `cards` is a set or a number of new cards, and `rules` a pattern or a night. Tests and
    /// benchmarks force a path by its name.
    #[new]
    #[pyo3(signature = (cards, rules, games, path=None))]
    fn new(
        cards: &Bound<'_, PyAny>,
        rules: &Bound<'_, PyAny>,
        games: u64,
        path: Option<&str>,
    ) -> PyResult<Self> {
        let (round, prizes) = match rules.cast::<Shapes>() {
            Ok(pattern) => (vec![vec![pattern.get().0.clone()]], None),
            Err(_) => rules.extract::<Night>().map(Night::into_parts).map(|(a, b)| (a, Some(b)))?,
        };
        let shapes = round.iter().flatten().map(|pattern| pattern.shapes().len()).sum();
        let (hall, is_long) = match cards.cast::<Cards>() {
            Ok(set) => (Hall::Fixed(set.get().0.clone()), set.get().is_long(shapes, 1)),
            Err(_) => (Hall::Fresh(cards.extract()?), false),
        };
        let path = path.map(|name| match name {
            "lookup" => Path::Lookup,
            "sieve" => Path::Sieve(None),
            "pairs" => Path::Pairs(None),
            _ => Path::Lanes,
        });
        let engine = detached(cards.py(), is_long, |stop| match path {
            Some(path) => bingo_core::Engine::on_path(path, &hall, &round, cpu(), stop),
            None => bingo_core::Engine::new(&hall, &round, games, cpu(), stop),
        });
        Ok(Self(engine?, prizes))
    }

    /// A rough guess at the time that one thread takes for this many games.
    fn seconds(&self, games: u64) -> f64 {
        self.0.seconds(games)
    }

    /// The fields of the core's `Tally`, as flat arrays, or of its `NightTally`.
    fn play<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        start: u64,
        stop: u64,
        threads: Option<usize>,
        keep: bool,
    ) -> PyResult<Bound<'py, PyDict>> {
        let seconds = self.0.seconds(stop.saturating_sub(start));
        let threads = if seconds < 0.001 { 1 } else { usable(threads) };
        if let Some((prizes, split)) = &self.1 {
            let work =
                |flag: &_| self.0.nights((prizes, *split), seed, start..stop, threads, keep, flag);
            return night::counts(py, detached(py, seconds > 0.01, work)?);
        }
        let Tally { calls, winners, credits, game_calls, game_winners } =
            detached(py, seconds > 0.01, |flag| {
                self.0.first_wins(seed, start..stop, threads, keep, flag)
            })?;
        let counts = PyDict::new(py);
        counts.set_item("calls", calls.into_pyarray(py))?;
        counts.set_item("winners", winners.into_pyarray(py))?;
        counts.set_item("credits", credits.into_flattened().into_pyarray(py))?;
        counts.set_item("game_calls", game_calls.into_pyarray(py))?;
        counts.set_item("game_winners", game_winners.into_pyarray(py))?;
        Ok(counts)
    }
}

/// All the cores by default. Far more threads than cores would only cost memory.
fn usable(threads: Option<usize>) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    threads.map_or(cores, |threads| threads.min(4 * cores))
}

/// Adds each card's wins and prizes in other games to `sums`.
#[pyfunction]
pub(crate) fn add_credits(
    mut sums: PyReadwriteArray2<'_, u64>,
    others: PyReadonlyArray2<'_, u64>,
) -> PyResult<()> {
    bingo_core::add_credits(
        sums.as_slice_mut()?.as_chunks_mut().0,
        others.as_slice()?.as_chunks().0,
    );
    Ok(())
}

/// The balls of one game.
#[pyfunction]
pub(crate) fn draw(seed: u64, game: u64, variant: Named) -> Vec<u8> {
    random::plain::draw(Seed { seed, variant: variant.0 }, game)
}

/// For each place of a list from the last down to 1, the place to swap it with.
#[pyfunction]
pub(crate) fn swaps(
    py: Python<'_>,
    seed: u64,
    turn: u64,
    length: usize,
) -> PyResult<Bound<'_, PyArray1<u64>>> {
    Ok(random::swaps(seed, turn, length).map_err(raise)?.into_pyarray(py))
}

/// For benchmarks: the line kernel's share of the min/max rate, and the sieve's of the load rate.
#[pyfunction]
pub(crate) fn kernel_shares() -> PyResult<(f64, f64)> {
    bingo_core::gauge::kernel_shares(cpu()).map_err(raise)
}
