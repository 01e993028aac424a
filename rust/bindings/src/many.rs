//! Many games at once.
//!
//! Arrays are read and filled in place, without the GIL. The core checks each number as it takes it,
//! so another thread that changes the draws meanwhile can only spoil the answers.

use bingo_core::{
    Draws, Games, Result, Source, Upto, Winner, Workers, deal_cost, random::Seed, seeded_draws,
};
use numpy::{
    Element, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2,
    ndarray::ArrayView2,
};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyTuple};

use crate::{
    call::cpu,
    engine::{Hall, threaded},
    pattern::Shapes,
    variant::Named,
};

/// Rough seconds for a draw, and for one shape of a card in it.
const DRAW: f64 = 50e-9;
const SHAPE: f64 = 0.05e-9;

/// An array of any integers in any order, with a draw in each row.
struct Given<'a, T>(ArrayView2<'a, T>);

impl<T: Copy + Into<i128> + TryInto<u8> + Sync> Draws for Given<'_, T> {
    fn count(&self) -> usize {
        self.0.nrows()
    }

    fn calls(&self) -> usize {
        self.0.ncols()
    }

    fn read(&self, draw: usize, bytes: &mut [u8]) {
        let (row, byte) = (self.0.row(draw), |number: T| number.try_into().unwrap_or(u8::MAX));
        match row.as_slice() {
            Some(row) => bytes.iter_mut().zip(row).for_each(|(to, &from)| *to = byte(from)),
            None => bytes.iter_mut().enumerate().for_each(|(call, to)| *to = byte(row[call])),
        }
    }

    fn numbers(&self, draw: usize, most: usize) -> Vec<i128> {
        self.0.row(draw).iter().take(most).map(|&number| number.into()).collect()
    }
}

type Work<'a, R> = &'a mut dyn FnMut(Source) -> PyResult<R>;

/// Lends an array to `work`, if it holds `T`.
fn lend<T, R>(array: &Bound<'_, PyAny>, work: Work<R>) -> Option<PyResult<R>>
where
    T: Element + Copy + Into<i128> + TryInto<u8> + Sync,
{
    let array = array.cast::<PyArray2<T>>().ok()?.try_readonly();
    Some(array.map_err(PyErr::from).and_then(|array| work(Source::Given(&Given(array.as_array())))))
}

/// The draws are an array, or else a seed with the first of its games and their number.
fn with_source<R>(draws: &Bound<'_, PyAny>, work: Work<R>) -> PyResult<R> {
    if let Ok(games) = draws.cast::<PyTuple>() {
        let (seed, first, count) = games.extract()?;
        return work(Source::Seeded { seed, first, count });
    }
    let signed = [lend::<i16, R>, lend::<i64, R>, lend::<i32, R>, lend::<i8, R>];
    let unsigned = [lend::<u8, R>, lend::<u16, R>, lend::<u32, R>, lend::<u64, R>];
    let done = signed.into_iter().chain(unsigned).find_map(|lend| lend(draws, work));
    done.unwrap_or_else(|| Err(PyTypeError::new_err("the draws must be a 2-D array of integers")))
}

/// The core's `Games`, and the threads to play them on.
#[derive(FromPyObject)]
pub(crate) struct Asked<'py> {
    hall: Hall,
    draws: Bound<'py, PyAny>,
    pattern: Py<Shapes>,
    threads: Option<usize>,
}

impl Asked<'_> {
    /// Answers a question that takes about so many passes over the cards.
    fn answer<T: Send>(
        &self,
        passes: usize,
        mut question: impl FnMut(Games) -> Result<T> + Send,
    ) -> PyResult<T> {
        let (hall, pattern) = (self.hall.core(), &self.pattern.get().0);
        let mut card = SHAPE * (passes * pattern.shapes().len().max(12)) as f64;
        if let Hall::Fresh(_) = self.hall {
            card += deal_cost(pattern.variant(), cpu()) * 1e-9;
        }
        with_source(&self.draws, &mut |source| {
            // One draw has a card in each lane, which takes about four times as long.
            let seconds = (source.count() + 3) as f64 * (DRAW + card * hall.size() as f64);
            threaded(self.draws.py(), seconds, self.threads, |threads, stop| {
                question(Games::new(&hall, source, pattern, Workers { threads, cpu: cpu(), stop })?)
            })
        })
    }
}

/// Fills `out` with the draws of some games, which are given as the first and a step.
#[pyfunction]
pub(crate) fn fill_draws(
    py: Python<'_>,
    seed: u64,
    games: (u64, i64),
    variant: Named,
    threads: Option<usize>,
    mut out: PyReadwriteArray1<'_, i16>,
) -> PyResult<()> {
    let (first, step) = games;
    let (seed, out) = (Seed { seed, variant: variant.0 }, out.as_slice_mut()?);
    // Games that lie apart each need a block of their own.
    let games = out.len() / variant.0.balls() * step.unsigned_abs().min(64) as usize;
    threaded(py, DRAW * games as f64, threads, |threads, stop| {
        seeded_draws(seed, first, step, Workers { threads, cpu: cpu(), stop }, out)
    })
}

/// Fills `out` with each card's winning call in each game or, with `upto`, its minimum.
#[pyfunction]
pub(crate) fn fill_answers(
    games: Asked,
    upto: Option<PyReadonlyArray1<'_, u8>>,
    mut out: PyReadwriteArray1<'_, i16>,
) -> PyResult<()> {
    let (upto, out) = (upto.as_ref().map(|upto| upto.as_slice()).transpose()?, out.as_slice_mut()?);
    games.answer(1, |games| games.answer_for_each(upto, out))
}

/// Fills `out` with the cards that are so many balls from a win. `upto` has a number of calls for
/// each column, or else for each game.
#[pyfunction]
pub(crate) fn fill_counts(
    games: Asked,
    away: u8,
    upto: PyReadonlyArray1<'_, u8>,
    has_columns: bool,
    mut out: PyReadwriteArray1<'_, i64>,
) -> PyResult<()> {
    let (calls, out) = (upto.as_slice()?, out.as_slice_mut()?);
    let upto = if has_columns { Upto::ByColumn(calls) } else { Upto::ByGame(calls) };
    games.answer(upto.columns().isqrt(), |games| games.count(away, upto, out))
}

/// Fills `out` with the call of each game by which so many cards have won.
#[pyfunction]
pub(crate) fn fill_calls(
    games: Asked,
    winners: usize,
    mut out: PyReadwriteArray1<'_, u8>,
) -> PyResult<()> {
    let out = out.as_slice_mut()?;
    games.answer(1, |games| games.calls(winners, out))
}

/// The winners of some games, until Python has made room for their columns.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Winners(Vec<Vec<Winner>>);

#[pymethods]
impl Winners {
    #[classattr]
    const COLUMNS: [&str; 6] = ["draw", "place", "call", "ball", "card", "cells"];

    #[new]
    fn new(games: Asked, places: usize, most: usize) -> PyResult<Self> {
        games.answer(1, |games| games.winners(places, most).map(Self))
    }

    fn __len__(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// Fills a row of `out` for each of the `COLUMNS`. Cards are counted from 1.
    fn fill(
        &self,
        py: Python<'_>,
        threads: Option<usize>,
        mut out: PyReadwriteArray2<'_, i64>,
    ) -> PyResult<()> {
        let out = out.as_slice_mut()?;
        threaded(py, 3e-9 * out.len() as f64, threads, |threads, stop| {
            Winner::fill_columns(&self.0, Workers { threads, cpu: cpu(), stop }, out)
        })
    }
}
