//! The draws of many games of a seed, as lists of balls.

use super::Workers;
use crate::{
    Result,
    engine::threads::each_task,
    random::{Seed, vector::draws},
    rules::variant::MOST_BALLS,
    vector::lanes::{LANES, Rows},
};

/// The games that a thread takes at a time.
const BATCH: usize = 64 * LANES;

/// Fills `out` with one draw after another, of the games `first`, `first + step` and so on.
pub fn seeded_draws(
    seed: Seed,
    first: u64,
    step: i64,
    workers: Workers,
    out: &mut [i16],
) -> Result<()> {
    let balls = seed.variant.balls();
    let rows: Vec<usize> = (0..balls).collect();
    let batches = out.chunks_mut(BATCH * balls).enumerate();
    let start = || Ok(Box::<Rows<MOST_BALLS>>::default());
    each_task(workers.threads, batches, start, |table, (batch, out)| {
        workers.stop.check()?;
        let mut in_table = None;
        for (place, out) in (batch * BATCH..).zip(out.chunks_exact_mut(balls)) {
            let game = first.wrapping_add_signed(place as i64 * step);
            let (block, lane) = (game / LANES as u64, game as usize % LANES);
            if in_table.replace(block) != Some(block) {
                draws(workers.cpu, seed, block, &rows, &mut table.0);
            }
            for (ball, calls) in (1..).zip(&table.0[..balls]) {
                out[usize::from(calls[lane]) - 1] = ball;
            }
        }
        Ok(())
    })?;
    Ok(())
}
