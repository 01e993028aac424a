//! The patterns that have names, derived from the geometry of the card.

use std::sync::OnceLock;

use super::{Pattern, pictures};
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
const CARDS: Suits = |variant| !variant.is_ticket();
const SQUARES: Suits = |variant| variant.grid().is_square();
const OVER_2X2: Suits = |variant| CARDS(variant) && variant.slots() > 4;
/// At least 3 x 3, which a picture needs.
const ROOMY: Suits = |variant| CARDS(variant) && variant.grid().rows.min(variant.columns()) >= 3;
const ROOMY_SQUARES: Suits = |variant| ROOMY(variant) && SQUARES(variant);
const CENTRED: Suits = |variant| CARDS(variant) && variant.grid().rows * variant.columns() % 2 == 1;
const CENTRED_SQUARES: Suits = |variant| CENTRED(variant) && SQUARES(variant);
const LARGE: Suits = |variant| SQUARES(variant) && variant.grid().rows == 5;

fn any(variant: Variant, shapes: &[Mask]) -> Result<Pattern> {
    Pattern::new(variant, shapes.iter().copied())
}

/// So many numbers in any one row of a ticket.
fn in_one_row(variant: Variant, count: usize) -> Result<Pattern> {
    let is_in_a_row = |&shape: &Mask| variant.lines().iter().any(|row| row.contains(shape));
    let anywhere = any(variant, variant.cells())?.at_least(count)?;
    Pattern::new(variant, anywhere.shapes().iter().copied().filter(is_in_a_row))
}

const NAMED: [(&str, Suits, Build); 44] = [
    ("line", ALL, |v, _| any(v, v.lines())),
    ("row", ALL, |v, grid| any(v, grid.blocks(1, grid.columns).all())),
    ("column", CARDS, |v, grid| any(v, grid.blocks(grid.rows, 1).all())),
    ("diagonal", SQUARES, |v, grid| any(v, &grid.diagonals())),
    ("corners", ALL, |v, grid| any(v, &[grid.corners()])),
    ("line-or-corners", CARDS, |v, _| any(v, lines_or_corners(v).all())),
    ("double-line", ALL, |v, _| any(v, v.lines())?.at_least(2)),
    ("triple-line", ALL, |v, _| any(v, v.lines())?.at_least(3)),
    ("hardway", CENTRED, |v, grid| {
        Pattern::new(v, v.lines().iter().copied().filter(|line| !line.contains(centre(grid))))
    }),
    ("x", ROOMY_SQUARES, |v, grid| any(v, &[grid.diagonals()[0] | grid.diagonals()[1]])),
    ("plus", CENTRED, |v, grid| any(v, &[grid.row(grid.rows / 2) | grid.column(grid.columns / 2)])),
    ("postage-stamp", OVER_2X2, |v, grid| {
        let is_in_a_corner = |block: &Mask| block.without(grid.corners()) != *block;
        Pattern::new(v, grid.blocks(2, 2).all().iter().copied().filter(is_in_a_corner))
    }),
    ("six-pack", OVER_2X2, |v, grid| any(v, six_packs(grid).all())),
    ("nine-pack", ROOMY, |v, grid| any(v, grid.blocks(3, 3).all())),
    ("frame", ROOMY, |v, grid| {
        any(v, &[grid.full().without(grid.block(1, 1, grid.rows - 2, grid.columns - 2))])
    }),
    ("inner-frame", LARGE, |v, grid| any(v, &[grid.block(1, 1, 3, 3).without(centre(grid))])),
    ("kite", ROOMY_SQUARES, |v, grid| {
        any(v, &[grid.block(0, 0, 2, 2) | grid.diagonals()[0]])?.rotations()
    }),
    ("top-line", TICKETS, |v, grid| any(v, &[grid.row(0)])),
    ("middle-line", TICKETS, |v, grid| any(v, &[grid.row(1)])),
    ("bottom-line", TICKETS, |v, grid| any(v, &[grid.row(2)])),
    ("early-five", TICKETS, |v, _| any(v, v.cells())?.at_least(5)),
    ("ambo", TICKETS, |v, _| in_one_row(v, 2)),
    ("terno", TICKETS, |v, _| in_one_row(v, 3)),
    ("quaterna", TICKETS, |v, _| in_one_row(v, 4)),
    ("diamond", CENTRED_SQUARES, |v, grid| any(v, &[pictures::diamond(grid)])),
    ("arrow", LARGE, |v, grid| any(v, &[pictures::arrow(grid)])),
    ("layer-cake", CENTRED, |v, grid| any(v, &[pictures::layer_cake(grid)])),
    ("letter-c", ROOMY, |v, grid| any(v, &[pictures::letter(grid, 'c')])),
    ("letter-e", LARGE, |v, grid| any(v, &[pictures::letter(grid, 'e')])),
    ("letter-f", LARGE, |v, grid| any(v, &[pictures::letter(grid, 'f')])),
    ("letter-h", CENTRED, |v, grid| any(v, &[pictures::letter(grid, 'h')])),
    ("letter-i", CENTRED, |v, grid| any(v, &[pictures::letter(grid, 'i')])),
    ("letter-l", ROOMY, |v, grid| any(v, &[pictures::letter(grid, 'l')])),
    ("letter-m", LARGE, |v, grid| any(v, &[pictures::letter(grid, 'm')])),
    ("letter-n", LARGE, |v, grid| any(v, &[pictures::letter(grid, 'n')])),
    ("letter-t", CENTRED, |v, grid| any(v, &[pictures::letter(grid, 't')])),
    ("letter-u", ROOMY, |v, grid| any(v, &[pictures::letter(grid, 'u')])),
    ("letter-v", LARGE, |v, grid| any(v, &[pictures::letter(grid, 'v')])),
    ("letter-w", LARGE, |v, grid| any(v, &[pictures::letter(grid, 'w')])),
    ("letter-y", CENTRED_SQUARES, |v, grid| any(v, &[pictures::letter(grid, 'y')])),
    ("letter-z", ROOMY_SQUARES, |v, grid| any(v, &[pictures::letter(grid, 'z')])),
    ("block-of-four", OVER_2X2, |v, grid| any(v, grid.blocks(2, 2).all())),
    ("blackout", ALL, |v, grid| any(v, &[grid.full()])),
    ("coverall", ALL, |v, grid| any(v, &[grid.full()])),
];

/// Each is built once for a named variant, since a ticket's may have thousands of shapes.
static BUILT: [[OnceLock<Result<Pattern>>; NAMED.len()]; Variant::NAMED.len()] =
    [const { [const { OnceLock::new() }; NAMED.len()] }; Variant::NAMED.len()];

/// What people also say, the name that it stands for, and where.
pub(super) const EVERYDAY_NAMES: [(&str, &str, Suits); 28] = [
    ("full-house", "blackout", ALL),
    ("full-card", "blackout", ALL),
    ("single-line", "line", ALL),
    ("straight-line", "line", ALL),
    ("single-bingo", "line", ALL),
    ("double-bingo", "double-line", ALL),
    ("triple-bingo", "triple-line", ALL),
    ("block-of-six", "six-pack", ALL),
    ("block-of-nine", "nine-pack", ALL),
    ("one-line", "line", ALL),
    ("two-lines", "double-line", ALL),
    ("three-lines", "triple-line", ALL),
    ("four-corners", "corners", ALL),
    ("letter-x", "x", ALL),
    ("letter-o", "frame", ALL),
    ("small-frame", "inner-frame", ALL),
    ("small-picture-frame", "inner-frame", ALL),
    ("large-frame", "frame", ALL),
    ("large-picture-frame", "frame", ALL),
    ("picture-frame", "frame", ALL),
    ("top-row", "top-line", ALL),
    ("middle-row", "middle-line", ALL),
    ("bottom-row", "bottom-line", ALL),
    ("first-five", "early-five", ALL),
    ("quick-five", "early-five", ALL),
    ("jaldi-five", "early-five", ALL),
    ("cinquina", "line", TICKETS),
    ("tombola", "blackout", TICKETS),
];

/// The words for the digits from 1.
pub(super) const NUMBERS: [&str; 9] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// The place in [`NAMED`] of a name, of what people also say, or of a letter by itself. Hyphens do
/// not matter, and a digit stands for its word.
pub(super) fn place_of(variant: Variant, said: &str) -> Option<usize> {
    let mut key = String::new();
    for char in said.chars().filter(|&char| char != '-') {
        match char.to_digit(10) {
            Some(digit @ 1..) => key.push_str(NUMBERS[digit as usize - 1]),
            _ => key.push(char),
        }
    }
    if key.len() == 1 {
        key.insert_str(0, "letter");
    }
    let is_said = |name: &str| name.chars().filter(|&char| char != '-').eq(key.chars());
    let other = EVERYDAY_NAMES.iter().find(|(known, _, suits)| is_said(known) && suits(variant));
    let is_meant = |known: &str| other.map_or_else(|| is_said(known), |other| known == other.1);
    NAMED.iter().position(|(known, suits, _)| is_meant(known) && suits(variant))
}

impl Pattern {
    /// The pattern with this name, in lower case.
    pub fn named(variant: Variant, name: &str) -> Result<Self> {
        let Some(at) = place_of(variant, name) else {
            refuse!("no pattern is named {name:?} in {variant}")
        };
        let build = || NAMED[at].2(variant, variant.grid());
        match BUILT.get(variant.layout_place()) {
            Some(built) => built[at].get_or_init(build).clone(),
            None => build(),
        }
    }

    /// The names that mean something in a variant.
    pub fn names(variant: Variant) -> impl Iterator<Item = &'static str> {
        NAMED.iter().filter(move |(_, suits, _)| suits(variant)).map(|(name, ..)| *name)
    }
}
