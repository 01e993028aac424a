//! The random stream. `docs/random-stream.md` specifies it, and it must never change.
//!
//! [`plain`] follows the specification one number at a time; `vector` makes the same numbers for
//! 64 games at once.

mod generator;
pub mod plain;
pub(crate) mod vector;

pub use generator::swaps;

/// The name under which saved runs and cluster workers know this stream.
pub const STREAM: &str = "philox4x64-xoshiro256pp-1";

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
}

/// The choices for a column's first four cells, all taken from one word.
const FIRST_FOUR: [u16; 4] = [15, 14, 13, 12];
/// The choices for its fifth cell.
const FIFTH: [u16; 1] = [11];

/// A word is rejected if its product with `choices`, modulo 2^16, is below this. What remains
/// falls on every choice equally often.
#[inline(always)]
const fn rejected_below(choices: u16) -> u16 {
    choices.wrapping_neg() % choices
}
