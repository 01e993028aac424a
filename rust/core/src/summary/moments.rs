//! The mean of some numbers, and how they lie around it.

use crate::intervals::Mean;

/// A number with twice a float's digits: its nearest float, and the rest.
type Long = (f64, f64);

/// The exact sum of two floats (Knuth's two-sum).
fn sum(a: f64, b: f64) -> Long {
    let near = a + b;
    let part_of_b = near - a;
    (near, (a - (near - part_of_b)) + (b - part_of_b))
}

fn long_sum(a: Long, b: Long) -> Long {
    let (near, rest) = sum(a.0, b.0);
    sum(near, rest + a.1 + b.1)
}

/// Of any numbers. The sum of whole ones is exact up to 2^100.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Moments {
    /// How many there are.
    pub count: u64,
    /// Their sum, as its nearest float and the rest.
    pub total: (f64, f64),
    /// The sum of the squares of their distances from the mean.
    pub squares: f64,
    /// That of the cubes.
    pub cubes: f64,
    /// Whether any is not whole.
    pub has_fraction: bool,
}

impl Moments {
    /// From the sums of the first three powers of their distances from a centre near the mean.
    pub(super) fn around(centre: f64, count: u64, powers: [f64; 3], has_fraction: bool) -> Self {
        if count == 0 {
            return Self::default();
        }
        let (n, [distances, squares, cubes]) = (count as f64, powers);
        let (centres, off) = ((n * centre, n.mul_add(centre, -(n * centre))), distances / n);
        Self {
            count,
            total: long_sum(centres, (distances, 0.0)),
            squares: (squares - distances * off).max(0.0),
            cubes: cubes - 3.0 * off * squares + 2.0 * distances * off * off,
            has_fraction,
        }
    }

    /// Those of these numbers and some others (Pébay, 2008).
    pub(super) fn and(&self, other: &Self) -> Self {
        if self.count == 0 || other.count == 0 {
            return if self.count == 0 { *other } else { *self };
        }
        let (a, b, mine, theirs) =
            (self.count as f64, other.count as f64, self.long_mean(), other.long_mean());
        let (gap, n) = ((theirs.0 - mine.0) + (theirs.1 - mine.1), a + b);
        let between = gap * gap * (a * b / n);
        let lean = between * (a - b) + 3.0 * (a * other.squares - b * self.squares);
        Self {
            count: self.count + other.count,
            total: long_sum(self.total, other.total),
            squares: self.squares + other.squares + between,
            cubes: self.cubes + other.cubes + gap * (lean / n),
            has_fraction: self.has_fraction || other.has_fraction,
        }
    }

    fn long_mean(&self) -> Long {
        let (n, (near, rest)) = (self.count as f64, self.total);
        (near / n, ((-near / n).mul_add(n, near) + rest) / n)
    }

    /// NaN if there are none.
    pub fn mean(&self) -> f64 {
        let (near, rest) = self.long_mean();
        near + rest
    }

    /// The standard deviation.
    pub fn deviation(&self) -> f64 {
        (self.squares / self.count as f64).sqrt()
    }

    /// The low and high ends of the mean.
    ///
    /// A whole number that has not been seen is taken to be one away. A value that seldom comes is
    /// about as far away as the cubes over the squares, and the next game may bring another.
    pub fn interval(&self, z: f64) -> (f64, f64) {
        let step: f64 = if self.has_fraction { 0.0 } else { 1.0 };
        let rare = if self.squares > 0.0 { self.cubes / self.squares } else { 0.0 };
        let mean = Mean {
            value: self.mean(),
            deviation: self.deviation(),
            samples: self.count,
            ends: (f64::NEG_INFINITY, f64::INFINITY),
            unseen: (step.max(-rare), step.max(rare)),
        };
        mean.interval(z)
    }
}
