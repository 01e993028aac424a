//! Where the cells and lines of each variant lie. All are worked out at compile time.

use std::ops::RangeInclusive;

use super::{
    grid::{Grid, Masks},
    variant::MOST_SLOTS,
};
use crate::Mask;

/// The rows, and the columns, that a pooled card may have.
pub(super) const SIDES: RangeInclusive<usize> = 2..=5;

pub(super) struct Layout {
    pub name: &'static str,
    pub letters: &'static str,
    /// The first ball of each column, and then one past the last ball. A pooled card has none.
    pub firsts: &'static [u8],
    /// Those that are printed.
    pub columns: usize,
    pub grid: Grid,
    pub free: Mask,
    /// The cell of each slot.
    pub cells: Masks,
    pub lines: Masks,
    /// The row and column of each slot, which would take a division to work out.
    pub places: [(u8, u8); MOST_SLOTS],
}

impl Layout {
    /// Slots run column by column.
    const fn pooled(rows: usize, columns: usize) -> Self {
        let (grid, mut cells, mut k) = (Grid { rows, columns }, Masks::NONE, 0);
        while k < rows * columns {
            cells = cells.and(&[grid.cell(k % rows, k / rows)]);
            k += 1;
        }
        let straight = grid.blocks(1, columns).and(grid.blocks(rows, 1).all());
        let lines = if grid.is_square() { straight.and(&grid.diagonals()) } else { straight };
        let (free, places) = (Mask::EMPTY, places_of(&cells, grid));
        Self { name: "", letters: "", firsts: &[], columns, grid, free, cells, lines, places }
    }

    const fn square(name: &'static str, letters: &'static str, firsts: &'static [u8]) -> Self {
        Self { name, letters, firsts, ..Self::pooled(firsts.len() - 1, firsts.len() - 1) }
    }

    const fn with_free_centre(self) -> Self {
        let (before, rest) = self.cells.all().split_at(self.cells.all().len() / 2);
        let cells = Masks::NONE.and(before).and(rest.split_at(1).1);
        Self { free: rest[0], places: places_of(&cells, self.grid), cells, ..self }
    }

    /// Slots run row by row, and shapes lie on the rows with their blanks squeezed out.
    const fn ticket(name: &'static str, firsts: &'static [u8]) -> Self {
        let (grid, columns) = (Grid { rows: 3, columns: 5 }, firsts.len() - 1);
        let (cells, lines) = (grid.blocks(1, 1), grid.blocks(1, grid.columns));
        let (free, places) = (Mask::EMPTY, places_of(&cells, grid));
        Self { name, letters: "", firsts, columns, grid, free, cells, lines, places }
    }
}

const fn places_of(cells: &Masks, grid: Grid) -> [(u8, u8); MOST_SLOTS] {
    let (mut places, mut slot) = ([(0, 0); MOST_SLOTS], 0);
    while slot < cells.all().len() {
        let bit = cells.all()[slot].bits().trailing_zeros() as usize;
        places[slot] = ((bit / grid.columns) as u8, (bit % grid.columns) as u8);
        slot += 1;
    }
    places
}

/// The five named ones, sixteen pooled ones, and the four of those that can have a free centre.
pub(super) static LAYOUTS: [Layout; 25] = {
    let mut all = [const { Layout::pooled(2, 2) }; 25];
    all[0] = Layout::square("75", "BINGO", &[1, 16, 31, 46, 61, 76]).with_free_centre();
    all[1] = Layout::square("75-no-free", "BINGO", &[1, 16, 31, 46, 61, 76]);
    all[2] = Layout::square("80", "", &[1, 21, 41, 61, 81]);
    all[3] = Layout::square("30", "", &[1, 11, 21, 31]);
    all[4] = Layout::ticket("90", &[1, 10, 20, 30, 40, 50, 60, 70, 80, 91]);
    let (mut next, mut k) = (5, 0);
    while k < 16 {
        let (rows, columns) = (2 + k / 4, 2 + k % 4);
        all[next] = Layout::pooled(rows, columns);
        next += 1;
        if rows % 2 == 1 && columns % 2 == 1 {
            all[next] = Layout::pooled(rows, columns).with_free_centre();
            next += 1;
        }
        k += 1;
    }
    all
};

/// The place in [`LAYOUTS`] of a pooled card.
pub(super) fn place_of_pooled(grid: Grid, has_free: bool) -> Option<usize> {
    LAYOUTS.iter().position(|layout| {
        layout.firsts.is_empty() && layout.grid == grid && (layout.free != Mask::EMPTY) == has_free
    })
}
