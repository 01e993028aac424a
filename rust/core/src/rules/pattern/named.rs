//! The patterns that have names, derived from the geometry of the card.

use super::Pattern;
use crate::{LINES, Mask, Result};

const CORNERS: Mask =
    Mask::cell(0, 0).with(Mask::cell(0, 4)).with(Mask::cell(4, 0)).with(Mask::cell(4, 4));
const INNER: Mask = Mask::block(1, 1, 3, 3);
const STAMP: Mask = Mask::block(0, 0, 2, 2);

pub(crate) const LINES_OR_CORNERS: [Mask; 13] = joined(&LINES, &[CORNERS]);
pub(crate) const SIX_PACKS: [Mask; 24] = joined(&blocks::<12>(2, 3), &blocks::<12>(3, 2));
pub(crate) const NINE_PACKS: [Mask; 9] = blocks(3, 3);

/// Every block of this size; there are `N`.
const fn blocks<const N: usize>(height: usize, width: usize) -> [Mask; N] {
    assert!(N == (6 - height) * (6 - width));
    let (mut all, mut k) = ([Mask::EMPTY; N], 0);
    while k < N {
        all[k] = Mask::block(k / (6 - width), k % (6 - width), height, width);
        k += 1;
    }
    all
}

const fn joined<const N: usize>(first: &[Mask], second: &[Mask]) -> [Mask; N] {
    let mut all = [Mask::EMPTY; N];
    let (head, tail) = all.split_at_mut(first.len());
    head.copy_from_slice(first);
    tail.copy_from_slice(second);
    all
}

type Build = fn() -> Result<Pattern>;

pub(super) const NAMED: [(&str, Build); 19] = [
    ("line", || Pattern::new(LINES)),
    ("row", || Pattern::new((0..5).map(Mask::row))),
    ("column", || Pattern::new((0..5).map(Mask::column))),
    ("diagonal", || Pattern::new([LINES[10], LINES[11]])),
    ("corners", || Pattern::new([CORNERS])),
    ("line-or-corners", || Pattern::new(LINES_OR_CORNERS)),
    ("double-line", || Pattern::new(LINES)?.at_least(2)),
    ("triple-line", || Pattern::new(LINES)?.at_least(3)),
    ("hardway", || Pattern::new(LINES.into_iter().filter(|line| !line.contains(Mask::CENTRE)))),
    ("x", || Pattern::new([LINES[10] | LINES[11]])),
    ("plus", || Pattern::new([Mask::row(2) | Mask::column(2)])),
    ("postage-stamp", || Pattern::new([STAMP])?.rotations()),
    ("six-pack", || Pattern::new(SIX_PACKS)),
    ("nine-pack", || Pattern::new(NINE_PACKS)),
    ("frame", || Pattern::new([Mask::FULL.without(INNER)])),
    ("inner-frame", || Pattern::new([INNER.without(Mask::CENTRE)])),
    ("kite", || Pattern::new([STAMP | LINES[10]])?.rotations()),
    ("blackout", || Pattern::new([Mask::FULL])),
    ("coverall", || Pattern::named("blackout")),
];
