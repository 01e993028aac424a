//! From bytes in lanes to the rows of 16-bit numbers that users get.

use fearless_simd::{Simd, prelude::*, u8x16};

use super::lanes::unroll;

/// The side of the squares of bytes that are turned at once.
pub(crate) const SIDE: usize = 16;

/// Copies bytes for as long as both lists last.
#[inline(always)]
pub(crate) fn widen(bytes: &[u8], wide: &mut [i16]) {
    for (wide, &byte) in wide.iter_mut().zip(bytes) {
        *wide = byte.into();
    }
}

/// The rows after four riffles, which transpose a square.
#[inline(always)]
pub(crate) fn riffled<S: Simd, V: SimdBase<S>>(mut rows: [V; SIDE]) -> [V; SIDE] {
    unroll!(_riffle in [0 1 2 3] => {
        let before = rows;
        unroll!(at in [0 1 2 3 4 5 6 7] => {
            (rows[2 * at], rows[2 * at + 1]) = before[at].interleave(before[at + SIDE / 2]);
        });
    });
    rows
}

/// The columns of a square whose rows begin so many bytes apart.
#[inline(always)]
pub(crate) fn columns<S: Simd>(simd: S, bytes: &[u8], stride: usize) -> [[u8; SIDE]; SIDE] {
    let bytes = &bytes[..(SIDE - 1) * stride + SIDE];
    let mut rows = [u8x16::splat(simd, 0); SIDE];
    unroll!(at in 0..25 => {
        if let Some(row) = rows.get_mut(at) {
            *row = u8x16::from_slice(simd, &bytes[at * stride..][..SIDE]);
        }
    });
    let mut columns = [[0; SIDE]; SIDE];
    for (column, row) in columns.iter_mut().zip(riffled(rows)) {
        row.store_array(column);
    }
    columns
}
