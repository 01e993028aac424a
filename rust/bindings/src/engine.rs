//! The simulator and the random stream.

use bingo_core::{Engine, Path, Result, Stage, Stop, Tally, random};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::{
    call::{BingoError, cpu, detached, raise},
    card_set::Cards,
    pattern::Shapes,
    variant::Named,
};

/// Work that takes fewer seconds than these is not worth more threads, or a watch for Ctrl-C.
const WORTH_THREADS: f64 = 0.001;
const WORTH_WATCHING: f64 = 0.01;

/// A set, or a number of new cards.
#[derive(FromPyObject)]
pub(crate) enum Hall {
    Fixed(Py<Cards>),
    Fresh(usize),
}

impl Hall {
    /// An engine for this many rounds of these games.
    pub(crate) fn engine(
        &self,
        py: Python<'_>,
        games: &[Vec<Stage>],
        rounds: u64,
    ) -> PyResult<Engine> {
        let shapes = games.iter().flatten().map(|stage| stage.pattern.shapes().len()).sum();
        let is_long = matches!(self, Self::Fixed(set) if set.get().is_long(shapes, 1));
        let hall = self.core();
        detached(py, is_long, |stop| Engine::new(&hall, games, rounds, cpu(), stop))
    }

    pub(crate) fn core(&self) -> bingo_core::Hall {
        match self {
            Self::Fixed(set) => bingo_core::Hall::Fixed(set.get().0.clone()),
            Self::Fresh(count) => bingo_core::Hall::Fresh(*count),
        }
    }
}

/// Gives work of about so many seconds its threads, and does it without the GIL.
pub(crate) fn threaded<T: Send>(
    py: Python<'_>,
    seconds: f64,
    threads: Option<usize>,
    work: impl FnOnce(usize, &Stop) -> Result<T> + Send,
) -> PyResult<T> {
    let threads = if seconds < WORTH_THREADS { 1 } else { usable(threads) };
    detached(py, seconds > WORTH_WATCHING, |stop| work(threads, stop))
}

pub(crate) type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The fields of the core's `Tally`, in order.
type Counts<'py> =
    (Array<'py, u64>, Array<'py, u64>, Array<'py, u64>, Array<'py, i16>, Array<'py, i32>);

/// Cards and a pattern, ready to play games to their first win.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct FirstWins(Engine);

#[pymethods]
impl FirstWins {
    #[new]
    fn new(py: Python<'_>, hall: Hall, pattern: &Shapes, games: u64) -> PyResult<Self> {
        hall.engine(py, &[vec![pattern.0.clone().into()]], games).map(Self)
    }

    /// For tests and benchmarks: plays on this path, or else is an error.
    #[staticmethod]
    fn on_path(py: Python<'_>, cards: &Cards, pattern: &Shapes, name: &str) -> PyResult<Self> {
        let path = match name {
            "lanes" => Path::Lanes,
            "bisection" => Path::Bisection,
            "sieve" => Path::Sieve(None),
            "pairs" => Path::Pairs(None),
            "lookup" => Path::Lookup,
            _ => return Err(BingoError::new_err(format!("no path is named {name:?}"))),
        };
        let (hall, games) =
            (bingo_core::Hall::Fixed(cards.0.clone()), [vec![pattern.0.clone().into()]]);
        let engine = detached(py, true, |stop| Engine::on_path(path, &hall, &games, cpu(), stop))?;
        if engine.paths() != [path] {
            return Err(BingoError::new_err(format!("the path {name:?} cannot play this pattern")));
        }
        Ok(Self(engine))
    }

    /// A rough guess at the time that one thread takes for this many games.
    fn seconds(&self, games: u64) -> f64 {
        self.0.seconds(games)
    }

    /// The length of each game, and nothing else.
    fn lengths<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        start: u64,
        stop: u64,
        threads: Option<usize>,
    ) -> PyResult<Array<'py, u8>> {
        let seconds = self.0.seconds(stop.saturating_sub(start));
        let work = |threads, flag: &_| self.0.lengths(seed, start..stop, threads, flag);
        Ok(threaded(py, seconds, threads, work)?.into_pyarray(py))
    }

    fn play<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        start: u64,
        stop: u64,
        threads: Option<usize>,
        keep: bool,
    ) -> PyResult<Counts<'py>> {
        let seconds = self.0.seconds(stop.saturating_sub(start));
        let work = |threads, flag: &_| self.0.first_wins(seed, start..stop, threads, keep, flag);
        let Tally { calls, winners, credits, game_calls, game_winners } =
            threaded(py, seconds, threads, work)?;
        Ok((
            calls.into_pyarray(py),
            winners.into_pyarray(py),
            credits.into_flattened().into_pyarray(py),
            game_calls.into_pyarray(py),
            game_winners.into_pyarray(py),
        ))
    }
}

/// All the cores by default. Far more threads than cores would only cost memory.
fn usable(threads: Option<usize>) -> usize {
    if threads == Some(1) {
        return 1; // Asking for the cores reads several files.
    }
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

/// A rough guess at the time that one thread takes to deal a card.
#[pyfunction]
pub(crate) fn deal_seconds(variant: Named) -> f64 {
    bingo_core::deal_cost(variant.0, cpu()) * 1e-9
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
