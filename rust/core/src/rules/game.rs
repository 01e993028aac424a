//! One game, played ball by ball on masks: the plain form that every fast path must match.

use crate::{Card, Mask, Variant::Ball75};

/// A card and its taken cells.
#[derive(Debug, Clone, Copy)]
pub struct Marked {
    /// The face.
    pub card: Card,
    /// The taken cells, any free one among them.
    pub taken: Mask,
}

impl Marked {
    /// The card with only its free cell taken.
    pub fn new(card: Card) -> Self {
        Self { card, taken: card.variant().free() }
    }

    /// Takes the cell of this number, if there is one.
    #[inline]
    pub fn mark(&mut self, number: u8) {
        self.taken = self.taken | self.card.cell_of(number);
    }

    /// The shapes that win where no pattern is named.
    #[inline]
    pub fn lines(&self) -> &'static [Mask] {
        self.card.variant().lines()
    }

    /// Whether a line is complete.
    #[inline]
    pub fn has_line(&self) -> bool {
        // As constants, the usual lines are tried with no loop.
        match self.card.variant() {
            Ball75 => self.taken.wins(const { Ball75.lines() }),
            _ => self.taken.wins(self.lines()),
        }
    }

    /// The fewest further balls that complete a line.
    #[inline]
    pub fn min_to_line(&self) -> u32 {
        // As constants, the usual lines are counted side by side in vectors.
        match self.card.variant() {
            Ball75 => self.taken.min_to_win(const { Ball75.lines() }),
            _ => self.taken.min_to_win(self.lines()),
        }
    }
}

/// Calls balls until a card has won, shows the cards to `watch` after each, and counts the calls.
#[inline]
pub fn play(
    cards: &mut [Marked],
    balls: &[u8],
    shapes: &[Mask],
    mut watch: impl FnMut(&[Marked]),
) -> usize {
    for (made, &ball) in balls.iter().enumerate() {
        if cards.iter().any(|card| card.taken.wins(shapes)) {
            return made;
        }
        cards.iter_mut().for_each(|card| card.mark(ball));
        watch(cards);
    }
    balls.len()
}

/// How one card stands after some balls.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Claim {
    /// The call on which it won, if it did.
    pub call: Option<usize>,
    /// Whether it had won before the last ball.
    pub late: bool,
    /// The shape that won first, or else the one nearest to complete.
    pub shape: Mask,
    /// The balls which that shape lacks, in rising order.
    pub missing: Vec<u8>,
}

/// Checks a card against the balls called so far.
pub fn claim(card: Card, balls: &[u8], shapes: &[Mask]) -> Claim {
    let mut cards = [Marked::new(card)];
    let made = play(&mut cards, balls, shapes, |_| {});
    let taken = cards[0].taken;
    let nearest = shapes.iter().min_by_key(|shape| shape.without(taken).count());
    let shape = nearest.copied().unwrap_or_default();
    let mut missing = card.numbers_in(shape.without(taken));
    missing.sort_unstable();
    Claim { call: taken.wins(shapes).then_some(made), late: made < balls.len(), shape, missing }
}
