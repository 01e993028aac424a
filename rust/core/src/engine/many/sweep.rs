//! Brings all the cards of a hall past one block of games, a hand at a time.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x64};

use super::{Games, Source, given::Rest, source::Reader};
use crate::{
    Hall, Result,
    engine::threads::{each_task, even_batch},
    random::{Purpose, Seed, vector::Dealer},
    vector::{
        kernel::Asker,
        lanes::{Address, LANES, Row, Rows, Tables, add_bytes, counted, opaque_one, vector},
        wide::SIDE,
    },
};

/// The cards of a hand, few enough for the first-level cache and for a byte to count them.
pub(super) const HAND: usize = 15 * SIDE;
/// The same for new cards, each of which takes a row for every slot.
const DEALT: usize = SIDE;
/// The cards by games that a thread takes at a time. Their answers are a huge page of memory, so
/// that no two threads clear the same.
const ANSWERS: usize = 1 << 20;
/// The limits that [`Answers::add_at_most`] is fastest with, or with a multiple.
pub(super) const TOGETHER: usize = 4;

/// Some cards, as the kernel reads them.
pub(super) struct Hand<'a> {
    /// The place of the first in the hall.
    pub first: usize,
    pub cards: &'a [&'a Address],
    pub table: &'a Tables,
}

/// One thread's working memory.
pub(super) struct Sweep<'a> {
    games: &'a Games<'a>,
    reader: Reader<'a>,
    /// All the cards of a set, or the places of a hand of new ones in `dealt`.
    cards: &'a [&'a Address],
    dealt: Tables,
    block: u64,
    /// What the kernel is to read of each ball: at first its call.
    pub balls: Tables,
}

impl Games<'_> {
    /// The games that a thread takes at a time, in whole blocks.
    pub(super) fn batch(&self) -> usize {
        let most = ANSWERS.div_ceil(self.cards().max(1));
        even_batch(self.source.count(), most, self.workers.threads)
    }

    /// The rows in the table of a hand.
    pub(super) fn hand_rows(&self) -> usize {
        match self.hall {
            Hall::Fixed(_) => self.pattern.variant().balls(),
            Hall::Fresh(_) => DEALT * self.pattern.variant().slots(),
        }
    }

    /// Shares out tasks among threads, each with a sweep and with other memory from `start`.
    pub(super) fn sweep<Task, Memory, T: Send>(
        &self,
        tasks: impl ExactSizeIterator<Item = Task> + Send,
        start: impl Fn() -> Result<Memory> + Sync,
        work: impl Fn(&mut Sweep, &mut Memory, Task) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (stop, variant) = (self.workers.stop, self.pattern.variant());
        let addresses = match self.hall {
            Hall::Fixed(set) => stop.collect(set.cards().iter().map(Address::of))?,
            Hall::Fresh(_) => {
                (0..DEALT).map(|card| Address::in_rows(card * variant.slots())).collect()
            }
        };
        let cards = &stop.collect(addresses.iter())?;
        let start = || {
            let (dealt, balls) =
                (Tables::new(1, self.hand_rows())?, Tables::new(1, variant.balls())?);
            let reader = Reader::new(self, Rest::Never);
            Ok((Sweep { games: self, reader, cards, dealt, block: 0, balls }, start()?))
        };
        each_task(self.workers.threads, tasks, start, |(sweep, memory), task| {
            work(sweep, memory, task)
        })
    }
}

impl<'a> Sweep<'a> {
    /// Turns to these games, which are of one block, and returns their lanes.
    pub(super) fn load(&mut self, games: &Range<usize>) -> Result<Range<usize>> {
        self.reader.load(games.clone(), self.balls.rows_mut(0))?;
        self.block = self.games.source.number(games.start) / LANES as u64;
        Ok(self.games.source.lanes(games))
    }

    /// The cards of a set, which are the same in every block.
    pub(super) fn fixed_cards(&self) -> &'a [&'a Address] {
        self.cards
    }

    pub(super) fn each_hand(&mut self, mut visit: impl FnMut(Hand) -> Result<()>) -> Result<()> {
        let Games { hall, source, pattern, workers } = *self.games;
        if let (&Hall::Fresh(count), Source::Seeded { seed, .. }) = (hall, source) {
            let (seed, balls) = (Seed { seed, variant: pattern.variant() }, self.balls.rows(0));
            let mut dealer = Dealer::new(workers.cpu, seed, Purpose::Deals, self.block, balls);
            for first in (0..count).step_by(DEALT) {
                workers.stop.check()?;
                let cards = &self.cards[..DEALT.min(count - first)];
                dealer.deal(&mut self.dealt.rows_mut(0)[..cards.len() * seed.variant.slots()]);
                visit(Hand { first, cards, table: &self.dealt })?;
            }
            return Ok(());
        }
        for (first, cards) in (0..).step_by(HAND).zip(self.cards.chunks(HAND)) {
            workers.stop.check()?;
            visit(Hand { first, cards, table: &self.balls })?;
        }
        Ok(())
    }
}

/// Turns each ball's call into 1 if it comes after so many calls, and else into 0.
#[inline(always)]
pub(super) fn mark_open<S: Simd>(simd: S, upto: &Row, table: &mut [Row]) {
    let (upto, one) = (u8x64::load_array_ref(simd, upto), u8x64::splat(simd, 1));
    for row in table {
        let calls = u8x64::load_array_ref(simd, row);
        (calls.max(upto) - upto).min(one).store_array(row);
    }
}

/// What the kernel says of a hand: for each vector of lanes, a vector for each card.
#[derive(Default)]
pub(super) struct Answers {
    rows: Box<Rows<HAND>>,
    cards: usize,
}

impl Answers {
    /// Returns the least of them.
    #[inline(always)]
    pub(super) fn ask<S: Simd>(&mut self, _: S, asker: &Asker, hand: &Hand) -> u8 {
        let (width, mut least) = (S::u8s::LEN, u8::MAX);
        let vectors = self.rows.0.as_flattened_mut().chunks_exact_mut(HAND * width);
        for (lane, out) in (0..).step_by(width).zip(vectors) {
            let row = asker.ask(hand.table.at(0, lane), hand.cards, out);
            least = row.into_iter().fold(least, u8::min);
        }
        self.cards = hand.cards.len();
        least
    }

    /// Those for the vector of lanes from this one on. Past the cards there is room for a full hand.
    #[inline(always)]
    pub(super) fn from<S: Simd>(&self, lane: usize) -> &[u8] {
        &self.rows.0.as_flattened()[lane * HAND..][..HAND * S::u8s::LEN]
    }

    /// The same, card by card.
    #[inline(always)]
    pub(super) fn each<S: Simd>(&self, lane: usize) -> impl Iterator<Item = &[u8]> {
        self.from::<S>(lane)[..self.cards * S::u8s::LEN].chunks_exact(S::u8s::LEN)
    }

    /// For each limit and lane, adds the cards whose answer is at most that to a sum.
    #[inline(always)]
    pub(super) fn add_at_most<S: Simd>(&self, simd: S, limits: &[Row], sums: &mut [[u32; LANES]]) {
        let (groups, rest) = limits.as_chunks::<TOGETHER>();
        let (group_sums, rest_sums) = sums[..limits.len()].as_chunks_mut::<TOGETHER>();
        for (limits, sums) in groups.iter().zip(group_sums) {
            self.add_together(simd, limits, sums);
        }
        for (limit, sum) in rest.iter().zip(rest_sums) {
            self.add_together(simd, std::array::from_ref(limit), std::array::from_mut(sum));
        }
    }

    #[inline(always)]
    fn add_together<S: Simd, const N: usize>(
        &self,
        simd: S,
        limits: &[Row; N],
        sums: &mut [[u32; LANES]; N],
    ) {
        let (zero, one) = (S::i8s::splat(simd, 0), opaque_one::<S>());
        for lane in (0..LANES).step_by(S::u8s::LEN) {
            let (mut above, mut counts) = ([zero; N], [zero; N]);
            for (above, limit) in above.iter_mut().zip(limits) {
                *above = (vector(simd, &limit[lane..]) + 1).bitcast();
            }
            for answers in self.each::<S>(lane) {
                let answers: S::i8s = vector(simd, answers).bitcast();
                for (count, above) in counts.iter_mut().zip(&above) {
                    *count = counted::<S>(*count, above.simd_gt(answers), one);
                }
            }
            for (sums, count) in sums.iter_mut().zip(counts) {
                add_bytes::<S>(&mut sums[lane..], count.bitcast());
            }
        }
    }
}
