//! One thread's part of a run: draws a batch of rounds, and finds how each stage ends.
//!
//! The games of a night lie side by side in the stream, so for a fixed set their lanes are first
//! sorted into a table for each game.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*};

use super::{
    Engine, Path,
    paths::{
        Endings, Field, Winners,
        bisection::Bisection,
        fresh::Fresh,
        lookup::Search,
        pace::Pace,
        race::Race,
        sieve::{Play, Sieve},
    },
};
use crate::{
    Result, Stop, Turn,
    error::filled,
    random::{Seed, vector::draws},
    vector::lanes::{LANES, Row, Table, Tables},
};

pub(super) struct Walk<'a> {
    engine: &'a Engine,
    /// The blocks of rounds that a batch can have.
    blocks: usize,
    /// The draws of the batch: for each game of a round, a table for each block of rounds.
    tables: Tables,
    /// Whether those hold only the places at which the balls were put in, which are quicker to make.
    holds_places: bool,
    /// The draws of one block of rounds, as the stream makes them: game after game.
    mixed: Option<Tables>,
    /// The floors of a stage that waits for no other, which are 0 unless its draws are given.
    floors: Vec<u8>,
    /// For each game, what takes the place of those floors if it starts with balls out.
    pre_called: Vec<Option<Vec<u8>>>,
    /// For each round of the batch, how many of a fixed set play. It is empty if all do.
    sizes: Vec<u32>,
    race: Race,
    bisection: Option<Bisection<'a>>,
    sieve: Option<Sieve<'a>>,
    /// For each stage.
    paces: Vec<Pace>,
    /// For each goal that has an index.
    searches: Vec<Option<Search<'a>>>,
    fresh: Option<Fresh<'a>>,
    /// For each stage, from the first round of the batch's first block.
    pub endings: Vec<Endings>,
}

impl<'a> Walk<'a> {
    /// Takes the memory for batches of this many rounds, which is a number of whole blocks.
    pub(super) fn new(engine: &'a Engine, rounds: usize) -> Result<Self> {
        let (is_fresh, games, balls) =
            (engine.addresses.is_empty(), engine.games.len(), engine.variant.balls());
        let blocks = if is_fresh { 0 } else { rounds / LANES };
        let indexes = engine.goals.iter().map(|goal| goal.index.as_ref());
        let search =
            |index: Option<_>| index.map(|index| Search::new(index, engine.cpu)).transpose();
        let floors_from = |&call: &u8| (call > 0).then(|| filled(call, rounds)).transpose();
        Ok(Self {
            engine,
            blocks,
            tables: Tables::new(blocks * games, balls)?,
            holds_places: false,
            mixed: (games > 1 && !is_fresh).then(|| Tables::new(games, balls)).transpose()?,
            floors: filled(0, rounds)?,
            pre_called: engine.pre_called.iter().map(floors_from).collect::<Result<_>>()?,
            sizes: Vec::new(),
            race: Race::new(engine.cpu),
            bisection: (engine.bisected_stages() > 0)
                .then(|| Bisection::new(&engine.addresses, balls, engine.cpu))
                .transpose()?,
            sieve: engine
                .is_sieved()
                .then(|| Sieve::new(&engine.addresses, balls, engine.cpu))
                .transpose()?,
            paces: engine
                .stages
                .iter()
                .map(|stage| {
                    Pace::new(if let Path::Sieve(at) | Path::Pairs(at) = stage.path {
                        at
                    } else {
                        None
                    })
                })
                .collect(),
            searches: indexes.map(search).collect::<Result<_>>()?,
            fresh: is_fresh.then(|| Fresh::new(engine)).transpose()?,
            endings: engine.stages.iter().map(|_| Endings::new(rounds)).collect::<Result<_>>()?,
        })
    }

    /// The same for a caller that neither gives draws nor reads them.
    pub(super) fn for_endings(engine: &'a Engine, rounds: usize) -> Result<Self> {
        let holds_places = engine.bisected_stages() == engine.stages.len();
        Ok(Self { holds_places, ..Self::new(engine, rounds)? })
    }

    /// Plays these rounds, and returns their places in [`Self::endings`].
    pub(super) fn play(
        &mut self,
        seed: u64,
        rounds: Range<u64>,
        winners: &mut Winners,
        stop: &Stop,
    ) -> Result<Range<usize>> {
        let blocks = rounds.start / LANES as u64..rounds.end.div_ceil(LANES as u64);
        let first = blocks.start * LANES as u64;
        let played = (rounds.start - first) as usize..(rounds.end - first) as usize;
        if let Some(fresh) = &mut self.fresh {
            fresh.play(seed, rounds, first, &mut self.endings, stop)?;
            return Ok(played);
        }
        self.draw(seed, blocks, stop)?;
        self.judge(played.clone(), winners, stop)?;
        Ok(played)
    }

    /// The rounds that a batch can have.
    pub(super) fn room(&self) -> usize {
        self.floors.len()
    }

    /// From now on, the rounds of a batch are played by only so many cards of a fixed set, from the
    /// first.
    pub(super) fn limit_cards(&mut self, sizes: impl Iterator<Item = u32>) {
        self.sizes.clear();
        self.sizes.extend(sizes);
        self.sizes.resize(self.room(), u32::MAX);
    }

    /// For a round of one game with a draw of the caller's own: holds it up until a call, and
    /// returns the table and the lane in which to write the call of each ball.
    pub(super) fn give(&mut self, round: usize, floor: u8) -> (&mut [Row], usize) {
        self.floors[round] = floor;
        (self.tables.rows_mut(round / LANES), round % LANES)
    }

    /// For rounds of one game with draws of the caller's own: the table of a block of them.
    pub(super) fn table(&mut self, block: usize) -> &mut [Row] {
        self.tables.rows_mut(block)
    }

    /// The same from one round's lane on.
    #[inline]
    pub(super) fn draw_of(&self, round: usize) -> Table<'_> {
        self.tables.at(round / LANES, round % LANES)
    }

    /// Finds the endings of these places of a batch whose draws are made.
    pub(super) fn judge(
        &mut self,
        played: Range<usize>,
        winners: &mut Winners,
        stop: &Stop,
    ) -> Result<()> {
        let engine = self.engine;
        for (game, stages) in engine.games.iter().enumerate() {
            let start = self.pre_called[game].as_ref().unwrap_or(&self.floors);
            for at in stages.clone() {
                let (earlier, rest) = self.endings.split_at_mut(at);
                let (stage, endings) = (&engine.stages[at], &mut rest[0]);
                let field = Field {
                    tables: &self.tables,
                    first: game * self.blocks,
                    holds_places: self.holds_places,
                    played: played.clone(),
                    floors: floors_after(&earlier[stages.start..], stage.turn, start),
                    is_next: stage.turn == Turn::NextWinner,
                    sizes: &self.sizes,
                };
                let (kernel, pairs) =
                    (&engine.goals[stage.goal].kernel, engine.goals[stage.goal].pairs.as_ref());
                let (pace, search) = (&mut self.paces[at], &mut self.searches[stage.goal]);
                match (stage.path, &mut self.bisection, &mut self.sieve, search) {
                    (Path::Bisection, Some(bisection), ..) => {
                        bisection.play(kernel, pace, &field, endings, winners, stop)?
                    }
                    (Path::Sieve(_) | Path::Pairs(_), _, Some(sieve), _) => {
                        let mut play = Play { kernel, pairs, race: &mut self.race, winners, stop };
                        sieve.play(&mut play, pace, &field, endings)?;
                    }
                    (Path::Lookup, .., Some(search)) => {
                        search.play(&field, endings, winners, stop)?
                    }
                    _ => {
                        self.race.play(kernel, &engine.addresses, &field, endings, winners, stop)?
                    }
                }
            }
        }
        Ok(())
    }

    /// The games of one stage, as the last batch left them.
    pub(super) fn field(&self, game: usize, stage: usize) -> Field<'_> {
        let earlier = &self.endings[self.engine.games[game].start..stage];
        let turn = self.engine.stages[stage].turn;
        Field {
            tables: &self.tables,
            first: game * self.blocks,
            holds_places: self.holds_places,
            played: 0..self.room(),
            floors: floors_after(
                earlier,
                turn,
                self.pre_called[game].as_ref().unwrap_or(&self.floors),
            ),
            is_next: turn == Turn::NextWinner,
            sizes: &self.sizes,
        }
    }

    /// Makes the draws of these blocks of rounds.
    pub(super) fn draw(&mut self, seed: u64, blocks: Range<u64>, stop: &Stop) -> Result<()> {
        let Engine { cpu, variant, ref rows, ref games, .. } = *self.engine;
        let (seed, games) = (Seed { seed, variant }, games.len());
        let every_row: Vec<usize> = (0..variant.balls()).collect();
        let (called, kept) =
            if self.holds_places { (&[][..], &every_row) } else { (&rows[..], rows) };
        for (at, block) in blocks.enumerate() {
            stop.check()?;
            let Some(mixed) = &mut self.mixed else {
                draws(cpu, seed, block, called, self.tables.rows_mut(at));
                continue;
            };
            for part in 0..games {
                draws(cpu, seed, block * games as u64 + part as u64, called, mixed.rows_mut(part));
            }
            let places = (at..self.blocks * games).step_by(self.blocks);
            dispatch!(cpu.level, simd => sort_by_game(simd, mixed, kept, places, &mut self.tables));
        }
        Ok(())
    }
}

/// The floors of a stage, from the earlier stages of its game or else from the start.
fn floors_after<'a>(earlier: &'a [Endings], turn: Turn, start: &'a [u8]) -> &'a [u8] {
    match earlier.last() {
        Some(last) if turn != Turn::Together => &last.calls,
        _ => start,
    }
}

/// Turns the lanes of 64 rounds from "by round, then by game" into one table for each game.
///
/// A riffle of `64 * games` lanes doubles each one's place, modulo one less than their number. Six
/// of them take place `round * games + game` to `64 * game + round`.
#[inline(always)]
fn sort_by_game<S: Simd>(
    simd: S,
    mixed: &Tables,
    rows: &[usize],
    places: impl ExactSizeIterator<Item = usize> + Clone,
    tables: &mut Tables,
) {
    // Several balls go together, so that no load waits for the store just before it.
    const TOGETHER: usize = 15;
    let (width, size) = (S::u8s::LEN, places.len() * LANES);
    let room = size + LANES;
    let (mut from, mut to) = (vec![0; TOGETHER * room], vec![0; TOGETHER * room]);
    for rows in rows.chunks(TOGETHER) {
        for (&row, lanes) in rows.iter().zip(from.chunks_exact_mut(room)) {
            for (part, lanes) in lanes[..size].as_chunks_mut().0.iter_mut().enumerate() {
                *lanes = mixed.rows(part)[row];
            }
        }
        for _ in 0..LANES.ilog2() {
            for (from, to) in from.chunks_exact(room).zip(to.chunks_exact_mut(room)) {
                let halves = from.chunks_exact(width).zip(from[size / 2..].chunks_exact(width));
                for ((a, b), to) in halves.zip(to.chunks_exact_mut(2 * width)) {
                    let (low, high) =
                        S::u8s::from_slice(simd, a).interleave(S::u8s::from_slice(simd, b));
                    low.store_slice(&mut to[..width]);
                    high.store_slice(&mut to[width..]);
                }
            }
            (from, to) = (to, from);
        }
        for (&row, lanes) in rows.iter().zip(from.chunks_exact(room)) {
            for (place, lanes) in places.clone().zip(lanes.as_chunks().0) {
                tables.rows_mut(place)[row] = *lanes;
            }
        }
    }
}
