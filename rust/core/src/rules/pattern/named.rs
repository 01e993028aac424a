//! The patterns that have names, derived from the geometry of the card.

use std::sync::OnceLock;

use super::Pattern;
use crate::{
    Mask, Result, Variant,
    error::refuse,
    rules::grid::{Grid, Masks},
};

pub(crate) const fn lines_or_corners(variant: Variant) -> Masks {
    Masks::NONE.and(variant.lines()).and(&[variant.grid().corners()])
}

pub(crate) const fn six_packs(grid: Grid) -> Masks {
    grid.blocks(2, 3).and(grid.blocks(3, 2).all())
}

fn centre(grid: Grid) -> Mask {
    grid.cell(grid.rows / 2, grid.columns / 2)
}

type Suits = fn(Variant) -> bool;
type Build = fn(Variant, Grid) -> Result<Pattern>;

const ALL: Suits = |_| true;
const TICKETS: Suits = Variant::is_ticket;
const SQUARES: Suits = |variant| !variant.is_ticket();
const CENTRED: Suits = |variant| SQUARES(variant) && variant.grid().rows % 2 == 1;
const LARGE: Suits = |variant| variant.grid().rows == 5;

fn any(variant: Variant, shapes: &[Mask]) -> Result<Pattern> {
    Pattern::new(variant, shapes.iter().copied())
}

const NAMED: [(&str, Suits, Build); 23] = [
    ("line", ALL, |v, _| any(v, v.lines())),
    ("row", ALL, |v, grid| any(v, grid.blocks(1, grid.columns).all())),
    ("column", SQUARES, |v, grid| any(v, grid.blocks(grid.rows, 1).all())),
    ("diagonal", SQUARES, |v, grid| any(v, &grid.diagonals())),
    ("corners", ALL, |v, grid| any(v, &[grid.corners()])),
    ("line-or-corners", SQUARES, |v, _| any(v, lines_or_corners(v).all())),
    ("double-line", ALL, |v, _| any(v, v.lines())?.at_least(2)),
    ("triple-line", ALL, |v, _| any(v, v.lines())?.at_least(3)),
    ("hardway", CENTRED, |v, grid| {
        Pattern::new(v, v.lines().iter().copied().filter(|line| !line.contains(centre(grid))))
    }),
    ("x", SQUARES, |v, grid| any(v, &[grid.diagonals()[0] | grid.diagonals()[1]])),
    ("plus", CENTRED, |v, grid| any(v, &[grid.row(grid.rows / 2) | grid.column(grid.rows / 2)])),
    ("postage-stamp", SQUARES, |v, grid| any(v, &[grid.block(0, 0, 2, 2)])?.rotations()),
    ("six-pack", SQUARES, |v, grid| any(v, six_packs(grid).all())),
    ("nine-pack", SQUARES, |v, grid| any(v, grid.blocks(3, 3).all())),
    ("frame", SQUARES, |v, grid| {
        any(v, &[grid.full().without(grid.block(1, 1, grid.rows - 2, grid.columns - 2))])
    }),
    ("inner-frame", LARGE, |v, grid| any(v, &[grid.block(1, 1, 3, 3).without(centre(grid))])),
    ("kite", SQUARES, |v, grid| {
        any(v, &[grid.block(0, 0, 2, 2) | grid.diagonals()[0]])?.rotations()
    }),
    ("top-line", TICKETS, |v, grid| any(v, &[grid.row(0)])),
    ("middle-line", TICKETS, |v, grid| any(v, &[grid.row(1)])),
    ("bottom-line", TICKETS, |v, grid| any(v, &[grid.row(2)])),
    ("early-five", TICKETS, |v, _| any(v, v.cells())?.at_least(5)),
    ("blackout", ALL, |v, grid| any(v, &[grid.full()])),
    ("coverall", ALL, |v, grid| any(v, &[grid.full()])),
];

/// Each is built once, since one of thousands of shapes takes milliseconds.
static BUILT: [[OnceLock<Result<Pattern>>; NAMED.len()]; Variant::ALL.len()] =
    [const { [const { OnceLock::new() }; NAMED.len()] }; Variant::ALL.len()];

/// What people also say, and the name that it stands for.
pub(super) const EVERYDAY_NAMES: [(&str, &str); 5] = [
    ("full-house", "blackout"),
    ("one-line", "line"),
    ("two-lines", "double-line"),
    ("three-lines", "triple-line"),
    ("four-corners", "corners"),
];

impl Pattern {
    /// The pattern with exactly this name.
    pub fn named(variant: Variant, name: &str) -> Result<Self> {
        let name =
            EVERYDAY_NAMES.iter().find(|(said, _)| *said == name).map_or(name, |pair| pair.1);
        match NAMED.iter().position(|(known, suits, _)| *known == name && suits(variant)) {
            Some(at) => BUILT[variant as usize][at]
                .get_or_init(|| NAMED[at].2(variant, variant.grid()))
                .clone(),
            None => refuse!("no pattern is named {name:?} in {variant}"),
        }
    }

    /// The names that mean something in a variant.
    pub fn names(variant: Variant) -> impl Iterator<Item = &'static str> {
        NAMED.iter().filter(move |(_, suits, _)| suits(variant)).map(|(name, ..)| *name)
    }
}
