//! Patterns.

use std::borrow::Cow;

use bingo_core::{Mask, Pattern, Result};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyString, PyType},
};

use crate::{
    call::raise,
    variant::{Named, USUAL},
};

/// The shapes of a `Pattern`.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Shapes(pub Pattern);

/// The base of `Pattern`, so that a card can take one with no Python frame.
#[pyclass(frozen, subclass, name = "Pattern", module = "bingo_fast._core")]
pub(crate) struct Holder {
    #[pyo3(get, name = "_shapes")]
    shapes: Py<Shapes>,
}

#[pymethods]
impl Holder {
    #[new]
    fn new(shapes: &Bound<'_, PyAny>) -> PyResult<Self> {
        let advice = "make a pattern with Pattern.named, Pattern.from_grid or Pattern.from_shapes";
        let shapes = shapes.cast::<Shapes>().map_err(|_| PyTypeError::new_err(advice))?;
        Ok(Self { shapes: shapes.clone().unbind() })
    }
}

/// The shapes of a `Pattern` or of text, for cards of a variant.
#[pyfunction]
pub(crate) fn shapes_for(pattern: &Bound<'_, PyAny>, variant: Named) -> PyResult<Py<Shapes>> {
    if let Ok(text) = pattern.cast::<PyString>() {
        return Py::new(pattern.py(), wrap(Pattern::read(variant.0, &whole(text)))?);
    }
    let Ok(holder) = pattern.cast::<Holder>() else {
        let kind = pattern.get_type().name()?;
        let cause = format!("pattern must be a Pattern, a name or a grid, not {kind}");
        return Err(PyTypeError::new_err(cause));
    };
    let shapes = &holder.get().shapes;
    shapes.get().0.check_cards(variant.0).map_err(raise)?;
    Ok(shapes.clone_ref(pattern.py()))
}

/// Rust takes only whole characters, so the three bytes of a lone surrogate become a `?`.
pub(crate) fn whole(text: &Bound<'_, PyString>) -> String {
    text.to_string_lossy().replace("\u{FFFD}\u{FFFD}\u{FFFD}", "?")
}

fn wrap(pattern: Result<Pattern>) -> PyResult<Shapes> {
    pattern.map(Shapes).map_err(raise)
}

fn bits(shapes: &[Mask]) -> Vec<u32> {
    shapes.iter().map(|shape| shape.bits()).collect()
}

#[pymethods]
impl Shapes {
    /// Any `needed` of the masks.
    #[new]
    #[pyo3(signature = (masks, needed, variant=USUAL))]
    fn new(masks: Vec<u32>, needed: usize, variant: Named) -> PyResult<Self> {
        wrap(
            Pattern::new(variant.0, masks.into_iter().map(Mask::from_bits))
                .and_then(|any| any.at_least(needed)),
        )
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (Vec<u32>, usize, Cow<'static, str>)) {
        let (shapes, needed) = self.0.recipe();
        (py.get_type::<Self>(), (bits(shapes), needed, self.variant()))
    }

    #[getter]
    fn variant(&self) -> Cow<'static, str> {
        self.0.variant().name()
    }

    #[staticmethod]
    fn names(variant: Named) -> Vec<&'static str> {
        Pattern::names(variant.0).collect()
    }

    #[staticmethod]
    fn named(name: &Bound<'_, PyString>, variant: Named) -> PyResult<Self> {
        wrap(Pattern::read_name(variant.0, &whole(name)))
    }

    #[staticmethod]
    fn from_grid(text: &Bound<'_, PyString>, variant: Named) -> PyResult<Self> {
        wrap(Pattern::read_grid(variant.0, &whole(text)))
    }

    fn typed_as(&self, text: &str) -> Self {
        Self(self.0.clone().typed_as(text))
    }

    #[getter]
    fn typed(&self) -> Option<&str> {
        self.0.typed()
    }

    #[getter]
    fn name(&self) -> Option<&'static str> {
        self.0.name()
    }

    #[getter]
    fn spelling(&self) -> String {
        self.0.spelling()
    }

    fn masks(&self) -> Vec<u32> {
        bits(self.0.shapes())
    }

    fn grids(&self) -> Vec<String> {
        self.0.grids()
    }

    fn fewest_calls(&self) -> u32 {
        self.0.fewest_calls()
    }

    #[getter]
    fn title(&self) -> String {
        self.0.title()
    }

    fn union(&self, other: &Self) -> PyResult<Self> {
        wrap(self.0.or(&other.0))
    }

    fn both(&self, other: &Self) -> PyResult<Self> {
        wrap(self.0.and(&other.0))
    }

    fn rotations(&self) -> PyResult<Self> {
        wrap(self.0.rotations())
    }

    fn anywhere(&self) -> PyResult<Self> {
        wrap(self.0.anywhere())
    }

    fn at_least(&self, n: usize) -> PyResult<Self> {
        wrap(self.0.at_least(n))
    }
}
