//! The random stream. `docs/random-stream.md` specifies it, and it must never change.
//!
//! [`plain`] follows the specification one number at a time; `vector` makes the same numbers for
//! 64 games at once.

pub(crate) mod deck;
mod generator;
pub mod plain;
mod strips;
mod turned;
pub(crate) mod vector;

pub(crate) use generator::Xoshiro;
pub use generator::swaps;
pub use strips::{STRIP, Tickets};

use crate::Variant;

/// The name under which saved runs and cluster workers know this stream.
pub const STREAM: &str = "philox4x64-xoshiro256pp-1";

/// A seed, and the variant that is played with it. Each pair has streams of its own.
#[derive(Debug, Clone, Copy)]
pub struct Seed {
    /// The number that the user gave.
    pub seed: u64,
    /// The variant.
    pub variant: Variant,
}

/// What the numbers are for. Each use of a seed has a stream of its own.
#[derive(Debug, Clone, Copy)]
pub enum Purpose {
    /// The order of the balls in each game.
    Draws = 0,
    /// The cards of games that are dealt new ones.
    Deals = 1,
    /// The cards of a random set.
    Sets = 2,
    /// Shuffles of lists.
    Shuffles = 3,
    /// The search for a set that seldom ties.
    Designs = 4,
    /// The trials of an estimate.
    Estimates = 5,
    /// The players, hot balls and halls of seasons.
    Seasons = 6,
}

/// The cells of a column with this many balls of its own that are chosen from one word. The product of their
/// choices must be well within 16 bits, or most rows of words would hold a rejected one.
#[inline(always)]
const fn cells_per_word(balls: usize) -> usize {
    if balls <= 16 { 4 } else { 2 }
}

/// A word is rejected if its product with `choices`, modulo 2^16, is below this. What remains
/// falls on every choice equally often.
#[inline(always)]
const fn rejected_below(choices: u16) -> u16 {
    choices.wrapping_neg() % choices
}
