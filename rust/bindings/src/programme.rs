//! A programme, from the plain tuples that Python makes of it. Money is in hundredths.

use bingo_core::{
    Stage, Turn,
    money::{Game, Jackpot, Night, Pack, Prize, Split, Steps, Sum},
};
use pyo3::prelude::*;

use crate::pattern::Shapes;

/// A number, and whether it is a share.
#[derive(Clone, Copy, FromPyObject)]
struct SumFields(u64, bool);

impl From<SumFields> for Sum {
    fn from(SumFields(number, is_share): SumFields) -> Self {
        if is_share { Self::Share(number) } else { Self::Fixed(number.into()) }
    }
}

/// The fields of the core's `Jackpot`, in order.
#[derive(Clone, Copy, FromPyObject)]
pub(crate) struct Terms(u128, usize, SumFields, usize, Option<u128>, Option<usize>, bool);

impl From<Terms> for Jackpot {
    fn from(Terms(amount, within, growth, extra_calls, cap, must_go, on_top): Terms) -> Self {
        Self { amount, within, grows_by: growth.into(), extra_calls, cap, must_go, on_top }
    }
}

/// Steps come with whether they are of calls.
#[derive(FromPyObject)]
enum StepsFields {
    Flat(SumFields),
    Several(Vec<(u64, SumFields)>, bool),
}

impl From<StepsFields> for Steps {
    fn from(fields: StepsFields) -> Self {
        match fields {
            StepsFields::Flat(sum) => Self::Flat(sum.into()),
            StepsFields::Several(steps, of_calls) => {
                let steps = steps.into_iter().map(|(at, sum)| (at, sum.into())).collect();
                if of_calls { Self::Calls(steps) } else { Self::Players(steps) }
            }
        }
    }
}

/// The pattern, `next_winner`, and the fields of the core's `Prize`.
type StageFields = (Py<Shapes>, bool, StepsFields, u128, Option<u128>, Vec<Terms>);
/// The stages, the place of the pack, and `together`.
type GameFields = (Vec<StageFields>, usize, bool);
/// The fields of the core's `Pack`.
type PackFields = (u128, u64, (u64, u64));

/// The games, the packs, the hot ball, the fields of the core's `Split`, and the costs.
#[derive(FromPyObject)]
pub(crate) struct NightFields(
    Vec<GameFields>,
    Vec<PackFields>,
    Option<Terms>,
    (u128, Option<u128>),
    u128,
);

fn game((stages, pack, together): GameFields) -> Game {
    let stage = |(shapes, is_next, steps, at_least, at_most, jackpots): StageFields| {
        let turn = match (is_next, together) {
            (true, _) => Turn::NextWinner,
            (false, true) => Turn::Together,
            (false, false) => Turn::InOrder,
        };
        let jackpots = jackpots.into_iter().map(Into::into).collect();
        (
            Stage { pattern: shapes.get().0.clone(), turn, pre_called: 0 },
            Prize { steps: steps.into(), at_least, at_most, jackpots },
        )
    };
    let (stages, prizes) = stages.into_iter().map(stage).unzip();
    Game { stages, prizes, pack }
}

impl From<NightFields> for Night {
    fn from(
        NightFields(games, packs, hot_ball, (minimum, round_up_to), costs): NightFields,
    ) -> Self {
        let pack = |(price, cards, per_player)| Pack { price, cards, per_player };
        Self {
            games: games.into_iter().map(game).collect(),
            packs: packs.into_iter().map(pack).collect(),
            hot_ball: hot_ball.map(Into::into),
            split: Split { minimum, round_up_to },
            costs,
        }
    }
}
