//! A card, or the board of all the balls, as text.

use std::{fmt::Write, iter::repeat_n};

use bingo_core::Variant;
use pyo3::{IntoPyObjectExt, prelude::*, pybacked::PyBackedStr};

use crate::variant::Named;

/// What a cell shows.
#[derive(Clone, Copy)]
pub(crate) enum Shown<'a> {
    Number(u8),
    /// With the columns that it takes in a terminal.
    Text(&'a str, usize),
    Blank,
}

/// What a cell shows, and whether it is taken.
pub(crate) type Cell<'a> = (Shown<'a>, bool);

impl Shown<'_> {
    pub(crate) const FREE: Self = Self::Text("FR", 2);

    fn width(self) -> usize {
        match self {
            Self::Number(number) => number.max(1).ilog10() as usize + 1,
            Self::Text(_, width) => width,
            Self::Blank => 2,
        }
    }

    fn push_to(self, text: &mut String) {
        match self {
            Self::Number(number) => _ = write!(text, "{number}"),
            Self::Text(word, _) => text.push_str(word),
            Self::Blank => text.push_str("--"),
        }
    }
}

/// As the Python `Board` has it.
impl<'py> IntoPyObject<'py> for Shown<'_> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::Number(number) => number.into_bound_py_any(py),
            Self::Text(word, _) => word.into_bound_py_any(py),
            Self::Blank => Ok(py.None().into_bound(py)),
        }
    }
}

/// The cells run row by row, under any letters. A taken one is in brackets.
pub(crate) fn text_of(variant: Variant, cells: &[Cell<'_>]) -> String {
    let digits = Shown::Number(variant.balls() as u8).width().max(2);
    let rows = || cells.chunks(variant.columns());
    let mut widths = vec![digits; variant.columns()];
    for ((shown, _), column) in rows().flat_map(|row| row.iter().zip(0..)) {
        widths[column] = shown.width().max(widths[column]);
    }
    let mut text = String::with_capacity(8 * cells.len());
    for (letter, &width) in variant.letters().chars().zip(&widths) {
        text.extend([' ', letter].into_iter().chain(repeat_n(' ', width + 1)));
    }
    for row in rows() {
        if !text.is_empty() {
            text.push('\n');
        }
        for (&(shown, is_taken), &width) in row.iter().zip(&widths) {
            let inside = shown.width().max(digits);
            text.push(if is_taken { '[' } else { ' ' });
            text.extend(repeat_n(' ', inside - shown.width()));
            shown.push_to(&mut text);
            text.push(if is_taken { ']' } else { ' ' });
            text.extend(repeat_n(' ', width + 1 - inside));
        }
    }
    text
}

/// A cell's text and its width, unless it is blank.
type Measured = Option<(PyBackedStr, usize)>;

/// The text of a Python `Board`.
#[pyfunction]
pub(crate) fn board_text(variant: Named, cells: Vec<(Measured, bool)>) -> String {
    let cells = cells.iter().map(|(text, is_taken)| match text {
        Some((text, width)) => (Shown::Text(text, *width), *is_taken),
        None => (Shown::Blank, *is_taken),
    });
    text_of(variant.0, &cells.collect::<Vec<_>>())
}
