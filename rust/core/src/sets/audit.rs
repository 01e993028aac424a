//! What a card set has in common with itself, beside what random cards would have.

use std::collections::BTreeMap;

pub use super::copies::{Copies, copies};
use super::shared::{equal_pairs, pairs};
use crate::fit::odd_columns;
use crate::{Card, CardSet, Cpu, Pattern, Result, Stop, Variant, exact::binomials, random::STRIP};

/// The shapes of the random tickets that show how often shapes are shared by chance.
const SAMPLE: usize = 300_000;

/// A count, and its mean over random sets of the same size.
#[derive(Debug, Clone, Copy, Default)]
pub struct Count {
    /// In this set.
    pub found: u64,
    /// By chance.
    pub expected: f64,
}

impl Count {
    /// Whether it is far from chance, by the Poisson deviance, which suits small means. A count of
    /// a pattern's `shapes` spreads more widely, since shapes that overlap are shared in clumps.
    pub fn is_unusual(self, shapes: usize) -> bool {
        /// So high that a normal set alarms no one: about 5.5 standard deviations.
        const DEVIANCE: f64 = 30.0;
        const SHAPES_PER_CLUMP: usize = 8;
        let (found, expected) = (self.found as f64, self.expected);
        let surprise = if self.found == 0 { 0.0 } else { found * (found / expected).ln() };
        2.0 * (surprise + expected - found) > DEVIANCE * (shapes / SHAPES_PER_CLUMP).max(1) as f64
    }
}

/// How many of so many random cards hold a ball, within three standard deviations of the mean.
pub fn usual_holders(mean: f64, cards: usize) -> (f64, f64) {
    let spread = 3.0 * holders_variance(mean, cards).sqrt();
    ((mean - spread).max(0.0), (mean + spread).min(cards as f64))
}

fn holders_variance(mean: f64, cards: usize) -> f64 {
    mean * (1.0 - mean / cards as f64)
}

/// The findings on one set.
#[derive(Debug, Clone)]
pub struct Audit {
    /// The cards that always win together.
    pub copies: Copies,
    /// Pairs of winning shapes, on two cards, that hold the same balls.
    pub shared_shapes: Count,
    /// Columns whose numbers rise or fall from top to bottom.
    pub sorted_columns: Count,
    /// The cards that hold each ball, from ball 1.
    pub balls: Vec<Count>,
    /// The chance that a random set has ball frequencies at least this uneven.
    pub ball_p_value: f64,
    /// How tickets depart from the usual ones.
    pub tickets: Option<Tickets>,
}

/// The findings that only tickets have.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tickets {
    /// Columns with no number.
    pub empty_columns: u64,
    /// Columns whose numbers do not rise from top to bottom.
    pub unsorted_columns: u64,
    /// Whether no six tickets, counted off in order, repeat a ball. The last strip may be short.
    pub forms_strips: bool,
}

/// Audits a set for one pattern.
pub fn audit(set: &CardSet, pattern: &Pattern, cpu: Cpu, stop: &Stop) -> Result<Audit> {
    let (variant, cards) = (set.variant(), set.cards());
    pattern.check_cards(variant)?;
    let balls = ball_counts(variant, cards);
    let tickets = variant.is_ticket().then(|| tickets(cards, stop)).transpose()?;
    Ok(Audit {
        copies: copies(set, pattern, stop)?,
        shared_shapes: match tickets {
            Some(tickets) => shared_on_tickets(cards, tickets.forms_strips, pattern, cpu, stop)?,
            None => shared_on_cards(cards, pattern, stop)?,
        },
        sorted_columns: match tickets {
            Some(Tickets { empty_columns, unsorted_columns, .. }) => {
                let columns = (cards.len() * variant.columns()) as u64;
                Count {
                    found: columns - empty_columns - unsorted_columns,
                    expected: columns as f64,
                }
            }
            None => sorted_columns(variant, cards),
        },
        // Where every card holds every ball, nothing is left to chance.
        ball_p_value: if cards.is_empty() || variant.slots() == variant.balls() {
            1.0
        } else {
            ball_p_value(variant, &balls, cards.len())
        },
        balls,
        tickets,
    })
}

fn tickets(cards: &[Card], stop: &Stop) -> Result<Tickets> {
    let is_strip = |strip: &[Card]| {
        let balls = strip.iter().fold(0, |balls, ticket| balls | ticket.balls());
        balls.count_ones() as usize == strip.len() * strip[0].numbers().len()
    };
    let mut found =
        Tickets { forms_strips: cards.chunks(STRIP).all(is_strip), ..Tickets::default() };
    for ticket in cards {
        stop.check()?;
        let (empty, unsorted) = odd_columns(ticket.numbers());
        found.empty_columns += empty;
        found.unsorted_columns += unsorted;
    }
    Ok(found)
}

/// The slots of the shapes, grouped so that only those of one `kind` can hold the same balls.
fn by_kind<K: Ord>(
    pattern: &Pattern,
    kind: impl Fn(&[usize]) -> K,
) -> BTreeMap<K, Vec<Vec<usize>>> {
    let mut kinds = BTreeMap::<K, Vec<_>>::new();
    for &shape in pattern.shapes() {
        let slots: Vec<usize> = pattern.variant().slots_of(shape).collect();
        kinds.entry(kind(&slots)).or_default().push(slots);
    }
    kinds
}

fn shared_on_cards(cards: &[Card], pattern: &Pattern, stop: &Stop) -> Result<Count> {
    let variant = pattern.variant();
    let pools = variant.pools().len();
    let cells_by_pool = |slots: &[usize]| -> Vec<usize> {
        let cells = |balls| slots.iter().filter(|&&slot| variant.range(slot) == balls).count();
        (0..pools).map(|pool| cells(variant.column(pool))).collect()
    };
    let (mut shared, choices) = (Count::default(), binomials(variant.column(0).len()));
    for (kind, shapes) in by_kind(pattern, cells_by_pool) {
        let ball_sets: f64 = kind.iter().map(|&cells| choices[cells] as f64).product();
        shared.expected += pairs(cards.len()) as f64 * shapes.len().pow(2) as f64 / ball_sets;
        shared.found += equal_pairs(cards, &shapes, stop)?;
    }
    Ok(shared)
}

/// No formula gives the chance that two tickets share a shape, so it is measured on random strips.
/// It is at least what it would be if all sets of balls were equally likely.
fn shared_on_tickets(
    cards: &[Card],
    forms_strips: bool,
    pattern: &Pattern,
    cpu: Cpu,
    stop: &Stop,
) -> Result<Count> {
    let apart = |count: usize| {
        (pairs(count) - (count / STRIP) as u64 * pairs(STRIP) - pairs(count % STRIP)) as f64
    };
    let (variant, size) = (pattern.variant(), (SAMPLE / pattern.shapes().len()).clamp(600, 60_000));
    let sample = CardSet::random(variant, size, 0, cpu, stop)?;
    let chances = if forms_strips { apart(cards.len()) } else { pairs(cards.len()) as f64 };
    let mut shared = Count::default();
    for (balls, shapes) in by_kind(pattern, <[usize]>::len) {
        let least = shapes.len().pow(2) as f64 / binomials(variant.balls())[balls] as f64;
        let seen = equal_pairs(sample.cards(), &shapes, stop)? as f64 / apart(size);
        shared.expected += chances * seen.max(least);
        shared.found += equal_pairs(cards, &shapes, stop)?;
    }
    Ok(shared)
}

fn sorted_columns(variant: Variant, cards: &[Card]) -> Count {
    let (mut sorted, mut first) = (Count::default(), 0);
    for height in (0..variant.columns()).map(|column| variant.height(column)) {
        let columns = cards.iter().map(|card| &card.slots[first..first + height]);
        // Counting the rises has no branch to mispredict.
        let rises = |column: &[u8]| column.windows(2).filter(|pair| pair[0] < pair[1]).count();
        let in_order = columns.filter(|column| [0, height - 1].contains(&rises(column)));
        sorted.found += in_order.count() as u64;
        sorted.expected += 2.0 * cards.len() as f64 / (1..=height).product::<usize>() as f64;
        first += height;
    }
    sorted
}

fn ball_counts(variant: Variant, cards: &[Card]) -> Vec<Count> {
    let mut counts = Vec::new();
    for (cells, balls) in variant.pools() {
        let expected = (cards.len() * cells) as f64 / balls as f64;
        counts.extend(std::iter::repeat_n(Count { found: 0, expected }, balls));
    }
    for &ball in cards.iter().flat_map(Card::numbers) {
        counts[usize::from(ball) - 1].found += 1;
    }
    counts
}

/// A chi-squared test, which loses a degree of freedom in each pool of balls. A card cannot hold a
/// ball twice, which narrows the spread from that of the usual test.
fn ball_p_value(variant: Variant, balls: &[Count], cards: usize) -> f64 {
    let term = |count: &Count| {
        (count.found as f64 - count.expected).powi(2) / holders_variance(count.expected, cards)
    };
    let freedom = balls.len() - variant.pools().len();
    let pool = variant.pools()[0].1 as f64;
    let half = balls.iter().map(term).sum::<f64>() * (pool - 1.0) / pool / 2.0;
    // Each two more degrees of freedom add one term of a Poisson series to the tail.
    let first = (freedom % 2) as f64 / 2.0;
    let mut tail = if first == 0.0 { 0.0 } else { libm::erfc(half.sqrt()) };
    let mut term = (-half).exp() * half.powf(first) / libm::tgamma(first + 1.0);
    for k in 1..=freedom / 2 {
        tail += term;
        term = term * half / (first + k as f64);
    }
    tail.min(1.0)
}
