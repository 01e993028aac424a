//! Splits the long games of a large hall (Kahn and Harris, 1951).
//!
//! Once in a while a column stays empty for long, and then thousands of cards win on one ball. Such
//! games are too rare to be seen, but move the mean number of winners. So a game that outlasts a
//! *level* becomes two with half its weight: itself, and a twin with the later balls in a new order.
//! The levels lie where a card's chance doubles, so weight times winners stays about the same.

use std::collections::VecDeque;

use super::forced::{Wins, draw_with};
use crate::{
    Result, Stop,
    engine::{paths::Winners, walk::Walk},
    random::Xoshiro,
};

/// The weight of a game that is not split.
pub(super) const WHOLE: u64 = 1 << MOST_LEVELS;
const MOST_LEVELS: usize = 16;
/// In a smaller hall, no tie is large enough to repay the twins.
const FEWEST_CARDS: usize = 20_000;
/// The part of the games that ends by the first level.
const SHORT: f64 = 0.97;

/// The calls after which a game splits, from the chance that it has ended by each.
pub(super) fn levels(wins: &Wins, cards: usize, ended_by: &[f64]) -> Vec<usize> {
    let (mut levels, mut next) = (Vec::new(), 0.0);
    for (call, &ended) in ended_by.iter().enumerate() {
        if cards >= FEWEST_CARDS && ended >= SHORT && wins.of_one_card(call) >= next {
            levels.push(call);
            next = 2.0 * wins.of_one_card(call);
        }
    }
    levels.truncate(MOST_LEVELS);
    levels
}

/// A game, or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    pub call: usize,
    pub winners: usize,
    pub weight: u64,
}

/// A game still to be played.
struct Twin {
    /// Its place among the long games.
    origin: usize,
    /// The level that it has outlasted, and the balls that were out by then.
    level: usize,
    out: Vec<usize>,
}

/// The long games of one trial.
pub(super) struct Splits<'a> {
    levels: &'a [usize],
    twins: VecDeque<Twin>,
    /// For each long game, its winners and those of all its twins, by their weights.
    winners: Vec<f64>,
}

impl<'a> Splits<'a> {
    pub(super) fn new(levels: &'a [usize]) -> Self {
        Self { levels, twins: VecDeque::new(), winners: Vec::new() }
    }

    /// Weighs a plain game that the walk has just played, and keeps its twins for later.
    #[inline]
    pub(super) fn weigh(&mut self, walk: &Walk, game: usize) -> Ending {
        let ending = self.split(walk, game, self.winners.len(), 0);
        if ending.weight < WHOLE {
            self.winners.push(ending.weighed_winners());
        }
        ending
    }

    /// Plays the twins in the order of their birth, which is the same for batches of any size.
    /// Returns the mean winners of each long game.
    pub(super) fn play_twins(
        mut self,
        walk: &mut Walk,
        generator: &mut Xoshiro,
        stop: &Stop,
        mut count: impl FnMut(Ending),
    ) -> Result<Vec<f64>> {
        while !self.twins.is_empty() {
            let batch: Vec<Twin> = self.twins.drain(..walk.room().min(self.twins.len())).collect();
            for (game, twin) in batch.iter().enumerate() {
                let (rows, lane) = walk.give(game, twin.out.len() as u8 + 1);
                draw_with(twin.out.iter().copied(), rows.len(), generator, (rows, lane));
            }
            walk.judge(0..batch.len(), &mut Winners::Counted, stop)?;
            for (game, twin) in batch.iter().enumerate() {
                let ending = self.split(walk, game, twin.origin, twin.level + 1);
                self.winners[twin.origin] += ending.weighed_winners();
                count(ending);
                // The plain games that come later wait for no call.
                walk.give(game, 0);
            }
        }
        Ok(self.winners)
    }

    /// Makes a twin for each level from `first` on that this game has outlasted.
    #[inline]
    fn split(&mut self, walk: &Walk, game: usize, origin: usize, first: usize) -> Ending {
        let (endings, draw) = (&walk.endings[0], walk.draw_of(game));
        let (call, winners) = (usize::from(endings.calls[game]), endings.winners[game] as usize);
        let outlasted = self.levels.partition_point(|&level| level < call);
        for level in first..outlasted {
            let is_out = |&row: &usize| usize::from(draw.byte(row as u8)) <= self.levels[level];
            let out = (0..).filter(is_out).take(self.levels[level]).collect();
            self.twins.push_back(Twin { origin, level, out });
        }
        Ending { call, winners, weight: WHOLE >> outlasted }
    }
}

impl Ending {
    fn weighed_winners(self) -> f64 {
        self.winners as f64 * self.weight as f64 / WHOLE as f64
    }
}
