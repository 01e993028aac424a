//! The states of a draw, and the chance that one random card has won in each.
//!
//! A state is the number of called balls in each column: 16^5 states for 75 balls. Given the state,
//! random cards are independent of one another. A pooled card, or one ticket, needs only the
//! number of calls.
//!
//! Two columns are *twins* if the pattern treats them alike, as a line does B and O. States that
//! differ only by swaps of twins have the same chances, so one of them stands for all. A pattern
//! with no twins may still be its own mirror image, and then a state stands for its image too.

use std::cmp::Ordering;

use super::markings::winning_by_class;
use crate::{Cpu, Pattern, Result, Variant, error::reserved};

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

    /// The logarithm of the chance that the card has not won.
    pub(super) fn ln_not(self) -> f64 {
        if self.0.is_sign_negative() { libm::log(-self.0) } else { libm::log1p(-self.0) }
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

/// For each pool, the nearest twin before it.
type Twins = [Option<usize>; MOST];

/// The states of a draw for one pattern.
pub(super) struct States {
    variant: Variant,
    /// By the index of a state.
    pub won: Vec<Won>,
    twins: Twins,
    /// Only if there are no twins.
    is_mirrored: bool,
}

impl States {
    pub(super) fn of(pattern: &Pattern, cpu: Cpu) -> Result<Self> {
        let (variant, winning) = (pattern.variant(), winning_by_class(pattern, cpu)?);
        let pools = variant.pools();
        let twins: Twins = std::array::from_fn(|pool| {
            (0..pool).rev().find(|&other| are_twins(&pools, &winning, other, pool))
        });
        let is_mirrored = twins == [None; MOST] && is_mirrored(&pools, &winning);
        Ok(Self { variant, won: won_by_state(variant, &winning)?, twins, is_mirrored })
    }

    /// The states that stand for all, from the last. Few games last until the late states, so a
    /// sum in this order meets its many small terms first, and does not lose them.
    pub(super) fn backwards(&self) -> impl Iterator<Item = State> {
        let (pools, balls) = (self.variant.pools(), self.variant.balls());
        let size = pools[0].1;
        let floats = |n| binomials(n).into_iter().map(|ways| ways as f64).collect::<Vec<_>>();
        let (in_pool, in_all) = (floats(size), floats(balls));
        let strides: [usize; MOST] = std::array::from_fn(|pool| (size + 1).pow(pool as u32));
        let sizes: [usize; MOST] = std::array::from_fn(|at| pools.get(at).map_or(0, |pool| pool.1));
        let mut next = sizes;
        (0..self.won.len()).rev().filter_map(
            #[inline(always)]
            move |index| {
                let called = next;
                count_down(&mut next, size);
                let copies = match self.is_mirrored {
                    true => images(called)?,
                    false => copies(&self.twins, &called)?,
                };
                let calls = called.iter().sum::<usize>();
                let ways = called.iter().map(|&balls| in_pool[balls]).product::<f64>();
                let chance = copies * ways / in_all[calls];
                let float = |balls: usize| f64::from(balls as u8);
                let each_left = chance / float((balls - calls).max(1));
                let each_called = chance / float(calls.max(1));
                let steps_out = std::array::from_fn(|pool| {
                    let left = sizes[pool] - called[pool];
                    (index + usize::from(left > 0) * strides[pool], each_left * float(left))
                });
                let steps_in = std::array::from_fn(|pool| {
                    let out = called[pool];
                    (index - usize::from(out > 0) * strides[pool], each_called * float(out))
                });
                Some(State { won: self.won[index], calls, chance, steps_out, steps_in })
            },
        )
    }
}

/// How many states this one stands for. It stands for none if a pool has more called balls
/// than a twin after it.
#[inline(always)]
fn copies(twins: &Twins, called: &[usize; MOST]) -> Option<f64> {
    let pairs = || (0..MOST).filter_map(|pool| Some((twins[pool]?, pool)));
    if pairs().any(|(twin, pool)| called[twin] > called[pool]) {
        return None;
    }
    // The orders of the twins, over the orders of those among them that are level.
    let (mut among_twins, mut among_level) = ([1_u32; MOST], [1_u32; MOST]);
    for (twin, pool) in pairs() {
        among_twins[pool] += among_twins[twin];
        among_level[pool] += among_level[twin] * u32::from(called[twin] == called[pool]);
    }
    Some(f64::from(among_twins.iter().product::<u32>() / among_level.iter().product::<u32>()))
}

/// The same for a state and its mirror image.
#[inline(always)]
fn images([b, i, _, g, o]: [usize; MOST]) -> Option<f64> {
    match (o, g).cmp(&(b, i)) {
        Ordering::Less => None,
        Ordering::Equal => Some(1.0),
        Ordering::Greater => Some(2.0),
    }
}

/// Takes one from a number whose digits run from 0 to `most`, the first of them fastest.
#[inline(always)]
fn count_down(digits: &mut [usize; MOST], most: usize) {
    for digit in digits {
        *digit = digit.checked_sub(1).unwrap_or(most);
        if *digit < most {
            break;
        }
    }
}

/// Whether every class has as many winning markings once these two pools swap their marks.
fn are_twins(pools: &[(usize, usize)], winning: &[u32], first: usize, second: usize) -> bool {
    if second >= pools.len() || pools[first] != pools[second] {
        return false;
    }
    let stride = |pool: usize| pools[..pool].iter().map(|(slots, _)| slots + 1).product::<usize>();
    let (low, high, base) = (stride(first), stride(second), pools[first].0 + 1);
    winning.iter().enumerate().all(|(class, &count)| {
        let (a, b) = (class / low % base, class / high % base);
        count == winning[class + b * low + a * high - a * low - b * high]
    })
}

/// Whether every class has as many winning markings as its mirror image. Fewer than five pools have
/// too few states for that to matter.
fn is_mirrored(pools: &[(usize, usize)], winning: &[u32]) -> bool {
    let image = |mut class: usize| {
        pools.iter().fold(0, |image, (slots, _)| {
            let marks = class % (slots + 1);
            class /= slots + 1;
            image * (slots + 1) + marks
        })
    };
    pools.len() == MOST
        && pools.iter().eq(pools.iter().rev())
        && winning.iter().enumerate().all(|(class, &count)| count == winning[image(class)])
}

fn won_by_state(variant: Variant, winning: &[u32]) -> Result<Vec<Won>> {
    let pools = variant.pools();
    // Cards are counted in integers (all are under 2^117), so equal chances have equal bits.
    let mut winners: Vec<u128> = winning.iter().copied().map(u128::from).collect();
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

/// One state of the draw, with those that it stands for.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub won: Won,
    /// The balls that are out.
    pub calls: usize,
    /// The chance that the draw passes through it.
    pub chance: f64,
    /// For each pool, the state after one more of its balls, and the chance that the draw takes
    /// that step. A pool with none left has the chance 0.
    pub steps_out: [(usize, f64); MOST],
    /// The same for the states with one ball fewer, and the steps from them to this one.
    pub steps_in: [(usize, f64); MOST],
}

/// `C(n, k)` for each `k` up to `n`.
pub(crate) fn binomials(n: usize) -> Vec<u128> {
    let next = |ways: &mut u128, k| {
        Some(std::mem::replace(ways, *ways * (n - k) as u128 / (k as u128 + 1)))
    };
    (0..=n).scan(1, next).collect()
}
