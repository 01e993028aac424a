//! The memory that the vector code works on: one game in each of 64 byte lanes.

use fearless_simd::{Simd, prelude::*};

use crate::{
    Card, SLOTS,
    ball::PER_COLUMN,
    rules::card::{HEIGHTS, slot_column},
};

/// The games in a block. This is part of the random stream, whatever the CPU's vector width.
pub(crate) const LANES: usize = 64;

/// One byte for each game of a block.
pub(crate) type Row = [u8; LANES];

/// Rows that start on a cache line, so that no vector straddles two.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Rows<const N: usize>(pub [Row; N]);

impl<const N: usize> Default for Rows<N> {
    fn default() -> Self {
        Self([[0; LANES]; N])
    }
}

/// One row for each ball, from ball 1. The spare rows at the end put every possible [`Address`]
/// inside the table, which lets the compiler drop the bounds checks.
pub(crate) type Table = Rows<94>;

/// Where a card's rows are in a [`Table`]: for each slot, the distance from the first row of its
/// column in units of 8 bytes, a scale that a load instruction applies for nothing.
#[derive(Clone, Copy)]
pub(crate) struct Address([u8; SLOTS]);

const UNIT: usize = 8;
const REACH: usize = u8::MAX as usize * UNIT + LANES;

/// For each slot, how many slots of its column come before it.
const DEPTHS: [usize; SLOTS] = {
    let (mut depths, mut slot) = ([0; SLOTS], 1);
    while slot < SLOTS {
        depths[slot] = (depths[slot - 1] + 1) % HEIGHTS[slot_column(slot - 1)];
        slot += 1;
    }
    depths
};

impl Address {
    pub(crate) fn of(card: &Card) -> Self {
        Self(std::array::from_fn(|slot| card.index(slot) * (LANES / UNIT) as u8))
    }

    /// The card whose cells are the first rows of each column: see [`top_row`].
    pub(crate) fn top() -> Self {
        Self(DEPTHS.map(|depth| (depth * LANES / UNIT) as u8))
    }

    #[inline(always)]
    pub(crate) fn distance(&self, slot: usize) -> u8 {
        self.0[slot]
    }

    /// The same, out of an 8-byte word. Loads bound the kernel, and all 24 then take only three.
    #[inline(always)]
    pub(crate) fn distance_by_word(&self, slot: usize) -> u8 {
        (u64::from_le_bytes(self.0.as_chunks().0[slot / 8]) >> (slot % 8 * 8)) as u8
    }
}

impl Table {
    /// The vector at `lane` of the row at this distance in a column.
    #[inline(always)]
    pub(crate) fn load<S: Simd>(
        &self,
        simd: S,
        column: usize,
        distance: u8,
        lane: usize,
    ) -> S::u8s {
        let rows = &self.0.as_flattened()[column * PER_COLUMN * LANES + lane..][..REACH];
        S::u8s::from_slice(simd, &rows[usize::from(distance) * UNIT..][..S::u8s::LEN])
    }
}

/// The row of a [`Table`] that holds this slot when each lane has a card of its own.
#[inline(always)]
pub(crate) const fn top_row(slot: usize) -> usize {
    slot_column(slot) * PER_COLUMN + DEPTHS[slot]
}

/// Repeats a block for each listed value, so that it is unrolled whatever the optimiser thinks.
macro_rules! unroll {
    ($name:ident in 0..5 => $body:block) => {
        unroll!($name in [0 1 2 3 4] => $body)
    };
    ($name:ident in 0..15 => $body:block) => {
        unroll!($name in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14] => $body)
    };
    ($name:ident in 0..24 => $body:block) => {
        unroll!($name in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23] => $body)
    };
    ($name:ident in [$($value:literal)*] => $body:block) => {
        $({
            let $name: usize = $value;
            $body
        })*
    };
}
pub(crate) use unroll;

/// The lanes whose bits are set, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// The 1 for "add 1 in these lanes". AVX-512 does that in one masked step, but only if the compiler
/// cannot see the 1: else it widens the mask and subtracts, which is best for narrower vectors.
#[inline(always)]
pub(crate) fn opaque_one<S: Simd>() -> i8 {
    if S::u8s::LEN == LANES { std::hint::black_box(1) } else { 1 }
}
