//! What many seasons came to. Money is in hundredths.

use super::{Histogram, Run};
use crate::{
    StageTally,
    engine::counts::add_counts,
    intervals::Sums,
    money::{Books, Outcome, Payment, Programme, Till},
};

/// The bins for one figure: more than there are values, in all but the longest runs.
const BINS: usize = 1 << 16;
/// The bins for the running profits of all the nights together, and the least for one night.
const RUNNING_BINS: usize = 1 << 17;
const LEAST_BINS: usize = 256;

type Figure = fn(&Books) -> i128;

/// What became of one jackpot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct JackpotTally {
    /// The times that it fell.
    pub falls: u64,
    /// Its amounts then.
    pub paid: Sums,
    /// Its amounts at the end of each season.
    pub left: Sums,
}

/// What happened in some seasons.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SeasonTally {
    /// For each of [`SeasonTally::FIGURES`], its value in each season.
    pub figures: Vec<Histogram>,
    /// The payout of each night.
    pub night_payouts: Histogram,
    /// Nights by the sum of each game's last call.
    pub night_calls: Vec<u64>,
    /// For each night of the season, the profit up to its end.
    pub running: Vec<Histogram>,
    /// For each of [`Programme::prizes`].
    pub stages: Vec<StageTally>,
    /// For each of [`Programme::jackpots`].
    pub jackpots: Vec<JackpotTally>,
    /// For each pack, its sales on each night.
    pub packs: Vec<Sums>,
}

impl SeasonTally {
    /// What is counted of each season's books, by name.
    pub const FIGURES: [(&str, Figure); 8] = [
        ("takings", |books| books.takings),
        ("payout", |books| books.payout),
        ("costs", |books| books.costs),
        ("owed", |books| books.owed),
        ("profit", Books::profit),
        ("reserve", |books| books.reserve),
        ("losing_nights", |books| books.losing_nights),
        ("nights_over_cap", |books| books.nights_over_cap),
    ];

    pub(super) fn new(programme: &Programme, nights: usize) -> Self {
        let balls = programme.variant.balls();
        let stage = StageTally { calls: vec![0; balls + 1], ..Default::default() };
        Self {
            figures: vec![Histogram::new(BINS); Self::FIGURES.len()],
            night_payouts: Histogram::new(BINS),
            night_calls: vec![0; programme.played().count() * balls + 1],
            running: vec![Histogram::new((RUNNING_BINS / nights).max(LEAST_BINS)); nights],
            stages: vec![stage; programme.prizes().count()],
            jackpots: vec![JackpotTally::default(); programme.jackpots().count()],
            packs: vec![Sums::default(); programme.packs.len()],
        }
    }

    /// Pays the seasons of a run side by side.
    pub(super) fn count(&mut self, programme: &Programme, run: &Run) {
        let mut tills: Vec<Till> = (0..run.seasons).map(|_| Till::new(programme)).collect();
        let mut payouts = Vec::with_capacity(run.players.len());
        for (at, running) in self.running.iter_mut().enumerate() {
            for (night, till) in (at * run.seasons..).zip(&mut tills) {
                let paid = |stage: usize, outcome, payment| {
                    count_stage(&mut self.stages[stage], outcome, payment);
                };
                let payout = till.pay(run.players[night], |stage| run.outcomes[stage][night], paid);
                payouts.push(payout as i128);
                for (jackpot, fallen) in self.jackpots.iter_mut().zip(&till.fallen) {
                    if let &Some(amount) = fallen {
                        jackpot.falls += 1;
                        jackpot.paid.enter(amount);
                    }
                }
            }
            running.count(&mut column(&tills, Books::profit));
        }
        for till in &tills {
            self.jackpots
                .iter_mut()
                .zip(&till.pots)
                .for_each(|(it, pot)| it.left.enter(pot.amount));
        }
        for (histogram, (_, figure)) in self.figures.iter_mut().zip(Self::FIGURES) {
            histogram.count(&mut column(&tills, figure));
        }
        for (sales, pack) in self.packs.iter_mut().zip(&programme.packs) {
            run.players.iter().for_each(|&players| sales.enter(pack.sales(players)));
        }
        self.night_payouts.count(&mut payouts);
        self.count_calls(programme, run);
    }

    fn count_calls(&mut self, programme: &Programme, run: &Run) {
        let (mut calls, mut stages) = (vec![0; run.players.len()], run.outcomes.iter());
        for game in programme.played() {
            let mut lasts = vec![0; calls.len()];
            for outcomes in stages.by_ref().take(game.stages.len()) {
                lasts.iter_mut().zip(outcomes).for_each(|(last, it)| *last = it.call.max(*last));
            }
            calls.iter_mut().zip(lasts).for_each(|(night, last)| *night += usize::from(last));
        }
        calls.into_iter().for_each(|night| self.night_calls[night] += 1);
    }

    /// Takes in the counts of other seasons of the same programme.
    pub fn add(&mut self, other: &Self) {
        self.figures.iter_mut().zip(&other.figures).for_each(|(sum, figure)| sum.add(figure));
        self.night_payouts.add(&other.night_payouts);
        add_counts(&mut self.night_calls, &other.night_calls);
        self.running.iter_mut().zip(&other.running).for_each(|(sum, night)| sum.add(night));
        self.stages.iter_mut().zip(&other.stages).for_each(|(sum, stage)| sum.add(stage));
        self.packs.iter_mut().zip(&other.packs).for_each(|(sum, &pack)| sum.add(pack));
        for (sum, jackpot) in self.jackpots.iter_mut().zip(&other.jackpots) {
            sum.falls += jackpot.falls;
            sum.paid.add(jackpot.paid);
            sum.left.add(jackpot.left);
        }
    }
}

#[inline]
fn count_stage(stage: &mut StageTally, outcome: Outcome, payment: Payment) {
    stage.calls[usize::from(outcome.call)] += 1;
    stage.winners.enter(outcome.winners.into());
    stage.ties += u64::from(outcome.winners > 1);
    stage.jackpots += u64::from(payment.is_jackpot);
    stage.payout.enter(payment.payout);
}

fn column(tills: &[Till], figure: Figure) -> Vec<i128> {
    tills.iter().map(|till| figure(&till.books)).collect()
}
