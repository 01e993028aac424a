//! Whole nights: what each pays and how long it lasts, and the same for each of its stages.

use std::{collections::BTreeMap, ops::Range};

use super::{Count, Kept, add_counts};
use crate::{
    Engine, Result, Stop,
    engine::paths::Endings,
    error::refuse,
    intervals::Mean,
    prize::{Prize, Split},
};

/// The numbers of winners whose payouts are worked out in advance.
const FEW: usize = 32;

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

    /// The nights that paid more than a budget, which may be below 0.
    pub fn nights_over(&self, budget: i128) -> u64 {
        let least = u128::try_from(budget + 1).unwrap_or(0);
        self.payouts.range(least..).map(|(_, nights)| nights).sum()
    }
}

struct Nights<'a> {
    games: &'a [Range<usize>],
    prizes: &'a [Prize],
    split: Split<u128>,
    /// For each stage, without its jackpot and with it: the payout to so many winners.
    usual: &'a [[[u128; FEW]; 2]],
    tally: NightTally,
    keep: bool,
    payouts: Kept<u128>,
    calls: Kept<i32>,
}

impl Count for Nights<'_> {
    fn count(&mut self, first: u64, endings: &[Endings], played: Range<usize>) -> Result<()> {
        let (mut payouts, mut calls) = (vec![0; played.len()], vec![0; played.len()]);
        for (at, (endings, tally)) in endings.iter().zip(&mut self.tally.stages).enumerate() {
            let (prize, usual) = (self.prizes[at], &self.usual[at]);
            let (ends, winners) =
                (&endings.calls[played.clone()], &endings.winners[played.clone()]);
            let (mut paid, mut jackpots) = (0, 0);
            for ((&call, &winners), night) in ends.iter().zip(winners).zip(&mut payouts) {
                let is_jackpot = prize.is_jackpot(call.into());
                let payout = match usual[usize::from(is_jackpot)].get(winners as usize) {
                    Some(&payout) => payout,
                    None => self.split.payout(prize.at(call.into()), winners),
                };
                tally.calls[usize::from(call)] += 1;
                (*night, paid, jackpots) =
                    (*night + payout, paid + payout, jackpots + u64::from(is_jackpot));
            }
            tally.payout += paid;
            tally.jackpots += jackpots;
            tally.winners += u128::from(winners.iter().copied().map(u64::from).sum::<u64>());
            tally.ties += winners.iter().filter(|&&winners| winners > 1).count() as u64;
        }
        for stages in self.games {
            let ends = &endings[stages.end - 1].calls[played.clone()];
            calls.iter_mut().zip(ends).for_each(|(night, &call)| *night += i32::from(call));
        }
        calls.iter().for_each(|&night| self.tally.calls[night as usize] += 1);
        if self.keep {
            self.payouts.push(first, payouts.iter().copied())?;
            self.calls.push(first, calls.into_iter())?;
        }
        payouts.sort_unstable();
        for run in payouts.chunk_by(|a, b| a == b) {
            *self.tally.payouts.entry(run[0]).or_default() += run.len() as u64;
        }
        Ok(())
    }

    fn add(&mut self, other: Self) {
        self.tally.add(&other.tally);
        self.payouts.0.extend(other.payouts.0);
        self.calls.0.extend(other.calls.0);
    }
}

impl Engine {
    /// Plays these nights of a seed, with a prize for each stage. Game `j` of night `n` is game
    /// `n * games + j` of the seed.
    pub fn nights(
        &self,
        (prizes, split): (&[Prize], Split<u128>),
        seed: u64,
        nights: Range<u64>,
        threads: usize,
        keep: bool,
        stop: &Stop,
    ) -> Result<NightTally> {
        if prizes.len() != self.stages.len() {
            refuse!("{} stages need as many prizes, not {}", self.stages.len(), prizes.len());
        }
        let by_winners =
            |amount| std::array::from_fn(|winners| split.payout(amount, winners.max(1) as u32));
        let usual: Vec<_> =
            prizes.iter().map(|prize| [prize.amount, prize.at(0)].map(by_winners)).collect();
        let (games, balls) = (&self.games, self.variant.balls());
        let counts = self.run(seed, nights, threads, stop, || {
            let stages = vec![
                StageTally { calls: vec![0; balls + 1], ..StageTally::default() };
                prizes.len()
            ];
            let tally = NightTally {
                calls: vec![0; games.len() * balls + 1],
                stages,
                ..NightTally::default()
            };
            let (payouts, calls) = (Kept(Vec::new()), Kept(Vec::new()));
            Ok(Nights { games, prizes, split, usual: &usual, tally, keep, payouts, calls })
        })?;
        let (night_payouts, night_calls) = (counts.payouts.in_order()?, counts.calls.in_order()?);
        Ok(NightTally { night_payouts, night_calls, ..counts.tally })
    }
}
