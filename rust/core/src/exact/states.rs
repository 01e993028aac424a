//! The states of a draw, and the chance that one random card has won in each.
//!
//! A state is the number of called balls in each column: 16^5 states for 75 balls. Given the state,
//! random cards are independent of one another. A pooled card, or one ticket, needs only the
//! number of calls.

use super::markings::winning_by_class;
use crate::{
    Cpu, Pattern, Result, Variant,
    error::{refuse, reserved},
    limits,
};

/// The most pools of balls, and the most slots in one of several.
const MOST: usize = 5;

/// The chance that a card has won. Whichever of it and its complement is the smaller is stored,
/// the complement with its sign bit set, so that both keep their digits.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Won(f64);

impl Won {
    fn of(winners: u128, cards: u128) -> Self {
        // Where it fits, two parts are far faster than `as f64` on the whole 128 bits.
        let float = |n: u128| match i64::try_from(n >> 32) {
            Ok(high) => high as f64 * 4_294_967_296.0 + f64::from(n as u32),
            Err(_) => wide_float(n),
        };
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
        let ln = if self.0.is_sign_negative() { libm::log(-self.0) } else { libm::log1p(-self.0) };
        if cards == 0 { 0.0 } else { ln * cards as f64 }
    }

    /// The chance of a win after this state and by a later one.
    pub(super) fn until(self, later: Self) -> f64 {
        let crossed = self.0.is_sign_negative() != later.0.is_sign_negative();
        later.0 - self.0 + f64::from(u8::from(crossed))
    }
}

#[cold]
fn wide_float(n: u128) -> f64 {
    n as f64
}

/// [`Won`] for every state, if a game among this many cards follows from it.
pub(super) fn one_card(pattern: &Pattern, cards: usize, cpu: Cpu) -> Result<Vec<Won>> {
    limits::check_cards(cards)?;
    let (variant, pools) = (pattern.variant(), pattern.variant().pools());
    if !super::is_known(variant, cards) {
        refuse!(
            "exact odds are for one 90-ball ticket, not {cards}: the tickets of a strip depend on \
             each other, so use estimate"
        );
    }
    // Cards are counted in integers (all are under 2^117), so equal chances have equal bits.
    let mut winners: Vec<u128> =
        winning_by_class(pattern, cpu)?.into_iter().map(u128::from).collect();
    if pools.len() == 1 {
        return Ok(one_pool(variant, &winners));
    }
    for &pool in pools[1..].iter().rev() {
        winners = contract(&winners, pool, |count| count)?;
    }
    let faces = pools.iter().map(|&(slots, balls)| u128::from(falling(balls, slots))).product();
    contract(&winners, pools[0], |count| Won::of(count, faces))
}

/// Among the sets of called balls, those that mark a winning set of a card's numbers.
fn one_pool(variant: Variant, winning: &[u128]) -> Vec<Won> {
    let others = binomials(variant.balls() - variant.slots());
    let won = |(calls, all): (usize, u128)| {
        let ways =
            |(marks, count): (usize, &u128)| Some(count * others.get(calls.checked_sub(marks)?)?);
        Won::of(winning.iter().enumerate().filter_map(ways).sum(), all)
    };
    binomials(variant.balls()).into_iter().enumerate().map(won).collect()
}

/// The ordered choices of `k` among `n`.
fn falling(n: usize, k: usize) -> u64 {
    (0..k).map(|taken| n.saturating_sub(taken) as u64).product()
}

/// Replaces the slowest index, a column's marks, by a new fastest one, its called balls.
fn contract<T>(
    table: &[u128],
    (height, balls): (usize, usize),
    finish: impl Fn(u128) -> T,
) -> Result<Vec<T>> {
    // The ways to fill a column so that some given cells are marked and the others are not.
    let ways = (0..=balls).map(|called| {
        let rest = |marks| falling(balls - called, height.saturating_sub(marks));
        std::array::from_fn(|marks| falling(called, marks) * rest(marks))
    });
    let ways: Vec<[u64; MOST + 1]> = ways.collect();
    let stride = table.len() / (height + 1);
    let mut contracted = reserved(stride * ways.len())?;
    for at in 0..stride {
        let counts: [u128; MOST + 1] =
            std::array::from_fn(|m| *table.get(m * stride + at).unwrap_or(&0));
        let total =
            |ways: &[u64; MOST + 1]| counts.iter().zip(ways).map(|(n, &w)| n * u128::from(w)).sum();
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
    /// For each pool, the state after one more of its balls, and the chance that the draw takes
    /// that step. A pool with none left has the chance 0.
    pub steps: [(usize, f64); MOST],
}

impl State {
    /// Every state, each after all those that can follow it.
    pub(super) fn backwards(variant: Variant) -> impl Iterator<Item = Self> {
        let (pools, size, balls) = (variant.pools().len(), variant.pools()[0].1, variant.balls());
        let floats = |n| binomials(n).into_iter().map(|ways| ways as f64).collect::<Vec<_>>();
        let (in_pool, in_all) = (floats(size), floats(balls));
        let strides: [usize; MOST] = std::array::from_fn(|pool| (size + 1).pow(pool as u32));
        let mut left = [0; MOST];
        (0..(size + 1).pow(pools as u32)).rev().map(
            #[inline(always)]
            move |index| {
                let calls = balls - left.iter().sum::<usize>();
                let chance =
                    left.iter().map(|&balls| in_pool[balls]).product::<f64>() / in_all[calls];
                let each = chance / f64::from((balls - calls).max(1) as u8);
                let steps = std::array::from_fn(|pool| {
                    (
                        index + usize::from(left[pool] > 0) * strides[pool],
                        each * f64::from(left[pool] as u8),
                    )
                });
                for digit in &mut left {
                    *digit = if *digit < size { *digit + 1 } else { 0 };
                    if *digit > 0 {
                        break;
                    }
                }
                Self { index, calls, chance, steps }
            },
        )
    }
}

/// `C(n, k)` for each `k` up to `n`.
pub(crate) fn binomials(n: usize) -> Vec<u128> {
    let next = |ways: &mut u128, k| {
        Some(std::mem::replace(ways, *ways * (n - k) as u128 / (k as u128 + 1)))
    };
    (0..=n).scan(1, next).collect()
}
