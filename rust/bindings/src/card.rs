//! One card and one game.

use bingo_core::{Mask, SLOTS, ball, game, game::Marked};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

use crate::{call::raise, pattern::Shapes};

/// The base of `BingoCard`, so that its questions cost no Python frame. It has the same
/// name, since Python puts that in its errors about arguments.
#[pyclass(subclass, name = "BingoCard", module = "bingo_fast._core")]
pub(crate) struct Card(Marked);

/// The core's `Claim`, as a dict.
#[derive(IntoPyObject)]
struct Claim {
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
        Self(Marked::new(bingo_core::Card([0; SLOTS])))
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
    fn min_to_win(card: &Bound<'_, Self>, pattern: Option<&Bound<'_, PyAny>>) -> PyResult<u32> {
        let Some(pattern) = pattern else { return Ok(card.borrow().0.min_to_line()) };
        let shapes = card.call_method1("_shapes_of", (pattern,))?.cast_into::<Shapes>()?;
        Ok(card.borrow().0.taken.min_to_win(shapes.get().0.shapes()))
    }

    /// Go back to only the centre taken.
    fn reset(&mut self) {
        self.0 = Marked::new(self.0.card);
    }

    fn _load(&mut self, numbers: [u8; SLOTS], taken: u32) {
        self.0 = Marked::new(bingo_core::Card(numbers));
        self.0.taken = self.0.taken | Mask::from_bits(taken);
    }

    fn _state(&self) -> ([u8; SLOTS], u32) {
        (self.0.card.0, self.0.taken.bits())
    }

    fn _mark(&mut self, numbers: Vec<u8>) {
        numbers.into_iter().for_each(|number| self.0.mark(number));
    }

    fn _claim(&self, called: Vec<i64>, pattern: &Shapes) -> PyResult<Claim> {
        let balls = ball::balls(&called).map_err(raise)?;
        let game::Claim { call, late, shape, missing } =
            game::claim(self.0.card, &balls, pattern.0.shapes());
        Ok(Claim { call, late, shape: shape.bits(), missing })
    }
}

/// Calls balls until a card has a line, and returns the cards' minimums after each call.
#[pyfunction]
pub(crate) fn play(cards: Vec<Bound<'_, Card>>, called: Vec<i64>) -> PyResult<Vec<Vec<u8>>> {
    let balls = ball::balls(&called).map_err(raise)?;
    let mut marked: Vec<Marked> = cards.iter().map(|card| card.borrow().0).collect();
    let minimums = game::play_to_line(&mut marked, &balls);
    cards.iter().zip(marked).for_each(|(card, marked)| card.borrow_mut().0 = marked);
    Ok(minimums)
}

/// The places of the invalid cards among these, 24 bytes each, and what each one has.
#[pyfunction]
pub(crate) fn faults(numbers: &[u8]) -> Vec<(usize, String)> {
    let cards = numbers.as_chunks().0.iter().copied().map(bingo_core::Card).enumerate();
    cards
        .filter(|(_, card)| !card.is_valid())
        .map(|(at, card)| (at, card.faults().join(", ")))
        .collect()
}
