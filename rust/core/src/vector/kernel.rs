//! The card kernel: when does a card win, in a vector of games at once?
//!
//! A shape is complete at the latest call among its cells, and a card wins at the earliest of
//! those over its shapes (the n-th earliest, for "any n"). That is only byte minimum and maximum.
//! With a bit for each game in place of a byte, the same steps are AND and OR. With sums in place of
//! the maxima, they count the cells that a card still needs.
//!
//! A card is a 16-bit offset for each slot, so the kernel knows no variant. The common patterns are
//! unrolled from their masks at compile time, and others follow a list of slots.

use std::borrow::Borrow;

use fearless_simd::{Simd, dispatch, prelude::*};

use super::{
    lanes::{Address, LANES, Row, Table, align_spills},
    rule::{Logic, Near, Program, Rule, UNROLLED, Unrolled},
};
use crate::{Cpu, Pattern};

/// Each byte is the call on which something happens in one game.
struct Calls;

impl Logic for Calls {
    const NEVER: u8 = u8::MAX;

    #[inline(always)]
    fn both<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s {
        a.max(b)
    }

    #[inline(always)]
    fn either<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s {
        a.min(b)
    }
}

/// Each bit tells whether something has happened in one game.
struct Bits;

impl Logic for Bits {
    const NEVER: u8 = 0;

    #[inline(always)]
    fn both<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s {
        a & b
    }

    #[inline(always)]
    fn either<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s {
        a | b
    }
}

/// Each byte is the number of cells that something still needs in one game.
struct Open;

impl Logic for Open {
    const NEVER: u8 = u8::MAX;

    #[inline(always)]
    fn both<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s {
        a + b
    }

    #[inline(always)]
    fn either<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s {
        a.min(b)
    }

    #[inline(always)]
    fn other<S: Simd>(a: S::u8s, b: S::u8s) -> S::u8s {
        a.max(b)
    }

    #[inline(always)]
    fn all<S: Simd>(tiers: &[S::u8s]) -> S::u8s {
        let mut sum = tiers[0];
        for &tier in &tiers[1..] {
            sum += tier;
        }
        sum
    }
}

/// Writes a vector for each card, end to end, and returns `either` of them all.
type ByteCode = fn(&Kernel, Table, &[&Address], &mut [u8]) -> Row;

/// The code for one rule.
#[derive(Clone, Copy)]
struct Code {
    calls: ByteCode,
    minimums: ByteCode,
    wins: ByteCode,
    passes: fn(&Kernel, Table, &[Address], &mut [u8]),
}

impl Code {
    const fn bytes<R: Rule, L: Logic, const GROUP: usize>() -> ByteCode {
        |kernel, table, cards, out| {
            let program = &kernel.program;
            dispatch!(kernel.cpu.level, simd => bytes::<_, R, L, GROUP>(simd, program, table, cards, out))
        }
    }

    const fn of<R: Rule, const GROUP: usize>() -> Self {
        Self {
            calls: Self::bytes::<R, Calls, GROUP>(),
            minimums: Self::bytes::<R, Open, GROUP>(),
            wins: Self::bytes::<R, Bits, GROUP>(),
            passes: |kernel, table, cards, out| {
                let program = &kernel.program;
                dispatch!(kernel.cpu.level, simd => passes::<_, R, GROUP>(simd, program, table, cards, out));
            },
        }
    }
}

macro_rules! unrolled {
    ($($id:literal)*) => { [$(Code::of::<Unrolled<$id>, 1>()),*] };
}
const UNROLLED_CODE: [Code; UNROLLED.len()] = unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);

/// A pattern, made ready for one instruction set.
pub(crate) struct Kernel {
    cpu: Cpu,
    code: Code,
    program: Program,
    cost: usize,
}

impl Kernel {
    pub(crate) fn new(pattern: &Pattern, cpu: Cpu) -> Self {
        Self::of(Program::new(pattern), cpu)
    }

    fn of(program: Program, cpu: Cpu) -> Self {
        let unrolled = program.unrolled();
        let code = unrolled.map_or(Code::of::<Program, 5>(), |at| UNROLLED_CODE[at]);
        let cost = program.instructions(unrolled.is_some());
        Self { cpu, code, program, cost }
    }

    /// Writes a vector of winning calls for each card, end to end, and returns the earliest call
    /// in each lane of the vector.
    #[inline]
    pub(crate) fn calls(&self, table: Table, cards: &[&Address], out: &mut [u8]) -> Row {
        (self.code.calls)(self, table, cards, out)
    }

    /// On a table of bits, writes a vector of the games that each card has won, end to end, and
    /// returns the games that any has.
    #[inline]
    pub(crate) fn wins(&self, table: Table, cards: &[&Address], out: &mut [u8]) -> Row {
        (self.code.wins)(self, table, cards, out)
    }

    /// On a table of bits, writes a byte for each card: a bit for each eighth of the vector in
    /// which it has won any game.
    #[inline]
    pub(crate) fn passes(&self, table: Table, cards: &[Address], out: &mut [u8]) {
        (self.code.passes)(self, table, cards, out);
    }

    /// Roughly the instructions for one card and vector.
    pub(crate) fn cost(&self) -> usize {
        self.cost
    }
}

/// What is asked of each card.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    /// From the call of each ball.
    WinningCall,
    /// From 1 for each ball that is not out, and 0 for each that is.
    MinToWin,
}

/// A pattern, made ready for one question.
pub(crate) struct Asker {
    kernel: Kernel,
    answer: ByteCode,
}

impl Asker {
    pub(crate) fn new(question: Question, pattern: &Pattern, cpu: Cpu) -> Self {
        match question {
            Question::WinningCall => {
                let kernel = Kernel::new(pattern, cpu);
                Self { answer: kernel.code.calls, kernel }
            }
            Question::MinToWin => {
                let kernel = Kernel::of(Program::without_overlaps(pattern), cpu);
                Self { answer: kernel.code.minimums, kernel }
            }
        }
    }

    /// For the call by which a card needs at most so many balls, if they are few.
    pub(crate) fn within(away: u8, pattern: &Pattern, cpu: Cpu) -> Option<Self> {
        let code = match away {
            0 => return Some(Self::new(Question::WinningCall, pattern, cpu)),
            1 => Code::of::<Near<2>, 4>(),
            2 => Code::of::<Near<3>, 4>(),
            _ => return None,
        };
        let program = Program::of(pattern.variant(), pattern.shapes(), 1);
        let cost = program.instructions(false) * (3 + 2 * usize::from(away)) / 3;
        Some(Self { answer: code.calls, kernel: Kernel { cpu, code, program, cost } })
    }

    /// Writes a vector of answers for each card, end to end, and returns the least in each lane.
    #[inline]
    pub(crate) fn ask(&self, table: Table, cards: &[&Address], out: &mut [u8]) -> Row {
        (self.answer)(&self.kernel, table, cards, out)
    }

    /// For a question about calls, the same on a table of bits: has that call come?
    #[inline]
    pub(crate) fn ask_bits(&self, table: Table, cards: &[&Address], out: &mut [u8]) {
        self.kernel.wins(table, cards, out);
    }

    pub(crate) fn cost(&self) -> usize {
        self.kernel.cost
    }
}

#[inline(always)]
fn bytes<S: Simd, R: Rule, L: Logic, const GROUP: usize>(
    simd: S,
    program: &Program,
    table: Table,
    cards: &[&Address],
    out: &mut [u8],
) -> Row {
    let mut first = S::u8s::splat(simd, L::NEVER);
    each::<S, R, L, GROUP>(
        simd,
        program,
        table,
        cards,
        (out, S::u8s::LEN),
        #[inline(always)]
        |call, out| {
            call.store_slice(out);
            first = L::either::<S>(first, call);
        },
    );
    let mut firsts = [L::NEVER; LANES];
    first.store_slice(&mut firsts[..S::u8s::LEN]);
    firsts
}

#[inline(always)]
fn passes<S: Simd, R: Rule, const GROUP: usize>(
    simd: S,
    program: &Program,
    table: Table,
    cards: &[Address],
    out: &mut [u8],
) {
    each::<S, R, Bits, GROUP>(
        simd,
        program,
        table,
        cards,
        (out, 1),
        #[inline(always)]
        |won, out| out[0] = eighths_won::<S>(won),
    );
}

/// A bit for each eighth of a vector of bits that has any set.
#[inline(always)]
pub(crate) fn eighths_won<S: Simd>(won: S::u8s) -> u8 {
    let lost = match S::u8s::LEN {
        16 => won.bitcast::<S::u16s>().simd_eq(0).to_bitmask(),
        32 => won.bitcast::<S::u32s>().simd_eq(0).to_bitmask(),
        _ => won.bitcast::<S::u64s>().simd_eq(0).to_bitmask(),
    };
    !lost as u8
}

/// Runs a rule on `GROUP` cards at a time, and hands each card's answer to `put` with its `size` bytes.
#[inline(always)]
fn each<S: Simd, R: Rule, L: Logic, const GROUP: usize>(
    simd: S,
    program: &Program,
    table: Table,
    cards: &[impl Borrow<Address>],
    (out, size): (&mut [u8], usize),
    mut put: impl FnMut(S::u8s, &mut [u8]),
) {
    align_spills();
    let (groups, rest) = cards.as_chunks::<GROUP>();
    let (out, rest_out) = out.split_at_mut(groups.len() * GROUP * size);
    for (group, out) in groups.iter().zip(out.chunks_exact_mut(GROUP * size)) {
        let group = std::array::from_fn(|at| group[at].borrow());
        for (at, &win) in R::wins::<S, L, GROUP>(simd, program, table, group).iter().enumerate() {
            put(win, &mut out[at * size..][..size]);
        }
    }
    if const { GROUP > 1 } {
        for (card, out) in rest.iter().zip(rest_out.chunks_exact_mut(size)) {
            put(R::wins::<S, L, 1>(simd, program, table, [card.borrow()])[0], out);
        }
    }
}
