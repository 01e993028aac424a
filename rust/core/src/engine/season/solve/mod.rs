//! What gives a season a profit: so many players, a price, or a factor for the fixed prizes.
//!
//! Each is a whole number here. The search keeps only its trials, and finds from them what to try
//! next, so it can be taken a step at a time. It first surrounds the target, and then narrows.
//!
//! For a price or for prizes it plays one run, and pays its endings again for each value, so the
//! profit is smooth in that value. Players change the endings, so each crowd is played anew, for
//! longer when it is near the target, and not at all if even its smallest prizes leave too little.
//! That search goes up until the profit is sure, and tries both sides of every step of a prize from
//! there down. Each end of the interval is approached from its own side, and stops at the first
//! trial that leaves a doubt, so that one unlucky trial among many cannot set it.

mod brackets;
mod crowds;
mod trial;

use std::collections::BTreeMap;

use brackets::{Brackets, Z};
use crowds::Crowds;
use trial::{CLEAR, Trial, common_games};

use super::{Run, Seasons};
use crate::{Result, Stop, error::refuse, money::Sum, money::grouped};

/// Packs are sold whole, so the profit can zigzag. So many crowds above a solution are tried too.
const ZIGZAG: u64 = 8;
/// A factor is counted in these parts of 1.
const FACTOR: u64 = 10_000;
/// The most hundredths in an amount.
const MOST_MONEY: u64 = 100_000_000_000_000;

/// What is sought.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    /// The smallest crowd that reaches the target, if every larger one reaches it too.
    Players,
    /// The lowest for the pack at this place.
    Price(usize),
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

/// Why a search gives no solution yet, or never will.
enum Halt {
    /// This value has yet to be tried.
    Wanted(u64),
    /// Nothing reaches the target, or any factor does.
    NoSolution,
    /// No crowd up to this one does, and larger ones take too long.
    TooSlow(u64),
}

type Search<T> = std::result::Result<T, Halt>;

/// A search for one unknown.
pub struct Solver {
    seasons: Seasons,
    unknown: Unknown,
    /// The mean profit of a season, in hundredths.
    target: f64,
    seed: u64,
    crowds: Crowds,
    trials: BTreeMap<u64, Trial>,
    games: Option<Run>,
}

impl Solver {
    /// It has tried nothing yet.
    pub fn new(seasons: Seasons, unknown: Unknown, target: i128, seed: u64) -> Self {
        let (crowds, trials) = (Crowds::of(&seasons), BTreeMap::new());
        Self { seasons, unknown, target: target as f64, seed, crowds, trials, games: None }
    }

    /// Tries one more value. It is false if none is left to try.
    pub fn step(&mut self, threads: usize, stop: &Stop) -> Result<bool> {
        let value = match self.search() {
            Err(Halt::Wanted(value)) => value,
            Err(Halt::TooSlow(most)) => refuse!(
                "no crowd of up to {} players makes this profit, and larger ones take too long to play",
                grouped(most.into())
            ),
            _ => return Ok(false),
        };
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
        let Brackets { likely, at_best, at_worst } = self.search().ok()?;
        let value = likely.reaching?.value as f64;
        let sure = at_worst.reaching.map(|it| it.value as f64);
        let too_little = at_best.short.map(|it| it.value as f64);
        let (low, high, unit) = if self.unknown == Unknown::Prizes {
            (sure.unwrap_or(0.0), too_little.map_or(f64::INFINITY, |it| it - 1.0), FACTOR as f64)
        } else {
            let low = too_little.map_or(at_best.reaching?.value as f64, |it| it + 1.0);
            let unit = if self.unknown == Unknown::Players { 1.0 } else { 100.0 };
            (low, sure.unwrap_or(f64::INFINITY), unit)
        };
        Some(Solution { value: value / unit, interval: (low / unit, high / unit) })
    }

    fn with_money(&self, value: u64) -> Seasons {
        let mut changed = self.seasons.clone();
        if let Unknown::Price(pack) = self.unknown {
            changed.programme.packs[pack].price = value.into();
            return changed;
        }
        for sum in changed.programme.sums_mut() {
            if let Sum::Fixed(amount) = sum {
                *amount = (*amount * u128::from(value)).div_ceil(FACTOR.into());
            }
        }
        changed
    }

    /// Whether that end of a value's interval, for a normal deviate, reaches the target.
    fn reaches(&self, value: u64, z: f64) -> Search<bool> {
        self.trials.get(&value).map(|it| it.profit(z) >= self.target).ok_or(Halt::Wanted(value))
    }

    fn search(&self) -> Search<Brackets> {
        match self.unknown {
            Unknown::Players => self.surround_the_players()?,
            Unknown::Price(pack) => self.surround_the_price(pack)?,
            Unknown::Prizes => self.surround_the_factor()?,
        }
        let mut trials: Vec<_> = self.trials.iter().map(|(&value, it)| (value, it)).collect();
        if self.unknown == Unknown::Prizes {
            trials.reverse();
        }
        let brackets = Brackets::of(&trials, self.target);
        let found = brackets.likely.reaching.ok_or(Halt::NoSolution)?.value;
        if let Some(value) = brackets.next(trials.len().is_multiple_of(4)) {
            return Err(Halt::Wanted(value));
        }
        let can_zigzag = self.seasons.programme.packs.iter().any(|it| it.per_player.fract() != 0.0);
        if self.unknown == Unknown::Players && can_zigzag && brackets.step() == 1 {
            // One that falls short here is then a trial, and the search narrows again above it.
            for crowd in found..=self.crowds.affordable.min(found + ZIGZAG) {
                self.reaches(crowd, 0.0)?;
            }
        }
        Ok(brackets)
    }

    /// Up to a crowd that surely reaches the target, and down from there to one that clearly fails.
    fn surround_the_players(&self) -> Search<()> {
        let Crowds { first, affordable, largest, .. } = self.crowds;
        if self.seasons.most_profit(largest) < self.target {
            return Err(Halt::NoSolution);
        }
        let mut top = first;
        while !self.reaches(top, -Z)? && top < affordable {
            top = affordable.min(4 * top);
        }
        if !self.reaches(top, 0.0)? {
            return Err(if top == largest { Halt::NoSolution } else { Halt::TooSlow(top) });
        }
        for crowd in self.crowds.down_from(top) {
            if !self.reaches(crowd, CLEAR)? {
                break;
            }
        }
        Ok(())
    }

    fn surround_the_price(&self, pack: usize) -> Search<()> {
        let usual = (self.seasons.programme.packs[pack].price as u64).max(100);
        let mut price = 0;
        while !self.reaches(price, -Z)? && price < MOST_MONEY {
            price = usual.max(2 * price).min(MOST_MONEY);
        }
        Ok(())
    }

    fn surround_the_factor(&self) -> Search<()> {
        let sums = self.seasons.programme.prizes().flat_map(|(prize, _)| prize.steps.sums());
        let fixed =
            sums.filter_map(|sum| if let Sum::Fixed(it @ 1..) = sum { Some(it) } else { None });
        let most = (MOST_MONEY / fixed.max().ok_or(Halt::NoSolution)? as u64) * FACTOR;
        let mut factor = FACTOR;
        while self.reaches(factor, CLEAR)? && factor < most {
            factor = most.min(2 * factor);
        }
        if self.reaches(factor, 0.0)? {
            return Err(Halt::NoSolution);
        }
        if !self.reaches(FACTOR, -Z)? {
            self.reaches(0, 0.0)?;
        }
        Ok(())
    }
}
