//! The vector code that the stream, the engine and card sets share.

pub(crate) mod cpu;
pub(crate) mod kernel;
pub(crate) mod lanes;
mod rule;
pub(crate) mod wide;
