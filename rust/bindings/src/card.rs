//! One card. What [`usual`] does not take goes to the checks of the Python subclass.

use std::{
    borrow::Cow,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use bingo_core::{Card as Face, CellTable, Mask, Variant, ball, game, game::Marked};
use pyo3::{
    intern,
    prelude::*,
    types::{IntoPyDict, PyDict, PyList, PyString, PyTuple, PyType},
};

use crate::{
    board::{self, Cell, Shown},
    call::raise,
    pattern::{Shapes, shapes_for},
    usual,
    variant::{Named, USUAL},
};

/// Room for the printed cells of any card.
const MOST_CELLS: usize = 32;

/// The base of `BingoCard`, so that its methods cost no Python frame. It has the same
/// name, since Python puts that in its errors about arguments.
// It is frozen, since to borrow a mutable class takes locked instructions on every call.
#[pyclass(frozen, subclass, name = "BingoCard", module = "bingo_fast._core")]
#[derive(Default)]
pub(crate) struct Card {
    loaded: OnceLock<Loaded>,
    /// Only a card whose `__init__` is called again pays for a lock.
    reloaded: OnceLock<Mutex<Loaded>>,
    /// The GIL keeps a load and its store together.
    taken: AtomicU32,
}

/// A face, made ready to be marked.
#[derive(Clone, Copy)]
struct Loaded {
    face: Face,
    cells: CellTable,
}

impl Loaded {
    fn of(face: Face) -> Self {
        Self { face, cells: CellTable::of(&face) }
    }
}

impl Card {
    #[inline]
    fn read<T>(&self, read: impl FnOnce(&Loaded) -> T) -> T {
        let rare;
        read(match (self.loaded.get(), self.reloaded.get()) {
            (Some(loaded), None) => loaded,
            _ => {
                rare = self.rare_face();
                &rare
            }
        })
    }

    #[inline]
    fn with_face<T>(&self, read: impl FnOnce(&Face) -> T) -> T {
        self.read(|loaded| read(&loaded.face))
    }

    /// That of a card which has had several, or none yet.
    #[cold]
    fn rare_face(&self) -> Loaded {
        match self.reloaded.get() {
            Some(loaded) => *loaded.lock().unwrap_or_else(PoisonError::into_inner),
            None => Loaded::of(Face::new(USUAL.0, &[])),
        }
    }

    fn set_face(&self, face: Face) {
        if let Err(loaded) = self.loaded.set(Loaded::of(face)) {
            let later = self.reloaded.get_or_init(|| Mutex::new(loaded));
            *later.lock().unwrap_or_else(PoisonError::into_inner) = loaded;
        }
        self.reset();
    }

    #[inline]
    pub(crate) fn marked(&self) -> Marked {
        let taken = Mask::from_bits(self.taken.load(Relaxed));
        self.with_face(|&card| Marked { card, taken })
    }

    #[inline]
    pub(crate) fn take(&self, cells: Mask) {
        self.taken.store(self.taken.load(Relaxed) | cells.bits(), Relaxed);
    }

    #[inline]
    fn cell_of(&self, number: i64) -> Mask {
        self.read(|loaded| loaded.cells.cell_of(number))
    }

    /// The cells that a usual sequence of numbers marks.
    fn cells_of(&self, numbers: &Bound<'_, PyAny>) -> Option<Mask> {
        let mut cells = Mask::EMPTY;
        usual::each(numbers, |item| {
            cells = cells | self.cell_of(usual::integer(item)?);
            Some(())
        })?;
        Some(cells)
    }

    /// Its variant, and its printed cells row by row.
    fn printed(&self) -> (Variant, Vec<Cell<'static>>) {
        let Marked { card, taken } = self.marked();
        let variant = card.variant();
        let unnumbered =
            if variant.is_ticket() { (Shown::Blank, false) } else { (Shown::FREE, true) };
        let mut cells = vec![unnumbered; variant.grid().rows * variant.columns()];
        for ((place, &number), &cell) in card.places().zip(card.numbers()).zip(variant.cells()) {
            cells[place] = (Shown::Number(number), taken.contains(cell));
        }
        (variant, cells)
    }

    /// A tuple for each printed row, with this part of each cell.
    fn by_row<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        part: impl Fn(&Cell<'static>) -> T,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (variant, cells) = self.printed();
        let rows =
            cells.chunks(variant.columns()).map(|row| PyTuple::new(py, row.iter().map(&part)));
        PyTuple::new(py, rows.collect::<PyResult<Vec<_>>>()?)
    }
}

#[pymethods]
impl Card {
    // It takes any arguments, since a subclass may have an `__init__` of its own.
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(data, *, variant='75')")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self { taken: USUAL.0.free().bits().into(), ..Self::default() }
    }

    #[pyo3(signature = (data, *, variant=None))]
    fn __init__(
        slf: &Bound<'_, Self>,
        data: &Bound<'_, PyAny>,
        variant: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        match face_of_numbers(data, variant) {
            Some(face) => slf.get().set_face(face),
            None => _ = slf.call_method1(intern!(slf.py(), "_load_checked"), (data, variant))?,
        }
        Ok(())
    }

    /// The card of a grid as it is printed, with 0 for a free or blank cell.
    #[classmethod]
    #[pyo3(signature = (rows, *, variant=None), text_signature = "($cls, rows, *, variant='75')")]
    fn from_rows<'py>(
        cls: &Bound<'py, PyType>,
        rows: &Bound<'py, PyAny>,
        variant: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = cls.py();
        let (numbers, name) = match face_of_rows(rows, variant) {
            Some(face) => {
                (PyList::new(py, face.numbers())?, PyString::new(py, &face.variant().name()))
            }
            None => cls.call_method1(intern!(py, "_checked_rows"), (rows, variant))?.extract()?,
        };
        cls.call((numbers,), Some(&[(intern!(py, "variant"), name)].into_py_dict(py)?))
    }

    /// Mark one number or several. One that is not on the card changes nothing.
    ///
    /// A card from a set with words takes those too.
    fn drawn(slf: &Bound<'_, Self>, numbers: &Bound<'_, PyAny>) -> PyResult<()> {
        let card = slf.get();
        if let Some(number) = usual::integer(numbers) {
            card.take(card.cell_of(number));
        } else if let Some(cells) = card.cells_of(numbers) {
            card.take(cells);
        } else {
            let checked = slf.call_method1(intern!(slf.py(), "_checked_balls"), (numbers,))?;
            let balls: &[u8] = checked.extract()?;
            balls.iter().for_each(|&ball| card.take(card.cell_of(ball.into())));
        }
        Ok(())
    }

    /// False if a number repeats or is outside its column's range.
    fn is_valid(&self) -> bool {
        self.with_face(Face::is_valid)
    }

    /// Whether a row, column or diagonal is complete. Four corners is not a win here.
    fn is_a_winner(&self) -> bool {
        self.marked().has_line()
    }

    /// The fewest further balls that complete a line, or the pattern if one is given.
    #[pyo3(signature = (*, pattern=None))]
    fn min_to_win(&self, pattern: Option<&Bound<'_, PyAny>>) -> PyResult<u32> {
        let Some(pattern) = pattern else { return Ok(self.marked().min_to_line()) };
        let Marked { card, taken } = self.marked();
        Ok(taken.min_to_win(shapes_for(pattern, Named(card.variant()))?.get().0.shapes()))
    }

    /// Go back to only a free centre taken.
    fn reset(&self) {
        self.taken.store(self.with_face(Face::variant).free().bits(), Relaxed);
    }

    /// The name of its variant.
    #[getter]
    fn variant(&self) -> Cow<'static, str> {
        self.with_face(Face::variant).name()
    }

    /// The numbers by row, with 0 for a free or blank cell.
    #[getter]
    fn card<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.by_row(py, |&(shown, _)| if let Shown::Number(number) = shown { number } else { 0 })
    }

    /// Whether each cell is taken, by row. A free cell is, and a blank one is not.
    #[getter]
    fn taken<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.by_row(py, |&(_, is_taken)| is_taken)
    }

    /// The text of its `report`, which need be made only for words or if a subclass has its own.
    fn __str__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyString>> {
        let (py, class) = (slf.py(), slf.get_type());
        let report = intern!(py, "report");
        let is_board = class.getattr(report)?.is(class.getattr(intern!(py, "_board_report"))?);
        if !is_board || slf.getattr(intern!(py, "_words"))?.is_truthy()? {
            return slf.call_method0(report)?.str();
        }
        let (variant, cells) = slf.get().printed();
        Ok(PyString::new(py, &board::text_of(variant, &cells)))
    }

    fn _load(&self, numbers: &[u8], taken: u32, variant: Named) {
        self.set_face(Face::new(variant.0, numbers));
        self.take(Mask::from_bits(taken));
    }

    fn _state(&self) -> (Vec<u8>, u32) {
        let Marked { card, taken } = self.marked();
        (card.numbers().into(), taken.bits())
    }

    /// The rows of its `Board`, but for any words.
    fn _rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.by_row(py, |&cell| cell)
    }
}

fn face_of_numbers(data: &Bound<'_, PyAny>, variant: Option<&Bound<'_, PyAny>>) -> Option<Face> {
    let (variant, mut numbers) = (usual::variant(variant)?, [0; MOST_CELLS]);
    usual::fill(&mut numbers[..variant.slots()], data, variant)?;
    Some(Face::new(variant, &numbers))
}

fn face_of_rows(rows: &Bound<'_, PyAny>, variant: Option<&Bound<'_, PyAny>>) -> Option<Face> {
    let (variant, mut room) = (usual::variant(variant)?, [0; MOST_CELLS]);
    let cells = &mut room[..variant.grid().rows * variant.columns()];
    let mut unfilled = cells.chunks_mut(variant.columns());
    usual::each(rows, |row| usual::fill(unfilled.next()?, row, variant))?;
    if unfilled.next().is_some() { None } else { Face::from_cells(variant, cells).ok() }
}

/// The core's `Claim`, as a dict.
#[derive(IntoPyObject)]
pub(crate) struct Claim {
    call: Option<usize>,
    late: bool,
    shape: u32,
    missing: Vec<u8>,
}

/// How a card's numbers stand after these balls, whatever is marked on it.
#[pyfunction]
pub(crate) fn claim(card: &Card, called: Vec<i64>, pattern: &Shapes) -> PyResult<Claim> {
    let card = card.marked().card;
    pattern.0.check_cards(card.variant()).map_err(raise)?;
    let balls = ball::balls(card.variant(), &called).map_err(raise)?;
    let game::Claim { call, late, shape, missing } = game::claim(card, &balls, pattern.0.shapes());
    Ok(Claim { call, late, shape: shape.bits(), missing })
}
