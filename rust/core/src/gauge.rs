//! For benchmarks: how near the line kernel comes to the CPU's limit.

use std::{hint::black_box, time::Instant};

use fearless_simd::{Simd, dispatch, prelude::*};

use crate::{
    CardSet, Cpu, Pattern, Result,
    Variant::Ball75,
    vector::{
        kernel::Kernel,
        lanes::{Address, Rows, Tables},
    },
};

const CARDS: usize = 250;
const ROUNDS: usize = 400;
/// The minimums and maximums that judge one card: 44 within the lines and 11 between them.
const STEPS: usize = 55;
/// Enough independent chains to hide the latency, and few enough for 16 registers.
const CHAINS: usize = 12;

/// Byte min/max steps on 64 lanes each second: in a loop of nothing else, and in the line kernel.
pub fn min_max_rate(cpu: Cpu) -> Result<(f64, f64)> {
    let kernel = Kernel::new(&Pattern::named(Ball75, "line")?, cpu);
    let cards: Vec<Address> =
        CardSet::random(Ball75, CARDS, 0, cpu)?.cards().iter().map(Address::of).collect();
    let (table, mut calls) = (Tables::new(1, Ball75.balls())?, Rows::<CARDS>::default());
    let start = Instant::now();
    for _ in 0..ROUNDS {
        black_box(kernel.calls(black_box(table.at(0, 0)), &cards, calls.0.as_flattened_mut()));
    }
    let in_kernel =
        (ROUNDS * CARDS * STEPS) as f64 / cpu.slowdown() / start.elapsed().as_secs_f64();
    let (rounds, start) = (ROUNDS * CARDS, Instant::now());
    dispatch!(cpu.level, simd => spin(simd, black_box(rounds)));
    let bare = (rounds * 2 * CHAINS) as f64 / cpu.slowdown() / start.elapsed().as_secs_f64();
    Ok((bare, in_kernel))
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
