//! One card and one game.

use std::{borrow::Cow, collections::BTreeMap};

use bingo_core::{Mask, ball, game, game::Marked};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

use crate::{
    call::{raise, watch},
    pattern::{Shapes, shapes_for},
    variant::{Named, USUAL},
};

/// The base of `BingoCard`, so that its questions cost no Python frame. It has the same
/// name, since Python puts that in its errors about arguments.
#[pyclass(subclass, name = "BingoCard", module = "bingo_fast._core")]
pub(crate) struct Card(Marked);

/// The core's `Claim`, as a dict.
#[derive(IntoPyObject)]
pub(crate) struct Claim {
    call: Option<usize>,
    late: bool,
    shape: u32,
    missing: Vec<u8>,
}

#[pymethods]
impl Card {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self(Marked::new(bingo_core::Card::new(USUAL.0, &[])))
    }

    /// False if a number repeats or is outside its column's range.
    fn is_valid(&self) -> bool {
        self.0.card.is_valid()
    }

    /// Whether a row, column or diagonal is complete. Four corners is not a win here.
    fn is_a_winner(&self) -> bool {
        self.0.has_line()
    }

    /// The fewest further balls that complete a line, or the pattern if one is given.
    #[pyo3(signature = (*, pattern=None))]
    fn min_to_win(&self, pattern: Option<&Bound<'_, PyAny>>) -> PyResult<u32> {
        let Some(pattern) = pattern else { return Ok(self.0.min_to_line()) };
        let shapes = shapes_for(pattern, Named(self.0.card.variant()))?;
        Ok(self.0.taken.min_to_win(shapes.get().0.shapes()))
    }

    /// Go back to only a free centre taken.
    fn reset(&mut self) {
        self.0 = Marked::new(self.0.card);
    }

    /// The name of its variant.
    #[getter]
    fn variant(&self) -> Cow<'static, str> {
        self.0.card.variant().name()
    }

    fn _load(&mut self, numbers: &[u8], taken: u32, variant: Named) {
        self.0 = Marked::new(bingo_core::Card::new(variant.0, numbers));
        self.0.taken = self.0.taken | Mask::from_bits(taken);
    }

    fn _state(&self) -> (Vec<u8>, u32) {
        (self.0.card.numbers().into(), self.0.taken.bits())
    }

    /// The printed rows: each cell's number, if it has one, and whether it is taken.
    fn _rows(&self) -> Vec<Vec<(Option<u8>, bool)>> {
        let (Marked { card, taken }, variant) = (self.0, self.0.card.variant());
        let has_free = variant.free() != Mask::EMPTY;
        let mut cells = vec![(None, has_free); variant.grid().rows * variant.columns()];
        for ((place, &number), &cell) in card.places().zip(card.numbers()).zip(variant.cells()) {
            cells[place] = (Some(number), taken.contains(cell));
        }
        cells.chunks(variant.columns()).map(<[_]>::to_vec).collect()
    }

    fn _mark(&mut self, numbers: Vec<u8>) {
        numbers.into_iter().for_each(|number| self.0.mark(number));
    }
}

/// How a card's numbers stand after these balls, whatever is marked on it.
#[pyfunction]
pub(crate) fn claim(card: &Card, called: Vec<i64>, pattern: &Shapes) -> PyResult<Claim> {
    let card = card.0.card;
    pattern.0.check_cards(card.variant()).map_err(raise)?;
    let balls = ball::balls(card.variant(), &called).map_err(raise)?;
    let game::Claim { call, late, shape, missing } = game::claim(card, &balls, pattern.0.shapes());
    Ok(Claim { call, late, shape: shape.bits(), missing })
}

/// Calls balls until a card has a line, and returns the cards' minimums after each call.
#[pyfunction]
pub(crate) fn play(cards: Vec<Bound<'_, Card>>, called: Vec<i64>) -> PyResult<Vec<Vec<u8>>> {
    let balls = ball::balls(USUAL.0, &called).map_err(raise)?;
    let mut marked: Vec<Marked> = cards.iter().map(|card| card.borrow().0).collect();
    let minimums = game::play_to_line(&mut marked, &balls);
    cards.iter().zip(marked).for_each(|(card, marked)| card.borrow_mut().0 = marked);
    Ok(minimums)
}

/// What each invalid card has, by its place.
type Faults = BTreeMap<usize, String>;

/// The faults of these cards, which are a byte for each number.
#[pyfunction]
pub(crate) fn faults(py: Python<'_>, numbers: &[u8], variant: Named) -> PyResult<Faults> {
    let mut faults = Faults::new();
    for (at, face) in numbers.chunks(variant.0.slots()).enumerate() {
        watch(py, at)?;
        let card = bingo_core::Card::new(variant.0, face);
        if !card.is_valid() {
            faults.insert(at, card.faults().join(", "));
        }
    }
    Ok(faults)
}

/// Turns printed cells, a byte each and row by row, into numbers. A card that has no list of
/// numbers gets zeros.
#[pyfunction]
pub(crate) fn from_cells(
    py: Python<'_>,
    cells: &[u8],
    variant: Named,
) -> PyResult<(Vec<u8>, Faults)> {
    let (variant, mut numbers, mut faults) = (variant.0, Vec::new(), Faults::new());
    numbers.try_reserve_exact(cells.len()).map_err(|error| raise(error.into()))?;
    for (at, cells) in cells.chunks(variant.grid().rows * variant.columns()).enumerate() {
        watch(py, at)?;
        let card = bingo_core::Card::from_cells(variant, cells).unwrap_or_else(|fault| {
            faults.insert(at, fault);
            bingo_core::Card::new(variant, &[])
        });
        numbers.extend(card.numbers());
    }
    Ok((numbers, faults))
}
