//! Confidence intervals. `z` is the normal deviate of their level: 1.96 for 95%.

/// Fewer samples than this say too little about their spread.
pub(crate) const FEW: u64 = 30;

/// Wilson's interval with the continuity correction, which bounds an unseen event too.
///
/// It is conservative for the mean of anything from 0 to 1, such as a card's share of a prize.
pub fn proportion(share: f64, samples: u64, z: f64) -> (f64, f64) {
    let n = samples as f64;
    let edge = |p: f64, z: f64| {
        let spread = z * (p * (1.0 - p) / n + (z / (2.0 * n)).powi(2)).sqrt();
        ((p + z * z / (2.0 * n) + spread) / (1.0 + z * z / n)).clamp(0.0, 1.0)
    };
    let (below, above) = (share - 0.5 / n, share + 0.5 / n);
    (
        if below > 0.0 { edge(below, -z) } else { 0.0 },
        if above < 1.0 { edge(above, z) } else { 1.0 },
    )
}

/// The standard deviation of so many whole numbers with this sum, from each value and its count.
/// The distances from the mean are found in whole numbers, so equal values give exactly 0.
pub(crate) fn deviation(counts: impl Iterator<Item = (i128, u64)>, samples: u64, sum: i128) -> f64 {
    let square = |(value, count): (i128, u64)| {
        let distance = (value * i128::from(samples) - sum) as f64 / samples as f64;
        distance * distance * count as f64
    };
    (counts.map(square).sum::<f64>() / samples as f64).sqrt()
}

/// Samples of something that lies between two ends.
#[derive(Debug, Clone, Copy)]
pub struct Mean {
    /// Their mean.
    pub value: f64,
    /// Their standard deviation.
    pub deviation: f64,
    /// Their number.
    pub samples: u64,
    /// The least and the most that one can be.
    pub ends: (f64, f64),
    /// How far below and how far above the mean a value may be that has not been seen yet.
    pub unseen: (f64, f64),
}

impl Mean {
    /// With too few samples, it is all that the mean can be.
    pub fn interval(self, z: f64) -> (f64, f64) {
        if self.samples < FEW { self.ends } else { self.rough_interval(z) }
    }

    /// The normal interval, with a term in 1 / samples that allows for skew and for the unseen.
    pub(crate) fn rough_interval(self, z: f64) -> (f64, f64) {
        let Self { value, deviation, samples, ends: (least, most), unseen: (below, above) } = self;
        let n = samples as f64;
        let margin = |unseen: f64| z * deviation / n.sqrt() + z * z * deviation.max(unseen) / n;
        (least.max(value - margin(below)), most.min(value + margin(above)))
    }
}

/// Whole numbers that are not below 0, as far as their mean and its margin need them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Sums {
    /// Of the numbers.
    pub total: u128,
    /// Of their squares. The largest value stands for a sum that is not known.
    pub squares: u128,
}

impl Sums {
    /// Of the winners of some games. The squares of so many fit a word, which is summed in vectors.
    pub(crate) fn of_winners(winners: &[u32]) -> Self {
        const MOST: usize = (u64::MAX / (crate::limits::CARDS as u64).pow(2)) as usize;
        let mut sums = Self::default();
        for some in winners.chunks(MOST) {
            let each = || some.iter().map(|&winners| u64::from(winners));
            let (total, squares): (u64, u64) = (each().sum(), each().map(|it| it * it).sum());
            sums.add(Self { total: total.into(), squares: squares.into() });
        }
        sums
    }

    /// Takes in one number.
    #[inline]
    pub fn enter(&mut self, number: u128) {
        let square = u64::try_from(number).map_or(u128::MAX, |small| u128::from(small).pow(2));
        self.add(Self { total: number, squares: square });
    }

    /// Takes in other numbers.
    #[inline]
    pub fn add(&mut self, other: Self) {
        self.total += other.total;
        self.squares = self.squares.saturating_add(other.squares);
    }

    /// The interval of the mean of so many, of which one not yet seen may be `unseen` larger.
    pub fn interval(self, samples: u64, unseen: f64, z: f64) -> (f64, f64) {
        let (value, ends) = (self.total as f64 / samples as f64, (0.0, f64::INFINITY));
        if self.squares == u128::MAX {
            return ends;
        }
        let deviation = (self.squares as f64 / samples as f64 - value * value).max(0.0).sqrt();
        Mean { value, deviation, samples, ends, unseen: (0.0, unseen) }.interval(z)
    }
}

/// A figure that is the mean of independent trials, each of many games.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figure {
    /// The mean.
    pub value: f64,
    /// Its standard error, from the spread between the trials.
    pub error: f64,
    /// Their number.
    pub trials: u64,
    /// How far down and how far up one more game could move it, if unlike any that was seen.
    pub unseen: (f64, f64),
    /// The least and the most that it can be.
    pub ends: (f64, f64),
}

impl Figure {
    /// Student's interval, with a term that allows for skew and for the unseen.
    pub fn interval(self, z: f64) -> (f64, f64) {
        /// Keeps the truth inside when a figure is at one of its ends, which floats only come near.
        const ROUNDING: f64 = 1e-11;
        let Self { value, error, trials, unseen: (below, above), ends: (least, most) } = self;
        let spread = student(z, trials.saturating_sub(1) as f64) * error;
        let low = least.max(value - spread - z * z * below).min(value);
        let high = most.min(value + spread + z * z * above).max(value);
        let is_whole = |end: f64| end == end.round();
        (
            if is_whole(low) { low } else { low * (1.0 - ROUNDING) },
            if is_whole(high) { high } else { (high * (1.0 + ROUNDING)).min(high.ceil()) },
        )
    }
}

/// Student's deviate for the level of a normal one, by Fisher's series. From 29 degrees of freedom
/// on, it is right to a thousandth up to a level of 99.9%.
fn student(z: f64, freedom: f64) -> f64 {
    let square = z * z;
    let first = (square + 1.0) / (4.0 * freedom);
    let second = ((5.0 * square + 16.0) * square + 3.0) / (96.0 * freedom * freedom);
    z * (1.0 + first + second)
}

#[cfg(test)]
mod tests {
    #[test]
    fn students_deviate_matches_the_tables() {
        for (z, freedom, t) in
            [(1.959_964, 29.0, 2.045), (3.290_527, 29.0, 3.659), (1.959_964, 120.0, 1.98)]
        {
            assert!((super::student(z, freedom) / t - 1.0).abs() < 1e-3);
        }
    }
}
