//! A pattern as "both" and "either" over the cells of a card, in vectors.

use fearless_simd::{Simd, prelude::*};

use super::lanes::{Address, Table, unroll};
use crate::{
    Mask, Pattern,
    Variant::{self, Ball30, Ball75, Ball75NoFree, Ball80, Ball90},
    rules::{
        pattern::named::{lines_or_corners, six_packs},
        variant::MOST_SLOTS,
    },
};

/// What the lanes of a vector mean, and how two events combine in them.
pub(super) trait Logic {
    /// The byte of what does not happen. Its complement is that of what has happened already.
    const NEVER: u8;
    fn both<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s;
    fn either<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s;

    /// The one that `either` does not take.
    #[inline(always)]
    fn other<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s {
        Self::both::<S>(a, b)
    }

    /// All of some events, each of which is no nearer than the one before.
    #[inline(always)]
    fn all<S: Simd>(tiers: &[S::u8s]) -> S::u8s {
        tiers[tiers.len() - 1]
    }
}

pub(super) trait Rule {
    /// The win of each of these cards.
    fn wins<S: Simd, L: Logic, const N: usize>(
        simd: S,
        program: &Program,
        table: Table,
        cards: [&Address; N],
    ) -> [S::u8s; N];
}

/// Counts one more shape, where `tiers[k]` is the event that over `k` shapes are complete.
#[inline(always)]
fn count<S: Simd, L: Logic>(tiers: &mut [S::u8s], mut shape: S::u8s) {
    for tier in tiers {
        (*tier, shape) = (L::either::<S>(shape, *tier), L::other::<S>(shape, *tier));
    }
}

/// Any `needed` of these shapes, as their [`Variant::slot_bits`] and then zeros.
const fn any(needed: usize, variant: Variant, shapes: &[Mask]) -> ([u32; 25], usize) {
    let (mut bits, mut at) = ([0; 25], 0);
    while at < shapes.len() {
        bits[at] = variant.slot_bits(shapes[at]);
        at += 1;
    }
    (bits, needed)
}

/// The patterns that are played most, or whose shapes share so many cells that following a
/// [`Program`] would be slow.
pub(super) const UNROLLED: [([u32; 25], usize); 16] = [
    any(1, Ball75, Ball75.lines()),
    any(2, Ball75, Ball75.lines()),
    any(3, Ball75, Ball75.lines()),
    any(1, Ball75, lines_or_corners(Ball75).all()),
    any(1, Ball75, six_packs(Ball75.grid()).all()),
    any(1, Ball75, Ball75.grid().blocks(3, 3).all()),
    any(1, Ball75, &[Ball75.grid().full()]),
    any(1, Ball75NoFree, Ball75NoFree.lines()),
    any(2, Ball75NoFree, Ball75NoFree.lines()),
    any(1, Ball80, Ball80.lines()),
    any(2, Ball80, Ball80.lines()),
    any(1, Ball30, Ball30.lines()),
    any(1, Ball90, Ball90.lines()),
    any(2, Ball90, Ball90.lines()),
    any(1, Ball90, &[Ball90.grid().full()]),
    any(5, Ball90, Ball90.cells()),
];

/// An entry of [`UNROLLED`]. Its shapes are constants, so only the loads and steps remain.
pub(super) struct Unrolled<const ID: usize>;

impl<const ID: usize> Rule for Unrolled<ID> {
    #[inline(always)]
    fn wins<S: Simd, L: Logic, const N: usize>(
        simd: S,
        _: &Program,
        table: Table,
        cards: [&Address; N],
    ) -> [S::u8s; N] {
        let needed = const { UNROLLED[ID].1 };
        let mut wins = [S::u8s::splat(simd, 0); N];
        for (win, card) in wins.iter_mut().zip(cards) {
            let mut tiers = [S::u8s::splat(simd, L::NEVER); 5];
            let mut shapes = [S::u8s::splat(simd, !L::NEVER); 25];
            // Cell by cell, putting each shape away once it is complete, which needs few registers.
            unroll!(const SLOT in 0..25 => {
                       let cell = table.load(simd, card.offset(SLOT));
            Self::pass::<S, L, SLOT>(cell, &mut shapes, &mut tiers[..needed]);
                   });
            *win = L::all::<S>(&tiers[..needed]);
        }
        wins
    }
}

impl<const ID: usize> Unrolled<ID> {
    #[inline(always)]
    fn pass<S: Simd, L: Logic, const SLOT: usize>(
        cell: S::u8s,
        shapes: &mut [S::u8s; 25],
        tiers: &mut [S::u8s],
    ) {
        unroll!(const AT in 0..25 => {
            if const { UNROLLED[ID].0[AT] >> SLOT & 1 == 1 } {
                shapes[AT] = L::both::<S>(shapes[AT], cell);
            }
            if const { UNROLLED[ID].0[AT] >> SLOT == 1 } {
                count::<S, L>(tiers, shapes[AT]);
            }
        });
    }
}

/// The largest n for which "any n" is played from its parts and not from their unions.
const MOST_NEEDED: usize = 12;

/// Any pattern, as the slots of each shape.
pub(super) struct Program {
    shapes: Vec<Vec<u8>>,
    needed: usize,
}

impl Program {
    pub(super) fn new(pattern: &Pattern) -> Self {
        let (shapes, needed) = match pattern.recipe() {
            (parts, needed)
                if (2..=MOST_NEEDED).contains(&needed) && pattern.shapes().len() > 1 =>
            {
                (parts, needed)
            }
            _ => (pattern.shapes(), 1),
        };
        Self::of(pattern.variant(), shapes, needed)
    }

    /// For adding up cells, which would count twice any that the parts of "any n" share.
    pub(super) fn without_overlaps(pattern: &Pattern) -> Self {
        let program = Self::new(pattern);
        if program.needed > 1 && program.distinct_slots() < program.shapes.iter().flatten().count()
        {
            return Self::of(pattern.variant(), pattern.shapes(), 1);
        }
        program
    }

    pub(super) fn of(variant: Variant, shapes: &[Mask], needed: usize) -> Self {
        let slots = |&shape| variant.slots_of(shape).map(|slot| slot as u8).collect();
        Self { shapes: shapes.iter().map(slots).collect(), needed }
    }

    fn distinct_slots(&self) -> usize {
        let slots = self.shapes.iter().flatten();
        slots.fold(0_u32, |bits, slot| bits | 1 << slot).count_ones() as usize
    }

    /// The place of the same rule in [`UNROLLED`].
    pub(super) fn unrolled(&self) -> Option<usize> {
        let bits = |slots: &Vec<u8>| slots.iter().map(|slot| 1 << slot).sum();
        UNROLLED.iter().position(|(known, needed)| {
            *needed == self.needed
                && known.iter().filter(|&&shape| shape != 0).count() == self.shapes.len()
                && self.shapes.iter().all(|slots| known.contains(&bits(slots)))
        })
    }

    /// Roughly those for one card: two for each load, and the steps. Unrolled, it loads a cell once.
    pub(super) fn instructions(&self, is_unrolled: bool) -> usize {
        let cells = self.shapes.iter().flatten().count();
        let loads = if is_unrolled { self.distinct_slots() } else { cells };
        2 * loads + cells + self.shapes.len() * 2 * (self.needed - 1)
    }
}

impl Rule for Program {
    #[inline(always)]
    fn wins<S: Simd, L: Logic, const N: usize>(
        simd: S,
        program: &Program,
        table: Table,
        cards: [&Address; N],
    ) -> [S::u8s; N] {
        let mut wins = [S::u8s::splat(simd, L::NEVER); N];
        if program.needed == 1 {
            for slots in &program.shapes {
                for (win, shape) in
                    wins.iter_mut().zip(complete::<S, L, N>(simd, table, cards, slots))
                {
                    *win = L::either::<S>(shape, *win);
                }
            }
        } else {
            let mut tiers = [[S::u8s::splat(simd, L::NEVER); MOST_NEEDED]; N];
            for slots in &program.shapes {
                for (tiers, shape) in
                    tiers.iter_mut().zip(complete::<S, L, N>(simd, table, cards, slots))
                {
                    count::<S, L>(&mut tiers[..program.needed], shape);
                }
            }
            for (win, tiers) in wins.iter_mut().zip(&tiers) {
                *win = L::all::<S>(&tiers[..program.needed]);
            }
        }
        wins
    }
}

/// The event that some shape lacks fewer than `TIERS` cells. With one tier, that is a win.
pub(super) struct Near<const TIERS: usize>;

impl<const TIERS: usize> Rule for Near<TIERS> {
    #[inline(always)]
    fn wins<S: Simd, L: Logic, const N: usize>(
        simd: S,
        program: &Program,
        table: Table,
        cards: [&Address; N],
    ) -> [S::u8s; N] {
        let mut nearest = [S::u8s::splat(simd, L::NEVER); N];
        for slots in &program.shapes {
            // Tier `k` is the event that at most `k` of the cells so far are open.
            let mut tiers = [[S::u8s::splat(simd, !L::NEVER); TIERS]; N];
            for slot in slots.iter().map(|&slot| usize::from(slot).min(MOST_SLOTS - 1)) {
                for (tiers, card) in tiers.iter_mut().zip(cards) {
                    let cell = table.load(simd, card.offset(slot));
                    for open in (1..TIERS).rev() {
                        tiers[open] =
                            L::either::<S>(tiers[open - 1], L::both::<S>(tiers[open], cell));
                    }
                    tiers[0] = L::both::<S>(tiers[0], cell);
                }
            }
            for (nearest, tiers) in nearest.iter_mut().zip(&tiers) {
                *nearest = L::either::<S>(*nearest, tiers[TIERS - 1]);
            }
        }
        nearest
    }
}

/// One shape on each of the cards.
#[inline(always)]
fn complete<S: Simd, L: Logic, const N: usize>(
    simd: S,
    table: Table,
    cards: [&Address; N],
    slots: &[u8],
) -> [S::u8s; N] {
    let mut shapes = [S::u8s::splat(simd, !L::NEVER); N];
    for slot in slots.iter().map(|&slot| usize::from(slot).min(MOST_SLOTS - 1)) {
        for (shape, card) in shapes.iter_mut().zip(cards) {
            *shape = L::both::<S>(table.load(simd, card.offset(slot)), *shape);
        }
    }
    shapes
}
