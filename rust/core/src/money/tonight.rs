//! What the prizes of one real night come to, from those who came and what was sold.

use super::{Game, Jackpot, Outcome, Payment, Prize, Programme, Steps, Sum, Till};
use crate::Result;

/// What has been counted on the night. A prize that depends on what has not is unknown.
#[derive(Debug, Clone)]
pub struct Counted {
    /// All who came.
    pub players: Option<u64>,
    /// What each pack took.
    pub sales: Vec<Option<u128>>,
}

/// What a stage has paid or, until it is won, what it would pay on the present call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Worth {
    /// For its winners to split.
    pub amount: u128,
    /// What each of them is handed, once it is won.
    pub share: Option<u128>,
    /// Whether a jackpot is in it.
    pub is_jackpot: bool,
    /// Whether the hot ball is in it.
    pub is_hot: bool,
    /// Until it is won: the last call on which it pays this, if it then changes.
    pub until: Option<usize>,
}

impl Programme {
    /// Whether any prize depends on the players.
    pub fn needs_players(&self) -> bool {
        self.prizes().any(|(prize, _)| goes_by_players(prize))
    }

    /// The places of the packs whose sales some prize depends on.
    pub fn needs_sales(&self) -> Vec<usize> {
        let of_prizes = self.prizes().flat_map(|(prize, game)| packs_behind(prize, game));
        let mut packs: Vec<usize> =
            of_prizes.chain(self.packs_behind_hot_ball()).copied().collect();
        packs.sort_unstable();
        packs.dedup();
        packs
    }

    fn packs_behind_hot_ball(&self) -> &[usize] {
        if self.hot_ball.iter().any(grows_by_share) { &self.hot_ball_packs } else { &[] }
    }

    /// For each of [`Programme::prizes`]. A stage that is not won yet has the present call as its
    /// outcome, with no winners.
    pub fn worths(&self, counted: &Counted, outcomes: &[Outcome]) -> Result<Vec<Option<Worth>>> {
        counted.players.iter().try_for_each(|&players| self.check_players(players))?;
        let (night, players) = (self.with_sales(&counted.sales), counted.players.unwrap_or(0));
        let mut payments = Vec::new();
        Till::new(&night).pay(players, |at| outcomes[at], |_, _, payment| payments.push(payment));

        let are_counted = |packs: &[usize]| packs.iter().all(|&at| counted.sales[at].is_some());
        let mut worths = Vec::new();
        for (at, (prize, game)) in night.prizes().enumerate() {
            let is_known = (counted.players.is_some() || !goes_by_players(prize))
                && are_counted(packs_behind(prize, game))
                && (!payments[at].is_hot || are_counted(self.packs_behind_hot_ball()));
            worths.push(is_known.then(|| match outcomes[at] {
                Outcome { winners: 0, call, .. } => night.offer(prize, game, players, call.into()),
                Outcome { winners, .. } => night.paid(payments[at], winners),
            }));
        }
        Ok(worths)
    }

    /// As if one of each pack were sold, for all that the pack took.
    fn with_sales(&self, sales: &[Option<u128>]) -> Self {
        let mut night = self.clone();
        for (pack, sales) in night.packs.iter_mut().zip(sales) {
            (pack.price, pack.per_player) = (sales.unwrap_or(0), 0.0);
        }
        night
    }

    fn offer(&self, prize: &Prize, game: &Game, players: u64, call: usize) -> Worth {
        let awards = prize.awards(self.variant.balls(), self.crowd(game, players), 0);
        let now = awards[call];
        let changes_after = |&call: &usize| awards[call + 1].amount != now.amount;
        Worth {
            amount: now.amount,
            share: None,
            is_jackpot: now.jackpot.is_some(),
            is_hot: false,
            until: (call..self.variant.balls()).find(changes_after),
        }
    }

    fn paid(&self, payment: Payment, winners: u32) -> Worth {
        let Payment { amount, is_jackpot, is_hot, .. } = payment;
        let share = Some(self.split.share(amount, winners));
        Worth { amount, share, is_jackpot, is_hot, until: None }
    }
}

fn goes_by_players(prize: &Prize) -> bool {
    matches!(prize.steps, Steps::Players(_))
}

fn grows_by_share(jackpot: &Jackpot) -> bool {
    matches!(jackpot.grows_by, Sum::Share(_))
}

/// Those whose sales it depends on.
fn packs_behind<'a>(prize: &Prize, game: &'a Game) -> &'a [usize] {
    let is_share = prize.steps.sums().iter().any(|sum| matches!(sum, Sum::Share(_)));
    if is_share || prize.jackpots.iter().any(grows_by_share) { &game.packs } else { &[] }
}
