//! A night as data: what is sold, what is played, and for what.

use super::{Crowd, Jackpot, Prize, Split};
use crate::{Stage, Variant};

/// Cards that are sold together.
#[derive(Debug, Clone, Copy)]
pub struct Pack {
    /// Of one pack.
    pub price: u128,
    /// Those that one pack has for each of its games.
    pub cards: u64,
    /// The packs that a player buys on average, as a numerator and a denominator.
    pub per_player: (u64, u64),
}

impl Pack {
    /// The packs sold are rounded half up, and there is at least one.
    pub fn crowd(&self, players: u64) -> Crowd {
        let (bought, among) = (u128::from(self.per_player.0), u128::from(self.per_player.1));
        let sold = ((2 * bought * u128::from(players) + among) / (2 * among)).max(1);
        let cards = u64::try_from(sold * u128::from(self.cards)).unwrap_or(u64::MAX);
        Crowd { players, cards, sales: sold * self.price }
    }
}

/// One draw, played in stages.
#[derive(Debug, Clone)]
pub struct Game {
    /// In the order of the programme.
    pub stages: Vec<Stage>,
    /// For each stage.
    pub prizes: Vec<Prize>,
    /// A place in [`Night::packs`].
    pub pack: usize,
}

/// A programme.
#[derive(Debug, Clone)]
pub struct Night {
    /// There is at least one, and each has a stage.
    pub games: Vec<Game>,
    /// There is at least one.
    pub packs: Vec<Pack>,
    /// It is met by a win on the night's ball. A share in it is of the first pack's sales.
    pub hot_ball: Option<Jackpot>,
    /// The house rules for ties.
    pub split: Split<u128>,
    /// All but the prizes.
    pub costs: u128,
}

impl Night {
    /// That of its patterns.
    pub fn variant(&self) -> Variant {
        self.games[0].stages[0].pattern.variant()
    }

    /// The stages of each game, for an engine.
    pub fn stages(&self) -> Vec<Vec<Stage>> {
        self.games.iter().map(|game| game.stages.clone()).collect()
    }

    /// The prize of each stage of each game, and the place of that game's pack.
    pub fn prizes(&self) -> impl Iterator<Item = (&Prize, usize)> {
        self.games.iter().flat_map(|game| game.prizes.iter().map(|prize| (prize, game.pack)))
    }

    /// Each jackpot, with the hot ball last, and the place of the pack from whose sales it grows.
    pub fn jackpots(&self) -> impl Iterator<Item = (&Jackpot, usize)> {
        let of_stages =
            self.prizes().flat_map(|(prize, pack)| prize.jackpots.iter().map(move |it| (it, pack)));
        of_stages.chain(self.hot_ball.iter().map(|jackpot| (jackpot, 0)))
    }

    /// The crowd of each pack.
    pub fn crowds(&self, players: u64) -> impl Iterator<Item = Crowd> {
        self.packs.iter().map(move |pack| pack.crowd(players))
    }
}
