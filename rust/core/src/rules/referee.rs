//! Who may have a prize in a real game, where a stage ends only once someone claims it.

use crate::{Stage, Turn};

/// How a card stands with one stage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// The stage is open, and the card has its pattern.
    Wins,
    /// The stage has ended, and the card had its pattern by then.
    Ties,
    /// The stage is open, and the card lacks its pattern.
    Lacks,
    /// The stage waits for the one before it, or for the balls that are out at the start.
    Waits,
    /// The stage ended before the card had its pattern.
    Missed,
    /// The stage is for the next winner, and the card had its pattern before that.
    Out,
}

/// A game as far as it has been played.
#[derive(Debug, Clone, Copy)]
pub struct Referee<'a> {
    /// In the order of the programme.
    pub stages: &'a [Stage],
    /// For each, the call on which it was awarded.
    pub ends: &'a [Option<usize>],
    /// The balls that are out.
    pub calls: usize,
}

impl Referee<'_> {
    /// The call on which the stage that this one waits for ended, or 0 if it waits for none.
    fn floor(&self, at: usize) -> Option<usize> {
        if at == 0 || self.stages[at].turn == Turn::Together { Some(0) } else { self.ends[at - 1] }
    }

    /// Whether it is the one that is played for, or one of them.
    pub fn is_in_play(&self, at: usize) -> bool {
        self.ends[at].is_none() && self.floor(at).is_some()
    }

    /// For a card that completed the stage's pattern on this call, if it has.
    pub fn standing(&self, at: usize, completed: Option<usize>) -> Standing {
        let (stage, floor) = (&self.stages[at], self.floor(at));
        let had_it_by = |call: Option<usize>| completed.zip(call).is_some_and(|(it, by)| it <= by);
        if stage.turn == Turn::NextWinner && had_it_by(floor) {
            return Standing::Out;
        }
        match self.ends[at] {
            Some(_) if had_it_by(self.ends[at]) => Standing::Ties,
            Some(_) => Standing::Missed,
            None if floor.is_none() || self.calls < stage.pre_called.into() => Standing::Waits,
            None if completed.is_some() => Standing::Wins,
            None => Standing::Lacks,
        }
    }

    /// The balls that have been called since such a card could first have claimed.
    pub fn calls_late(&self, at: usize, completed: usize) -> usize {
        let opened = self.floor(at).unwrap_or(self.calls).max(self.stages[at].pre_called.into());
        self.calls.saturating_sub(completed.max(opened))
    }
}
