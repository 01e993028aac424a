//! Patterns: sets of shapes of which any one wins.

pub(crate) mod named;

use crate::{Mask, Result, error::refuse, limits};

/// The shapes that win. Two patterns are equal when their [`shapes`](Self::shapes) are.
///
/// ```
/// use bingo_core::Pattern;
///
/// let either = Pattern::named("line")?.or(&Pattern::named("corners")?)?;
/// assert_eq!(either, Pattern::named("line-or-corners")?);
/// # Ok::<(), bingo_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Pattern {
    shapes: Vec<Mask>,
    /// The shapes as they were drawn. A drawn centre matters once the shape moves.
    drawn: Vec<Mask>,
    /// Set by `at_least`: the same pattern as "n of these", which is far cheaper to simulate.
    parts: Option<(Vec<Mask>, usize)>,
}

impl Pattern {
    /// Any one of these shapes.
    pub fn new(shapes: impl IntoIterator<Item = Mask>) -> Result<Self> {
        let mut drawn: Vec<Mask> = shapes.into_iter().collect();
        drawn.sort_unstable();
        drawn.dedup();
        if drawn.first().is_none_or(|&shape| shape == Mask::EMPTY) {
            refuse!("the grid is empty: mark at least one cell with X");
        }
        if drawn.contains(&Mask::CENTRE) {
            refuse!("a shape of only the free centre would win before the first call");
        }
        Ok(Self { shapes: minimal(&drawn)?, drawn, parts: None })
    }

    /// The pattern with exactly this name.
    pub fn named(name: &str) -> Result<Self> {
        match named::NAMED.iter().find(|(known, _)| *known == name) {
            Some((_, build)) => build(),
            None => refuse!("no pattern is named {name:?}"),
        }
    }

    /// Every name; a second name for a pattern comes after its first.
    pub fn names() -> impl Iterator<Item = &'static str> {
        named::NAMED.iter().map(|(name, _)| *name)
    }

    /// The shapes: sorted, without the centre, and none containing another.
    pub fn shapes(&self) -> &[Mask] {
        &self.shapes
    }

    /// Each of the shapes, with its centre if it was drawn with one.
    pub fn drawn_shapes(&self) -> Vec<Mask> {
        let drawn = |&shape: &Mask| match self.drawn.binary_search(&(shape | Mask::CENTRE)) {
            Ok(at) => self.drawn[at],
            Err(_) => shape,
        };
        self.shapes.iter().map(drawn).collect()
    }

    /// The shapes and `n` from which `Pattern::new(shapes)?.at_least(n)` builds this pattern.
    pub fn recipe(&self) -> (&[Mask], usize) {
        self.parts.as_ref().map_or((&self.drawn, 1), |(shapes, n)| (shapes, *n))
    }

    /// A win on either pattern.
    pub fn or(&self, other: &Self) -> Result<Self> {
        Self::new(self.drawn.iter().chain(&other.drawn).copied())
    }

    /// Every quarter turn of every shape.
    pub fn rotations(&self) -> Result<Self> {
        let turns =
            |&shape| std::iter::successors(Some(shape), |s: &Mask| Some(s.rotated())).take(4);
        Self::new(self.drawn.iter().flat_map(turns))
    }

    /// Every shift of every shape that fits on the card and is more than the centre.
    pub fn anywhere(&self) -> Result<Self> {
        let shifts =
            |&shape: &Mask| (0..81).filter_map(move |k| shape.shifted(k / 9 - 4, k % 9 - 4));
        Self::new(self.drawn.iter().flat_map(shifts).filter(|&shape| shape != Mask::CENTRE))
    }

    /// Any `n` of the shapes; they may overlap.
    pub fn at_least(&self, n: usize) -> Result<Self> {
        let count = self.shapes.len();
        if !(1..=count).contains(&n) {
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
        Ok(Self { parts: Some((parts.clone(), n)), ..Self::new(unions(&parts, n))? })
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.shapes == other.shapes
    }
}

/// Clears the centres, and drops each shape that contains another.
fn minimal(drawn: &[Mask]) -> Result<Vec<Mask>> {
    let mut rising: Vec<Mask> = drawn.iter().map(|shape| shape.without(Mask::CENTRE)).collect();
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
