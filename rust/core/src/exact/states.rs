//! The 16^5 states of a draw, and the chance that one random card has won in each.
//!
//! A state is the number of called balls in each column, four bits each. Given the state, random
//! cards are independent of one another.

use super::markings::winning_by_class;
use crate::{
    Cpu, Pattern, Result,
    ball::{BALLS, PER_COLUMN},
    error::reserved,
    rules::card::HEIGHTS,
};

const STATES: usize = 1 << 20;

/// The chance that a card has won. Whichever of it and its complement is the smaller is stored,
/// the complement with its sign bit set, so that both keep their digits.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Won(f64);

impl Won {
    fn of(winners: u128, cards: u128) -> Self {
        // Far faster than `as f64` on the whole 128 bits.
        let float = |n: u128| (n >> 32) as i64 as f64 * 4_294_967_296.0 + f64::from(n as u32);
        let losers = cards - winners;
        let smaller = float(winners.min(losers)) / float(cards);
        Self(if winners < losers { smaller } else { -smaller })
    }

    pub(super) fn bits(self) -> u64 {
        self.0.to_bits()
    }

    pub(super) fn chance(self) -> f64 {
        Self::default().until(self)
    }

    /// The chance that the card has not won.
    pub(super) fn not(self) -> f64 {
        if self.0.is_sign_negative() { -self.0 } else { 1.0 - self.0 }
    }

    /// The logarithm of the chance that none of this many cards has won.
    pub(super) fn ln_none(self, cards: usize) -> f64 {
        let ln = if self.0.is_sign_negative() { (-self.0).ln() } else { (-self.0).ln_1p() };
        if cards == 0 { 0.0 } else { ln * cards as f64 }
    }

    /// The chance of a win after this state and by a later one.
    pub(super) fn until(self, later: Self) -> f64 {
        let crossed = self.0.is_sign_negative() != later.0.is_sign_negative();
        later.0 - self.0 + f64::from(u8::from(crossed))
    }
}

/// [`Won`] for every state.
pub(super) fn one_card(pattern: &Pattern, cpu: Cpu) -> Result<Vec<Won>> {
    // Cards are counted in integers (there are under 2^89), so equal chances have equal bits.
    let mut winners: Vec<u128> =
        winning_by_class(pattern.shapes(), cpu)?.into_iter().map(u128::from).collect();
    for &height in HEIGHTS[1..].iter().rev() {
        winners = contract(&winners, height, |count| count)?;
    }
    let cards = HEIGHTS.iter().map(|&height| u128::from(falling(PER_COLUMN, height))).product();
    contract(&winners, HEIGHTS[0], |count| Won::of(count, cards))
}

/// The ordered choices of `k` among `n`.
fn falling(n: usize, k: usize) -> u64 {
    (0..k).map(|taken| n.saturating_sub(taken) as u64).product()
}

/// Replaces the slowest index, a column's marks, by a new fastest one, its called balls.
fn contract<T>(table: &[u128], height: usize, finish: impl Fn(u128) -> T) -> Result<Vec<T>> {
    // The ways to fill a column so that some given cells are marked and the others are not.
    let ways: [[u64; 6]; PER_COLUMN + 1] = std::array::from_fn(|called| {
        let rest = |marks| falling(PER_COLUMN - called, height.saturating_sub(marks));
        std::array::from_fn(|marks| falling(called, marks) * rest(marks))
    });
    let stride = table.len() / (height + 1);
    let mut contracted = reserved(stride * ways.len())?;
    for at in 0..stride {
        let counts: [u128; 6] = std::array::from_fn(|m| *table.get(m * stride + at).unwrap_or(&0));
        let total =
            |ways: &[u64; 6]| counts.iter().zip(ways).map(|(n, &w)| n * u128::from(w)).sum();
        contracted.extend(ways.iter().map(|ways| finish(total(ways))));
    }
    Ok(contracted)
}

/// One state of the draw.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub index: usize,
    /// The balls that are out.
    pub calls: usize,
    /// The chance that the draw passes through it.
    pub chance: f64,
}

impl State {
    /// Every state, each after all those that can follow it.
    pub(super) fn backwards() -> impl Iterator<Item = Self> {
        let (in_column, in_all) = (binomials(PER_COLUMN), binomials(BALLS));
        (0..STATES).rev().map(move |index| {
            let called = [0, 4, 8, 12, 16].map(|shift| index >> shift & 15);
            let calls = called.iter().sum();
            let ways: f64 = called.iter().map(|&balls| in_column[balls]).product();
            Self { index, calls, chance: ways / in_all[calls] }
        })
    }

    /// For each column, the state after one more of its balls, and the chance that the draw takes
    /// that step. A full column has the chance 0.
    #[inline]
    pub(super) fn steps(self) -> [(usize, f64); 5] {
        let each = self.chance / (BALLS - self.calls).max(1) as f64;
        [0, 4, 8, 12, 16].map(|shift| {
            let left = PER_COLUMN - (self.index >> shift & 15);
            (self.index + (usize::from(left > 0) << shift), each * f64::from(left as u8))
        })
    }
}

/// `C(n, k)` for each `k`.
pub(crate) fn binomials(n: usize) -> [f64; BALLS + 1] {
    let mut exact = 1_u128;
    std::array::from_fn(|k| {
        let this = exact as f64;
        exact = exact * n.saturating_sub(k) as u128 / (k as u128 + 1);
        this
    })
}
