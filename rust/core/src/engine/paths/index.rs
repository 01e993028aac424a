//! The shapes of a card set, sorted by the balls that they hold.

use fearless_simd::{Simd, dispatch, prelude::*};

use super::keys::{Keys, ranks_in};
use crate::{CardSet, Cpu, Result, Stop, error::filled, vector::lanes::LANES};

/// Visits each shape of each card: the card's number, and the key.
#[inline(always)]
fn for_each_key(
    set: &CardSet,
    keys: &Keys,
    stop: &Stop,
    mut visit: impl FnMut(usize, usize),
) -> Result<()> {
    for (first, block) in (0..).step_by(LANES).zip(set.blocks()) {
        stop.check()?;
        // A copy reads the block in order, which the CPU can fetch ahead.
        let block = &std::hint::black_box(block.clone());
        for kind in &keys.kinds {
            for shape in &kind.shapes {
                let mut sums = [kind.first_key; LANES];
                for (digit, slots) in kind.digits.iter().zip(shape) {
                    let ranks = ranks_in(block, slots);
                    sums.iter_mut().zip(ranks).for_each(|(sum, rank)| *sum += rank * digit.weight);
                }
                (first..set.cards().len())
                    .zip(sums)
                    .for_each(|(card, key)| visit(card, key as usize));
            }
        }
    }
    Ok(())
}

/// The shapes of a card set, by key.
pub(crate) struct Index {
    pub keys: Keys,
    /// A bit for each key that some card holds. These stay in the cache, where the lists do not.
    held: Vec<u64>,
    /// Where each key's holders begin.
    starts: Vec<u32>,
    /// Cards, sorted by key. They end with [`Self::RUN`] spare entries.
    holders: Vec<u32>,
    pub cards: usize,
}

impl Index {
    /// The holders that are copied at a time. Most keys have fewer, so the loop seldom mispredicts.
    const RUN: usize = 16;

    pub(crate) fn new(set: &CardSet, keys: Keys, cpu: Cpu, stop: &Stop) -> Result<Self> {
        let mut starts: Vec<u32> = filled(0, (keys.count + 1).next_multiple_of(LANES))?;
        dispatch!(cpu.level, _simd => for_each_key(set, &keys, stop, |_, key| starts[key] += 1))?;
        let mut held = filled(0, starts.len() / LANES)?;
        // A counting sort: each entry begins as the end of its range, and is counted down.
        let mut total = 0;
        for (word, counts) in held.iter_mut().zip(starts.chunks_mut(LANES)) {
            *word = dispatch!(cpu.level, simd => above_zero(simd, counts));
            for count in counts {
                total += *count;
                *count = total;
            }
        }
        let mut holders = filled(0, total as usize + Self::RUN)?;
        dispatch!(cpu.level, _simd => for_each_key(set, &keys, stop, |card, key| {
            starts[key] -= 1;
            holders[starts[key] as usize] = card as u32;
        }))?;
        Ok(Self { keys, held, starts, holders, cards: set.cards().len() })
    }

    #[inline(always)]
    pub(super) fn is_held(&self, key: u32) -> bool {
        self.held[key as usize / 64] >> (key % 64) & 1 == 1
    }

    /// Brings the holders of these keys into the cache, as `Address::fetch` does cards.
    #[inline(always)]
    pub(super) fn fetch(&self, keys: &[u32]) {
        let first = |&key: &u32| self.holders[self.starts[key as usize] as usize];
        std::hint::black_box(keys.iter().map(first).fold(0, |all, card| all ^ card));
    }

    /// Writes the holders of these keys at the start of `cards`, and counts them.
    #[inline(always)]
    pub(super) fn holders_of(&self, keys: &[u32], cards: &mut Vec<u32>) -> Result<usize> {
        let mut count = 0;
        for key in keys.iter().map(|&key| key as usize) {
            let (start, end) = (self.starts[key] as usize, self.starts[key + 1] as usize);
            make_room(cards, count + end - start + Self::RUN)?;
            for at in (0..end - start).step_by(Self::RUN) {
                cards[count + at..][..Self::RUN]
                    .copy_from_slice(&self.holders[start + at..][..Self::RUN]);
            }
            count += end - start;
        }
        Ok(count)
    }
}

/// A bit for each of 64 counts that is above 0.
#[inline(always)]
fn above_zero<S: Simd>(simd: S, counts: &[u32]) -> u64 {
    let mut bits = 0;
    for (at, counts) in counts.chunks_exact(S::u32s::LEN).enumerate() {
        bits |= S::u32s::from_slice(simd, counts).simd_gt(0).to_bitmask() << (at * S::u32s::LEN);
    }
    bits
}

/// Makes a list that is written by place at least so long.
#[inline(always)]
pub(super) fn make_room(list: &mut Vec<u32>, length: usize) -> Result<()> {
    if length > list.len() {
        list.try_reserve(length - list.len())?;
        list.resize(length, 0);
    }
    Ok(())
}
