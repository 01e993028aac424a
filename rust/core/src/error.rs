//! What can go wrong, and allocation that reports failure instead of aborting.

use std::{collections::TryReserveError, fmt};

/// Why a call gave no answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Error {
    /// The input breaks a rule or a limit; the text says which.
    Invalid(String),
    /// A table that grows with the input did not fit in memory.
    OutOfMemory,
    /// The caller raised the [`Stop`](crate::Stop) flag.
    Stopped,
}

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Invalid(cause) => cause,
            Self::OutOfMemory => "not enough memory",
            Self::Stopped => "stopped",
        })
    }
}

impl std::error::Error for Error {}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Returns [`Error::Invalid`] with a formatted cause.
macro_rules! refuse {
    ($($text:tt)*) => {
        return Err($crate::Error::Invalid(format!($($text)*)))
    };
}
pub(crate) use refuse;

/// An empty vector with room for `len` items.
pub(crate) fn reserved<T>(len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len)?;
    Ok(items)
}

/// A vector of `len` copies of `value`.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut items = reserved(len)?;
    items.resize(len, value);
    Ok(items)
}
