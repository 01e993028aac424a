//! Card sets. Input is copied before the GIL is released, since Python may change an array.

use std::borrow::Cow;

use bingo_core::{
    CardSet,
    audit::{Count, audit, copies},
    ball,
    random::Seed,
};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::{
    exceptions::PyIndexError,
    prelude::*,
    types::{PyBytes, PyTuple},
};

use crate::{
    call::{cpu, detached, raise, watch},
    pattern::Shapes,
    variant::{Named, USUAL},
};

/// Making more cards than these may take a noticeable while.
const MANY_CARDS: usize = 200_000;

/// The faces of a `CardSet`.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Cards(pub CardSet);

impl Cards {
    /// Whether checking so many shapes of every card this many times may take a noticeable while.
    pub(crate) fn is_long(&self, shapes: usize, times: usize) -> bool {
        (self.__len__() * shapes).saturating_mul(times) > 2_000_000
    }
}

/// The core's `Audit`, as a dict under the names of the Python one. Cards are their places.
#[derive(IntoPyObject)]
struct Findings {
    duplicates: Vec<Vec<usize>>,
    twins: Vec<Vec<usize>>,
    same_numbers: Vec<Vec<usize>>,
    empty_columns: Option<u64>,
    unsorted_columns: Option<u64>,
    forms_strips: Option<bool>,
    shared_shapes: u64,
    expected_shared_shapes: f64,
    sorted_columns: u64,
    expected_sorted_columns: f64,
    ball_counts: Vec<u64>,
    expected_ball_counts: Vec<f64>,
    ball_p_value: f64,
}

#[pymethods]
impl Cards {
    #[new]
    #[pyo3(signature = (numbers, variant=USUAL))]
    fn new(py: Python<'_>, numbers: &[u8], variant: Named) -> PyResult<Self> {
        let is_long = numbers.len() / variant.0.slots() > MANY_CARDS;
        detached(py, is_long, |stop| CardSet::new(variant.0, numbers, stop)).map(Self)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (self.numbers(py, 0, usize::MAX)?, self.variant()))
            .into_pyobject(py)
    }

    #[staticmethod]
    fn random(py: Python<'_>, count: usize, seed: u64, variant: Named) -> PyResult<Self> {
        let work = |stop: &_| CardSet::random(variant.0, count, seed, cpu(), stop);
        detached(py, count > MANY_CARDS, work).map(Self)
    }

    /// The new cards of one game of a seed.
    #[staticmethod]
    fn of_game(
        py: Python<'_>,
        count: usize,
        seed: u64,
        game: u64,
        variant: Named,
    ) -> PyResult<Self> {
        let seed = Seed { seed, variant: variant.0 };
        let work = |stop: &_| CardSet::of_game(seed, game, count, cpu(), stop);
        detached(py, count > MANY_CARDS / 10, work).map(Self)
    }

    /// Random cards with no duplicates or twins, and how many were passed over.
    #[staticmethod]
    fn distinct(
        py: Python<'_>,
        count: usize,
        seed: u64,
        pattern: &Shapes,
    ) -> PyResult<(Self, u64)> {
        let work = |stop: &_| CardSet::distinct(&pattern.0, count, seed, cpu(), stop);
        detached(py, true, work).map(|(cards, passed_over)| (Self(cards), passed_over))
    }

    #[getter]
    fn variant(&self) -> Cow<'static, str> {
        self.0.variant().name()
    }

    fn __len__(&self) -> usize {
        self.0.cards().len()
    }

    /// A byte for each number of each card, from `start` up to `stop` or the end.
    fn numbers<'py>(
        &self,
        py: Python<'py>,
        start: usize,
        stop: usize,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let cards = self.0.cards().get(start..stop.min(self.__len__())).unwrap_or_default();
        let slots = self.0.variant().slots();
        PyBytes::new_with(py, cards.len() * slots, |bytes| {
            bytes
                .chunks_mut(slots)
                .zip(cards)
                .for_each(|(face, card)| face.copy_from_slice(card.numbers()));
            Ok(())
        })
    }

    /// The cards in these places, in that order.
    fn take(&self, py: Python<'_>, places: PyReadonlyArray1<'_, i64>) -> PyResult<Self> {
        let (variant, places, mut numbers) = (self.0.variant(), places.as_array(), Vec::new());
        let size = places.len().saturating_mul(variant.slots());
        numbers.try_reserve_exact(size).map_err(|error| raise(error.into()))?;
        for &place in places {
            let card = self.0.cards().get(place as usize);
            numbers.extend(card.ok_or_else(|| PyIndexError::new_err(place))?.numbers());
        }
        Self::new(py, &numbers, Named(variant))
    }

    /// A byte for each printed cell of each card, row by row, with 0 for a free or blank one.
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let size = self.0.variant().grid().rows * self.0.variant().columns();
        PyBytes::new_with(py, self.__len__() * size, |bytes| {
            for (at, (cells, card)) in bytes.chunks_mut(size).zip(self.0.cards()).enumerate() {
                watch(py, at)?;
                card.print(cells);
            }
            Ok(())
        })
    }

    fn min_to_win<'py>(
        &self,
        py: Python<'py>,
        called: Vec<i64>,
        pattern: &Shapes,
    ) -> PyResult<Bound<'py, PyArray1<i16>>> {
        let balls = ball::balls(self.0.variant(), &called).map_err(raise)?;
        let work = |stop: &_| self.0.min_to_win(&balls, &pattern.0, cpu(), stop);
        Ok(detached(py, self.is_long(pattern.0.shapes().len(), 1), work)?.into_pyarray(py))
    }

    /// How many cards have a duplicate, and how many a twin.
    fn copies(&self, py: Python<'_>, pattern: &Shapes) -> PyResult<(usize, usize)> {
        let found = detached(py, self.is_long(1, 10), |stop| copies(&self.0, &pattern.0, stop))?;
        let cards = |groups: Vec<Vec<usize>>| groups.iter().map(Vec::len).sum();
        Ok((cards(found.duplicates), cards(found.twins)))
    }

    fn audit(&self, py: Python<'_>, pattern: &Shapes) -> PyResult<Findings> {
        let found = detached(py, self.is_long(pattern.0.shapes().len(), 10), |stop| {
            audit(&self.0, &pattern.0, cpu(), stop)
        })?;
        let by_ball = || [Count::default()].into_iter().chain(found.balls.iter().copied());
        Ok(Findings {
            shared_shapes: found.shared_shapes.found,
            expected_shared_shapes: found.shared_shapes.expected,
            sorted_columns: found.sorted_columns.found,
            expected_sorted_columns: found.sorted_columns.expected,
            ball_counts: by_ball().map(|count| count.found).collect(),
            expected_ball_counts: by_ball().map(|count| count.expected).collect(),
            ball_p_value: found.ball_p_value,
            empty_columns: found.tickets.map(|tickets| tickets.empty_columns),
            unsorted_columns: found.tickets.map(|tickets| tickets.unsorted_columns),
            forms_strips: found.tickets.map(|tickets| tickets.forms_strips),
            duplicates: found.copies.duplicates,
            twins: found.copies.twins,
            same_numbers: found.copies.same_numbers,
        })
    }
}

/// Whether a count of an audit is far from chance.
#[pyfunction]
pub(crate) fn is_unusual(found: u64, expected: f64, shapes: usize) -> bool {
    Count { found, expected }.is_unusual(shapes)
}

/// The least and the most of so many random cards that usually hold a ball.
#[pyfunction]
pub(crate) fn usual_holders(mean: f64, cards: usize) -> (f64, f64) {
    bingo_core::audit::usual_holders(mean, cards)
}
