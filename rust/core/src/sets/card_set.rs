//! Many valid cards, and questions about all of them at once.

use std::sync::Arc;

use fearless_simd::{Simd, dispatch, prelude::*, u8x16, u8x64};

use crate::{
    Card, Cpu, Pattern, Result, SLOTS, Stop,
    ball::{BALLS, Calls, PER_COLUMN},
    error::{refuse, reserved},
    limits,
    random::{Purpose, vector::Dealer},
    rules::card::{slot_column, slots_of},
    vector::kernel::Kernel,
    vector::lanes::{Address, LANES, Row, Rows, Table, top_row, unroll},
};

/// 64 cards, one in each lane: for each slot, the index of its ball in its column.
pub(crate) type Block = Rows<SLOTS>;

/// Valid cards, in order. Clones share them.
#[derive(Clone)]
pub struct CardSet {
    cards: Arc<Vec<Card>>,
    /// The cards again, in the form in which one byte shuffle looks up a slot of 64 of them.
    blocks: Arc<Vec<Block>>,
}

impl CardSet {
    /// Takes 24 numbers for each card, and refuses an invalid one.
    pub fn new(faces: &[[u8; SLOTS]]) -> Result<Self> {
        if !faces.is_empty() {
            limits::check_cards(faces.len())?;
        }
        let mut cards = reserved(faces.len())?;
        cards.extend(faces.iter().copied().map(Card));
        if let Some(at) = cards.iter().position(|card| !card.is_valid()) {
            refuse!("card {} has {}", at + 1, cards[at].faults().join(", "));
        }
        Self::of_valid(cards)
    }

    /// Independent, uniformly random cards. A longer set of one seed begins with the shorter.
    pub fn random(count: usize, seed: u64, cpu: Cpu) -> Result<Self> {
        limits::check_cards(count)?;
        let (mut balls, mut dealt) = (Table::default(), Table::default());
        for (ball, row) in (1..).zip(&mut balls.0[..BALLS]) {
            row.fill(ball);
        }
        let mut cards = reserved(count)?;
        for block in 0..count.div_ceil(LANES) {
            Dealer::new(cpu, seed, Purpose::Sets, block as u64).deal(&balls, &mut dealt);
            cards.extend((0..LANES.min(count - cards.len())).map(|lane| {
                let mut numbers = [0; SLOTS];
                unroll!(slot in 0..24 => { numbers[slot] = dealt.0[top_row(slot)][lane]; });
                Card(numbers)
            }));
        }
        Self::of_valid(cards)
    }

    fn of_valid(cards: Vec<Card>) -> Result<Self> {
        let mut blocks = reserved(cards.len().div_ceil(LANES))?;
        blocks.extend(cards.chunks(LANES).map(|cards| {
            let mut block = Block::default();
            for (lane, card) in (0..LANES).zip(cards) {
                unroll!(slot in 0..24 => { block.0[slot][lane] = card.index(slot); });
            }
            block
        }));
        Ok(Self { cards: Arc::new(cards), blocks: Arc::new(blocks) })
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
        let is_open = std::array::from_fn(|at| u8::from(!called.contains(&(at as u8 + 1))));
        let rows = |&shape| slots_of(shape).map(top_row).collect();
        let shapes: Vec<Vec<usize>> = pattern.shapes().iter().map(rows).collect();
        let mut minimums = reserved(self.cards.len())?;
        self.judge(
            &is_open,
            cpu,
            stop,
            &mut minimums,
            |open| dispatch!(cpu.level, simd => least_sum(simd, open, &shapes)),
        )?;
        Ok(minimums)
    }

    /// For each draw and then each card, the call on which it wins, or [`NEVER`](crate::ball::NEVER).
    pub fn win_calls(
        &self,
        draws: &[Calls],
        pattern: &Pattern,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Vec<i16>> {
        let (kernel, top) = (Kernel::new(pattern, cpu), [Address::top()]);
        let mut spare = Rows::<1>::default();
        let mut wins = reserved(draws.len().saturating_mul(self.cards.len()))?;
        for draw in draws {
            self.judge(&draw.0, cpu, stop, &mut wins, |calls| {
                kernel.run(calls, &top, &mut spare.0)
            })?;
        }
        Ok(wins)
    }

    /// Puts each ball's value in the cells of 64 cards at a time, and collects what `rule` says.
    fn judge(
        &self,
        values: &[u8; BALLS],
        cpu: Cpu,
        stop: &Stop,
        answers: &mut Vec<i16>,
        mut rule: impl FnMut(&Table) -> Row,
    ) -> Result<()> {
        let (mut columns, mut table) = ([[0; 16]; 5], Table::default());
        for (column, values) in columns.iter_mut().zip(values.chunks(PER_COLUMN)) {
            column[..PER_COLUMN].copy_from_slice(values);
        }
        for (block, cards) in self.blocks.iter().zip(self.cards.chunks(LANES)) {
            stop.check()?;
            dispatch!(cpu.level, simd => look_up(simd, block, &columns, &mut table));
            answers.extend(rule(&table)[..cards.len()].iter().copied().map(i16::from));
        }
        Ok(())
    }
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, block: &Block, columns: &[[u8; 16]; 5], table: &mut Table) {
    unroll!(slot in 0..24 => {
        let column = u8x64::block_splat(u8x16::load_array(simd, columns[slot_column(slot)]));
        let indexes = u8x64::load_array_ref(simd, &block.0[slot]);
        column.swizzle_dyn_within_blocks(indexes).store_array(&mut table.0[top_row(slot)]);
    });
}

/// In each lane, the least sum over the rows of a shape.
#[inline(always)]
fn least_sum<S: Simd>(simd: S, table: &Table, shapes: &[Vec<usize>]) -> Row {
    let mut least = u8x64::splat(simd, u8::MAX);
    for rows in shapes {
        let mut sum = u8x64::splat(simd, 0);
        for &row in rows {
            sum += u8x64::load_array_ref(simd, &table.0[row]);
        }
        least = least.min(sum);
    }
    least.to_array()
}
