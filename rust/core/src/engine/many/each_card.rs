//! An answer for every card in every draw: its winning call, or the balls that it still needs.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};

use super::{
    Draws, Workers,
    given::{Loader, Rest, checked},
};
use crate::{
    CardSet, Pattern, Result,
    engine::threads::{each_task, even_batch},
    error::{refuse, reserved},
    sets::one_draw::{OneDraw, widen},
    vector::{
        kernel::{Asker, Question},
        lanes::{Address, LANES, Row, Rows, Tables},
    },
};

/// The draws that a thread takes at a time. Each card's answers are then a page of memory.
const BATCH: usize = 32 * LANES;
/// The cards that pass over one table while it is in the first-level cache.
const GROUP: usize = 32;

/// How the answers lie in memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Draw after draw. They are worked out with a card in each lane.
    ByDraw,
    /// Card after card. They are worked out with a draw in each lane.
    ByCard,
}

impl Order {
    /// The faster for so many draws. With fewer, the cards' addresses would take more time and
    /// memory than their answers.
    pub fn best_for(draws: usize) -> Self {
        if draws < 4 * LANES { Self::ByDraw } else { Self::ByCard }
    }
}

impl CardSet {
    /// Fills `out` with the call on which each card wins in each draw, or `Variant::never`. With
    /// a number of calls for each draw, it is the balls that the card still needs after those.
    pub fn answer_for_each(
        &self,
        draws: &dyn Draws,
        upto: Option<&[u8]>,
        pattern: &Pattern,
        workers: Workers,
        (out, order): (&mut [i16], Order),
    ) -> Result<()> {
        pattern.check_cards(self.variant())?;
        let is_each = upto.is_none_or(|upto| upto.len() == draws.count());
        if !is_each || Some(out.len()) != draws.count().checked_mul(self.cards().len()) {
            refuse!("there must be a number of calls for each draw, and room for each answer");
        }
        let question = if upto.is_some() { Question::MinToWin } else { Question::WinningCall };
        let job = Job { set: self, draws, upto, question, pattern, workers };
        match order {
            _ if out.is_empty() => (0..draws.count())
                .try_for_each(|draw| checked(draws, draw, self.variant()).map(drop)),
            Order::ByDraw => job.by_draw(out),
            Order::ByCard => job.by_card(out),
        }
    }
}

struct Job<'a> {
    set: &'a CardSet,
    draws: &'a dyn Draws,
    upto: Option<&'a [u8]>,
    question: Question,
    pattern: &'a Pattern,
    workers: Workers<'a>,
}

/// One thread's working memory for answers by card.
struct Memory<'a> {
    loader: Loader<'a>,
    tables: Tables,
    /// A vector of answers for each card of a group.
    found: Box<Rows<GROUP>>,
}

impl Job<'_> {
    fn by_draw(&self, out: &mut [i16]) -> Result<()> {
        let Workers { threads, cpu, stop } = self.workers;
        let rows = out.chunks_mut(self.set.cards().len()).enumerate();
        let start = || OneDraw::new(self.set, self.question, self.pattern, cpu);
        each_task(threads, rows, start, |judge, (draw, out)| {
            let mut values = checked(self.draws, draw, self.set.variant())?.0;
            if let Some(upto) = self.upto {
                values = values.map(|call| u8::from(call > upto[draw]));
            }
            judge.ask(&values, out, stop)
        })?;
        Ok(())
    }

    fn by_card(&self, out: &mut [i16]) -> Result<()> {
        let (Workers { threads, cpu, stop }, variant) = (self.workers, self.set.variant());
        let asker = Asker::new(self.question, self.pattern, cpu);
        let addresses = stop.collect(self.set.cards().iter().map(Address::of))?;
        let (count, size) = (self.draws.count(), even_batch(self.draws.count(), BATCH, threads));
        // A batch takes the front of what is left of each card's row.
        let mut rest = stop.collect(out.chunks_mut(count))?;
        let batches = (0..count).step_by(size).map(|first| {
            let (batch, mut rows) = (first..count.min(first + size), reserved(rest.len())?);
            rows.extend(rest.iter_mut().filter_map(|row| row.split_off_mut(..batch.len())));
            Result::Ok((batch, rows))
        });
        let start = || {
            let (loader, found) =
                (Loader::new(self.draws, variant, Rest::Never, cpu), Box::default());
            Ok(Memory { loader, tables: Tables::new(size / LANES, variant.balls())?, found })
        };
        each_task(threads, batches, start, |memory, task| {
            let (batch, mut rows) = task?;
            self.load(memory, batch)?;
            for (cards, rows) in addresses.chunks(GROUP).zip(rows.chunks_mut(GROUP)) {
                stop.check()?;
                let cards: Vec<&Address> = cards.iter().collect();
                dispatch!(cpu.level, simd => answer(simd, &asker, memory, &cards, rows));
            }
            Ok(())
        })?;
        Ok(())
    }

    fn load(&self, memory: &mut Memory, batch: Range<usize>) -> Result<()> {
        for (at, first) in batch.clone().step_by(LANES).enumerate() {
            let (block, table) = (first..batch.end.min(first + LANES), memory.tables.rows_mut(at));
            memory.loader.load(block.clone(), table)?;
            if let Some(upto) = self.upto {
                let mut lanes = [0; LANES];
                lanes[..block.len()].copy_from_slice(&upto[block]);
                dispatch!(self.workers.cpu.level, simd => mark_open(simd, &lanes, table));
            }
        }
        Ok(())
    }
}

/// Turns each ball's call into 1 if it comes after so many calls, and else into 0.
#[inline(always)]
fn mark_open<S: Simd>(simd: S, upto: &Row, table: &mut [Row]) {
    let (upto, one) = (u8x64::load_array_ref(simd, upto), u8x64::splat(simd, 1));
    for row in table {
        let calls = u8x64::load_array_ref(simd, row);
        (calls.max(upto) - upto).min(one).store_array(row);
    }
}

/// Writes the answers of a group of cards to their rows.
#[inline(always)]
fn answer<S: Simd>(
    _: S,
    asker: &Asker,
    memory: &mut Memory,
    cards: &[&Address],
    rows: &mut [&mut [i16]],
) {
    let (width, games, found) = (S::u8s::LEN, rows[0].len(), memory.found.0.as_flattened_mut());
    for game in (0..games).step_by(width) {
        asker.ask(memory.tables.at(game / LANES, game % LANES), cards, found);
        for (row, found) in rows.iter_mut().zip(found.chunks_exact(width)) {
            // A whole vector has a constant length, and so needs no loop.
            match row.get_mut(game..game + width) {
                Some(row) => widen(found, row),
                None => widen(found, &mut row[game..]),
            }
        }
    }
}
