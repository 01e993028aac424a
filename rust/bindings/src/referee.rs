//! A real night: who may have each prize, and what it pays. Money is in hundredths.

use bingo_core::{
    Error, Place, ball,
    money::{self, Counted, Outcome},
    referee::{self, Standing},
};
use pyo3::prelude::*;

use crate::{call::raise, records};

#[derive(IntoPyObject)]
struct Worth {
    amount: u128,
    share: Option<u128>,
    is_jackpot: bool,
    is_hot: bool,
    until: Option<usize>,
}

/// A game's balls and, for each of its stages, the call on which it was awarded and to how many.
#[derive(FromPyObject)]
struct Given(Vec<i64>, Vec<Option<(u8, u32)>>);

struct Played {
    balls: Vec<u8>,
    ends: Vec<Option<usize>>,
    winners: Vec<u32>,
}

/// Every game of a programme, repeats included. Those that have not begun have no balls.
#[pyclass(frozen, module = "bingo_fast._core")]
pub(crate) struct Referee {
    programme: money::Programme,
    games: Vec<Played>,
}

impl Referee {
    fn of<T>(&self, game: usize, ask: impl FnOnce(referee::Referee<'_>) -> T) -> T {
        let stages = &self.programme.played().nth(game).expect("a game of the night").stages;
        let Played { balls, ends, .. } = &self.games[game];
        ask(referee::Referee { stages, ends, calls: balls.len() })
    }
}

#[pymethods]
impl Referee {
    #[new]
    fn new(record: records::Programme, games: Vec<Given>) -> PyResult<Self> {
        let programme = record.core()?;
        let played = |(at, Given(called, awards))| {
            let in_game = |error: Error| raise(error.at(Place::game(at, None)));
            ball::Calls::new(programme.variant, &called).map_err(in_game)?;
            Ok(Played {
                balls: called.iter().map(|&ball| ball as u8).collect(),
                ends: awards.iter().map(|it| it.map(|(call, _)| call.into())).collect(),
                winners: awards.iter().map(|it| it.map_or(0, |(_, winners)| winners)).collect(),
            })
        };
        let games = games.into_iter().enumerate().map(played).collect::<PyResult<_>>()?;
        Ok(Self { programme, games })
    }

    fn needs_players(&self) -> bool {
        self.programme.needs_players()
    }

    fn needs_sales(&self) -> Vec<usize> {
        self.programme.needs_sales()
    }

    fn is_in_play(&self, game: usize, stage: usize) -> bool {
        self.of(game, |it| it.is_in_play(stage))
    }

    fn standing(&self, game: usize, stage: usize, completed: Option<usize>) -> &'static str {
        match self.of(game, |it| it.standing(stage, completed)) {
            Standing::Wins => "wins",
            Standing::Ties => "ties",
            Standing::Lacks => "lacks",
            Standing::Waits => "waits",
            Standing::Missed => "missed",
            Standing::Out => "out",
        }
    }

    fn calls_late(&self, game: usize, stage: usize, completed: usize) -> usize {
        self.of(game, |it| it.calls_late(stage, completed))
    }

    /// For each stage of the night.
    fn worths(
        &self,
        players: Option<u64>,
        sales: Vec<Option<u128>>,
        hot_ball: Option<u8>,
    ) -> PyResult<Vec<Option<Worth>>> {
        let mut outcomes = Vec::new();
        for Played { balls, ends, winners } in &self.games {
            for (&end, &winners) in ends.iter().zip(winners) {
                let is_hot = end.is_some_and(|call| Some(balls[call - 1]) == hot_ball);
                outcomes.push(Outcome { call: end.unwrap_or(balls.len()) as u8, winners, is_hot });
            }
        }
        let worths =
            self.programme.worths(&Counted { players, sales }, &outcomes).map_err(raise)?;
        let named = |money::Worth { amount, share, is_jackpot, is_hot, until }| Worth {
            amount,
            share,
            is_jackpot,
            is_hot,
            until,
        };
        Ok(worths.into_iter().map(|worth| worth.map(named)).collect())
    }
}
