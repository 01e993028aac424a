//! What a stage offers, and what its winners get to split.

use std::cmp::Reverse;

use super::{Jackpot, Pot};

/// An amount, or a share of a game's sales.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sum {
    /// The same on every night.
    Fixed(u128),
    /// In parts of [`Sum::WHOLE`].
    Share(u64),
}

impl Sum {
    /// A share of 100%.
    pub const WHOLE: u64 = 1_000_000_000_000;

    /// For a game with these sales. A share is rounded down.
    #[inline]
    pub fn of(self, sales: u128) -> u128 {
        match self {
            Self::Fixed(amount) => amount,
            Self::Share(parts) => sales * u128::from(parts) / u128::from(Self::WHOLE),
        }
    }
}

/// What a prize depends on. Steps are in rising order.
#[derive(Debug, Clone)]
pub enum Steps {
    /// Nothing.
    Flat(Sum),
    /// The last step that the players reach.
    Players(Vec<(u64, Sum)>),
    /// The first step that the stage ends within.
    Calls(Vec<(u64, Sum)>),
}

/// Those who play a game on one night.
#[derive(Debug, Clone, Copy)]
pub struct Crowd {
    /// All who came.
    pub players: u64,
    /// Those of the game's pack.
    pub cards: u64,
    /// What that pack took.
    pub sales: u128,
}

/// What one stage of a game offers.
#[derive(Debug, Clone)]
pub struct Prize {
    /// With a jackpot, this is the consolation.
    pub steps: Steps,
    /// The least that the steps come to.
    pub at_least: u128,
    /// The most.
    pub at_most: Option<u128>,
    /// At most one falls on a night.
    pub jackpots: Vec<Jackpot>,
}

/// What the winners of a stage split.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Award {
    /// With any jackpot.
    pub amount: u128,
    /// The place of the jackpot that falls.
    pub jackpot: Option<usize>,
}

impl Prize {
    /// For a stage that is won on this call. Of the jackpots that it meets, the largest falls, or
    /// the first of equal ones. `pots` has each as it stands.
    #[inline]
    pub fn award(&self, call: usize, crowd: Crowd, pots: &[Pot]) -> Award {
        let is_met = |&at: &usize| call <= self.jackpots[at].within_after(pots[at].nights);
        let met = (0..self.jackpots.len()).filter(is_met);
        let jackpot = met.min_by_key(|&at| Reverse(pots[at].amount));
        let amount = match jackpot {
            None => self.plain(call, crowd),
            Some(at) if self.jackpots[at].on_top => self.plain(call, crowd) + pots[at].amount,
            Some(at) => pots[at].amount,
        };
        Award { amount, jackpot }
    }

    /// Without its jackpots.
    #[inline]
    fn plain(&self, call: usize, crowd: Crowd) -> u128 {
        let sum = match &self.steps {
            Steps::Flat(sum) => Some(*sum),
            Steps::Players(steps) => {
                steps.iter().rfind(|(players, _)| crowd.players >= *players).map(|step| step.1)
            }
            Steps::Calls(steps) => {
                steps.iter().find(|(within, _)| call as u64 <= *within).map(|step| step.1)
            }
        };
        let amount = sum.map_or(0, |sum| sum.of(crowd.sales)).max(self.at_least);
        self.at_most.map_or(amount, |most| amount.min(most))
    }

    /// The award for each call from 0 to `balls`, with each jackpot after so many nights.
    pub fn awards(&self, balls: usize, crowd: Crowd, nights: usize) -> Vec<Award> {
        let pot = |jackpot: &Jackpot| jackpot.pot_after(nights, crowd.sales);
        let pots: Vec<Pot> = self.jackpots.iter().map(pot).collect();
        (0..=balls).map(|call| self.award(call, crowd, &pots)).collect()
    }
}
