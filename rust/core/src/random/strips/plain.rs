//! One ticket at a time: the reference for the vector form.

use super::counts::{COLUMNS, COUNTS, Columns, Counts, PER_ROW, ROWS, VARIANT, ranks, whole};
use crate::{
    Card,
    random::{Purpose, Seed, Xoshiro},
};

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
        let number = self.generator.below_wide(choice.total);
        let plan = choice.plan(number);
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
