//! Revising one card so that it ties less with the others.

use std::collections::HashSet;

use super::{
    ledger::{Ledger, PRICED},
    trial::random_card,
};
use crate::{
    Card, Result, Stop, Variant, error::reserved, random::Xoshiro, rules::variant::MOST_BALLS,
};

/// Cards, and the ledger of their balls.
pub(super) struct Search {
    pub(super) cards: Vec<Card>,
    pub(super) ledger: Ledger,
    pub(super) random: Xoshiro,
    /// The balls of each card. No two cards have the same, so there are no duplicates and no twins.
    taken: HashSet<u128>,
    /// The most that chance adds to a price.
    noise: u64,
    /// The sum and the number of the gaps between a cell's two lowest prices, in this round.
    gaps: (u128, u128),
}

impl Search {
    /// Deals random cards into an empty ledger.
    pub(super) fn new(
        variant: Variant,
        count: usize,
        mut ledger: Ledger,
        mut random: Xoshiro,
        stop: &Stop,
    ) -> Result<Self> {
        let (mut cards, mut taken) = (reserved(count)?, HashSet::new());
        taken.try_reserve(count)?;
        while cards.len() < count {
            stop.check()?;
            let card = random_card(variant, &mut random);
            if taken.insert(card.balls()) {
                ledger.post(&card, u32::wrapping_add);
                cards.push(card);
            }
        }
        Ok(Self { cards, ledger, random, taken, noise: 0, gaps: (0, 0) })
    }

    /// Sets the noise to a part of the last round's mean gap, since prices have no scale of their own.
    pub(super) fn set_noise(&mut self, part: usize, whole: usize) {
        let (sum, count) = std::mem::take(&mut self.gaps);
        self.noise = (sum * part as u128 / (count * whole as u128)) as u64;
    }

    /// Lets each cell of one card, in turn, keep its ball or take a better one.
    #[inline(always)]
    pub(super) fn revise(&mut self, place: usize) {
        let old = self.cards[place];
        self.ledger.post(&old, u32::wrapping_sub);
        let (mut card, mut held) = (old, old.balls_in(self.ledger.slots()));
        let mut prices = [[0; PRICED]; MOST_BALLS.div_ceil(PRICED)];
        for at in 0..self.ledger.slots().len() {
            let slot = self.ledger.slots()[at];
            let (balls, was) = (card.variant.range(slot), card.slots[slot]);
            for (prices, first) in prices.iter_mut().zip(balls.clone().step_by(PRICED)) {
                *prices = self.ledger.prices(&card, slot, first);
            }
            held ^= 1 << was;
            let offers = balls.zip(prices.as_flattened().iter().copied());
            let offers = offers.filter(|&(ball, _)| held >> ball & 1 == 0);
            let ball = self.choose(offers);
            held ^= 1 << ball;
            // A cell that is in no shape gives the ball up, if it has it.
            card = traded(card, was, ball);
        }
        if self.taken.insert(card.balls()) {
            self.taken.remove(&old.balls());
        } else if card.balls() != old.balls() {
            card = old;
        }
        self.ledger.post(&card, u32::wrapping_add);
        self.cards[place] = card;
    }

    /// The cheapest ball, once noise is added. Lots decide between equals.
    #[inline(always)]
    fn choose(&mut self, offers: impl Iterator<Item = (u8, u64)>) -> u8 {
        let (mut best, mut least) = (0, u128::MAX);
        let (mut lowest, mut second) = (u64::MAX, u64::MAX);
        for (ball, price) in offers {
            let lot = u128::from(self.random.below(1 << 16));
            let noisy = (u128::from(price) << 16) + lot * u128::from(self.noise + 1);
            if noisy < least {
                (best, least) = (ball, noisy);
            }
            (lowest, second) = (lowest.min(price), second.min(lowest.max(price)));
        }
        self.gaps = (self.gaps.0 + u128::from(second - lowest), self.gaps.1 + 1);
        best
    }
}

/// The card with each of two balls in the place of the other, wherever it has them.
#[inline(always)]
pub(super) fn traded(card: Card, one: u8, two: u8) -> Card {
    let other = |ball| match ball {
        _ if ball == one => two,
        _ if ball == two => one,
        _ => ball,
    };
    Card { slots: card.slots.map(other), ..card }
}
