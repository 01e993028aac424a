//! A jackpot, and how it grows.

use super::Sum;

/// A larger prize for an early win, which grows on each night that nobody wins it.
#[derive(Debug, Clone, Copy)]
pub struct Jackpot {
    /// What it pays on its first night.
    pub amount: u128,
    /// The calls within which it must be won on that night.
    pub within: usize,
    /// What each night adds to the amount.
    pub grows_by: Sum,
    /// What each night adds to the calls.
    pub extra_calls: usize,
    /// The most that it grows to.
    pub cap: Option<u128>,
    /// The night of its life, counted from 1, from which any call meets it.
    pub must_go: Option<usize>,
    /// Whether it is added to the stage's prize. If not, it takes its place.
    pub on_top: bool,
}

/// A jackpot as it stands.
#[derive(Debug, Clone, Copy)]
pub struct Pot {
    /// What it pays tonight.
    pub amount: u128,
    /// The nights that it has outlasted.
    pub nights: usize,
}

impl Jackpot {
    /// On its first night.
    pub fn new_pot(&self) -> Pot {
        self.pot_after(0, 0)
    }

    /// After so many nights without a winner, each with these sales.
    pub fn pot_after(&self, nights: usize, sales: u128) -> Pot {
        Pot { amount: self.capped(self.amount + nights as u128 * self.grows_by.of(sales)), nights }
    }

    /// After one more such night.
    pub(super) fn grown(&self, pot: Pot, sales: u128) -> Pot {
        Pot { amount: self.capped(pot.amount + self.grows_by.of(sales)), nights: pot.nights + 1 }
    }

    fn capped(&self, amount: u128) -> u128 {
        self.cap.map_or(amount, |cap| amount.min(cap))
    }

    /// Its calls after so many nights without a winner.
    #[inline]
    pub fn within_after(&self, nights: usize) -> usize {
        if self.must_go.is_some_and(|night| nights + 1 >= night) {
            return usize::MAX;
        }
        self.within.saturating_add(nights.saturating_mul(self.extra_calls))
    }
}
