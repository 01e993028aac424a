//! The winners of one vector of games, as a bit for each card and game.

use fearless_simd::{Simd, prelude::*};

use super::{Credit, Endings, Field, List, PRIZE, Win, Winners, credit};
use crate::{
    Cpu, Result,
    error::filled,
    vector::{
        kernel::eighths_won,
        lanes::{
            LANES, Row, Tables, add_bytes, eighth, eighth_of_digits, put_eighth, set_bits, vector,
        },
    },
};

pub(super) struct Won {
    cards: usize,
    /// A vector for each card, end to end.
    bits: Tables,
    /// The winners of each game, once they are counted.
    pub counts: Vec<u32>,
    /// The games with any winner, with just one, and with just two.
    ended: Row,
    sole: Row,
    paired: Row,
    /// For each card, a bit for each eighth of the vector with a win to hand on by itself.
    eighths: Vec<u8>,
}

impl Won {
    pub(super) fn new(cards: usize, cpu: Cpu) -> Result<Self> {
        let (bits, counts) = (Tables::for_output(cards)?, filled(0, 8 * cpu.width())?);
        let ([ended, sole, paired], eighths) =
            ([[0; LANES]; 3], filled(0, cards.next_multiple_of(8))?);
        Ok(Self { cards, bits, counts, ended, sole, paired, eighths })
    }

    #[inline(always)]
    fn each<S: Simd>(&self) -> impl Iterator<Item = &[u8]> {
        self.bits.rows(0).as_flattened().chunks_exact(S::u8s::LEN).take(self.cards)
    }

    /// Gives each card new bits, from its own and those in a table like it.
    #[inline(always)]
    fn merge<S: Simd>(&mut self, simd: S, other: &Tables, new: impl Fn(S::u8s, S::u8s) -> S::u8s) {
        let size = self.cards * S::u8s::LEN;
        let own = self.bits.rows_mut(0).as_flattened_mut()[..size].chunks_exact_mut(S::u8s::LEN);
        for (own, other) in own.zip(other.rows(0).as_flattened().chunks_exact(S::u8s::LEN)) {
            new(vector(simd, own), vector(simd, other)).store_slice(own);
        }
    }

    /// Lets each card be a winner of all the games from `first` on that it plays in.
    #[inline(always)]
    pub(super) fn start<S: Simd>(&mut self, simd: S, field: &Field, first: usize) {
        let width = S::u8s::LEN;
        let bits = &mut self.bits.rows_mut(0).as_flattened_mut()[..self.cards * width];
        bits.fill(u8::MAX);
        if field.sizes.is_empty() {
            return;
        }
        // The first card that does not play in a game is put out of it, and the later ones follow.
        for (game, &size) in field.sizes[first..field.played.end].iter().enumerate() {
            if (size as usize) < self.cards {
                bits[size as usize * width + game / 8] &= !(1 << (game % 8));
            }
        }
        let mut plays = S::u8s::splat(simd, u8::MAX);
        for card in bits.chunks_exact_mut(width) {
            plays &= vector(simd, card);
            plays.store_slice(card);
        }
    }

    /// Puts each card out of the games that it has won in this table.
    #[inline(always)]
    pub(super) fn put_out<S: Simd>(&mut self, simd: S, tried: &Tables) {
        self.merge(
            simd,
            tried,
            #[inline(always)]
            |own, tried| own & !tried,
        );
    }

    /// The games in which a card that may still be a winner has won in this table.
    #[inline(always)]
    pub(super) fn any_of<S: Simd>(&self, simd: S, tried: &Tables) -> Row {
        let (mut any, mut row) = (S::u8s::splat(simd, 0), [0; LANES]);
        for (own, tried) in
            self.each::<S>().zip(tried.rows(0).as_flattened().chunks_exact(S::u8s::LEN))
        {
            any |= vector(simd, own) & vector(simd, tried);
        }
        any.store_slice(&mut row[..S::u8s::LEN]);
        row
    }

    /// In these games, keeps only the cards that have won in this table.
    #[inline(always)]
    pub(super) fn narrow<S: Simd>(&mut self, simd: S, tried: &Tables, games: S::u8s) {
        self.merge(
            simd,
            tried,
            #[inline(always)]
            |own, tried| own & (tried | !games),
        );
    }

    /// Counts the winners of these games. Three vectors hold the low bits of all the counts.
    #[inline(always)]
    pub(super) fn count<S: Simd>(&mut self, simd: S, games: S::u8s) {
        let (width, none) = (S::u8s::LEN, S::u8s::splat(simd, 0));
        let (mut planes, mut crowded) = ([none; 3], none);
        self.counts.fill(0);
        for card in self.bits.rows(0).as_flattened().chunks_exact(width).take(self.cards) {
            let mut carry = vector(simd, card) & games;
            for plane in &mut planes {
                (*plane, carry) = (*plane ^ carry, *plane & carry);
            }
            if eighths_won::<S>(carry) != 0 {
                crowded |= carry;
                for (at, &word) in carry.bitcast::<S::u64s>().as_slice().iter().enumerate() {
                    set_bits(word).for_each(|bit| self.counts[64 * at + bit] += 8);
                }
            }
        }
        for (at, counts) in self.counts.chunks_exact_mut(width).enumerate() {
            add_bytes::<S>(counts, eighth_of_digits(simd, &planes, at));
        }
        let few = !(planes[2] | crowded);
        games.store_slice(&mut self.ended[..width]);
        (few & planes[0] & !planes[1]).store_slice(&mut self.sole[..width]);
        (few & planes[1] & !planes[0]).store_slice(&mut self.paired[..width]);
    }

    /// Hands on the counted winners of the games from `first` on.
    #[inline(always)]
    pub(super) fn hand_on<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        endings: &Endings,
        winners: &mut Winners,
    ) -> Result<()> {
        match winners {
            Winners::Counted => {}
            Winners::Credited(credits) => self.credit(simd, credits),
            Winners::Listed(list) => self.list(simd, first, endings, list)?,
        }
        Ok(())
    }

    /// Sole wins and ties of two are credited by counting bits, and only larger ties one by one.
    #[inline(always)]
    fn credit<S: Simd>(&mut self, simd: S, credits: &mut [Credit]) {
        let (sole, paired) = (vector(simd, &self.sole), vector(simd, &self.paired));
        for (card, sum) in self.each::<S>().zip(credits.iter_mut()) {
            let card = vector(simd, card);
            let (alone, halves) = (ones::<S>(card & sole), ones::<S>(card & paired));
            credit(sum, alone + halves, u128::from(2 * alone + halves) * u128::from(PRIZE / 2));
        }
        let others = vector(simd, &self.ended) & !(sole | paired);
        self.each_win(
            simd,
            others,
            #[inline(always)]
            |card, _, count| {
                credit(&mut credits[card], 1, (PRIZE / u64::from(count)).into());
            },
        );
    }

    #[inline(always)]
    fn list<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        endings: &Endings,
        list: &mut List,
    ) -> Result<()> {
        let (width, mut listed, mut count) = (S::u8s::LEN, [0; LANES], 0);
        for at in 0..8 {
            let mut bits = 0;
            for lane in set_bits(eighth::<S>(&self.ended, at)) {
                let is_listed = endings.calls[first + at * width + lane] <= list.last_call;
                bits |= u64::from(is_listed) << lane;
                count += usize::from(is_listed) * self.counts[at * width + lane] as usize;
            }
            put_eighth::<S>(&mut listed, at, bits);
        }
        list.wins.try_reserve(count)?;
        self.each_win(
            simd,
            vector(simd, &listed),
            #[inline(always)]
            |card, game, _| {
                let call = endings.calls[first + game];
                list.wins.push(Win { game: (first + game) as u32, call, card: card as u32 });
            },
        );
        Ok(())
    }

    /// Visits each win in these games: its card, its game, and the number of that game's winners.
    #[inline(always)]
    fn each_win<S: Simd>(
        &mut self,
        simd: S,
        games: S::u8s,
        mut visit: impl FnMut(usize, usize, u32),
    ) {
        let (width, bits) = (S::u8s::LEN, self.bits.rows(0).as_flattened());
        for (card, eighths) in bits.chunks_exact(width).zip(&mut self.eighths[..self.cards]) {
            *eighths = eighths_won::<S>(vector(simd, card) & games);
        }
        for (first, eighths) in (0..).step_by(8).zip(self.eighths.as_chunks().0) {
            for bit in set_bits(u64::from_le_bytes(*eighths)) {
                let (card, at) = (first + bit / 8, bit % 8);
                let wins =
                    eighth::<S>(&bits[card * width..], at) & eighth::<S>(games.as_slice(), at);
                for game in set_bits(wins).map(|lane| at * width + lane) {
                    visit(card, game, self.counts[game]);
                }
            }
        }
    }
}

/// The bits that are set.
#[inline(always)]
fn ones<S: Simd>(bits: S::u8s) -> u64 {
    bits.bitcast::<S::u64s>().as_slice().iter().map(|word| u64::from(word.count_ones())).sum()
}
