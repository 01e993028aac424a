//! A night as data: what is sold, what is played, and for what.

use std::iter::repeat_n;

use super::{Costs, Crowd, Jackpot, Pace, Pack, Players, Prize, Share, Split, Sum};
use crate::{Stage, Turn, Variant};

/// One draw, played in stages.
#[derive(Debug, Clone)]
pub struct Game {
    /// For messages.
    pub name: Option<String>,
    /// In the order of the programme.
    pub stages: Vec<Stage>,
    /// For each stage.
    pub prizes: Vec<Prize>,
    /// Places in [`Programme::packs`]. All their cards play.
    pub packs: Vec<usize>,
    /// It is played so many times in a row.
    pub repeat: usize,
    /// What its writer did not say.
    pub left_out: LeftOut,
}

/// The keys of a game that were left out. Where the default is in doubt, that is a mistake.
#[derive(Debug, Clone, Default)]
pub struct LeftOut {
    /// Which packs play it.
    pub pack: bool,
    /// Whether its stages wait for each other.
    pub together: bool,
    /// The places of the stages that do not say who may win them.
    pub next_winner: Vec<usize>,
}

/// The games of a night, and its money. [`Programme::check`] finds its mistakes.
#[derive(Debug, Clone)]
pub struct Programme {
    /// That of its patterns.
    pub variant: Variant,
    /// As they are written, with a repeated game once.
    pub games: Vec<Game>,
    /// From [`Pack::on_sale`].
    pub packs: Vec<Pack>,
    /// A season needs them.
    pub players: Option<Players>,
    /// It is met by a win on the night's ball.
    pub hot_ball: Option<Jackpot>,
    /// The places of the packs whose sales a share in the hot ball is of.
    pub hot_ball_packs: Vec<usize>,
    /// The house rules for ties.
    pub split: Split<u128>,
    /// All but the prizes.
    pub costs: Costs,
    /// A legal limit on a night's prizes, as a share of its takings. It is only reported.
    pub payout_cap: Option<Share>,
    /// What takes time.
    pub pace: Pace,
}

/// What single nights can tell of a stage's jackpots over many weeks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outlook {
    /// Whether a jackpot makes its later nights differ from its first.
    pub changes: bool,
    /// Whether it has one jackpot, whose life follows from the length of the stage alone.
    pub has_life: bool,
    /// Whether nothing can hold the stage up, so that it lasts as long as a game for its pattern.
    pub is_unheld: bool,
    /// It cannot end before this call.
    pub earliest: u32,
}

impl Game {
    fn outlook(&self, at: usize) -> Outlook {
        let (stage, jackpots) = (&self.stages[at], &self.prizes[at].jackpots);
        // A stage waits for the one before it, unless it is played together with the others.
        let first =
            self.stages[..=at].iter().rposition(|it| it.turn == Turn::Together).unwrap_or(0);
        let awaited = || self.stages[first..=at].iter();
        let is_no_delay =
            |other: &Stage| other.turn != Turn::NextWinner && stage.pattern.implies(&other.pattern);
        let fewest = awaited().map(|other| other.pattern.fewest_calls()).max().unwrap_or(0);
        let has_life = matches!(jackpots[..], [one] if one.has_life());
        Outlook {
            changes: jackpots.iter().any(Jackpot::changes),
            has_life,
            is_unheld: has_life && stage.pre_called == 0 && awaited().all(is_no_delay),
            earliest: fewest.max(stage.pre_called.into()),
        }
    }
}

impl Programme {
    /// The games in the order of play, repeats included.
    pub fn played(&self) -> impl Iterator<Item = &Game> {
        self.games.iter().flat_map(|game| repeat_n(game, game.repeat))
    }

    /// The stages of each of those, for an engine.
    pub fn stages(&self) -> Vec<Vec<Stage>> {
        self.played().map(|game| game.stages.clone()).collect()
    }

    /// The prize of each of their stages, and its game.
    pub fn prizes(&self) -> impl Iterator<Item = (&Prize, &Game)> {
        self.played().flat_map(|game| game.prizes.iter().map(move |prize| (prize, game)))
    }

    /// For each of those stages.
    pub fn outlooks(&self) -> Vec<Outlook> {
        self.played().flat_map(|game| (0..game.stages.len()).map(|at| game.outlook(at))).collect()
    }

    /// Each jackpot, with the hot ball last.
    pub fn jackpots(&self) -> impl Iterator<Item = &Jackpot> {
        self.prizes().flat_map(|(prize, _)| &prize.jackpots).chain(&self.hot_ball)
    }

    /// Those who play a game when so many come.
    #[inline]
    pub fn crowd(&self, game: &Game, players: u64) -> Crowd {
        let mut crowd = Crowd { players, cards: 0, sales: 0 };
        for pack in game.packs.iter().map(|&at| &self.packs[at]) {
            crowd.cards = crowd.cards.saturating_add(pack.sold(players) * pack.cards);
            crowd.sales += pack.sales(players);
        }
        crowd
    }

    /// What so many players spend on the hot ball's packs.
    #[inline]
    pub fn hot_ball_sales(&self, players: u64) -> u128 {
        self.hot_ball_packs.iter().map(|&at| self.packs[at].sales(players)).sum()
    }

    /// All that so many players spend.
    #[inline]
    pub fn takings(&self, players: u64) -> u128 {
        self.packs.iter().map(|pack| pack.sales(players)).sum()
    }

    /// The most that a night with these takings may pay by law.
    #[inline]
    pub fn most_prizes(&self, takings: u128) -> Option<u128> {
        self.payout_cap.map(|cap| cap.of(takings))
    }

    /// Each step of each prize, to be changed. Jackpots are not among them.
    pub(crate) fn sums_mut(&mut self) -> impl Iterator<Item = &mut Sum> {
        let prizes = self.games.iter_mut().flat_map(|game| &mut game.prizes);
        prizes.flat_map(|prize| prize.steps.sums_mut())
    }
}
