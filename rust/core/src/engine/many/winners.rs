//! Who won which place in each draw, when, and with which cells.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering},
};

use fearless_simd::{Simd, dispatch, prelude::*, u8x32};

use super::{
    Draws, Workers,
    given::{Loader, Rest, checked},
};
use crate::{
    Card, CardSet, Engine, Error, Hall, Mask, Path, Pattern, Result, Stage, Turn, Variant,
    engine::{
        paths::{List, Win, Winners},
        threads::{each_task, even_batch},
        walk::Walk,
    },
    error::{filled, reserved},
    sets::one_draw::OneDraw,
    vector::{
        kernel::Question,
        lanes::{LANES, unroll},
    },
};

/// A walk plays each place as a stage. With more places, or fewer draws than these, it is quicker to
/// work out every card's call, draw by draw.
const MOST_STAGES: usize = 12;
const FEWEST_DRAWS: usize = 16;

/// A card that has won.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Winner {
    /// The place of the draw among those that were given.
    pub draw: usize,
    /// 1 for all the cards that win first, 2 for those on the next call on which any wins.
    pub place: u8,
    /// The call on which it won.
    pub call: u8,
    /// The ball of that call.
    pub ball: u8,
    /// Where it is in the set.
    pub card: u32,
    /// All the shapes that it had complete on that call.
    pub cells: Mask,
}

impl Winner {
    /// Fills `out` with a column for each field in turn, for all the winners. Cards are counted from 1.
    pub fn fill_columns(parts: &[Vec<Self>], workers: Workers, out: &mut [i64]) -> Result<()> {
        let rows: usize = parts.iter().map(Vec::len).sum();
        let mut rest: Vec<&mut [i64]> = out.chunks_mut(rows.max(1)).collect();
        let tasks = parts.iter().map(|part| {
            let columns = rest.iter_mut().filter_map(|column| column.split_off_mut(..part.len()));
            (part, columns.collect::<Vec<_>>())
        });
        each_task(
            workers.threads,
            tasks,
            || Ok(()),
            |(), (part, mut columns)| {
                if let [draw, place, call, ball, card, cells] = &mut columns[..] {
                    fill(draw, part, |winner| winner.draw as i64);
                    fill(place, part, |winner| winner.place.into());
                    fill(call, part, |winner| winner.call.into());
                    fill(ball, part, |winner| winner.ball.into());
                    fill(card, part, |winner| i64::from(winner.card) + 1);
                    fill(cells, part, |winner| winner.cells.bits().into());
                }
                workers.stop.check()
            },
        )?;
        Ok(())
    }
}

fn fill(column: &mut [i64], winners: &[Winner], field: impl Fn(&Winner) -> i64) {
    column.iter_mut().zip(winners).for_each(|(value, winner)| *value = field(winner));
}

impl CardSet {
    /// The winners of so many places in each draw, in parts, in the order of draw, place and card.
    /// As soon as they are known to be over `most`, that is [`Error::OutOfMemory`].
    pub fn winners(
        &self,
        draws: &dyn Draws,
        pattern: &Pattern,
        places: usize,
        most: usize,
        workers: Workers,
    ) -> Result<Vec<Vec<Winner>>> {
        self.check_room(draws, pattern, places, most, workers)?;
        if places > MOST_STAGES || draws.count() < FEWEST_DRAWS || self.cards().is_empty() {
            return self.winners_draw_by_draw(draws, pattern, places, most, workers);
        }
        let (hall, games) = (Hall::Fixed(self.clone()), [stages(pattern, places)]);
        let engine = Engine::new(&hall, &games, draws.count() as u64, workers.cpu, workers.stop)?;
        self.winners_on(&engine, draws, pattern, most, workers)
    }

    /// Counts the winners, if they may be over `most`. For many places that takes a fraction of the
    /// time of listing them. For few it may take longer, so some draws must first give cause.
    fn check_room(
        &self,
        draws: &dyn Draws,
        pattern: &Pattern,
        places: usize,
        most: usize,
        Workers { threads, cpu, stop }: Workers,
    ) -> Result<()> {
        let (cards, variant) = (self.cards().len(), self.variant());
        if draws.count().saturating_mul(cards) <= most {
            return Ok(());
        }
        let count = |draws_to_count: usize, room: Room| {
            let start = || {
                Ok((OneDraw::new(self, Question::WinningCall, pattern, cpu)?, filled(0, cards)?))
            };
            each_task(threads, 0..draws_to_count, start, |(judge, calls), draw| {
                judge.ask(&checked(draws, draw, variant)?.0, calls, stop)?;
                room.take(paid_calls(calls, variant, places).map(|(_, wins)| wins).sum())
            })
        };
        let few = draws.count().min(FEWEST_DRAWS);
        if places > MOST_STAGES || count(few, Room::new(most / (draws.count() / few))).is_err() {
            count(draws.count(), Room::new(most))?;
        }
        Ok(())
    }

    /// For tests: the same on one path, or on the lanes if that cannot play the pattern.
    pub fn winners_on_path(
        &self,
        path: Path,
        draws: &dyn Draws,
        pattern: &Pattern,
        places: usize,
        workers: Workers,
    ) -> Result<Vec<Vec<Winner>>> {
        let (hall, games) = (Hall::Fixed(self.clone()), [stages(pattern, places)]);
        let engine = Engine::on_path(path, &hall, &games, workers.cpu, workers.stop)?;
        self.winners_on(&engine, draws, pattern, usize::MAX, workers)
    }

    fn winners_on(
        &self,
        engine: &Engine,
        draws: &dyn Draws,
        pattern: &Pattern,
        most: usize,
        Workers { threads, cpu, stop }: Workers,
    ) -> Result<Vec<Vec<Winner>>> {
        let (size, witness) =
            (even_batch(draws.count(), engine.batch().0, threads), Witness::new(pattern));
        let room = Room::new(most);
        let start = || {
            let loader = Loader::new(draws, self.variant(), Rest::Later, cpu);
            let list = List { last_call: draws.calls() as u8, wins: Vec::new() };
            Ok((Walk::new(engine, size)?, loader, list))
        };
        each_task(threads, batches(draws, size), start, |(walk, loader, list), batch| {
            for (at, first) in batch.clone().step_by(LANES).enumerate() {
                loader.load(first..batch.end.min(first + LANES), walk.table(at))?;
            }
            list.wins.clear();
            walk.judge(0..batch.len(), &mut Winners::Listed(list), stop)?;
            room.take(list.wins.len())?;
            let wins = in_order(&list.wins, batch.len())?;
            let mut winners = reserved(wins.len())?;
            dispatch!(cpu.level, simd => {
                let (mut place, mut before) = (0, (u32::MAX, 0));
                for Win { game, call, card } in wins {
                    stop.check()?;
                    let table = walk.draw_of(game as usize);
                    // Ball 0 wraps to a row far past the last, which the table can reach.
                    let call_of = |ball: u8| table.byte(ball.wrapping_sub(1));
                    let (ball, cells) = witness.how(simd, &self.cards()[card as usize], call, call_of);
                    let draw = batch.start + game as usize;
                    place = if game == before.0 { place + u8::from(call != before.1) } else { 1 };
                    before = (game, call);
                    winners.push(Winner { draw, place, call, ball, card, cells });
                }
                Ok(winners)
            })
        })
    }

    fn winners_draw_by_draw(
        &self,
        draws: &dyn Draws,
        pattern: &Pattern,
        places: usize,
        most: usize,
        Workers { threads, cpu, stop }: Workers,
    ) -> Result<Vec<Vec<Winner>>> {
        let (cards, variant) = (self.cards(), self.variant());
        let size = draws.count().div_ceil(threads.max(1)).clamp(1, LANES);
        let start = || {
            Ok((OneDraw::new(self, Question::WinningCall, pattern, cpu)?, filled(0, cards.len())?))
        };
        let (witness, room) = (Witness::new(pattern), Room::new(most));
        each_task(threads, batches(draws, size), start, |(judge, calls), batch| {
            let mut winners = Vec::new();
            for draw in batch {
                let balls = checked(draws, draw, variant)?.0;
                judge.ask(&balls, calls, stop)?;
                for (place, (call, wins)) in (1..).zip(paid_calls(calls, variant, places)) {
                    room.take(wins)?;
                    winners.try_reserve(wins)?;
                    for card in (0..cards.len()).filter(|&card| calls[card] == call.into()) {
                        stop.check()?;
                        let call_of = |ball: u8| balls[usize::from(ball.max(1)) - 1];
                        let (ball, cells) = dispatch!(cpu.level, simd => witness.how(simd, &cards[card], call, call_of));
                        winners.push(Winner { draw, place, call, ball, card: card as u32, cells });
                    }
                }
            }
            Ok(winners)
        })
    }
}

/// From each card's winning call: the call of each of the first places, and the cards that win on it.
fn paid_calls(calls: &[i16], variant: Variant, places: usize) -> impl Iterator<Item = (u8, usize)> {
    let mut wins_on = [0; 256];
    calls.iter().for_each(|&call| wins_on[usize::from(call as u8)] += 1);
    (0..variant.never()).zip(wins_on).filter(|&(_, wins)| wins > 0).take(places)
}

/// The winners that there is still room for.
struct Room {
    most: usize,
    taken: AtomicUsize,
}

impl Room {
    fn new(most: usize) -> Self {
        Self { most, taken: AtomicUsize::new(0) }
    }

    fn take(&self, winners: usize) -> Result<()> {
        let taken = self.taken.fetch_add(winners, Ordering::Relaxed) + winners;
        if taken > self.most { Err(Error::OutOfMemory) } else { Ok(()) }
    }
}

/// The first winners, and then the next ones for each further place.
fn stages(pattern: &Pattern, places: usize) -> Vec<Stage> {
    let next = Stage { turn: Turn::NextWinner, ..pattern.clone().into() };
    [pattern.clone().into()].into_iter().chain(std::iter::repeat(next)).take(places).collect()
}

fn batches(draws: &dyn Draws, size: usize) -> impl ExactSizeIterator<Item = Range<usize>> + use<> {
    let count = draws.count();
    (0..count).step_by(size).map(move |first| first..count.min(first + size))
}

/// Sorts the wins of so many games: by counting, and then the few of each game.
fn in_order(wins: &[Win], games: usize) -> Result<Vec<Win>> {
    let (mut next, mut sorted) = (filled(0, games + 1)?, filled(Win::default(), wins.len())?);
    wins.iter().for_each(|win| next[win.game as usize + 1] += 1);
    (1..games).for_each(|game| next[game] += next[game - 1]);
    for win in wins {
        sorted[next[win.game as usize]] = *win;
        next[win.game as usize] += 1;
    }
    sorted.chunk_by_mut(|a, b| a.game == b.game).for_each(<[_]>::sort_unstable);
    Ok(sorted)
}

/// Tells how a card has won.
struct Witness<'a> {
    /// The shapes, and for each a bit for each of its slots.
    shapes: &'a [Mask],
    slots: Vec<u32>,
}

impl<'a> Witness<'a> {
    fn new(pattern: &'a Pattern) -> Self {
        let slots = pattern.shapes().iter().map(|&shape| pattern.variant().slot_bits(shape));
        Self { shapes: pattern.shapes(), slots: slots.collect() }
    }

    /// The ball of its winning call, and the cells of all the shapes that it has complete by then.
    /// `call_of` is also asked for ball 0, which stands in the slots that the card lacks.
    #[inline(always)]
    fn how<S: Simd>(
        &self,
        simd: S,
        card: &Card,
        call: u8,
        call_of: impl Fn(u8) -> u8,
    ) -> (u8, Mask) {
        let mut calls = [0; 32];
        unroll!(slot in 0..25 => { calls[slot] = call_of(card.slots[slot]); });
        let calls = u8x32::load_array_ref(simd, &calls);
        let (taken, last) =
            (calls.simd_le(call).to_bitmask() as u32, calls.simd_eq(call).to_bitmask());
        let mut cells = 0;
        for (&slots, shape) in self.slots.iter().zip(self.shapes) {
            cells |= if taken & slots == slots { shape.bits() } else { 0 };
        }
        (card.slots[last.trailing_zeros() as usize], Mask::from_bits(cells))
    }
}
