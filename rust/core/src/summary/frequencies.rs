//! The games that gave each whole number.

use super::Value;

/// With more different values than these, none are kept.
pub const MOST_VALUES: usize = 100_000;

type Frequencies = Vec<(i64, u64)>;

/// For whole numbers and NaNs, of which these are about the least and the most.
pub(super) fn of<T: Value>(values: &[T], (least, most): (f64, f64)) -> Option<Frequencies> {
    const EXACT: f64 = (1_u64 << 53) as f64;
    let counted = values.iter().filter(|value| !(T::IS_FLOAT && value.minus(0.0).is_nan()));
    if !(0.0..values.len() as f64).contains(&(most - least)) || most.max(-least) >= EXACT {
        let mut sorted: Vec<i64> = counted.map(|value| value.whole()).collect::<Option<_>>()?;
        sorted.sort_unstable();
        return limited(sorted.chunk_by(i64::eq).map(|run| (run[0], run.len() as u64)).collect());
    }
    // Neighbours take turns among several counts of a value, so that none waits for the one before.
    let (least, mut counts) = (least as i64, vec![[0; 4]; (most - least) as usize + 1]);
    for (at, value) in counted.enumerate() {
        counts.get_mut(value.whole()?.wrapping_sub(least) as usize)?[at % 4] += 1;
    }
    let games = counts.iter().map(|counts| counts.iter().sum());
    limited((least..).zip(games).filter(|&(_, games)| games > 0).collect())
}

pub(super) fn merged(a: &[(i64, u64)], b: &[(i64, u64)]) -> Option<Frequencies> {
    let mut both = [a, b].concat();
    both.sort_by_key(|&(value, _)| value); // This sort merges two sorted runs in one pass.
    let runs = both.chunk_by(|a, b| a.0 == b.0);
    limited(runs.map(|run| (run[0].0, run.iter().map(|&(_, games)| games).sum())).collect())
}

fn limited(frequencies: Frequencies) -> Option<Frequencies> {
    (frequencies.len() <= MOST_VALUES).then_some(frequencies)
}
