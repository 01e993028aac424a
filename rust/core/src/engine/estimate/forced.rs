//! Counts a rare win by forcing one (Karp and Luby, 1983).
//!
//! Let U be the sum, over all cards and shapes, of the chance that the shape is complete by some
//! call. Choose one in proportion to its chance, and draw so that it is complete. Give that game the
//! weight 1 / (the complete shapes of that card * the cards that have won). Every draw with a winner
//! is then counted once in all, so U times the mean weight is the chance of a winner.
//!
//! The weights vary widely where many cards win together. [`Kind`] has two other ways for those.

use std::collections::HashSet;

use crate::{
    Card, CardSet, Mask, Pattern, Result, Stop,
    random::Xoshiro,
    rules::variant::MOST_BALLS,
    vector::lanes::{Row, set_bits, wide_bits},
};

/// Shapes are forced by their balls alone if that leaves a third of them, and no more than these.
const MOST_BALL_SETS: usize = 1 << 16;

/// What is made to come out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A shape of a card.
    Shape,
    /// One of the different sets of balls that win, however many cards have it. The weight is
    /// 1 / the sets that are complete.
    BallSet,
    /// The balls that every win needs. The weight is 1 if a card has won, and else 0.
    Core,
}

/// The ways to win in a hall.
pub(super) struct Wins {
    cards: CardSet,
    /// As a bit for each slot, with the smallest first.
    shapes: Vec<Mask>,
    /// As a bit for each ball, with the smallest first. It is empty unless the cards share many.
    pub ball_sets: Vec<u128>,
    core: u128,
}

impl Wins {
    /// For cards that have little in common.
    pub(super) fn new(cards: CardSet, pattern: &Pattern) -> Self {
        let slots = |&shape| Mask::from_bits(cards.variant().slot_bits(shape));
        let mut shapes: Vec<Mask> = pattern.shapes().iter().map(slots).collect();
        shapes.sort_by_key(|shape| shape.count());
        Self { cards, shapes, ball_sets: Vec::new(), core: 0 }
    }

    /// For any cards.
    pub(super) fn of_any(cards: CardSet, pattern: &Pattern, stop: &Stop) -> Result<Self> {
        let mut wins = Self::new(cards, pattern);
        let (cards, shapes) = (wins.cards.cards(), &wins.shapes);
        let most = MOST_BALL_SETS.min(cards.len() * shapes.len() / 3);
        let (mut sets, mut core) = (HashSet::new(), u128::MAX);
        for card in cards {
            stop.check()?;
            if sets.len() > most && core == 0 {
                break;
            }
            for &shape in shapes {
                let set = rows_of(card, shape).fold(0, |set, row| set | 1 << row);
                core &= set;
                sets.extend((sets.len() <= most).then_some(set));
            }
        }
        wins.core = core;
        if sets.len() <= most {
            wins.ball_sets = sets.into_iter().collect();
            wins.ball_sets.sort_unstable_by_key(|&set| (set.count_ones(), set));
        }
        Ok(wins)
    }

    /// The sum of the chances of one card's shapes, by this call.
    pub(super) fn of_one_card(&self, call: usize) -> f64 {
        self.force(Kind::Shape, self.shapes.iter().map(|shape| shape.count()), 1, call).bound
    }

    /// The way to force a win by this call, which must be enough for the smallest shape.
    pub(super) fn by(&self, call: usize) -> Force {
        if self.ball_sets.is_empty() {
            let cells = self.shapes.iter().map(|shape| shape.count());
            self.force(Kind::Shape, cells, self.cards.cards().len(), call)
        } else {
            self.force(Kind::BallSet, self.ball_sets.iter().map(|set| set.count_ones()), 1, call)
        }
    }

    /// The way to force the balls that every win needs, if there are any.
    pub(super) fn core_by(&self, call: usize) -> Option<Force> {
        let cells = std::iter::once(self.core.count_ones());
        (self.core != 0).then(|| Force { least: 0.0, ..self.force(Kind::Core, cells, 1, call) })
    }

    /// For shapes with these rising numbers of cells, on each of so many cards.
    fn force(
        &self,
        kind: Kind,
        cells: impl Iterator<Item = u32>,
        cards: usize,
        call: usize,
    ) -> Force {
        let (cells, balls) = (cells.collect::<Vec<_>>(), self.cards.variant().balls());
        let (mut sizes, mut first, mut total) = (Vec::new(), 0, 0.0);
        for alike in cells.chunk_by(|a, b| a == b) {
            let cells = alike[0] as usize;
            if cells <= call {
                let each = (0..cells).map(|out| (call - out) as f64 / (balls - out) as f64);
                total += alike.len() as f64 * each.product::<f64>();
                sizes.push(Size { first, shapes: alike.len(), total });
            }
            first += alike.len();
        }
        let bound = total * cards as f64;
        Force { call, bound, least: bound / (cards * cells.len()) as f64, kind, sizes }
    }

    /// Writes a forced draw into a lane. Returns the complete shapes of the chosen card, if a card
    /// is chosen, and else 1.
    pub(super) fn draw(
        &self,
        force: &Force,
        generator: &mut Xoshiro,
        (rows, lane): (&mut [Row], usize),
    ) -> u32 {
        let (cards, rows) = (self.cards.cards(), &mut rows[..self.cards.variant().balls()]);
        if force.kind != Kind::Shape {
            let is_core = force.kind == Kind::Core;
            let set = if is_core { self.core } else { self.ball_sets[force.choose(generator)] };
            draw_with(wide_bits(set), force.call, generator, (rows, lane));
            return 1;
        }
        let card = &cards[generator.below(cards.len() as u64) as usize];
        let shape = self.shapes[force.choose(generator)];
        draw_with(rows_of(card, shape), force.call, generator, (rows, lane));
        if self.shapes.len() == 1 {
            return 1;
        }
        let is_out = |ball: &u8| usize::from(rows[usize::from(*ball) - 1][lane]) <= force.call;
        let marks = card.numbers().iter().enumerate();
        let taken = Mask::from_bits(marks.map(|(at, ball)| u32::from(is_out(ball)) << at).sum());
        self.shapes.iter().map(|&shape| u32::from(taken.contains(shape))).sum()
    }
}

/// The balls of a card in these slots, counted from 0.
fn rows_of(card: &Card, slots: Mask) -> impl Iterator<Item = usize> {
    set_bits(slots.bits().into()).map(|slot| usize::from(card.slots[slot]) - 1)
}

/// Writes a draw that begins with these balls, and goes on at random until a call. Only the set of
/// balls that are out by then is random, since their order does not matter.
pub(super) fn draw_with(
    first: impl Iterator<Item = usize>,
    call: usize,
    generator: &mut Xoshiro,
    (rows, lane): (&mut [Row], usize),
) {
    let mut order: [u8; MOST_BALLS] = std::array::from_fn(|row| row as u8);
    let (mut places, mut placed) = (order, 0);
    let order = &mut order[..rows.len()];
    for row in first {
        let place = places[row];
        places[usize::from(order[placed])] = place;
        order.swap(placed, place.into());
        placed += 1;
    }
    for next in placed..call {
        order.swap(next, next + generator.below((rows.len() - next) as u64) as usize);
    }
    for (call, &row) in (1..).zip(&*order) {
        rows[usize::from(row)][lane] = call;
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
    /// U, which the chance of a winner cannot pass.
    pub bound: f64,
    /// The least that the chance can be.
    pub least: f64,
    kind: Kind,
    sizes: Vec<Size>,
}

impl Force {
    /// The weight of a game that ended on this call, from what [`Wins::draw`] gave for it.
    pub(super) fn weight(&self, own: u32, call: u8, winners: u32) -> f64 {
        match self.kind {
            Kind::Core => f64::from(usize::from(call) <= self.call),
            _ => 1.0 / (f64::from(own) * f64::from(winners)),
        }
    }

    /// The place of a shape, in proportion to its chance.
    fn choose(&self, generator: &mut Xoshiro) -> usize {
        let (largest, smaller) = self.sizes.split_last().expect("the call is enough for a shape");
        let point = if smaller.is_empty() { 0.0 } else { generator.fraction() * largest.total };
        let size = &self.sizes[smaller.partition_point(|size| size.total <= point)];
        size.first + generator.below(size.shapes as u64) as usize
    }
}
