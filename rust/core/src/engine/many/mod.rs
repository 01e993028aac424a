//! Questions about many draws at once: those of a seed, or anyone's.
//!
//! `given` turns a block of draws into the engine's table of lanes. `each_card` runs the kernel on
//! that table, and `winners` the paths of a walk.

mod each_card;
mod given;
mod seeded;
mod winners;

pub use given::Draws;
pub use seeded::seeded_draws;
pub use winners::Winner;

use crate::{Cpu, Stop};

/// What a job runs on. No result depends on it.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    /// The most threads, the caller's among them.
    pub threads: usize,
    /// The instruction set.
    pub cpu: Cpu,
    /// Ends the job early.
    pub stop: &'a Stop,
}
