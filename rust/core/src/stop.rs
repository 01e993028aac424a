//! A flag that ends long work early.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, Result};

/// Raised by one thread and read, many times a second, by those that work.
#[derive(Debug, Default)]
pub struct Stop(AtomicBool);

impl Stop {
    /// Asks all work that holds this flag to return [`Error::Stopped`].
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        if self.0.load(Ordering::Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }
}
