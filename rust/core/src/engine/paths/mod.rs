//! The ways to find how a stage ends. All give the same counts.

pub(super) mod bisection;
mod formed;
pub(super) mod fresh;
pub(super) mod index;
pub(super) mod keys;
pub(super) mod lookup;
pub(super) mod pace;
pub(super) mod pairs;
mod pool;
pub(super) mod race;
mod shortlist;
pub(super) mod sieve;
mod won;

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};

use crate::{
    Result,
    error::filled,
    rules::variant::MOST_BALLS,
    vector::lanes::{LANES, Table, Tables},
};

/// One whole prize, in the fixed point of a [`Credit`]. A share is rounded down to a unit, which
/// loses under 2^-39 of a prize even among 10 million winners.
pub const PRIZE: u64 = 1 << 63;

/// The winning call of a card that is out of the race: later than every real one.
const OUT: u8 = MOST_BALLS as u8 + 1;

/// The games that a card won, then the low and high words of its prize total.
pub type Credit = [u64; 3];

#[inline(always)]
pub(super) fn credit([won, low, high]: &mut Credit, wins: u64, prizes: u128) {
    let total = (u128::from(*high) << 64 | u128::from(*low)) + prizes;
    (*won, *low, *high) = (*won + wins, total as u64, (total >> 64) as u64);
}

/// What the paths do with the winning cards, beyond counting them.
pub(super) enum Winners<'a> {
    Counted,
    /// Each gets its win and its share.
    Credited(&'a mut [Credit]),
    Listed(&'a mut List),
}

impl Winners<'_> {
    /// Whether it matters which cards they are.
    #[inline(always)]
    fn are_named(&self) -> bool {
        !matches!(self, Self::Counted)
    }
}

/// The wins of some games, stage by stage, and else in no order.
pub(super) struct List {
    /// Later wins are left out.
    pub last_call: u8,
    pub wins: Vec<Win>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Win {
    pub game: u32,
    pub call: u8,
    pub card: u32,
}

/// The games in which one stage is played, counted from the first lane of their first table.
pub(super) struct Field<'a> {
    pub tables: &'a Tables,
    pub first: usize,
    /// Whether the tables hold the places at which the balls were put in, and not their calls.
    /// Only the bisection can read those.
    pub holds_places: bool,
    /// The games that count. Others of the same blocks may be played too, to no effect.
    pub played: Range<usize>,
    /// For each game, the call before which the stage cannot end.
    pub floors: &'a [u8],
    /// Whether the cards that have won by the floor are out, as for a next winner.
    pub is_next: bool,
    /// For each game, how many of the cards play, from the first. It is empty if all do.
    pub sizes: &'a [u32],
}

impl Field<'_> {
    /// The draws from this game on.
    #[inline]
    fn table(&self, game: usize) -> Table<'_> {
        self.tables.at(self.first + game / LANES, game % LANES)
    }

    /// The call by which to ask for a win, in games with these floors. For a next winner,
    /// the threshold counts from the floor.
    #[inline(always)]
    fn deadlines<S: Simd, V: SimdInt<S, Element = u8>>(&self, floors: V, threshold: u8) -> V {
        if self.is_next { (floors + threshold).min(OUT) } else { floors.max(threshold) }
    }

    /// The first game of each group of `size` that has any to play.
    fn groups(&self, size: usize) -> impl Iterator<Item = usize> + use<> {
        let end = if self.played.is_empty() { 0 } else { self.played.end };
        (self.played.start / size * size..end).step_by(size)
    }

    /// A bit for each game to play among the `size` from `first` on.
    #[inline]
    fn bits(&self, first: usize, size: usize) -> u64 {
        let below = |game: usize| ((1_u128 << game.saturating_sub(first).min(size)) - 1) as u64;
        below(self.played.end) & !below(self.played.start)
    }
}

/// How one stage ended in each game.
pub(super) struct Endings {
    pub calls: Vec<u8>,
    pub winners: Vec<u32>,
}

impl Endings {
    pub(super) fn new(games: usize) -> Result<Self> {
        Ok(Self { calls: filled(0, games)?, winners: filled(0, games)? })
    }
}
