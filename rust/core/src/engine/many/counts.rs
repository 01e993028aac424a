//! How many cards are so many balls from a win, after some calls of each game.
//!
//! They are those that are within that distance, less those that are within one less. The sums of
//! `min_to_win` serve for any distance. For a short one, the kernel can find the call by which a card
//! is that near, once for any number of columns; or it can ask about one call with a bit for each game.

use std::ops::Range;

use fearless_simd::dispatch;

use super::{
    Games, Source,
    sweep::{Answers, Hand, Sweep, mark_open},
};
use crate::{
    Hall, Result,
    error::{filled, refuse},
    random::Seed,
    rules::variant::MOST_SLOTS,
    vector::{
        kernel::{Asker, Question},
        lanes::{LANES, Row, Tables},
    },
};

/// The calls after which to count.
#[derive(Clone, Copy)]
pub enum Upto<'a> {
    /// One for each game, which gives one column.
    ByGame(&'a [u8]),
    /// One for each column, in every game.
    ByColumn(&'a [u8]),
}

impl Upto<'_> {
    /// The counts that each game gets.
    pub fn columns(self) -> usize {
        match self {
            Self::ByGame(_) => 1,
            Self::ByColumn(calls) => calls.len(),
        }
    }

    /// Writes one column's calls for some games.
    pub(super) fn fill(self, column: usize, games: &Range<usize>, out: &mut [u8]) {
        match self {
            Self::ByGame(calls) => out.copy_from_slice(&calls[games.clone()]),
            Self::ByColumn(calls) => out.fill(calls[column]),
        }
    }
}

/// A way to count. All give the same numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    /// From the balls that each card needs, for each column anew.
    Sums,
    /// From the call by which each card is so near. Only for a short distance.
    Calls,
    /// The same with a bit for each game, for each column anew. Only for a set and a seed.
    Bits,
}

/// What is asked of the kernel: is a card within the distance, and is it nearer still?
pub(super) struct Distance {
    pub within: Asker,
    pub nearer: Option<Asker>,
}

impl Games<'_> {
    /// Fills `out`, game after game, with the cards that are exactly `away` balls from a win.
    pub fn count(&self, away: u8, upto: Upto, out: &mut [i64]) -> Result<()> {
        self.count_by(self.fastest_counting(away, upto.columns()), away, upto, out)
    }

    /// For tests: the same in one way, or by sums if that cannot serve.
    pub fn count_by(&self, way: Counting, away: u8, upto: Upto, out: &mut [i64]) -> Result<()> {
        let (Upto::ByGame(calls) | Upto::ByColumn(calls)) = upto;
        let games = self.source.count();
        let is_each = matches!(upto, Upto::ByColumn(_)) || calls.len() == games;
        if !is_each || Some(out.len()) != games.checked_mul(upto.columns()) {
            refuse!("there must be a number of calls for each game, and room for each count");
        }
        if calls.iter().fold(0, |most, &call| call.max(most)) > self.last_call() {
            refuse!("the games have only {} calls", self.last_call());
        }
        match (way, self.distance(away), self.hall, self.source) {
            (Counting::Bits, Some(distance), Hall::Fixed(_), Source::Seeded { seed, .. }) => self
                .count_bits(Seed { seed, variant: self.pattern.variant() }, &distance, upto, out),
            (Counting::Calls, Some(distance), ..) => self.count_calls(&distance, upto, out),
            _ => self.count_sums(away.min(MOST_SLOTS as u8 + 1), upto, out),
        }
    }

    fn distance(&self, away: u8) -> Option<Distance> {
        let asker = |away| Asker::within(away, self.pattern, self.workers.cpu);
        Some(Distance { within: asker(away)?, nearer: away.checked_sub(1).and_then(asker) })
    }

    /// By the instructions for one card in a vector of bytes, roughly.
    fn fastest_counting(&self, away: u8, columns: usize) -> Counting {
        const COUNTER: usize = 4;
        const BIT_COUNTER: usize = 24;
        let Some(Distance { within, nearer }) = self.distance(away) else { return Counting::Sums };
        let kernels = within.cost() + nearer.map_or(0, |nearer| nearer.cost());
        let sums = Asker::new(Question::MinToWin, self.pattern, self.workers.cpu).cost();
        let mut costs = vec![
            (kernels + COUNTER * columns, Counting::Calls),
            ((sums + COUNTER) * columns, Counting::Sums),
        ];
        if let (Hall::Fixed(_), Source::Seeded { count, .. }) = (self.hall, self.source) {
            let eighths = count.div_ceil(self.workers.cpu.width()).clamp(1, 8);
            costs.push(((kernels + BIT_COUNTER) * columns / eighths, Counting::Bits));
        }
        costs.into_iter().min_by_key(|&(cost, _)| cost).map_or(Counting::Sums, |(_, way)| way)
    }

    fn count_sums(&self, away: u8, upto: Upto, out: &mut [i64]) -> Result<()> {
        let cpu = self.workers.cpu;
        let asker = Asker::new(Question::MinToWin, self.pattern, cpu);
        self.count_in_lanes(upto, out, |sweep, counter| {
            let Counter { answers, limits, within, nearer, open } = counter;
            sweep.each_hand(|hand| {
                for (column, upto) in limits.iter().enumerate() {
                    open.rows_mut(0).copy_from_slice(hand.table.rows(0));
                    dispatch!(cpu.level, simd => {
                        mark_open(simd, upto, open.rows_mut(0));
                        answers.ask(simd, &asker, &Hand { table: open, ..hand });
                        answers.add_at_most(simd, &[[away; LANES]], &mut within[column..]);
                        if away > 0 {
                            answers.add_at_most(simd, &[[away - 1; LANES]], &mut nearer[column..]);
                        }
                    });
                }
                Ok(())
            })
        })
    }

    fn count_calls(&self, distance: &Distance, upto: Upto, out: &mut [i64]) -> Result<()> {
        self.count_in_lanes(upto, out, |sweep, Counter { answers, limits, within, nearer, .. }| {
            sweep.each_hand(|hand| {
                dispatch!(self.workers.cpu.level, simd => {
                    answers.ask(simd, &distance.within, &hand);
                    answers.add_at_most(simd, limits, within);
                    if let Some(asker) = &distance.nearer {
                        answers.ask(simd, asker, &hand);
                        answers.add_at_most(simd, limits, nearer);
                    }
                });
                Ok(())
            })
        })
    }

    /// Has `count` fill a counter for each block.
    fn count_in_lanes(
        &self,
        upto: Upto,
        out: &mut [i64],
        count: impl Fn(&mut Sweep, &mut Counter) -> Result<()> + Sync,
    ) -> Result<()> {
        let columns = upto.columns();
        let batches = self.source.batches(self.batch(), out, columns);
        self.sweep(
            batches,
            || Counter::new(columns, self.hand_rows()),
            |sweep, counter, (batch, out)| {
                for block in self.source.pieces(batch.clone(), LANES) {
                    let lanes = sweep.load(&block)?;
                    for (column, limit) in counter.limits.iter_mut().enumerate() {
                        upto.fill(column, &block, &mut limit[lanes.clone()]);
                    }
                    counter.within.fill([0; LANES]);
                    counter.nearer.fill([0; LANES]);
                    count(sweep, counter)?;
                    counter.write(lanes, &mut out[(block.start - batch.start) * columns..]);
                }
                Ok(())
            },
        )?;
        Ok(())
    }
}

/// One thread's working memory for a block of games.
struct Counter {
    answers: Answers,
    /// For each column and lane: the calls, the cards within the distance, and those that are nearer.
    limits: Vec<Row>,
    within: Vec<[u32; LANES]>,
    nearer: Vec<[u32; LANES]>,
    /// For sums, the table of a hand with 1 for each ball that is not out.
    open: Tables,
}

impl Counter {
    fn new(columns: usize, rows: usize) -> Result<Self> {
        Ok(Self {
            answers: Answers::default(),
            limits: filled([0; LANES], columns)?,
            within: filled([0; LANES], columns)?,
            nearer: filled([0; LANES], columns)?,
            open: Tables::new(1, rows)?,
        })
    }

    /// Writes a row for each of these lanes.
    fn write(&self, lanes: Range<usize>, out: &mut [i64]) {
        for (lane, row) in lanes.zip(out.chunks_exact_mut(self.limits.len().max(1))) {
            for ((count, within), nearer) in row.iter_mut().zip(&self.within).zip(&self.nearer) {
                *count = (within[lane % LANES] - nearer[lane % LANES]).into();
            }
        }
    }
}
