//! The draws of many games of a seed, as lists of balls.

use super::Workers;
use crate::{
    Cpu, Result,
    engine::threads::each_task,
    random::{Seed, vector::draws},
    rules::variant::MOST_BALLS,
    vector::{
        lanes::{LANES, Rows, each_byte},
        wide::widen,
    },
};

/// The games that a thread takes at a time.
const BATCH: usize = 16 * LANES;
/// Room for any byte as a call, in rows that do not all fall on the same few sets of the cache.
const CALLS: usize = 256 + LANES;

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
    each_task(
        workers.threads,
        batches,
        || Ok(Block::default()),
        |block, (batch, out)| {
            workers.stop.check()?;
            for (place, out) in (batch * BATCH..).zip(out.chunks_exact_mut(balls)) {
                let game = first.wrapping_add_signed(place as i64 * step);
                block.draw(seed, game / LANES as u64, &rows, workers.cpu);
                widen(&block.balls[game as usize % LANES][1..], out);
            }
            Ok(())
        },
    )?;
    Ok(())
}

/// The draws of one block of games.
struct Block {
    number: Option<u64>,
    calls: Box<Rows<MOST_BALLS>>,
    /// For each game, the ball of each call.
    balls: Box<[[u8; CALLS]; LANES]>,
}

impl Default for Block {
    fn default() -> Self {
        Self { number: None, calls: Box::default(), balls: Box::new([[0; CALLS]; LANES]) }
    }
}

impl Block {
    fn draw(&mut self, seed: Seed, number: u64, rows: &[usize], cpu: Cpu) {
        if self.number.replace(number) == Some(number) {
            return;
        }
        draws(cpu, seed, number, rows, &mut self.calls.0);
        for (ball, calls) in (1..).zip(&self.calls.0[..rows.len()]) {
            each_byte(calls, |lane, call| self.balls[lane][usize::from(call)] = ball);
        }
    }
}
