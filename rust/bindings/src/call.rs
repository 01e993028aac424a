//! What every call into the core shares: errors, Ctrl-C, and the choice of instruction set.

use std::{
    panic::resume_unwind,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc::{RecvTimeoutError, channel},
    },
    thread,
    time::Duration,
};

use bingo_core::{Cpu, Error, Fault, Place, Result, Stop};
use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyMemoryError},
    import_exception,
    prelude::*,
    types::PyDict,
};

import_exception!(bingo_fast._errors, BingoError);

pub(crate) fn raise(error: Error) -> PyErr {
    match error {
        Error::Invalid(fault) => Python::attach(|py| match bingo_error(py, *fault) {
            Ok(error) => PyErr::from_value(error),
            Err(failure) => failure,
        }),
        Error::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        Error::Stopped => PyKeyboardInterrupt::new_err(()),
    }
}

fn bingo_error(py: Python<'_>, fault: Fault) -> PyResult<Bound<'_, PyAny>> {
    let Fault { cause, place, option, advice } = fault;
    let keywords = PyDict::new(py);
    if place != Place::default() {
        let Place { draw, pack, game, name, stage, key } = place;
        let parts = Parts { draw, pack, game, name, stage, key }.into_pyobject(py)?;
        let class = py.import("bingo_fast._errors")?.getattr("Place")?;
        keywords.set_item("place", class.call((), Some(&parts))?)?;
    }
    keywords.set_item("option", option)?;
    keywords.set_item("advice", advice)?;
    py.get_type::<BingoError>().call((cause,), Some(&keywords))
}

/// The core's `Place`, under the names of the Python one.
#[derive(IntoPyObject)]
struct Parts {
    draw: Option<usize>,
    pack: Option<usize>,
    game: Option<usize>,
    name: Option<String>,
    stage: Option<usize>,
    key: Option<&'static str>,
}

/// Does work without the GIL. Long work gets a thread of its own, because only the calling thread
/// can see a signal.
pub(crate) fn detached<T: Send>(
    py: Python<'_>,
    is_long: bool,
    work: impl FnOnce(&Stop) -> Result<T> + Send,
) -> PyResult<T> {
    let stop = &Stop::default();
    if !is_long {
        return py.detach(|| work(stop)).map_err(raise);
    }
    py.detach(|| {
        thread::scope(|scope| {
            let (alive, ended) = channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _alive = alive;
                work(stop)
            })?;
            while ended.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
                if let Some(Err(signal)) = Python::try_attach(|py| py.check_signals()) {
                    stop.raise();
                    return Err(signal);
                }
            }
            worker.join().unwrap_or_else(|panic| resume_unwind(panic)).map_err(raise)
        })
    })
}

/// For a loop over cards that holds the GIL: looks for a signal at every so many places.
pub(crate) fn watch(py: Python<'_>, place: usize) -> PyResult<()> {
    const CARDS: usize = 1 << 16;
    if place % CARDS == CARDS - 1 { py.check_signals() } else { Ok(()) }
}

/// A place in [`Cpu::all`].
static LEVEL: AtomicUsize = AtomicUsize::new(0);

pub(crate) fn cpu() -> Cpu {
    Cpu::all()[LEVEL.load(Ordering::Relaxed)]
}

/// The instruction sets that this machine can run, fastest first.
#[pyfunction]
pub(crate) fn cpu_levels() -> Vec<&'static str> {
    Cpu::all().into_iter().map(Cpu::name).collect()
}

/// For tests and benchmarks: makes later calls use this instruction set.
#[pyfunction]
pub(crate) fn use_cpu_level(name: &str) -> PyResult<()> {
    let level = cpu_levels().iter().position(|&known| known == name);
    let level = level.ok_or_else(|| BingoError::new_err(format!("this CPU cannot run {name}")))?;
    LEVEL.store(level, Ordering::Relaxed);
    Ok(())
}
