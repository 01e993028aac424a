//! 90-ball tickets, in strips of six that are exactly uniform.
//!
//! Shuffling and repairing would be biased, so strips are counted. Once each column's balls are
//! shuffled, a ticket is a *plan* (how many balls each column gives) and a layout of those in
//! rows. A plan is chosen in proportion to the strips that begin with it.

mod counts;
mod plain;
mod vector;

pub use counts::STRIP;
pub use plain::Tickets;
pub(crate) use vector::Strips;
