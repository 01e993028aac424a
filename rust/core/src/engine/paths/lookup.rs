//! Line games in huge halls: ask which lines the called balls can form, and visit only the winners.

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};

use super::{
    Endings, Field, List, PRIZE, Win, Winners, credit,
    index::{FREE, Index, KEYS, N, PER_COLUMN, QUADS, SHIFTS, VARIANT, column_key},
};
use crate::{
    Cpu, Result, Stop,
    error::filled,
    vector::lanes::{LANES, Row, Rows, set_bits},
};

const BALLS: usize = VARIANT.balls();
/// Two lines of a card that end on the same ball need at least this many calls.
const FIRST_DOUBLE: usize = 8;
/// The calls whose balls are found in the vector lanes. Few games in a huge hall last longer.
const EARLY: usize = 16;

/// A ball, counted from 0, as `16 * column + index`.
const fn spaced(ball: usize) -> u8 {
    (ball + ball / PER_COLUMN) as u8
}

/// One thread's working memory.
pub(crate) struct Search<'a> {
    index: &'a Index,
    cpu: Cpu,
    /// The [`spaced`] ball of each call. Rows past [`EARLY`] are filled when a game gets there.
    order: Rows<BALLS>,
    /// The keys that the balls of this game have formed and that some card holds. Few of
    /// them are columns, so there are fewer than [`QUADS`].
    formed: Vec<u32>,
    winners: Vec<u32>,
    /// The cards that have won before a next winner is sought.
    out: Vec<u32>,
    /// A bit for each card, clear between games.
    seen: Vec<u64>,
    /// The keys that have been looked up, as a measure of the work done.
    pub probes: u64,
}

impl<'a> Search<'a> {
    pub(crate) fn new(index: &'a Index, cpu: Cpu) -> Result<Self> {
        Ok(Self {
            index,
            cpu,
            order: Rows::default(),
            formed: filled(0, QUADS)?,
            winners: Vec::new(),
            out: Vec::new(),
            seen: filled(0, index.cards.div_ceil(64))?,
            probes: 0,
        })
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
                early_balls(simd, table, &mut self.order);
                for lane in set_bits(field.bits(first, LANES)) {
                    stop.check()?;
                    let game = first + lane;
                    let (call, count) = if field.is_next || !field.sizes.is_empty() {
                        self.win_among_some(field, table, game, winners.are_named())?
                    } else {
                        self.win(table, lane, field.floors[game].into())?
                    };
                    (endings.calls[game], endings.winners[game]) = (call as u8, count as u32);
                    match winners {
                        Winners::Counted => {}
                        Winners::Credited(credits) => {
                            let share = PRIZE / count as u64;
                            for &card in &self.winners[..count] {
                                credit(&mut credits[card as usize], 1, share.into());
                            }
                        }
                        Winners::Listed(list) => self.list(game, call as u8, count, list)?,
                    }
                }
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn list(&self, game: usize, call: u8, count: usize, list: &mut List) -> Result<()> {
        let cards = &self.winners[..if call <= list.last_call { count } else { 0 }];
        list.wins.try_reserve(cards.len())?;
        list.wins.extend(cards.iter().map(|&card| Win { game: game as u32, call, card }));
        Ok(())
    }

    /// The first call from the floor on by which a card has won, and the cards that have.
    #[inline(always)]
    fn win(&mut self, table: &[Row], lane: usize, floor: usize) -> Result<(usize, usize)> {
        let (call, formed, under_n) = self.first_win(table, lane, floor);
        Ok((call, self.find_winners(call, formed, under_n)?))
    }

    /// The same where some cards are out: those that do not play in this game, or that have won
    /// before a next winner is sought. It goes on call by call until another has won.
    fn win_among_some(
        &mut self,
        field: &Field,
        table: &[Row],
        game: usize,
        are_named: bool,
    ) -> Result<(usize, usize)> {
        let size = field.sizes.get(game).map_or(self.index.cards, |&size| size as usize);
        let floor = usize::from(field.floors[game]);
        let win_from = |search: &mut Self, call| -> Result<(usize, usize)> {
            let (call, count) = search.win(table, game % LANES, call)?;
            Ok((call, keep(&mut search.winners[..count], |card| (card as usize) < size)))
        };
        let (mut call, mut count) = win_from(self, floor)?;
        let earlier = if field.is_next && call == floor { count } else { 0 };
        self.out.clear();
        self.out.try_reserve(earlier)?;
        self.out.extend(&self.winners[..earlier]);
        while count == earlier && earlier < size {
            (call, count) = win_from(self, call + 1)?;
        }
        if are_named {
            self.out.sort_unstable();
            keep(&mut self.winners[..count], |card| self.out.binary_search(&card).is_err());
        }
        Ok((call, count - earlier))
    }

    /// The deciding call, the number of formed keys, and the called values under N.
    #[inline(always)]
    fn first_win(&mut self, table: &[Row], lane: usize, floor: usize) -> (usize, usize, u16) {
        let (needs, keys) = (&self.index.needs[..KEYS], &mut self.formed[..QUADS]);
        // The called balls, 16 bits for each column, and a bit for each column that has one.
        let (mut called, mut begun) = (0_u128, 1 << N);
        // The values under N that would complete a formed key.
        let (mut wanted, mut formed, mut probes) = (0, 0, 0);
        for call in 1..=BALLS {
            if call == EARLY + 1 {
                for (ball, calls) in table.iter().enumerate() {
                    self.order.0[usize::from(calls[lane]) - 1][lane] = spaced(ball);
                }
            }
            let ball = self.order.0[call - 1][lane];
            let (column, earlier) = (usize::from(ball / 16), (called >> (ball & !15)) as u16);
            called |= 1 << ball;
            begun |= 1 << column;
            let mut probe = |key: usize| {
                wanted |= needs[key];
                keys[formed % QUADS] = key as u32;
                formed += usize::from(needs[key] != 0);
                probes += 1;
            };
            let others = 4 - u32::from(column == N);
            if earlier.count_ones() >= others {
                let bit = 1 << (ball % 16);
                for_each_subset(earlier, others, |balls| probe(column_key(column, balls | bit)));
            }
            if begun == 0b11111 && column != N {
                // The quads that hold the new ball.
                let sides = called ^ u128::from(earlier) << (ball & !15);
                let side = |column: usize| set_bits(u64::from((sides >> (16 * column)) as u16));
                for b in side(0) {
                    for i in side(1) {
                        for g in side(3) {
                            for o in side(4) {
                                probe(
                                    b << SHIFTS[0]
                                        | i << SHIFTS[1]
                                        | g << SHIFTS[3]
                                        | o << SHIFTS[4],
                                );
                            }
                        }
                    }
                }
            }
            let under_n = (called >> (16 * N)) as u16 | 1 << FREE;
            if wanted & under_n != 0 && call >= floor {
                self.probes += probes;
                return (call, formed, under_n);
            }
        }
        unreachable!("every line is complete after the last ball")
    }

    /// Moves the formed keys that have a winner to the front, and counts them.
    #[inline(always)]
    fn keep_won_keys(&mut self, formed: usize, under_n: u16) -> usize {
        let mut won = 0;
        for at in 0..formed {
            let key = self.formed[at];
            self.formed[won] = key;
            won += usize::from(self.index.needs[key as usize] & under_n != 0);
        }
        won
    }

    /// Puts the winners at the front of `self.winners`, each once, and counts them.
    #[inline(always)]
    fn find_winners(&mut self, call: usize, formed: usize, under_n: u16) -> Result<usize> {
        let won = self.keep_won_keys(formed, under_n);
        let (keys, mut count) = (&self.formed[..won], 0);
        self.index.fetch(keys);
        for &key in keys {
            let holders = self.index.holders_of(key);
            if let Some(lacking @ 1..) = (count + holders.len()).checked_sub(self.winners.len()) {
                self.winners.try_reserve(lacking)?;
                self.winners.resize(count + holders.len(), 0);
            }
            for holder in holders {
                self.winners[count] = holder >> 4;
                count += usize::from(under_n >> (holder & 15) & 1);
            }
        }
        if call < FIRST_DOUBLE {
            return Ok(count);
        }
        let mut distinct = 0;
        for at in 0..count {
            let card = self.winners[at];
            let (word, bit) = (&mut self.seen[card as usize / 64], 1 << (card % 64));
            self.winners[distinct] = card;
            distinct += usize::from(*word & bit == 0);
            *word |= bit;
        }
        self.winners[..distinct].iter().for_each(|&card| self.seen[card as usize / 64] = 0);
        Ok(distinct)
    }
}

/// Moves the wanted cards to the front, and counts them.
fn keep(cards: &mut [u32], is_wanted: impl Fn(u32) -> bool) -> usize {
    let mut kept = 0;
    for at in 0..cards.len() {
        cards[kept] = cards[at];
        kept += usize::from(is_wanted(cards[kept]));
    }
    kept
}

/// Turns "the call of each ball" into "the ball of each call", for the first [`EARLY`] calls.
#[inline(always)]
fn early_balls<S: Simd>(simd: S, table: &[Row], order: &mut Rows<BALLS>) {
    for first in (0..EARLY).step_by(8) {
        let mut found = [u8x64::splat(simd, 0); 8];
        for (ball, calls) in table[..BALLS].iter().enumerate() {
            let calls = u8x64::load_array_ref(simd, calls) - first as u8;
            for (call, found) in (1..).zip(&mut found) {
                *found = calls.simd_eq(call).select(u8x64::splat(simd, spaced(ball)), *found);
            }
        }
        for (found, row) in found.iter().zip(&mut order.0[first..]) {
            found.store_array(row);
        }
    }
}

/// Visits each subset of `size` bits of `set`.
fn for_each_subset(set: u16, size: u32, mut visit: impl FnMut(u16)) {
    let mut subset = set;
    while subset != 0 {
        if subset.count_ones() == size {
            visit(subset);
        }
        subset = (subset - 1) & set;
    }
}
