//! Pays one night after another, while the jackpots rise and fall.

use super::{Crowd, Jackpot, Pot, Prize, Programme};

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
    /// What its winners had to split.
    pub amount: u128,
    /// To all of them, once their shares are rounded.
    pub payout: u128,
    /// Whether a jackpot of its own fell.
    pub is_jackpot: bool,
    /// Whether the hot ball fell to it.
    pub is_hot: bool,
}

/// The sums of the nights so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Books {
    /// All that was sold.
    pub takings: i128,
    /// All that was paid to winners.
    pub payout: i128,
    /// All else that was paid.
    pub costs: i128,
    /// What the pots have grown by, which is owed to the players. It may be below 0.
    pub owed: i128,
    /// The cash that was needed at the start, never to be below 0 after a night.
    pub reserve: i128,
    /// The nights that paid out more cash than they took.
    pub losing_nights: i128,
    /// The nights whose prizes were over the legal limit.
    pub nights_over_cap: i128,
}

impl Books {
    /// The takings less the payout and the costs.
    pub fn cash(&self) -> i128 {
        self.takings - self.payout - self.costs
    }

    /// The cash less what is owed.
    pub fn profit(&self) -> i128 {
        self.cash() - self.owed
    }
}

/// The money of one hall. Its lists of jackpots follow [`Programme::jackpots`].
pub struct Till<'a> {
    programme: &'a Programme,
    /// Of all the nights that it has paid.
    pub books: Books,
    /// Each jackpot, as it stands for the next night.
    pub pots: Vec<Pot>,
    /// The amount of each that fell on the last night.
    pub fallen: Vec<Option<u128>>,
}

impl<'a> Till<'a> {
    /// Before the first night.
    pub fn new(programme: &'a Programme) -> Self {
        let pots: Vec<Pot> = programme.jackpots().map(|jackpot| jackpot.first_pot()).collect();
        Self { programme, books: Books::default(), fallen: vec![None; pots.len()], pots }
    }

    /// Pays a night, and returns its payout. `outcome` gives that of each stage, by its place among
    /// [`Programme::prizes`], and `paid` is told what it paid.
    #[inline]
    pub fn pay(
        &mut self,
        players: u64,
        outcome: impl Fn(usize) -> Outcome,
        mut paid: impl FnMut(usize, Outcome, Payment),
    ) -> u128 {
        let programme = self.programme;
        self.fallen.fill(None);
        if let Some(hot_ball) = &programme.hot_ball {
            let last = self.pots.len() - 1;
            self.put(last, hot_ball.fed(self.pots[last], programme.hot_ball_sales(players)));
        }
        // The places of the stage and of its first jackpot.
        let (mut stage, mut first, mut payout) = (0, 0, 0);
        for game in &programme.games {
            let crowd = programme.crowd(game, players);
            for _ in 0..game.repeat {
                for prize in &game.prizes {
                    for (at, jackpot) in (first..).zip(&prize.jackpots) {
                        self.put(at, jackpot.fed(self.pots[at], crowd.sales));
                    }
                    let outcome = outcome(stage);
                    let payment = self.pay_stage(prize, crowd, outcome, first);
                    for (at, jackpot) in (first..).zip(&prize.jackpots) {
                        self.roll_over(at, jackpot);
                    }
                    paid(stage, outcome, payment);
                    (stage, first) = (stage + 1, first + prize.jackpots.len());
                    payout += payment.payout;
                }
            }
        }
        if let Some(hot_ball) = &programme.hot_ball {
            self.roll_over(first, hot_ball);
        }
        self.enter(players, payout);
        payout
    }

    #[inline]
    fn pay_stage(
        &mut self,
        prize: &Prize,
        crowd: Crowd,
        outcome: Outcome,
        first: usize,
    ) -> Payment {
        if outcome.winners == 0 {
            return Payment::default();
        }
        let award = prize.award(outcome.call.into(), crowd, &self.pots[first..]);
        let (mut amount, mut is_hot) = (award.amount, false);
        if let Some(at) = award.jackpot {
            self.fallen[first + at] = Some(self.pots[first + at].amount);
        }
        if outcome.is_hot && self.programme.hot_ball.is_some() {
            let last = self.pots.len() - 1;
            if self.fallen[last].is_none() {
                self.fallen[last] = Some(self.pots[last].amount);
                (amount, is_hot) = (amount + self.pots[last].amount, true);
            }
        }
        let payout = self.programme.split.payout(amount, outcome.winners);
        Payment { amount, payout, is_jackpot: award.jackpot.is_some(), is_hot }
    }

    /// Readies a jackpot for the next night.
    fn roll_over(&mut self, at: usize, jackpot: &Jackpot) {
        let next = match self.fallen[at] {
            Some(_) => jackpot.new_pot(),
            None => jackpot.rolled_over(self.pots[at], 1),
        };
        self.put(at, next);
    }

    /// Whatever goes into a pot is owed to the players.
    #[inline]
    fn put(&mut self, at: usize, next: Pot) {
        self.books.owed += next.amount as i128 - self.pots[at].amount as i128;
        self.pots[at] = next;
    }

    fn enter(&mut self, players: u64, payout: u128) {
        let (books, takings) = (&mut self.books, self.programme.takings(players));
        let costs = self.programme.costs.of(players, takings);
        books.takings += takings as i128;
        books.payout += payout as i128;
        books.costs += costs as i128;
        books.reserve = books.reserve.max(-books.cash());
        books.losing_nights += i128::from(takings < payout + costs);
        let is_over_cap = self.programme.most_prizes(takings).is_some_and(|most| payout > most);
        books.nights_over_cap += i128::from(is_over_cap);
    }
}
