//! Seasons: nights in a row, with players who come and go and jackpots that roll over.
//!
//! The seasons are cut into *runs* of a fixed size, each with a stream of its own, so that any
//! split of the work gives the same bits. A run first finds how all its stages end, and then pays.

mod halls;
mod histogram;
mod tally;

use std::{ops::Range, sync::Mutex};

use halls::Calendar;
pub use histogram::Histogram;
pub use tally::{JackpotTally, SeasonTally};

use super::threads::on_threads;
use crate::{
    Cpu, Result, Stop,
    error::refuse,
    limits,
    money::Night,
    random::{Purpose, Seed, Xoshiro},
};

/// The nights of a run: 500 years of weekly ones. With fewer, each size of hall would have too few
/// games to fill the vectors.
const RUN_NIGHTS: usize = 26_000;
/// Bounds the memory of a run of a long programme.
const RUN_STAGES: usize = 1 << 21;

/// How many come on a night.
#[derive(Debug, Clone)]
pub enum Players {
    /// Each of these is as likely.
    OneOf(Vec<u64>),
    /// Each whole number from the least to the most is as likely.
    Between(u64, u64),
}

impl Players {
    fn draw(&self, generator: &mut Xoshiro) -> u64 {
        match self {
            Self::OneOf(nights) => nights[generator.below(nights.len() as u64) as usize],
            Self::Between(least, most) => least + generator.below(most - least + 1),
        }
    }

    fn most(&self) -> u64 {
        match self {
            Self::OneOf(nights) => nights.iter().copied().max().unwrap_or(0),
            Self::Between(least, most) => {
                if least <= most {
                    *most
                } else {
                    0
                }
            }
        }
    }
}

/// A programme and its players, ready to play any seasons of any seed.
pub struct Seasons {
    night: Night,
    players: Players,
    nights: usize,
    cpu: Cpu,
}

impl Seasons {
    /// For seasons of so many nights.
    pub fn new(night: Night, players: Players, nights: usize, cpu: Cpu) -> Result<Self> {
        if !(1..=limits::NIGHTS).contains(&nights) || players.most() == 0 {
            refuse!("a season needs players, and from 1 night to the limit of 10,000");
        }
        if let Some(crowd) = night.crowds(players.most()).find(|it| it.cards > limits::CARDS as u64)
        {
            let (players, cards) = (crowd.players, crowd.cards);
            refuse!("{players} players buy {cards} cards, which is over the limit of 10 million");
        }
        Ok(Self { night, players, nights, cpu })
    }

    /// The seasons of a run.
    pub fn run_size(&self) -> u64 {
        let nights = RUN_NIGHTS.min(RUN_STAGES / self.night.prizes().count());
        (nights / self.nights).max(1) as u64
    }

    /// A rough guess at the time that one thread takes for this many seasons.
    pub fn seconds(&self, seasons: u64) -> f64 {
        const STAGE: f64 = 100e-9;
        const STAGE_AND_CARD: f64 = 0.05e-9;
        let cards = |pack: usize| self.night.packs[pack].crowd(self.players.most()).cards as f64;
        let night = self.night.prizes().map(|(_, pack)| STAGE + STAGE_AND_CARD * cards(pack));
        night.sum::<f64>() * self.nights as f64 * seasons as f64
    }

    /// How much more than usual a night could pay, by what seasons may not have shown: the best
    /// award of one stage after a whole season's growth, the hot ball, and one more winner.
    pub fn unseen_payout(&self) -> u128 {
        let (night, age) = (&self.night, self.nights - 1);
        let crowds: Vec<_> = night.crowds(self.players.most()).collect();
        let spreads = night.prizes().map(|(prize, pack)| {
            let awards =
                [0, age].map(|age| prize.awards(night.variant().balls(), crowds[pack], age));
            let amounts = || awards.iter().flatten().map(|award| award.amount);
            amounts().max().unwrap_or(0) - amounts().min().unwrap_or(0)
        });
        let hot_ball = night.hot_ball.map_or(0, |it| it.pot_after(age, crowds[0].sales).amount);
        let winner = night.split.minimum.max(night.split.round_up_to.unwrap_or(0));
        spreads.max().unwrap_or(0) + hot_ball + winner
    }

    /// Plays these seasons of a seed, which start with a run, on at most `threads` threads.
    pub fn play(
        &self,
        seed: u64,
        seasons: Range<u64>,
        threads: usize,
        stop: &Stop,
    ) -> Result<SeasonTally> {
        let size = self.run_size();
        if !seasons.start.is_multiple_of(size) || seasons.end > limits::SEASONS {
            refuse!("seasons {seasons:?} do not start with a run of {size}, or pass the limit");
        }
        let runs = seasons.start / size..seasons.end.div_ceil(size);
        let threads = (threads as u64).min(runs.end.saturating_sub(runs.start));
        let runs = Mutex::new(runs);
        let next_run = || runs.lock().ok()?.next();
        let work = || {
            let mut tally = SeasonTally::new(&self.night, self.nights);
            while let Some(run) = next_run() {
                let count = size.min(seasons.end - run * size) as usize;
                self.play_run(seed, run, count, &mut tally, stop)?;
            }
            Ok(tally)
        };
        on_threads(threads, work, |sum, other| sum.add(&other))
    }

    fn play_run(
        &self,
        seed: u64,
        run: u64,
        seasons: usize,
        tally: &mut SeasonTally,
        stop: &Stop,
    ) -> Result<()> {
        let (night, variant, nights) = (&self.night, self.night.variant(), seasons * self.nights);
        let mut generator = Xoshiro::new(Seed { seed, variant }, Purpose::Seasons, run, 0);
        let players = (0..nights).map(|_| self.players.draw(&mut generator)).collect();
        let drawn = if night.hot_ball.is_some() { nights } else { 0 };
        let hot_balls = (0..drawn).map(|_| generator.below(variant.balls() as u64) as u8).collect();
        let calendar = &Calendar { players, hot_balls };
        let outcomes = halls::outcomes(night, calendar, &mut generator, self.cpu, stop)?;
        tally.count(night, &calendar.players, &outcomes);
        Ok(())
    }
}
