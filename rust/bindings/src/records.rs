//! A programme's parts, read by name from the records of the Python package.

use std::collections::BTreeMap;

use bingo_core::{
    Place, Stage, Turn,
    money::{self, Costs, LeftOut, Pace, Pot, Share, Split, Steps, Sum},
};
use pyo3::{prelude::*, types::PyString};

use crate::{
    call::raise,
    pattern::{Shapes, whole},
    variant::Named,
};

/// An amount, in hundredths.
#[derive(Clone, Copy)]
struct Money(u128);

impl FromPyObject<'_, '_> for Money {
    type Error = PyErr;

    fn extract(amount: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self((amount.extract::<f64>()? * 100.0).round() as u128))
    }
}

struct Text(String);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(text: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(whole(&*text.cast::<PyString>()?)))
    }
}

#[derive(Clone, Copy)]
struct Percent(Share);

impl FromPyObject<'_, '_> for Percent {
    type Error = PyErr;

    fn extract(text: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Share::read(&text.extract::<Text>()?.0, "a share").map(Self).map_err(raise)
    }
}

#[derive(Clone, Copy, FromPyObject)]
enum MoneyOrPercent {
    Money(Money),
    Percent(Percent),
}

impl From<MoneyOrPercent> for Sum {
    fn from(given: MoneyOrPercent) -> Self {
        match given {
            MoneyOrPercent::Money(amount) => Self::Fixed(amount.0),
            MoneyOrPercent::Percent(share) => Self::Share(share.0),
        }
    }
}

/// None, one or a tuple of them.
#[derive(FromPyObject)]
enum Several<T> {
    Many(Vec<T>),
    One(Option<T>),
}

impl<T> Several<T> {
    fn all(self) -> Vec<T> {
        match self {
            Self::Many(items) => items,
            Self::One(item) => item.into_iter().collect(),
        }
    }
}

impl Several<Text> {
    fn names(self) -> Vec<String> {
        self.all().into_iter().map(|name| name.0).collect()
    }
}

/// A dict in which each key may be left out.
#[derive(Clone, Copy)]
struct Now {
    amount: Option<Money>,
    within: Option<usize>,
    night: Option<usize>,
}

impl FromPyObject<'_, '_> for Now {
    type Error = PyErr;

    fn extract(now: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let get = |key| now.call_method1("get", (key,));
        let (amount, within, night) = (get("amount")?, get("within")?, get("night")?);
        Ok(Self { amount: amount.extract()?, within: within.extract()?, night: night.extract()? })
    }
}

#[derive(Clone, Copy, FromPyObject)]
pub(crate) struct Jackpot {
    amount: Money,
    within: Option<usize>,
    grows_by: MoneyOrPercent,
    extra_calls: usize,
    cap: Option<Money>,
    must_go: Option<usize>,
    on_top: bool,
    now: Option<Now>,
}

impl From<Jackpot> for money::Jackpot {
    fn from(it: Jackpot) -> Self {
        let (amount, within) = (it.amount, it.within.unwrap_or(0));
        let now = it.now.map(|now| Pot {
            amount: now.amount.unwrap_or(amount).0,
            within: now.within.unwrap_or(within),
            nights: now.night.map_or(0, |night| night.saturating_sub(1)),
        });
        let Jackpot { extra_calls, must_go, on_top, .. } = it;
        let (grows_by, cap) = (it.grows_by.into(), it.cap.map(|cap| cap.0));
        Self { amount: amount.0, within, grows_by, extra_calls, cap, must_go, on_top, now }
    }
}

#[derive(FromPyObject)]
enum GivenSteps {
    Flat(MoneyOrPercent),
    Players {
        #[pyo3(item)]
        players: BTreeMap<u64, MoneyOrPercent>,
    },
    Calls {
        #[pyo3(item)]
        calls: BTreeMap<u64, MoneyOrPercent>,
    },
}

/// The money of a stage, whose pattern may not have been looked up yet.
#[derive(FromPyObject)]
pub(crate) struct Prize {
    prize: GivenSteps,
    at_least: Money,
    at_most: Option<Money>,
    jackpot: Several<Jackpot>,
}

impl From<Prize> for money::Prize {
    fn from(it: Prize) -> Self {
        let listed = |steps: BTreeMap<u64, MoneyOrPercent>| {
            steps.into_iter().map(|(at, sum)| (at, sum.into())).collect()
        };
        Self {
            steps: match it.prize {
                GivenSteps::Flat(sum) => Steps::Flat(sum.into()),
                GivenSteps::Players { players } => Steps::Players(listed(players)),
                GivenSteps::Calls { calls } => Steps::Calls(listed(calls)),
            },
            at_least: it.at_least.0,
            at_most: it.at_most.map(|most| most.0),
            jackpots: it.jackpot.all().into_iter().map(Into::into).collect(),
        }
    }
}

#[derive(FromPyObject)]
struct Pattern {
    #[pyo3(attribute("_shapes"))]
    shapes: Py<Shapes>,
}

/// The rest of a stage.
#[derive(FromPyObject)]
struct Play {
    pattern: Pattern,
    next_winner: Option<bool>,
}

#[derive(FromPyObject)]
struct Game {
    name: Option<Text>,
    stages: Vec<Play>,
    #[pyo3(attribute("stages"))]
    prizes: Vec<Prize>,
    pack: Several<Text>,
    repeat: usize,
    together: Option<bool>,
    pre_called: u8,
}

impl Game {
    fn with_packs(self, at: usize, packs: &[money::Pack]) -> bingo_core::Result<money::Game> {
        let Self { repeat, together, pre_called, .. } = self;
        let name = self.name.map(|name| name.0);
        let names = self.pack.names();
        let placed = |error: bingo_core::Error| {
            error.at(Place { key: Some("pack"), ..Place::game(at, name.as_deref()) })
        };
        let is_left_out = |&at: &usize| self.stages[at].next_winner.is_none();
        let left_out = LeftOut {
            pack: names.is_empty(),
            together: together.is_none(),
            next_winner: (0..self.stages.len()).filter(is_left_out).collect(),
        };
        let stage = |play: Play| {
            let turn = Turn::of(play.next_winner == Some(true), together == Some(true));
            Stage { pattern: play.pattern.shapes.get().0.clone(), turn, pre_called }
        };
        Ok(money::Game {
            packs: money::Pack::places(packs, &names).map_err(placed)?,
            stages: self.stages.into_iter().map(stage).collect(),
            prizes: self.prizes.into_iter().map(Into::into).collect(),
            name,
            repeat,
            left_out,
        })
    }
}

/// Those that a hot ball names.
#[derive(FromPyObject)]
struct Packs {
    pack: Several<Text>,
}

#[derive(FromPyObject)]
struct Pack {
    name: Text,
    price: Money,
    cards: u64,
    per_player: f64,
}

#[derive(FromPyObject)]
enum Players {
    Always(u64),
    Between {
        #[pyo3(item)]
        least: u64,
        #[pyo3(item)]
        most: u64,
    },
    OneOf(Vec<u64>),
}

#[derive(FromPyObject)]
pub(crate) struct Programme {
    variant: Named,
    #[pyo3(attribute("_looked_up"))]
    games: Vec<Game>,
    packs: Vec<Pack>,
    price: Money,
    players: Option<Players>,
    hot_ball: Option<Jackpot>,
    #[pyo3(attribute("hot_ball"))]
    hot_ball_packs: Option<Packs>,
    minimum: Money,
    round_up_to: Option<Money>,
    costs: Money,
    costs_per_player: Money,
    levy: Option<Percent>,
    payout_cap: Option<Percent>,
    seconds_per_call: Option<f64>,
    seconds_per_stage: f64,
    break_minutes: f64,
}

impl Programme {
    /// Its names are looked up, but it may still have mistakes.
    pub(crate) fn core(self) -> PyResult<money::Programme> {
        let pack = |Pack { name, price, cards, per_player }| money::Pack {
            name: Some(name.0),
            price: price.0,
            cards,
            per_player,
        };
        let listed = self.packs.into_iter().map(pack).collect();
        let packs = money::Pack::on_sale(listed, self.price.0).map_err(raise)?;
        let games =
            self.games.into_iter().enumerate().map(|(at, game)| game.with_packs(at, &packs));
        let names = self.hot_ball_packs.map_or(Vec::new(), |it| it.pack.names());
        let hot_ball_packs = money::Pack::places(&packs, &names)
            .map_err(|error| raise(error.at(Place::key("hot_ball.pack"))))?;
        let Self { seconds_per_call, seconds_per_stage, break_minutes, .. } = self;
        Ok(money::Programme {
            variant: self.variant.0,
            games: games.collect::<Result<_, _>>().map_err(raise)?,
            packs,
            players: self.players.map(|players| match players {
                Players::Always(players) => money::Players::Between(players, players),
                Players::Between { least, most } => money::Players::Between(least, most),
                Players::OneOf(nights) => money::Players::OneOf(nights),
            }),
            hot_ball: self.hot_ball.map(Into::into),
            hot_ball_packs,
            split: Split { minimum: self.minimum.0, round_up_to: self.round_up_to.map(|it| it.0) },
            costs: Costs {
                fixed: self.costs.0,
                per_player: self.costs_per_player.0,
                levy: self.levy.map(|levy| levy.0).unwrap_or_default(),
            },
            payout_cap: self.payout_cap.map(|cap| cap.0),
            pace: Pace { seconds_per_call, seconds_per_stage, break_minutes },
        })
    }
}
