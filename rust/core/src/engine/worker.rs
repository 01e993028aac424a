//! One thread's part of a run: plays blocks of 64 games and counts them.

use std::ops::Range;

use super::{
    Engine, Method,
    counts::tally::{Endings, Tally},
    paths::lookup::Search,
    paths::race::{HEAT, Race},
};
use crate::{
    Result, Stop,
    random::{
        Purpose,
        vector::{Dealer, draws},
    },
    vector::lanes::{Address, LANES, Table, set_bits},
};

/// Games to play, and where their results go if they are kept.
pub(super) struct Batch<'a> {
    pub games: Range<u64>,
    pub calls: &'a mut [i16],
    pub winners: &'a mut [i32],
}

/// A [`Method`] with the memory that it works in.
enum Player<'a> {
    Lanes(&'a [Address], Box<Race>),
    Deal(usize, Box<Race>, Box<Table>),
    Lookup(Box<Search<'a>>),
}

pub(super) struct Worker<'a> {
    engine: &'a Engine,
    player: Player<'a>,
    table: Table,
    pub tally: Tally,
}

impl<'a> Worker<'a> {
    pub(super) fn new(engine: &'a Engine) -> Result<Self> {
        let race = || Box::new(Race::new(engine.cpu));
        let player = match &engine.method {
            Method::Lanes(cards) => Player::Lanes(cards, race()),
            Method::Deal(count) => Player::Deal(*count, race(), Box::default()),
            Method::Lookup(index) => Player::Lookup(Box::new(Search::new(index, engine.cpu)?)),
        };
        Ok(Self { engine, player, table: Table::default(), tally: Tally::new(engine.fixed_cards)? })
    }

    pub(super) fn play(&mut self, seed: u64, batch: Batch, stop: &Stop) -> Result<()> {
        let mut kept = batch.calls.iter_mut().zip(batch.winners);
        let Range { mut start, end } = batch.games;
        while start < end {
            let (block, lane) = (start / LANES as u64, start % LANES as u64);
            let count = (LANES as u64 - lane).min(end - start);
            let played = u64::MAX >> (LANES as u64 - count) << lane;
            let endings = self.play_block(seed, block, played, stop)?;
            for (lane, (call, winners)) in set_bits(played).zip(&mut kept) {
                (*call, *winners) = (endings.calls[lane].into(), endings.winners[lane] as i32);
            }
            start += count;
        }
        Ok(())
    }

    /// Plays and counts the games of a block whose bits are set in `played`.
    fn play_block(&mut self, seed: u64, block: u64, played: u64, stop: &Stop) -> Result<&Endings> {
        let Self { engine: Engine { cpu, kernel, rows, .. }, table, tally, .. } = self;
        draws(*cpu, seed, block, rows, table);
        match &mut self.player {
            Player::Lanes(cards, race) => {
                race.start();
                for (first, cards) in (0..).step_by(HEAT).zip(cards.chunks(HEAT)) {
                    stop.check()?;
                    let earliest = kernel.run(table, cards, &mut race.heat.0);
                    race.judge(first, cards.len(), &earliest)?;
                }
                let tied = count(&race.endings, played, tally);
                race.award(played, tied, tally);
                Ok(&race.endings)
            }
            Player::Deal(cards, race, dealt) => {
                let (mut dealer, top) =
                    (Dealer::new(*cpu, seed, Purpose::Deals, block), [Address::top()]);
                race.start();
                for first in (0..*cards).step_by(HEAT) {
                    stop.check()?;
                    let (size, mut earliest) = (HEAT.min(*cards - first), [u8::MAX; LANES]);
                    for row in race.heat.0[..size].chunks_mut(1) {
                        dealer.deal(table, dealt);
                        let calls = kernel.run(dealt, &top, row);
                        earliest
                            .iter_mut()
                            .zip(calls)
                            .for_each(|(best, call)| *best = call.min(*best));
                    }
                    race.judge(first, size, &earliest)?;
                }
                count(&race.endings, played, tally);
                Ok(&race.endings)
            }
            Player::Lookup(search) => {
                search.play(table, played, tally, stop)?;
                count(&search.endings, played, tally);
                Ok(&search.endings)
            }
        }
    }
}

/// Counts the lengths and winners of the `played` games, and returns those that were tied.
fn count(endings: &Endings, played: u64, tally: &mut Tally) -> u64 {
    set_bits(played).for_each(|lane| tally.calls[usize::from(endings.calls[lane])] += 1);
    let tied = endings.tied & played;
    tally.count_winners(1, (played & !tied).count_ones().into());
    set_bits(tied).for_each(|lane| tally.count_winners(endings.winners[lane] as usize, 1));
    tied
}
