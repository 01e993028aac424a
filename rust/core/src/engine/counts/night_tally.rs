//! What many nights came to, and the figures that follow from it. Money is in hundredths.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::add_counts;
use crate::{
    exact::Life,
    intervals::Mean,
    prize::{Prize, Split},
};

/// What happened in one stage, over some nights.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StageTally {
    /// Nights by the call on which it ended.
    pub calls: Vec<u64>,
    /// All its winning cards.
    pub winners: u128,
    /// Nights with more than one.
    pub ties: u64,
    /// Nights on which it paid its jackpot.
    pub jackpots: u64,
    /// All that it paid, in hundredths.
    pub payout: u128,
    /// Nights by their call and their winners. Only a stage whose jackpot grows has them.
    pub endings: BTreeMap<(u8, u32), u64>,
}

impl StageTally {
    /// The mean payout of an amount, on the nights that ended on one of these calls.
    fn mean_split(&self, split: Split<u128>, amount: u128, calls: RangeInclusive<usize>) -> f64 {
        let (mut paid, mut nights) = (0.0, 0.0);
        for (&(call, winners), &count) in &self.endings {
            if calls.contains(&call.into()) {
                paid += split.payout(amount, winners) as f64 * count as f64;
                nights += count as f64;
            }
        }
        if nights > 0.0 {
            return paid / nights;
        }
        // With no such night to go by, the winners are about as many as usual.
        let winners = self.winners as f64 / self.calls.iter().sum::<u64>() as f64;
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
        for (sum, stage) in self.stages.iter_mut().zip(&other.stages) {
            add_counts(&mut sum.calls, &stage.calls);
            sum.winners += stage.winners;
            sum.ties += stage.ties;
            sum.jackpots += stage.jackpots;
            sum.payout += stage.payout;
            for (&ending, nights) in &stage.endings {
                *sum.endings.entry(ending).or_default() += nights;
            }
        }
    }

    /// Their number.
    pub fn nights(&self) -> u64 {
        self.calls.iter().sum()
    }

    /// All that they paid.
    pub fn paid(&self) -> u128 {
        self.stages.iter().map(|stage| stage.payout).sum()
    }

    /// The standard deviation of a night's payout.
    pub fn std_payout(&self) -> f64 {
        // The distances from the mean are found in whole numbers, so equal payouts give exactly 0.
        let (nights, paid) = (u128::from(self.nights()), self.paid());
        let square = |(payout, &count): (&u128, &u64)| {
            ((payout * nights).abs_diff(paid) as f64 / nights as f64).powi(2) * count as f64
        };
        (self.payouts.iter().map(square).sum::<f64>() / nights as f64).sqrt()
    }

    /// The interval of the mean payout, for the prizes of each game in a hall of so many cards.
    ///
    /// It allows for the dearest game, which these nights may not have shown: a jackpot, or a tie
    /// of all the cards that each get the minimum. Near-equal cards do tie by the hundred.
    pub fn payout_interval(
        &self,
        games: &[Vec<Prize>],
        split: Split<u128>,
        cards: u32,
        z: f64,
    ) -> (f64, f64) {
        let (mut least, mut most, mut widest) = (0, 0, 0);
        for prizes in games {
            let bounds = prizes.iter().map(|prize| prize.bounds(split, cards));
            let (low, high) =
                bounds.fold((0, 0), |sums, (low, high)| (sums.0 + low, sums.1 + high));
            (least, most, widest) = (least + low, most + high, widest.max(high - low));
        }
        let (samples, deviation) = (self.nights(), self.std_payout());
        let (value, ends) = (self.paid() as f64 / samples as f64, (least as f64, most as f64));
        let unseen = ((value - ends.0).min(widest as f64), widest as f64);
        Mean { value, deviation, samples, ends, unseen }.interval(z)
    }

    /// The mean payout of a night over many weeks. Each stage has its prize and any jackpot's life.
    pub fn long_run_payout(
        &self,
        prizes: &[Prize],
        lives: &[Option<Life>],
        split: Split<u128>,
    ) -> f64 {
        let (mut steady, mut growing) = (0, 0.0);
        for ((stage, prize), life) in self.stages.iter().zip(prizes).zip(lives) {
            match life {
                Some(life) if prize.grows() => {
                    growing += life.mean_payout(prize.amount, |amount, calls| {
                        stage.mean_split(split, amount, calls)
                    });
                }
                _ => steady += stage.payout,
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
