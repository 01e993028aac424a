//! The stream, written plainly: the reference for the vector form.

use super::{
    FIFTH, FIRST_FOUR, Purpose,
    generator::{GENERATORS, Xoshiro},
    rejected_below,
};
use crate::{
    Card, SLOTS,
    ball::{BALLS, PER_COLUMN, first_of},
    rules::card::HEIGHTS,
    vector::lanes::LANES,
};

/// The random choices of one game, or of one card of a set.
pub struct Stream {
    generators: [Xoshiro; GENERATORS],
    lane: usize,
}

impl Stream {
    /// The stream of item `number`, counted from 0.
    pub fn new(seed: u64, purpose: Purpose, number: u64) -> Self {
        let block = number / LANES as u64;
        Self {
            generators: std::array::from_fn(|index| Xoshiro::new(seed, purpose, block, index)),
            lane: (number % LANES as u64) as usize,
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
    fn below<const N: usize>(&mut self, bounds: [u16; N]) -> [usize; N] {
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
        let mut numbers = Vec::with_capacity(SLOTS);
        for (column, height) in HEIGHTS.into_iter().enumerate() {
            let mut pool: Vec<u8> = (first_of(column)..).take(PER_COLUMN).collect();
            numbers.extend(self.below(FIRST_FOUR).map(|at| pool.swap_remove(at)));
            if height == 5 {
                numbers.extend(self.below(FIFTH).map(|at| pool.swap_remove(at)));
            }
        }
        Card(std::array::from_fn(|slot| numbers[slot]))
    }
}

fn digits<const N: usize>(mut word: u16, bounds: [u16; N]) -> [usize; N] {
    bounds.map(|bound| {
        let product = usize::from(word) * usize::from(bound);
        word = product as u16;
        product >> 16
    })
}

/// The 75 balls of one game of one seed, in order.
pub fn draw(seed: u64, game: u64) -> Vec<u8> {
    let mut stream = Stream::new(seed, Purpose::Draws, game);
    let mut balls = vec![1];
    for ball in 2..=BALLS as u8 {
        let [place] = stream.below([ball.into()]);
        balls.insert(place, ball);
    }
    balls
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_even<const N: usize>(bounds: [u16; N], floor: u16) -> bool {
        let choices: u16 = bounds.iter().product();
        let mut counts = std::collections::HashMap::new();
        for word in (0..=u16::MAX).filter(|word| word.wrapping_mul(choices) >= floor) {
            *counts.entry(digits(word, bounds)).or_insert(0) += 1;
        }
        counts.len() == usize::from(choices) && counts.values().min() == counts.values().max()
    }

    #[test]
    fn accepted_words_fall_on_every_choice_equally_often() {
        assert!((2..=75).all(|bound| is_even([bound], rejected_below(bound))));
        assert!(is_even(FIRST_FOUR, rejected_below(FIRST_FOUR.iter().product())));
        assert!(!is_even([75], 0), "without rejection there is a bias to find");
    }
}
