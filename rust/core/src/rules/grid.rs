//! The geometry of a card: which bit is which cell.

use crate::{Mask, Result, error::refuse};

/// Rows and columns of cells, counted from 0. A cell is bit `row * columns + column` of a [`Mask`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
}

/// A short list that can be built at compile time.
#[derive(Clone, Copy)]
pub(crate) struct Masks([Mask; 25], usize);

impl Masks {
    pub(crate) const NONE: Self = Self([Mask::EMPTY; 25], 0);

    pub(crate) const fn and(mut self, more: &[Mask]) -> Self {
        self.0.split_at_mut(self.1).1.split_at_mut(more.len()).0.copy_from_slice(more);
        Self(self.0, self.1 + more.len())
    }

    #[inline(always)]
    pub(crate) const fn all(&self) -> &[Mask] {
        self.0.split_at(self.1).0
    }
}

impl Grid {
    pub(crate) const fn cell(self, row: usize, column: usize) -> Mask {
        Mask::from_bits(1 << (row * self.columns + column))
    }

    pub(crate) const fn block(self, top: usize, left: usize, height: usize, width: usize) -> Mask {
        let (mut mask, mut k) = (Mask::EMPTY, 0);
        while k < height * width {
            mask = mask.with(self.cell(top + k / width, left + k % width));
            k += 1;
        }
        mask
    }

    /// Every block of this size, row by row.
    pub(crate) const fn blocks(self, height: usize, width: usize) -> Masks {
        let (across, mut all, mut k) = (self.columns + 1 - width, Masks::NONE, 0);
        while k < across * (self.rows + 1 - height) {
            all = all.and(&[self.block(k / across, k % across, height, width)]);
            k += 1;
        }
        all
    }

    pub(crate) const fn is_square(self) -> bool {
        self.rows == self.columns
    }

    /// Every cell.
    pub const fn full(self) -> Mask {
        self.block(0, 0, self.rows, self.columns)
    }

    /// One row.
    pub const fn row(self, row: usize) -> Mask {
        self.block(row, 0, 1, self.columns)
    }

    /// One column.
    pub const fn column(self, column: usize) -> Mask {
        self.block(0, column, self.rows, 1)
    }

    pub(crate) const fn corners(self) -> Mask {
        let (bottom, right) = (self.rows - 1, self.columns - 1);
        let top = self.cell(0, 0).with(self.cell(0, right));
        top.with(self.cell(bottom, 0)).with(self.cell(bottom, right))
    }

    /// Those of a square: from the top left, and from the top right.
    pub(crate) const fn diagonals(self) -> [Mask; 2] {
        let (mut down, mut up, mut k) = (Mask::EMPTY, Mask::EMPTY, 0);
        while k < self.rows {
            (down, up) = (down.with(self.cell(k, k)), up.with(self.cell(k, self.rows - 1 - k)));
            k += 1;
        }
        [down, up]
    }

    pub(crate) fn cells(self, mask: Mask) -> impl Iterator<Item = (usize, usize)> {
        let all = (0..self.rows * self.columns).map(move |k| (k / self.columns, k % self.columns));
        all.filter(move |&(row, column)| mask.contains(self.cell(row, column)))
    }

    /// A shape on a square, turned a quarter clockwise.
    pub(crate) fn rotated(self, shape: Mask) -> Mask {
        let turned = self.cells(shape).map(|(row, column)| self.cell(column, self.rows - 1 - row));
        turned.fold(Mask::EMPTY, Mask::with)
    }

    /// A shape moved down and right, if it still fits.
    pub(crate) fn shifted(self, shape: Mask, down: isize, right: isize) -> Option<Mask> {
        let moved = |at: usize, by, end| at.checked_add_signed(by).filter(|&to| to < end);
        self.cells(shape).try_fold(Mask::EMPTY, |mask, (row, column)| {
            Some(
                mask | self.cell(moved(row, down, self.rows)?, moved(column, right, self.columns)?),
            )
        })
    }

    /// The text that [`read`](Self::read) takes for a shape.
    pub fn draw(self, shape: Mask) -> String {
        let cell = |row, column| if shape.contains(self.cell(row, column)) { 'X' } else { '.' };
        let row = |row| (0..self.columns).map(|column| cell(row, column)).collect();
        (0..self.rows).map(row).collect::<Vec<String>>().join("/")
    }

    /// Reads rows of `X` and `.`, with `/` or line ends between them.
    pub fn read(self, text: &str) -> Result<Mask> {
        let rows: Vec<String> = text
            .split(['/', '\n', '\r'])
            .map(|row| row.split_whitespace().collect::<String>())
            .filter(|row| !row.is_empty())
            .collect();
        if rows.len() != self.rows {
            refuse!("a grid has {} rows with / between them, not {}", self.rows, rows.len());
        }
        let mut mask = Mask::EMPTY;
        for (row, cells) in rows.iter().enumerate() {
            let (number, width) = (row + 1, cells.chars().count());
            if width != self.columns {
                refuse!("row {number} of the grid has {width} cells, not {}", self.columns);
            }
            for (column, cell) in cells.chars().enumerate() {
                match cell {
                    'X' | 'x' => mask = mask | self.cell(row, column),
                    '.' => {}
                    _ => refuse!("row {number} of the grid has {cell:?}; a cell is 'X' or '.'"),
                }
            }
        }
        Ok(mask)
    }
}
