//! Sets of cards, and their audit.

pub mod audit;
pub(crate) mod card_set;
mod copies;
