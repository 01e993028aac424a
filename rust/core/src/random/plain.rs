//! The stream, written plainly: the reference for the vector form.

use super::{
    Purpose, Seed, cells_per_word,
    generator::{GENERATORS, Xoshiro},
    rejected_below,
};
use crate::{Card, Variant, vector::lanes::LANES};

/// The random choices of one game, or of one card of a set.
pub struct Stream {
    generators: [Xoshiro; GENERATORS],
    lane: usize,
    variant: Variant,
}

impl Stream {
    /// The stream of item `number`, counted from 0.
    pub fn new(seed: Seed, purpose: Purpose, number: u64) -> Self {
        let block = number / LANES as u64;
        Self {
            generators: std::array::from_fn(|index| Xoshiro::new(seed, purpose, block, index)),
            lane: (number % LANES as u64) as usize,
            variant: seed.variant,
        }
    }

    /// A 16-bit word for every lane: the even lanes first, then the odd.
    fn words(&mut self) -> [u16; LANES] {
        let mut words = [0; LANES];
        for parity in 0..2 {
            for (index, generator) in self.generators.iter_mut().enumerate() {
                let output = generator.next();
                for part in 0..4 {
                    words[8 * index + 2 * part + parity] = (output >> (16 * part)) as u16;
                }
            }
        }
        words
    }

    /// A uniform number below each bound.
    fn below(&mut self, bounds: &[u16]) -> Vec<usize> {
        let choices = bounds.iter().product();
        let floor = rejected_below(choices);
        let is_rejected = |word: u16| word.wrapping_mul(choices) < floor;
        let mut words = self.words();
        while words.into_iter().any(is_rejected) {
            for (word, spare) in words.iter_mut().zip(self.words()) {
                if is_rejected(*word) {
                    *word = spare;
                }
            }
        }
        digits(words[self.lane], bounds)
    }

    /// The next random card.
    pub fn card(&mut self) -> Card {
        let (variant, mut numbers) = (self.variant, Vec::new());
        for (column, (slots, balls)) in variant.pools().into_iter().enumerate() {
            let mut pool: Vec<u8> = variant.column(column).collect();
            let bounds: Vec<u16> = (1..=balls as u16).rev().take(slots).collect();
            let per_word = if variant.is_pooled() { 1 } else { cells_per_word(balls) };
            for bounds in bounds.chunks(per_word) {
                numbers.extend(self.below(bounds).into_iter().map(|at| pool.swap_remove(at)));
            }
        }
        Card::new(variant, &numbers)
    }
}

fn digits(mut word: u16, bounds: &[u16]) -> Vec<usize> {
    let digit = |&bound| {
        let product = usize::from(word) * usize::from(bound);
        word = product as u16;
        product >> 16
    };
    bounds.iter().map(digit).collect()
}

/// The balls of one game of one seed, in order.
pub fn draw(seed: Seed, game: u64) -> Vec<u8> {
    let mut stream = Stream::new(seed, Purpose::Draws, game);
    let mut balls = vec![1];
    for ball in 2..=seed.variant.balls() as u8 {
        balls.insert(stream.below(&[ball.into()])[0], ball);
    }
    balls
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_even(bounds: &[u16], floor: u16) -> bool {
        let choices: u16 = bounds.iter().product();
        let mut counts = std::collections::HashMap::new();
        for word in (0..=u16::MAX).filter(|word| word.wrapping_mul(choices) >= floor) {
            *counts.entry(digits(word, bounds)).or_insert(0) += 1;
        }
        counts.len() == usize::from(choices) && counts.values().min() == counts.values().max()
    }

    #[test]
    fn accepted_words_fall_on_every_choice_equally_often() {
        assert!((1..=120).all(|bound| is_even(&[bound], rejected_below(bound))));
        for bounds in [&[15, 14, 13, 12][..], &[20, 19], &[18, 17], &[10, 9, 8]] {
            assert!(is_even(bounds, rejected_below(bounds.iter().product())));
        }
        assert!(!is_even(&[75], 0), "without rejection there is a bias to find");
    }
}
