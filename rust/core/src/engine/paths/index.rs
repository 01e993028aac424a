//! The lines of a card set, sorted by the balls that they hold.
//!
//! A row or diagonal has one ball under each of B, I, G and O, which make its *quad* (four bits
//! each), and under N a ball or the free centre. A column is known by its set of balls.

use crate::{CardSet, Mask, Pattern, Result, Stop, Variant, error::filled, vector::lanes::LANES};

pub(super) const VARIANT: Variant = Variant::Ball75;
pub(super) const PER_COLUMN: usize = VARIANT.balls() / VARIANT.columns();
pub(crate) const N: usize = 2;
/// The sixteenth value under N, which is always called.
pub(crate) const FREE: usize = PER_COLUMN;
/// Where each column's ball sits in a quad.
pub(crate) const SHIFTS: [usize; 5] = [0, 4, 16, 8, 12];
pub(crate) const QUADS: usize = 1 << 16;
pub(crate) const KEYS: usize = QUADS + (5 << PER_COLUMN);

pub(crate) const fn column_key(column: usize, balls: u16) -> usize {
    QUADS + (column << PER_COLUMN) + balls as usize
}

/// Visits one line of every card: the card's number, the line's key, and what the line needs under
/// N ([`FREE`] for a column).
fn for_each_key(
    set: &CardSet,
    line: Mask,
    stop: &Stop,
    mut visit: impl FnMut(usize, usize, usize),
) -> Result<()> {
    let slots: Vec<usize> = VARIANT.slots_of(line).collect();
    let slot_column = |slot| VARIANT.place(slot).1;
    let column = Some(slot_column(slots[0])).filter(|&column| column == slot_column(slots[1]));
    for (first, block) in (0..).step_by(LANES).zip(set.blocks()) {
        stop.check()?;
        let mut sums = [0_u32; LANES];
        for &slot in &slots {
            let (cells, shift) = (sums.iter_mut().zip(block.0[slot]), SHIFTS[slot_column(slot)]);
            match column {
                Some(_) => cells.for_each(|(sum, index)| *sum |= 1 << index),
                None => cells.for_each(|(sum, index)| *sum |= u32::from(index) << shift),
            }
        }
        for (card, sum) in (first..set.cards().len()).zip(sums) {
            match column {
                Some(column) => visit(card, column_key(column, sum as u16), FREE),
                None if slots.len() == 5 => visit(card, sum as usize % QUADS, sum as usize / QUADS),
                None => visit(card, sum as usize, FREE),
            }
        }
    }
    Ok(())
}

/// The lines of a card set, by key.
pub(crate) struct Index {
    /// For each key, the values under N that complete some card's line, as bits.
    pub needs: Vec<u16>,
    /// Where each key's holders begin.
    starts: Vec<u32>,
    /// Sorted by key.
    holders: Vec<u32>,
    pub cards: usize,
}

impl Index {
    /// Whether every shape is a line of a 75-ball card with a free centre.
    pub(crate) fn suits(pattern: &Pattern) -> bool {
        let is_line = |&shape: &Mask| {
            VARIANT.lines().iter().any(|line| line.without(VARIANT.free()) == shape)
        };
        pattern.variant() == VARIANT && pattern.shapes().iter().all(is_line)
    }

    pub(crate) fn new(set: &CardSet, pattern: &Pattern, stop: &Stop) -> Result<Self> {
        let (cards, lines) = (set.cards().len(), pattern.shapes());
        let (mut needs, mut starts) = (filled(0, KEYS)?, filled(0, KEYS + 1)?);
        for &line in lines {
            for_each_key(set, line, stop, |_, key, need| {
                needs[key] |= 1 << need;
                starts[key] += 1;
            })?;
        }
        // A counting sort: each entry begins as the end of its range, and is counted down.
        for key in 1..=KEYS {
            starts[key] += starts[key - 1];
        }
        let mut holders = filled(0, cards * lines.len())?;
        for &line in lines {
            for_each_key(set, line, stop, |card, key, need| {
                starts[key] -= 1;
                holders[starts[key] as usize] = (card << 4 | need) as u32;
            })?;
        }
        Ok(Self { needs, starts, holders, cards })
    }

    /// `card << 4 | value under N`, for each line with this key.
    #[inline(always)]
    pub(super) fn holders_of(&self, key: u32) -> &[u32] {
        &self.holders[self.starts[key as usize] as usize..self.starts[key as usize + 1] as usize]
    }

    /// Brings the holders of these keys into the cache, as `Address::fetch` does cards. Each key
    /// must have some.
    #[inline(always)]
    pub(super) fn fetch(&self, keys: &[u32]) {
        let lists = keys.iter().map(|&key| self.holders_of(key));
        std::hint::black_box(lists.fold(0, |ends, list| ends ^ list[0] ^ list[list.len() - 1]));
    }
}
