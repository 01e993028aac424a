//! The card kernel: when does a card win, in 64 games at once?
//!
//! A shape is complete at the latest call among its cells, and a card wins at the earliest of
//! those over its shapes (the n-th earliest, for "any n"). That is only byte minimum and maximum.

use fearless_simd::{Simd, dispatch, prelude::*};

use crate::{
    Cpu, LINES, Mask, Pattern, SLOTS,
    rules::card::{slot_column, slot_mask, slots_of},
    rules::pattern::named::{LINES_OR_CORNERS, NINE_PACKS, SIX_PACKS},
    vector::lanes::{Address, LANES, Row, Table, unroll},
};

type Run = fn(&Kernel, &Table, &[Address], &mut [Row]) -> Row;

/// A pattern, made ready for one instruction set.
pub(crate) struct Kernel {
    cpu: Cpu,
    run: Run,
    program: Program,
    cost: usize,
}

/// The named patterns with so many cells that following a [`Program`] would be slow.
const UNROLLED: [(&[Mask], usize); 6] = [
    (&LINES, 1),
    (&LINES, 2),
    (&LINES, 3),
    (&LINES_OR_CORNERS, 1),
    (&SIX_PACKS, 1),
    (&NINE_PACKS, 1),
];
const UNROLLED_RUNS: [Run; UNROLLED.len()] =
    [unrolled::<0>, unrolled::<1>, unrolled::<2>, unrolled::<3>, unrolled::<4>, unrolled::<5>];

impl Kernel {
    pub(crate) fn new(pattern: &Pattern, cpu: Cpu) -> Self {
        let (shapes, needed) = match pattern.recipe() {
            (parts, needed) if (2..=MOST_NEEDED).contains(&needed) => (parts, needed),
            _ => (pattern.shapes(), 1),
        };
        let is_same = |&(known, n): &(&[Mask], usize)| {
            n == needed
                && known.len() == shapes.len()
                && shapes
                    .iter()
                    .all(|&shape| known.iter().any(|&k| k | Mask::CENTRE == shape | Mask::CENTRE))
        };
        let program = Program::new(shapes, needed);
        let steps = program.shapes.iter().map(|slots| slots.len() + 2 * needed).sum::<usize>();
        match UNROLLED.iter().position(is_same) {
            Some(at) => Self { cpu, run: UNROLLED_RUNS[at], program, cost: steps / 4 },
            None => Self { cpu, run: programmed, program, cost: steps },
        }
    }

    /// Writes the winning calls of each card to `calls`, and returns the earliest in each lane.
    #[inline]
    pub(crate) fn run(&self, table: &Table, cards: &[Address], calls: &mut [Row]) -> Row {
        (self.run)(self, table, cards, calls)
    }

    /// Roughly the CPU cycles for one card and block, with 512-bit vectors.
    pub(crate) fn cost(&self) -> usize {
        self.cost
    }
}

fn unrolled<const ID: usize>(
    kernel: &Kernel,
    table: &Table,
    cards: &[Address],
    calls: &mut [Row],
) -> Row {
    dispatch!(kernel.cpu.level, simd => run::<_, 1>(simd, &Unrolled::<ID>, table, cards, calls))
}

fn programmed(kernel: &Kernel, table: &Table, cards: &[Address], calls: &mut [Row]) -> Row {
    dispatch!(kernel.cpu.level, simd => run::<_, 5>(simd, &kernel.program, table, cards, calls))
}

/// Runs a rule on each vector's worth of lanes, for `GROUP` cards at a time.
#[inline(always)]
fn run<S: Simd, const GROUP: usize>(
    simd: S,
    rule: &impl Rule,
    table: &Table,
    cards: &[Address],
    calls: &mut [Row],
) -> Row {
    let (groups, rest) = cards.as_chunks::<GROUP>();
    let mut firsts = [0; LANES];
    for lane in (0..LANES).step_by(S::u8s::LEN) {
        let (group_calls, rest_calls) = calls.split_at_mut(groups.len() * GROUP);
        let mut first = S::u8s::splat(simd, u8::MAX);
        for (group, rows) in groups.iter().zip(group_calls.as_chunks_mut::<GROUP>().0) {
            for (call, row) in rule.winning_calls(simd, table, group, lane).into_iter().zip(rows) {
                call.store_slice(&mut row[lane..][..S::u8s::LEN]);
                first = first.min(call);
            }
        }
        for (card, row) in rest.iter().zip(rest_calls) {
            let [call] = rule.winning_calls(simd, table, std::array::from_ref(card), lane);
            call.store_slice(&mut row[lane..][..S::u8s::LEN]);
            first = first.min(call);
        }
        first.store_slice(&mut firsts[lane..][..S::u8s::LEN]);
    }
    firsts
}

trait Rule {
    /// The calls on which these cards win, in the games from `lane` on.
    fn winning_calls<S: Simd, const N: usize>(
        &self,
        simd: S,
        table: &Table,
        cards: &[Address; N],
        lane: usize,
    ) -> [S::u8s; N];
}

/// Adds `call` to the earliest calls so far, which are kept in rising order.
#[inline(always)]
fn keep_earliest<S: Simd>(earliest: &mut [S::u8s], mut call: S::u8s) {
    for kept in earliest {
        (*kept, call) = (call.min(*kept), call.max(*kept));
    }
}

/// An entry of [`UNROLLED`]. Its masks are constants, so only the loads and steps remain.
struct Unrolled<const ID: usize>;

impl<const ID: usize> Rule for Unrolled<ID> {
    #[inline(always)]
    fn winning_calls<S: Simd, const N: usize>(
        &self,
        simd: S,
        table: &Table,
        cards: &[Address; N],
        lane: usize,
    ) -> [S::u8s; N] {
        let needed = const { UNROLLED[ID].1 };
        let mut calls = [S::u8s::splat(simd, 0); N];
        for (call, card) in calls.iter_mut().zip(cards) {
            let mut earliest = [S::u8s::splat(simd, u8::MAX); 3];
            let mut latest = [S::u8s::splat(simd, 0); 24];
            // Cell by cell, putting each shape away once it is complete, which needs few registers.
            unroll!(slot in 0..24 => {
                let cell = table.load(simd, slot_column(slot), card.distance_by_word(slot), lane);
                Self::pass::<S>(slot, cell, &mut latest, &mut earliest[..needed]);
            });
            *call = earliest[needed - 1];
        }
        calls
    }
}

impl<const ID: usize> Unrolled<ID> {
    /// For each shape, a bit for each of its slots.
    const SHAPE_SLOTS: [u32; 24] = {
        let (shapes, mut bits, mut k) = (UNROLLED[ID].0, [0; 24], 0);
        while k < shapes.len() * SLOTS {
            let (at, slot) = (k / SLOTS, k % SLOTS);
            bits[at] |= (shapes[at].contains(slot_mask(slot)) as u32) << slot;
            k += 1;
        }
        bits
    };

    #[inline(always)]
    fn pass<S: Simd>(
        slot: usize,
        call: S::u8s,
        latest: &mut [S::u8s; 24],
        earliest: &mut [S::u8s],
    ) {
        unroll!(at in 0..24 => {
            let from_here = Self::SHAPE_SLOTS[at] >> slot;
            if from_here & 1 == 1 {
                latest[at] = latest[at].max(call);
            }
            if from_here == 1 {
                keep_earliest::<S>(earliest, latest[at]);
            }
        });
    }
}

/// The largest n for which "any n" is played from its parts and not from their unions.
const MOST_NEEDED: usize = 12;

/// Any pattern, as the slots of each shape.
struct Program {
    shapes: Vec<Vec<u8>>,
    needed: usize,
}

impl Program {
    fn new(shapes: &[Mask], needed: usize) -> Self {
        let slots = |&shape| slots_of(shape).map(|slot| slot as u8).collect();
        Self { shapes: shapes.iter().map(slots).collect(), needed }
    }
}

impl Rule for Program {
    #[inline(always)]
    fn winning_calls<S: Simd, const N: usize>(
        &self,
        simd: S,
        table: &Table,
        cards: &[Address; N],
        lane: usize,
    ) -> [S::u8s; N] {
        let mut calls = [S::u8s::splat(simd, u8::MAX); N];
        if self.needed == 1 {
            for slots in &self.shapes {
                for (call, latest) in calls.iter_mut().zip(latest(simd, table, cards, slots, lane))
                {
                    *call = latest.min(*call);
                }
            }
        } else {
            let mut earliest = [[S::u8s::splat(simd, u8::MAX); MOST_NEEDED]; N];
            for slots in &self.shapes {
                for (kept, latest) in
                    earliest.iter_mut().zip(latest(simd, table, cards, slots, lane))
                {
                    keep_earliest::<S>(&mut kept[..self.needed], latest);
                }
            }
            for (call, kept) in calls.iter_mut().zip(&earliest) {
                *call = kept[self.needed - 1];
            }
        }
        calls
    }
}

/// The call on which each card completes one shape.
#[inline(always)]
fn latest<S: Simd, const N: usize>(
    simd: S,
    table: &Table,
    cards: &[Address; N],
    slots: &[u8],
    lane: usize,
) -> [S::u8s; N] {
    let mut calls = [S::u8s::splat(simd, 0); N];
    for slot in slots.iter().copied().map(usize::from) {
        for (call, card) in calls.iter_mut().zip(cards) {
            *call = table.load(simd, slot_column(slot), card.distance(slot), lane).max(*call);
        }
    }
    calls
}
