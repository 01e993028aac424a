//! Many valid cards, and questions about all of them at once.

use std::sync::Arc;

use fearless_simd::dispatch;

use crate::{
    Card, Cpu, Mask, Pattern, Result, SLOTS, Stop,
    ball::{BALLS, Calls},
    card::slot_mask,
    error::{refuse, reserved},
    kernel::Kernel,
    lanes::{Address, LANES, Rows, Table, top_row, unroll},
    limits,
    random::{Purpose, vector::Dealer},
};

/// Valid cards, in order. Clones share them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CardSet(Arc<Vec<Card>>);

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
        Ok(Self(Arc::new(cards)))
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
        Ok(Self(Arc::new(cards)))
    }

    /// The cards.
    pub fn cards(&self) -> &[Card] {
        &self.0
    }

    /// For each card, the fewest further balls that would make it win.
    pub fn min_to_win(
        &self,
        called: &[u8],
        pattern: &Pattern,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Vec<i16>> {
        let mut marks = [0; 256];
        called.iter().for_each(|&ball| marks[usize::from(ball)] = u32::MAX);
        let mut minimums = reserved(self.0.len())?;
        for cards in self.0.chunks(LANES) {
            stop.check()?;
            let mut taken = [Mask::CENTRE; LANES];
            for (taken, card) in taken.iter_mut().zip(cards) {
                let mut bits = 0;
                unroll!(slot in 0..24 => {
                    bits |= marks[usize::from(card.0[slot])] & slot_mask(slot).bits();
                });
                *taken = *taken | Mask::from_bits(bits);
            }
            let least = dispatch!(cpu.level, _ => least_missing(&taken, pattern.shapes()));
            minimums.extend(least[..cards.len()].iter().map(|&missing| missing as i16));
        }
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
        let (mut table, mut spare) = (Table::default(), Rows::<1>::default());
        let mut wins = reserved(draws.len().saturating_mul(self.0.len()))?;
        for draw in draws {
            let call_of = draw.by_number();
            // Here the lanes hold 64 cards in one game.
            for cards in self.0.chunks(LANES) {
                stop.check()?;
                for (lane, card) in (0..LANES).zip(cards) {
                    unroll!(slot in 0..24 => {
                        table.0[top_row(slot)][lane] = call_of[usize::from(card.0[slot])];
                    });
                }
                let calls = kernel.run(&table, &top, &mut spare.0);
                wins.extend(calls[..cards.len()].iter().copied().map(i16::from));
            }
        }
        Ok(wins)
    }
}

/// [`Mask::min_to_win`] for many masks, with the loops turned so that the compiler can vectorise.
#[inline(always)]
fn least_missing(taken: &[Mask; LANES], shapes: &[Mask]) -> [u32; LANES] {
    let mut least = [u32::MAX; LANES];
    for shape in shapes {
        for (least, &taken) in least.iter_mut().zip(taken) {
            *least = shape.without(taken).count().min(*least);
        }
    }
    least
}
