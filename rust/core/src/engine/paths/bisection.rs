//! Small halls: finds the length of each game by bisection, with one bit for each game.
//!
//! A pass asks every card "have you won by call T?", with a T of its own for each game, and a vector
//! holds eight times the games that the lanes do. Five or six passes find every length. They need only
//! the balls that are out by T, and those can be had without working out any ball's call: they
//! follow from the places in 75 steps, where all the calls take 2,775. The lanes remain for a card or
//! two, for short runs, and for the stages and given draws that need the calls anyway.

use fearless_simd::{Simd, dispatch, prelude::*};

use super::{Endings, Field, Winners, pace::Pace, won::Won};
use crate::{
    Cpu, Result, Stop,
    vector::{
        kernel::Kernel,
        lanes::{
            Address, LANES, Row, Table, Tables, eighth, opaque_one, put_eighth, unroll, vector,
        },
    },
};

/// The share of the games that may end on either side of the calls that are tried first.
const STRAYS: f64 = 0.001;

/// What is known of the games of one vector of bits: a vector of calls for each eighth of it.
struct Brackets<S: Simd> {
    /// Nobody has won by these calls.
    low: [S::i8s; 8],
    /// Somebody has won by these, unless they are still past every call.
    high: [S::i8s; 8],
}

/// One thread's working memory.
pub(crate) struct Bisection<'a> {
    cpu: Cpu,
    cards: Vec<&'a Address>,
    balls: usize,
    /// For each ball, a bit for each game: is it out by the call that is being tried?
    out: Tables,
    /// For each card, a bit for each game: has it won by that call?
    tried: Tables,
    /// The same for the earliest call so far that had a winner.
    won: Won,
}

impl<'a> Bisection<'a> {
    pub(crate) fn new(cards: &'a [Address], balls: usize, cpu: Cpu) -> Result<Self> {
        let (out, tried) = (Tables::new(1, balls)?, Tables::for_output(cards.len())?);
        let won = Won::new(cards.len(), cpu)?;
        Ok(Self { cpu, cards: cards.iter().collect(), balls, out, tried, won })
    }

    /// Plays a field.
    pub(in crate::engine) fn play(
        &mut self,
        kernel: &Kernel,
        pace: &mut Pace,
        field: &Field,
        endings: &mut Endings,
        winners: &mut Winners,
        stop: &Stop,
    ) -> Result<()> {
        let size = 8 * self.cpu.width();
        for first in field.groups(size) {
            let played = field.played.start.max(first)..field.played.end.min(first + size);
            let (field, usual) = (&Field { played, ..*field }, pace.usual(STRAYS, self.balls));
            dispatch!(self.cpu.level, simd => {
                let lengths = self.lengths(simd, kernel, field, first, usual, stop)?;
                self.finish(simd, field, first, &lengths, endings);
                self.won.hand_on(simd, first, endings, winners)
            })?;
            pace.observe(field, endings);
        }
        Ok(())
    }

    /// The length of each game from `first` on. It leaves the winners in [`Self::won`].
    #[inline(always)]
    fn lengths<S: Simd>(
        &mut self,
        simd: S,
        kernel: &Kernel,
        field: &Field,
        first: usize,
        (mut shortest, mut longest): (u8, u8),
        stop: &Stop,
    ) -> Result<[S::i8s; 8]> {
        // An eighth with no game to play reads the draws of one that has some.
        let (width, zero) = (S::u8s::LEN, S::i8s::splat(simd, 0));
        let games: [usize; 8] = std::array::from_fn(|at| {
            (first + at * width).min((field.played.end - 1) / width * width)
        });
        let (draws, mut floors) = (games.map(|game| field.table(game)), [zero; 8]);
        let mut known = Brackets::<S> { low: [zero; 8], high: [zero + self.past_all(); 8] };
        for at in 0..8 {
            floors[at] = vector(simd, &field.floors[games[at]..]).bitcast();
            let played = S::mask8s::from_bitmask(simd, field.bits(first + at * width, width));
            let low = floors[at] - i8::from(!field.is_next);
            known.low[at] = played.select(low, known.high[at] - 1);
        }
        self.won.start(simd, field, first);
        if field.is_next {
            self.ask(simd, kernel, field, &draws, floors);
            self.won.put_out(simd, &self.tried);
        }
        // After the passes that the usual lengths need, the strays are sought ever further off.
        let usual_passes = (longest - shortest + 2).ilog2() + 1;
        for pass in 0.. {
            stop.check()?;
            if let Some(extra) = u32::checked_sub(pass, usual_passes) {
                let step = 1 << extra.min(6);
                shortest = shortest.saturating_sub(step);
                longest = (longest + step).min(self.balls as u8);
            }
            let Some(calls) = known.middles(field, &floors, shortest, longest) else { break };
            let mut anyone = self.ask(simd, kernel, field, &draws, calls);
            if field.is_next || !field.sizes.is_empty() {
                anyone = self.won.any_of(simd, &self.tried);
            }
            self.won.narrow(simd, &self.tried, vector(simd, &anyone));
            known.narrow(simd, &calls, &anyone);
        }
        Ok(known.high)
    }

    /// Later than any call that a table can hold, also for a ball that never comes.
    fn past_all(&self) -> i8 {
        self.balls as i8 + 2
    }

    /// Fills [`Self::tried`] for these calls, and returns the games in which any card has won.
    #[inline(always)]
    fn ask<S: Simd>(
        &mut self,
        simd: S,
        kernel: &Kernel,
        field: &Field,
        draws: &[Table; 8],
        calls: [S::i8s; 8],
    ) -> Row {
        if field.holds_places {
            out_by_places(simd, draws, calls, self.out.rows_mut(0));
        } else {
            out_by_calls(simd, draws, calls, self.out.rows_mut(0));
        }
        kernel.wins(self.out.at(0, 0), &self.cards, self.tried.rows_mut(0).as_flattened_mut())
    }

    /// Writes the endings. A game in which every card is out ends on its floor, with no winner.
    #[inline(always)]
    fn finish<S: Simd>(
        &mut self,
        simd: S,
        field: &Field,
        first: usize,
        lengths: &[S::i8s; 8],
        endings: &mut Endings,
    ) {
        let (width, mut ended) = (S::u8s::LEN, [0; LANES]);
        for game in field.groups(width) {
            let at = (game - first) / width;
            let has_winner = lengths[at].simd_lt(self.past_all());
            let calls =
                has_winner.select(lengths[at].bitcast(), vector(simd, &field.floors[game..]));
            calls.store_slice(&mut endings.calls[game..][..width]);
            put_eighth::<S>(&mut ended, at, has_winner.to_bitmask() & field.bits(game, width));
        }
        self.won.count(simd, vector(simd, &ended));
        let games = field.played.end.next_multiple_of(width) - first;
        let skipped = field.played.start / width * width - first;
        endings.winners[first..][skipped..games].copy_from_slice(&self.won.counts[skipped..games]);
    }
}

impl<S: Simd> Brackets<S> {
    /// The calls to try next, for games that are taken to end between two thresholds. There are none
    /// once every length is known.
    #[inline(always)]
    fn middles(
        &self,
        field: &Field,
        floors: &[S::i8s; 8],
        shortest: u8,
        longest: u8,
    ) -> Option<[S::i8s; 8]> {
        let (mut calls, mut is_open) = (self.low, false);
        for at in 0..8 {
            let (low, high) = (self.low[at], self.high[at]);
            let floors: S::u8s = floors[at].bitcast();
            let from = low.max(field.deadlines(floors, shortest).bitcast::<S::i8s>() - 2);
            let to = high.min(field.deadlines(floors, longest).bitcast::<S::i8s>() + 1);
            let middle = ((from + to).bitcast::<S::u8s>() >> 1).bitcast::<S::i8s>();
            // A game whose length is known is asked for that call again, which changes nothing.
            calls[at] = middle.min(high - 1).max(low + 1).min(high);
            is_open |= high.simd_gt(low + 1).any_true();
        }
        is_open.then_some(calls)
    }

    /// Takes in which games had a winner by these calls.
    #[inline(always)]
    fn narrow(&mut self, simd: S, calls: &[S::i8s; 8], anyone: &Row) {
        for (at, &calls) in calls.iter().enumerate() {
            let has_winner = S::mask8s::from_bitmask(simd, eighth::<S>(anyone, at));
            self.low[at] = has_winner.select(self.low[at], calls);
            self.high[at] = has_winner.select(calls, self.high[at]);
        }
    }
}

/// The balls that are out by these calls, from the call of each.
#[inline(always)]
fn out_by_calls<S: Simd>(simd: S, draws: &[Table; 8], calls: [S::i8s; 8], out: &mut [Row]) {
    for (ball, bits) in out.iter_mut().enumerate() {
        unroll!(at in [0 1 2 3 4 5 6 7] => {
            let is_out = (calls[at] + 1).simd_gt(draws[at].row(simd, ball as u8).bitcast::<S::i8s>());
            put_eighth::<S>(bits, at, is_out.to_bitmask());
        });
    }
}

/// The same from the place at which each ball was put in among the lower ones. From the highest
/// down, a ball is out if that place is within the room that the higher ones have left.
#[inline(always)]
pub(in crate::engine) fn out_by_places<S: Simd>(
    simd: S,
    draws: &[Table; 8],
    mut rooms: [S::i8s; 8],
    out: &mut [Row],
) {
    let one = opaque_one::<S>();
    for (ball, bits) in out.iter_mut().enumerate().rev() {
        unroll!(at in [0 1 2 3 4 5 6 7] => {
            let is_out = rooms[at].simd_gt(draws[at].row(simd, ball as u8).bitcast::<S::i8s>());
            rooms[at] = match S::i8s::LEN {
                LANES => is_out.select(rooms[at] - one, rooms[at]),
                _ => rooms[at] + is_out.to_vector(), // A true lane is -1.
            };
            put_eighth::<S>(bits, at, is_out.to_bitmask());
        });
    }
}
