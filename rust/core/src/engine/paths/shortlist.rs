//! The cards that passed anywhere in one vector. In a large hall they are few, and each eighth then
//! need not look through the others.

use fearless_simd::{Simd, prelude::*, u8x64};

use crate::{
    Result,
    vector::lanes::{LANES, counted_bits},
};

#[derive(Default)]
pub(super) struct Shortlist {
    cards: Vec<u32>,
    /// The eighths of each card. Both lists end with zeros, up to a whole row.
    eighths: Vec<u8>,
}

impl Shortlist {
    #[inline(always)]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, passed: &[u8]) -> Result<()> {
        self.cards.clear();
        self.eighths.clear();
        for (first, row) in (0_u32..).step_by(LANES).zip(passed.as_chunks::<LANES>().0) {
            let bits = !u8x64::load_array_ref(simd, row).simd_eq(0).to_bitmask();
            if bits != 0 {
                self.cards.try_reserve(2 * LANES)?;
                self.eighths.try_reserve(2 * LANES)?;
                self.cards.extend(counted_bits(bits).map(|at| first + at as u32));
                let new = &self.cards[self.eighths.len()..];
                self.eighths.extend(new.iter().map(|&card| row[card as usize % LANES]));
            }
        }
        self.cards.resize(self.cards.len().next_multiple_of(LANES), 0);
        self.eighths.resize(self.cards.len(), 0);
        Ok(())
    }

    /// Writes the cards that passed in one eighth at the start of `picked`, and counts them.
    #[inline(always)]
    pub(super) fn pick<S: Simd>(
        &self,
        simd: S,
        eighth: usize,
        picked: &mut Vec<u32>,
    ) -> Result<usize> {
        let bit = u8x64::splat(simd, 1 << eighth);
        let (step, mut count) = (S::u32s::LEN, 0);
        picked.try_reserve(self.cards.len().saturating_sub(picked.len()))?;
        picked.resize(picked.len().max(self.cards.len()), 0);
        for (cards, row) in self.cards.chunks_exact(LANES).zip(self.eighths.as_chunks::<LANES>().0)
        {
            let mut bits = (u8x64::load_array_ref(simd, row) & bit).simd_eq(bit).to_bitmask();
            // Only AVX-512 packs the chosen lanes of a vector faster than a loop does.
            if S::u8s::LEN == LANES {
                for cards in cards.chunks_exact(step) {
                    let kept = S::u32s::from_slice(simd, cards)
                        .compress(S::mask32s::from_bitmask(simd, bits));
                    kept.store_slice(&mut picked[count..][..step]);
                    count += (bits % (1 << step)).count_ones() as usize;
                    bits >>= step;
                }
            } else {
                picked[count..]
                    .iter_mut()
                    .zip(counted_bits(bits))
                    .for_each(|(card, at)| *card = cards[at]);
                count += bits.count_ones() as usize;
            }
        }
        Ok(count)
    }
}
