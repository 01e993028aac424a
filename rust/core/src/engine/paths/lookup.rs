//! Small shapes in huge halls: ask which the called balls can form, and visit only the winners.
//!
//! The plan weighs the cost of the index against the length of the run, and plays a trial block,
//! since near-equal cards defeat it.

use fearless_simd::dispatch;

use super::{
    Endings, Field, PRIZE, Win, Winners, credit,
    formed::{AtFloor, Formed, Reached},
    index::Index,
};
use crate::{
    Cpu, Result, Stop,
    error::filled,
    vector::lanes::{LANES, Row, set_bits},
};

/// Games are followed until they have so many keys, whose holders are then fetched together.
const KEYS_AT_ONCE: usize = 256;

/// One thread's working memory.
pub(crate) struct Search<'a> {
    index: &'a Index,
    cpu: Cpu,
    formed: Formed<'a>,
    /// The games whose keys are there.
    followed: Vec<(usize, Reached)>,
    winners: Vec<u32>,
    /// The cards that have won before a next winner is sought.
    out: Vec<u32>,
    /// A bit for each card, clear between games.
    seen: Vec<u64>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(index: &'a Index, cpu: Cpu) -> Result<Self> {
        Ok(Self {
            index,
            cpu,
            formed: Formed::new(index),
            followed: Vec::with_capacity(LANES),
            winners: Vec::new(),
            out: Vec::new(),
            seen: filled(0, index.cards.div_ceil(64))?,
        })
    }

    /// The keys that have been looked up since this was last asked.
    pub(crate) fn take_probes(&mut self) -> u64 {
        std::mem::take(&mut self.formed.probes)
    }

    /// Plays a field.
    pub(in crate::engine) fn play(
        &mut self,
        field: &Field,
        endings: &mut Endings,
        winners: &mut Winners,
        stop: &Stop,
    ) -> Result<()> {
        dispatch!(self.cpu.level, simd => {
            for first in field.groups(LANES) {
                let table = field.tables.rows(field.first + first / LANES);
                self.formed.start(simd, table);
                let mut lanes = set_bits(field.bits(first, LANES)).peekable();
                while lanes.peek().is_some() {
                    stop.check()?;
                    self.followed.clear();
                    self.formed.count = 0;
                    while self.formed.count < KEYS_AT_ONCE && let Some(lane) = lanes.next() {
                        let floor = usize::from(field.floors[first + lane]);
                        let at_floor = if field.is_next { AtFloor::PutOut } else { AtFloor::Win };
                        self.followed.push((first + lane, self.formed.follow(table, lane, floor, at_floor)?));
                    }
                    self.index.fetch(&self.formed.held[..self.formed.count]);
                    let mut start = 0;
                    for at in 0..self.followed.len() {
                        let (game, reached) = self.followed[at];
                        let (call, count) = if field.is_next || !field.sizes.is_empty() {
                            self.win_among_some(field, table, game, start, reached, stop)?
                        } else {
                            (reached.call, self.find_winners(start, reached)?)
                        };
                        (endings.calls[game], endings.winners[game]) = (call as u8, count as u32);
                        hand_on(&self.winners[..count], game, call as u8, winners)?;
                        start = reached.end;
                    }
                }
            }
            Ok(())
        })
    }

    /// Puts the holders of a game's keys at the front of `self.winners`, each once, and counts them.
    #[inline(always)]
    fn find_winners(&mut self, start: usize, reached: Reached) -> Result<usize> {
        let count =
            self.index.holders_of(&self.formed.held[start..reached.end], &mut self.winners)?;
        if reached.call < self.index.keys.first_double {
            return Ok(count);
        }
        let count = keep_unseen(&mut self.winners[..count], self.index.cards, &mut self.seen);
        forget(&self.winners[..count], &mut self.seen);
        Ok(count)
    }

    /// The call and the winners where some cards are out: those that do not play in this game, or
    /// that have won before a next winner is sought. It goes on until another has won.
    fn win_among_some(
        &mut self,
        field: &Field,
        table: &[Row],
        game: usize,
        start: usize,
        mut reached: Reached,
        stop: &Stop,
    ) -> Result<(usize, usize)> {
        let size =
            field.sizes.get(game).map_or(usize::MAX, |&size| size as usize).min(self.index.cards);
        let out = self.index.holders_of(&self.formed.held[start..reached.fresh], &mut self.out)?;
        let out = keep_unseen(&mut self.out[..out], size, &mut self.seen);
        let others = self.formed.count;
        let (call, count) = loop {
            stop.check()?;
            let fresh = &self.formed.held[reached.fresh..reached.end];
            let count = self.index.holders_of(fresh, &mut self.winners)?;
            let count = keep_unseen(&mut self.winners[..count], size, &mut self.seen);
            self.formed.count = others;
            if count > 0 {
                break (reached.call, count);
            } else if out == size {
                break (field.floors[game].into(), 0);
            }
            reached = self.formed.follow(table, game % LANES, reached.call, AtFloor::Nothing)?;
        };
        forget(&self.out[..out], &mut self.seen);
        forget(&self.winners[..count], &mut self.seen);
        Ok((call, count))
    }
}

#[inline(always)]
fn hand_on(cards: &[u32], game: usize, call: u8, winners: &mut Winners) -> Result<()> {
    match winners {
        Winners::Credited(credits) if !cards.is_empty() => {
            let share = PRIZE / cards.len() as u64;
            for &card in cards {
                credit(&mut credits[card as usize], 1, share.into());
            }
        }
        Winners::Listed(list) if call <= list.last_call => {
            list.wins.try_reserve(cards.len())?;
            list.wins.extend(cards.iter().map(|&card| Win { game: game as u32, call, card }));
        }
        _ => {}
    }
    Ok(())
}

/// Moves to the front the cards below `size` that have not been seen, sees them, and counts them.
#[inline(always)]
fn keep_unseen(cards: &mut [u32], size: usize, seen: &mut [u64]) -> usize {
    let mut kept = 0;
    for at in 0..cards.len() {
        let card = cards[at] as usize;
        let (word, bit) = (&mut seen[card / 64], u64::from(card < size) << (card % 64));
        cards[kept] = card as u32;
        kept += usize::from(!*word & bit != 0);
        *word |= bit;
    }
    kept
}

#[inline(always)]
fn forget(cards: &[u32], seen: &mut [u64]) {
    for &card in cards {
        seen[card as usize / 64] = 0;
    }
}
