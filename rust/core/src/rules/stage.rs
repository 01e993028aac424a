//! The stages of a game, and when each may end.

use crate::Pattern;

/// How a stage depends on the one that is listed before it in its game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// It does not end before that one, and every card that has its pattern by then wins.
    InOrder,
    /// It waits for no other: it goes to the first cards that have its pattern.
    Together,
    /// It goes to the first cards that complete its pattern after that one has ended. If none is
    /// left, it ends with that one and has no winner.
    NextWinner,
}

/// A pattern that is played for in a game.
#[derive(Debug, Clone, PartialEq)]
pub struct Stage {
    /// What wins.
    pub pattern: Pattern,
    /// When it may end.
    pub turn: Turn,
    /// The balls that are out at the start, which is the same for all the stages of a game. It does
    /// not end before that call, and every card that has its pattern by then wins.
    pub pre_called: u8,
}

impl Turn {
    /// From the keys of a stage and of its game.
    pub fn of(next_winner: bool, together: bool) -> Self {
        match (next_winner, together) {
            (true, _) => Self::NextWinner,
            (false, true) => Self::Together,
            (false, false) => Self::InOrder,
        }
    }
}

impl From<Pattern> for Stage {
    fn from(pattern: Pattern) -> Self {
        Self { pattern, turn: Turn::InOrder, pre_called: 0 }
    }
}
