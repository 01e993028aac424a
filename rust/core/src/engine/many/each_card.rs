//! An answer for every card in every draw: its winning call, or the balls that it still needs.

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};

use super::{
    Draws, Workers,
    given::{Loader, Rest, checked},
};
use crate::{
    CardSet, Pattern, Result, Stop,
    engine::threads::{each_task, even_batch},
    error::refuse,
    sets::one_draw::OneDraw,
    vector::{
        kernel::{Asker, Question},
        lanes::{Address, LANES, Row, Rows, Tables},
        wide::{SIDE, columns, widen},
    },
};

/// From so many draws on, each has a lane. With fewer each card has one, which leaves none idle
/// and needs no addresses of the cards.
const FEWEST_IN_LANES: usize = 2 * LANES;
/// The answers that a thread takes at a time: a huge page of memory, so that no two clear the same.
const ANSWERS: usize = 1 << 20;
/// The cards whose answers stay in the first-level cache until they are written.
const GROUP: usize = 8 * SIDE;

impl CardSet {
    /// Fills `out`, draw after draw, with the call on which each card wins, or `Variant::never`.
    /// With a number of calls for each draw, it is the balls that the card still needs after those.
    pub fn answer_for_each(
        &self,
        draws: &dyn Draws,
        upto: Option<&[u8]>,
        pattern: &Pattern,
        workers: Workers,
        out: &mut [i16],
    ) -> Result<()> {
        pattern.check_cards(self.variant())?;
        let is_each = upto.is_none_or(|upto| upto.len() == draws.count());
        if !is_each || Some(out.len()) != draws.count().checked_mul(self.cards().len()) {
            refuse!("there must be a number of calls for each draw, and room for each answer");
        }
        let question = if upto.is_some() { Question::MinToWin } else { Question::WinningCall };
        let job = Job { set: self, draws, upto, question, pattern, workers };
        if out.is_empty() {
            (0..draws.count()).try_for_each(|draw| checked(draws, draw, self.variant()).map(drop))
        } else if draws.count() < FEWEST_IN_LANES {
            job.draw_by_draw(out)
        } else {
            job.in_lanes(out)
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

impl Job<'_> {
    fn draw_by_draw(&self, out: &mut [i16]) -> Result<()> {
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

    fn in_lanes(&self, out: &mut [i16]) -> Result<()> {
        let (Workers { threads, cpu, stop }, variant) = (self.workers, self.set.variant());
        let asker = Asker::new(self.question, self.pattern, cpu);
        let addresses = stop.collect(self.set.cards().iter().map(Address::of))?;
        let cards = stop.collect(addresses.iter())?;
        let size = even_batch(self.draws.count(), ANSWERS.div_ceil(cards.len()), threads);
        let start = || {
            let loader = Loader::new(self.draws, variant, Rest::Never, cpu);
            Ok((loader, Tables::new(1, variant.balls())?, Box::<Rows<GROUP>>::default()))
        };
        let batches = out.chunks_mut(size * cards.len()).enumerate();
        each_task(threads, batches, start, |(loader, table, found), (batch, out)| {
            let blocks = out.chunks_mut(LANES * cards.len());
            for (first, out) in (batch * size..).step_by(LANES).zip(blocks) {
                let block = first..first + out.len() / cards.len();
                loader.load(block.clone(), table.rows_mut(0))?;
                dispatch!(cpu.level, simd => {
                    if let Some(upto) = self.upto {
                        mark_open(simd, &upto[block], table.rows_mut(0));
                    }
                    answer(simd, &asker, table, &cards, found, out, stop)
                })?;
            }
            Ok(())
        })?;
        Ok(())
    }
}

/// Turns each ball's call into 1 if it comes after so many calls, and else into 0.
#[inline(always)]
fn mark_open<S: Simd>(simd: S, upto: &[u8], table: &mut [Row]) {
    let mut lanes = [0; LANES];
    lanes[..upto.len()].copy_from_slice(upto);
    let (upto, one) = (u8x64::load_array_ref(simd, &lanes), u8x64::splat(simd, 1));
    for row in table {
        let calls = u8x64::load_array_ref(simd, row);
        (calls.max(upto) - upto).min(one).store_array(row);
    }
}

/// Writes the answers for the draws of one table, through a vector for each card of a group.
#[inline(always)]
fn answer<S: Simd>(
    simd: S,
    asker: &Asker,
    table: &Tables,
    cards: &[&Address],
    found: &mut Rows<GROUP>,
    out: &mut [i16],
    stop: &Stop,
) -> Result<()> {
    let (width, count, found) = (S::u8s::LEN, cards.len(), found.0.as_flattened_mut());
    for (lane, out) in (0..LANES).step_by(width).zip(out.chunks_mut(width * count)) {
        for (first, group) in (0..).step_by(GROUP).zip(cards.chunks(GROUP)) {
            stop.check()?;
            asker.ask(table.at(0, lane), group, found);
            for (lane, out) in (0..width).step_by(SIDE).zip(out.chunks_mut(SIDE * count)) {
                for card in (0..group.len()).step_by(SIDE) {
                    let draws = columns(simd, &found[card * width + lane..], width);
                    for (answers, row) in draws.iter().zip(out.chunks_exact_mut(count)) {
                        // A whole side has a constant length, and so needs no loop.
                        match row[first + card..].first_chunk_mut::<SIDE>() {
                            Some(whole) => widen(answers, whole),
                            None => widen(answers, &mut row[first + card..]),
                        }
                    }
                }
            }
        }
    }
    Ok(())
}
