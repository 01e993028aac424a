//! The kinds of bingo: their balls, columns and cells. Everything else asks here.

use std::{borrow::Cow, fmt, ops::RangeInclusive};

use super::{
    grid::Grid,
    layout::{LAYOUTS, Layout, SIDES, place_of_pooled},
};
use crate::{Mask, Result, error::refuse};

/// The most balls that a variant has. Vectors compare calls as signed bytes.
pub(crate) const MOST_BALLS: usize = 120;
/// The most numbers on a card. A *slot* is a place in their list.
pub(crate) const MOST_SLOTS: usize = 25;

/// A kind of bingo.
///
/// ```
/// use bingo_core::Variant;
///
/// let tickets = Variant::named("90")?;
/// assert_eq!((tickets.slots(), tickets.column(8)), (15, 80..=90));
/// let small = Variant::named("3x3 of 20 free")?;
/// assert_eq!((small.slots(), small.column(2)), (8, 1..=20));
/// # Ok::<(), bingo_core::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variant {
    /// 5 x 5, with a free centre.
    Ball75,
    /// 5 x 5, with 25 numbers.
    Ball75NoFree,
    /// 4 x 4.
    Ball80,
    /// 3 x 3.
    Ball30,
    /// Tickets of 3 x 9, with five numbers in each row.
    Ball90,
    /// A grid whose cells all draw on one pool of balls. [`Variant::pooled`] makes one.
    #[non_exhaustive]
    Pooled {
        /// The place of its grid among the layouts.
        layout: u8,
        /// The number of balls.
        balls: u8,
    },
}

// Vector code asks for these facts, and a call from there would spill its registers.
impl Variant {
    /// Those with names of their own, in the order of their layouts.
    pub const NAMED: [Self; 5] =
        [Self::Ball75, Self::Ball75NoFree, Self::Ball80, Self::Ball30, Self::Ball90];

    #[inline(always)]
    const fn layout(self) -> &'static Layout {
        &LAYOUTS[self.layout_place()]
    }

    #[inline(always)]
    pub(super) const fn layout_place(self) -> usize {
        match self {
            Self::Ball75 => 0,
            Self::Ball75NoFree => 1,
            Self::Ball80 => 2,
            Self::Ball30 => 3,
            Self::Ball90 => 4,
            Self::Pooled { layout, .. } => layout as usize,
        }
    }

    /// The variant in which any of so many balls may be in any cell of this grid.
    pub fn pooled(grid: Grid, balls: usize, has_free: bool) -> Result<Self> {
        let Grid { rows, columns } = grid;
        if !SIDES.contains(&rows) || !SIDES.contains(&columns) {
            refuse!("a card has 2 to 5 rows and 2 to 5 columns, not {rows}x{columns}");
        }
        let Some(layout) = place_of_pooled(grid, has_free) else {
            refuse!("a {rows}x{columns} card has no centre to be free; both sides must be odd");
        };
        let slots = LAYOUTS[layout].cells.all().len();
        if !(slots..=MOST_BALLS).contains(&balls) {
            let free = if has_free { " with a free centre" } else { "" };
            refuse!(
                "a {rows}x{columns} card{free} takes from {slots} to {MOST_BALLS} balls, not {balls}"
            );
        }
        Ok(Self::Pooled { layout: layout as u8, balls: balls as u8 })
    }

    /// The variant with exactly this name.
    pub fn named(name: &str) -> Result<Self> {
        if let Some(variant) = Self::NAMED.into_iter().find(|known| known.layout().name == name) {
            return Ok(variant);
        }
        let parts = || {
            let (sides, balls) = name.strip_suffix(" free").unwrap_or(name).split_once(" of ")?;
            let (rows, columns) = sides.split_once('x')?;
            let grid = Grid { rows: rows.parse().ok()?, columns: columns.parse().ok()? };
            Some((grid, balls.parse().ok()?))
        };
        let Some((grid, balls)) = parts() else { refuse!("no variant is named {name:?}") };
        Self::pooled(grid, balls, name.ends_with(" free"))
    }

    /// Its name, such as `75-no-free` or `5x5 of 54 free`.
    pub fn name(self) -> Cow<'static, str> {
        if !self.is_pooled() {
            return self.layout().name.into();
        }
        let Grid { rows, columns } = self.grid();
        let free = if self.free() == Mask::EMPTY { "" } else { " free" };
        format!("{rows}x{columns} of {}{free}", self.balls()).into()
    }

    /// What sets its random streams apart from those of the others.
    #[inline(always)]
    pub(crate) const fn stream(self) -> u64 {
        if !self.is_pooled() {
            return self.layout_place() as u64;
        }
        let (Grid { rows, columns }, free) = (self.grid(), self.free().count() as usize);
        (1_000_000 * free + 100_000 * rows + 10_000 * columns + self.balls()) as u64
    }

    /// Whether any ball may be in any cell.
    #[inline(always)]
    pub const fn is_pooled(self) -> bool {
        matches!(self, Self::Pooled { .. })
    }

    /// Whether its cards are tickets, whose slots do not tell their columns.
    #[inline(always)]
    pub const fn is_ticket(self) -> bool {
        self.columns() != self.grid().columns
    }

    /// The number of balls.
    #[inline(always)]
    pub const fn balls(self) -> usize {
        *self.column(self.columns() - 1).end() as usize
    }

    /// The call of something that did not happen: later than every real call.
    pub const fn never(self) -> u8 {
        self.balls() as u8 + 1
    }

    /// The columns of a card as it is printed.
    #[inline(always)]
    pub const fn columns(self) -> usize {
        self.layout().columns
    }

    /// The balls of a column.
    #[inline(always)]
    pub const fn column(self, column: usize) -> RangeInclusive<u8> {
        match self {
            Self::Pooled { balls, .. } => 1..=balls,
            _ => self.layout().firsts[column]..=self.layout().firsts[column + 1] - 1,
        }
    }

    /// The one column that can hold `number`, if there is one.
    #[inline(always)]
    pub fn column_of(self, number: u8) -> Option<usize> {
        let begun = self.layout().firsts.iter().filter(|&&first| first <= number).count();
        (1..=self.columns()).contains(&begun).then(|| begun - 1)
    }

    /// The letters over its columns, if it has any.
    pub const fn letters(self) -> &'static str {
        self.layout().letters
    }

    /// The grid that its shapes lie on.
    #[inline(always)]
    pub const fn grid(self) -> Grid {
        self.layout().grid
    }

    /// The cell that is taken before the first call, if there is one.
    #[inline(always)]
    pub const fn free(self) -> Mask {
        self.layout().free
    }

    /// The shapes that win where no pattern is named: rows, then any columns and diagonals.
    #[inline(always)]
    pub const fn lines(self) -> &'static [Mask] {
        self.layout().lines.all()
    }

    /// The numbers on a card.
    #[inline(always)]
    pub const fn slots(self) -> usize {
        self.cells().len()
    }

    /// The cell of each slot.
    #[inline(always)]
    pub const fn cells(self) -> &'static [Mask] {
        self.layout().cells.all()
    }

    /// The row and column of a slot on the [`grid`](Self::grid).
    #[inline(always)]
    pub const fn place(self, slot: usize) -> (usize, usize) {
        let (row, column) = self.layout().places[slot];
        (row as usize, column as usize)
    }

    /// The balls that can be in a slot.
    #[inline(always)]
    pub(crate) const fn range(self, slot: usize) -> RangeInclusive<u8> {
        let (first, blanks) = (self.place(slot).1, self.columns() - self.grid().columns);
        *self.column(first).start()..=*self.column(first + blanks).end()
    }

    /// The numbered cells in a column of the [`grid`](Self::grid).
    #[inline(always)]
    pub(crate) const fn height(self, column: usize) -> usize {
        let holds_free = self.free().bits() != 0 && column == self.grid().columns / 2;
        self.grid().rows - holds_free as usize
    }

    /// The groups of slots that are filled from the same balls, with every ball as likely as any
    /// other: for each, its slots and its balls. They are the columns, or all of a ticket
    /// or a pooled card.
    pub(crate) fn pools(self) -> Vec<(usize, usize)> {
        if self.is_ticket() || self.is_pooled() {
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

/// For a sentence: `90-ball`, `75-no-free` or `4x4 of 30`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name();
        write!(f, "{name}{}", if name.contains(['-', ' ']) { "" } else { "-ball" })
    }
}
