//! The games that the sieve has left open, copied side by side for another pass.

use fearless_simd::{Simd, dispatch, prelude::*};

use super::{Endings, Field};
use crate::{
    Cpu, Result,
    error::filled,
    vector::lanes::{LANES, Tables, vector},
};

pub(super) struct Pool {
    pub tables: Tables,
    pub floors: Vec<u8>,
    pub sizes: Vec<u32>,
    pub endings: Endings,
}

impl Pool {
    /// A pool with these rising games in its first lanes. It is the `old` one, if that has room.
    pub(super) fn of(
        old: Option<Box<Self>>,
        field: &Field,
        games: &[usize],
        cpu: Cpu,
    ) -> Result<Box<Self>> {
        let mut pool = match old {
            Some(pool) if pool.floors.len() >= games.len() => pool,
            _ => {
                let (size, balls) =
                    (games.len().next_power_of_two().max(LANES), field.tables.rows(0).len());
                let (tables, floors) = (Tables::new(size / LANES, balls)?, filled(0, size)?);
                Box::new(Self { tables, floors, sizes: Vec::new(), endings: Endings::new(size)? })
            }
        };
        pool.floors.iter_mut().zip(games).for_each(|(floor, &game)| *floor = field.floors[game]);
        pool.sizes.clear();
        if !field.sizes.is_empty() {
            pool.sizes.extend(games.iter().map(|&game| field.sizes[game]));
            pool.sizes.resize(games.len().next_multiple_of(LANES), u32::MAX);
        }
        dispatch!(cpu.level, simd => gather(simd, field, games, &mut pool.tables));
        Ok(pool)
    }
}

/// Copies the draws. The games that go from one vector to one vector take a shuffle for each ball.
#[inline(always)]
fn gather<S: Simd>(simd: S, field: &Field, games: &[usize], tables: &mut Tables) {
    let (width, mut at) = (S::u8s::LEN, 0);
    for run in games.chunks(width).flat_map(|games| games.chunk_by(|a, b| a / width == b / width)) {
        let rows = tables
            .rows_mut(at / LANES)
            .iter_mut()
            .zip(field.tables.rows(field.first + run[0] / LANES));
        // SSE2 has no shuffle, and so short a vector seldom has many open games.
        if width == 16 {
            for (to, from) in rows {
                to[at % LANES..]
                    .iter_mut()
                    .zip(run)
                    .for_each(|(to, game)| *to = from[game % LANES]);
            }
        } else {
            let mut sources = [0; LANES];
            sources[at % width..]
                .iter_mut()
                .zip(run)
                .for_each(|(source, game)| *source = (game % width) as u8);
            let (sources, moved) =
                (vector(simd, &sources), S::mask8s::from_bitmask(simd, u64::MAX << (at % width)));
            let (to_lane, from_lane) = (at % LANES / width * width, run[0] % LANES / width * width);
            for (to, from) in rows {
                let (to, calls) = (
                    &mut to[to_lane..][..width],
                    vector(simd, &from[from_lane..]).swizzle_dyn(sources),
                );
                moved.select(calls, vector(simd, to)).store_slice(to);
            }
        }
        at += run.len();
    }
}
