//! The two published generators: Philox makes the keys, and xoshiro the numbers.

use super::{Purpose, Seed};
use crate::{Result, Variant, error::reserved};

/// The generators that serve one block of games.
pub(super) const GENERATORS: usize = 8;

/// Philox4x64-10 (Salmon, Moraes, Dror and Shaw, 2011).
#[inline(always)]
fn philox(mut counter: [u64; 4], mut key: [u64; 2]) -> [u64; 4] {
    for _ in 0..10 {
        let a = u128::from(counter[0]) * 0xD2E7_470E_E14C_6C93;
        let b = u128::from(counter[2]) * 0xCA5A_8263_9512_1157;
        counter = [
            (b >> 64) as u64 ^ counter[1] ^ key[0],
            b as u64,
            (a >> 64) as u64 ^ counter[3] ^ key[1],
            a as u64,
        ];
        key = [
            key[0].wrapping_add(0x9E37_79B9_7F4A_7C15),
            key[1].wrapping_add(0xBB67_AE85_84CA_A73B),
        ];
    }
    counter
}

/// xoshiro256++ (Blackman and Vigna, 2019).
#[cfg_attr(test, derive(Clone))]
pub(crate) struct Xoshiro(pub(super) [u64; 4]);

impl Xoshiro {
    #[inline(always)]
    pub(crate) fn new(
        Seed { seed, variant }: Seed,
        purpose: Purpose,
        block: u64,
        index: usize,
    ) -> Self {
        Self(philox([block, index as u64, purpose as u64, variant.stream()], [seed, 0]))
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 17), (d ^ b).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// An output whose product with `bound` has a uniform high word (Lemire, 2019).
    #[inline(always)]
    fn accepted(&mut self, bound: u64) -> u64 {
        loop {
            let output = self.next();
            let low = output.wrapping_mul(bound);
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return output;
            }
        }
    }

    /// Uniform in `0..bound`.
    #[inline]
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.accepted(bound)) * u128::from(bound)) >> 64) as u64
    }

    /// Uniform from 0 up to 1, in steps of 2^-53.
    #[inline]
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Uniform below a wide bound: the top bits of two outputs, until they are below it.
    #[inline]
    pub(super) fn below_wide(&mut self, bound: u128) -> u128 {
        loop {
            let bits = self.bits_for(bound);
            if bits < bound {
                return bits;
            }
        }
    }

    /// One try of [`Self::below_wide`].
    #[inline(always)]
    pub(super) fn bits_for(&mut self, bound: u128) -> u128 {
        (u128::from(self.next()) << 64 | u128::from(self.next())) >> bound.leading_zeros()
    }

    /// A Fisher-Yates shuffle of a dozen items at most, with all its choices from one output.
    #[inline]
    pub(super) fn shuffle(&mut self, items: &mut [u8]) {
        self.swaps(items.len(), |place, other| items.swap(place, other.into()));
    }

    /// The swaps of that shuffle: each place from the last down to 1, and the place to swap it with.
    #[inline(always)]
    pub(super) fn swaps(&mut self, items: usize, mut swap: impl FnMut(usize, u8)) {
        let mut word = self.accepted((2..items as u64 + 1).product());
        for place in (1..items).rev() {
            let product = u128::from(word) * (place as u128 + 1);
            swap(place, (product >> 64) as u8);
            word = product as u64;
        }
    }
}

/// The `turn`-th Fisher-Yates shuffle of a seed: for each place from the last down to 1, the
/// place to swap it with.
pub fn swaps(seed: u64, turn: u64, len: usize) -> Result<Vec<u64>> {
    let mut generator =
        Xoshiro::new(Seed { seed, variant: Variant::Ball75 }, Purpose::Shuffles, turn, 0);
    let mut others = reserved(len)?;
    others.extend((1..len as u64).rev().map(|place| generator.below(place + 1)));
    Ok(others)
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::{
        Xoshiro256PlusPlus,
        rand_core::{RngCore, SeedableRng},
    };

    use super::*;

    #[test]
    fn xoshiro_matches_the_rand_crate() {
        let mut ours =
            Xoshiro::new(Seed { seed: 1, variant: Variant::Ball75 }, Purpose::Draws, 2, 3);
        let bytes = ours.0.map(u64::to_le_bytes);
        let mut theirs = Xoshiro256PlusPlus::from_seed(bytes.as_flattened().try_into().unwrap());
        for _ in 0..1000 {
            assert_eq!(ours.next(), theirs.next_u64());
        }
    }
}
