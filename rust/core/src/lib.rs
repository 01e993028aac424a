//! The rules of 75-ball bingo, a vector simulator and exact odds.
//!
//! ```
//! use bingo_core::{CardSet, Cpu, Engine, Hall, Pattern, Stop};
//!
//! let (cpu, stop) = (Cpu::best(), Stop::default());
//! let cards = CardSet::random(100, 7, cpu)?;
//! let engine = Engine::new(Hall::Fixed(cards), &Pattern::named("line")?, 1000, cpu, &stop)?;
//! let tally = engine.play(7, 0..1000, 1, false, &stop)?;
//! assert_eq!(tally.calls.iter().sum::<u64>(), 1000);
//! # Ok::<(), bingo_core::Error>(())
//! ```

#[cfg(target_endian = "big")]
compile_error!("the vector form of the random stream assumes a little-endian CPU");

mod engine;
mod error;
pub mod exact;
pub mod limits;
pub mod random;
mod rules;
mod sets;
mod stop;
mod vector;

pub use engine::{Engine, Hall, PRIZE, Path, Tally, add_credits};
pub use error::{Error, Result};
pub use rules::{
    ball,
    card::{Card, SLOT_CELLS, SLOTS},
    game,
    mask::{LINES, Mask},
    pattern::Pattern,
    prize,
};
pub use sets::{audit, card_set::CardSet};
pub use stop::Stop;
pub use vector::{cpu::Cpu, gauge::min_max_rate};
