//! Random cards of which no two are duplicates or twins.

use std::collections::{HashMap, HashSet};

use super::kinds::Kinds;
use crate::{
    Card, CardSet, Cpu, Pattern, Result, Stop,
    error::{refuse, reserved},
    limits,
    random::{Seed, deck::Deck},
};

impl CardSet {
    /// The cards of [`Self::random`], less each that is a duplicate or twin of an earlier one, and
    /// how many were passed over. Strips would not survive that, so it is not for tickets.
    pub fn distinct(
        pattern: &Pattern,
        count: usize,
        seed: u64,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<(Self, u64)> {
        limits::check_cards(count)?;
        let variant = pattern.variant();
        if variant.is_ticket() {
            refuse!("tickets come in whole strips, so none can be passed over");
        }
        let (mut deck, mut dealt) = (Deck::new(Seed { seed, variant }, cpu), Vec::new());
        deck.deal(usize::MAX, &mut dealt);
        let kinds = Kinds::new(pattern);
        let room = kinds.count(dealt[0], count, stop)?;
        if room < count {
            refuse!(
                "{variant} has only {room} different cards for this pattern, not {count}: deal \
                 fewer, or use more balls or words"
            );
        }
        let (mut kept, mut passed_over) = (Kept::new(kinds, count)?, 0);
        loop {
            stop.check()?;
            for card in dealt.drain(..) {
                passed_over += u64::from(!kept.add(card)?);
                if kept.cards.len() == count {
                    return Ok((Self::of_valid(variant, kept.cards, stop)?, passed_over));
                }
            }
            deck.deal(usize::MAX, &mut dealt);
        }
    }
}

/// The cards so far. A card's kind is worked out only once another holds the same balls.
struct Kept {
    kinds: Kinds,
    cards: Vec<Card>,
    /// For each set of balls, the place of the first card that holds it, until its kind is seen.
    firsts: HashMap<u128, Option<u32>>,
    seen: HashSet<u128>,
}

impl Kept {
    fn new(kinds: Kinds, count: usize) -> Result<Self> {
        let mut firsts = HashMap::new();
        firsts.try_reserve(count)?;
        Ok(Self { kinds, cards: reserved(count)?, firsts, seen: HashSet::new() })
    }

    /// Keeps a card if it is of a new kind, and tells whether it was.
    fn add(&mut self, card: Card) -> Result<bool> {
        let is_new = match self.firsts.get_mut(&card.balls()) {
            None => {
                self.firsts.insert(card.balls(), Some(self.cards.len() as u32));
                true
            }
            Some(first) => {
                self.seen.try_reserve(2)?;
                self.seen.extend(first.take().map(|at| self.kinds.of(&self.cards[at as usize])));
                self.seen.insert(self.kinds.of(&card))
            }
        };
        if is_new {
            self.cards.push(card);
        }
        Ok(is_new)
    }
}
