//! Variants. Python names them by text, and asks here what they are.

use bingo_core::{Variant, slot_name};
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
    name: &'static str,
    title: String,
    balls: usize,
    never: u8,
    is_ticket: bool,
    letters: &'static str,
    column_ends: Vec<(u8, u8)>,
    rows: usize,
    width: usize,
    centre: Option<u32>,
    slot_cells: Vec<(usize, usize)>,
    slot_names: Vec<String>,
}

/// Every variant.
#[pyfunction]
pub(crate) fn variants() -> Vec<Description> {
    let describe = |variant: Variant| Description {
        name: variant.name(),
        title: variant.to_string(),
        balls: variant.balls(),
        never: variant.never(),
        is_ticket: variant.is_ticket(),
        letters: variant.letters(),
        column_ends: (0..variant.columns()).map(|at| variant.column(at).into_inner()).collect(),
        rows: variant.grid().rows,
        width: variant.grid().columns,
        centre: variant.free().bits().checked_ilog2(),
        slot_cells: (0..variant.slots()).map(|slot| variant.place(slot)).collect(),
        slot_names: (0..variant.slots()).map(|slot| slot_name(variant, slot)).collect(),
    };
    Variant::ALL.map(describe).into()
}

/// Refuses to mix two variants, in words that name both.
#[pyfunction]
pub(crate) fn check_same(one: Named, what: &str, other: Named, whose: &str) -> PyResult<()> {
    one.0.check_same(what, other.0, whose).map_err(raise)
}
