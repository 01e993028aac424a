//! Variants. Python names them by text, and asks here what they are.

use bingo_core::{Grid, Variant, slot_name};
use pyo3::{prelude::*, pybacked::PyBackedStr};

use crate::call::raise;

/// A variant, as an argument that is its name.
#[derive(Clone, Copy)]
pub(crate) struct Named(pub Variant);

/// What stored pickles mean when they name none.
pub(crate) const USUAL: Named = Named(Variant::Ball75);

impl FromPyObject<'_, '_> for Named {
    type Error = PyErr;

    fn extract(name: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Variant::named(&name.extract::<PyBackedStr>()?).map(Self).map_err(raise)
    }
}

/// The fields of the Python `Variant`.
#[derive(IntoPyObject)]
pub(crate) struct Description {
    name: String,
    title: String,
    noun: &'static str,
    balls: usize,
    never: u8,
    is_ticket: bool,
    is_pooled: bool,
    letters: Vec<char>,
    column_ends: Vec<(u8, u8)>,
    rows: usize,
    columns: usize,
    size: usize,
    by_column: Vec<usize>,
    cell_names: Vec<String>,
    centre: Option<u32>,
    width: usize,
    slots: usize,
    slot_bits: Vec<u32>,
    slot_names: Vec<String>,
}

fn describe(variant: Variant) -> Description {
    let (rows, columns) = (variant.grid().rows, variant.columns());
    let cells = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let letters: Vec<char> = variant.letters().chars().collect();
    let cell_name = |(row, column): (usize, usize)| match letters.get(column) {
        Some(letter) => format!("{letter}{}", row + 1),
        None => format!("R{}C{}", row + 1, column + 1),
    };
    Description {
        name: variant.name().into(),
        title: variant.to_string(),
        noun: if variant.is_ticket() { "ticket" } else { "card" },
        balls: variant.balls(),
        never: variant.never(),
        is_ticket: variant.is_ticket(),
        is_pooled: variant.is_pooled(),
        cell_names: cells().map(cell_name).collect(),
        letters,
        column_ends: (0..columns).map(|at| variant.column(at).into_inner()).collect(),
        rows,
        columns,
        size: rows * columns,
        by_column: cells().map(|(row, column)| column * rows + row).collect(),
        centre: variant.free().bits().checked_ilog2(),
        width: variant.grid().columns,
        slots: variant.slots(),
        slot_bits: variant.cells().iter().map(|cell| cell.bits().ilog2()).collect(),
        slot_names: (0..variant.slots()).map(|slot| slot_name(variant, slot)).collect(),
    }
}

/// The variants with names of their own.
#[pyfunction]
pub(crate) fn variants() -> Vec<Description> {
    Variant::NAMED.map(describe).into()
}

/// The variant in which any ball may be in any cell.
#[pyfunction]
pub(crate) fn pooled(
    rows: usize,
    columns: usize,
    balls: usize,
    has_free: bool,
) -> PyResult<Description> {
    Variant::pooled(Grid { rows, columns }, balls, has_free).map(describe).map_err(raise)
}

/// Refuses to mix two variants, in words that name both.
#[pyfunction]
pub(crate) fn check_same(one: Named, what: &str, other: Named, whose: &str) -> PyResult<()> {
    one.0.check_same(what, other.0, whose).map_err(raise)
}
