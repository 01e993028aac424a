//! Confidence intervals.

use bingo_core::intervals::{self, Figure, Mean, proportion};
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::{prelude::*, types::PyType};

use crate::engine::Array;

/// The low and the high end for each share.
#[pyfunction]
pub(crate) fn share_intervals<'py>(
    py: Python<'py>,
    shares: PyReadonlyArray1<'py, f64>,
    samples: u64,
    z: f64,
) -> (Array<'py, f64>, Array<'py, f64>) {
    let (low, high): (Vec<_>, Vec<_>) =
        shares.as_array().iter().map(|&share| proportion(share, samples, z)).unzip();
    (low.into_pyarray(py), high.into_pyarray(py))
}

/// For any mean, with how far below and above it a value may be that has not been seen.
#[pyfunction]
pub(crate) fn mean_interval(
    value: f64,
    deviation: f64,
    samples: u64,
    ends: (f64, f64),
    unseen: (f64, f64),
    z: f64,
) -> (f64, f64) {
    Mean { value, deviation, samples, ends, unseen }.interval(z)
}

/// The fields of the core's `Figure`, in order. Stored pickles hold them so.
pub(crate) type Fields = (f64, f64, u64, (f64, f64), (f64, f64));

pub(crate) fn fields(Figure { value, error, trials, unseen, ends }: Figure) -> Fields {
    (value, error, trials, unseen, ends)
}

/// For a figure of an estimate.
#[pyfunction]
pub(crate) fn figure_interval(figure: Fields, z: f64) -> (f64, f64) {
    let (value, error, trials, unseen, ends) = figure;
    Figure { value, error, trials, unseen, ends }.interval(z)
}

/// The sum of some whole numbers, and that of their squares.
#[pyclass(frozen, eq, from_py_object, module = "bingo_fast._core")]
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Sums(pub intervals::Sums);

#[pymethods]
impl Sums {
    /// The squares may not be known.
    #[new]
    fn new(total: u128, squares: Option<u128>) -> Self {
        Self(intervals::Sums { total, squares: squares.unwrap_or(u128::MAX) })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u128, u128)) {
        (py.get_type::<Self>(), (self.0.total, self.0.squares))
    }

    fn __add__(&self, other: &Self) -> Self {
        let mut sums = self.0;
        sums.add(other.0);
        Self(sums)
    }

    #[getter]
    fn total(&self) -> u128 {
        self.0.total
    }

    fn interval(&self, samples: u64, unseen: f64, z: f64) -> (f64, f64) {
        self.0.interval(samples, unseen, z)
    }
}
