//! The face of one card or ticket.

use std::hint::select_unpredictable;

use super::fit::{SHIFTED, is_one_column_early};
use super::variant::MOST_SLOTS;
use crate::{Mask, Variant};

/// The numbers of a card, slot by slot. They need not obey the rules: see [`Card::is_valid`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    /// Those past the variant's slots are 0.
    pub(crate) slots: [u8; MOST_SLOTS],
    pub(crate) variant: Variant,
}

impl Card {
    /// Takes the numbers column by column, or a ticket's row by row. Any that are lacking are 0.
    #[inline]
    pub fn new(variant: Variant, numbers: &[u8]) -> Self {
        let (mut slots, count) = ([0; MOST_SLOTS], numbers.len().min(variant.slots()));
        slots[..count].copy_from_slice(&numbers[..count]);
        Self { slots, variant }
    }

    /// Takes the printed cells row by row, with 0 for a free or blank one. The error is for cells
    /// that no list of numbers can stand for, and is worded to follow "has".
    pub fn from_cells(variant: Variant, cells: &[u8]) -> Result<Self, String> {
        let (mut numbers, mut faults) = (Vec::with_capacity(MOST_SLOTS), Vec::new());
        if variant.is_ticket() {
            for (row, cells) in (1..).zip(cells.chunks(variant.columns())) {
                let filled = cells.iter().enumerate().filter(|&(_, &number)| number != 0);
                let (count, wanted) = (filled.clone().count(), variant.grid().columns);
                if count != wanted {
                    let noun = if count == 1 { "number" } else { "numbers" };
                    faults.push(format!("{count} {noun} in row {row}, not {wanted}"));
                }
                for (column, &number) in filled {
                    numbers.push(number);
                    if !variant.column(column).contains(&number) {
                        let is_shifted = is_one_column_early(variant, number, column);
                        let unless = if is_shifted { SHIFTED } else { "" };
                        faults.push(misplaced(variant, number, row - 1, column) + unless);
                    }
                }
            }
        } else {
            let number = |cell: &Mask| cells.get(cell.bits().trailing_zeros() as usize).copied();
            numbers.extend(variant.cells().iter().filter_map(number));
            if let Some(centre @ 1..) = number(&variant.free()) {
                faults.push(format!("{centre} in the centre, not 0"));
            }
        }
        if faults.is_empty() { Ok(Self::new(variant, &numbers)) } else { Err(faults.join(", ")) }
    }

    /// Its variant.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The number in each slot.
    #[inline]
    pub fn numbers(&self) -> &[u8] {
        &self.slots[..self.variant.slots()]
    }

    /// For each slot, its place among the printed cells, which run row by row. A ticket's row
    /// whose numbers are not in rising columns is printed squeezed.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        let (variant, width) = (self.variant, self.variant.grid().columns);
        let is_spread = [0, 1, 2].map(|row| variant.is_ticket() && self.row_fits(row * width));
        self.numbers().iter().enumerate().map(move |(slot, &number)| {
            let (row, squeezed) = variant.place(slot);
            let column =
                is_spread.get(row).filter(|&&is| is).and_then(|_| variant.column_of(number));
            row * variant.columns() + column.unwrap_or(squeezed)
        })
    }

    /// Writes the numbers into the printed cells, and leaves the others as they are.
    pub fn print(&self, cells: &mut [u8]) {
        self.places().zip(self.numbers()).for_each(|(place, &number)| cells[place] = number);
    }

    /// Whether every number is in its column's range, and none repeats.
    pub fn is_valid(&self) -> bool {
        (0..self.variant.slots()).all(|slot| self.fits(slot))
            && self.balls().count_ones() as usize == self.variant.slots()
    }

    /// A bit for each of its numbers, which must be balls.
    #[inline]
    pub(crate) fn balls(&self) -> u128 {
        self.numbers().iter().fold(0, |balls, ball| balls | 1 << ball)
    }

    /// A bit for the ball in each of these slots.
    #[inline]
    pub(crate) fn balls_in(&self, slots: &[usize]) -> u128 {
        slots.iter().fold(0, |balls, &slot| balls | 1 << self.slots[slot])
    }

    fn row_fits(&self, first: usize) -> bool {
        (first..first + self.variant.grid().columns).all(|slot| self.fits(slot))
    }

    #[inline]
    fn fits(&self, slot: usize) -> bool {
        let (variant, number) = (self.variant, self.slots[slot]);
        if !variant.is_ticket() {
            return variant.range(slot).contains(&number);
        }
        follows(variant, number, (variant.place(slot).1 > 0).then(|| self.slots[slot - 1]))
    }

    /// Each thing that makes the card invalid, worded to follow "has".
    pub fn faults(&self) -> Vec<String> {
        let (variant, mut faults) = (self.variant, Vec::new());
        for (slot, &number) in self.numbers().iter().enumerate() {
            let (row, column) = variant.place(slot);
            let first = self.slots[..slot].iter().position(|&other| other == number);
            if let Some(first) = first.filter(|_| variant.range(slot).contains(&number)) {
                let (one, other) = (slot_name(variant, first), slot_name(variant, slot));
                faults.push(match (one.strip_prefix("cell "), other.strip_prefix("cell ")) {
                    (Some(one), Some(other)) => format!("{number} twice (cells {one} and {other})"),
                    _ => format!("{number} twice ({one}, and {other})"),
                });
            } else if self.fits(slot) {
            } else if !variant.is_ticket() {
                faults.push(misplaced(variant, number, row, column));
            } else if variant.column_of(number).is_none() {
                let (row, last) = (row + 1, variant.balls());
                faults.push(format!("{number} in row {row} (balls run from 1 to {last})"));
            } else {
                let (before, row) = (self.slots[slot - 1], row + 1);
                let rule = "a row has its numbers in rising columns";
                faults.push(format!("{number} after {before} in row {row} ({rule})"));
            }
        }
        faults
    }

    /// The cell that a number marks: the first that holds it. Zero marks nothing.
    #[inline]
    pub fn cell_of(&self, number: u8) -> Mask {
        // No CPU can guess whether a ball is on a card, so nothing here branches on it.
        let holds = |slot: usize| u32::from(self.slots[slot] == number) << slot;
        let slots = (0..MOST_SLOTS).fold(0, |slots, slot| slots | holds(slot));
        let cells = self.variant.cells();
        let first = cells[(slots.trailing_zeros() as usize).min(cells.len() - 1)];
        select_unpredictable((slots != 0) & (number != 0), first, Mask::EMPTY)
    }

    /// The numbers in these cells, slot by slot.
    pub fn numbers_in(&self, cells: Mask) -> Vec<u8> {
        self.variant.slots_of(cells).map(|slot| self.slots[slot]).collect()
    }
}

/// [`Card::cell_of`] as a table, for a card that is marked one number at a time.
#[derive(Clone, Copy)]
pub struct CellTable([u8; 128]);

impl CellTable {
    /// The place of a bit past those of a mask.
    const NO_CELL: u8 = 32;

    /// The table of a card. Its numbers must be below 128, as all balls are.
    pub fn of(card: &Card) -> Self {
        let mut bits = [Self::NO_CELL; 128];
        for (&number, cell) in card.numbers().iter().zip(card.variant.cells()).rev() {
            if let (1.., Some(bit)) = (number, bits.get_mut(usize::from(number))) {
                *bit = cell.bits().trailing_zeros() as u8;
            }
        }
        Self(bits)
    }

    /// The cell that a number marks.
    #[inline]
    pub fn cell_of(&self, number: i64) -> Mask {
        let bit = usize::try_from(number).ok().and_then(|number| self.0.get(number));
        Mask::from_bits(bit.map_or(0, |&bit| (1_u64 << bit) as u32))
    }
}

/// Whether a number can stand in a ticket's row after the one `before`, or at its start.
#[inline]
pub(super) fn follows(variant: Variant, number: u8, before: Option<u8>) -> bool {
    variant.column_of(number) > before.and_then(|before| variant.column_of(before))
}

/// What people call the cell of a slot: `cell B2`, `row 2, column 1`, or on a ticket `row 2`.
pub fn slot_name(variant: Variant, slot: usize) -> String {
    let (row, column) = variant.place(slot);
    match variant.letters().chars().nth(column) {
        Some(letter) => format!("cell {letter}{}", row + 1),
        None if variant.is_ticket() => format!("row {}", row + 1),
        None => format!("row {}, column {}", row + 1, column + 1),
    }
}

fn misplaced(variant: Variant, number: u8, row: usize, column: usize) -> String {
    let ((low, high), row) = (variant.column(column).into_inner(), row + 1);
    match variant.letters().chars().nth(column) {
        Some(letter) => format!("{number} under {letter} (cell {letter}{row} takes {low}-{high})"),
        None => format!("{number} in row {row}, column {} (which takes {low}-{high})", column + 1),
    }
}
