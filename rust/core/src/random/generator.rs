//! The two published generators: Philox makes the keys, and xoshiro the numbers.

use super::Purpose;
use crate::{Result, error::reserved};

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
pub(super) struct Xoshiro(pub [u64; 4]);

impl Xoshiro {
    #[inline(always)]
    pub(super) fn new(seed: u64, purpose: Purpose, block: u64, index: usize) -> Self {
        Self(philox([block, index as u64, purpose as u64, 0], [seed, 0]))
    }

    pub(super) fn next(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 17), (d ^ b).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// Uniform in `0..bound`, by multiplying and rejecting (Lemire, 2019).
    fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.next()) * u128::from(bound);
            if product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }
}

/// The `turn`-th Fisher-Yates shuffle of a seed: for each place from the last down to 1, the
/// place to swap it with.
pub fn swaps(seed: u64, turn: u64, len: usize) -> Result<Vec<u64>> {
    let mut generator = Xoshiro::new(seed, Purpose::Shuffles, turn, 0);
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
        let mut ours = Xoshiro::new(1, Purpose::Draws, 2, 3);
        let bytes = ours.0.map(u64::to_le_bytes);
        let mut theirs = Xoshiro256PlusPlus::from_seed(bytes.as_flattened().try_into().unwrap());
        for _ in 0..1000 {
            assert_eq!(ours.next(), theirs.next_u64());
        }
    }
}
