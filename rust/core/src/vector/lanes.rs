//! The memory that the vector code works on: one game in each of 64 byte lanes.

use fearless_simd::{Simd, prelude::*};

use crate::{Card, Result, error::filled, rules::variant::MOST_SLOTS};

/// The games in a block. This is part of the random stream, whatever the CPU's vector width.
pub(crate) const LANES: usize = 64;

/// One byte for each game of a block.
pub(crate) type Row = [u8; LANES];

/// The vector at the start of these bytes.
#[inline(always)]
pub(crate) fn vector<S: Simd>(simd: S, bytes: &[u8]) -> S::u8s {
    S::u8s::from_slice(simd, &bytes[..S::u8s::LEN])
}

/// One eighth of the vector of bits at the start of these bytes: a bit for each of as many games as
/// a vector has byte lanes.
#[inline(always)]
pub(crate) fn eighth<S: Simd>(bytes: &[u8], at: usize) -> u64 {
    let (size, mut word) = (S::u8s::LEN / 8, [0; 8]);
    word[..size].copy_from_slice(&bytes[at * size..][..size]);
    u64::from_le_bytes(word)
}

#[inline(always)]
pub(crate) fn put_eighth<S: Simd>(row: &mut Row, at: usize, bits: u64) {
    let size = S::u8s::LEN / 8;
    row[at * size..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
}

/// One eighth of some numbers that are held as a vector of bits for each of their binary digits.
#[inline(always)]
pub(crate) fn eighth_of_digits<S: Simd>(simd: S, digits: &[S::u8s], at: usize) -> S::u8s {
    let mut numbers = S::u8s::splat(simd, 0);
    for (place, digit) in digits.iter().enumerate() {
        let is_set = S::mask8s::from_bitmask(simd, eighth::<S>(digit.as_slice(), at));
        numbers = is_set.select(numbers | 1 << place, numbers);
    }
    numbers
}

/// Adds a vector of bytes to the first of these sums.
#[inline(always)]
pub(crate) fn add_bytes<S: Simd>(sums: &mut [u32], bytes: S::u8s) {
    for (sum, &byte) in sums[..S::u8s::LEN].iter_mut().zip(bytes.as_slice()) {
        *sum += u32::from(byte);
    }
}

/// Rows that start on a cache line, so that no vector straddles two.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Rows<const N: usize>(pub [Row; N]);

impl<const N: usize> Default for Rows<N> {
    fn default() -> Self {
        Self([[0; LANES]; N])
    }
}

/// For code with more vectors than registers. Unless a function has a local on a cache line, the
/// compiler spills its vectors across lines, which can make a loop three times as slow.
#[inline(always)]
pub(crate) fn align_spills() {
    std::hint::black_box(&std::mem::MaybeUninit::<Rows<1>>::uninit());
}

/// The bytes that a [`Table`] can reach. Every [`Address`] is then inside it, which lets the
/// compiler drop the bounds checks; only the rows that exist are ever touched.
const REACH: usize = u16::MAX as usize + LANES;

/// Tables of equally many rows, end to end and on cache lines.
pub(crate) struct Tables {
    bytes: Vec<u8>,
    start: usize,
    rows: usize,
}

impl Tables {
    pub(crate) fn new(count: usize, rows: usize) -> Result<Self> {
        Self::with_spare(count, rows, LANES + REACH)
    }

    /// One table that the kernel does not read, and that so needs no room to reach.
    pub(crate) fn for_output(rows: usize) -> Result<Self> {
        Self::with_spare(1, rows, 0)
    }

    fn with_spare(count: usize, rows: usize, spare: usize) -> Result<Self> {
        let bytes = filled(0, (count * rows + 1) * LANES + spare)?;
        Ok(Self { start: bytes.as_ptr().addr().wrapping_neg() % LANES, bytes, rows })
    }

    /// The rows of one table.
    #[inline]
    pub(crate) fn rows(&self, table: usize) -> &[Row] {
        &self.bytes[self.start..].as_chunks().0[table * self.rows..][..self.rows]
    }

    #[inline]
    pub(crate) fn rows_mut(&mut self, table: usize) -> &mut [Row] {
        &mut self.bytes[self.start..].as_chunks_mut().0[table * self.rows..][..self.rows]
    }

    /// One table, from `lane` of its rows on.
    #[inline]
    pub(crate) fn at(&self, table: usize, lane: usize) -> Table<'_> {
        let bytes = &self.bytes[self.start + table * self.rows * LANES + lane..];
        Table(bytes.first_chunk().expect("the tables end with room to reach"))
    }
}

/// What the kernel reads: as a rule, a row for each ball, from ball 1.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a>(&'a [u8; REACH]);

impl Table<'_> {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(self, simd: S, offset: u16) -> S::u8s {
        vector(simd, &self.0[usize::from(offset)..])
    }

    #[inline(always)]
    pub(crate) fn row<S: Simd>(self, simd: S, row: u8) -> S::u8s {
        self.load(simd, u16::from(row) * LANES as u16)
    }

    /// The first lane of a row.
    #[inline(always)]
    pub(crate) fn byte(self, row: u8) -> u8 {
        self.0[usize::from(row) * LANES]
    }

    /// The same for the row of one slot of a card.
    #[inline(always)]
    pub(crate) fn byte_of(self, card: &Address, slot: usize) -> u8 {
        self.0[usize::from(card.offset(slot))]
    }
}

/// Where the row of each slot of a card is in a [`Table`], in bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Address([u16; MOST_SLOTS]);

impl Address {
    pub(crate) fn of(card: &Card) -> Self {
        Self(card.slots.map(|ball| u16::from(ball.saturating_sub(1)) * LANES as u16))
    }

    /// For a card that differs in each lane, and whose slots are the rows from `first` on.
    pub(crate) fn in_rows(first: usize) -> Self {
        Self(std::array::from_fn(|slot| ((first + slot) * LANES) as u16))
    }

    #[inline(always)]
    pub(crate) fn offset(&self, slot: usize) -> u16 {
        self.0[slot]
    }

    /// Brings these into the cache. In so short a loop the waits for memory overlap, while the
    /// kernel would wait for one card after another.
    pub(crate) fn fetch(cards: &[&Self]) {
        let ends = cards.iter().fold(0, |sum, card| sum ^ card.0[0] ^ card.0[MOST_SLOTS - 1]);
        std::hint::black_box(ends);
    }
}

/// Repeats a block for each listed value, so that it is unrolled whatever the optimiser thinks.
macro_rules! unroll {
    ($name:ident in 0..5 => $body:block) => {
        unroll!($name in [0 1 2 3 4] => $body)
    };
    ($name:ident in 0..15 => $body:block) => {
        unroll!($name in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14] => $body)
    };
    ($name:ident in 0..25 => $body:block) => {
        unroll!($name in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24] => $body)
    };
    // As constants, a branch on the values is dropped before the optimiser has to read it.
    (const $name:ident in 0..25 => $body:block) => {
        unroll!(const $name in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24] => $body)
    };
    (const $name:ident in [$($value:literal)*] => $body:block) => {
        $({
            const $name: usize = $value;
            $body
        })*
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

/// The same for a set of balls.
#[inline(always)]
pub(crate) fn wide_bits(bits: u128) -> impl Iterator<Item = usize> {
    set_bits(bits as u64).chain(set_bits((bits >> 64) as u64).map(|bit| bit + 64))
}

/// The same for extending a list, which then knows their number and checks its room only once.
#[inline(always)]
pub(crate) fn counted_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let lane = bits.trailing_zeros() as usize % LANES;
        bits &= bits - 1;
        lane
    })
}

/// The 1 for "add 1 in these lanes". AVX-512 does that in one masked step, but only if the compiler
/// cannot see the 1: else it widens the mask and subtracts, which is best for narrower vectors.
#[inline(always)]
pub(crate) fn opaque_one<S: Simd>() -> i8 {
    if S::u8s::LEN == LANES { std::hint::black_box(1) } else { 1 }
}

/// Adds one in the lanes of a mask.
#[inline(always)]
pub(crate) fn counted<S: Simd>(counts: S::i8s, lanes: S::mask8s, one: i8) -> S::i8s {
    // SSE2 has no blend, but a true lane is -1.
    if S::i8s::LEN == LANES {
        lanes.select(counts + one, counts)
    } else {
        counts - lanes.to_vector()
    }
}

/// The bytes that [`each_byte`] takes at a time.
pub(crate) const RUN: usize = 16;

/// Visits each byte of some whole runs, with its place, for a store to where it points. A load may
/// have to wait for the addresses of all the stores before it, so the bytes are loaded by the run.
#[inline(always)]
pub(crate) fn each_byte(bytes: &[u8], mut visit: impl FnMut(usize, u8)) {
    for (first, run) in (0..).step_by(RUN).zip(bytes.as_chunks::<RUN>().0) {
        let run = u128::from_le_bytes(*run);
        unroll!(at in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => {
            visit(first + at, (run >> (8 * at)) as u8);
        });
    }
}
