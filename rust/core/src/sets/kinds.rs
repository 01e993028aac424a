//! Which cards are twins.

use std::collections::{HashSet, VecDeque};

use crate::{Card, Pattern, Result, Stop, exact::binomials};

/// Duplicates and twins are of one *kind*: they hold the same balls, and their shapes make the same
/// sets of those. No shape contains another, so just such cards win together in every draw.
pub(super) struct Kinds {
    /// The slots of each shape.
    shapes: Vec<Vec<usize>>,
}

impl Kinds {
    pub fn new(pattern: &Pattern) -> Self {
        let slots = |&shape| pattern.variant().slots_of(shape).collect();
        Self { shapes: pattern.shapes().iter().map(slots).collect() }
    }

    /// A hash of its kind, which may have thousands of sets. A sum does not depend on their order.
    pub fn of(&self, card: &Card) -> u128 {
        let sets = self.shapes.iter().map(|slots| scrambled(card.balls_in(slots)));
        sets.fold(scrambled(!card.balls()), u128::wrapping_add)
    }

    /// How many there are, or any number from `enough` on.
    ///
    /// Every choice of balls has equally many. Those of one card's balls are all reached by
    /// swapping two balls of a column, again and again.
    pub fn count(&self, card: Card, enough: usize, stop: &Stop) -> Result<usize> {
        let variant = card.variant();
        let choices = variant.pools().into_iter().map(|(cells, balls)| binomials(balls)[cells]);
        let choices = usize::try_from(choices.product::<u128>()).unwrap_or(usize::MAX);
        let swaps: Vec<&[u8]> = (card.numbers().windows(2).enumerate())
            .filter(|&(slot, _)| variant.range(slot) == variant.range(slot + 1))
            .map(|(_, balls)| balls)
            .collect();
        let (mut seen, mut open) = (HashSet::from([self.of(&card)]), VecDeque::from([card]));
        while seen.len() < enough.div_ceil(choices)
            && let Some(card) = open.pop_front()
        {
            stop.check()?;
            seen.try_reserve(swaps.len())?;
            open.try_reserve(swaps.len())?;
            let swapped = swaps.iter().map(|balls| with_swapped(card, balls[0], balls[1]));
            open.extend(swapped.filter(|other| seen.insert(self.of(other))));
        }
        Ok(seen.len().saturating_mul(choices))
    }
}

fn with_swapped(card: Card, one: u8, other: u8) -> Card {
    let swap = |ball| match ball {
        _ if ball == one => other,
        _ if ball == other => one,
        _ => ball,
    };
    Card { slots: card.slots.map(swap), ..card }
}

/// Makes every bit depend on all the others. No two numbers give the same.
fn scrambled(mut bits: u128) -> u128 {
    /// 2^128 over the golden ratio, made odd.
    const FACTOR: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
    for _ in 0..3 {
        bits = (bits ^ bits >> 64).wrapping_mul(FACTOR);
    }
    bits ^ bits >> 64
}
