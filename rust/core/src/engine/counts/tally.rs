//! The integer counts of a run. They add up exactly, so any split of the games gives the same bits.

use crate::{
    Result,
    ball::BALLS,
    error::filled,
    vector::lanes::{LANES, Row},
};

/// One whole prize, in the fixed point of [`Tally::credits`]. A share is rounded down to a unit,
/// which loses under 2^-39 of a prize even among 10 million winners.
pub const PRIZE: u64 = 1 << 63;

/// What happened in some games.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tally {
    /// Games by the call that ended them.
    pub calls: [u64; BALLS + 1],
    /// Games by their number of winners, up to the largest that was seen.
    pub winners: Vec<u64>,
    /// For each card of a fixed set: games won, then the low and high words of its prize total.
    pub credits: Vec<[u64; 3]>,
    /// The last call of each game, if games are kept.
    pub game_calls: Vec<i16>,
    /// The winners of each game, if games are kept.
    pub game_winners: Vec<i32>,
}

impl Tally {
    pub(crate) fn new(cards: usize) -> Result<Self> {
        Ok(Self {
            calls: [0; BALLS + 1],
            winners: Vec::new(),
            credits: filled([0; 3], cards)?,
            game_calls: Vec::new(),
            game_winners: Vec::new(),
        })
    }

    #[inline(always)]
    pub(crate) fn count_winners(&mut self, winners: usize, games: u64) {
        if winners >= self.winners.len() {
            if games == 0 {
                return;
            }
            self.winners.resize(winners + 1, 0);
        }
        self.winners[winners] += games;
    }

    #[inline(always)]
    pub(crate) fn credit(&mut self, card: usize, wins: u64, prizes: u128) {
        credit(&mut self.credits[card], wins, prizes);
    }

    /// Adds the counts of other games.
    pub(crate) fn add(&mut self, other: &Self) {
        self.calls.iter_mut().zip(other.calls).for_each(|(sum, games)| *sum += games);
        for (winners, &games) in other.winners.iter().enumerate() {
            self.count_winners(winners, games);
        }
        add_credits(&mut self.credits, &other.credits);
    }
}

#[inline(always)]
fn credit([won, low, high]: &mut [u64; 3], wins: u64, prizes: u128) {
    let total = (u128::from(*high) << 64 | u128::from(*low)) + prizes;
    (*won, *low, *high) = (*won + wins, total as u64, (total >> 64) as u64);
}

/// Adds the [`Tally::credits`] of other games.
pub fn add_credits(sums: &mut [[u64; 3]], others: &[[u64; 3]]) {
    for (sum, &[wins, low, high]) in sums.iter_mut().zip(others) {
        credit(sum, wins, u128::from(high) << 64 | u128::from(low));
    }
}

/// How each game of a block ended.
pub(crate) struct Endings {
    pub calls: Row,
    pub winners: [u32; LANES],
    /// A bit for each game with more than one winner.
    pub tied: u64,
}

impl Default for Endings {
    fn default() -> Self {
        Self { calls: [0; LANES], winners: [0; LANES], tied: 0 }
    }
}
