//! Looks up each lane's byte in the row that the lane names, for more rows than are worth blending.
//!
//! Sixteen rows are turned, so that each 16 bytes of a vector belong to one lane. A byte shuffle then
//! looks all of them up in 16 of that lane's values, which have been turned in the same way.

use fearless_simd::{Simd, dispatch, prelude::*};

use crate::{
    Cpu,
    rules::variant::MOST_BALLS,
    vector::{
        lanes::{LANES, Row, Rows, unroll, vector},
        wide::{SIDE, riffled},
    },
};

const ROWS: usize = MOST_BALLS.next_multiple_of(SIDE);

/// Rows of values, ready to be looked up.
pub(crate) struct Turned {
    cpu: Cpu,
    rows: Box<Rows<ROWS>>,
    count: usize,
    /// Without shuffles, or with many rows and short vectors, they are fetched lane by lane.
    is_turned: bool,
}

impl Turned {
    pub(super) fn new(cpu: Cpu, values: &[Row]) -> Self {
        let (mut rows, count) = (Box::<Rows<ROWS>>::default(), values.len().next_multiple_of(SIDE));
        rows.0[..values.len()].copy_from_slice(values);
        let is_turned = cpu.has_shuffle() && count <= 5 * cpu.width();
        if is_turned {
            dispatch!(cpu.level, simd => turn_all(simd, &mut rows.0[..count]));
        }
        Self { cpu, rows, count, is_turned }
    }

    /// Replaces each byte by its lane's value in the row that it names.
    pub(super) fn look_up(&self, places: &mut [Row]) {
        let values = &self.rows.0[..self.count];
        if !self.is_turned {
            for (lane, place) in places.iter_mut().flat_map(|row| row.iter_mut().enumerate()) {
                *place = values[usize::from(*place)][lane];
            }
            return;
        }
        let (squares, rest) = places.as_chunks_mut::<SIDE>();
        dispatch!(self.cpu.level, simd => look_up(simd, values, squares));
        if !rest.is_empty() {
            let mut last = Rows::<SIDE>::default();
            last.0[..rest.len()].copy_from_slice(rest);
            self.look_up(&mut last.0);
            rest.copy_from_slice(&last.0[..rest.len()]);
        }
    }
}

#[inline(always)]
fn turn_all<S: Simd>(simd: S, rows: &mut [Row]) {
    for square in rows.as_chunks_mut::<SIDE>().0 {
        for lane in (0..LANES).step_by(S::u8s::LEN) {
            store::<S>(turned(simd, square, lane), square, lane);
        }
    }
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, values: &[Row], squares: &mut [[Row; SIDE]]) {
    let values = values.as_chunks::<SIDE>().0;
    for square in squares {
        for lane in (0..LANES).step_by(S::u8s::LEN) {
            let mut found = turned(simd, square, lane);
            unroll!(at in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => {
                let (places, within) = (found[at].bitcast::<S::i8s>(), found[at] & (SIDE as u8 - 1));
                found[at] = vector(simd, &values[0][at][lane..]).swizzle_dyn_within_blocks(within);
                for (before, values) in (SIDE as i8 - 1..=i8::MAX).step_by(SIDE).zip(&values[1..]) {
                    let here = vector(simd, &values[at][lane..]).swizzle_dyn_within_blocks(within);
                    found[at] = places.simd_gt(before).select(here, found[at]);
                }
            });
            unroll!(_riffle in [0 1 2 3] => {
                let before = found;
                unroll!(at in [0 1 2 3 4 5 6 7] => {
                    (found[at], found[at + SIDE / 2]) = before[2 * at].deinterleave(before[2 * at + 1]);
                });
            });
            store::<S>(found, square, lane);
        }
    }
}

/// A vector of each row, after four riffles.
#[inline(always)]
fn turned<S: Simd>(simd: S, square: &[Row; SIDE], lane: usize) -> [S::u8s; SIDE] {
    let mut rows = [S::u8s::splat(simd, 0); SIDE];
    for (row, bytes) in rows.iter_mut().zip(square) {
        *row = vector(simd, &bytes[lane..]);
    }
    riffled(rows)
}

#[inline(always)]
fn store<S: Simd>(vectors: [S::u8s; SIDE], square: &mut [Row; SIDE], lane: usize) {
    for (vector, row) in vectors.iter().zip(square) {
        vector.store_slice(&mut row[lane..][..S::u8s::LEN]);
    }
}
