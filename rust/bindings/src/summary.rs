//! What is kept of the values of a user's statistic.

use bingo_core::summary::{self, Moments, Value};
use numpy::{
    Element, IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray1, PyUntypedArrayMethods,
};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyType};

use crate::{
    call::{cpu, raise},
    engine::Array,
};

/// The fields of each column's `Moments`, end to end, and any values with their games. Stored pickles
/// hold them so.
type State<'py> = (Array<'py, f64>, Option<Vec<(i64, u64)>>);

#[pyclass(frozen, eq, module = "bingo_fast._core")]
#[derive(PartialEq)]
pub(crate) struct Summary(summary::Summary);

/// That of an array, if it holds `T`. The core only reads it, so a thread that changes it meanwhile
/// can spoil nothing but the figures.
fn summarised<T: Element + Value>(values: &Bound<'_, PyAny>) -> Option<PyResult<Summary>> {
    let array = values.cast::<PyArray2<T>>().ok()?;
    let summarise = || {
        let (columns, array) = (array.shape()[1], array.try_readonly()?);
        let numbers = array.as_slice()?;
        values
            .py()
            .detach(|| summary::Summary::of(numbers, columns, cpu()))
            .map(Summary)
            .map_err(raise)
    };
    Some(summarise())
}

#[pymethods]
impl Summary {
    #[new]
    fn new(fields: PyReadonlyArray1<'_, f64>, values: Option<Vec<(i64, u64)>>) -> Self {
        let moments = |&[count, high, low, squares, cubes, fraction]: &[f64; 6]| Moments {
            count: count as u64,
            total: (high, low),
            squares,
            cubes,
            has_fraction: fraction != 0.0,
        };
        let columns = fields.as_array().to_vec().as_chunks().0.iter().map(moments).collect();
        Self(summary::Summary { columns, values })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, State<'py>) {
        let fields = |&Moments { count, total: (high, low), squares, cubes, has_fraction }: &_| {
            [count as f64, high, low, squares, cubes, f64::from(has_fraction)]
        };
        let fields: Vec<f64> = self.0.columns.iter().flat_map(fields).collect();
        (py.get_type::<Self>(), (fields.into_pyarray(py), self.values()))
    }

    /// From an array in C's order, with a row for each game.
    #[staticmethod]
    fn of(values: &Bound<'_, PyAny>) -> PyResult<Self> {
        let types = [
            summarised::<i64>,
            summarised::<u8>,
            summarised::<f64>,
            summarised::<i16>,
            summarised::<u64>,
        ];
        let done = types.into_iter().find_map(|summarise| summarise(values));
        done.unwrap_or_else(|| {
            Err(PyTypeError::new_err("the values are of no type that is summed"))
        })
    }

    fn __add__(&self, later: &Self) -> PyResult<Self> {
        self.0.and(&later.0).map(Self).map_err(raise)
    }

    #[classattr]
    const MOST_VALUES: usize = summary::MOST_VALUES;

    /// Each value and its games, if there is one column of few enough whole numbers.
    fn values(&self) -> Option<Vec<(i64, u64)>> {
        self.0.values.clone()
    }

    fn games<'py>(&self, py: Python<'py>) -> Array<'py, i64> {
        self.each(py, |column| column.count as i64)
    }

    fn means<'py>(&self, py: Python<'py>) -> Array<'py, f64> {
        self.each(py, Moments::mean)
    }

    fn deviations<'py>(&self, py: Python<'py>) -> Array<'py, f64> {
        self.each(py, Moments::deviation)
    }

    fn intervals<'py>(&self, py: Python<'py>, z: f64) -> (Array<'py, f64>, Array<'py, f64>) {
        (self.each(py, |it| it.interval(z).0), self.each(py, |it| it.interval(z).1))
    }
}

impl Summary {
    fn each<'py, T: Element>(
        &self,
        py: Python<'py>,
        figure: impl Fn(&Moments) -> T,
    ) -> Array<'py, T> {
        self.0.columns.iter().map(figure).collect::<Vec<_>>().into_pyarray(py)
    }
}
