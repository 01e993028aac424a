//! The sieve's pass for a pattern of one shape, such as a blackout.
//!
//! That pass is nothing but loads. Neighbouring balls of a shape make few different pairs, so each
//! pair is ANDed once for a sheaf, which halves the loads of a card. One offset then serves a
//! whole row, and one load brings four offsets.

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};

use crate::{
    CardSet, Cpu, Mask, Result, Stop,
    error::filled,
    rules::variant::MOST_BALLS,
    vector::{
        kernel::eighths_won,
        lanes::{LANES, Row, Tables, vector, wide_bits},
    },
};

/// Offsets count in this many bytes, a scale that a load applies for nothing.
const UNIT: usize = 8;
/// The rows that offsets can reach, which lets the compiler drop the bounds checks.
const ROWS: usize = u16::MAX as usize * UNIT / LANES + 2;
/// The offsets in a word.
const PACKED: usize = 4;

/// The cards of a set, as the pairs of balls in one shape. An odd ball pairs with itself.
pub(crate) struct Pairs {
    /// Each different pair, as rows of the table of balls.
    balls: Vec<[u8; 2]>,
    /// For each card, where its pairs are in the table of pairs, packed from the low bits up.
    offsets: Vec<u64>,
    per_card: usize,
}

impl Pairs {
    pub(crate) fn new(set: &CardSet, shape: Mask, stop: &Stop) -> Result<Self> {
        let slots: Vec<usize> = set.variant().slots_of(shape).collect();
        let (per_card, mut balls) = (slots.len().div_ceil(2), Vec::new());
        let words = per_card.div_ceil(PACKED);
        let mut offsets = filled(0, set.cards().len() * words)?;
        let mut known = [[None; MOST_BALLS]; MOST_BALLS];
        for (card, words) in set.cards().iter().zip(offsets.chunks_exact_mut(words)) {
            stop.check()?;
            let mut rising = wide_bits(card.balls_in(&slots) >> 1);
            for at in 0..per_card {
                let low = rising.next().expect("a card has a ball in each slot");
                let high = rising.next().unwrap_or(low);
                let offset = known[low][high].get_or_insert_with(|| {
                    balls.push([low as u8, high as u8]);
                    ((balls.len() - 1) * LANES / UNIT) as u16
                });
                words[at / PACKED] |= u64::from(*offset) << (16 * (at % PACKED));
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
        let words = count.div_ceil(PACKED);
        // Room for the narrowest vectors, of which a row has four.
        let mut eighths = [[0; LANES]; 4];
        for (first, cards) in (0..).step_by(LANES).zip(self.offsets.chunks(LANES * words)) {
            for (card, offsets) in (0..LANES).zip(cards.chunks_exact(words)) {
                let mut won = u8x64::splat(simd, u8::MAX);
                for at in 0..count {
                    let offset = (offsets[at / PACKED] >> (16 * (at % PACKED))) as u16;
                    won &= u8x64::from_slice(simd, &table[usize::from(offset) * UNIT..][..LANES]);
                }
                for (eighths, won) in eighths.iter_mut().zip(won.as_slice().chunks(S::u8s::LEN)) {
                    eighths[card] = eighths_won::<S>(vector(simd, won));
                }
            }
            for (passed, eighths) in passed.iter_mut().zip(&mut eighths) {
                eighths[cards.len() / words..].fill(0);
                passed[first..][..LANES].copy_from_slice(eighths);
            }
        }
    }
}
