//! Random cards of which no two are duplicates or twins.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::{
    Card, CardSet, Cpu, Pattern, Result, Stop,
    error::{refuse, reserved},
    exact::binomials,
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

/// Duplicates and twins are of one *kind*: they hold the same balls, and their shapes make the same
/// sets of those.
struct Kinds {
    /// The slots of each shape.
    shapes: Vec<Vec<usize>>,
}

impl Kinds {
    fn new(pattern: &Pattern) -> Self {
        let slots = |&shape| pattern.variant().slots_of(shape).collect();
        Self { shapes: pattern.shapes().iter().map(slots).collect() }
    }

    /// A hash of its kind, which may have thousands of sets. A sum does not depend on their order.
    fn of(&self, card: &Card) -> u128 {
        let sets = self.shapes.iter().map(|slots| scrambled(card.balls_in(slots)));
        sets.fold(scrambled(!card.balls()), u128::wrapping_add)
    }

    /// How many there are, or any number from `enough` on.
    ///
    /// Every choice of balls has equally many. Those of one card's balls are all reached by
    /// swapping two balls of a column, again and again.
    fn count(&self, card: Card, enough: usize, stop: &Stop) -> Result<usize> {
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
