//! How heavily the cards of a set use each ball, pair of balls, triple and so on.

use std::collections::BTreeMap;

use super::weights::{Group, LARGEST};
use crate::{Card, Result, Variant, error::filled};

/// The balls that are priced at once: all those of a column, unless the card is pooled.
pub(super) const PRICED: usize = 20;
/// The most sums: 64 MiB. Groups whose tables do not fit are left out.
const ROOM: usize = 1 << 24;

/// The ball in each slot of a card, and 0 after the last.
type Face = [u8; 32];
/// Stands for the cells that a small group lacks.
const NO_SLOT: u8 = 31;

/// A group, as one of its cells sees it.
struct Link {
    others: [u8; LARGEST - 1],
    weight: u32,
    /// Where its table starts, less what the lowest balls of its columns add. It may have wrapped.
    origin: usize,
}

/// For each set of balls, the summed weights of the groups of cells that hold it.
///
/// A set is entered once for each of its balls, in a row for the others. So one row prices every
/// ball that a cell could take. Groups that lie in the same columns share a table of such rows.
pub(super) struct Ledger {
    /// For each slot.
    links: Vec<Vec<Link>>,
    slots: Vec<usize>,
    sums: Vec<u32>,
    /// The balls in a column.
    width: usize,
}

impl Ledger {
    /// An empty one. The first groups have the first claim on its room.
    pub(super) fn new(variant: Variant, groups: &[Group]) -> Result<Self> {
        let mut links: Vec<Vec<Link>> = variant.cells().iter().map(|_| Vec::new()).collect();
        let (width, mut tables, mut used) = (variant.column(0).len(), BTreeMap::new(), 0);
        let lowest: Face =
            std::array::from_fn(
                |at| if at < variant.slots() { *variant.range(at).start() } else { 0 },
            );
        for &Group { cells, weight } in groups {
            let slots: Vec<usize> = variant.slots_of(cells).collect();
            let columns: Vec<u8> = slots.iter().map(|&slot| lowest[slot]).collect();
            let size = width.pow(slots.len() as u32);
            let needed = size * columns.chunk_by(u8::eq).count();
            if !tables.contains_key(&(columns.clone(), columns[0])) && used + needed > ROOM {
                continue;
            }
            for &slot in &slots {
                let start = *tables.entry((columns.clone(), lowest[slot])).or_insert_with(|| {
                    used += size;
                    used - size
                });
                let mut rest = slots.iter().filter(|&&other| other != slot);
                let others = std::array::from_fn(|_| rest.next().map_or(NO_SLOT, |&at| at as u8));
                let mut link = Link { others, weight, origin: 0 };
                link.origin = start.wrapping_sub(link.place(&lowest, lowest[slot], width));
                links[slot].push(link);
            }
        }
        let slots = (0..links.len()).filter(|&slot| !links[slot].is_empty()).collect();
        Ok(Self { links, slots, sums: filled(0, used + PRICED)?, width })
    }

    /// The entries that each card makes.
    pub(super) fn entries(&self) -> usize {
        self.links.iter().map(Vec::len).sum()
    }

    /// The slots that are in some shape.
    #[inline(always)]
    pub(super) fn slots(&self) -> &[usize] {
        &self.slots
    }

    /// Enters a card with `u32::wrapping_add`, or takes it out with `u32::wrapping_sub`.
    #[inline(always)]
    pub(super) fn post(&mut self, card: &Card, change: impl Fn(u32, u32) -> u32) {
        let face = face(card);
        for (links, &ball) in self.links.iter().zip(&face) {
            for link in links {
                let sum = &mut self.sums[link.place(&face, ball, self.width)];
                *sum = change(*sum, link.weight);
            }
        }
    }

    /// How much a card would tie with those entered, for each ball from `first` in one slot.
    #[inline(always)]
    pub(super) fn prices(&self, card: &Card, slot: usize, first: u8) -> [u64; PRICED] {
        let (face, mut prices) = (face(card), [0; PRICED]);
        for link in &self.links[slot] {
            let sums = &self.sums[link.place(&face, first, self.width)..][..PRICED];
            for (price, &sum) in prices.iter_mut().zip(sums) {
                *price += u64::from(sum) * u64::from(link.weight);
            }
        }
        prices
    }
}

#[inline(always)]
fn face(card: &Card) -> Face {
    let mut face = Face::default();
    face[..card.slots.len()].copy_from_slice(&card.slots);
    face
}

impl Link {
    /// The other balls in rising order, and then this one, are the digits of its place.
    #[inline(always)]
    fn place(&self, face: &Face, ball: u8, width: usize) -> usize {
        let other = |at: usize| usize::from(face[usize::from(self.others[at]) % face.len()]);
        let sorted = |one: usize, two: usize| (one.min(two), one.max(two));
        let ((a, b), (c, d)) = (sorted(other(0), other(1)), sorted(other(2), other(3)));
        let ((a, c), (b, d)) = (sorted(a, c), sorted(b, d));
        let (b, c) = sorted(b, c);
        let row = ((a * width + b) * width + c) * width + d;
        self.origin.wrapping_add(row * width + usize::from(ball))
    }
}
