//! The most that a night can make, however its games end.

use super::{Crowd, Jackpot, Prize, Programme, Sum};
use crate::Turn;

impl Programme {
    /// No night with so many players has a larger profit. It may be below 0.
    pub(crate) fn most_profit(&self, players: u64) -> i128 {
        let mut least_cost =
            self.hot_ball.map_or(0, |it| sure_feed(&it, self.hot_ball_sales(players)));
        for game in self.played() {
            let crowd = self.crowd(game, players);
            for (stage, prize) in game.stages.iter().zip(&game.prizes) {
                // A stage for the next winner may find no card left.
                if stage.turn != Turn::NextWinner {
                    least_cost += least_award(prize, crowd, self.variant.balls());
                }
                least_cost +=
                    prize.jackpots.iter().map(|it| sure_feed(it, crowd.sales)).sum::<u128>();
            }
        }
        let takings = self.takings(players);
        takings as i128 - (self.costs.of(players, takings) + least_cost) as i128
    }
}

/// A pot that is paid in place of the prize was owed already, so it costs only its new start.
fn least_award(prize: &Prize, crowd: Crowd, balls: usize) -> u128 {
    let starts = prize.jackpots.iter().filter(|it| !it.on_top).map(|it| it.amount);
    (1..=balls).map(|call| prize.plain(call, crowd)).chain(starts).min().unwrap_or(0)
}

/// What goes into a pot on every night, won or not.
fn sure_feed(jackpot: &Jackpot, sales: u128) -> u128 {
    match (jackpot.grows_by, jackpot.cap) {
        (Sum::Share(share), None) => share.of(sales),
        _ => 0,
    }
}
