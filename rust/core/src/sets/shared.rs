//! Counts the pairs of shapes, on any cards, that hold the same balls.
//!
//! A shape's *key* is its balls, as bits. Equal keys are found by sorting. If they are too many to
//! sort at once, they are parted by their lowest ball, then by the next, and so on. A part visits
//! only the cards that have a key in it, so the work stays in proportion to the keys.

use crate::{
    Card, Result, Stop,
    error::reserved,
    rules::variant::{MOST_BALLS, MOST_SLOTS},
};

/// The keys that are sorted at once, which bounds the memory.
const AT_ONCE: usize = 1 << 23;

pub(super) fn pairs(count: usize) -> u64 {
    count as u64 * (count as u64).saturating_sub(1) / 2
}

/// The shapes are lists of equally many slots.
pub(super) fn equal_pairs(cards: &[Card], shapes: &[Vec<usize>], stop: &Stop) -> Result<u64> {
    equal_pairs_in_parts(cards, shapes, AT_ONCE, stop)
}

fn equal_pairs_in_parts(
    cards: &[Card],
    shapes: &[Vec<usize>],
    at_once: usize,
    stop: &Stop,
) -> Result<u64> {
    let masks: Vec<u32> =
        shapes.iter().map(|slots| slots.iter().map(|slot| 1 << slot).sum()).collect();
    let mut all =
        Part { lowest: 0, keys: cards.len() * shapes.len(), cards: reserved(cards.len())? };
    all.cards.extend(0..cards.len() as u32);
    let (search, mut open, mut keys, mut found) =
        (Search { cards, shapes, masks, stop }, vec![all], Vec::new(), 0);
    while let Some(part) = open.pop() {
        if part.lowest.count_ones() as usize == shapes[0].len() {
            found += pairs(part.keys);
        } else if part.keys > at_once {
            open.extend(search.split(&part)?);
        } else {
            keys.clear();
            keys.try_reserve_exact(part.keys)?;
            search.visit(&part, |_, key| {
                keys.push(key);
                Ok(())
            })?;
            stop.sort(&mut keys)?;
            found += keys.chunk_by(|a, b| a == b).map(|run| pairs(run.len())).sum::<u64>();
        }
    }
    Ok(found)
}

/// The keys whose lowest balls are these: their number, and the places of the cards that have any.
struct Part {
    lowest: u128,
    keys: usize,
    cards: Vec<u32>,
}

struct Search<'a> {
    cards: &'a [Card],
    shapes: &'a [Vec<usize>],
    /// For each shape, a bit for each of its slots.
    masks: Vec<u32>,
    stop: &'a Stop,
}

impl Search<'_> {
    /// Visits each key of a part, with the place of its card.
    fn visit(&self, part: &Part, mut visit: impl FnMut(u32, u128) -> Result<()>) -> Result<()> {
        let highest = part.lowest.checked_ilog2().unwrap_or(0) as u8;
        for &place in &part.cards {
            self.stop.check()?;
            let card = &self.cards[place as usize];
            // Of the slots with balls up to the highest, a shape must have just those of the part.
            let (mut low, mut wanted) = (0_u32, 0_u32);
            if highest > 0 {
                for (slot, &ball) in
                    (0..MOST_SLOTS).zip(card.numbers()).filter(|&(_, &ball)| ball <= highest)
                {
                    low |= 1 << slot;
                    wanted |= u32::from(part.lowest >> ball & 1 == 1) << slot;
                }
            }
            for (slots, mask) in self.shapes.iter().zip(&self.masks) {
                if mask & low == wanted {
                    visit(place, card.balls_in(slots))?;
                }
            }
        }
        Ok(())
    }

    /// A part for each ball that comes next in some key.
    fn split(&self, part: &Part) -> Result<Vec<Part>> {
        let empty =
            |ball: usize| Part { lowest: part.lowest | 1 << ball, keys: 0, cards: Vec::new() };
        let mut parts: Vec<Part> = (0..=MOST_BALLS).map(empty).collect();
        self.visit(part, |place, key| {
            let next = &mut parts[(key ^ part.lowest).trailing_zeros() as usize];
            next.keys += 1;
            if next.cards.last() != Some(&place) {
                next.cards.try_reserve(1)?;
                next.cards.push(place);
            }
            Ok(())
        })?;
        parts.retain(|part| part.keys > 1);
        Ok(parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CardSet, Cpu, Variant};

    #[test]
    fn any_parts_find_the_pairs_that_comparing_all_keys_does() {
        let shapes = [vec![0, 5, 8], vec![1, 6, 7], vec![0, 1, 2], vec![2, 5, 8]];
        for variant in Variant::NAMED.into_iter().chain(Variant::named("3x3 of 120")) {
            let set = CardSet::random(variant, 400, 1, Cpu::best(), &Stop::default()).unwrap();
            let cards = [set.cards(), &[set.cards()[0]; 40]].concat();
            let keys: Vec<u128> = cards
                .iter()
                .flat_map(|card| shapes.iter().map(|slots| card.balls_in(slots)))
                .collect();
            let later_equals =
                |at: usize| keys[at + 1..].iter().filter(|&&key| key == keys[at]).count();
            let expected = (0..keys.len()).map(later_equals).sum::<usize>() as u64;
            for at_once in [0, 30, 300, AT_ONCE] {
                assert_eq!(
                    equal_pairs_in_parts(&cards, &shapes, at_once, &Stop::default()),
                    Ok(expected)
                );
            }
        }
    }
}
