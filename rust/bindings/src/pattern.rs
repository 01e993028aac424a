//! Patterns.

use bingo_core::{EVERYDAY_NAMES, Mask, Pattern, Result};
use pyo3::{prelude::*, types::PyType};

use crate::{
    call::raise,
    variant::{Named, USUAL},
};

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
    ) -> (Bound<'py, PyType>, (Vec<u32>, usize, &'static str)) {
        let (shapes, needed) = self.0.recipe();
        (py.get_type::<Self>(), (bits(shapes), needed, self.variant()))
    }

    #[getter]
    fn variant(&self) -> &'static str {
        self.0.variant().name()
    }

    #[staticmethod]
    fn names(variant: Named) -> Vec<&'static str> {
        Pattern::names(variant.0).collect()
    }

    #[staticmethod]
    fn everyday_names() -> Vec<(&'static str, &'static str)> {
        EVERYDAY_NAMES.into()
    }

    #[staticmethod]
    fn named(name: &str, variant: Named) -> PyResult<Self> {
        wrap(Pattern::named(variant.0, name))
    }

    #[staticmethod]
    fn from_grid(text: &str, variant: Named) -> PyResult<Self> {
        wrap(variant.0.grid().read(text).and_then(|shape| Pattern::new(variant.0, [shape])))
    }

    fn masks(&self) -> Vec<u32> {
        bits(self.0.shapes())
    }

    fn grids(&self) -> Vec<String> {
        self.0.drawn_shapes().iter().map(|&shape| self.0.variant().grid().draw(shape)).collect()
    }

    fn fewest_calls(&self) -> u32 {
        self.0.fewest_calls()
    }

    fn implies(&self, other: &Self) -> bool {
        self.0.implies(&other.0)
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
