//! The cards of a seed's random sets, in order and without end.

use super::{Purpose, STRIP, Seed, Tickets, vector::Dealer};
use crate::{
    Card, Cpu,
    rules::variant::{MOST_BALLS, MOST_SLOTS},
    vector::lanes::{LANES, Rows, unroll},
};

/// Deals a strip of tickets, or a block of other cards, at a time.
pub(crate) struct Deck {
    seed: Seed,
    cpu: Cpu,
    /// The number of the next strip or block.
    next: u64,
    /// Each ball's own number, in every lane.
    balls: Rows<MOST_BALLS>,
}

impl Deck {
    pub(crate) fn new(seed: Seed, cpu: Cpu) -> Self {
        Self { seed, cpu, next: 0, balls: Rows(std::array::from_fn(|row| [row as u8 + 1; LANES])) }
    }

    /// Adds the next strip or block to `cards`, but no more than `most` of it.
    pub(crate) fn deal(&mut self, most: usize, cards: &mut Vec<Card>) {
        let Seed { seed, variant } = self.seed;
        if variant.is_ticket() {
            let mut tickets = Tickets::new(seed, Purpose::Sets, self.next);
            cards.extend((0..STRIP.min(most)).map(|_| tickets.deal()));
        } else {
            let mut dealt = Rows::<MOST_SLOTS>::default();
            Dealer::new(self.cpu, self.seed, Purpose::Sets, self.next)
                .deal(&self.balls.0, &mut dealt.0);
            cards.extend((0..LANES.min(most)).map(|lane| {
                let mut slots = [0; MOST_SLOTS];
                unroll!(slot in 0..25 => { slots[slot] = dealt.0[slot][lane]; });
                Card { slots, variant }
            }));
        }
        self.next += 1;
    }
}
