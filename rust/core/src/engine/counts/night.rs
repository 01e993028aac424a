//! Whole nights: what each pays and how long it lasts, and the same for each of its stages.

use std::ops::Range;

use super::{
    Count, Kept,
    night_tally::{NightTally, StageTally},
};
use crate::{
    Engine, Result, Stop,
    engine::paths::Endings,
    error::refuse,
    money::{Award, Night, Split},
    rules::variant::MOST_BALLS,
};

/// The numbers of winners whose payouts are worked out in advance.
const FEW: usize = 32;

/// What a stage pays in one hall, with its jackpots new.
struct Offer {
    /// For each call, a place in `tiers`.
    tier_of: Vec<usize>,
    /// Each award, and its payout to so many winners.
    tiers: Vec<(Award, [u128; FEW])>,
    has_jackpot: bool,
}

impl Offer {
    /// From the award of each call.
    fn new(awards: &[Award], split: Split<u128>) -> Self {
        let (mut tier_of, mut tiers) = (Vec::new(), Vec::new());
        for equal in awards.chunk_by(|a, b| a == b) {
            tier_of.extend(equal.iter().map(|_| tiers.len()));
            let payouts = |winners| split.payout(equal[0].amount, winners as u32);
            tiers.push((equal[0], std::array::from_fn(payouts)));
        }
        Self { tier_of, tiers, has_jackpot: awards[0].jackpot.is_some() }
    }
}

struct Nights<'a> {
    games: &'a [Range<usize>],
    offers: &'a [Offer],
    split: Split<u128>,
    tally: NightTally,
    keep: bool,
    payouts: Kept<u128>,
    calls: Kept<i32>,
}

impl Count for Nights<'_> {
    fn count(&mut self, first: u64, endings: &[Endings], played: Range<usize>) -> Result<()> {
        let (mut payouts, mut calls) = (vec![0; played.len()], vec![0; played.len()]);
        for (at, (endings, tally)) in endings.iter().zip(&mut self.tally.stages).enumerate() {
            let offer = &self.offers[at];
            let (ends, winners) =
                (&endings.calls[played.clone()], &endings.winners[played.clone()]);
            let (mut paid, mut jackpots) = (0, 0);
            for ((&call, &winners), night) in ends.iter().zip(winners).zip(&mut payouts) {
                let (award, usual) = &offer.tiers[offer.tier_of[usize::from(call)]];
                let payout = match usual.get(winners as usize) {
                    Some(&payout) => payout,
                    None => self.split.payout(award.amount, winners),
                };
                let is_jackpot = award.jackpot.is_some() && winners > 0;
                tally.calls[usize::from(call)] += 1;
                (*night, paid, jackpots) =
                    (*night + payout, paid + payout, jackpots + u64::from(is_jackpot));
            }
            if offer.has_jackpot {
                count_endings(ends, winners, tally);
            }
            tally.payout += paid;
            tally.jackpots += jackpots;
            tally.winners += u128::from(winners.iter().copied().map(u64::from).sum::<u64>());
            tally.ties += winners.iter().filter(|&&winners| winners > 1).count() as u64;
        }
        for stages in self.games {
            let mut lasts = vec![0; played.len()];
            for stage in &endings[stages.clone()] {
                let ends = &stage.calls[played.clone()];
                lasts.iter_mut().zip(ends).for_each(|(last, &call)| *last = call.max(*last));
            }
            calls.iter_mut().zip(lasts).for_each(|(night, call)| *night += i32::from(call));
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

/// Adds nights to [`StageTally::endings`]. The usual ones go by way of a table, which is faster.
fn count_endings(calls: &[u8], winners: &[u32], tally: &mut StageTally) {
    const USUAL: usize = 4;
    let mut usual = [[0; USUAL]; MOST_BALLS + 1];
    let mut add = |ending, nights| *tally.endings.entry(ending).or_default() += nights;
    for (&call, &winners) in calls.iter().zip(winners) {
        match usual[usize::from(call)].get_mut(winners as usize) {
            Some(nights) => *nights += 1,
            None => add((call, winners), 1),
        }
    }
    for (call, by_winners) in (0..).zip(usual) {
        for (winners, nights) in (0..).zip(by_winners).filter(|&(_, nights)| nights > 0) {
            add((call, winners), nights);
        }
    }
}

impl Engine {
    /// Plays these nights of a seed, with each card as a player and every jackpot new. Game `j` of
    /// night `n` is game `n * games + j` of the seed.
    pub fn nights(
        &self,
        night: &Night,
        seed: u64,
        nights: Range<u64>,
        threads: usize,
        keep: bool,
        stop: &Stop,
    ) -> Result<NightTally> {
        let (games, balls, split) = (&self.games, self.variant.balls(), night.split);
        let crowd = night.packs[0].crowd(self.cards as u64);
        let awards = night.prizes().map(|(prize, _)| prize.awards(balls, crowd, 0));
        let offers: &Vec<Offer> = &awards.map(|awards| Offer::new(&awards, split)).collect();
        if offers.len() != self.stages.len() {
            refuse!("{} stages need as many prizes, not {}", self.stages.len(), offers.len());
        }
        let counts = self.run(seed, nights, threads, stop, || {
            let stages = vec![
                StageTally { calls: vec![0; balls + 1], ..StageTally::default() };
                offers.len()
            ];
            let tally = NightTally {
                calls: vec![0; games.len() * balls + 1],
                stages,
                ..NightTally::default()
            };
            let (payouts, calls) = (Kept(Vec::new()), Kept(Vec::new()));
            Ok(Nights { games, offers, split, tally, keep, payouts, calls })
        })?;
        let (night_payouts, night_calls) = (counts.payouts.in_order()?, counts.calls.in_order()?);
        Ok(NightTally { night_payouts, night_calls, ..counts.tally })
    }
}
