//! Estimates every figure of a game to a given precision, however rare its chances.
//!
//! A *pilot* finds how much the games vary, and writes a *recipe*: so many plain games, and so many
//! forced wins for each call by which a win is rare. A *trial* plays the recipe once, in a hall of
//! its own if the cards are random. Trials are independent, so their spread gives the margins.

mod figures;
mod forced;
mod long;
mod play;
mod recipe;

use std::{ops::Range, sync::Mutex};

pub use figures::{Figures, Trials};
use play::{Engines, Player};
use recipe::Recipe;

use super::{Hall, threads::on_threads};
use crate::{
    CardSet, Cpu, Pattern, Result, Stop,
    error::refuse,
    limits,
    random::{Purpose, Seed, Xoshiro},
};

/// The normal deviate of the 95% margins that a precision is for.
const Z: f64 = 1.96;
/// The mean length of a game is this many times as precise as the other figures.
const FINER_LENGTH: f64 = 10.0;
/// Keeps the sums of squares within their integers.
const MOST_TRIALS: u64 = 1 << 31;
/// The pilot's place in the stream, which no trial has.
const PILOT: u64 = u64::MAX;
/// The games that an estimate to 1% usually plays. It only helps the plan to choose its paths.
const USUAL_GAMES: f64 = 200_000.0;

/// A question, and the recipe that answers it.
pub struct Estimator {
    pattern: Pattern,
    cards: usize,
    /// Those of a fixed set, which serve every trial.
    fixed: Option<Engines>,
    precision: f64,
    recipe: Recipe,
    /// Nanoseconds for a trial, roughly.
    cost: f64,
    cpu: Cpu,
}

impl Estimator {
    /// Plays the pilot. A fresh hall stands for random cards.
    pub fn new(
        hall: &Hall,
        pattern: &Pattern,
        precision: f64,
        seed: u64,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Self> {
        limits::check_precision(precision)?;
        let mut generator = generator(seed, pattern, PILOT);
        let pilot_games = recipe::pilot_games(precision);
        let (engines, is_random) = match hall {
            Hall::Fixed(set) => {
                let games = USUAL_GAMES * (0.01 / precision) * (0.01 / precision);
                (Engines::for_set(set, pattern, games as u64, cpu, stop)?, false)
            }
            Hall::Fresh(cards) => {
                (dealt(pattern, *cards, pilot_games, &mut generator, cpu, stop)?, true)
            }
        };
        let mut player = Player::new(&engines, pilot_games)?;
        let recipe =
            Recipe::from_pilot(&mut player, pattern, is_random, precision, &mut generator, stop)?;
        drop(player);
        Ok(Self {
            pattern: pattern.clone(),
            cards: engines.cards(),
            cost: engines.cost(&recipe, is_random),
            fixed: (!is_random).then_some(engines),
            precision,
            recipe,
            cpu,
        })
    }

    /// A rough guess at the time that one thread takes for this many trials.
    pub fn seconds(&self, trials: u64) -> f64 {
        self.cost * 1e-9 * trials as f64
    }

    /// Plays these trials of a seed on at most `threads` threads.
    pub fn play(
        &self,
        seed: u64,
        trials: Range<u64>,
        threads: usize,
        stop: &Stop,
    ) -> Result<Trials> {
        if trials.end > MOST_TRIALS {
            refuse!("these cards need over 2 billion trials for a precision of {}", self.precision);
        }
        let (recipe, games) = (&self.recipe, self.recipe.longest_part());
        let threads = trials.end.saturating_sub(trials.start).clamp(1, threads.max(1) as u64);
        let rest = Mutex::new(trials);
        let next = || rest.lock().ok()?.next();
        let work = || {
            let mut sums = Trials::default();
            let mut kept = self.fixed.as_ref().map(|set| Player::new(set, games)).transpose()?;
            while let Some(trial) = next() {
                let generator = &mut generator(seed, &self.pattern, trial);
                if let Some(player) = &mut kept {
                    sums.play(player, recipe, generator, stop)?;
                } else {
                    let hall = dealt(&self.pattern, self.cards, games, generator, self.cpu, stop)?;
                    sums.play(&mut Player::new(&hall, games)?, recipe, generator, stop)?;
                }
            }
            Ok(sums)
        };
        on_threads(threads, work, |sums, other| sums.add(&other))
    }

    /// What these trials say, if they are enough to give margins.
    pub fn figures(&self, trials: &Trials) -> Option<Figures> {
        let copies = self.fixed.as_ref().map(Engines::most_copies);
        trials.figures(&self.recipe, self.cards, copies)
    }

    /// The trials to play after these, which is 0 once every figure has its precision.
    pub fn lacking(&self, trials: &Trials) -> u64 {
        /// A margin that is far off may rest on a few games, so it is looked at again on the way.
        const MOST_GROWTH: f64 = 4.0;
        /// Saves many small steps.
        const SPARE: f64 = 1.1;
        let Some(figures) = self.figures(trials) else { return self.recipe.trials };
        let excess = figures.precision() / self.precision;
        if excess <= 1.0 {
            return 0;
        }
        let growth = (excess * excess * SPARE).min(MOST_GROWTH);
        (trials.count() as f64 * (growth - 1.0)).ceil() as u64
    }
}

/// The source of a trial's hall, draws and forced wins.
fn generator(seed: u64, pattern: &Pattern, trial: u64) -> Xoshiro {
    Xoshiro::new(Seed { seed, variant: pattern.variant() }, Purpose::Estimates, trial, 0)
}

/// A random hall, ready for so many games.
fn dealt(
    pattern: &Pattern,
    cards: usize,
    games: u64,
    generator: &mut Xoshiro,
    cpu: Cpu,
    stop: &Stop,
) -> Result<Engines> {
    let set = CardSet::random(pattern.variant(), cards, generator.next(), cpu, stop)?;
    Engines::new(set, pattern, games, cpu, stop)
}
