//! The moments of each column of a batch: one pass finds a centre, and another sums around it.

use fearless_simd::{Simd, dispatch};

use super::{Moments, Value};
use crate::{
    Cpu, Result,
    error::{filled, refuse},
};

/// The cubes of larger values could overflow.
const LARGEST: f64 = 1e90;
/// The values that are summed side by side, each into a *lane* of its own. Rows of few columns are
/// joined to fill the lanes, and those of many are cut. No sum depends on the CPU's vectors.
const FEWEST_LANES: usize = 64;
const LANES: usize = 256;

/// The moments, and about the least and the most of all the values.
pub(super) fn moments_of<T: Value>(
    values: &[T],
    columns: usize,
    cpu: Cpu,
) -> Result<(Vec<Moments>, (f64, f64))> {
    let width = FEWEST_LANES.next_multiple_of(columns);
    let mut moments = filled(Moments::default(), columns)?;
    let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
    for first in (0..width.min(values.len())).step_by(LANES) {
        let (size, mut lanes) = (LANES.min(width - first), Lanes::new());
        let rows = values[first..].chunks(width).map(|row| &row[..size.min(row.len())]);
        dispatch!(cpu.level, simd => lanes.take_in(simd, rows));
        for lane in 0..size {
            let column = &mut moments[(first + lane) % columns];
            *column = column.and(&lanes.moments(lane));
            (least, most) = (least.min(lanes.least[lane]), most.max(lanes.most[lane]));
        }
    }
    match most.max(-least) {
        f64::INFINITY => refuse!("it has an infinity; NaN leaves a game out"),
        size if size > LARGEST => refuse!("it has a value whose size is over the limit of 10^90"),
        _ => Ok((moments, (least, most))),
    }
}

#[repr(C, align(64))]
struct Lanes {
    counts: [f64; LANES],
    least: [f64; LANES],
    most: [f64; LANES],
    /// The largest distance from a whole number.
    fractions: [f64; LANES],
    /// At first the sums of the values.
    centres: [f64; LANES],
    /// The sums of the distances from those, and of their squares and cubes.
    powers: [[f64; LANES]; 3],
}

impl Lanes {
    fn new() -> Self {
        Self {
            counts: [0.0; LANES],
            least: [f64::INFINITY; LANES],
            most: [f64::NEG_INFINITY; LANES],
            fractions: [0.0; LANES],
            centres: [0.0; LANES],
            powers: [[0.0; LANES]; 3],
        }
    }

    #[inline(always)]
    fn take_in<'a, S: Simd, T: Value + 'a>(
        &mut self,
        _: S,
        rows: impl Iterator<Item = &'a [T]> + Clone,
    ) {
        // Each comparison is false for a NaN, which so changes nothing.
        let lesser = |new: f64, old: f64| if new < old { new } else { old };
        let greater = |new: f64, old: f64| if new > old { new } else { old };
        for row in rows.clone() {
            for (lane, value) in (0..LANES).zip(row) {
                let value = value.minus(0.0);
                let counts = !(T::IS_FLOAT && value.is_nan());
                self.counts[lane] += if counts { 1.0 } else { 0.0 };
                self.centres[lane] += if counts { value } else { 0.0 };
                self.least[lane] = lesser(value, self.least[lane]);
                self.most[lane] = greater(value, self.most[lane]);
                if T::IS_FLOAT {
                    let fraction = (value - value.round_ties_even()).abs();
                    self.fractions[lane] = greater(fraction, self.fractions[lane]);
                }
            }
        }
        for lane in 0..LANES {
            let mean = self.centres[lane] / self.counts[lane];
            let mean = lesser(greater(mean, self.least[lane]), self.most[lane]);
            // Around a whole centre, the distances of whole numbers add up exactly.
            self.centres[lane] =
                if self.fractions[lane] > 0.0 { mean } else { mean.round_ties_even() };
        }
        let [distances, squares, cubes] = &mut self.powers;
        for row in rows {
            for (lane, value) in (0..LANES).zip(row) {
                let distance = value.minus(self.centres[lane]);
                let distance = if T::IS_FLOAT && distance.is_nan() { 0.0 } else { distance };
                distances[lane] += distance;
                squares[lane] += distance * distance;
                cubes[lane] += distance * distance * distance;
            }
        }
    }

    fn moments(&self, lane: usize) -> Moments {
        let powers = self.powers.each_ref().map(|sums| sums[lane]);
        Moments::around(
            self.centres[lane],
            self.counts[lane] as u64,
            powers,
            self.fractions[lane] > 0.0,
        )
    }
}
