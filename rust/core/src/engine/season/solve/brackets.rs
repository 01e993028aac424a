//! What the trials so far say of a solution, and which value would say more.

use super::trial::{CLEAR, Trial};

/// The normal deviate of a solution's interval, for 95%.
pub(super) const Z: f64 = 1.959_964;
/// A bracket is narrow enough when it is one such part of the whole interval.
const PARTS: u64 = 16;

/// A value that was tried, and its profit over the target.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub value: u64,
    over: f64,
}

/// Two neighbours among the trials, between which a profit comes to the target. Either is None if
/// no trial lies on that side.
#[derive(Clone, Copy)]
pub(super) struct Bracket {
    pub short: Option<Point>,
    pub reaching: Option<Point>,
}

impl Bracket {
    /// Where a straight line through its trials meets the target, or else its only trial.
    fn crossing(self) -> u64 {
        let (Some(short), Some(reaching)) = (self.short, self.reaching) else {
            return self.short.or(self.reaching).map_or(0, |point| point.value);
        };
        let part = reaching.over / (reaching.over - short.over);
        (reaching.value as f64 + (short.value as f64 - reaching.value as f64) * part) as u64
    }
}

/// Where the target is reached: by the trials' means, and by each end of their intervals.
pub(super) struct Brackets {
    pub likely: Bracket,
    pub at_best: Bracket,
    pub at_worst: Bracket,
}

impl Brackets {
    /// From the trials, in the order in which their profit should rise.
    ///
    /// Among many trials near the target, some are short by bad luck, and none of those may bound
    /// the interval. So each end is approached from its own side, and stops at the first trial that
    /// leaves a doubt. It then errs only if one trial does: the first that is past the truth.
    pub fn of(trials: &[(u64, &Trial)], target: f64) -> Self {
        let past_last_short =
            |z| trials.iter().rposition(|(_, it)| it.profit(z) < target).map_or(0, |at| at + 1);
        let before = |at: usize, z| {
            let point = |&(value, it): &(u64, &Trial)| Point { value, over: it.profit(z) - target };
            Bracket { short: trials[..at].last().map(point), reaching: trials.get(at).map(point) }
        };
        let clear = past_last_short(CLEAR);
        let still_short =
            trials[clear..].iter().take_while(|(_, it)| it.profit(Z) < target).count();
        Self {
            likely: before(past_last_short(0.0), 0.0),
            at_best: before(clear + still_short, Z),
            at_worst: before(past_last_short(-Z), -Z),
        }
    }

    /// The widest gap that a bracket may keep. It is 1 where the profit has little noise.
    pub fn step(&self) -> u64 {
        let high = if self.at_worst.reaching.is_some() { self.at_worst } else { self.likely };
        self.at_best.crossing().abs_diff(high.crossing()).max(PARTS) / PARTS
    }

    /// A value inside the first bracket that is still too wide. A straight line is nearly right.
    /// Where it is not, halving now and then still ends the search.
    pub fn next(&self, halves: bool) -> Option<u64> {
        let step = self.step();
        [self.likely, self.at_best, self.at_worst].into_iter().find_map(|bracket| {
            let (short, reaching) = bracket.short.zip(bracket.reaching)?;
            let (low, high) = (short.value.min(reaching.value), short.value.max(reaching.value));
            let guess = if halves { low.midpoint(high) } else { bracket.crossing() };
            let near = step.min((high - low) / 2);
            (high - low > step).then(|| guess.clamp(low + near, high - near))
        })
    }
}
