//! Patterns.

use bingo_core::{Mask, Pattern, Result};
use pyo3::{prelude::*, types::PyType};

use crate::call::raise;

/// The shapes of a `Pattern`.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Shapes(pub Pattern);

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
    fn new(masks: Vec<u32>, needed: usize) -> PyResult<Self> {
        wrap(
            Pattern::new(masks.into_iter().map(Mask::from_bits))
                .and_then(|any| any.at_least(needed)),
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<u32>, usize)) {
        let (shapes, needed) = self.0.recipe();
        (py.get_type::<Self>(), (bits(shapes), needed))
    }

    #[staticmethod]
    fn names() -> Vec<&'static str> {
        Pattern::names().collect()
    }

    #[staticmethod]
    fn named(name: &str) -> PyResult<Self> {
        wrap(Pattern::named(name))
    }

    #[staticmethod]
    fn from_grid(text: &str) -> PyResult<Self> {
        wrap(Mask::from_grid(text).and_then(|shape| Pattern::new([shape])))
    }

    fn masks(&self) -> Vec<u32> {
        bits(self.0.shapes())
    }

    fn grids(&self) -> Vec<String> {
        self.0.drawn_shapes().iter().map(|shape| shape.to_grid()).collect()
    }

    fn union(&self, other: &Self) -> PyResult<Self> {
        wrap(self.0.or(&other.0))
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
