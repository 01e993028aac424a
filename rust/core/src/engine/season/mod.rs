//! Seasons: nights in a row, with players who come and go and jackpots that roll over.
//!
//! The seasons are cut into *runs* of a fixed size, each with a stream of its own, so that any
//! split of the work gives the same bits. A run first finds how all its stages end, and then pays.

mod halls;
mod histogram;
mod sharing;
mod solve;
mod tally;

use std::{ops::Range, sync::Mutex};

use halls::Calendar;
pub use histogram::Histogram;
pub use sharing::widening;
pub use solve::{Solution, Solver, Unknown};
pub use tally::{JackpotTally, SeasonTally};

use super::threads::on_threads;
use crate::{
    Cpu, Error, Result, Stop,
    error::refuse,
    limits,
    money::{Game, Outcome, Players, Programme},
    random::{Purpose, Seed, Xoshiro},
};

/// The nights of a run: 500 years of weekly ones. With fewer, each size of hall would have too few
/// games to fill the vectors.
const RUN_NIGHTS: usize = 26_000;
/// Bounds the memory of a run of a long programme.
const RUN_STAGES: usize = 1 << 21;

/// How the games of some seasons ended. Money has no part in that, so it can be paid many times.
///
/// Its nights are the first of every season, then the second, and so on. Nights that share a deal
/// are then mostly of different seasons.
struct Run {
    seasons: usize,
    /// For each night.
    players: Vec<u64>,
    /// For each stage, and then for each night.
    outcomes: Vec<Vec<Outcome>>,
}

/// A programme and its players, ready to play any seasons of any seed.
#[derive(Clone)]
pub struct Seasons {
    programme: Programme,
    players: Players,
    nights: usize,
    /// For each game as it is written, the most that one deal may serve.
    most_games: Vec<usize>,
    cpu: Cpu,
}

impl Seasons {
    /// For seasons of so many nights.
    pub fn new(programme: Programme, nights: usize, cpu: Cpu) -> Result<Self> {
        programme.check()?;
        let Some(players) = programme.players.clone() else {
            let advice =
                "write players = 100 at the top of the programme, or give them to `season`";
            let error = Error::invalid("a season needs players").asking_for("players");
            return Err(error.advised(advice));
        };
        let (least, most) = players.span();
        if !(1..=limits::NIGHTS).contains(&nights) || !(1..=most).contains(&least) {
            refuse!("a season needs players, and from 1 night to the limit of 10,000");
        }
        let cards = most_cards(&programme, most);
        if cards > limits::CARDS as u64 {
            refuse!(
                key = "players",
                "{most} players buy {cards} cards, which is over the limit of 10 million"
            );
        }
        let most_games = programme.games.iter().map(|it| sharing::most_games(&it.stages)).collect();
        Ok(Self { programme, players, nights, most_games, cpu })
    }

    /// The seasons of a run.
    pub fn run_size(&self) -> u64 {
        let nights = RUN_NIGHTS.min(RUN_STAGES / self.programme.prizes().count());
        (nights / self.nights).max(1) as u64
    }

    /// The same with so many players on every night.
    fn with_crowd(&self, players: u64) -> Self {
        Self { players: Players::Between(players, players), ..self.clone() }
    }

    /// No season with so many players on every night has a larger profit.
    fn most_profit(&self, players: u64) -> f64 {
        (self.programme.most_profit(players) * self.nights as i128) as f64
    }

    /// A rough guess at the time that one thread takes for this many seasons. It is the same on
    /// every machine, since a solution depends on it.
    pub fn seconds(&self, seasons: u64) -> f64 {
        const STAGE: f64 = 100e-9;
        const STAGE_AND_CARD: f64 = 0.05e-9;
        const NEW_CARD: f64 = 20e-9;
        let (programme, most) = (&self.programme, self.players.span().1);
        let nights = self.nights as f64 * seasons as f64;
        let of_game = |(game, &most_games): (&Game, &usize)| {
            let cards = programme.crowd(game, most).cards as usize;
            let served = halls::games_on_a_deal(programme.variant, cards, most_games).unwrap_or(1);
            let dealing = (nights / served as f64).ceil() * NEW_CARD * cards as f64;
            let playing =
                nights * game.stages.len() as f64 * (STAGE + STAGE_AND_CARD * cards as f64);
            (dealing + playing) * game.repeat as f64
        };
        programme.games.iter().zip(&self.most_games).map(of_game).sum()
    }

    /// How much more than usual a night could pay, by what seasons may not have shown: the best
    /// award of one stage after a whole season's growth, the hot ball, and one more winner.
    pub fn unseen_payout(&self) -> u128 {
        let (programme, age, most) = (&self.programme, self.nights - 1, self.players.span().1);
        let prizes =
            programme.games.iter().flat_map(|game| game.prizes.iter().map(move |it| (it, game)));
        let spreads = prizes.map(|(prize, game)| {
            let crowd = programme.crowd(game, most);
            let awards = [0, age].map(|age| prize.awards(programme.variant.balls(), crowd, age));
            let amounts = || awards.iter().flatten().map(|award| award.amount);
            amounts().max().unwrap_or(0) - amounts().min().unwrap_or(0)
        });
        let sales = programme.hot_ball_sales(most);
        let hot_ball = programme.hot_ball.map_or(0, |it| it.after(age, sales).amount);
        let winner = programme.split.minimum.max(programme.split.round_up_to.unwrap_or(0));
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
        // With fewer runs than threads, the games of a run are played side by side.
        let at_once = (threads as u64).min(runs.end.saturating_sub(runs.start)).max(1);
        let runs = Mutex::new(runs);
        let next_run = || runs.lock().ok()?.next();
        let work = || {
            let mut tally = SeasonTally::new(&self.programme, self.nights);
            while let Some(run) = next_run() {
                let count = size.min(seasons.end - run * size) as usize;
                let run = self.play_run(seed, run, count, threads / at_once as usize, stop)?;
                tally.count(&self.programme, &run);
            }
            Ok(tally)
        };
        on_threads(at_once, work, |sum, other| sum.add(&other))
    }

    fn play_run(
        &self,
        seed: u64,
        run: u64,
        seasons: usize,
        threads: usize,
        stop: &Stop,
    ) -> Result<Run> {
        let (programme, nights) = (&self.programme, seasons * self.nights);
        let variant = programme.variant;
        let mut generator = Xoshiro::new(Seed { seed, variant }, Purpose::Seasons, run, 0);
        let seeds = programme.played().map(|_| generator.next()).collect();
        let players = (0..nights).map(|_| self.draw_players(&mut generator)).collect();
        let drawn = if programme.hot_ball.is_some() { nights } else { 0 };
        let hot_balls = (0..drawn).map(|_| generator.below(variant.balls() as u64) as u8).collect();
        let calendar = Calendar { players, hot_balls, seeds };
        let outcomes = halls::outcomes(programme, &calendar, threads, self.cpu, stop)?;
        Ok(Run { seasons, players: calendar.players, outcomes })
    }

    fn draw_players(&self, generator: &mut Xoshiro) -> u64 {
        match &self.players {
            Players::OneOf(nights) => nights[generator.below(nights.len() as u64) as usize],
            Players::Between(least, most) => least + generator.below(most - least + 1),
        }
    }
}

/// Those of the largest game, when so many come.
fn most_cards(programme: &Programme, players: u64) -> u64 {
    programme.games.iter().map(|game| programme.crowd(game, players).cards).max().unwrap_or(0)
}
