//! How much it matters when two cards hold the same balls in a group of their cells.
//!
//! Two shapes that share `s` balls and cover `u` are both complete if `u` given balls are out before
//! the game is over. That chance is their cost. They tie in `s / u` of such games, but the others
//! take wins from a card too, and counting them gives as few ties and fairer shares.
//!
//! Newton's forward differences turn the cost into a sum over the shared balls, pairs, triples and so
//! on, which can be counted without comparing cards. Each difference is split into a factor for
//! either shape, its square root, so a group of cells has one weight however many shapes it lies in.

use std::cmp::Reverse;

use crate::{Mask, Pattern, Variant, rules::variant::MOST_SLOTS};

/// The most cells in a group.
pub(super) const LARGEST: usize = 5;
/// The most groups on a card: enough for all the cells, pairs and triples of the largest.
const GROUPS: usize = 2700;
/// The weight of the heaviest group. Those of all the cards of a set add up within 32 bits.
const HEAVIEST: u128 = 1 << 15;
/// A chance of 1.
const CERTAIN: i128 = 1 << 100;

/// Cells that lie together in some shape.
#[derive(Debug, Clone, Copy)]
pub(super) struct Group {
    pub(super) cells: Mask,
    pub(super) weight: u32,
}

/// The groups that matter in a sample with so many games of each length. Small groups come first,
/// and of the size that no longer fits, the heaviest.
pub(super) fn groups(pattern: &Pattern, lengths: &[usize]) -> Vec<Group> {
    let variant = pattern.variant();
    let (mut kept, mut smaller) = (Vec::new(), vec![Mask::EMPTY]);
    for size in 1..=LARGEST {
        let factors: Vec<u128> =
            (0..=MOST_SLOTS).map(|cells| factor(variant, lengths, cells, size)).collect();
        let weight = |group: Mask| -> u128 {
            let around = pattern.shapes().iter().filter(|shape| shape.contains(group));
            around.map(|shape| factors[shape.count() as usize]).sum()
        };
        let grown = smaller.iter().flat_map(|&group| {
            let later = variant.cells().iter().filter(move |&&cell| cell > group);
            later.map(move |&cell| group | cell)
        });
        let mut found: Vec<(Mask, u128)> =
            grown.map(|group| (group, weight(group))).filter(|&(_, weight)| weight > 0).collect();
        found.sort_by_key(|&(_, weight)| Reverse(weight));
        if let Some(&(_, too_light)) = found.get(GROUPS - kept.len()) {
            kept.extend(found.into_iter().filter(|&(_, weight)| weight > too_light));
            break;
        }
        smaller = found.iter().map(|&(group, _)| group).collect();
        kept.extend(found);
    }
    let most = kept.iter().map(|&(_, weight)| weight).max().unwrap_or(1);
    let scaled = |(cells, weight): (Mask, u128)| Group {
        cells,
        weight: (HEAVIEST * weight).div_ceil(most) as u32,
    };
    kept.into_iter().map(scaled).collect()
}

/// What a shape of so many `cells` adds to the weight of a group of this `size` within it. Large
/// shapes share some balls anyway, so the differences are taken from there.
fn factor(variant: Variant, lengths: &[usize], cells: usize, size: usize) -> u128 {
    let usual = (cells * cells / variant.balls()).min(cells.saturating_sub(size));
    let cost = |shared: usize| all_out(variant, lengths, (2 * cells).saturating_sub(shared));
    let mut chances: Vec<i128> = (usual..=usual + size).map(cost).collect();
    for _ in 0..size {
        chances = chances.windows(2).map(|pair| pair[1] - pair[0]).collect();
    }
    chances[0].max(1).unsigned_abs().isqrt()
}

/// The chance that `count` given balls are called in a game of the sample.
pub(super) fn all_out(variant: Variant, lengths: &[usize], count: usize) -> i128 {
    let within = |length: usize| {
        let next = |chance, out| chance * (length - out) as i128 / (variant.balls() - out) as i128;
        if count > length { 0 } else { (0..count).fold(CERTAIN, next) }
    };
    let each = lengths.iter().enumerate().map(|(length, &games)| within(length) * games as i128);
    each.sum::<i128>() / lengths.iter().sum::<usize>() as i128
}
