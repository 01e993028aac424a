//! One game among several cards. What [`usual`] does not take goes to the checks in Python.

use std::fmt::Write;

use bingo_core::{ball, game, game::Marked, limits};
use pyo3::{
    intern,
    prelude::*,
    types::{PyDict, PyList, PyString, PyTuple},
};

use crate::{
    board::{self, Shown},
    call::raise,
    card::Card,
    usual,
    variant::USUAL,
};

/// BingoSim(max_cards)
/// --
///
/// The methods of `BingoSim`, so that they cost no Python frame. It has the same name, since
/// Python puts that in its errors about arguments.
// It must have no fields and no `new`, since stored pickles make a game with `object.__new__`.
// The state is in attributes of the subclass, where pickles and the garbage collector find it.
// The cards are asked by name, since a subclass of `BingoCard` may have its own answers.
#[pyclass(frozen, subclass, name = "BingoSim", module = "bingo_fast._core")]
pub(crate) struct Sim;

#[pymethods]
impl Sim {
    fn __init__(slf: &Bound<'_, Self>, max_cards: &Bound<'_, PyAny>) -> PyResult<()> {
        let py = slf.py();
        let room = match usual::integer(max_cards) {
            Some(room) if (0..=limits::CARDS as i64).contains(&room) => room,
            _ => checks(py)?.call_method1("card_count", (max_cards, "max_cards", 0))?.extract()?,
        };
        slf.setattr(intern!(py, "_max_cards"), room)?;
        slf.setattr(intern!(py, "_cards"), PyList::empty(py))?;
        slf.setattr(intern!(py, "_called"), PyDict::new(py))
    }

    /// Add this very card, with its marks. Return False, and do nothing, if the game is full.
    fn add_card(slf: &Bound<'_, Self>, card: &Bound<'_, PyAny>) -> PyResult<bool> {
        let py = slf.py();
        let Ok(card) = card.cast::<Card>() else {
            let error = checks(py)?.call_method1("wrong_type", ("card", "a BingoCard", card))?;
            return Err(PyErr::from_value(error));
        };
        let variant = card.get().marked().card.variant();
        USUAL.0.check_same("a BingoSim", variant, "the card").map_err(raise)?;
        let cards = cards_in(slf)?;
        let has_room = cards.len() < slf.getattr(intern!(py, "_max_cards"))?.extract()?;
        if has_room {
            cards.append(card)?;
        }
        Ok(has_room)
    }

    /// The cards, in the order they were added.
    #[getter]
    fn cards<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        Ok(cards_in(slf)?.to_tuple())
    }

    /// The distinct balls called so far, in order.
    #[getter]
    fn called<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        Ok(called_in(slf)?.keys().to_tuple())
    }

    /// The cards that have a line.
    #[getter]
    fn winners<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let mut winners = Vec::new();
        for card in cards_in(slf)? {
            if card.call_method0(intern!(slf.py(), "is_a_winner"))?.is_truthy()? {
                winners.push(card);
            }
        }
        PyTuple::new(slf.py(), winners)
    }

    /// Call the balls in order until a card has won, and return the transcript.
    fn simulate(slf: &Bound<'_, Self>, sequence: &Bound<'_, PyAny>) -> PyResult<String> {
        let numbers = match usual::integers(sequence) {
            Some(numbers) => numbers,
            None => {
                checks(slf.py())?.call_method1("integers", (sequence, "sequence"))?.extract()?
            }
        };
        let balls = ball::balls(USUAL.0, &numbers).map_err(raise)?;
        let (cards, called): (Vec<Bound<'_, Card>>, _) =
            (cards_in(slf)?.extract()?, called_in(slf)?);
        let mut marked: Vec<Marked> = cards.iter().map(|card| card.get().marked()).collect();
        let (made, transcript) = play(&mut marked, &balls);
        cards.iter().zip(marked).for_each(|(card, marked)| card.get().take(marked.taken));
        balls[..made].iter().try_for_each(|ball| called.set_item(ball, slf.py().None()))?;
        Ok(transcript)
    }

    /// The text of each card that is `n` balls from a line.
    fn show_cards_with_min<'py>(
        slf: &Bound<'py, Self>,
        n: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = slf.py();
        let wanted = match usual::integer(n) {
            Some(n) => n.into_pyobject(py)?.into_any(),
            None => checks(py)?.call_method1("integer", (n, "n"))?,
        };
        let mut texts: Vec<Bound<'py, PyString>> = Vec::new();
        for card in cards_in(slf)? {
            if minimum_of(&card)?.eq(&wanted)? {
                texts.push(card.str()?);
            }
        }
        intern!(py, "\n\n").call_method1(intern!(py, "join"), (texts,))
    }

    fn __str__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let (cards, called, variant) = (cards_in(slf)?, called_in(slf)?, USUAL.0);
        let mut cells = Vec::with_capacity(variant.balls());
        for row in 0..variant.column(0).len() as u8 {
            for ball in (0..variant.columns()).map(|column| variant.column(column).start() + row) {
                cells.push((Shown::Number(ball), called.contains(ball)?));
            }
        }
        let (board, drawn) = (board::text_of(variant, &cells), called.len());
        let mut text = format!("{board}\n# Drawn: {drawn}\nmins:");
        for card in &cards {
            push_minimum(&mut text, minimum_of(&card)?.extract()?);
        }
        let winners = slf.getattr(intern!(slf.py(), "winners"))?.len()?;
        Ok(text + &format!("\n# Winners: {winners} out of {}", cards.len()))
    }
}

/// Calls balls until a card has a line. Gives the number of calls, and a line of text for each.
fn play(cards: &mut [Marked], balls: &[u8]) -> (usize, String) {
    let (variant, mut text, mut call) = (USUAL.0, String::from("Simulating ..."), 0);
    let made = game::play(cards, balls, const { USUAL.0.lines() }, |cards| {
        let ball = balls[call];
        let letter = variant.column_of(ball).map_or("", |at| &variant.letters()[at..=at]);
        call += 1;
        _ = write!(text, "\n{call}. {letter}-{ball} ");
        cards.iter().for_each(|card| push_minimum(&mut text, card.min_to_line()));
    });
    (made, text)
}

#[inline]
fn push_minimum(text: &mut String, minimum: u32) {
    match char::from_digit(minimum, 10) {
        Some(digit) => text.push(digit),
        None => text.push_str(&minimum.to_string()),
    }
    text.push(' ');
}

fn minimum_of<'py>(card: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    card.call_method0(intern!(card.py(), "min_to_win"))
}

fn cards_in<'py>(sim: &Bound<'py, Sim>) -> PyResult<Bound<'py, PyList>> {
    Ok(sim.getattr(intern!(sim.py(), "_cards"))?.cast_into()?)
}

/// The balls are its keys.
fn called_in<'py>(sim: &Bound<'py, Sim>) -> PyResult<Bound<'py, PyDict>> {
    Ok(sim.getattr(intern!(sim.py(), "_called"))?.cast_into()?)
}

fn checks(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import(intern!(py, "bingo_fast._base.checks"))
}
