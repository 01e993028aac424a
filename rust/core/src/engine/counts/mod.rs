//! What is counted about the games.

pub(super) mod tally;
