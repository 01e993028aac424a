//! Questions about all the cards of a set in one draw, with a card in each byte lane.

use fearless_simd::{Simd, dispatch, prelude::*, u8x16, u8x64};

use super::card_set::Block;
use crate::{
    CardSet, Cpu, Pattern, Result, Stop,
    ball::Calls,
    error::filled,
    rules::variant::{MOST_BALLS, MOST_SLOTS},
    vector::{
        kernel::{Asker, Question},
        lanes::{Address, LANES, Row, Tables},
        wide::widen,
    },
};

/// The values that one byte shuffle looks up.
const PAGE: usize = 16;

impl CardSet {
    /// For each card, the fewest further balls that would make it win. The balls may repeat.
    pub fn min_to_win(
        &self,
        called: &[u8],
        pattern: &Pattern,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Vec<i16>> {
        let is_open = std::array::from_fn(|at| u8::from(!called.contains(&(at as u8 + 1))));
        let mut minimums = filled(0, self.cards().len())?;
        OneDraw::new(self, Question::MinToWin, pattern, cpu)?.ask(&is_open, &mut minimums, stop)?;
        Ok(minimums)
    }

    /// For each draw and then each card, the call on which it wins, or `Variant::never`.
    pub fn win_calls(
        &self,
        draws: &[Calls],
        pattern: &Pattern,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Vec<i16>> {
        let mut judge = OneDraw::new(self, Question::WinningCall, pattern, cpu)?;
        let mut calls = filled(0, draws.len().saturating_mul(self.cards().len()))?;
        for (draw, calls) in draws.iter().zip(calls.chunks_mut(self.cards().len().max(1))) {
            judge.ask(&draw.0, calls, stop)?;
        }
        Ok(calls)
    }
}

/// One thread's working memory for a question.
pub(crate) struct OneDraw<'a> {
    set: &'a CardSet,
    cpu: Cpu,
    asker: Asker,
    /// For each slot, the values of the balls that fit there, in so many pages.
    by_slot: Vec<[u8; PAGE]>,
    pages: usize,
    /// Those of the balls in the slots of one block.
    table: Tables,
}

impl<'a> OneDraw<'a> {
    pub(crate) fn new(
        set: &'a CardSet,
        question: Question,
        pattern: &Pattern,
        cpu: Cpu,
    ) -> Result<Self> {
        let variant = set.variant();
        pattern.check_cards(variant)?;
        let pages = (0..variant.slots()).map(|slot| variant.range(slot).len().div_ceil(PAGE));
        let pages = pages.max().unwrap_or(1);
        Ok(Self {
            set,
            cpu,
            asker: Asker::new(question, pattern, cpu),
            by_slot: filled([0; PAGE], variant.slots() * pages)?,
            pages,
            table: Tables::new(1, MOST_SLOTS)?,
        })
    }

    /// Writes each card's answer, from the value that the question needs of each ball.
    pub(crate) fn ask(
        &mut self,
        values: &[u8; MOST_BALLS],
        answers: &mut [i16],
        stop: &Stop,
    ) -> Result<()> {
        for (slot, pages) in self.by_slot.chunks_mut(self.pages).enumerate() {
            let balls = self.set.variant().range(slot);
            let values = &values[usize::from(*balls.start()) - 1..][..balls.len()];
            pages.as_flattened_mut()[..values.len()].copy_from_slice(values);
        }
        let (card, width) = (Address::in_rows(0), self.cpu.width());
        dispatch!(self.cpu.level, simd => {
            for (block, answers) in self.set.blocks().iter().zip(answers.chunks_mut(LANES)) {
                stop.check()?;
                look_up(simd, block, &self.by_slot, self.pages, self.table.rows_mut(0));
                let mut found = [0; LANES];
                for (at, found) in found.chunks_mut(width).enumerate() {
                    self.asker.ask(self.table.at(0, at * width), &[&card], found);
                }
                widen(&found, answers);
            }
            Ok(())
        })
    }
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, block: &Block, by_slot: &[[u8; PAGE]], pages: usize, out: &mut [Row]) {
    if pages == 1 {
        for ((indexes, page), row) in block.0.iter().zip(by_slot).zip(out) {
            let page = u8x64::block_splat(u8x16::load_array_ref(simd, page));
            page.swizzle_dyn_within_blocks(u8x64::load_array_ref(simd, indexes)).store_array(row);
        }
        return;
    }
    for ((indexes, pages), row) in block.0.iter().zip(by_slot.chunks_exact(pages)).zip(out) {
        let indexes = u8x64::load_array_ref(simd, indexes);
        let mut values = u8x64::splat(simd, 0);
        for (at, page) in pages.iter().enumerate() {
            let page = u8x64::block_splat(u8x16::load_array_ref(simd, page));
            let found = page.swizzle_dyn_within_blocks(indexes & (PAGE as u8 - 1));
            values = if at == 0 {
                found
            } else {
                indexes.simd_ge((at * PAGE) as u8).select(found, values)
            };
        }
        values.store_array(row);
    }
}
