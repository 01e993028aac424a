//! The lengths of the games so far, which tell a path what calls to try. They never change a result.

use super::{Endings, Field};
use crate::rules::variant::MOST_BALLS;

/// How long the games of one stage have lasted so far.
#[derive(Clone)]
pub(crate) struct Pace {
    /// Games by the least threshold that ends them. That is 0 for one that ended on its floor.
    seen: [u32; MOST_BALLS + 1],
    forced: Option<u8>,
}

impl Pace {
    pub(crate) fn new(forced: Option<u8>) -> Self {
        Self { seen: [0; MOST_BALLS + 1], forced }
    }

    pub(super) fn games(&self) -> u32 {
        self.seen.iter().sum()
    }

    pub(super) fn observe(&mut self, field: &Field, endings: &Endings) {
        const ENOUGH: u32 = 4096;
        for game in field.played.clone().take(ENOUGH.saturating_sub(self.games()) as usize) {
            let (call, floor) = (endings.calls[game], field.floors[game]);
            let needed = if field.is_next || call == floor { call - floor } else { call };
            self.seen[usize::from(needed).min(MOST_BALLS)] += 1;
        }
    }

    /// The first call that no more than this share of the games has outlasted.
    fn outlasted_by(&self, share: f64) -> u8 {
        let (mut left, most) = (self.games(), (f64::from(self.games()) * share) as u32);
        let is_few = |&games: &u32| {
            left -= games;
            left <= most
        };
        self.seen.iter().position(is_few).unwrap_or(MOST_BALLS) as u8
    }

    /// The least and the greatest threshold that games have needed, but for this share at each end.
    pub(super) fn usual(&self, strays: f64, balls: usize) -> (u8, u8) {
        if self.games() == 0 {
            return (0, balls as u8);
        }
        let call = |share| self.outlasted_by(share).min(balls as u8);
        (call(1.0 - strays), call(strays))
    }

    /// The sieve's threshold. A later call lets more cards through, and an earlier one leaves more games to sieve again.
    /// The more cards there are, the more the second costs.
    pub(super) fn threshold(&self, cards: usize) -> u8 {
        let call =
            self.forced.unwrap_or_else(|| self.outlasted_by(3000.0 / (cards + 15_000) as f64));
        call.min(MOST_BALLS as u8)
    }

    /// The threshold for the games that outlasted this one. The steps double.
    pub(super) fn after(&self, threshold: u8) -> u8 {
        let step = threshold.saturating_sub(self.outlasted_by(0.5)).max(2);
        threshold.saturating_add(step).min(MOST_BALLS as u8)
    }
}
