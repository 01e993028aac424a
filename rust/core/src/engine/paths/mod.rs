//! The ways to find the first winners of a game. All give the same counts.

pub(super) mod index;
pub(super) mod lookup;
pub(super) mod race;
