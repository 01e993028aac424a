//! Counts the cards of a set with a bit for each game of a seed, and works out no ball's call.

use fearless_simd::{Simd, dispatch, prelude::*};

use super::{
    Games,
    counts::{Distance, Upto},
    sweep::HAND,
};
use crate::{
    Result,
    engine::paths::{bisection::out_by_places, sieve::SHEAF},
    random::{Seed, vector::draws},
    vector::lanes::{Address, LANES, Rows, Tables, add_bytes, eighth_of_digits, vector},
};

impl Games<'_> {
    pub(super) fn count_bits(
        &self,
        seed: Seed,
        distance: &Distance,
        upto: Upto,
        out: &mut [i64],
    ) -> Result<()> {
        let (cpu, columns) = (self.workers.cpu, upto.columns());
        let batches = self.source.batches(self.batch().next_multiple_of(SHEAF), out, columns);
        let start = || Sheaf::new(seed.variant.balls());
        self.sweep(batches, start, |sweep, sheaf, (batch, out)| {
            for games in self.source.pieces(batch.clone(), SHEAF) {
                for (at, block) in self.source.pieces(games.clone(), LANES).enumerate() {
                    let number = self.source.number(block.start) / LANES as u64;
                    draws(cpu, seed, number, &[], sheaf.places.rows_mut(at));
                }
                let lanes = self.source.lanes(&games);
                for column in 0..columns {
                    upto.fill(column, &games, &mut sheaf.upto[lanes.clone()]);
                    sheaf.counts.fill(0);
                    for first in (0..lanes.end).step_by(8 * cpu.width()) {
                        dispatch!(cpu.level, simd => {
                            sheaf.find_balls(simd, first);
                            for hand in sweep.fixed_cards().chunks(HAND) {
                                self.workers.stop.check()?;
                                sheaf.count(simd, first, distance, hand);
                            }
                            Result::Ok(())
                        })?;
                    }
                    let rows = out[(games.start - batch.start) * columns..].chunks_mut(columns);
                    for (row, &count) in rows.zip(&sheaf.counts[lanes.clone()]) {
                        row[column] = count.into();
                    }
                }
            }
            Ok(())
        })?;
        Ok(())
    }
}

/// One thread's working memory for a sheaf of games.
struct Sheaf {
    /// For each block, the places at which the balls were put in.
    places: Tables,
    upto: [u8; SHEAF],
    counts: [u32; SHEAF],
    /// A bit for each game of a vector: for each ball that is out, and for each card of a hand.
    out: Tables,
    within: Box<Rows<HAND>>,
    nearer: Box<Rows<HAND>>,
}

impl Sheaf {
    fn new(balls: usize) -> Result<Self> {
        Ok(Self {
            places: Tables::new(SHEAF / LANES, balls)?,
            upto: [0; SHEAF],
            counts: [0; SHEAF],
            out: Tables::new(1, balls)?,
            within: Box::default(),
            nearer: Box::default(),
        })
    }

    /// Finds the balls that are out in the vector of games from `first` on.
    #[inline(always)]
    fn find_balls<S: Simd>(&mut self, simd: S, first: usize) {
        let games: [usize; 8] = std::array::from_fn(|at| first + at * S::u8s::LEN);
        let mut upto = [S::i8s::splat(simd, 0); 8];
        for (upto, game) in upto.iter_mut().zip(games) {
            *upto = vector(simd, &self.upto[game..]).bitcast();
        }
        let places = games.map(|game| self.places.at(game / LANES, game % LANES));
        out_by_places(simd, &places, upto, self.out.rows_mut(0));
    }

    /// Adds a hand to the counts of those games, through a vector for each binary digit.
    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, first: usize, distance: &Distance, hand: &[&Address]) {
        let (within, nearer) = (self.within.0.as_flattened_mut(), self.nearer.0.as_flattened_mut());
        distance.within.ask_bits(self.out.at(0, 0), hand, within);
        if let Some(asker) = &distance.nearer {
            asker.ask_bits(self.out.at(0, 0), hand, nearer);
        }
        let (width, mut digits) = (S::u8s::LEN, [S::u8s::splat(simd, 0); 8]);
        for (within, nearer) in
            within.chunks_exact(width).zip(nearer.chunks_exact(width)).take(hand.len())
        {
            let mut carry = vector(simd, within) & !vector(simd, nearer);
            for digit in &mut digits {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
        for at in 0..8 {
            let counts = &mut self.counts[first + at * width..];
            add_bytes::<S>(counts, eighth_of_digits(simd, &digits, at));
        }
    }
}
