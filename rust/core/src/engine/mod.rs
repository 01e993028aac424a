//! The simulator: picks a method for a hall, and shares a range of games among threads.

mod counts;
mod paths;
mod worker;

use std::{ops::Range, panic::resume_unwind, sync::Mutex, thread};

pub use counts::tally::{PRIZE, Tally, add_credits};
use paths::index::Index;
use paths::lookup::Search;
use worker::{Batch, Worker};

use crate::{
    CardSet, Cpu, Pattern, Result, Stop,
    ball::BALLS,
    error::{filled, refuse, reserved},
    limits,
    random::vector::draws,
    vector::kernel::Kernel,
    vector::lanes::{Address, LANES, Table},
};

// Rough costs in nanoseconds with 512-bit vectors. They steer choices that never change a result.
const DRAW: f64 = 20.0;
const KERNEL_CYCLE: f64 = 0.0055;
const DEAL: f64 = 3.0;
const LOOKUP_GAME: f64 = 200.0;
const LOOKUP_PROBE: f64 = 2.0;
const LOOKUP_WINNER: f64 = 8.0;
const INDEX: f64 = 1_000_000.0;
const INDEX_CARD: f64 = 150.0;
/// The work that a thread takes at a time, and the least that is worth starting one for.
const BATCH: f64 = 500_000.0;

/// The cards in play.
#[derive(Clone)]
pub enum Hall {
    /// The same cards in every game.
    Fixed(CardSet),
    /// This many new random cards in every game.
    Fresh(usize),
}

/// A way to find the winners. Both give the same counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Path {
    /// Every card is visited, with a game in each byte lane.
    Lanes,
    /// Lines are looked up. Only for a fixed set and a pattern of lines.
    Lookup,
}

enum Method {
    Lanes(Vec<Address>),
    Deal(usize),
    Lookup(Index),
}

/// A hall and a pattern, ready to play any games of any seed.
pub struct Engine {
    cpu: Cpu,
    kernel: Kernel,
    method: Method,
    fixed_cards: usize,
    /// The rows of the table that are read: a card or two need only some of the balls.
    rows: Vec<usize>,
    /// Nanoseconds for a game, roughly.
    cost: f64,
}

impl Engine {
    /// Prepares the path that should be faster over this many games.
    pub fn new(hall: Hall, pattern: &Pattern, games: u64, cpu: Cpu, stop: &Stop) -> Result<Self> {
        if let Hall::Fixed(set) = &hall
            && Index::suits(pattern)
        {
            let cards = set.cards().len();
            let lanes = lanes_cost(cards, &Kernel::new(pattern, cpu), cpu);
            if (lanes - LOOKUP_GAME) * games as f64 > INDEX + INDEX_CARD * cards as f64 {
                let engine = Self::on_path(Path::Lookup, hall.clone(), pattern, cpu, stop)?;
                if engine.cost < lanes {
                    return Ok(engine);
                }
            }
        }
        Self::on_path(Path::Lanes, hall, pattern, cpu, stop)
    }

    /// Prepares the given path.
    pub fn on_path(
        path: Path,
        hall: Hall,
        pattern: &Pattern,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Self> {
        let kernel = Kernel::new(pattern, cpu);
        let (cards, fixed_cards) = match &hall {
            Hall::Fixed(set) => (set.cards().len(), set.cards().len()),
            Hall::Fresh(count) => (*count, 0),
        };
        limits::check_cards(cards)?;
        let lanes = lanes_cost(cards, &kernel, cpu);
        let mut rows: Vec<usize> = (0..BALLS).collect();
        let (method, cost) = match (path, hall) {
            (Path::Lanes, Hall::Fresh(_)) => {
                (Method::Deal(cards), lanes + DEAL * cpu.slowdown() * cards as f64)
            }
            (Path::Lanes, Hall::Fixed(set)) => {
                let mut addresses = reserved(cards)?;
                addresses.extend(set.cards().iter().map(Address::of));
                rows.retain(|&row| {
                    set.cards().iter().any(|card| card.0.contains(&(row as u8 + 1)))
                });
                (Method::Lanes(addresses), lanes)
            }
            (Path::Lookup, Hall::Fixed(set)) if Index::suits(pattern) => {
                let index = Index::new(&set, pattern, stop)?;
                let cost = lookup_cost(&index, cards, &rows, cpu, stop)?;
                (Method::Lookup(index), cost)
            }
            (Path::Lookup, _) => refuse!("the lookup needs a fixed set and a pattern of lines"),
        };
        Ok(Self { cpu, kernel, method, fixed_cards, rows, cost })
    }

    /// The path in use.
    pub fn path(&self) -> Path {
        if matches!(self.method, Method::Lookup(_)) { Path::Lookup } else { Path::Lanes }
    }

    /// A rough guess at the time that one thread takes for this many games.
    pub fn seconds(&self, games: u64) -> f64 {
        self.cost * 1e-9 * games.max(LANES as u64) as f64
    }

    /// Plays these games of a seed on at most `threads` threads, the caller's among them.
    pub fn play(
        &self,
        seed: u64,
        games: Range<u64>,
        threads: usize,
        keep: bool,
        stop: &Stop,
    ) -> Result<Tally> {
        if games.start > games.end || games.end > limits::GAMES {
            refuse!("games {games:?} are not within the limit of 10^15 games");
        }
        let kept = if keep { (games.end - games.start) as usize } else { 0 };
        let (mut calls, mut winners) = (filled(0, kept)?, filled(0, kept)?);
        let size = ((BATCH / self.cost) as u64).max(1).next_multiple_of(LANES as u64);
        let threads = (threads as u64).min((games.end - games.start) / size);
        let rest = Mutex::new(Batch { games, calls: &mut calls, winners: &mut winners });
        let work = || -> Result<Tally> {
            let mut worker = Worker::new(self)?;
            while let Some(batch) = next_batch(&rest, size) {
                worker.play(seed, batch, stop)?;
            }
            Ok(worker.tally)
        };
        // Threads end with the call, since a pool would hang in a forked child. If the system
        // refuses one, the others do its part.
        let tally: Result<Tally> = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            let mut tally: Tally = work()?;
            for helper in helpers {
                tally.add(&helper.join().unwrap_or_else(|panic| resume_unwind(panic))?);
            }
            Ok(tally)
        });
        Ok(Tally { game_calls: calls, game_winners: winners, ..tally? })
    }
}

/// Takes the games up to the next multiple of `size` off the front.
fn next_batch<'a>(rest: &Mutex<Batch<'a>>, size: u64) -> Option<Batch<'a>> {
    let mut rest = rest.lock().ok()?;
    let games = rest.games.start..rest.games.end.min((rest.games.start / size + 1) * size);
    rest.games.start = games.end;
    let kept = ..rest.calls.len().min((games.end - games.start) as usize);
    let (calls, winners) = (rest.calls.split_off_mut(kept)?, rest.winners.split_off_mut(kept)?);
    (!games.is_empty()).then_some(Batch { games, calls, winners })
}

fn lanes_cost(cards: usize, kernel: &Kernel, cpu: Cpu) -> f64 {
    (DRAW + KERNEL_CYCLE * (cards as f64 * kernel.cost() as f64)) * cpu.slowdown()
}

/// Counts the work in a trial block, since a set of near-equal cards has long games and many keys.
fn lookup_cost(index: &Index, cards: usize, rows: &[usize], cpu: Cpu, stop: &Stop) -> Result<f64> {
    let (mut search, mut table) = (Search::new(index, cpu)?, Table::default());
    draws(cpu, 0, 0, rows, &mut table);
    search.play(&table, u64::MAX, &mut Tally::new(cards)?, stop)?;
    let winners: f64 = search.endings.winners.iter().copied().map(f64::from).sum();
    Ok(LOOKUP_GAME + (LOOKUP_PROBE * search.probes as f64 + LOOKUP_WINNER * winners) / LANES as f64)
}
