//! Evening out the cards of a small set, so that each takes its fair share of the prizes.
//!
//! The search lowers the overlap of the whole set, and may leave more of it on some cards than on
//! others. A card loses wins in step with its own overlap, so here each one's is drawn toward one
//! level, a little below their mean.

use fearless_simd::dispatch;

use super::{search::traded, weights::all_out};
use crate::{Card, Cpu, Pattern, Result, Stop, random::Xoshiro, rules::variant::MOST_BALLS};

/// The largest set that is evened out. Every move compares a card with all the others.
const MOST_CARDS: usize = 128;
/// The pairs of shapes that are compared in all, and the most moves for each card.
const WORK: usize = 1 << 28;
const MOVES: usize = 10_000;
/// The overlap that would cost a card about all its wins.
const WHOLE: i64 = 1 << 24;
/// A set whose overlaps are all this near their mean is left as it is.
const EVEN: i64 = WHOLE / 50;
/// How far the level is below the mean. The further, the more the ties count against the shares.
const BELOW: i64 = WHOLE / 200;

struct Balance<'a> {
    cards: &'a mut [Card],
    shapes: Vec<Vec<usize>>,
    /// The overlap of two shapes, by the balls that they cover together.
    costs: [i64; MOST_BALLS + 1],
    /// For each card, the balls of each shape.
    sets: Vec<Vec<u128>>,
    /// For each two cards, and their sum for each card.
    overlaps: Vec<Vec<i64>>,
    totals: Vec<i64>,
}

/// Evens out a set, in which games have these `lengths`. No two cards come to hold the same balls.
pub(super) fn balance(
    cards: &mut [Card],
    pattern: &Pattern,
    lengths: &[usize],
    random: &mut Xoshiro,
    cpu: Cpu,
    stop: &Stop,
) -> Result<()> {
    let (variant, count) = (pattern.variant(), cards.len());
    let moves = (WORK / (count * pattern.shapes().len().pow(2))).min(MOVES * count);
    if count > MOST_CARDS || moves < 10 * count {
        return Ok(());
    }
    let shapes: Vec<Vec<usize>> =
        pattern.shapes().iter().map(|&shape| variant.slots_of(shape).collect()).collect();
    let wins: i128 = shapes.iter().map(|slots| all_out(variant, lengths, slots.len())).sum();
    let costs = std::array::from_fn(|balls| {
        (all_out(variant, lengths, balls).min(wins) * i128::from(WHOLE) / wins.max(1)) as i64
    });
    let (sets, overlaps) = (vec![vec![0; shapes.len()]; count], vec![vec![0; count]; count]);
    let mut set = Balance { cards, shapes, costs, sets, overlaps, totals: vec![0; count] };
    (0..count).for_each(|at| set.put(at, set.cards[at]));
    let mean = set.totals.iter().sum::<i64>() / count as i64;
    if set.totals.iter().all(|total| (total - mean).abs() <= EVEN) {
        return Ok(());
    }
    let mut spread = set.spread(mean - BELOW);
    for _ in 0..moves {
        stop.check()?;
        spread = dispatch!(cpu.level, _ => set.try_move(random, mean - BELOW, spread));
    }
    Ok(())
}

impl Balance<'_> {
    #[inline(always)]
    fn put(&mut self, at: usize, card: Card) {
        self.cards[at] = card;
        self.sets[at]
            .iter_mut()
            .zip(&self.shapes)
            .for_each(|(set, slots)| *set = card.balls_in(slots));
        for other in (0..self.cards.len()).filter(|&other| other != at) {
            let mut overlap = 0;
            for mine in &self.sets[at] {
                for theirs in &self.sets[other] {
                    overlap += self.costs[(mine | theirs).count_ones() as usize];
                }
            }
            let change = overlap - self.overlaps[at][other];
            (self.overlaps[at][other], self.overlaps[other][at]) = (overlap, overlap);
            self.totals[at] += change;
            self.totals[other] += change;
        }
    }

    #[inline(always)]
    fn spread(&self, level: i64) -> i128 {
        self.totals.iter().map(|total| i128::from(total - level).pow(2)).sum()
    }

    /// Gives a cell the ball of another card's cell in the same column, and that one its ball in
    /// turn, which keeps the count of each ball. Keeps the change unless the spread grows.
    #[inline(always)]
    fn try_move(&mut self, random: &mut Xoshiro, level: i64, spread: i128) -> i128 {
        let mut pick = |count: usize| random.below(count as u64) as usize;
        let (one, two) = (pick(self.cards.len()), pick(self.cards.len()));
        let (old, shape) =
            ([self.cards[one], self.cards[two]], &self.shapes[pick(self.shapes.len())]);
        let (variant, slot) = (old[0].variant, shape[pick(shape.len())]);
        let column: Vec<usize> =
            variant.slots_of(variant.grid().column(variant.place(slot).1)).collect();
        let (ours, theirs) = (old[0].slots[slot], old[1].slots[column[pick(column.len())]]);
        let new = old.map(|card| traded(card, ours, theirs));
        self.put(one, new[0]);
        self.put(two, new[1]);
        let is_alone = |card: &Card| {
            self.cards.iter().filter(|other| other.balls() == card.balls()).count() == 1
        };
        let now = self.spread(level);
        if now <= spread && new.iter().all(is_alone) {
            return now;
        }
        self.put(one, old[0]);
        self.put(two, old[1]);
        spread
    }
}
