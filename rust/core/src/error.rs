//! What can go wrong, and allocation that reports failure instead of aborting.

use std::{collections::TryReserveError, fmt};

/// Why a call gave no answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Error {
    /// The input breaks a rule or a limit.
    Invalid(Box<Fault>),
    /// A table that grows with the input did not fit in memory.
    OutOfMemory,
    /// The caller raised the [`Stop`](crate::Stop) flag.
    Stopped,
}

/// What is wrong with some input. Whoever shows it makes a message of these parts.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Fault {
    /// In words that suit any front. "It" is the last thing that the place names.
    pub cause: String,
    /// Where it is.
    pub place: Place,
    /// The argument that would settle it.
    pub option: Option<&'static str>,
    /// How to mend it in a file or a call, which a form has no use for.
    pub advice: Option<String>,
}

/// A part of the input. Everything is counted from 1.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Place {
    /// Of many that were given.
    pub draw: Option<usize>,
    /// Of a programme.
    pub pack: Option<usize>,
    /// Of a programme, as it is written.
    pub game: Option<usize>,
    /// That of the pack or the game.
    pub name: Option<String>,
    /// Of the game.
    pub stage: Option<usize>,
    /// As a programme's file has it. An inner one follows a point: `jackpot.within`.
    pub key: Option<&'static str>,
}

impl Place {
    /// A key, of whatever the caller is checking.
    pub fn key(key: &'static str) -> Self {
        Self { key: Some(key), ..Self::default() }
    }

    /// The game at this place in a list.
    pub fn game(at: usize, name: Option<&str>) -> Self {
        Self { game: Some(at + 1), name: name.map(String::from), ..Self::default() }
    }

    /// The pack at this place in a list.
    pub fn pack(at: usize, name: Option<&str>) -> Self {
        Self { pack: Some(at + 1), name: name.map(String::from), ..Self::default() }
    }

    /// The stage at this place in the game.
    pub fn stage(self, at: usize) -> Self {
        Self { stage: Some(at + 1), ..self }
    }
}

impl Error {
    /// With no place yet.
    pub fn invalid(cause: impl Into<String>) -> Self {
        Self::Invalid(Box::new(Fault { cause: cause.into(), ..Fault::default() }))
    }

    /// The same within a place. What it knew of its place stays.
    pub fn at(self, outer: Place) -> Self {
        self.changed(|Fault { place, .. }| {
            *place = Place {
                draw: place.draw.or(outer.draw),
                pack: place.pack.or(outer.pack),
                game: place.game.or(outer.game),
                name: place.name.take().or(outer.name),
                stage: place.stage.or(outer.stage),
                key: place.key.or(outer.key),
            }
        })
    }

    /// The same, with a way to mend it.
    pub fn advised(self, advice: impl Into<String>) -> Self {
        self.changed(|fault| fault.advice = Some(advice.into()))
    }

    /// The same, for a key that was left out and would settle it.
    pub fn asking_for(self, key: &'static str) -> Self {
        self.changed(|fault| fault.option = Some(key)).at(Place::key(key))
    }

    fn changed(mut self, change: impl FnOnce(&mut Fault)) -> Self {
        if let Self::Invalid(fault) = &mut self {
            change(fault);
        }
        self
    }
}

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Only the cause. The Python package words the place, which may lie in a file.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Invalid(fault) => &fault.cause,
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

/// Returns [`Error::Invalid`] with a formatted cause, which may follow `key = "name",`.
macro_rules! refuse {
    (key = $key:expr, $($text:tt)*) => {
        return Err($crate::Error::invalid(format!($($text)*)).at($crate::Place::key($key)))
    };
    ($($text:tt)*) => {
        return Err($crate::Error::invalid(format!($($text)*)))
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
