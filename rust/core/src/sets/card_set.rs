//! Many valid cards.

use std::sync::Arc;

use crate::{
    Card, Cpu, Result, Stop, Variant,
    error::{refuse, reserved},
    limits,
    random::{Seed, deck::Deck},
    rules::variant::MOST_SLOTS,
    vector::lanes::{LANES, Rows, unroll},
};

/// 64 cards, one in each lane: for each slot, how far its ball is above the lowest that fits there.
pub(crate) type Block = Rows<MOST_SLOTS>;

/// Valid cards of one variant, in order. Clones share them.
#[derive(Clone)]
pub struct CardSet {
    variant: Variant,
    cards: Arc<Vec<Card>>,
    /// The cards again, in the form in which byte shuffles look up a slot of 64 of them.
    blocks: Arc<Vec<Block>>,
}

impl CardSet {
    /// Takes the numbers of one card after another, and refuses an invalid card.
    pub fn new(variant: Variant, numbers: &[u8], stop: &Stop) -> Result<Self> {
        let faces = numbers.chunks(variant.slots());
        if !numbers.is_empty() {
            limits::check_cards(faces.len())?;
        }
        let cards = stop.collect(faces.map(|face| Card::new(variant, face)))?;
        for (place, card) in (1..).zip(&cards) {
            stop.check()?;
            if !card.is_valid() {
                refuse!("card {place} has {}", card.faults().join(", "));
            }
        }
        Self::of_valid(variant, cards, stop)
    }

    /// Independent, uniformly random cards, or strips of tickets. A longer set of one seed begins
    /// with the shorter.
    pub fn random(
        variant: Variant,
        count: usize,
        seed: u64,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Self> {
        limits::check_cards(count)?;
        let (mut cards, mut deck) = (reserved(count)?, Deck::new(Seed { seed, variant }, cpu));
        while cards.len() < count {
            stop.check()?;
            deck.deal(count - cards.len(), &mut cards);
        }
        Self::of_valid(variant, cards, stop)
    }

    /// The cards of one game of a seed, in a hall that has so many new ones for each.
    pub fn of_game(seed: Seed, game: u64, count: usize, cpu: Cpu, stop: &Stop) -> Result<Self> {
        limits::check_cards(count)?;
        Self::of_valid(seed.variant, Deck::new(seed, cpu).deal_game(game, count, stop)?, stop)
    }

    pub(super) fn of_valid(variant: Variant, cards: Vec<Card>, stop: &Stop) -> Result<Self> {
        let mut blocks = reserved(cards.len().div_ceil(LANES))?;
        for cards in cards.chunks(LANES) {
            stop.check()?;
            let mut block = Block::default();
            for (lane, card) in (0..LANES).zip(cards) {
                unroll!(slot in 0..25 => { block.0[slot][lane] = card.slots[slot]; });
            }
            for (slot, row) in block.0[..variant.slots()].iter_mut().enumerate() {
                let lowest = *variant.range(slot).start();
                row.iter_mut().for_each(|ball| *ball = ball.saturating_sub(lowest));
            }
            blocks.push(block);
        }
        Ok(Self { variant, cards: Arc::new(cards), blocks: Arc::new(blocks) })
    }

    /// The variant of the cards.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The cards.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks
    }
}
