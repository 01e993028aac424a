//! Confidence intervals. `z` is the normal deviate of their level: 1.96 for 95%.

/// Fewer samples than this say too little about their spread.
const FEW: u64 = 30;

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
    /// The normal interval, with a term in 1 / samples that allows for skew and for the unseen.
    pub fn interval(self, z: f64) -> (f64, f64) {
        let Self { value, deviation, samples, ends: (least, most), unseen: (below, above) } = self;
        if samples < FEW {
            return (least, most);
        }
        let n = samples as f64;
        let margin = |unseen: f64| z * deviation / n.sqrt() + z * z * deviation.max(unseen) / n;
        (least.max(value - margin(below)), most.min(value + margin(above)))
    }
}
