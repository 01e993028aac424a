//! What a stage offers, and what its winners get to split.

use std::cmp::Reverse;

use super::{Crowd, Jackpot, Pot, Sum, written};
use crate::{Result, error::refuse};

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

impl Steps {
    /// What each step pays.
    pub(crate) fn sums(&self) -> Vec<Sum> {
        match self {
            Self::Flat(sum) => vec![*sum],
            Self::Players(steps) | Self::Calls(steps) => steps.iter().map(|step| step.1).collect(),
        }
    }

    pub(super) fn sums_mut(&mut self) -> Vec<&mut Sum> {
        match self {
            Self::Flat(sum) => vec![sum],
            Self::Players(steps) | Self::Calls(steps) => {
                steps.iter_mut().map(|step| &mut step.1).collect()
            }
        }
    }

    /// The players at which each step begins, if the steps are of players.
    pub(crate) fn of_players(&self) -> impl Iterator<Item = u64> {
        let steps = if let Self::Players(steps) = self { &steps[..] } else { &[] };
        steps.iter().map(|step| step.0)
    }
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
    /// Refuses terms that contradict each other.
    pub fn check(&self) -> Result<()> {
        if let Some(most) = self.at_most.filter(|&most| most < self.at_least) {
            let (least, most) = (written(self.at_least), written(most));
            refuse!(key = "at_least", "it is {least}, which is more than the most, {most}");
        }
        if self.jackpots.iter().any(|jackpot| jackpot.within == 0) {
            refuse!(key = "jackpot.within", "it is missing; only a hot ball has no calls");
        }
        Ok(())
    }

    /// For a stage that is won on this call. Of the jackpots that it meets, the largest falls, or
    /// the first of equal ones. That never pays less than the prize. `pots` has each as it stands.
    #[inline]
    pub fn award(&self, call: usize, crowd: Crowd, pots: &[Pot]) -> Award {
        let is_met = |&at: &usize| call <= self.jackpots[at].last_call(pots[at]);
        let met = (0..self.jackpots.len()).filter(is_met);
        let (jackpot, plain) =
            (met.min_by_key(|&at| Reverse(pots[at].amount)), self.plain(call, crowd));
        let amount = match jackpot {
            None => plain,
            Some(at) if self.jackpots[at].on_top => plain + pots[at].amount,
            Some(at) => plain.max(pots[at].amount),
        };
        Award { amount, jackpot }
    }

    /// Without its jackpots.
    #[inline]
    pub(super) fn plain(&self, call: usize, crowd: Crowd) -> u128 {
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

    /// The award for each call from 0 to `balls`, with each jackpot so many nights after the first.
    pub fn awards(&self, balls: usize, crowd: Crowd, nights: usize) -> Vec<Award> {
        let pots: Vec<Pot> = self.jackpots.iter().map(|it| it.after(nights, crowd.sales)).collect();
        (0..=balls).map(|call| self.award(call, crowd, &pots)).collect()
    }
}
