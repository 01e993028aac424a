//! 90-ball tickets, in strips of six that are exactly uniform.
//!
//! Shuffling and repairing would be biased, so strips are counted. Once each column's balls are
//! shuffled, a ticket is a *plan* (how many balls each column gives) and a layout of those in
//! rows. A plan is chosen in proportion to the strips that begin with it.

use std::{collections::HashMap, sync::LazyLock};

use super::{Purpose, Seed, generator::Xoshiro};
use crate::{Card, Variant};

const VARIANT: Variant = Variant::Ball90;
const COLUMNS: usize = VARIANT.columns();
const ROWS: usize = VARIANT.grid().rows;
const PER_ROW: usize = VARIANT.grid().columns;
/// The tickets that hold every ball once.
pub const STRIP: usize = VARIANT.balls() / VARIANT.slots();
/// Makes each plan's weight a whole number, and keeps all their sums below 2^102.
const SCALE: u128 = 96;

/// One number for each column.
type Columns = [u8; COLUMNS];

struct Plan {
    /// For each column, by balls left: its place in a layout.
    places: Columns,
    /// The columns that give three balls.
    full: u8,
    next: u16,
}

/// The plans that can follow some counts of balls left, and the running sum of their weights.
struct Choice {
    plans: Vec<Plan>,
    ends: Vec<u128>,
}

struct Counts {
    /// By the number of full columns: the rows that each column fills, as bits. Columns with
    /// fewer balls come first.
    layouts: [Vec<Columns>; ROWS + 1],
    /// The first is for an empty strip, and the last for a whole one.
    choices: Vec<Choice>,
}

static COUNTS: LazyLock<Counts> = LazyLock::new(Counts::new);

/// Every list of one of three values for each column, in rising order.
fn ternary() -> impl Iterator<Item = Columns> {
    let digit = |number: u32, column| (number / 3_u32.pow((COLUMNS - 1 - column) as u32) % 3) as u8;
    (0..3_u32.pow(COLUMNS as u32)).map(move |number| std::array::from_fn(|at| digit(number, at)))
}

fn factorial(n: usize) -> u128 {
    (1..=n as u128).product()
}

fn whole() -> Columns {
    std::array::from_fn(|column| VARIANT.column(column).len() as u8)
}

/// For each column, how many others have a smaller key. The keys differ.
#[inline(always)]
fn ranks(key: impl Fn(usize) -> u8) -> Columns {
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
        let mut layouts: [Vec<Columns>; ROWS + 1] = Default::default();
        for counts in all.iter().filter(|counts| counts.is_sorted()) {
            let rows = [[0b001, 0b010, 0b100], [0b011, 0b101, 0b110], [0b111, 0, 0]];
            let filled = |picks: Columns| -> Columns {
                std::array::from_fn(|at| rows[usize::from(counts[at]) - 1][usize::from(picks[at])])
            };
            let is_even = |layout: &Columns| {
                (0..ROWS)
                    .all(|row| layout.iter().filter(|&&c| c >> row & 1 == 1).count() == PER_ROW)
            };
            layouts[full(counts)] = ternary().map(filled).filter(is_even).collect();
        }
        let end = Choice { plans: Vec::new(), ends: vec![1] };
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
        let mut choice = Choice { plans: Vec::new(), ends: Vec::new() };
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
            choice.ends.push(choice.total() + ways * self.choices[usize::from(next)].total());
            let places = ranks(|at| counts[at] << 4 | at as u8);
            choice.plans.push(Plan { places, full: full(counts) as u8, next });
        }
        known.insert(left, self.choices.len() as u16);
        self.choices.push(choice);
        known[&left]
    }
}

impl Choice {
    fn total(&self) -> u128 {
        self.ends.last().copied().unwrap_or(0)
    }
}

fn full(counts: &Columns) -> usize {
    counts.iter().filter(|&&count| usize::from(count) == ROWS).count()
}

/// Deals tickets, strip after strip.
pub struct Tickets {
    generator: Xoshiro,
    /// The shuffled balls of each column, with room to read three from anywhere.
    balls: [[u8; 16]; COLUMNS],
    left: Columns,
    choice: usize,
}

impl Tickets {
    /// Those of one strip of a set, or of one game.
    pub fn new(seed: u64, purpose: Purpose, number: u64) -> Self {
        let generator = Xoshiro::new(Seed { seed, variant: VARIANT }, purpose, number, 0);
        Self { generator, balls: [[0; 16]; COLUMNS], left: [0; COLUMNS], choice: 0 }
    }

    /// The next ticket.
    pub fn deal(&mut self) -> Card {
        let Counts { layouts, choices } = &*COUNTS;
        if self.choice == 0 {
            (self.left, self.choice) = (whole(), choices.len() - 1);
            for (column, balls) in self.balls.iter_mut().enumerate() {
                *balls = std::array::from_fn(|at| VARIANT.column(column).start() + at as u8);
                self.generator.shuffle(&mut balls[..usize::from(self.left[column])]);
            }
        }
        let mut ties: Columns = std::array::from_fn(|column| column as u8);
        self.generator.shuffle(&mut ties);
        let ranks = ranks(|column| self.left[column] << 4 | ties[column]);
        let choice = &choices[self.choice];
        let number = self.generator.below_wide(choice.total());
        let plan = &choice.plans[choice.ends.partition_point(|&end| end <= number)];
        let layouts = &layouts[usize::from(plan.full)];
        let layout = layouts[self.generator.below(layouts.len() as u64) as usize];
        self.choice = plan.next.into();
        // Each row's numbers as the bytes of a word, put in from the right, with no branch.
        let mut rows = [0_u64; ROWS];
        for column in (0..COLUMNS).rev() {
            let filled = layout[usize::from(plan.places[usize::from(ranks[column])])];
            let count = (filled & 1) + (filled >> 1 & 1) + (filled >> 2);
            self.left[column] -= count;
            let taken = &self.balls[column][usize::from(self.left[column])..][..ROWS];
            let [a, b, c] = [0, 1, 2].map(|k| taken[k] | u8::from(k as u8 >= count).wrapping_neg());
            let sorted = [a.min(b).min(c), a.max(b).min(c).max(a.min(b)), a.max(b).max(c), 0];
            let mut rising = u32::from_le_bytes(sorted);
            for (at, row) in rows.iter_mut().enumerate() {
                let shift = (filled >> at & 1) * 8;
                *row = *row << shift | u64::from(rising & ((1 << shift) - 1));
                rising >>= shift;
            }
        }
        let numbers = rows.iter().rev().fold(0, |all, &row| all << (8 * PER_ROW) | u128::from(row));
        Card::new(VARIANT, &numbers.to_le_bytes())
    }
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
        let total = COUNTS.choices.last().unwrap().total();
        for prime in [(1 << 61) - 1, (1 << 31) - 1, 1_000_000_007] {
            let strips =
                STRIPS.bytes().fold(0, |n, digit| (n * 10 + u128::from(digit - b'0')) % prime);
            let ours = whole().iter().fold(total % prime, |n, &k| n * factorial(k.into()) % prime);
            assert_eq!(ours, strips * SCALE.pow(STRIP as u32) % prime);
        }
    }
}
