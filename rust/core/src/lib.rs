//! The rules of bingo, a vector simulator and exact odds.
//!
//! ```
//! use bingo_core::{CardSet, Cpu, Engine, Hall, Pattern, Stop, Variant::Ball75};
//!
//! let (cpu, stop) = (Cpu::best(), Stop::default());
//! let cards = CardSet::random(Ball75, 100, 7, cpu, &stop)?;
//! let line = Pattern::named(Ball75, "line")?;
//! let engine = Engine::new(&Hall::Fixed(cards), &[vec![line.into()]], 1000, cpu, &stop)?;
//! let tally = engine.first_wins(7, 0..1000, 1, false, &stop)?;
//! assert_eq!(tally.calls.iter().sum::<u64>(), 1000);
//! # Ok::<(), bingo_core::Error>(())
//! ```

#[cfg(target_endian = "big")]
compile_error!("the vector form of the random stream assumes a little-endian CPU");

mod engine;
mod error;
pub mod exact;
#[doc(hidden)]
pub mod gauge;
pub mod intervals;
pub mod limits;
pub mod money;
pub mod random;
mod rules;
mod sets;
mod stop;
pub mod summary;
mod vector;

pub use engine::{
    Counting, Credit, Draws, Engine, Estimator, Figures, Games, Hall, Histogram, JackpotTally,
    NightTally, PRIZE, Path, SeasonTally, Seasons, Solution, Solver, Source, StageTally, Tally,
    Trials, Unknown, Upto, Winner, Workers, add_credits, deal_cost, seeded_draws, widening,
};
pub use error::{Error, Fault, Place, Result};
pub use rules::{
    ball,
    card::{Card, CellTable, slot_name},
    fit, game,
    grid::Grid,
    mask::Mask,
    pattern::Pattern,
    referee,
    stage::{Stage, Turn},
    variant::Variant,
};
pub use sets::{audit, card_set::CardSet, design::Design};
pub use stop::Stop;
pub use vector::cpu::Cpu;
