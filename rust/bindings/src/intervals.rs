//! Confidence intervals.

use bingo_core::intervals::{Figure, Mean, proportion};
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;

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
