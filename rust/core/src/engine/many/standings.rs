//! How many cards have won by each call of each game, until enough have.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::{
    Games,
    sweep::{Answers, Sweep, TOGETHER},
};
use crate::{
    Result,
    error::{filled, refuse},
    rules::variant::MOST_BALLS,
    vector::{
        kernel::{Asker, Question},
        lanes::{LANES, Row},
    },
};

/// When a game has gone on for long enough.
#[derive(Clone, Copy)]
pub(super) enum Enough {
    /// So many cards have won.
    Winners(usize),
    /// There have been wins on so many calls.
    Places(usize),
}

/// Each call, in every lane.
static CALLS: [Row; MOST_BALLS + 1] = {
    let (mut calls, mut call) = ([[0; LANES]; _], 0);
    while call < calls.len() {
        calls[call] = [call as u8; LANES];
        call += 1;
    }
    calls
};

/// One thread's working memory for a block of games.
pub(super) struct Standings<'a> {
    games: &'a Games<'a>,
    enough: Enough,
    fewest_calls: usize,
    pub asker: Asker,
    pub answers: Answers,
    /// For each call and lane, the cards that have won by then. It holds up to the lane's end.
    pub won_by: Vec<[u32; LANES]>,
    /// For each lane, the call by which it has had enough, or else its last.
    pub ends: Row,
}

impl<'a> Standings<'a> {
    pub(super) fn new(games: &'a Games, enough: Enough) -> Result<Self> {
        Ok(Self {
            games,
            enough,
            fewest_calls: games.pattern.fewest_calls() as usize,
            asker: Asker::new(Question::WinningCall, games.pattern, games.workers.cpu),
            answers: Answers::default(),
            won_by: filled([0; LANES], usize::from(games.last_call()) + 1)?,
            ends: [0; LANES],
        })
    }

    /// Plays the block that the sweep has turned to, for the sake of these lanes.
    pub(super) fn play(&mut self, sweep: &mut Sweep, lanes: &Range<usize>) -> Result<()> {
        self.won_by.fill([0; LANES]);
        self.ends = [0; LANES];
        self.ends[lanes.clone()].fill(self.games.last_call());
        sweep.each_hand(|hand| {
            dispatch!(self.games.workers.cpu.level, simd => {
                let earliest = self.answers.ask(simd, &self.asker, &hand);
                self.take_in(simd, earliest.into());
            });
            Ok(())
        })
    }

    /// Counts a hand. More cards only bring the ends forward, so later calls are never needed.
    #[inline(always)]
    fn take_in<S: Simd>(&mut self, simd: S, earliest: usize) {
        let latest = |ends: &Row| usize::from(ends.iter().fold(0, |most, &end| end.max(most)));
        let (mut places, mut first) = ([0; LANES], self.fewest_calls);
        while earliest.max(first) <= latest(&self.ends) {
            let calls = first..self.won_by.len().min(first + TOGETHER);
            if calls.end > earliest {
                self.answers.add_at_most(simd, &CALLS[calls.clone()], &mut self.won_by[first..]);
            }
            first = calls.end;
            for call in calls {
                let (before, now) = (&self.won_by[call - 1], &self.won_by[call]);
                let (reached, wanted) = match self.enough {
                    Enough::Winners(winners) => (now, winners),
                    Enough::Places(wanted) => {
                        for ((places, now), before) in places.iter_mut().zip(now).zip(before) {
                            *places += u32::from(now > before);
                        }
                        (&places, wanted)
                    }
                };
                let wanted = u32::try_from(wanted).unwrap_or(u32::MAX);
                for (end, &reached) in self.ends.iter_mut().zip(reached) {
                    *end = (*end).min(if reached >= wanted { call as u8 } else { u8::MAX });
                }
            }
        }
    }

    /// The cards that have won by a lane's end.
    pub(super) fn winners(&self, lane: usize) -> usize {
        self.won_by[usize::from(self.ends[lane])][lane] as usize
    }
}

impl Games<'_> {
    /// Fills `out` with the call of each game by which so many cards have won, or `Variant::never`.
    pub fn calls(&self, winners: usize, out: &mut [u8]) -> Result<()> {
        if winners == 0 || out.len() != self.source.count() {
            refuse!("there must be a winner to wait for, and room for each game's call");
        }
        let never = self.pattern.variant().never();
        let start = || Standings::new(self, Enough::Winners(winners));
        self.sweep(
            self.source.batches(self.batch(), out, 1),
            start,
            |sweep, standings, (batch, out)| {
                for block in self.source.pieces(batch.clone(), LANES) {
                    let lanes = sweep.load(&block)?;
                    standings.play(sweep, &lanes)?;
                    for (lane, call) in lanes.zip(&mut out[block.start - batch.start..]) {
                        *call = if standings.winners(lane) < winners {
                            never
                        } else {
                            standings.ends[lane]
                        };
                    }
                }
                Ok(())
            },
        )?;
        Ok(())
    }
}
