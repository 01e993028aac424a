//! The cards of a seed's random sets, in order and without end, and the new cards of one game.

use super::{Purpose, STRIP, Seed, Tickets, vector::Dealer};
use crate::{
    Card, Cpu, Result, Stop,
    rules::variant::{MOST_BALLS, MOST_SLOTS},
    vector::lanes::{LANES, Rows, unroll},
};

/// Fewer tickets than these are quicker to deal one by one.
const FEWEST_IN_LANES: usize = 27 * STRIP;

/// Deals a block of cards, or of strips, at a time.
pub(crate) struct Deck {
    seed: Seed,
    cpu: Cpu,
    /// The number of the next block.
    next: u64,
    /// Each ball's own number, in every lane.
    balls: Rows<MOST_BALLS>,
}

impl Deck {
    pub(crate) fn new(seed: Seed, cpu: Cpu) -> Self {
        Self { seed, cpu, next: 0, balls: Rows(std::array::from_fn(|row| [row as u8 + 1; LANES])) }
    }

    /// The first new cards of one game.
    pub(crate) fn deal_game(&self, game: u64, count: usize, stop: &Stop) -> Result<Vec<Card>> {
        let (Seed { seed, variant }, lane) = (self.seed, game as usize % LANES);
        if variant.is_ticket() {
            let mut tickets = Tickets::new(seed, Purpose::Deals, game);
            return stop.collect((0..count).map(|_| tickets.deal()));
        }
        let (block, mut dealt) = (game / LANES as u64, Rows::<MOST_SLOTS>::default());
        let mut dealer = Dealer::new(self.cpu, self.seed, Purpose::Deals, block, &self.balls.0);
        stop.collect((0..count).map(|_| {
            dealer.deal(&mut dealt.0[..variant.slots()]);
            Card::new(variant, &dealt.0.each_ref().map(|row| row[lane])[..variant.slots()])
        }))
    }

    /// Adds the next block to `cards`, but no more than `most` cards of it.
    pub(crate) fn deal(&mut self, most: usize, cards: &mut Vec<Card>) {
        let (Seed { seed, variant }, block) = (self.seed, self.next);
        self.next += 1;
        if variant.is_ticket() && most < FEWEST_IN_LANES {
            for (strip, first) in (block * LANES as u64..).zip((0..most).step_by(STRIP)) {
                let mut tickets = Tickets::new(seed, Purpose::Sets, strip);
                cards.extend((first..most).take(STRIP).map(|_| tickets.deal()));
            }
            return;
        }
        let (first, each) = (cards.len(), if variant.is_ticket() { STRIP } else { 1 });
        cards.resize(first + most.min(each * LANES), Card::new(variant, &[]));
        let mut dealer = Dealer::new(self.cpu, self.seed, Purpose::Sets, block, &self.balls.0);
        let mut dealt = Rows::<MOST_SLOTS>::default();
        for turn in 0..each {
            dealer.deal(&mut dealt.0[..variant.slots()]);
            for (lane, card) in (0..LANES).zip(cards[first + turn..].iter_mut().step_by(each)) {
                unroll!(slot in 0..25 => { card.slots[slot] = dealt.0[slot][lane]; });
            }
        }
    }
}
