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

pub mod audit;
pub mod ball;
mod card;
mod card_set;
mod cpu;
mod engine;
mod error;
pub mod game;
mod gauge;
mod kernel;
mod lanes;
pub mod limits;
mod mask;
pub mod odds;
mod pattern;
pub mod random;
mod stop;

pub use card::{Card, SLOT_CELLS, SLOTS};
pub use card_set::CardSet;
pub use cpu::Cpu;
pub use engine::{Engine, Hall, PRIZE, Path, Tally};
pub use error::{Error, Result};
pub use gauge::min_max_rate;
pub use mask::{LINES, Mask};
pub use pattern::Pattern;
pub use stop::Stop;
