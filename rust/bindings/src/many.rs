//! Many draws at once.
//!
//! Arrays are read and filled in place, without the GIL. The core checks each number as it takes it,
//! so another thread that changes the draws meanwhile can only spoil the answers.

use bingo_core::{Draws, Winner, Workers, random::Seed, seeded_draws};
use numpy::{
    Element, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2,
    ndarray::ArrayView2,
};
use pyo3::{exceptions::PyTypeError, prelude::*};

use crate::{call::cpu, card_set::Cards, engine::threaded, pattern::Shapes, variant::Named};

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

type Work<'a, R> = &'a mut dyn FnMut(&dyn Draws) -> PyResult<R>;

/// Lends an array to `work`, if it holds `T`.
fn lend<T, R>(array: &Bound<'_, PyAny>, work: Work<R>) -> Option<PyResult<R>>
where
    T: Element + Copy + Into<i128> + TryInto<u8> + Sync,
{
    let array = array.cast::<PyArray2<T>>().ok()?.try_readonly();
    Some(array.map_err(PyErr::from).and_then(|array| work(&Given(array.as_array()))))
}

fn with_draws<R>(array: &Bound<'_, PyAny>, work: Work<R>) -> PyResult<R> {
    let signed = [lend::<i16, R>, lend::<i64, R>, lend::<i32, R>, lend::<i8, R>];
    let unsigned = [lend::<u8, R>, lend::<u16, R>, lend::<u32, R>, lend::<u64, R>];
    let done = signed.into_iter().chain(unsigned).find_map(|lend| lend(array, work));
    done.unwrap_or_else(|| Err(PyTypeError::new_err("the draws must be a 2-D array of integers")))
}

fn seconds(cards: &Cards, draws: &dyn Draws, pattern: &Shapes) -> f64 {
    let shapes = cards.0.cards().len() * pattern.0.shapes().len().max(12);
    // One draw has a card in each lane, which takes about four times as long.
    (draws.count() + 3) as f64 * (DRAW + SHAPE * shapes as f64)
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

/// Fills `out` with each card's winning call in each draw or, with `upto`, its minimum.
#[pyfunction]
pub(crate) fn fill_answers(
    cards: &Cards,
    draws: &Bound<'_, PyAny>,
    upto: Option<PyReadonlyArray1<'_, u8>>,
    pattern: &Shapes,
    threads: Option<usize>,
    mut out: PyReadwriteArray1<'_, i16>,
) -> PyResult<()> {
    let (py, out) = (draws.py(), out.as_slice_mut()?);
    let upto = upto.as_ref().map(|upto| upto.as_slice()).transpose()?;
    with_draws(draws, &mut |draws| {
        threaded(py, seconds(cards, draws, pattern), threads, |threads, stop| {
            let workers = Workers { threads, cpu: cpu(), stop };
            cards.0.answer_for_each(draws, upto, &pattern.0, workers, out)
        })
    })
}

/// The winners of some draws, until Python has made room for their columns.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Winners(Vec<Vec<Winner>>);

#[pymethods]
impl Winners {
    #[classattr]
    const COLUMNS: [&str; 6] = ["draw", "place", "call", "ball", "card", "cells"];

    #[new]
    fn new(
        cards: &Cards,
        draws: &Bound<'_, PyAny>,
        pattern: &Shapes,
        places: usize,
        most: usize,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let py = draws.py();
        with_draws(draws, &mut |draws| {
            threaded(py, seconds(cards, draws, pattern), threads, |threads, stop| {
                let workers = Workers { threads, cpu: cpu(), stop };
                cards.0.winners(draws, &pattern.0, places, most, workers).map(Self)
            })
        })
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
