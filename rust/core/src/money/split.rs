//! How the winning cards split a prize.

use std::ops::Mul;

/// A sum of money: whole hundredths where it is counted, and a real number where it is averaged.
pub trait Amount: Copy + PartialOrd + Mul<Output = Self> + From<u32> {
    /// The least multiple of `step` that is not below this.
    fn rounded_up(self, step: Self) -> Self;
}

impl Amount for u128 {
    fn rounded_up(self, step: Self) -> Self {
        // Numbers that fit half a word are divided several times as fast.
        match (u32::try_from(self), u32::try_from(step)) {
            (Ok(amount), Ok(small)) => Self::from(amount.div_ceil(small)) * step,
            _ => self.next_multiple_of(step),
        }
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
/// use bingo_core::money::Split;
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

impl Split<u128> {
    /// What one of the winners is handed, in whole hundredths. Any that are left stay in the box.
    ///
    /// ```
    /// use bingo_core::money::Split;
    ///
    /// assert_eq!(Split::default().share(5000, 3), 1666);
    /// assert_eq!(Split { minimum: 0, round_up_to: Some(25) }.share(5000, 3), 1675);
    /// ```
    pub fn share(&self, prize: u128, winners: u32) -> u128 {
        self.payout(prize, winners).checked_div(winners.into()).unwrap_or(0)
    }
}
