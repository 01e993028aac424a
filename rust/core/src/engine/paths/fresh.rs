//! Games with new cards. Each card is dealt once, whatever the number of stages.
//!
//! The stream ties the cards to the lanes of a block, so the games of a round stay mixed: the
//! lanes are judged together by *depth*, which is a stage's place in its game.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*};

use super::{Endings, race::LATE};
use crate::{
    Result, Stop, Turn,
    engine::Engine,
    error::filled,
    random::{
        Purpose, Seed,
        vector::{Dealer, draws},
    },
    rules::variant::MOST_BALLS,
    vector::lanes::{Address, LANES, Row, Rows, Tables, set_bits, vector},
};

/// The cards that are dealt before the kernel runs, and those that are judged together.
const HAND: usize = 10;
const HEAT: usize = 25 * HAND;

/// How a stage ended in one game. The earlier is the lesser.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ending {
    call: u8,
    winners: u32,
}

/// The stages at one depth in the games of a block.
struct Depth {
    /// Each goal that is played here, and its lanes as bits.
    goals: Vec<(usize, u64)>,
    /// For each vector of lanes, the winning calls of each card of the heat.
    heat: Vec<u8>,
    /// The lanes whose stage is played together with the others, and those for a next winner.
    together: u64,
    next: u64,
    /// The earliest win so far, and a call by which the stage ends, whatever cards are to come.
    earliest: Row,
    ends: Row,
    /// That call after the first heat, which later heats can only bring forward.
    latest: Row,
    /// For each lane and call, the cards that won then, if the stage might not have ended before.
    counts: Vec<[u32; MOST_BALLS + 1]>,
}

pub(crate) struct Fresh<'a> {
    engine: &'a Engine,
    draws: Box<Rows<MOST_BALLS>>,
    dealt: Tables,
    hand: [Address; HAND],
    depths: Vec<Depth>,
    /// For each lane, the balls that are out at the start of its game.
    starts: Row,
}

impl<'a> Fresh<'a> {
    pub(crate) fn new(engine: &'a Engine) -> Result<Self> {
        let depth = |_| {
            let (heat, counts) = (filled(0, HEAT * LANES)?, filled([0; MOST_BALLS + 1], LANES)?);
            let [earliest, ends, latest] = [[0; LANES]; 3];
            let goals = Vec::new();
            Ok(Depth { goals, heat, together: 0, next: 0, earliest, ends, latest, counts })
        };
        let (slots, deepest) = (engine.variant.slots(), engine.games.iter().map(Range::len).max());
        Ok(Self {
            engine,
            draws: Box::default(),
            dealt: Tables::new(1, HAND * slots)?,
            hand: std::array::from_fn(|card| Address::in_rows(card * slots)),
            depths: (0..deepest.unwrap_or(0)).map(depth).collect::<Result<_>>()?,
            starts: [0; LANES],
        })
    }

    /// Plays these rounds, and writes their endings as counted from round `first`.
    pub(in crate::engine) fn play(
        &mut self,
        seed: u64,
        rounds: Range<u64>,
        first: u64,
        endings: &mut [Endings],
        stop: &Stop,
    ) -> Result<()> {
        let (engine, size) = (self.engine, self.engine.games.len() as u64);
        let games = rounds.start * size..rounds.end * size;
        let mut places = Vec::with_capacity(LANES);
        let (mut round, mut game) = ((rounds.start - first) as usize, 0);
        for block in games.start / LANES as u64..games.end.div_ceil(LANES as u64) {
            // The lane, round and stages of each game that is played.
            places.clear();
            for lane in
                (0..LANES).filter(|&lane| games.contains(&(block * LANES as u64 + lane as u64)))
            {
                places.push((lane, round, engine.games[game].clone()));
                self.starts[lane] = engine.pre_called[game];
                (round, game) =
                    if game + 1 < engine.games.len() { (round, game + 1) } else { (round + 1, 0) };
            }
            for depth in &mut self.depths {
                depth.goals.clear();
                (depth.together, depth.next) = (0, 0);
            }
            for (lane, _, stages) in &places {
                for (depth, stage) in self.depths.iter_mut().zip(&engine.stages[stages.clone()]) {
                    depth.together |= u64::from(stage.turn == Turn::Together) << lane;
                    depth.next |= u64::from(stage.turn == Turn::NextWinner) << lane;
                    match depth.goals.iter_mut().find(|(goal, _)| *goal == stage.goal) {
                        Some((_, lanes)) => *lanes |= 1 << lane,
                        None => depth.goals.push((stage.goal, 1 << lane)),
                    }
                }
            }
            self.play_block(Seed { seed, variant: engine.variant }, block, stop)?;
            for &(lane, round, ref stages) in &places {
                let (start, mut before) = (self.starts[lane], self.starts[lane]);
                for (depth, endings) in self.depths.iter_mut().zip(&mut endings[stages.clone()]) {
                    let Ending { call, winners } = depth.take_ending(lane, start, before);
                    (endings.calls[round], endings.winners[round], before) = (call, winners, call);
                }
            }
        }
        Ok(())
    }

    fn play_block(&mut self, seed: Seed, block: u64, stop: &Stop) -> Result<()> {
        let (engine, slots) = (self.engine, seed.variant.slots());
        draws(engine.cpu, seed, block, &engine.rows, &mut self.draws.0);
        let hands = self.hand.each_ref();
        let mut dealer = Dealer::new(engine.cpu, seed, Purpose::Deals, block, &self.draws.0);
        for depth in &mut self.depths {
            (depth.earliest, depth.ends) = ([LATE; LANES], [MOST_BALLS as u8; LANES]);
        }
        for first in (0..engine.cards).step_by(HEAT) {
            let size = HEAT.min(engine.cards - first);
            for card in (0..size).step_by(HAND) {
                stop.check()?;
                let hand = &hands[..HAND.min(size - card)];
                dealer.deal(&mut self.dealt.rows_mut(0)[..hand.len() * slots]);
                for depth in &mut self.depths {
                    dispatch!(engine.cpu.level, simd => depth.enter(simd, engine, &self.dealt, hand, card));
                }
            }
            let mut floors = self.starts;
            for depth in &mut self.depths {
                dispatch!(engine.cpu.level, simd => depth.judge(simd, size, &self.starts, &floors));
                floors = depth.ends;
                if first == 0 {
                    depth.latest = depth.ends;
                }
            }
        }
        Ok(())
    }
}

impl Depth {
    /// Works out the winning calls of a hand, which starts at card `first` of the heat.
    #[inline(always)]
    fn enter<S: Simd>(
        &mut self,
        simd: S,
        engine: &Engine,
        dealt: &Tables,
        hand: &[&Address],
        first: usize,
    ) {
        let (width, mut calls) = (S::u8s::LEN, Rows::<HAND>::default());
        for (lane, heat) in (0..LANES).step_by(width).zip(self.heat.chunks_exact_mut(HEAT * width))
        {
            for &(goal, lanes) in &self.goals {
                let (lanes, calls) =
                    (S::mask8s::from_bitmask(simd, lanes >> lane), calls.0.as_flattened_mut());
                let earliest = engine.goals[goal].kernel.calls(dealt.at(0, lane), hand, calls);
                let kept = heat[first * width..].chunks_exact_mut(width).take(hand.len());
                for (kept, calls) in kept.zip(calls.chunks_exact(width)) {
                    lanes.select(vector(simd, calls), vector(simd, kept)).store_slice(kept);
                }
                let before = vector(simd, &self.earliest[lane..]);
                let now = lanes.select(before.min(vector(simd, &earliest)), before);
                now.store_slice(&mut self.earliest[lane..][..width]);
            }
        }
    }

    /// Brings the ends forward by a heat, for stages before that end by `floors`.
    #[inline(always)]
    fn bring_forward<S: Simd>(&mut self, simd: S, cards: usize, starts: &Row, floors: &Row) {
        let width = S::u8s::LEN;
        for (lane, heat) in (0..LANES).step_by(width).zip(self.heat.chunks_exact(HEAT * width)) {
            let together = S::mask8s::from_bitmask(simd, self.together >> lane);
            let (floors, earliest) =
                (vector(simd, &floors[lane..]), vector(simd, &self.earliest[lane..]));
            let mut ends = earliest.max(together.select(vector(simd, &starts[lane..]), floors));
            if self.next != 0 {
                let mut next = vector(simd, &self.ends[lane..]);
                for calls in heat.chunks_exact(width).take(cards) {
                    let calls = vector(simd, calls);
                    next = calls.simd_gt(floors).select(next.min(calls), next);
                }
                ends = S::mask8s::from_bitmask(simd, self.next >> lane).select(next, ends);
            }
            ends.store_slice(&mut self.ends[lane..][..width]);
        }
    }

    /// Counts the cards of a heat that have won by the end as it now stands.
    #[inline(always)]
    fn judge<S: Simd>(&mut self, simd: S, cards: usize, starts: &Row, floors: &Row) {
        let (width, played) =
            (S::u8s::LEN, self.goals.iter().fold(0, |all, (_, lanes)| all | lanes));
        self.bring_forward(simd, cards, starts, floors);
        for (lane, heat) in (0..LANES).step_by(width).zip(self.heat.chunks_exact(HEAT * width)) {
            let ends = vector(simd, &self.ends[lane..]);
            for calls in heat.chunks_exact(width).take(cards) {
                for at in set_bits(vector(simd, calls).simd_le(ends).to_bitmask() & played >> lane)
                {
                    self.counts[lane + at][usize::from(calls[at])] += 1;
                }
            }
        }
    }

    /// The ending in a lane, in a game from the call `start`, after a stage that ended on the call
    /// `before`. Its counts are then clear for the next block.
    fn take_ending(&mut self, lane: usize, start: u8, before: u8) -> Ending {
        let (earliest, counts) = (self.earliest[lane], &mut self.counts[lane]);
        let taken = (earliest..=self.latest[lane])
            .map(|call| Ending { call, winners: std::mem::take(&mut counts[usize::from(call)]) });
        if self.next >> lane & 1 == 1 {
            let later = taken.filter(|ending| ending.call > before && ending.winners > 0);
            return later.min().unwrap_or(Ending { call: before, winners: 0 });
        }
        let call = earliest.max(if self.together >> lane & 1 == 1 { start } else { before });
        let won = taken.filter(|ending| ending.call <= call);
        Ending { call, winners: won.map(|ending| ending.winners).sum() }
    }
}
