//! Patterns: sets of shapes of which any one wins.

pub(crate) mod named;
mod pictures;
mod text;

use crate::{Error, Mask, Result, Variant, error::refuse, limits};

/// The shapes that win. Two patterns are equal when their variants and shapes are.
///
/// ```
/// use bingo_core::{Pattern, Variant::Ball75};
///
/// let either = Pattern::named(Ball75, "line")?.or(&Pattern::named(Ball75, "corners")?)?;
/// assert_eq!(either, Pattern::named(Ball75, "line-or-corners")?);
/// # Ok::<(), bingo_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Pattern {
    variant: Variant,
    shapes: Vec<Mask>,
    /// The shapes as they were drawn. A drawn centre matters once the shape moves.
    drawn: Vec<Mask>,
    /// Set by `at_least`: the same pattern as "n of these", which is far cheaper to simulate.
    parts: Option<(Vec<Mask>, usize)>,
    /// The name that the user gave it by.
    typed: Option<String>,
}

impl Pattern {
    /// Any one of these shapes.
    pub fn new(variant: Variant, shapes: impl IntoIterator<Item = Mask>) -> Result<Self> {
        let mut drawn: Vec<Mask> = shapes.into_iter().collect();
        drawn.sort_unstable();
        drawn.dedup();
        if drawn.first().is_none_or(|&shape| shape == Mask::EMPTY) {
            return Err(
                Error::invalid("the grid is empty").advised("mark at least one cell with X")
            );
        }
        if !drawn.iter().all(|&shape| variant.grid().full().contains(shape)) {
            refuse!("a shape has a cell that is not on a {variant} card");
        }
        if drawn.contains(&variant.free()) {
            refuse!("a shape of only the free centre would win before the first call");
        }
        Ok(Self {
            variant,
            shapes: minimal(&drawn, variant.free())?,
            drawn,
            parts: None,
            typed: None,
        })
    }

    /// The variant whose cards it is for.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Refuses cards of another variant.
    pub fn check_cards(&self, cards: Variant) -> Result<()> {
        cards.check_same("the cards", self.variant, "the pattern")
    }

    /// The shapes: sorted, without a free centre, and none containing another.
    pub fn shapes(&self) -> &[Mask] {
        &self.shapes
    }

    /// Each of the shapes, with its centre if it was drawn with one.
    fn drawn_shapes(&self) -> Vec<Mask> {
        let drawn = |&shape: &Mask| match self.drawn.binary_search(&(shape | self.variant.free())) {
            Ok(at) => self.drawn[at],
            Err(_) => shape,
        };
        self.shapes.iter().map(drawn).collect()
    }

    /// The shapes and `n` from which `new` and `at_least(n)` build this pattern.
    pub fn recipe(&self) -> (&[Mask], usize) {
        self.parts.as_ref().map_or((&self.drawn, 1), |(shapes, n)| (shapes, *n))
    }

    /// The fewest calls that can complete it.
    pub fn fewest_calls(&self) -> u32 {
        Mask::EMPTY.min_to_win(&self.shapes)
    }

    /// Whether a card that has this pattern always has the other too.
    pub fn implies(&self, other: &Self) -> bool {
        self.shapes.iter().all(|shape| shape.wins(&other.shapes))
    }

    /// A win on either pattern.
    pub fn or(&self, other: &Self) -> Result<Self> {
        self.variant.check_same("one pattern", other.variant, "the other")?;
        Self::new(self.variant, self.drawn.iter().chain(&other.drawn).copied())
    }

    /// A shape of each.
    pub fn and(&self, other: &Self) -> Result<Self> {
        self.variant.check_same("one pattern", other.variant, "the other")?;
        let (mine, theirs) = (self.drawn_shapes(), other.drawn_shapes());
        if mine.len() * theirs.len() > limits::SHAPES {
            let (a, b) = (mine.len(), theirs.len());
            refuse!(
                "one of {a} shapes and one of {b} is over the limit of 10,000 shapes in a pattern"
            );
        }
        Self::new(self.variant, mine.iter().flat_map(|&a| theirs.iter().map(move |&b| a | b)))
    }

    /// Every quarter turn of every shape.
    pub fn rotations(&self) -> Result<Self> {
        let grid = self.variant.grid();
        if !grid.is_square() {
            let card = if self.variant.is_ticket() { "a ticket" } else { "the card" };
            refuse!("{card} is not square, so its shapes have no quarter turns");
        }
        let turns = |&shape| std::iter::successors(Some(shape), |&s| Some(grid.rotated(s))).take(4);
        Self::new(self.variant, self.drawn.iter().flat_map(turns))
    }

    /// Every shift of every shape that fits on the card and is more than the centre.
    pub fn anywhere(&self) -> Result<Self> {
        let (grid, free) = (self.variant.grid(), self.variant.free());
        let shifts =
            |&shape: &Mask| (0..81).filter_map(move |k| grid.shifted(shape, k / 9 - 4, k % 9 - 4));
        Self::new(self.variant, self.drawn.iter().flat_map(shifts).filter(|&shape| shape != free))
    }

    /// Any `n` of the shapes; they may overlap.
    pub fn at_least(&self, n: usize) -> Result<Self> {
        let count = self.shapes.len();
        if n == 0 {
            refuse!("a pattern needs at least 1 of its shapes, not 0");
        }
        if n > count {
            refuse!("at_least takes from 1 to {count}, the number of shapes, not {n}");
        }
        if n == 1 {
            return Ok(self.clone());
        }
        let mut ways = 1;
        for k in 0..n.min(count - n) {
            ways = ways * (count - k) / (k + 1);
            if ways > limits::SHAPES {
                refuse!(
                    "any {n} of {count} shapes is over the limit of 10,000 shapes in a pattern"
                );
            }
        }
        let parts = self.drawn_shapes();
        Ok(Self { parts: Some((parts.clone(), n)), ..Self::new(self.variant, unions(&parts, n))? })
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.variant == other.variant && self.shapes == other.shapes
    }
}

/// Clears the free cell, and drops each shape that contains another.
fn minimal(drawn: &[Mask], free: Mask) -> Result<Vec<Mask>> {
    let mut rising: Vec<Mask> = drawn.iter().map(|shape| shape.without(free)).collect();
    // A subset is the smaller number, so it is met before the shapes that contain it.
    rising.sort_unstable();
    let mut kept = Vec::new();
    for shape in rising {
        if !shape.wins(&kept) {
            if kept.len() == limits::SHAPES {
                refuse!("the pattern is over the limit of 10,000 shapes");
            }
            kept.push(shape);
        }
    }
    Ok(kept)
}

/// The union of each choice of `n` shapes.
fn unions(shapes: &[Mask], n: usize) -> Vec<Mask> {
    let mut done = Vec::new();
    let mut open = vec![(Mask::EMPTY, 0, n)];
    while let Some((union, from, needed)) = open.pop() {
        if needed == 0 {
            done.push(union);
        } else {
            let choices = from..=shapes.len() - needed;
            open.extend(choices.map(|at| (union | shapes[at], at + 1, needed - 1)));
        }
    }
    done
}
