//! For benchmarks: how near the kernels come to the CPU's limits.

use std::{hint::black_box, time::Instant};

use fearless_simd::{Simd, dispatch, prelude::*};

use crate::{
    CardSet, Cpu, Pattern, Result, Stop,
    Variant::Ball75,
    vector::{
        kernel::Kernel,
        lanes::{Address, Row, Rows, Tables, vector},
    },
};

const CARDS: usize = 250;
const ROUNDS: usize = 100;
const SPINS: usize = 1000;
/// The minimums and maximums that judge one card: 44 within the lines and 11 between them.
const STEPS: usize = 55;
/// Enough independent chains to hide the latency, and few enough for 16 registers.
const CHAINS: usize = 12;

/// The line kernel's min/max steps, and then the blackout sieve's vector loads, as shares of what
/// a loop of nothing else does in the same time.
pub fn kernel_shares(cpu: Cpu) -> Result<(f64, f64)> {
    let line = Kernel::new(&Pattern::named(Ball75, "line")?, cpu);
    let blackout = Kernel::new(&Pattern::named(Ball75, "blackout")?, cpu);
    let cards: Vec<Address> = CardSet::random(Ball75, CARDS, 0, cpu, &Stop::default())?
        .cards()
        .iter()
        .map(Address::of)
        .collect();
    let (tables, mut out) = (Tables::new(1, Ball75.balls())?, Rows::<CARDS>::default());
    let (table, out) = (tables.at(0, 0), out.0.as_flattened_mut());
    let heat: Vec<&Address> = cards.iter().collect();
    let steps = rate(CARDS * STEPS, || _ = black_box(line.calls(table, &heat, out)));
    let loads = rate(CARDS * Ball75.slots(), || blackout.passes(table, &cards, black_box(out)));
    let bare_steps =
        rate(SPINS * 2 * CHAINS, || dispatch!(cpu.level, simd => spin(simd, black_box(SPINS))));
    let bare_loads = rate(
        SPINS * CHAINS,
        || dispatch!(cpu.level, simd => load(simd, black_box(tables.rows(0)))),
    );
    Ok((steps / bare_steps, loads / bare_loads))
}

/// Operations a second, for work that does this many.
fn rate(operations: usize, mut work: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..ROUNDS).for_each(|_| work());
    (ROUNDS * operations) as f64 / start.elapsed().as_secs_f64()
}

/// Nothing is stored within the loop, and one address serves a round, so only the loads count.
#[inline(always)]
fn load<S: Simd>(simd: S, rows: &[Row]) {
    let (rows, mut chains) = (&rows[..63 + CHAINS], [S::u8s::splat(simd, u8::MAX); CHAINS]);
    for round in 0..black_box(SPINS) {
        for (chain, row) in chains.iter_mut().zip(&rows[round % 64..][..CHAINS]) {
            *chain &= vector(simd, row);
        }
    }
    black_box(chains.into_iter().reduce(|a, b| a | b));
}

#[inline(always)]
fn spin<S: Simd>(simd: S, rounds: usize) {
    let mut chains = black_box([S::u8s::splat(simd, 0); CHAINS]);
    let bounds = black_box([chains[0]; 16]);
    // The bounds change, or the compiler would see that repeating the steps does nothing.
    for round in 0..rounds {
        let (low, high) = (bounds[round % 16], bounds[(round + 1) % 16]);
        for chain in &mut chains {
            *chain = low.max(*chain).min(high);
        }
    }
    for chain in chains {
        black_box(chain);
    }
}
