//! Sets of cards, their audit and their design.

pub mod audit;
pub(crate) mod card_set;
pub(crate) mod copies;
pub(crate) mod design;
mod distinct;
mod kinds;
pub(crate) mod one_draw;
mod shared;
