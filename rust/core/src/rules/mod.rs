//! What bingo is: balls, cards, patterns, and the plain game that every fast path must match.

pub mod ball;
pub(crate) mod card;
pub mod fit;
pub mod game;
pub(crate) mod grid;
mod layout;
pub(crate) mod mask;
pub(crate) mod pattern;
pub mod referee;
pub(crate) mod stage;
pub(crate) mod variant;
