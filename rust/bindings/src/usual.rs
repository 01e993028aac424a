//! The usual arguments of a card or a game, read with no Python frame.
//!
//! Nothing is refused here. `None` leaves an argument to the checks in Python, which take the rare
//! ones and word every error.

use bingo_core::Variant;
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::{
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{PyInt, PyList, PyRange, PyString, PyTuple, PyType},
};

use crate::variant::USUAL;

/// The most items in a usual sequence.
const MOST_ITEMS: usize = 1000;

/// An `int` or one of NumPy's, and so not a bool.
#[inline]
pub(crate) fn integer(value: &Bound<'_, PyAny>) -> Option<i64> {
    let is_integer = value.is_exact_instance_of::<PyInt>() || is_numpy_integer(value);
    if is_integer { value.extract().ok() } else { None }
}

fn is_numpy_integer(value: &Bound<'_, PyAny>) -> bool {
    static INTEGER: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let class = INTEGER.import(value.py(), "numpy", "integer");
    class.and_then(|class| value.get_type().is_subclass(class)).unwrap_or(false)
}

/// Shows `take` each item of a short list, tuple, range or array of integers.
#[inline]
pub(crate) fn each<'py>(
    values: &Bound<'py, PyAny>,
    mut take: impl FnMut(&Bound<'py, PyAny>) -> Option<()>,
) -> Option<()> {
    if let Ok(tuple) = values.cast_exact::<PyTuple>() {
        let mut items = (tuple.len() <= MOST_ITEMS).then(|| tuple.iter_borrowed())?;
        return items.try_for_each(|item| take(&item));
    }
    let list = as_list(values).filter(|list| list.len() <= MOST_ITEMS)?;
    list.iter().try_for_each(|item| take(&item))
}

fn as_list<'py>(values: &Bound<'py, PyAny>) -> Option<Bound<'py, PyList>> {
    let py = values.py();
    let list = if values.is_exact_instance_of::<PyList>() {
        Ok(values.clone())
    } else if values.is_exact_instance_of::<PyRange>() {
        values.len().ok().filter(|&count| count <= MOST_ITEMS)?;
        py.get_type::<PyList>().call1((values,))
    } else {
        let array = values.cast_exact::<PyUntypedArray>().ok()?;
        let holds_integers = matches!(array.dtype().kind(), b'i' | b'u');
        let is_short = (1..=MOST_ITEMS).contains(&array.len());
        (holds_integers && is_short).then(|| array.call_method0(intern!(py, "tolist")))?
    };
    list.ok()?.cast_into().ok()
}

/// A sequence of integers.
pub(crate) fn integers(values: &Bound<'_, PyAny>) -> Option<Vec<i64>> {
    let mut numbers = Vec::new();
    each(values, |item| integer(item).map(|number| numbers.push(number)))?;
    Some(numbers)
}

/// Fills the cells from a sequence of just so many numbers, each a ball of the variant or 0.
pub(crate) fn fill(cells: &mut [u8], values: &Bound<'_, PyAny>, variant: Variant) -> Option<()> {
    let (mut cells, last) = (cells.iter_mut(), variant.balls() as i64);
    each(values, |item| {
        *cells.next()? = integer(item).filter(|number| (0..=last).contains(number))? as u8;
        Some(())
    })?;
    cells.next().is_none().then_some(())
}

/// A variant that is left out, or named just as it names itself.
pub(crate) fn variant(name: Option<&Bound<'_, PyAny>>) -> Option<Variant> {
    let Some(name) = name else { return Some(USUAL.0) };
    let name = name.cast_exact::<PyString>().ok()?.to_str().ok()?;
    Variant::named(name).ok().filter(|variant| variant.name() == name)
}
