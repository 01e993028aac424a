//! Lists the winners that a sweep meets, in the order of game, place and card, with no sorting.

use fearless_simd::{Simd, prelude::*};

use super::{Games, standings::Standings, sweep::Hand, winners::Winner, witness::Witness};
use crate::{
    Result,
    error::filled,
    vector::lanes::{LANES, set_bits, vector},
};

/// For each call and lane of a block, the row of a list that is kept for the next card to win then.
pub(super) struct Seats(Vec<[usize; LANES]>);

impl Seats {
    pub(super) fn new(games: &Games) -> Result<Self> {
        filled([0; LANES], usize::from(games.last_call()) + 1).map(Self)
    }

    /// Adds the rows of one game, with all but their cards. `calls` has that of each ball.
    pub(super) fn reserve(
        &mut self,
        standings: &Standings,
        lane: usize,
        draw: u64,
        calls: impl Iterator<Item = u8>,
        winners: &mut Vec<Winner>,
    ) {
        let (mut balls, first, mut place) = ([0; 256], winners.len(), 0);
        (1..).zip(calls).for_each(|(ball, call)| balls[usize::from(call)] = ball);
        for call in 1..=standings.ends[lane] {
            let end = first + standings.won_by[usize::from(call)][lane] as usize;
            if end > winners.len() {
                self.0[usize::from(call)][lane] = winners.len();
                place += 1;
                let ball = balls[usize::from(call)];
                winners.resize(end, Winner { draw, place, call, ball, ..Winner::default() });
            }
        }
    }

    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        Standings { asker, answers, ends, .. }: &mut Standings,
        witness: &Witness,
        hand: &Hand,
        winners: &mut [Winner],
    ) {
        answers.ask(simd, asker, hand);
        for first in (0..LANES).step_by(S::u8s::LEN) {
            let ends = vector(simd, &ends[first..]);
            for (at, calls) in answers.each::<S>(first).enumerate() {
                for lane in set_bits(vector(simd, calls).simd_le(ends).to_bitmask()) {
                    let (call, table) = (calls[lane], hand.table.at(0, first + lane));
                    let seat = &mut self.0[usize::from(call)][first + lane];
                    let winner = &mut winners[*seat];
                    *seat += 1;
                    winner.card = (hand.first + at) as u32;
                    winner.cells =
                        witness.how(simd, call, |slot| table.byte_of(hand.cards[at], slot)).1;
                }
            }
        }
    }
}
