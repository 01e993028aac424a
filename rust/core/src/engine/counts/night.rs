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
    intervals::Sums,
    money::{Award, Programme, Split},
    rules::variant::MOST_BALLS,
};

/// The numbers of winners whose payouts are worked out in advance.
const FEW: usize = 32;

/// What a stage pays in one hall, with its jackpots as on the first night.
struct Offer {
    /// For each call, a place in `tiers`.
    tier_of: [u8; 256],
    /// Each amount, and its payout to so many winners.
    tiers: Vec<(u128, [u128; FEW])>,
    /// The last call on which a jackpot falls, if there is one.
    jackpot_within: Option<u8>,
}

impl Offer {
    /// From the award of each call.
    fn new(awards: &[Award], split: Split<u128>) -> Self {
        let (mut tier_of, mut tiers) = ([0; 256], Vec::new());
        for (tier, &Award { amount, .. }) in tier_of.iter_mut().zip(awards) {
            if tiers.last().is_none_or(|&(last, _)| last != amount) {
                tiers.push((
                    amount,
                    std::array::from_fn(|count| split.payout(amount, count as u32)),
                ));
            }
            *tier = (tiers.len() - 1) as u8;
        }
        let last = awards.iter().rposition(|award| award.jackpot.is_some());
        Self { tier_of, tiers, jackpot_within: last.map(|call| call as u8) }
    }

    #[inline]
    fn payout(&self, call: u8, winners: u32, split: Split<u128>) -> u128 {
        let (amount, usual) = &self.tiers[usize::from(self.tier_of[usize::from(call)])];
        usual.get(winners as usize).copied().unwrap_or_else(|| split.payout(*amount, winners))
    }
}

/// Nights by their call and their winners, if those are few. A table is faster than the tally's map.
type UsualEndings = [[u64; 4]; MOST_BALLS + 1];

struct Nights<'a> {
    games: &'a [Range<usize>],
    offers: &'a [Offer],
    split: Split<u128>,
    tally: NightTally,
    /// For each stage.
    usual_endings: Vec<UsualEndings>,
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
            let mut paid = Sums::default();
            for ((&call, &winners), night) in ends.iter().zip(winners).zip(&mut payouts) {
                let payout = offer.payout(call, winners, self.split);
                tally.calls[usize::from(call)] += 1;
                *night += payout;
                paid.enter(payout);
            }
            if let Some(within) = offer.jackpot_within {
                let falls = ends.iter().zip(winners).map(|(&call, &n)| call <= within && n > 0);
                tally.jackpots += falls.map(u64::from).sum::<u64>();
                count_endings(ends, winners, &mut self.usual_endings[at], tally);
            }
            tally.payout.add(paid);
            tally.winners.add(Sums::of_winners(winners));
            tally.ties += winners.iter().filter(|&&winners| winners > 1).count() as u64;
        }
        let mut lasts = vec![0; played.len()];
        for stages in self.games {
            lasts.fill(0);
            for stage in &endings[stages.clone()] {
                let ends = &stage.calls[played.clone()];
                lasts.iter_mut().zip(ends).for_each(|(last, &call)| *last = call.max(*last));
            }
            calls.iter_mut().zip(&lasts).for_each(|(night, &call)| *night += i32::from(call));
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
        let sums = self.usual_endings.as_flattened_mut().as_flattened_mut();
        let others = other.usual_endings.as_flattened().as_flattened();
        sums.iter_mut().zip(others).for_each(|(sum, nights)| *sum += nights);
        self.payouts.0.extend(other.payouts.0);
        self.calls.0.extend(other.calls.0);
    }
}

/// Adds nights to the usual endings, or else to [`StageTally::endings`].
fn count_endings(calls: &[u8], winners: &[u32], usual: &mut UsualEndings, tally: &mut StageTally) {
    for (&call, &winners) in calls.iter().zip(winners) {
        match usual[usize::from(call)].get_mut(winners as usize) {
            Some(nights) => *nights += 1,
            None => *tally.endings.entry((call, winners)).or_default() += 1,
        }
    }
}

fn enter_usual_endings(usual: &UsualEndings, tally: &mut StageTally) {
    for (call, by_winners) in (0..).zip(usual) {
        for (winners, &nights) in (0..).zip(by_winners).filter(|&(_, &nights)| nights > 0) {
            tally.endings.insert((call, winners), nights);
        }
    }
}

impl Engine {
    /// Plays these nights of a seed, with each card as a player and every jackpot as on its first.
    /// Game `j` of night `n` is game `n * games + j` of the seed.
    pub fn nights(
        &self,
        night: &Programme,
        seed: u64,
        nights: Range<u64>,
        threads: usize,
        keep: bool,
        stop: &Stop,
    ) -> Result<NightTally> {
        let (games, balls, split) = (&self.games, self.variant.balls(), night.split);
        let crowd = night.crowd(&night.games[0], self.cards as u64);
        let awards = night.prizes().map(|(prize, _)| prize.awards(balls, crowd, 0));
        let offers: &Vec<Offer> = &awards.map(|awards| Offer::new(&awards, split)).collect();
        if offers.len() != self.stages.len() {
            refuse!("{} stages need as many prizes, not {}", self.stages.len(), offers.len());
        }
        let mut counts = self.run(seed, nights, threads, stop, || {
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
            let usual_endings = vec![[[0; 4]; MOST_BALLS + 1]; offers.len()];
            Ok(Nights { games, offers, split, tally, usual_endings, keep, payouts, calls })
        })?;
        for (usual, tally) in counts.usual_endings.iter().zip(&mut counts.tally.stages) {
            enter_usual_endings(usual, tally);
        }
        let (night_payouts, night_calls) = (counts.payouts.in_order()?, counts.calls.in_order()?);
        Ok(NightTally { night_payouts, night_calls, ..counts.tally })
    }
}
