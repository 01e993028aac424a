//! The face of one card.

use crate::{
    Mask,
    ball::{LETTERS, PER_COLUMN, column_of, first_of},
};

/// The numbered cells of a card. A *slot* is a place in their list, which runs column by column.
pub const SLOTS: usize = 24;

/// The row and column of each slot.
pub const SLOT_CELLS: [(usize, usize); SLOTS] = {
    let mut cells = [(0, 0); SLOTS];
    let mut slot = 0;
    while slot < SLOTS {
        let place = if slot < SLOTS / 2 { slot } else { slot + 1 };
        cells[slot] = (place % 5, place / 5);
        slot += 1;
    }
    cells
};

/// The numbered cells in each column.
pub(crate) const HEIGHTS: [usize; 5] = [5, 5, 4, 5, 5];

#[inline(always)]
pub(crate) const fn slot_mask(slot: usize) -> Mask {
    Mask::cell(SLOT_CELLS[slot].0, SLOT_CELLS[slot].1)
}

#[inline(always)]
pub(crate) const fn slot_column(slot: usize) -> usize {
    SLOT_CELLS[slot].1
}

/// The slots of a shape, in order.
pub(crate) fn slots_of(shape: Mask) -> impl Iterator<Item = usize> {
    (0..SLOTS).filter(move |&slot| shape.contains(slot_mask(slot)))
}

/// 24 numbers, column by column. They need not obey the rules: see [`Card::is_valid`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub [u8; SLOTS]);

impl Card {
    /// Whether every number is in its column's range, and none repeats.
    pub fn is_valid(&self) -> bool {
        (0..SLOTS).all(|slot| self.fits(slot))
            && self.0.iter().fold(0_u128, |seen, ball| seen | 1 << ball).count_ones()
                == SLOTS as u32
    }

    #[inline]
    fn fits(&self, slot: usize) -> bool {
        column_of(self.0[slot]) == Some(slot_column(slot))
    }

    /// Each thing that makes the card invalid, worded to follow "has".
    pub fn faults(&self) -> Vec<String> {
        let name =
            |slot: usize| format!("{}{}", LETTERS[slot_column(slot)], SLOT_CELLS[slot].0 + 1);
        let mut faults = Vec::new();
        for (slot, &number) in self.0.iter().enumerate() {
            if !self.fits(slot) {
                let (letter, low) = (LETTERS[slot_column(slot)], first_of(slot_column(slot)));
                let (cell, high) = (name(slot), usize::from(low) + PER_COLUMN - 1);
                faults.push(format!("{number} under {letter} (cell {cell} takes {low}-{high})"));
            } else if let Some(first) = self.0[..slot].iter().position(|&other| other == number) {
                faults.push(format!("{number} twice (cells {} and {})", name(first), name(slot)));
            }
        }
        faults
    }

    /// The cell that a number marks: the first that holds it. Zero marks nothing.
    #[inline]
    pub fn cell_of(&self, number: u8) -> Mask {
        match self.0.iter().position(|&held| held == number) {
            Some(slot) if number != 0 => slot_mask(slot),
            _ => Mask::EMPTY,
        }
    }

    /// The numbers in these cells, column by column.
    pub fn numbers_in(&self, cells: Mask) -> Vec<u8> {
        slots_of(cells).map(|slot| self.0[slot]).collect()
    }

    /// The place of a slot's ball among the 15 of its column. The card must be valid.
    #[inline(always)]
    pub(crate) fn index(&self, slot: usize) -> u8 {
        self.0[slot] - first_of(slot_column(slot))
    }
}
