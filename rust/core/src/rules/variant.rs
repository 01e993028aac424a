//! The kinds of bingo: their balls, columns and cells. Everything else asks here.

use std::{fmt, ops::RangeInclusive};

use super::grid::{Grid, Masks};
use crate::{Mask, Result, error::refuse};

/// The most balls that a variant has.
pub(crate) const MOST_BALLS: usize = 90;
/// The most numbers on a card. A *slot* is a place in their list.
pub(crate) const MOST_SLOTS: usize = 25;

/// A kind of bingo. Its number is part of the random stream.
///
/// ```
/// use bingo_core::Variant;
///
/// let tickets = Variant::named("90")?;
/// assert_eq!((tickets.slots(), tickets.column(8)), (15, 80..=90));
/// # Ok::<(), bingo_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variant {
    /// 5 x 5, with a free centre.
    Ball75 = 0,
    /// 5 x 5, with 25 numbers.
    Ball75NoFree = 1,
    /// 4 x 4.
    Ball80 = 2,
    /// 3 x 3.
    Ball30 = 3,
    /// Tickets of 3 x 9, with five numbers in each row.
    Ball90 = 4,
}

struct Layout {
    name: &'static str,
    letters: &'static str,
    /// The first ball of each column, and then one past the last ball.
    firsts: &'static [u8],
    grid: Grid,
    free: Mask,
    /// The cell of each slot.
    cells: Masks,
    lines: Masks,
}

impl Layout {
    /// Slots run column by column.
    const fn square(name: &'static str, letters: &'static str, firsts: &'static [u8]) -> Self {
        let side = firsts.len() - 1;
        let (grid, mut cells, mut k) = (Grid { rows: side, columns: side }, Masks::NONE, 0);
        while k < side * side {
            cells = cells.and(&[grid.cell(k % side, k / side)]);
            k += 1;
        }
        let lines = grid.blocks(1, side).and(grid.blocks(side, 1).all()).and(&grid.diagonals());
        Self { name, letters, firsts, grid, free: Mask::EMPTY, cells, lines }
    }

    const fn with_free_centre(self) -> Self {
        let (before, rest) = self.cells.all().split_at(self.cells.all().len() / 2);
        Self { free: rest[0], cells: Masks::NONE.and(before).and(rest.split_at(1).1), ..self }
    }

    /// Slots run row by row, and shapes lie on the rows with their blanks squeezed out.
    const fn ticket(name: &'static str, firsts: &'static [u8]) -> Self {
        let grid = Grid { rows: 3, columns: 5 };
        let (cells, lines) = (grid.blocks(1, 1), grid.blocks(1, grid.columns));
        Self { name, letters: "", firsts, grid, free: Mask::EMPTY, cells, lines }
    }
}

static LAYOUTS: [Layout; Variant::ALL.len()] = [
    Layout::square("75", "BINGO", &[1, 16, 31, 46, 61, 76]).with_free_centre(),
    Layout::square("75-no-free", "BINGO", &[1, 16, 31, 46, 61, 76]),
    Layout::square("80", "", &[1, 21, 41, 61, 81]),
    Layout::square("30", "", &[1, 11, 21, 31]),
    Layout::ticket("90", &[1, 10, 20, 30, 40, 50, 60, 70, 80, 91]),
];

impl Variant {
    /// All of them.
    pub const ALL: [Self; 5] =
        [Self::Ball75, Self::Ball75NoFree, Self::Ball80, Self::Ball30, Self::Ball90];

    #[inline(always)]
    const fn layout(self) -> &'static Layout {
        &LAYOUTS[self as usize]
    }

    /// The variant with exactly this name.
    pub fn named(name: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|variant| variant.name() == name) {
            Some(variant) => Ok(variant),
            None => {
                let names = Self::ALL.map(Self::name).join(", ");
                refuse!("no variant is named {name:?}; try {names}")
            }
        }
    }

    /// Its name, such as `75-no-free`.
    pub const fn name(self) -> &'static str {
        self.layout().name
    }

    /// Whether its cards are tickets, whose slots do not tell their columns.
    #[inline]
    pub const fn is_ticket(self) -> bool {
        self.columns() != self.grid().columns
    }

    /// The number of balls.
    #[inline]
    pub const fn balls(self) -> usize {
        self.layout().firsts[self.columns()] as usize - 1
    }

    /// The call of something that did not happen: later than every real call.
    pub const fn never(self) -> u8 {
        self.balls() as u8 + 1
    }

    /// The columns of a card as it is printed.
    #[inline]
    pub const fn columns(self) -> usize {
        self.layout().firsts.len() - 1
    }

    /// The balls of a column.
    #[inline]
    pub const fn column(self, column: usize) -> RangeInclusive<u8> {
        self.layout().firsts[column]..=self.layout().firsts[column + 1] - 1
    }

    /// The column that holds `number`, if it is a ball.
    #[inline]
    pub fn column_of(self, number: u8) -> Option<usize> {
        let begun = self.layout().firsts.iter().filter(|&&first| first <= number).count();
        (1..=self.columns()).contains(&begun).then(|| begun - 1)
    }

    /// The letters over its columns, if it has any.
    pub const fn letters(self) -> &'static str {
        self.layout().letters
    }

    /// The grid that its shapes lie on.
    #[inline]
    pub const fn grid(self) -> Grid {
        self.layout().grid
    }

    /// The cell that is taken before the first call, if there is one.
    #[inline]
    pub const fn free(self) -> Mask {
        self.layout().free
    }

    /// The shapes that win where no pattern is named: rows, then any columns and diagonals.
    #[inline]
    pub const fn lines(self) -> &'static [Mask] {
        self.layout().lines.all()
    }

    /// The numbers on a card.
    #[inline]
    pub const fn slots(self) -> usize {
        self.cells().len()
    }

    /// The cell of each slot.
    #[inline]
    pub const fn cells(self) -> &'static [Mask] {
        self.layout().cells.all()
    }

    /// The row and column of a slot on the [`grid`](Self::grid).
    pub const fn place(self, slot: usize) -> (usize, usize) {
        let bit = self.cells()[slot].bits().trailing_zeros() as usize;
        (bit / self.grid().columns, bit % self.grid().columns)
    }

    /// The balls that can be in a slot.
    pub(crate) const fn range(self, slot: usize) -> RangeInclusive<u8> {
        let (first, blanks) = (self.place(slot).1, self.columns() - self.grid().columns);
        *self.column(first).start()..=*self.column(first + blanks).end()
    }

    /// The numbered cells in a column of the [`grid`](Self::grid).
    #[inline]
    pub(crate) const fn height(self, column: usize) -> usize {
        let holds_free = self.free().bits() != 0 && column == self.grid().columns / 2;
        self.grid().rows - holds_free as usize
    }

    /// The groups of slots that are filled from the same balls, with every ball as likely as any
    /// other: for each, its slots and its balls. They are the columns, or all of a ticket.
    pub(crate) fn pools(self) -> Vec<(usize, usize)> {
        if self.is_ticket() {
            return vec![(self.slots(), self.balls())];
        }
        (0..self.columns()).map(|column| (self.height(column), self.column(column).len())).collect()
    }

    /// The slots of a shape, in order.
    pub(crate) fn slots_of(self, shape: Mask) -> impl Iterator<Item = usize> {
        (0..self.slots()).filter(move |&slot| shape.contains(self.cells()[slot]))
    }

    /// A bit for each slot of a shape.
    pub(crate) const fn slot_bits(self, shape: Mask) -> u32 {
        let (mut bits, mut slot) = (0, 0);
        while slot < self.slots() {
            bits |= (shape.contains(self.cells()[slot]) as u32) << slot;
            slot += 1;
        }
        bits
    }

    /// Refuses to mix this variant, that of `what`, with `other`, that of `whose`.
    pub fn check_same(self, what: &str, other: Self, whose: &str) -> Result<()> {
        if self != other {
            refuse!("the variants differ: {self} for {what}, but {other} for {whose}");
        }
        Ok(())
    }
}

/// For a sentence: `90-ball`, or `75-no-free`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name(), if self.name().contains('-') { "" } else { "-ball" })
    }
}
