//! The crowds that a search for the players may try.

use super::trial::first_seconds;
use crate::{
    engine::season::{Seasons, most_cards},
    limits,
};

/// The search begins at so many times the programme's largest crowd.
const FIRST_TIMES: u64 = 8;
/// It goes on to a larger one only if that takes no longer than this to try, by a fixed guess.
const MOST_SECONDS: f64 = 3.0;

pub(super) struct Crowds {
    /// The fewest for whom every prize has a step.
    least: u64,
    /// Where the search begins. No prize steps up between this and `affordable`.
    pub first: u64,
    /// The largest that it plays.
    pub affordable: u64,
    /// The largest whose cards are within the limit.
    pub largest: u64,
    /// The players at which some prize steps up.
    steps: Vec<u64>,
}

impl Crowds {
    pub fn of(seasons: &Seasons) -> Self {
        let (programme, limit) = (&seasons.programme, limits::CARDS as u64);
        let usual = seasons.players.span().1;
        let largest = last_that(usual, limit, |players| most_cards(programme, players) <= limit);
        let first = largest.min(FIRST_TIMES * usual);
        let is_quick = |players| first_seconds(&seasons.with_crowd(players)) <= MOST_SECONDS;
        let affordable = last_that(first, largest, is_quick);
        let of_prizes =
            || programme.games.iter().flat_map(|it| &it.prizes).map(|it| it.steps.of_players());
        let steps: Vec<u64> = of_prizes().flatten().filter(|&step| step <= affordable).collect();
        Self {
            least: of_prizes().filter_map(|mut steps| steps.next()).fold(1, u64::max),
            first: steps.iter().copied().fold(first, u64::max),
            affordable,
            largest,
            steps,
        }
    }

    /// The profit can fall at a prize's step, so both sides of each are here. Between them it bends
    /// slowly, and every half of the top crowd is enough.
    pub fn down_from(&self, top: u64) -> Vec<u64> {
        let mut crowds: Vec<u64> = (0..=top.ilog2()).map(|halvings| top >> halvings).collect();
        crowds.extend(self.steps.iter().flat_map(|&step| [step, step.saturating_sub(1)]));
        crowds.retain(|&crowd| crowd >= self.least);
        crowds.sort_unstable_by(|a, b| b.cmp(a));
        crowds
    }
}

/// The largest number up to `high` that passes a test which larger ones fail. It is at least `low`.
fn last_that(mut low: u64, mut high: u64, passes: impl Fn(u64) -> bool) -> u64 {
    while low < high {
        let middle = (low + high).div_ceil(2);
        (low, high) = if passes(middle) { (middle, high) } else { (low, middle - 1) };
    }
    low
}
