//! Pays one night after another, while the jackpots rise and fall.

use super::{Crowd, Night, Pot};

/// How a stage ended, as far as money goes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Outcome {
    /// The call on which it did.
    pub call: u8,
    /// The cards that won it.
    pub winners: u32,
    /// Whether that call was the night's hot ball.
    pub is_hot: bool,
}

/// What a stage paid.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Payment {
    /// To all its winners.
    pub payout: u128,
    /// Whether a jackpot of its own fell.
    pub is_jackpot: bool,
}

/// The money of one hall. Its lists of jackpots follow [`Night::jackpots`].
pub struct Till<'a> {
    night: &'a Night,
    crowds: Vec<Crowd>,
    /// Each jackpot, as it stands for the next night.
    pub pots: Vec<Pot>,
    /// For each stage of the last night.
    pub payments: Vec<Payment>,
    /// The amount of each jackpot that fell on it.
    pub fallen: Vec<Option<u128>>,
}

impl<'a> Till<'a> {
    /// With every jackpot new.
    pub fn new(night: &'a Night) -> Self {
        let pots: Vec<Pot> = night.jackpots().map(|(jackpot, _)| jackpot.new_pot()).collect();
        let (payments, fallen) = (Vec::new(), vec![None; pots.len()]);
        Self { night, crowds: Vec::new(), pots, payments, fallen }
    }

    /// Pays a night with an outcome for each stage, and returns its takings and its payout.
    pub fn pay(&mut self, players: u64, outcomes: &[Outcome]) -> (u128, u128) {
        self.crowds.clear();
        self.crowds.extend(self.night.crowds(players));
        self.pay_stages(outcomes);
        for (at, (jackpot, pack)) in self.night.jackpots().enumerate() {
            self.pots[at] = match self.fallen[at] {
                Some(_) => jackpot.new_pot(),
                None => jackpot.grown(self.pots[at], self.crowds[pack].sales),
            };
        }
        let takings = self.crowds.iter().map(|crowd| crowd.sales).sum();
        (takings, self.payments.iter().map(|payment| payment.payout).sum())
    }

    fn pay_stages(&mut self, outcomes: &[Outcome]) {
        self.payments.clear();
        self.fallen.fill(None);
        // The place of the hot ball while it stands, and that of a stage's first jackpot.
        let (mut hot_ball, mut first) = (self.night.hot_ball.map(|_| self.pots.len() - 1), 0);
        for ((prize, pack), outcome) in self.night.prizes().zip(outcomes) {
            let mut payment = Payment::default();
            if outcome.winners > 0 {
                let award =
                    prize.award(outcome.call.into(), self.crowds[pack], &self.pots[first..]);
                let mut amount = award.amount;
                if let Some(at) = award.jackpot {
                    self.fallen[first + at] = Some(self.pots[first + at].amount);
                }
                if let Some(at) = hot_ball.take_if(|_| outcome.is_hot) {
                    self.fallen[at] = Some(self.pots[at].amount);
                    amount += self.pots[at].amount;
                }
                let payout = self.night.split.payout(amount, outcome.winners);
                payment = Payment { payout, is_jackpot: award.jackpot.is_some() };
            }
            self.payments.push(payment);
            first += prize.jackpots.len();
        }
    }
}
