//! What a card set has in common with itself, beside what random cards would have.

use std::collections::BTreeMap;

use crate::{
    Card, CardSet, Mask, Pattern, Result, Stop,
    ball::{BALLS, PER_COLUMN},
    error::reserved,
    exact::binomials,
    rules::card::{HEIGHTS, slots_of},
};

/// The keys that are sorted at once, which bounds the memory and the time between stop checks.
const PASS: usize = 1 << 23;

/// A count, and its mean over random sets of the same size.
#[derive(Debug, Clone, Copy, Default)]
pub struct Count {
    /// In this set.
    pub found: u64,
    /// By chance.
    pub expected: f64,
}

/// The findings on one set.
#[derive(Debug, Clone)]
pub struct Audit {
    /// Groups of cards with the same face, by their places in the set.
    pub duplicates: Vec<Vec<usize>>,
    /// Pairs of winning shapes, on two cards, that hold the same balls.
    pub shared_shapes: Count,
    /// Columns whose numbers rise or fall from top to bottom.
    pub sorted_columns: Count,
    /// The cards that hold each ball, from ball 1.
    pub balls: [Count; BALLS],
    /// The chance that a random set has ball frequencies at least this uneven.
    pub ball_p_value: f64,
}

/// Audits a set for one pattern.
pub fn audit(set: &CardSet, pattern: &Pattern, stop: &Stop) -> Result<Audit> {
    let cards = set.cards();
    let balls = ball_counts(cards);
    Ok(Audit {
        duplicates: duplicates(cards)?,
        shared_shapes: shared_shapes(cards, pattern, stop)?,
        sorted_columns: sorted_columns(cards),
        ball_p_value: if cards.is_empty() { 1.0 } else { ball_p_value(&balls, cards.len()) },
        balls,
    })
}

fn duplicates(cards: &[Card]) -> Result<Vec<Vec<usize>>> {
    let face = |card: &Card| {
        (0..card.0.len()).fold(0, |key, slot| key << 4 | u128::from(card.index(slot)))
    };
    let mut keys = reserved(cards.len())?;
    keys.extend(cards.iter().zip(0..).map(|(card, place)| face(card) << 32 | place));
    keys.sort_unstable();
    let runs = keys.chunk_by(|a, b| a >> 32 == b >> 32).filter(|run| run.len() > 1);
    let mut groups: Vec<Vec<usize>> =
        runs.map(|run| run.iter().map(|&key| key as u32 as usize).collect()).collect();
    groups.sort_unstable();
    Ok(groups)
}

fn shared_shapes(cards: &[Card], pattern: &Pattern, stop: &Stop) -> Result<Count> {
    // Only shapes with as many cells in each column can hold the same balls.
    let mut kinds: BTreeMap<[u32; 5], Vec<Vec<usize>>> = BTreeMap::new();
    for &shape in pattern.shapes() {
        let kind = [0, 1, 2, 3, 4]
            .map(|column| shape.count() - shape.without(Mask::column(column)).count());
        kinds.entry(kind).or_default().push(slots_of(shape).collect());
    }
    let (mut shared, choices) = (Count::default(), binomials(PER_COLUMN));
    for (kind, shapes) in kinds {
        let ball_sets: f64 = kind.iter().map(|&cells| choices[cells as usize]).product();
        shared.expected += pairs(cards.len()) as f64 * shapes.len().pow(2) as f64 / ball_sets;
        shared.found += equal_pairs(cards, &shapes, PASS, stop)?;
    }
    Ok(shared)
}

fn pairs(count: usize) -> u64 {
    count as u64 * (count as u64).saturating_sub(1) / 2
}

/// The pairs among these shapes of all the cards that hold the same balls.
fn equal_pairs(cards: &[Card], shapes: &[Vec<usize>], at_once: usize, stop: &Stop) -> Result<u64> {
    let passes = (cards.len() * shapes.len()).div_ceil(at_once) as u64;
    let (mut keys, mut found) = (Vec::new(), 0_u64);
    for pass in 0..passes {
        keys.clear();
        for card in cards {
            stop.check()?;
            keys.try_reserve(shapes.len())?;
            let balls = |slots: &Vec<usize>| slots.iter().map(|&slot| 1_u128 << card.0[slot]).sum();
            let pass_of =
                |key: u128| ((key ^ key >> 40) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
            keys.extend(
                shapes.iter().map(balls).filter(|&key| (pass_of(key) * passes) >> 32 == pass),
            );
        }
        keys.sort_unstable();
        found += keys.chunk_by(|a, b| a == b).map(|run| pairs(run.len())).sum::<u64>();
    }
    Ok(found)
}

fn sorted_columns(cards: &[Card]) -> Count {
    let (mut sorted, mut first) = (Count::default(), 0);
    for height in HEIGHTS {
        let columns = cards.iter().map(|card| &card.0[first..first + height]);
        let in_order =
            columns.filter(|column| column.is_sorted() || column.iter().rev().is_sorted());
        sorted.found += in_order.count() as u64;
        sorted.expected += 2.0 * cards.len() as f64 / (1..=height).product::<usize>() as f64;
        first += height;
    }
    sorted
}

fn ball_counts(cards: &[Card]) -> [Count; BALLS] {
    let expected =
        |ball: usize| (cards.len() * HEIGHTS[ball / PER_COLUMN]) as f64 / PER_COLUMN as f64;
    let mut counts = std::array::from_fn(|ball| Count { found: 0, expected: expected(ball) });
    for &ball in cards.iter().flat_map(|card| &card.0) {
        counts[usize::from(ball) - 1].found += 1;
    }
    counts
}

/// A chi-squared test with 14 degrees of freedom in each column. A card cannot hold a ball twice,
/// which narrows the spread from that of the usual test.
fn ball_p_value(balls: &[Count; BALLS], cards: usize) -> f64 {
    let term = |count: &Count| {
        let variance = count.expected * (1.0 - count.expected / cards as f64);
        (count.found as f64 - count.expected).powi(2) / variance
    };
    let half = balls.iter().map(term).sum::<f64>() * 14.0 / 15.0 / 2.0;
    // With 70 degrees of freedom, the tail is the first 35 terms of a Poisson series.
    let terms = (1..=35)
        .scan((-half).exp(), |term, k| Some(std::mem::replace(term, *term * half / f64::from(k))));
    terms.sum::<f64>().min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cpu;

    #[test]
    fn several_passes_find_the_same_pairs_as_one() {
        let set = CardSet::random(2000, 1, Cpu::best()).unwrap();
        let shapes = [vec![0, 5, 14, 19], vec![1, 6, 15, 20]];
        let count = |at_once| equal_pairs(set.cards(), &shapes, at_once, &Stop::default()).unwrap();
        assert!(count(PASS) > 100);
        assert_eq!(count(300), count(PASS));
    }
}
