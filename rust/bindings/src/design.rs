//! Designed sets. Python takes the steps, so that it can show progress and see Ctrl-C between them.

use pyo3::prelude::*;

use crate::{
    call::{cpu, detached},
    card_set::Cards,
    pattern::Shapes,
};

/// A set in the making.
#[pyclass(module = "bingo_fast._core")]
pub(crate) struct Design(bingo_core::Design);

#[pymethods]
impl Design {
    #[classattr]
    const MOST_CARDS: usize = bingo_core::Design::MOST_CARDS;

    #[new]
    fn new(py: Python<'_>, pattern: &Shapes, count: usize, seed: u64) -> PyResult<Self> {
        detached(py, true, |stop| bingo_core::Design::new(&pattern.0, count, seed, cpu(), stop))
            .map(Self)
    }

    #[getter]
    fn revisions(&self) -> usize {
        self.0.revisions()
    }

    fn step(&mut self, py: Python<'_>) -> usize {
        py.detach(|| self.0.step())
    }

    fn finish(&mut self, py: Python<'_>) -> PyResult<Cards> {
        detached(py, true, |stop| self.0.finish(stop)).map(Cards)
    }
}
