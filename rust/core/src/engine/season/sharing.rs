//! How many games one deal may serve, so that the luck of the deal does not show.
//!
//! Two games on one deal are a little alike, mostly because some of its cards hold the same balls
//! in a shape and others do not. If two cards do so once in `K`, what such games pay was measured
//! to have a correlation of up to `4 / K`, where shares are rounded up coarsely. The same holds if
//! the balls that are out at the end of a game can only be one of `K` sets. Corners reach twice that
//! in the smallest halls, whose deals serve few games anyway.

use std::collections::BTreeMap;

use crate::{Pattern, Stage, Variant, exact::binomials};

/// The most that shared deals add to the variance of a mean, as a part of it.
const ADDED_VARIANCE: f64 = 0.15;
const CORRELATION: f64 = 4.0;
/// A shape with one cell more is taken to win so many times less often.
const RARER: f64 = 4.0;
/// The cards of a small hall that shares its deal. A larger one ends its games sooner.
const SMALL_HALL: f64 = 100.0;

/// What a season's margins are multiplied by, to allow for that.
pub fn widening() -> f64 {
    (1.0 + ADDED_VARIANCE).sqrt()
}

/// The most games of these stages on one deal, whatever its size.
pub(super) fn most_games(stages: &[Stage]) -> usize {
    let ways = |stage: &Stage| {
        let end = usual_end(&stage.pattern).max(stage.pre_called.into());
        ball_sets(&stage.pattern).min(choices(stage.pattern.variant().balls(), end))
    };
    let fewest = stages.iter().map(ways).fold(f64::INFINITY, f64::min);
    (fewest * ADDED_VARIANCE / CORRELATION) as usize
}

/// Roughly the call by which a small hall expects a winner.
fn usual_end(pattern: &Pattern) -> usize {
    let (balls, cells) = (pattern.variant().balls(), pattern.fewest_calls() as usize);
    let tries = SMALL_HALL * pattern.shapes().len() as f64;
    let is_expected = |&call: &usize| tries * choices(call, cells) >= choices(balls, cells);
    (cells..balls).find(is_expected).unwrap_or(balls)
}

/// `K`: one in so many pairs of winning shapes, on two random cards, hold the same balls.
fn ball_sets(pattern: &Pattern) -> f64 {
    let (variant, mut kinds) = (pattern.variant(), BTreeMap::<_, f64>::new());
    let pools = pools_of(variant);
    for &shape in pattern.shapes() {
        let mut cells = vec![0; pools.len()];
        variant.slots_of(shape).for_each(|slot| cells[pool_of(&pools, slot)] += 1);
        *kinds.entry(cells).or_default() +=
            1.0 / (0..shape.count()).map(|_| RARER).product::<f64>();
    }
    let all: f64 = kinds.values().sum();
    let chance = |(cells, weight): (&Vec<usize>, &f64)| {
        let sets = cells.iter().zip(&pools).map(|(&cells, pool)| choices(pool.1, cells));
        (weight / all) * (weight / all) / sets.product::<f64>()
    };
    1.0 / kinds.iter().map(chance).sum::<f64>()
}

/// The slots and the balls of each. A ticket's numbers keep near their places in a row, which
/// leaves them about as free as if they came from half the balls.
fn pools_of(variant: Variant) -> Vec<(usize, usize)> {
    if variant.is_ticket() { vec![(variant.slots(), variant.balls() / 2)] } else { variant.pools() }
}

fn pool_of(pools: &[(usize, usize)], slot: usize) -> usize {
    let ends = pools.iter().scan(0, |end, pool| {
        *end += pool.0;
        Some(*end)
    });
    ends.take_while(|&end| end <= slot).count()
}

fn choices(among: usize, taken: usize) -> f64 {
    binomials(among)[taken] as f64
}
