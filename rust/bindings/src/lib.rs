//! `bingo_fast._core`: converts values and errors, and releases the GIL. It knows no rules.
//!
//! `python/bingo_fast/_core.pyi` gives the types.

mod call;
mod card;
mod card_set;
mod engine;
mod odds;
mod pattern;
mod prize;

use bingo_core::{PRIZE, SLOT_CELLS, ball, limits, random};
use pyo3::prelude::*;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let columns: Vec<(char, u8)> =
        (0..).zip(ball::LETTERS).map(|(column, letter)| (letter, ball::first_of(column))).collect();
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("STREAM", random::STREAM)?;
    module.add("BALLS", ball::BALLS)?;
    module.add("PER_COLUMN", ball::PER_COLUMN)?;
    module.add("NEVER", ball::NEVER)?;
    module.add("COLUMNS", columns)?;
    module.add("SLOT_CELLS", SLOT_CELLS)?;
    module.add("PRIZE", PRIZE)?;
    module.add("MAX_CARDS", limits::CARDS)?;
    module.add("MAX_GAMES", limits::GAMES)?;
    module.add_class::<card::Card>()?;
    module.add_class::<card_set::Cards>()?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<pattern::Shapes>()?;
    module.add_function(wrap_pyfunction!(call::cpu_levels, module)?)?;
    module.add_function(wrap_pyfunction!(call::use_cpu_level, module)?)?;
    module.add_function(wrap_pyfunction!(card::faults, module)?)?;
    module.add_function(wrap_pyfunction!(card::play, module)?)?;
    module.add_function(wrap_pyfunction!(prize::payouts, module)?)?;
    module.add_function(wrap_pyfunction!(engine::add_credits, module)?)?;
    module.add_function(wrap_pyfunction!(engine::draw, module)?)?;
    module.add_function(wrap_pyfunction!(engine::swaps, module)?)?;
    module.add_function(wrap_pyfunction!(engine::min_max_rate, module)?)?;
    module.add_function(wrap_pyfunction!(odds::odds, module)?)?;
    module.add_function(wrap_pyfunction!(odds::player, module)?)?;
    module.add_function(wrap_pyfunction!(odds::winners_pmf, module)?)
}
