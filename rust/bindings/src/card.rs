//! One card and one game.

use bingo_core::{LINES, Mask, SLOTS, ball, game, game::Marked};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

use crate::{call::raise, pattern::Shapes};

/// The base of `BingoCard`, so that its questions cost no Python frame.
#[pyclass(subclass, module = "bingo_fast._core")]
pub(crate) struct Card(Marked);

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
        self.0.taken.wins(&LINES)
    }

    /// The fewest further balls that complete a line: 4 on a new card, 0 on a winner.
    fn min_to_win(&self) -> u32 {
        self.0.taken.min_to_win(&LINES)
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

    /// The winning call if there is one, the nearest shape, and the balls that it lacks.
    fn _claim(
        &self,
        called: Vec<i64>,
        pattern: &Shapes,
    ) -> PyResult<(Option<usize>, u32, Vec<u8>)> {
        let balls = ball::balls(&called).map_err(raise)?;
        let claim = game::claim(self.0.card, &balls, pattern.0.shapes());
        Ok((claim.call, claim.shape.bits(), claim.missing))
    }
}

/// Calls balls until a card has a line, and returns the cards' minimums after each call.
#[pyfunction]
pub(crate) fn play(cards: Vec<Bound<'_, Card>>, called: Vec<i64>) -> PyResult<Vec<Vec<u8>>> {
    let balls = ball::balls(&called).map_err(raise)?;
    let mut marked: Vec<Marked> = cards.iter().map(|card| card.borrow().0).collect();
    let mut minimums = Vec::new();
    game::play(&mut marked, &balls, &LINES, |cards| {
        minimums.push(cards.iter().map(|card| card.taken.min_to_win(&LINES) as u8).collect());
    });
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
