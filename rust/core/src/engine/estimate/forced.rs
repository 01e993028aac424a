//! Counts a rare win by forcing one (Karp and Luby, 1983).
//!
//! Let U be the sum, over all cards and shapes, of the chance that the shape is complete by some
//! call. Choose one in proportion to its chance, and draw so that it is complete. Give that game the
//! weight 1 / (the complete shapes of that card * the cards that have won). Every draw with a winner
//! is then counted once in all, so U times the mean weight is the chance of a winner.

use crate::{
    Card, Mask, Pattern,
    random::Xoshiro,
    rules::variant::MOST_BALLS,
    vector::lanes::{Row, set_bits},
};

/// The shapes of a pattern, as a bit for each slot, with the smallest first.
pub(super) struct Shapes {
    balls: usize,
    slots: Vec<Mask>,
}

impl Shapes {
    pub(super) fn new(pattern: &Pattern) -> Self {
        let variant = pattern.variant();
        let slots = |&shape| Mask::from_bits(variant.slot_bits(shape));
        let mut slots: Vec<Mask> = pattern.shapes().iter().map(slots).collect();
        slots.sort_by_key(|shape| shape.count());
        Self { balls: variant.balls(), slots }
    }

    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    /// The way to force a win by this call, which must be enough for the smallest shape.
    pub(super) fn by(&self, call: usize) -> Force {
        let (mut sizes, mut first, mut total) = (Vec::new(), 0, 0.0);
        for alike in self.slots.chunk_by(|a, b| a.count() == b.count()) {
            let cells = alike[0].count() as usize;
            if cells <= call {
                let each = (0..cells).map(|out| (call - out) as f64 / (self.balls - out) as f64);
                total += alike.len() as f64 * each.product::<f64>();
                sizes.push(Size { first, shapes: alike.len(), total });
            }
            first += alike.len();
        }
        Force { call, sizes, total }
    }
}

/// The shapes with equally many cells.
struct Size {
    first: usize,
    shapes: usize,
    /// The sum of the chances of these and all smaller shapes.
    total: f64,
}

/// Forces a win by one call.
pub(super) struct Force {
    pub call: usize,
    sizes: Vec<Size>,
    total: f64,
}

impl Force {
    /// U, which the chance of a winner among so many cards cannot pass.
    pub(super) fn bound(&self, cards: usize) -> f64 {
        self.total * cards as f64
    }

    /// Writes a draw in which this card has won into a lane, and counts its complete shapes. Only
    /// the set of balls that are out by the call is random, since their order does not matter.
    pub(super) fn draw(
        &self,
        shapes: &Shapes,
        card: &Card,
        generator: &mut Xoshiro,
        (rows, lane): (&mut [Row], usize),
    ) -> u32 {
        let shape = shapes.slots[self.choose(generator)];
        let mut order: [u8; MOST_BALLS] = std::array::from_fn(|row| row as u8);
        let mut places = order;
        let (order, cells) = (&mut order[..shapes.balls], shape.count() as usize);
        for (first, slot) in set_bits(shape.bits().into()).enumerate() {
            let place = places[usize::from(card.slots[slot]) - 1];
            places[usize::from(order[first])] = place;
            order.swap(first, place.into());
        }
        for next in cells..self.call {
            order.swap(next, next + generator.below((shapes.balls - next) as u64) as usize);
        }
        for (call, &row) in (1..).zip(&*order) {
            rows[usize::from(row)][lane] = call;
        }
        if shapes.len() == 1 {
            return 1;
        }
        let is_out = |ball: &u8| usize::from(rows[usize::from(*ball) - 1][lane]) <= self.call;
        let marks = card.numbers().iter().enumerate();
        let taken = Mask::from_bits(marks.map(|(at, ball)| u32::from(is_out(ball)) << at).sum());
        shapes.slots.iter().map(|&shape| u32::from(taken.contains(shape))).sum()
    }

    /// The place of a shape, in proportion to its chance.
    fn choose(&self, generator: &mut Xoshiro) -> usize {
        let smaller = &self.sizes[..self.sizes.len() - 1];
        let point = if smaller.is_empty() { 0.0 } else { generator.fraction() * self.total };
        let size = &self.sizes[smaller.partition_point(|size| size.total <= point)];
        size.first + generator.below(size.shapes as u64) as usize
    }
}
