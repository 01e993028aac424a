//! What many nights came to, and the figures that follow from it. Money is in hundredths.

use std::collections::BTreeMap;

use super::add_counts;
use crate::{
    Turn,
    exact::Life,
    intervals::{self, Mean, Sums},
    money::{Award, Programme, Split},
};

/// What happened in one stage, over some nights.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StageTally {
    /// Nights by the call on which it ended.
    pub calls: Vec<u64>,
    /// Its winning cards.
    pub winners: Sums,
    /// Nights with more than one.
    pub ties: u64,
    /// Nights on which it paid its jackpot.
    pub jackpots: u64,
    /// What it paid, in hundredths.
    pub payout: Sums,
    /// Nights by their call and their winners. Only a stage with a jackpot has them.
    pub endings: BTreeMap<(u8, u32), u64>,
}

impl StageTally {
    /// Takes in the counts of other nights.
    pub fn add(&mut self, other: &Self) {
        add_counts(&mut self.calls, &other.calls);
        self.winners.add(other.winners);
        self.ties += other.ties;
        self.jackpots += other.jackpots;
        self.payout.add(other.payout);
        for (&ending, nights) in &other.endings {
            *self.endings.entry(ending).or_default() += nights;
        }
    }

    /// The chance that it is won by each call. It must have a jackpot.
    pub fn won_by(&self) -> Vec<f64> {
        let (nights, mut won) = (self.calls.iter().sum::<u64>() as f64, 0);
        let chance = |(call, ended): (u8, &u64)| {
            won += ended - self.endings.get(&(call, 0)).unwrap_or(&0);
            won as f64 / nights
        };
        (0..).zip(&self.calls).map(chance).collect()
    }

    /// The mean payout with an `award` for each call, on the nights when a jackpot `falls`, or on
    /// the others.
    fn mean_payout(&self, split: Split<u128>, award: impl Fn(usize) -> Award, falls: bool) -> f64 {
        let (mut paid, mut nights) = (0.0, 0.0);
        for (&(call, winners), &count) in &self.endings {
            let award = award(call.into());
            if falls == (award.jackpot.is_some() && winners > 0) {
                paid += split.payout(award.amount, winners) as f64 * count as f64;
                nights += count as f64;
            }
        }
        if nights > 0.0 {
            return paid / nights;
        }
        // With no such night to go by, take the likeliest such call, and as many winners as usual.
        let mut awards = (0..self.calls.len()).map(award);
        let likeliest = if falls {
            awards.rfind(|award| award.jackpot.is_some())
        } else {
            awards.find(|award| award.jackpot.is_none())
        };
        let amount = likeliest.map_or(0, |award| award.amount);
        let winners = (self.winners.total as f64 / self.calls.iter().sum::<u64>() as f64).max(1.0);
        let [fewer, more] = [0, 1].map(|extra| split.payout(amount, winners as u32 + extra) as f64);
        fewer + (more - fewer) * winners.fract()
    }
}

/// What happened on some nights.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct NightTally {
    /// Nights by their payout, in hundredths.
    pub payouts: BTreeMap<u128, u64>,
    /// Nights by the sum of each game's last call.
    pub calls: Vec<u64>,
    /// For each stage of each game.
    pub stages: Vec<StageTally>,
    /// The payout of each night, if nights are kept.
    pub night_payouts: Vec<u128>,
    /// The calls of each night, if nights are kept.
    pub night_calls: Vec<i32>,
}

impl NightTally {
    /// Takes in the counts of other nights of the same programme, but none that were kept.
    pub fn add(&mut self, other: &Self) {
        for (&payout, nights) in &other.payouts {
            *self.payouts.entry(payout).or_default() += nights;
        }
        add_counts(&mut self.calls, &other.calls);
        self.stages.iter_mut().zip(&other.stages).for_each(|(sum, stage)| sum.add(stage));
    }

    /// Their number.
    pub fn nights(&self) -> u64 {
        self.calls.iter().sum()
    }

    /// All that they paid.
    pub fn paid(&self) -> u128 {
        self.stages.iter().map(|stage| stage.payout.total).sum()
    }

    /// The standard deviation of a night's payout.
    pub fn std_payout(&self) -> f64 {
        let counts = self.payouts.iter().map(|(&payout, &nights)| (payout as i128, nights));
        intervals::deviation(counts, self.nights(), self.paid() as i128)
    }

    /// The interval of the mean payout, in a hall of so many cards.
    ///
    /// It allows for the dearest game, which these nights may not have shown: a jackpot, or a tie
    /// of all the cards that each get the minimum. Near-equal cards do tie by the hundred.
    pub fn payout_interval(&self, night: &Programme, cards: u32, z: f64) -> (f64, f64) {
        let (split, crowd) = (night.split, night.crowd(&night.games[0], cards.into()));
        let rounding = split.round_up_to.unwrap_or(0) * u128::from(cards);
        let (mut least, mut most, mut widest) = (0, 0, 0);
        for game in night.played() {
            let (mut low, mut high) = (0, 0);
            for (stage, prize) in game.stages.iter().zip(&game.prizes) {
                let awards = prize.awards(night.variant.balls(), crowd, 0);
                let amounts = || awards.iter().map(|award| award.amount);
                let fewest_winners = u32::from(stage.turn != Turn::NextWinner);
                low += split.payout(amounts().min().unwrap_or(0), fewest_winners);
                let largest = amounts().max().unwrap_or(0) + rounding;
                high += largest.max(split.minimum * u128::from(cards));
            }
            (least, most, widest) = (least + low, most + high, widest.max(high - low));
        }
        let (samples, deviation) = (self.nights(), self.std_payout());
        let (value, ends) = (self.paid() as f64 / samples as f64, (least as f64, most as f64));
        let unseen = ((value - ends.0).min(widest as f64), widest as f64);
        Mean { value, deviation, samples, ends, unseen }.interval(z)
    }

    /// The mean payout of a night over many weeks, in a hall of so many cards. A stage has a life
    /// if its one jackpot changes from night to night.
    pub fn long_run_payout(&self, night: &Programme, cards: u32, lives: &[Option<Life>]) -> f64 {
        let (mut steady, mut growing, crowd) = (0, 0.0, night.crowd(&night.games[0], cards.into()));
        for ((stage, (prize, _)), life) in self.stages.iter().zip(night.prizes()).zip(lives) {
            match life {
                Some(life) => {
                    growing += life.mean_payout(|pot, falls| {
                        let award = |call| prize.award(call, crowd, &[pot]);
                        stage.mean_payout(night.split, award, falls)
                    });
                }
                None => steady += stage.payout.total,
            }
        }
        steady as f64 / self.nights() as f64 + growing
    }

    /// The nights that paid more than a budget, which may be below 0.
    pub fn nights_over(&self, budget: i128) -> u64 {
        let least = u128::try_from(budget + 1).unwrap_or(0);
        self.payouts.range(least..).map(|(_, nights)| nights).sum()
    }
}
