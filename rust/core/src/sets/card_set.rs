//! Many valid cards, and questions about all of them at once.

use std::sync::Arc;

use fearless_simd::{Simd, dispatch, prelude::*, u8x16, u8x64};

use crate::{
    Card, Cpu, Pattern, Result, Stop, Variant,
    ball::Calls,
    error::{filled, refuse, reserved},
    limits,
    random::{Seed, deck::Deck},
    rules::variant::{MOST_BALLS, MOST_SLOTS},
    vector::{
        kernel::Kernel,
        lanes::{Address, LANES, Row, Rows, Table, Tables, unroll},
    },
};

/// 64 cards, one in each lane: for each slot, how far its ball is above the lowest that fits there.
pub(crate) type Block = Rows<MOST_SLOTS>;

/// The values that one byte shuffle looks up.
const PAGE: usize = 16;

/// Valid cards of one variant, in order. Clones share them.
#[derive(Clone)]
pub struct CardSet {
    variant: Variant,
    cards: Arc<Vec<Card>>,
    /// The cards again, in the form in which byte shuffles look up a slot of 64 of them.
    blocks: Arc<Vec<Block>>,
}

impl CardSet {
    /// Takes the numbers of one card after another, and refuses an invalid card.
    pub fn new(variant: Variant, numbers: &[u8], stop: &Stop) -> Result<Self> {
        let faces = numbers.chunks(variant.slots());
        if !numbers.is_empty() {
            limits::check_cards(faces.len())?;
        }
        let cards = stop.collect(faces.map(|face| Card::new(variant, face)))?;
        for (place, card) in (1..).zip(&cards) {
            stop.check()?;
            if !card.is_valid() {
                refuse!("card {place} has {}", card.faults().join(", "));
            }
        }
        Self::of_valid(variant, cards, stop)
    }

    /// Independent, uniformly random cards, or strips of tickets. A longer set of one seed begins
    /// with the shorter.
    pub fn random(
        variant: Variant,
        count: usize,
        seed: u64,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Self> {
        limits::check_cards(count)?;
        let (mut cards, mut deck) = (reserved(count)?, Deck::new(Seed { seed, variant }, cpu));
        while cards.len() < count {
            stop.check()?;
            deck.deal(count - cards.len(), &mut cards);
        }
        Self::of_valid(variant, cards, stop)
    }

    pub(super) fn of_valid(variant: Variant, cards: Vec<Card>, stop: &Stop) -> Result<Self> {
        let mut blocks = reserved(cards.len().div_ceil(LANES))?;
        for cards in cards.chunks(LANES) {
            stop.check()?;
            let mut block = Block::default();
            for (lane, card) in (0..LANES).zip(cards) {
                unroll!(slot in 0..25 => { block.0[slot][lane] = card.slots[slot]; });
            }
            for (slot, row) in block.0[..variant.slots()].iter_mut().enumerate() {
                let lowest = *variant.range(slot).start();
                row.iter_mut().for_each(|ball| *ball = ball.saturating_sub(lowest));
            }
            blocks.push(block);
        }
        Ok(Self { variant, cards: Arc::new(cards), blocks: Arc::new(blocks) })
    }

    /// The variant of the cards.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The cards.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// For each card, the fewest further balls that would make it win.
    pub fn min_to_win(
        &self,
        called: &[u8],
        pattern: &Pattern,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Vec<i16>> {
        pattern.check_cards(self.variant)?;
        let is_open = std::array::from_fn(|at| u8::from(!called.contains(&(at as u8 + 1))));
        let card = Address::in_rows(0);
        let offsets = |&shape| self.variant.slots_of(shape).map(|slot| card.offset(slot)).collect();
        let shapes: Vec<Vec<u16>> = pattern.shapes().iter().map(offsets).collect();
        self.judge(
            [&is_open].into_iter(),
            cpu,
            stop,
            |open| dispatch!(cpu.level, simd => least_sum(simd, open.at(0, 0), &shapes)),
        )
    }

    /// For each draw and then each card, the call on which it wins, or [`Variant::never`].
    pub fn win_calls(
        &self,
        draws: &[Calls],
        pattern: &Pattern,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Vec<i16>> {
        pattern.check_cards(self.variant)?;
        let (kernel, card, width) = (Kernel::new(pattern, cpu), Address::in_rows(0), cpu.width());
        self.judge(draws.iter().map(|draw| &draw.0), cpu, stop, |calls| {
            let mut wins = [0; LANES];
            for (at, wins) in wins.chunks_mut(width).enumerate() {
                kernel.calls(calls.at(0, at * width), &[&card], wins);
            }
            wins
        })
    }

    /// For each list of the balls' values, puts them in the slots of 64 cards at a time, and
    /// collects what `rule` says.
    fn judge<'a>(
        &self,
        lists: impl ExactSizeIterator<Item = &'a [u8; MOST_BALLS]>,
        cpu: Cpu,
        stop: &Stop,
        mut rule: impl FnMut(&Tables) -> Row,
    ) -> Result<Vec<i16>> {
        let mut answers =
            reserved(lists.len().saturating_mul(self.cards.len()).saturating_add(LANES))?;
        let ranges: Vec<_> = (0..self.variant.slots()).map(|at| self.variant.range(at)).collect();
        let pages = ranges.iter().map(|range| range.len().div_ceil(PAGE)).max().unwrap_or(1);
        let mut table = Tables::new(1, MOST_SLOTS)?;
        let mut by_slot = filled([0; PAGE], ranges.len() * pages)?;
        for values in lists {
            for (pages, range) in by_slot.chunks_mut(pages).zip(&ranges) {
                let values = &values[usize::from(*range.start()) - 1..][..range.len()];
                pages.as_flattened_mut()[..values.len()].copy_from_slice(values);
            }
            // Whole blocks are written, and the spare lanes of the last are then cut off.
            let end = answers.len() + self.cards.len();
            dispatch!(cpu.level, simd => {
                for block in self.blocks.iter() {
                    stop.check()?;
                    look_up(simd, block, &by_slot, pages, table.rows_mut(0));
                    answers.extend_from_slice(&rule(&table).map(i16::from));
                }
                Result::Ok(())
            })?;
            answers.truncate(end);
        }
        Ok(answers)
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

/// In each lane, the least sum over the slots of a shape.
#[inline(always)]
fn least_sum<S: Simd>(simd: S, table: Table, shapes: &[Vec<u16>]) -> Row {
    let mut least = u8x64::splat(simd, u8::MAX);
    for offsets in shapes {
        let mut sum = u8x64::splat(simd, 0);
        for &offset in offsets {
            sum += table.row(simd, offset);
        }
        least = least.min(sum);
    }
    least.to_array()
}
