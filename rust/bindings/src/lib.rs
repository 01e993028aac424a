//! `bingo_fast._core`: converts values and errors, and releases the GIL. It knows no rules.
//!
//! `python/bingo_fast/_core.pyi` gives the types.

mod board;
mod call;
mod card;
mod card_set;
mod design;
mod engine;
mod estimate;
mod faults;
mod fit;
mod intervals;
mod many;
mod night;
mod night_tally;
mod odds;
mod pattern;
mod prize;
mod programme;
mod records;
mod referee;
mod season;
mod sim;
mod summary;
mod usual;
mod variant;

// Two threads that marked a card at once would lose marks, so the module needs the GIL.
#[pyo3::pymodule(gil_used = true)]
mod _core {
    use bingo_core::{limits, random};
    use numpy::{PyArray1, PyArrayMethods};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        board::board_text,
        call::{cpu_levels, use_cpu_level},
        card::{Card, claim},
        card_set::{Cards, is_unusual, usual_holders},
        design::Design,
        engine::{FirstWins, add_credits, deal_seconds, kernel_shares, swaps},
        estimate::{Estimator, Trials, check_precision},
        faults::{faults, from_cells},
        fit::{score, spread},
        intervals::{Sums, figure_interval, mean_interval, share_intervals},
        many::{Winners, fill_answers, fill_calls, fill_counts, fill_draws},
        night::{Life, Nights},
        night_tally::NightTally,
        odds::{has_odds, odds, pay_odds, player, winners_pmf},
        pattern::{Holder, Shapes, shapes_for},
        prize::payouts,
        prize::prize_share,
        programme::{Programme, check_jackpot, check_repeat, check_stage, share},
        referee::Referee,
        season::{Histogram, SeasonTally, Seasons, Solver},
        sim::Sim,
        summary::Summary,
        variant::{check_same, pooled, variants},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const STREAM: &str = random::STREAM;
    #[pymodule_export]
    const PRIZE: u64 = bingo_core::PRIZE;
    #[pymodule_export]
    const MAX_BALLS: usize = limits::BALLS;
    #[pymodule_export]
    const MAX_CARDS: usize = limits::CARDS;
    #[pymodule_export]
    const MAX_GAMES: u64 = limits::GAMES;
    #[pymodule_export]
    const MAX_PAY_ROWS: usize = limits::PAY_ROWS;
    #[pymodule_export]
    const MAX_NIGHTS: usize = limits::NIGHTS;
    #[pymodule_export]
    const MAX_SEASONS: u64 = limits::SEASONS;
    #[pymodule_export]
    const MAX_STAGES: usize = limits::STAGES;

    /// rust-numpy runs Python code when it first makes an array, and again when it first borrows
    /// one. After a Ctrl-C that would panic, or swallow the interrupt, so both are done here.
    #[pymodule_init]
    fn set_up_numpy(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.delattr("__all__")?; // Nothing imports `*` from here, and the stub would repeat it.
        numpy::get_array_module(module.py())?; // If NumPy is missing, only this does not panic.
        PyArray1::<u8>::zeros(module.py(), 0, false).try_readonly()?;
        Ok(())
    }
}
