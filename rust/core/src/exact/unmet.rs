//! Counts the draws in which one card has none of some patterns within their calls.
//!
//! By inclusion and exclusion, that is a signed sum over unions of shapes. The patterns are taken
//! in the order of their calls, and each union has a *weight*: a signed count of the ways to put
//! its numbers on calls. A shape that adds a cell to `k` others within `t` calls has `t - k` free.
//!
//! No weight passes 2^25 times the ways to put 25 numbers on 120 calls, which is under 2^195. So
//! 256 bits hold every sum.

use std::cell::Cell;

use ethnum::I256;
use rustc_hash::FxHashMap;

use super::markings::for_each_added_mark;
use crate::{Pattern, Result, Stop, Variant, error::refuse};

/// Bounds the memory to about 300 MB, and the time to some seconds.
const MOST_UNIONS: usize = 1_750_000;
const MOST_STEPS: usize = 100_000_000;

/// `from * (from - 1) * ...`, with so many factors.
pub(super) fn falling(from: usize, factors: usize) -> I256 {
    (0..factors).map(|taken| I256::from(from.saturating_sub(taken) as u64)).product()
}

/// By the slots of a union, as bits. None is 0.
type Weights = FxHashMap<u32, I256>;

/// Shapes of which none may be complete within so many calls, as the bits of their slots.
struct Rule {
    shapes: Vec<u32>,
    within: usize,
}

impl Rule {
    /// Drops the shapes that another rule forbids already.
    fn thin(&mut self, other: &Self) {
        if other.within >= self.within {
            self.shapes.retain(|shape| other.shapes.iter().all(|part| part & !shape != 0));
        }
    }
}

/// Takes in patterns one by one, and keeps count of all its work.
pub(super) struct Counter<'a> {
    variant: Variant,
    /// In the order of their calls.
    rules: Vec<Rule>,
    steps: Cell<usize>,
    stop: &'a Stop,
}

impl<'a> Counter<'a> {
    pub(super) fn new(variant: Variant, stop: &'a Stop) -> Self {
        Self { variant, rules: Vec::new(), steps: Cell::new(0), stop }
    }

    /// From now on, this pattern must not be complete within so many calls either.
    pub(super) fn forbid(&mut self, pattern: &Pattern, within: usize) -> Result<()> {
        /// The comparisons of two shapes that take as long as a step.
        const COMPARISONS: usize = 16;
        let shapes = pattern.shapes().iter().map(|&shape| self.variant.slot_bits(shape));
        let mut new = Rule { shapes: shapes.collect(), within };
        for at in 0..self.rules.len() {
            self.spend(new.shapes.len() * self.rules[at].shapes.len() / COMPARISONS, 0)?;
            new.thin(&self.rules[at]);
            self.rules[at].thin(&new);
        }
        self.rules.insert(self.rules.partition_point(|rule| rule.within <= within), new);
        self.rules.retain(|rule| !rule.shapes.is_empty());
        Ok(())
    }

    /// The ways to put the card's numbers on calls so that nothing forbidden happens.
    pub(super) fn unmet(&self) -> Result<I256> {
        let (balls, slots) = (self.variant.balls(), self.variant.slots());
        let mut weights = Weights::from_iter([(0, I256::ONE)]);
        for Rule { shapes, within } in &self.rules {
            if self.is_table_cheaper(shapes.len(), weights.len()) {
                weights = self.rule_out_in_a_table(weights, shapes, *within)?;
            } else {
                self.rule_out(&mut weights, shapes, *within)?;
            }
        }
        let mut by_size = vec![I256::ZERO; slots + 1];
        for (union, weight) in weights {
            by_size[union.count_ones() as usize] += weight;
        }
        Ok((0..).zip(by_size).map(|(size, sum)| sum * falling(balls - size, slots - size)).sum())
    }

    fn spend(&self, steps: usize, unions: usize) -> Result<()> {
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() > MOST_STEPS || unions > MOST_UNIONS {
            refuse!(
                "the pay table is over the limit of work, since its shapes combine in too many \
                 ways; leave out rows that have many small shapes"
            );
        }
        self.stop.check()
    }

    /// Takes away the draws that complete each shape in turn.
    fn rule_out(&self, weights: &mut Weights, shapes: &[u32], within: usize) -> Result<()> {
        let slots = self.variant.slots();
        // By the cells of a union, and then by those that a shape adds.
        let row = |size| (0..=slots - size).map(|new| falling(within - size, new)).collect();
        let ways: Vec<Vec<I256>> = (0..=slots.min(within)).map(row).collect();
        for &shape in shapes {
            self.spend(weights.len(), weights.len())?;
            // A union that holds the shape would be taken away from itself. The rest lack a cell
            // of it, so no weight is both read and changed.
            weights.retain(|&union, _| union & shape != shape);
            let mut added = Weights::default();
            for (&union, weight) in weights.iter() {
                let (size, new) = (union.count_ones() as usize, (shape & !union).count_ones());
                if size + new as usize <= within {
                    *added.entry(union | shape).or_default() -= weight * ways[size][new as usize];
                }
            }
            self.spend(0, weights.len() + added.len())?;
            weights.try_reserve(added.len())?;
            weights.extend(added.into_iter().filter(|(_, weight)| *weight != 0));
        }
        Ok(())
    }

    /// With many shapes on a small card, such as any five numbers of a ticket, nearly every set of
    /// cells becomes a union.
    fn is_table_cheaper(&self, shapes: usize, unions: usize) -> bool {
        const MOST_SLOTS: usize = 16;
        const MANY_SHAPES: usize = 100;
        let slots = self.variant.slots();
        slots <= MOST_SLOTS && (shapes > MANY_SHAPES || shapes * unions > slots << slots)
    }

    /// The same for all the shapes at once, in a table of every set of cells.
    fn rule_out_in_a_table(
        &self,
        weights: Weights,
        shapes: &[u32],
        within: usize,
    ) -> Result<Weights> {
        let (slots, most) = (self.variant.slots(), self.variant.slots().min(within));
        self.spend((slots << slots) / 2, 0)?;
        // Once scaled by these, a weight stays the same as its union gains cells.
        let scales: Vec<I256> =
            (0..=most).map(|size| falling(within - size, most - size)).collect();
        let (mut table, mut is_met) = (vec![I256::ZERO; 1 << slots], vec![false; 1 << slots]);
        for (union, weight) in weights {
            table[union as usize] = weight * scales[union.count_ones() as usize];
        }
        shapes.iter().for_each(|&shape| is_met[shape as usize] = true);
        for_each_added_mark(&mut is_met, |without, with| *with |= *without);
        for_each_added_mark(&mut table, |without, with| *with += *without);
        table
            .iter_mut()
            .zip(is_met)
            .filter(|(_, is_met)| *is_met)
            .for_each(|(sum, _)| *sum = I256::ZERO);
        for_each_added_mark(&mut table, |without, with| *with -= *without);
        let unscaled = |(union, weight): (u32, I256)| {
            let scale = scales.get(union.count_ones() as usize)?;
            (weight != 0).then(|| (union, weight / scale))
        };
        Ok((0..).zip(table).filter_map(unscaled).collect())
    }
}
