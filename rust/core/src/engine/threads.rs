//! Shares a range of rounds among threads, whatever is counted.

use std::{ops::Range, panic::resume_unwind, sync::Mutex, thread};

use super::{Engine, counts::Count, paths::sieve::SHEAF, walk::Walk};
use crate::{Result, Stop, error::refuse, limits, vector::lanes::LANES};

/// The nanoseconds of work that are worth starting a thread for.
const WORTH_A_THREAD: f64 = 500_000.0;
/// The games of a batch whose draws stay in the first-level cache.
const CACHED_GAMES: usize = 256;
/// Bounds the memory of a batch in a long programme.
const MOST_ENDINGS: usize = 1 << 18;

impl Engine {
    /// Plays these rounds of a seed on at most `threads` threads, the caller's among them.
    pub(super) fn run<C: Count>(
        &self,
        seed: u64,
        rounds: Range<u64>,
        threads: usize,
        stop: &Stop,
        empty: impl Fn() -> Result<C> + Sync,
    ) -> Result<C> {
        if rounds.start > rounds.end || rounds.end > limits::GAMES / self.games.len() as u64 {
            refuse!("rounds {rounds:?} are not within the limit of 10^15 games");
        }
        let count = rounds.end - rounds.start;
        let (most, step) = self.batch();
        let least = ((WORTH_A_THREAD / self.cost()) as u64).max(step as u64);
        let threads = (threads as u64).min(count / least).max(1);
        let most =
            (most as u64).min((rounds.start % LANES as u64 + count).next_multiple_of(LANES as u64));
        let rest = Mutex::new(rounds);
        let work = || -> Result<C> {
            let (mut walk, mut counts) = (Walk::for_endings(self, most as usize)?, empty()?);
            while let Some(batch) = next_batch(&rest, most, step as u64, threads) {
                let first = batch.start;
                let played = walk.play(seed, batch, &mut counts.winners(), stop)?;
                counts.count(first, &walk.endings, played)?;
            }
            Ok(counts)
        };
        on_threads(threads, work, C::add)
    }

    /// The most rounds that a thread takes at a time, and the number that fills its vectors.
    pub(super) fn batch(&self) -> (usize, usize) {
        if !self.is_sieved() && self.bisected_stages() > 0 {
            return (SHEAF, SHEAF);
        }
        if !self.is_sieved() {
            return ((CACHED_GAMES / self.games.len()).max(1).next_multiple_of(LANES), LANES);
        }
        // Each batch ends with a pass over all the cards for its last few games.
        let rounds = (8 * self.cards).clamp(4 * SHEAF, 64 * SHEAF);
        (rounds.min(MOST_ENDINGS / self.stages.len()).next_multiple_of(SHEAF), SHEAF)
    }
}

/// Does the same work on so many threads, the caller's among them, and adds up what they return.
///
/// Threads end with the call, since a pool would hang in a forked child. If the system refuses one,
/// the others do its part.
pub(super) fn on_threads<T: Send>(
    threads: u64,
    work: impl Fn() -> Result<T> + Sync,
    add: impl Fn(&mut T, T),
) -> Result<T> {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut sum = work()?;
        for helper in helpers {
            add(&mut sum, helper.join().unwrap_or_else(|panic| resume_unwind(panic))?);
        }
        Ok(sum)
    })
}

/// Takes rounds off the front, up to the end of a block. Batches shrink near the end, so that the
/// threads finish together.
fn next_batch(rest: &Mutex<Range<u64>>, most: u64, step: u64, threads: u64) -> Option<Range<u64>> {
    let (mut rest, lanes) = (rest.lock().ok()?, LANES as u64);
    let size = (rest.end - rest.start / lanes * lanes)
        .div_ceil(2 * threads - 1)
        .next_multiple_of(step)
        .min(most);
    let batch = rest.start..rest.end.min(rest.start / lanes * lanes + size);
    rest.start = batch.end;
    (!batch.is_empty()).then_some(batch)
}

/// Does each task on one of at most so many threads, each with working memory from `start`. The
/// results are in the order of the tasks, and an error is that of the first task that has one.
pub(super) fn each_task<Task, Memory, T: Send>(
    threads: usize,
    tasks: impl ExactSizeIterator<Item = Task> + Send,
    start: impl Fn() -> Result<Memory> + Sync,
    work: impl Fn(&mut Memory, Task) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let threads = threads.min(tasks.len()) as u64;
    // An error takes the tasks away. Those before it have been taken by then, and are finished.
    let rest = Mutex::new(Some(tasks.enumerate()));
    let next = || rest.lock().ok()?.as_mut()?.next();
    let share = || {
        let (mut memory, mut done) = (start()?, Vec::new());
        while let Some((place, task)) = next() {
            let result = work(&mut memory, task);
            if result.is_err()
                && let Ok(mut rest) = rest.lock()
            {
                *rest = None;
            }
            done.push((place, result));
        }
        Ok(done)
    };
    let mut done = on_threads(threads, share, Vec::extend)?;
    done.sort_unstable_by_key(|&(place, _)| place);
    done.into_iter().map(|(_, result)| result).collect()
}

/// The size of batches of at most `most` games, in whole blocks, that the threads get equally many of.
pub(super) fn even_batch(games: usize, most: usize, threads: usize) -> usize {
    let batches = games.div_ceil(most).next_multiple_of(threads.max(1));
    games.div_ceil(batches.max(1)).next_multiple_of(LANES).max(LANES)
}
