//! A number for each set of balls that could complete a shape.
//!
//! A *pool* is a column's balls, or all those of a pooled card. Shapes that take equally many balls
//! from each pool are of one *kind*, such as all the rows. Within a kind, a set's key has a digit for
//! each pool: the rank of its balls there among all sets of so many.

use crate::{
    Mask, Pattern, Variant,
    rules::variant::MOST_BALLS,
    sets::card_set::Block,
    vector::lanes::{LANES, set_bits},
};

pub(super) const POOLS: usize = 5;
/// The balls of a pool are the bits of a word.
pub(super) const POOL_BALLS: usize = 32;
/// A bit for each kind and pool fits in a word.
pub(super) const MOST_KINDS: usize = 12;
/// These bound the memory of an index: four bytes for each key, and for each shape of each card.
const MOST_KEYS: u64 = 1 << 23;
const MOST_SHAPES: usize = 16;

/// `CHOOSE[k][n]` is the number of ways to take `k` things of `n`.
static CHOOSE: [[u32; POOL_BALLS + 1]; POOL_BALLS + 1] = {
    let (mut ways, mut k) = ([[0; POOL_BALLS + 1]; POOL_BALLS + 1], 1);
    ways[0] = [1; POOL_BALLS + 1];
    while k <= POOL_BALLS {
        let mut n = 1;
        while n <= POOL_BALLS {
            ways[k][n] = ways[k][n - 1] + ways[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    ways
};

/// The [`rank`] of each set of the lowest balls, which are all those of a 75-ball column.
static LOW_RANKS: [u16; 1 << 15] = {
    let (mut ranks, mut balls) = ([0; 1 << 15], 1_usize);
    while balls < ranks.len() {
        let highest = balls.ilog2() as usize;
        ranks[balls] =
            ranks[balls ^ 1 << highest] + CHOOSE[balls.count_ones() as usize][highest] as u16;
        balls += 1;
    }
    ranks
};

/// The place of a set of balls among all sets of as many, in the order of their bits.
#[inline(always)]
pub(super) fn rank(balls: u32) -> u32 {
    let low = balls % LOW_RANKS.len() as u32;
    let ways = |(ball, count): (usize, u32)| CHOOSE[count as usize][ball];
    let high = set_bits((balls ^ low).into()).zip(low.count_ones() + 1..).map(ways);
    u32::from(LOW_RANKS[low as usize]) + high.sum::<u32>()
}

/// The rank of the balls in these slots, for each card of a block.
#[inline(always)]
pub(super) fn ranks_in(block: &Block, slots: &[usize]) -> [u32; LANES] {
    if let &[slot] = slots {
        return block.0[slot].map(u32::from);
    }
    let mut sets = [0_u32; LANES];
    for &slot in slots {
        for (set, ball) in sets.iter_mut().zip(block.0[slot]) {
            *set |= 1 << (ball % POOL_BALLS as u8);
        }
    }
    for set in &mut sets {
        *set = rank(*set);
    }
    sets
}

/// What the shapes of a kind take from one pool.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    pub pool: usize,
    pub balls: u32,
    /// What a step of the rank adds to the key.
    pub weight: u32,
}

pub(super) struct Kind {
    pub first_key: u32,
    pub digits: Vec<Digit>,
    /// For each pool, the digits with that pool's first, if it has one.
    pub led_by: [Vec<Digit>; POOLS],
    /// For each shape, the slots of each digit.
    pub shapes: Vec<Vec<Vec<usize>>>,
}

/// The keys of a pattern.
pub(crate) struct Keys {
    pub count: usize,
    pub(super) kinds: Vec<Kind>,
    /// Each ball, from ball 1, as `POOL_BALLS * pool + its place in the pool`.
    pub(super) spaced: [u8; MOST_BALLS],
    /// For each pool and number of balls out in it, a bit for each kind that needs no more there.
    /// Each pool has [`MOST_KINDS`] bits of its own.
    pub(super) served: [[u64; POOL_BALLS + 1]; POOLS],
    /// The fewest calls by which a card can have two shapes.
    pub(super) first_double: usize,
}

impl Keys {
    /// There are none for tickets, whose slots do not tell their pools, nor past the limits.
    pub(crate) fn of(pattern: &Pattern) -> Option<Self> {
        let (variant, shapes) = (pattern.variant(), pattern.shapes());
        let size = variant.column(0).len();
        if variant.is_ticket() || size > POOL_BALLS || shapes.len() > MOST_SHAPES {
            return None;
        }
        let (mut kinds, mut takings, mut count) = (Vec::<Kind>::new(), Vec::new(), 0);
        for &shape in shapes {
            let slots = slots_by_pool(variant, shape);
            let taken = slots.each_ref().map(Vec::len);
            if !takings.contains(&taken) {
                let (mut digits, mut weight) = (Vec::new(), 1);
                for (pool, &balls) in taken.iter().enumerate().filter(|&(_, &balls)| balls > 0) {
                    digits.push(Digit { pool, balls: balls as u32, weight: weight as u32 });
                    weight *= u64::from(CHOOSE[balls][size]);
                    if count + weight > MOST_KEYS || kinds.len() == MOST_KINDS {
                        return None;
                    }
                }
                let led_by = std::array::from_fn(|pool| {
                    let mut digits = digits.clone();
                    digits.sort_by_key(|digit| digit.pool != pool);
                    digits
                });
                kinds.push(Kind { first_key: count as u32, digits, led_by, shapes: Vec::new() });
                takings.push(taken);
                count += weight;
            }
            let kind = &mut kinds[takings.iter().position(|&known| known == taken)?];
            kind.shapes.push(slots.into_iter().filter(|slots| !slots.is_empty()).collect());
        }
        let served_by = |pool: usize, out: usize| {
            let bits = takings.iter().zip(pool * MOST_KINDS..);
            bits.map(|(taken, bit)| u64::from(taken[pool] <= out) << bit).sum()
        };
        let doubles = shapes.iter().enumerate().flat_map(|(at, one)| {
            shapes[..at].iter().map(|&other| one.with(other).count() as usize)
        });
        Some(Self {
            count: count as usize,
            kinds,
            spaced: std::array::from_fn(|ball| (ball / size * POOL_BALLS + ball % size) as u8),
            served: std::array::from_fn(|pool| std::array::from_fn(|out| served_by(pool, out))),
            first_double: doubles.min().unwrap_or(usize::MAX),
        })
    }
}

fn slots_by_pool(variant: Variant, shape: Mask) -> [Vec<usize>; POOLS] {
    let pool_of = |slot| if variant.is_pooled() { 0 } else { variant.place(slot).1 };
    std::array::from_fn(|pool| {
        variant.slots_of(shape).filter(|&slot| pool_of(slot) == pool).collect()
    })
}

/// Each subset of `size` bits of `set`, which must have so many, in rising order.
#[inline(always)]
pub(super) fn subsets(set: u32, size: u32) -> impl Iterator<Item = u32> {
    let mut high = Some(0_u32);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            // The lowest bits of the set make up the number.
            let mut above = set;
            for _ in high?.count_ones()..size {
                above &= above - 1;
            }
            let subset = high? | set ^ above;
            // A carry clears the subset's lowest run, and sets the next bit of the set.
            let carried = (subset | !set).wrapping_add(subset & subset.wrapping_neg()) & set;
            high = (carried != 0).then_some(carried);
            Some(subset)
        },
    )
}
