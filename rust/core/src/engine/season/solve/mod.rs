//! What gives a season a profit: so many players, a price, or a factor for the fixed prizes.
//!
//! Each is a whole number here. The search keeps only its trials, and finds from them what to try
//! next, so it can be taken a step at a time.

mod trial;

use std::collections::BTreeMap;

use trial::{Trial, common_games};

use super::{Run, Seasons, most_cards};
use crate::{Result, Stop, limits, money::Sum};

/// The crowds that must all reach the target go up to so many times the programme's largest.
const LARGEST_CROWD: u64 = 8;
/// Packs are sold whole, so the profit can zigzag. So many crowds above a solution are tried too.
const ZIGZAG: u64 = 8;
/// A factor is counted in these parts of 1.
const FACTOR: u64 = 10_000;
/// The most hundredths in an amount.
const MOST_MONEY: u64 = 100_000_000_000_000;
/// The normal deviate of a solution's interval, for 95%.
const Z: f64 = 1.959_964;

/// What is sought.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    /// The fewest on every night from which every larger crowd reaches the target too.
    Players,
    /// The lowest for the first pack.
    Price,
    /// The largest factor for every prize that is a fixed amount, jackpots aside.
    Prizes,
}

/// A number of players, a price in whole units, or a factor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Solution {
    /// What reaches the target in the seasons that were played.
    pub value: f64,
    /// Its 95% interval. The high end is infinite if no trial bounds it.
    pub interval: (f64, f64),
}

/// A value that has yet to be tried.
struct Wanted(u64);

type Search<T> = std::result::Result<T, Wanted>;

/// A search for one unknown.
pub struct Solver {
    seasons: Seasons,
    unknown: Unknown,
    /// The mean profit of a season, in hundredths.
    target: f64,
    seed: u64,
    trials: BTreeMap<u64, Trial>,
    games: Option<Run>,
}

impl Solver {
    /// It has tried nothing yet.
    pub fn new(seasons: Seasons, unknown: Unknown, target: i128, seed: u64) -> Self {
        Self { seasons, unknown, target: target as f64, seed, trials: BTreeMap::new(), games: None }
    }

    /// Tries one more value. It is false if none is left to try.
    pub fn step(&mut self, threads: usize, stop: &Stop) -> Result<bool> {
        let Err(Wanted(value)) = self.search() else { return Ok(false) };
        let trial = if self.unknown == Unknown::Players {
            Trial::of_crowd(&self.seasons, value, self.target, (self.seed, threads, stop))?
        } else {
            let changed = self.with_money(value);
            let games = match &mut self.games {
                Some(games) => games,
                none => none.insert(common_games(&self.seasons, self.seed, threads, stop)?),
            };
            Trial::of_money(&changed, games, threads, stop)?
        };
        self.trials.insert(value, trial);
        Ok(true)
    }

    /// Once every step is taken. None if nothing reaches the target, or if any factor does.
    pub fn solution(&self) -> Option<Solution> {
        let value = self.search().ok()?? as f64;
        let unit = match self.unknown {
            Unknown::Players => 1.0,
            Unknown::Price => 100.0,
            Unknown::Prizes => FACTOR as f64,
        };
        let ends = [self.crossing(-Z), self.crossing(Z)];
        let (low, high) = (ends[0].min(ends[1]).min(value), ends[0].max(ends[1]).max(value));
        Some(Solution { value: value / unit, interval: (low / unit, high / unit) })
    }

    fn with_money(&self, value: u64) -> Seasons {
        let mut changed = self.seasons.clone();
        if self.unknown == Unknown::Price {
            changed.programme.packs[0].price = value.into();
            return changed;
        }
        for sum in changed.programme.sums_mut() {
            if let Sum::Fixed(amount) = sum {
                *amount = (*amount * u128::from(value)).div_ceil(FACTOR.into());
            }
        }
        changed
    }

    fn reaches(&self, value: u64) -> Search<bool> {
        self.trials.get(&value).map(|trial| trial.profit(0.0) >= self.target).ok_or(Wanted(value))
    }

    fn search(&self) -> Search<Option<u64>> {
        match self.unknown {
            Unknown::Players => self.fewest_players(),
            Unknown::Price => self.lowest_price(),
            Unknown::Prizes => self.largest_factor(),
        }
    }

    /// The profit can fall at a prize's step, so both sides of each are tried, from the top down.
    /// Between them it bends slowly, and every half of the largest crowd is tried.
    fn fewest_players(&self) -> Search<Option<u64>> {
        let (programme, usual) = (&self.seasons.programme, self.seasons.players.span().1);
        let fits = |&players: &u64| most_cards(programme, players) <= limits::CARDS as u64;
        let most = (1..=LARGEST_CROWD).map(|times| times * usual).rfind(fits).unwrap_or(usual);
        let steps =
            || programme.games.iter().flat_map(|it| &it.prizes).map(|it| it.steps.of_players());
        let least = steps().filter_map(|mut steps| steps.next()).fold(1, u64::max);
        let mut crowds: Vec<u64> = (0..=most.ilog2()).map(|halvings| most >> halvings).collect();
        crowds.extend(steps().flatten().flat_map(|step| [step, step.saturating_sub(1)]));
        crowds.retain(|crowd| (least..=most).contains(crowd));
        crowds.sort_unstable();
        for &crowd in crowds.iter().rev() {
            if !self.reaches(crowd)? {
                break;
            }
        }
        let Some(fewest) = self.narrowed()? else { return Ok(None) };
        if programme.packs.iter().any(|pack| pack.per_player.fract() != 0.0) {
            // One that falls short here is then a trial, and the search narrows again above it.
            for crowd in fewest..=most.min(fewest + ZIGZAG) {
                self.reaches(crowd)?;
            }
        }
        Ok(Some(fewest))
    }

    fn lowest_price(&self) -> Search<Option<u64>> {
        if self.reaches(0)? {
            return Ok(Some(0));
        }
        let mut price = (self.seasons.programme.packs[0].price as u64).max(100);
        while !self.reaches(price)? {
            if price == MOST_MONEY {
                return Ok(None);
            }
            price = MOST_MONEY.min(2 * price);
        }
        self.narrowed()
    }

    fn largest_factor(&self) -> Search<Option<u64>> {
        let sums = self.seasons.programme.prizes().flat_map(|(prize, _)| prize.steps.sums());
        let fixed =
            sums.filter_map(|sum| if let Sum::Fixed(it @ 1..) = sum { Some(it) } else { None });
        let Some(largest) = fixed.max() else { return Ok(None) };
        let (mut factor, most) = (FACTOR, (MOST_MONEY / largest as u64) * FACTOR);
        while self.reaches(factor)? {
            if factor >= most {
                return Ok(None);
            }
            factor = most.min(2 * factor);
        }
        if factor == FACTOR {
            self.reaches(0)?;
        }
        self.narrowed()
    }

    /// From the side on which the target is reached: the last trial that reaches it before the
    /// first that does not, each with its profit over the target.
    fn bracket(&self, z: f64) -> [Option<(u64, f64)>; 2] {
        let mut trials: Vec<_> = self
            .trials
            .iter()
            .map(|(&value, trial)| (value, trial.profit(z) - self.target))
            .collect();
        if self.unknown != Unknown::Prizes {
            trials.reverse();
        }
        let reaching = trials.iter().take_while(|(_, over)| *over >= 0.0).count();
        [reaching.checked_sub(1).map(|at| trials[at]), trials.get(reaching).copied()]
    }

    /// The value that reaches the target beside one that does not.
    fn narrowed(&self) -> Search<Option<u64>> {
        match self.bracket(0.0) {
            [Some(good), Some(bad)] if good.0.abs_diff(bad.0) > 1 => {
                let (low, high) = (good.0.min(bad.0), good.0.max(bad.0));
                // A straight line is nearly right. Where it is not, halving still ends the search.
                let is_halved = self.trials.len().is_multiple_of(4);
                let guess = if is_halved { low.midpoint(high) } else { between(good, bad) as u64 };
                Err(Wanted(guess.clamp(low + 1, high - 1)))
            }
            [good, _] => Ok(good.map(|(value, _)| value)),
        }
    }

    /// Where the ends of the trials' intervals, for a normal deviate, cross the target.
    fn crossing(&self, z: f64) -> f64 {
        let is_factor = self.unknown == Unknown::Prizes;
        match self.bracket(z) {
            [Some(good), Some(bad)] if is_factor => between(good, bad).floor(),
            [Some(good), Some(bad)] => between(good, bad).ceil(),
            [Some(_), None] if is_factor => f64::INFINITY,
            [Some((value, _)), None] => value as f64,
            [None, _] if is_factor => 0.0,
            [None, _] => f64::INFINITY,
        }
    }
}

/// Where a straight line through two trials meets the target.
fn between((good, over): (u64, f64), (bad, under): (u64, f64)) -> f64 {
    good as f64 + (bad as f64 - good as f64) * over / (over - under)
}
