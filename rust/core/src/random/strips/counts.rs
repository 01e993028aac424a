//! The ways to finish a strip, counted for each number of balls that the columns have left.

use std::{collections::HashMap, sync::LazyLock};

use crate::Variant;

pub(super) const VARIANT: Variant = Variant::Ball90;
pub(super) const COLUMNS: usize = VARIANT.columns();
pub(super) const ROWS: usize = VARIANT.grid().rows;
pub(super) const PER_ROW: usize = VARIANT.grid().columns;
/// The tickets that hold every ball once.
pub const STRIP: usize = VARIANT.balls() / VARIANT.slots();
/// Makes each plan's weight a whole number, and keeps all their sums below 2^102.
const SCALE: u128 = 96;

/// One number for each column.
pub(super) type Columns = [u8; COLUMNS];
/// The same, and then zeros up to the size of a vector.
pub(super) type Padded = [u8; 16];

pub(super) struct Plan {
    /// For each column, by balls left: its place in a layout.
    pub places: Padded,
    /// The columns that give three balls.
    pub full: u8,
    pub next: u16,
}

/// The plans that can follow some counts of balls left, and the running sum of their weights.
pub(super) struct Choice {
    plans: Vec<Plan>,
    ends: Vec<u128>,
    pub total: u128,
    /// For the top byte of a number: the first plan that it can stand for. This saves a search.
    guide: [u16; 256],
}

pub(super) struct Counts {
    /// By the number of full columns: the rows that each column fills, as bits. Columns with
    /// fewer balls come first.
    pub layouts: [Vec<Padded>; ROWS + 1],
    /// The first is for an empty strip, and the last for a whole one.
    pub choices: Vec<Choice>,
}

pub(super) static COUNTS: LazyLock<Counts> = LazyLock::new(Counts::new);

/// Every list of one of three values for each column, in rising order.
fn ternary() -> impl Iterator<Item = Columns> {
    let digit = |number: u32, column| (number / 3_u32.pow((COLUMNS - 1 - column) as u32) % 3) as u8;
    (0..3_u32.pow(COLUMNS as u32)).map(move |number| std::array::from_fn(|at| digit(number, at)))
}

fn padded(columns: Columns) -> Padded {
    std::array::from_fn(|at| columns.get(at).copied().unwrap_or(0))
}

fn factorial(n: usize) -> u128 {
    (1..=n as u128).product()
}

pub(super) fn whole() -> Columns {
    std::array::from_fn(|column| VARIANT.column(column).len() as u8)
}

/// For each column, how many others have a smaller key. The keys differ.
#[inline(always)]
pub(super) fn ranks(key: impl Fn(usize) -> u8) -> Columns {
    let keys: [u8; 16] = std::array::from_fn(|at| if at < COLUMNS { key(at) } else { 0 });
    let mut ranks = [0_u8; 16];
    for other in &keys[..COLUMNS] {
        ranks.iter_mut().zip(&keys).for_each(|(rank, key)| *rank += u8::from(other < key));
    }
    std::array::from_fn(|column| ranks[column])
}

impl Counts {
    fn new() -> Self {
        let is_ticket = |counts: &Columns| counts.iter().sum::<u8>() == (ROWS * PER_ROW) as u8;
        let all: Vec<Columns> =
            ternary().map(|spare| spare.map(|n| n + 1)).filter(is_ticket).collect();
        let mut layouts: [Vec<Padded>; ROWS + 1] = Default::default();
        for counts in all.iter().filter(|counts| counts.is_sorted()) {
            let rows = [[0b001, 0b010, 0b100], [0b011, 0b101, 0b110], [0b111, 0, 0]];
            let filled = |picks: Columns| -> Columns {
                std::array::from_fn(|at| rows[usize::from(counts[at]) - 1][usize::from(picks[at])])
            };
            let is_even = |layout: &Columns| {
                (0..ROWS)
                    .all(|row| layout.iter().filter(|&&c| c >> row & 1 == 1).count() == PER_ROW)
            };
            layouts[full(counts)] = ternary().map(filled).filter(is_even).map(padded).collect();
        }
        let end = Choice::new(Vec::new(), vec![1]);
        let mut counts = Self { layouts, choices: vec![end] };
        counts.add(whole(), &all, &mut HashMap::from([([0; COLUMNS], 0)]));
        counts
    }

    /// Counts the ways to finish a strip with these balls left, and returns the choice's place.
    fn add(
        &mut self,
        mut left: Columns,
        all: &[Columns],
        known: &mut HashMap<Columns, u16>,
    ) -> u16 {
        left.sort_unstable();
        if let Some(&place) = known.get(&left) {
            return place;
        }
        let later = left.iter().sum::<u8>() / (ROWS * PER_ROW) as u8 - 1;
        let (mut plans, mut ends, mut total) = (Vec::new(), Vec::new(), 0);
        for counts in all {
            let pairs: [(u8, u8); COLUMNS] = std::array::from_fn(|at| (left[at], counts[at]));
            let can_finish = |&(left, count): &(u8, u8)| {
                (later + count..=ROWS as u8 * later + count).contains(&left)
            };
            // Columns with equally many balls left are shuffled, so one order stands for all.
            if !pairs.is_sorted() || !pairs.iter().all(can_finish) {
                continue;
            }
            let orders = |is_alike: fn(&(u8, u8), &(u8, u8)) -> bool| -> u128 {
                pairs.chunk_by(is_alike).map(|run| factorial(run.len())).product()
            };
            // So many shuffles of the balls give one and the same ticket.
            let repeats: u128 = counts.iter().map(|&count| factorial(count.into())).product();
            let weight = self.layouts[full(counts)].len() as u128 * SCALE / repeats;
            let next = self.add(pairs.map(|(left, count)| left - count), all, known);
            let ways = orders(|a, b| a.0 == b.0) / orders(|a, b| a == b) * weight;
            total += ways * self.choices[usize::from(next)].total;
            ends.push(total);
            let places = padded(ranks(|at| counts[at] << 4 | at as u8));
            plans.push(Plan { places, full: full(counts) as u8, next });
        }
        known.insert(left, self.choices.len() as u16);
        self.choices.push(Choice::new(plans, ends));
        known[&left]
    }
}

impl Choice {
    fn new(plans: Vec<Plan>, ends: Vec<u128>) -> Self {
        let total = ends.last().copied().unwrap_or(0);
        let first =
            |top: usize| ends.partition_point(|&end| end <= (top as u128) << low_bits(total));
        Self { guide: std::array::from_fn(|top| first(top) as u16), plans, ends, total }
    }

    /// The plan for a number below the total.
    #[inline(always)]
    pub(super) fn plan(&self, number: u128) -> &Plan {
        let mut at = usize::from(self.guide[usize::from((number >> low_bits(self.total)) as u8)]);
        while self.ends[at] <= number {
            at += 1;
        }
        &self.plans[at]
    }
}

/// The bits of a total that lie below its top eight.
#[inline(always)]
fn low_bits(total: u128) -> u32 {
    (u128::BITS - u8::BITS).saturating_sub(total.leading_zeros())
}

fn full(counts: &Columns) -> usize {
    counts.iter().filter(|&&count| usize::from(count) == ROWS).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ordered strips, from a separate calculation in whole numbers of any size.
    const STRIPS: &str =
        "467711541132248468278363019351514108076722415153589853880320000000000000000000";

    #[test]
    fn every_strip_is_counted_once() {
        assert_eq!(COUNTS.layouts.each_ref().map(Vec::len), [1710, 639, 240, 90]);
        let total = COUNTS.choices.last().unwrap().total;
        for prime in [(1 << 61) - 1, (1 << 31) - 1, 1_000_000_007] {
            let strips =
                STRIPS.bytes().fold(0, |n, digit| (n * 10 + u128::from(digit - b'0')) % prime);
            let ours = whole().iter().fold(total % prime, |n, &k| n * factorial(k.into()) % prime);
            assert_eq!(ours, strips * SCALE.pow(STRIP as u32) % prime);
        }
    }
}
