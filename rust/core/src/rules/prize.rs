//! Prizes and jackpots, and how the winning cards split them.

use std::ops::Mul;

/// A sum of money: whole hundredths where it is counted, and a real number where it is averaged.
pub trait Amount: Copy + PartialOrd + Mul<Output = Self> + From<u32> {
    /// The least multiple of `step` that is not below this.
    fn rounded_up(self, step: Self) -> Self;
}

impl Amount for u128 {
    fn rounded_up(self, step: Self) -> Self {
        self.next_multiple_of(step)
    }
}

impl Amount for f64 {
    fn rounded_up(self, step: Self) -> Self {
        // What is a multiple already must not go up for an error in the last bits.
        let steps = (self / step * (1.0 - 4.0 * f64::EPSILON)).ceil();
        if steps < 1.0 / f64::EPSILON { steps * step } else { self }
    }
}

/// The house rules for a share of a prize.
///
/// ```
/// use bingo_core::prize::Split;
///
/// let split = Split { minimum: 500_u128, round_up_to: Some(25) };
/// assert_eq!([1, 3, 20].map(|winners| split.payout(5000, winners)), [5000, 5025, 10_000]);
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct Split<A> {
    /// The least share.
    pub minimum: A,
    /// Each share is first rounded up to a multiple of this, which is more than 0.
    pub round_up_to: Option<A>,
}

impl<A: Amount> Split<A> {
    /// All the shares together. With no winner, nothing is paid.
    pub fn payout(&self, prize: A, winners: u32) -> A {
        if winners == 0 {
            return A::from(0);
        }
        let (winners, unit) = (A::from(winners), self.round_up_to);
        let rounded = unit.map_or(prize, |unit| prize.rounded_up(unit * winners));
        if rounded < self.minimum * winners { self.minimum * winners } else { rounded }
    }
}

/// A larger prize for an early win, which grows on each night that nobody wins it. Money is in
/// hundredths.
#[derive(Debug, Clone, Copy)]
pub struct Jackpot {
    /// What it pays on its first night.
    pub amount: u128,
    /// The calls within which it must be won on that night.
    pub within: usize,
    /// What each night adds to the amount.
    pub grows_by: u128,
    /// What each night adds to the calls.
    pub extra_calls: usize,
    /// The most that it grows to.
    pub cap: Option<u128>,
}

impl Jackpot {
    /// Its amount after so many nights without a winner. They may be endless.
    pub fn amount_after(&self, nights: f64) -> f64 {
        let growth = if self.grows_by == 0 { 0.0 } else { nights * self.grows_by as f64 };
        (self.amount as f64 + growth).min(self.cap.map_or(f64::INFINITY, |cap| cap as f64))
    }

    /// Its calls after so many nights without a winner.
    pub fn within_after(&self, nights: usize) -> usize {
        self.within.saturating_add(nights.saturating_mul(self.extra_calls))
    }
}

/// What one stage of a game pays, in hundredths.
#[derive(Debug, Clone, Copy)]
pub struct Prize {
    /// With a jackpot, this is the consolation.
    pub amount: u128,
    /// As it stands on its first night.
    pub jackpot: Option<Jackpot>,
}

impl Prize {
    /// Whether a stage that ends on this call pays the jackpot.
    #[inline]
    pub fn is_jackpot(&self, call: usize) -> bool {
        self.jackpot.is_some_and(|jackpot| call <= jackpot.within)
    }

    /// Whether it has a jackpot whose amount or calls grow from night to night.
    pub fn grows(&self) -> bool {
        self.jackpot.is_some_and(|jackpot| jackpot.grows_by > 0 || jackpot.extra_calls > 0)
    }

    /// Bounds on what it pays out in a hall of so many cards, all of which may win.
    pub fn bounds(&self, split: Split<u128>, cards: u32) -> (u128, u128) {
        let (one, other) = (self.amount, self.at(0));
        let rounding = split.round_up_to.unwrap_or(0) * u128::from(cards);
        let most = (one.max(other) + rounding).max(split.minimum * u128::from(cards));
        (split.payout(one.min(other), 1), most)
    }

    /// What the winners split: a jackpot takes the place of the prize.
    pub fn at(&self, call: usize) -> u128 {
        self.jackpot.filter(|_| self.is_jackpot(call)).map_or(self.amount, |jackpot| jackpot.amount)
    }
}
