//! Questions about many games at once: those of a seed on any hall, or anyone's draws on a set.
//!
//! A `source` turns a block of games into the engine's table of lanes, and a `sweep` brings all the
//! cards past it. `each_card`, `counts` and `standings` ask the kernel about them. `winners` takes
//! the paths of a walk where it can.

mod count_bits;
mod counts;
mod each_card;
mod given;
mod seats;
mod seeded;
mod source;
mod standings;
mod sweep;
mod winners;
mod witness;

pub use counts::{Counting, Upto};
pub use given::Draws;
pub use seeded::seeded_draws;
pub use source::Source;
pub use winners::Winner;

use crate::{Cpu, Hall, Pattern, Result, Stop, error::refuse, limits};

/// What a job runs on. No result depends on it.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    /// The most threads, the caller's among them.
    pub threads: usize,
    /// The instruction set.
    pub cpu: Cpu,
    /// Ends the job early.
    pub stop: &'a Stop,
}

/// Some games of one pattern, which are played anew for each question.
#[derive(Clone, Copy)]
pub struct Games<'a> {
    hall: &'a Hall,
    source: Source<'a>,
    pattern: &'a Pattern,
    workers: Workers<'a>,
}

impl<'a> Games<'a> {
    /// Refuses parts that do not go together.
    pub fn new(
        hall: &'a Hall,
        source: Source<'a>,
        pattern: &'a Pattern,
        workers: Workers<'a>,
    ) -> Result<Self> {
        match (hall, source) {
            (Hall::Fixed(set), _) => pattern.check_cards(set.variant())?,
            (Hall::Fresh(count), Source::Seeded { .. }) => limits::check_cards(*count)?,
            (Hall::Fresh(_), Source::Given(_)) => refuse!("new cards come only from a seed"),
        }
        if let Source::Seeded { first, count, .. } = source
            && first.saturating_add(count as u64) > limits::GAMES
        {
            refuse!("the games are not within the limit of 10^15");
        }
        Ok(Self { hall, source, pattern, workers })
    }

    fn cards(&self) -> usize {
        self.hall.size()
    }

    /// Whether each card of a set should have a lane, and not each game. That leaves no lane idle
    /// and needs no addresses of the cards, but a seed's draws are slow to make one by one.
    fn is_few(&self, fewest_in_lanes: usize) -> bool {
        const CARDS_LIKE_A_DRAW: usize = 10_000;
        let is_quick = matches!(self.source, Source::Given(_)) || self.cards() > CARDS_LIKE_A_DRAW;
        is_quick && self.source.count() < fewest_in_lanes
    }

    /// The calls that each game has.
    fn last_call(&self) -> u8 {
        let balls = self.pattern.variant().balls();
        match self.source {
            Source::Given(draws) => draws.calls().min(balls) as u8,
            Source::Seeded { .. } => balls as u8,
        }
    }
}
