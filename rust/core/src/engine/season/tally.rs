//! What many seasons came to. Money is in hundredths.

use super::Histogram;
use crate::{
    StageTally,
    money::{Night, Outcome, Till},
};

/// The bins for one figure: more than there are values, in all but the longest runs.
const BINS: usize = 1 << 16;
/// The bins for the running profits of all the nights together, and the least for one night.
const RUNNING_BINS: usize = 1 << 17;
const LEAST_BINS: usize = 256;

/// What became of one jackpot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct JackpotTally {
    /// The times that it fell.
    pub falls: u64,
    /// The sum of its amounts then.
    pub paid: u128,
    /// The sum of its amounts at the end of each season.
    pub left: u128,
}

/// What happened in some seasons.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SeasonTally {
    /// Those of each season.
    pub takings: Histogram,
    /// The same.
    pub payouts: Histogram,
    /// The same.
    pub profits: Histogram,
    /// The cash that each season needed at its start, never to be below 0 after a night.
    pub reserves: Histogram,
    /// The nights of each season that lost money.
    pub losing_nights: Histogram,
    /// The payout of each night.
    pub night_payouts: Histogram,
    /// For each night of the season, the profit up to its end.
    pub running: Vec<Histogram>,
    /// For each stage of each game.
    pub stages: Vec<StageTally>,
    /// For each of [`Night::jackpots`].
    pub jackpots: Vec<JackpotTally>,
}

/// The sums of one season so far.
#[derive(Clone, Copy, Default)]
struct Books {
    takings: i128,
    payout: i128,
    profit: i128,
    reserve: i128,
    losing_nights: i128,
}

impl Books {
    fn enter(&mut self, takings: i128, payout: i128, costs: i128) {
        let profit = takings - costs - payout;
        self.takings += takings;
        self.payout += payout;
        self.profit += profit;
        self.reserve = self.reserve.max(-self.profit);
        self.losing_nights += i128::from(profit < 0);
    }
}

impl SeasonTally {
    pub(super) fn new(night: &Night, nights: usize) -> Self {
        let stage =
            StageTally { calls: vec![0; night.variant().balls() + 1], ..Default::default() };
        Self {
            takings: Histogram::new(BINS),
            payouts: Histogram::new(BINS),
            profits: Histogram::new(BINS),
            reserves: Histogram::new(BINS),
            losing_nights: Histogram::new(BINS),
            night_payouts: Histogram::new(BINS),
            running: vec![Histogram::new((RUNNING_BINS / nights).max(LEAST_BINS)); nights],
            stages: vec![stage; night.prizes().count()],
            jackpots: vec![JackpotTally::default(); night.jackpots().count()],
        }
    }

    /// Pays seasons side by side. The `players`, and the `outcomes` of each night's stages, are for
    /// the first night of every season, then the second, and so on.
    pub(super) fn count(&mut self, night: &Night, players: &[u64], outcomes: &[Outcome]) {
        let seasons = players.len() / self.running.len();
        let mut tills: Vec<Till> = (0..seasons).map(|_| Till::new(night)).collect();
        let mut books = vec![Books::default(); seasons];
        let mut payouts = Vec::with_capacity(players.len());
        let mut nights = players.iter().zip(outcomes.chunks(self.stages.len()));
        for at in 0..self.running.len() {
            let halls = tills.iter_mut().zip(&mut books);
            for ((till, books), (&players, outcomes)) in halls.zip(nights.by_ref()) {
                let (takings, payout) = till.pay(players, outcomes);
                books.enter(takings as i128, payout as i128, night.costs as i128);
                payouts.push(payout as i128);
                self.count_night(till, outcomes);
            }
            self.running[at].count(&mut column(&books, |books| books.profit));
        }
        for till in &tills {
            self.jackpots.iter_mut().zip(&till.pots).for_each(|(sum, pot)| sum.left += pot.amount);
        }
        self.takings.count(&mut column(&books, |books| books.takings));
        self.payouts.count(&mut column(&books, |books| books.payout));
        self.profits.count(&mut column(&books, |books| books.profit));
        self.reserves.count(&mut column(&books, |books| books.reserve));
        self.losing_nights.count(&mut column(&books, |books| books.losing_nights));
        self.night_payouts.count(&mut payouts);
    }

    fn count_night(&mut self, till: &Till, outcomes: &[Outcome]) {
        for ((stage, outcome), payment) in self.stages.iter_mut().zip(outcomes).zip(&till.payments)
        {
            stage.calls[usize::from(outcome.call)] += 1;
            stage.winners += u128::from(outcome.winners);
            stage.ties += u64::from(outcome.winners > 1);
            stage.jackpots += u64::from(payment.is_jackpot);
            stage.payout += payment.payout;
        }
        for (jackpot, fallen) in self.jackpots.iter_mut().zip(&till.fallen) {
            if let Some(amount) = fallen {
                (jackpot.falls, jackpot.paid) = (jackpot.falls + 1, jackpot.paid + amount);
            }
        }
    }

    /// Takes in the counts of other seasons of the same programme.
    pub fn add(&mut self, other: &Self) {
        self.takings.add(&other.takings);
        self.payouts.add(&other.payouts);
        self.profits.add(&other.profits);
        self.reserves.add(&other.reserves);
        self.losing_nights.add(&other.losing_nights);
        self.night_payouts.add(&other.night_payouts);
        self.running.iter_mut().zip(&other.running).for_each(|(sum, night)| sum.add(night));
        self.stages.iter_mut().zip(&other.stages).for_each(|(sum, stage)| sum.add(stage));
        for (sum, jackpot) in self.jackpots.iter_mut().zip(&other.jackpots) {
            sum.falls += jackpot.falls;
            sum.paid += jackpot.paid;
            sum.left += jackpot.left;
        }
    }
}

fn column(books: &[Books], figure: impl Fn(&Books) -> i128) -> Vec<i128> {
    books.iter().map(figure).collect()
}
