//! Sets of cells, and the two rules that act on them.

use std::ops::BitOr;

/// A set of cells: a bit for each cell of a [`Grid`](crate::Grid).
///
/// ```
/// use bingo_core::Variant::Ball75;
///
/// assert_eq!(Ball75.free().min_to_win(Ball75.lines()), 4);
/// assert!(Ball75.grid().row(0).wins(Ball75.lines()));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Mask(u32);

impl Mask {
    /// No cell.
    pub const EMPTY: Self = Self(0);

    /// The cells of these bits.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// Its bits.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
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
}

impl BitOr for Mask {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}
