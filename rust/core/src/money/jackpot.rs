//! A jackpot, and how it grows.

use super::{Sum, written};
use crate::{Result, error::refuse};

/// A larger prize for an early win, which grows until it is won.
#[derive(Debug, Clone, Copy)]
pub struct Jackpot {
    /// What it pays when it is new.
    pub amount: u128,
    /// The calls within which it must be won then. A hot ball has 0.
    pub within: usize,
    /// A share is added before every night's game, and a fixed amount after a night with no win.
    pub grows_by: Sum,
    /// What each night adds to the calls.
    pub extra_calls: usize,
    /// The most that it grows to.
    pub cap: Option<u128>,
    /// The night of its life, counted from 1, from which any call meets it.
    pub must_go: Option<usize>,
    /// Whether it is added to the stage's prize. If not, it takes its place.
    pub on_top: bool,
    /// Where it stands on the first night, if it is not new.
    pub now: Option<Pot>,
}

/// A jackpot as it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pot {
    /// What it holds.
    pub amount: u128,
    /// The calls that it has come to.
    pub within: usize,
    /// The nights that it has outlasted.
    pub nights: usize,
}

impl Jackpot {
    /// Refuses terms that contradict each other.
    pub fn check(&self) -> Result<()> {
        let now = self.first_pot();
        for (what, amount) in [("the amount", self.amount), ("what the jackpot is now", now.amount)]
        {
            if let Some(cap) = self.cap.filter(|&cap| cap < amount) {
                let (amount, cap) = (written(amount), written(cap));
                refuse!(key = "cap", "it must be at least {what}, {amount}, not {cap}");
            }
        }
        if let Some(last) = self.must_go.filter(|&last| last <= now.nights) {
            refuse!(
                key = "must_go",
                "it is {last}, but the jackpot is now on night {}",
                now.nights + 1
            );
        }
        Ok(())
    }

    /// When it is new.
    pub fn new_pot(&self) -> Pot {
        Pot { amount: self.amount, within: self.within, nights: 0 }
    }

    /// On the first night that is played.
    pub fn first_pot(&self) -> Pot {
        self.now.unwrap_or(self.new_pot())
    }

    /// A pot with tonight's share of the sales in it, which is what the game is played for.
    #[inline]
    pub fn fed(&self, pot: Pot, sales: u128) -> Pot {
        match self.grows_by {
            Sum::Share(share) => self.with_more(pot, share.of(sales)),
            Sum::Fixed(_) => pot,
        }
    }

    /// A pot that has outlasted so many more nights, but for any shares of their sales.
    #[inline]
    pub fn rolled_over(&self, pot: Pot, nights: usize) -> Pot {
        let growth = if let Sum::Fixed(amount) = self.grows_by { amount } else { 0 };
        Pot {
            within: pot.within.saturating_add(nights.saturating_mul(self.extra_calls)),
            nights: pot.nights + nights,
            ..self.with_more(pot, nights as u128 * growth)
        }
    }

    /// What is played for after so many nights without a winner, if all have these sales.
    pub fn after(&self, nights: usize, sales: u128) -> Pot {
        let pot = self.rolled_over(self.first_pot(), nights);
        match self.grows_by {
            Sum::Share(share) => self.with_more(pot, (nights as u128 + 1) * share.of(sales)),
            Sum::Fixed(_) => pot,
        }
    }

    #[inline]
    fn with_more(&self, pot: Pot, more: u128) -> Pot {
        Pot { amount: (pot.amount + more).min(self.cap.unwrap_or(u128::MAX)), ..pot }
    }

    /// The last call that meets a pot.
    #[inline]
    pub fn last_call(&self, pot: Pot) -> usize {
        if self.must_go.is_some_and(|night| pot.nights + 1 >= night) {
            usize::MAX
        } else {
            pot.within
        }
    }

    /// Whether its later nights differ from its first.
    pub(super) fn changes(&self) -> bool {
        let grows = self.grows_by != Sum::Fixed(0) || self.extra_calls > 0;
        grows || self.must_go.is_some() || self.first_pot() != self.new_pot()
    }

    /// Whether every life of it is alike, whatever the sales.
    pub(crate) fn has_life(&self) -> bool {
        matches!(self.grows_by, Sum::Fixed(_)) && self.first_pot() == self.new_pot()
    }
}
