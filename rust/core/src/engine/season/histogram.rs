//! Amounts, counted in bounded memory.

use crate::intervals;

/// Values in a bounded number of bins. Each value has a bin of its own while there is room, and
/// then the bins double in width. The order in which values come makes no difference.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Histogram {
    /// The most bins.
    pub room: usize,
    /// The low bits in which the values of a bin may differ. No bin has values of both signs.
    pub shift: u32,
    /// The largest value in each bin that has any, and how many it has. They are in rising order.
    pub bins: Vec<(i128, u64)>,
    /// The exact sum of the values.
    pub sum: i128,
}

impl Histogram {
    pub(super) fn new(room: usize) -> Self {
        Self { room, shift: 0, bins: Vec::new(), sum: 0 }
    }

    /// Takes in values, which it sorts.
    pub(super) fn count(&mut self, values: &mut [i128]) {
        values.sort_unstable();
        self.sum += values.iter().sum::<i128>();
        self.merge(values.chunk_by(|a, b| a == b).map(|equal| (equal[0], equal.len() as u64)));
    }

    pub(super) fn add(&mut self, other: &Self) {
        (self.sum, self.shift) = (self.sum + other.sum, self.shift.max(other.shift));
        self.merge(other.bins.iter().copied());
    }

    fn merge(&mut self, bins: impl Iterator<Item = (i128, u64)>) {
        self.bins.extend(bins);
        self.bins.sort();
        self.join_bins();
        while self.bins.len() > self.room {
            self.shift += 1;
            self.join_bins();
        }
        self.bins.shrink_to(self.room);
    }

    fn join_bins(&mut self) {
        self.bins.dedup_by(|later, earlier| {
            let is_same = later.0 >> self.shift == earlier.0 >> self.shift;
            if is_same {
                *earlier = (later.0, earlier.1 + later.1);
            }
            is_same
        });
    }

    /// The number of values.
    pub fn samples(&self) -> u64 {
        self.bins.iter().map(|bin| bin.1).sum()
    }

    /// Their mean.
    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.samples() as f64
    }

    /// Their standard deviation.
    pub fn deviation(&self) -> f64 {
        intervals::deviation(self.bins.iter().copied(), self.samples(), self.sum)
    }

    /// The least value that a share `q` of them does not pass, or the largest in its bin.
    pub fn quantile(&self, q: f64) -> i128 {
        let (samples, mut seen) = (self.samples() as f64, 0);
        let is_reached = |bin: &&(i128, u64)| {
            seen += bin.1;
            seen as f64 / samples >= q
        };
        self.bins.iter().find(is_reached).map_or(0, |bin| bin.0)
    }

    /// The share of the values that are below 0.
    pub fn share_below_zero(&self) -> f64 {
        let below = self.bins.iter().filter(|bin| bin.0 < 0);
        below.map(|bin| bin.1).sum::<u64>() as f64 / self.samples() as f64
    }
}

#[cfg(test)]
mod tests {
    use super::Histogram;

    #[test]
    fn any_split_gives_the_same_bins_and_quantiles_are_high_by_less_than_one() {
        let mut values: Vec<i128> = (0..5000).map(|at| at * at * 7919 % 100_003 - 30_000).collect();
        let (mut whole, mut joined) = (Histogram::new(100), Histogram::new(100));
        for values in values.clone().chunks_mut(170) {
            let mut part = Histogram::new(100);
            part.count(values);
            joined.add(&part);
        }
        whole.count(&mut values);
        assert_eq!(whole, joined);
        assert!((50..=100).contains(&whole.bins.len()));
        let below = values.iter().filter(|&&value| value < 0).count();
        assert_eq!(whole.share_below_zero(), below as f64 / 5000.0);
        for rank in [1, 250, 2500, 4750, 5000] {
            let error = whole.quantile(rank as f64 / 5000.0) - values[rank - 1];
            assert!((0..1 << whole.shift).contains(&error));
        }
    }
}
