//! Sets of cells, and the two rules that act on them.

use std::ops::BitOr;

use crate::{Result, error::refuse};

/// A set of cells: bit `row * 5 + column`.
///
/// ```
/// use bingo_core::{LINES, Mask};
///
/// assert_eq!(Mask::CENTRE.min_to_win(&LINES), 4);
/// assert!(Mask::row(0).wins(&LINES));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Mask(u32);

/// The 5 rows, 5 columns and 2 diagonals, in that order.
pub const LINES: [Mask; 12] = {
    let mut lines = [Mask::EMPTY; 12];
    let mut k = 0;
    while k < 5 {
        lines[k] = Mask::row(k);
        lines[5 + k] = Mask::column(k);
        lines[10] = lines[10].with(Mask::cell(k, k));
        lines[11] = lines[11].with(Mask::cell(k, 4 - k));
        k += 1;
    }
    lines
};

impl Mask {
    /// No cell.
    pub const EMPTY: Self = Self(0);
    /// Every cell.
    pub const FULL: Self = Self::block(0, 0, 5, 5);
    /// The free cell.
    pub const CENTRE: Self = Self::cell(2, 2);

    /// The cells of these bits; bits past the 25th are dropped.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits & Self::FULL.0)
    }

    /// The 25 bits.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    pub(crate) const fn cell(row: usize, column: usize) -> Self {
        Self(1 << (row * 5 + column))
    }

    pub(crate) const fn block(top: usize, left: usize, height: usize, width: usize) -> Self {
        let (mut mask, mut k) = (Self::EMPTY, 0);
        while k < height * width {
            mask = mask.with(Self::cell(top + k / width, left + k % width));
            k += 1;
        }
        mask
    }

    /// One row, counted from 0.
    pub const fn row(row: usize) -> Self {
        Self::block(row, 0, 1, 5)
    }

    /// One column, counted from 0.
    pub const fn column(column: usize) -> Self {
        Self::block(0, column, 5, 1)
    }

    /// The cells of either mask.
    #[inline]
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The cells that `other` lacks.
    #[inline]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether every cell of `other` is here.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The number of cells.
    #[inline]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether these taken cells complete one of the shapes.
    #[inline]
    pub fn wins(self, shapes: &[Self]) -> bool {
        shapes.iter().any(|&shape| self.contains(shape))
    }

    /// The fewest further cells that complete one of the shapes.
    #[inline]
    pub fn min_to_win(self, shapes: &[Self]) -> u32 {
        shapes.iter().map(|shape| shape.without(self).count()).min().unwrap_or(u32::MAX)
    }

    fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        (0..25).filter(move |bit| self.0 >> bit & 1 == 1).map(|bit| (bit / 5, bit % 5))
    }

    /// Turned a quarter clockwise.
    pub(crate) fn rotated(self) -> Self {
        self.cells().fold(Self::EMPTY, |mask, (row, column)| mask | Self::cell(column, 4 - row))
    }

    /// Moved down and right, if it still fits on the card.
    pub(crate) fn shifted(self, down: isize, right: isize) -> Option<Self> {
        let moved = |at: usize, by| at.checked_add_signed(by).filter(|&to| to < 5);
        self.cells().try_fold(Self::EMPTY, |mask, (row, column)| {
            Some(mask | Self::cell(moved(row, down)?, moved(column, right)?))
        })
    }

    /// The form that [`Mask::from_grid`] reads.
    pub fn to_grid(self) -> String {
        let cell = |row, column| if self.contains(Self::cell(row, column)) { 'X' } else { '.' };
        [0, 1, 2, 3, 4].map(|row| (0..5).map(|at| cell(row, at)).collect::<String>()).join("/")
    }

    /// Reads five rows of `X` and `.`, with `/` or line ends between them.
    pub fn from_grid(text: &str) -> Result<Self> {
        let rows: Vec<String> = text
            .split(['/', '\n', '\r'])
            .map(|row| row.split_whitespace().collect::<String>())
            .filter(|row| !row.is_empty())
            .collect();
        if rows.len() != 5 {
            refuse!("a grid has 5 rows with / between them, not {}", rows.len());
        }
        let mut mask = Self::EMPTY;
        for (row, cells) in rows.iter().enumerate() {
            let (number, width) = (row + 1, cells.chars().count());
            if width != 5 {
                refuse!("row {number} of the grid has {width} cells, not 5");
            }
            for (column, cell) in cells.chars().enumerate() {
                match cell {
                    'X' | 'x' => mask = mask | Self::cell(row, column),
                    '.' => {}
                    _ => refuse!("row {number} of the grid has {cell:?}; a cell is 'X' or '.'"),
                }
            }
        }
        Ok(mask)
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}
