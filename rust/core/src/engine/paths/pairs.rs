//! The sieve's pass for a pattern of one shape, such as a blackout.
//!
//! That pass is nothing but loads. Neighbouring balls of a shape make few different pairs, so each
//! pair is ANDed once for a sheaf, which halves the loads of a card. One offset then serves a
//! whole row.

use fearless_simd::{Simd, dispatch, prelude::*, u8x64, u16x32, u32x16, u64x8};

use crate::{
    CardSet, Cpu, Mask, Result, Stop,
    error::reserved,
    rules::variant::MOST_BALLS,
    vector::lanes::{LANES, Row, Tables, set_bits},
};

/// Offsets count in this many bytes, a scale that a load applies for nothing.
const UNIT: usize = 8;
/// The rows that offsets can reach, which lets the compiler drop the bounds checks.
const ROWS: usize = u16::MAX as usize * UNIT / LANES + 2;

/// The cards of a set, as the pairs of balls in one shape. An odd ball pairs with itself.
pub(crate) struct Pairs {
    /// Each different pair, as rows of the table of balls.
    balls: Vec<[u8; 2]>,
    /// For each card, where its pairs are in the table of pairs.
    offsets: Vec<u16>,
    per_card: usize,
}

impl Pairs {
    pub(crate) fn new(set: &CardSet, shape: Mask, stop: &Stop) -> Result<Self> {
        let slots: Vec<usize> = set.variant().slots_of(shape).collect();
        let (per_card, mut balls) = (slots.len().div_ceil(2), Vec::new());
        let (mut offsets, mut known) =
            (reserved(set.cards().len() * per_card)?, [[None; MOST_BALLS]; MOST_BALLS]);
        for card in set.cards() {
            stop.check()?;
            let rows = card.balls_in(&slots) >> 1;
            let mut rising =
                set_bits(rows as u64).chain(set_bits((rows >> 64) as u64).map(|row| row + 64));
            while let Some(low) = rising.next() {
                let high = rising.next().unwrap_or(low);
                offsets.push(*known[low][high].get_or_insert_with(|| {
                    balls.push([low as u8, high as u8]);
                    ((balls.len() - 1) * LANES / UNIT) as u16
                }));
            }
        }
        Ok(Self { balls, offsets, per_card })
    }

    /// The memory that [`Self::sieve`] works in.
    pub(super) fn table() -> Result<Tables> {
        Tables::new(1, ROWS)
    }

    /// Does for each vector of a sheaf what `Kernel::passes` does for one.
    pub(super) fn sieve(&self, cpu: Cpu, out: &[Row], table: &mut Tables, passed: &mut [Vec<u8>]) {
        dispatch!(cpu.level, simd => {
            for (row, pair) in table.rows_mut(0).iter_mut().zip(&self.balls) {
                let (low, high) = (&out[usize::from(pair[0])], &out[usize::from(pair[1])]);
                (u8x64::load_array_ref(simd, low) & u8x64::load_array_ref(simd, high)).store_array(row);
            }
            let table = table.rows(0).as_flattened();
            // With a constant count, the loop over a card's pairs is unrolled.
            match self.per_card {
                2 => self.pass(simd, table, 2, passed),
                4 => self.pass(simd, table, 4, passed),
                8 => self.pass(simd, table, 8, passed),
                12 => self.pass(simd, table, 12, passed),
                count => self.pass(simd, table, count, passed),
            }
        });
    }

    #[inline(always)]
    fn pass<S: Simd>(&self, simd: S, table: &[u8], count: usize, passed: &mut [Vec<u8>]) {
        let (table, passed) = (&table[..ROWS * LANES], &mut passed[..LANES / S::u8s::LEN]);
        for (first, cards) in (0..).step_by(LANES).zip(self.offsets.chunks(LANES * count)) {
            let mut eighths = [0_u32; LANES];
            for (eighths, offsets) in eighths.iter_mut().zip(cards.chunks_exact(count)) {
                let mut won = u8x64::splat(simd, u8::MAX);
                for &offset in offsets {
                    won &= u8x64::from_slice(simd, &table[usize::from(offset) * UNIT..][..LANES]);
                }
                *eighths = !match S::u8s::LEN {
                    16 => won.bitcast::<u16x32<S>>().simd_eq(0).to_bitmask(),
                    32 => won.bitcast::<u32x16<S>>().simd_eq(0).to_bitmask(),
                    _ => won.bitcast::<u64x8<S>>().simd_eq(0).to_bitmask(),
                } as u32;
            }
            for (at, passed) in passed.iter_mut().enumerate() {
                let bytes = passed[first..][..LANES].iter_mut().zip(eighths);
                bytes.for_each(|(byte, eighths)| *byte = (eighths >> (8 * at)) as u8);
            }
        }
    }
}
