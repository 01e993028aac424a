//! The sieve: asks "has it won by call T?" with one bit for each game, and races only those that have.
//!
//! A vector then holds eight times the games, and about three cards a game pass. Games with no
//! winner by T are copied into a pool, and sieved again with a later call. T only steers the work.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};

use super::{
    Endings, Field, Winners,
    pace::Pace,
    pairs::Pairs,
    pool::Pool,
    race::{HEAT, Race},
    shortlist::Shortlist,
};
use crate::{
    Cpu, Result, Stop,
    error::filled,
    vector::{
        kernel::Kernel,
        lanes::{Address, LANES, Tables, set_bits},
    },
};

/// The games whose bits fill a row.
pub(crate) const SHEAF: usize = 8 * LANES;
/// The cards that stay in the first-level cache while each vector of a sheaf passes them.
const CARDS_AT_ONCE: usize = 250;
/// Entrants that are this many cards apart lie too far for the CPU to fetch them ahead by itself.
const SPARSE: usize = 8;

/// One thread's working memory.
pub(crate) struct Sieve<'a> {
    cpu: Cpu,
    cards: &'a [Address],
    /// For each ball, a bit for each game of a sheaf: is it out by the threshold?
    out: Tables,
    /// The same for pairs of balls, once a stage needs it.
    both_out: Option<Tables>,
    /// For each vector of a sheaf and each card: a bit for each eighth in which it has won a game.
    passed: Vec<Vec<u8>>,
    /// The cards that passed in one vector, and their bytes of `passed`.
    shortlist: Shortlist,
    /// The cards in the race of one eighth, and the addresses of a heat of them.
    entrants: Vec<u32>,
    heat: Vec<&'a Address>,
    /// The games of the last sweep that had no winner by its threshold.
    open: Vec<usize>,
    pool: Option<Box<Pool>>,
}

/// What a sweep plays with.
pub(in crate::engine) struct Play<'a, 'w> {
    pub kernel: &'a Kernel,
    pub pairs: Option<&'a Pairs>,
    pub race: &'a mut Race,
    pub winners: &'a mut Winners<'w>,
    pub stop: &'a Stop,
}

impl<'a> Sieve<'a> {
    pub(crate) fn new(cards: &'a [Address], balls: usize, cpu: Cpu) -> Result<Self> {
        let passed =
            (0..LANES / cpu.width()).map(|_| filled(0, cards.len().next_multiple_of(LANES)));
        Ok(Self {
            cpu,
            cards,
            out: Tables::new(1, balls)?,
            both_out: None,
            passed: passed.collect::<Result<_>>()?,
            shortlist: Shortlist::default(),
            entrants: Vec::new(),
            heat: Vec::with_capacity(HEAT),
            open: Vec::new(),
            pool: None,
        })
    }

    /// Plays a field.
    pub(in crate::engine) fn play(
        &mut self,
        play: &mut Play,
        pace: &mut Pace,
        field: &Field,
        endings: &mut Endings,
    ) -> Result<()> {
        // The first threshold comes from one vector of real games, so no trial is thrown away.
        let (start, end, width) = (field.played.start, field.played.end, play.race.width);
        let rest =
            if pace.games() == 0 { (start + 1).next_multiple_of(width).min(end) } else { start };
        if rest > start {
            let first = Field { played: start..rest, ..*field };
            self.sweep(play, &first, 0, endings)?;
            pace.observe(&first, endings);
        }
        let (field, mut threshold) =
            (Field { played: rest..end, ..*field }, pace.threshold(self.cards.len()));
        self.sweep(play, &field, threshold, endings)?;
        let mut games = std::mem::take(&mut self.open);
        while !games.is_empty() {
            threshold = pace.after(threshold);
            let mut pool = Pool::of(self.pool.take(), &field, &games, self.cpu)?;
            let Pool { tables, floors, sizes, endings: found } = &mut *pool;
            let listed = if let Winners::Listed(list) = play.winners { list.wins.len() } else { 0 };
            self.sweep(
                play,
                &Field { tables, first: 0, played: 0..games.len(), floors, sizes, ..field },
                threshold,
                found,
            )?;
            for (at, &game) in games.iter().enumerate() {
                (endings.calls[game], endings.winners[game]) = (found.calls[at], found.winners[at]);
            }
            if let Winners::Listed(list) = play.winners {
                for win in &mut list.wins[listed..] {
                    win.game = games[win.game as usize] as u32;
                }
            }
            games = self.open.iter().map(|&at| games[at]).collect();
            self.pool = Some(pool);
        }
        pace.observe(&field, endings);
        Ok(())
    }

    /// Finds the cards that pass in these games of a sheaf.
    fn pass(&mut self, play: &Play, games: Range<usize>) -> Result<()> {
        if let Some(pairs) = play.pairs {
            let table = self.both_out.take().map_or_else(Pairs::table, Ok)?;
            pairs.sieve(self.cpu, self.out.rows(0), self.both_out.insert(table), &mut self.passed);
            return play.stop.check();
        }
        let width = play.race.width;
        for (first, cards) in (0..).step_by(CARDS_AT_ONCE).zip(self.cards.chunks(CARDS_AT_ONCE)) {
            play.stop.check()?;
            for at in games.start / (8 * width)..games.end.div_ceil(8 * width) {
                play.kernel.passes(
                    self.out.at(0, at * width),
                    cards,
                    &mut self.passed[at][first..],
                );
            }
        }
        Ok(())
    }

    /// Ends the games that have a winner by their deadline, and lists the others.
    fn sweep(
        &mut self,
        play: &mut Play,
        field: &Field,
        threshold: u8,
        endings: &mut Endings,
    ) -> Result<()> {
        let width = play.race.width;
        self.open.clear();
        // One vector of bytes costs the same as one of bits, and leaves nothing open.
        if field.groups(width).count() <= 1 {
            return play.race.play(
                play.kernel,
                self.cards,
                field,
                endings,
                play.winners,
                play.stop,
            );
        }
        for sheaf in field.groups(SHEAF) {
            dispatch!(self.cpu.level, simd => balls_out(simd, field, sheaf, threshold, &mut self.out));
            let games = field.played.start.max(sheaf)..field.played.end.min(sheaf + SHEAF);
            self.pass(play, games.start - sheaf..games.end - sheaf)?;
            for game in (Field { played: games, ..*field }).groups(width) {
                let eighth = (game - sheaf) / width;
                let entered = dispatch!(self.cpu.level, simd => {
                    if eighth.is_multiple_of(8) || game <= field.played.start {
                        self.shortlist.fill(simd, &self.passed[eighth / 8])?;
                    }
                    self.shortlist.pick(simd, eighth % 8, &mut self.entrants)
                })?;
                let place = |at: usize| self.entrants[at] as usize;
                play.race.start(&field.floors[game..]);
                for heat in self.entrants[..entered].chunks(HEAT) {
                    play.stop.check()?;
                    self.heat.clear();
                    self.heat.extend(heat.iter().map(|&card| &self.cards[card as usize]));
                    if entered * SPARSE < self.cards.len() {
                        Address::fetch(&self.heat);
                    }
                    let are_named = play.winners.are_named();
                    play.race.enter(play.kernel, field, game, &self.heat, are_named, place)?;
                }
                let (played, ended) =
                    (field.bits(game, width), play.race.ended_by(field, threshold));
                if field.is_next {
                    play.race.end_without_winners();
                }
                play.race.finish(game, played & ended, endings, play.winners, place)?;
                self.open.extend(set_bits(played & !ended).map(|lane| game + lane));
            }
        }
        Ok(())
    }
}

/// For each ball, a bit for each game of a sheaf in which it is out by the deadline.
#[inline(always)]
fn balls_out<S: Simd>(simd: S, field: &Field, sheaf: usize, threshold: u8, out: &mut Tables) {
    for (block, game) in (sheaf..field.played.end.min(sheaf + SHEAF)).step_by(LANES).enumerate() {
        let floors = u8x64::from_slice(simd, &field.floors[game..][..LANES]);
        let after = (field.deadlines(floors, threshold) + 1).cast_signed();
        let calls = field.tables.rows(field.first + game / LANES);
        for (bits, calls) in out.rows_mut(0).iter_mut().zip(calls) {
            let is_out = after.simd_gt(u8x64::load_array_ref(simd, calls).cast_signed());
            bits.as_chunks_mut().0[block] = is_out.to_bitmask().to_le_bytes();
        }
    }
}
