//! Who won which place in each draw, when, and with which cells.

use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::dispatch;

use super::{
    Games, Workers,
    given::Rest,
    seats::Seats,
    source::Reader,
    standings::{Enough, Standings},
    witness::Witness,
};
use crate::{
    CardSet, Engine, Error, Hall, Mask, Path, Pattern, Result, Stage, Turn, Variant,
    engine::{
        paths::{List, Win, Winners},
        threads::{each_task, even_batch},
        walk::Walk,
    },
    error::{filled, reserved},
    sets::one_draw::OneDraw,
    vector::{kernel::Question, lanes::LANES},
};

/// A walk plays each place as a stage. With more places it is quicker to work out every card's call.
const MOST_STAGES: usize = 12;
const FEWEST_IN_LANES: usize = 16;

/// A card that has won.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Winner {
    /// The number of the game in its seed, or the place of the draw among those that were given.
    pub draw: u64,
    /// 1 for all the cards that win first, 2 for those on the next call on which any wins.
    pub place: u8,
    /// The call on which it won.
    pub call: u8,
    /// The ball of that call.
    pub ball: u8,
    /// Where it is in the hall.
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

impl Games<'_> {
    /// The winners of so many places in each game, in parts, in the order of game, place and card.
    /// As soon as they are known to be over `most`, that is [`Error::OutOfMemory`].
    pub fn winners(&self, places: usize, most: usize) -> Result<Vec<Vec<Winner>>> {
        let (Workers { cpu, stop, .. }, room) = (self.workers, Room::new(most));
        self.check_room(places, most)?;
        match self.hall {
            Hall::Fixed(set) if self.is_few(FEWEST_IN_LANES) => {
                self.winners_draw_by_draw(set, places, &room)
            }
            Hall::Fixed(set) if places <= MOST_STAGES && self.cards() > 0 => {
                let (games, rounds) = ([stages(self.pattern, places)], self.source.count() as u64);
                self.winners_by_walk(
                    set,
                    &Engine::new(self.hall, &games, rounds, cpu, stop)?,
                    &room,
                )
            }
            _ => self.winners_by_sweeps(places, &room),
        }
    }

    /// For tests: the same on one path, or on the lanes if that cannot play the pattern. Without a
    /// path, or without a set, it is by sweeps.
    pub fn winners_on_path(&self, path: Option<Path>, places: usize) -> Result<Vec<Vec<Winner>>> {
        let (Workers { cpu, stop, .. }, room) = (self.workers, Room::new(usize::MAX));
        let (Some(path), Hall::Fixed(set)) = (path, self.hall) else {
            return self.winners_by_sweeps(places, &room);
        };
        let engine = Engine::on_path(path, self.hall, &[stages(self.pattern, places)], cpu, stop)?;
        self.winners_by_walk(set, &engine, &room)
    }

    /// Counts the winners, if they may be over `most`. For many places that takes a fraction of the
    /// time of listing them. For few it may take longer, so some games must first give cause.
    fn check_room(&self, places: usize, most: usize) -> Result<()> {
        let games = self.source.count();
        if games.saturating_mul(self.cards()) <= most {
            return Ok(());
        }
        let count = |games: usize, room: Room| {
            let start = || Standings::new(self, Enough::Places(places));
            self.sweep(self.source.pieces(0..games, LANES), start, |sweep, standings, block| {
                let lanes = sweep.load(&block)?;
                standings.play(sweep, &lanes)?;
                room.take(lanes.map(|lane| standings.winners(lane)).sum())
            })
        };
        let few = games.min(LANES);
        if places > MOST_STAGES || count(few, Room::new(most / (games / few))).is_err() {
            count(games, Room::new(most))?;
        }
        Ok(())
    }

    fn winners_by_walk(
        &self,
        set: &CardSet,
        engine: &Engine,
        room: &Room,
    ) -> Result<Vec<Vec<Winner>>> {
        let (Workers { threads, cpu, stop }, games) = (self.workers, self.source.count());
        let (size, witness) =
            (even_batch(games, engine.batch().0, threads), Witness::new(self.pattern));
        let start = || {
            let list = List { last_call: self.last_call(), wins: Vec::new() };
            Ok((Walk::new(engine, size)?, Reader::new(self, Rest::Later), list))
        };
        each_task(
            threads,
            self.source.pieces(0..games, size),
            start,
            |(walk, reader, list), batch| {
                for (at, block) in self.source.pieces(batch.clone(), LANES).enumerate() {
                    reader.load(block, walk.table(at))?;
                }
                let lanes = self.source.lanes(&batch);
                let first = self.source.number(batch.start) - lanes.start as u64;
                list.wins.clear();
                walk.judge(lanes.clone(), &mut Winners::Listed(list), stop)?;
                room.take(list.wins.len())?;
                let wins = in_order(&list.wins, lanes.end)?;
                let mut winners = reserved(wins.len())?;
                dispatch!(cpu.level, simd => {
                    let (mut place, mut before) = (0, (u32::MAX, 0));
                    for Win { game, call, card } in wins {
                        stop.check()?;
                        let (table, balls) = (walk.draw_of(game as usize), &set.cards()[card as usize].slots);
                        // Ball 0 wraps to a row far past the last, which the table can reach.
                        let (slot, cells) = witness.how(simd, call, |slot| table.byte(balls[slot].wrapping_sub(1)));
                        let (draw, ball) = (first + u64::from(game), balls[slot]);
                        place = if game == before.0 { place + u8::from(call != before.1) } else { 1 };
                        before = (game, call);
                        winners.push(Winner { draw, place, call, ball, card, cells });
                    }
                    Ok(winners)
                })
            },
        )
    }

    /// One sweep counts the winners of each call, and so gives each its row. Another fills those in.
    fn winners_by_sweeps(&self, places: usize, room: &Room) -> Result<Vec<Vec<Winner>>> {
        let (cpu, witness) = (self.workers.cpu, Witness::new(self.pattern));
        let batches = self.source.pieces(0..self.source.count(), self.batch());
        let start = || Ok((Standings::new(self, Enough::Places(places))?, Seats::new(self)?));
        self.sweep(batches, start, |sweep, (standings, seats), batch| {
            let mut winners = Vec::new();
            for block in self.source.pieces(batch, LANES) {
                let lanes = sweep.load(&block)?;
                standings.play(sweep, &lanes)?;
                let count = lanes.clone().map(|lane| standings.winners(lane)).sum();
                room.take(count)?;
                winners.try_reserve(count)?;
                for (game, lane) in block.zip(lanes) {
                    let calls = sweep.balls.rows(0).iter().map(|calls| calls[lane]);
                    seats.reserve(standings, lane, self.source.number(game), calls, &mut winners);
                }
                sweep.each_hand(|hand| {
                    dispatch!(cpu.level, simd => seats.fill(simd, standings, &witness, &hand, &mut winners));
                    Ok(())
                })?;
            }
            Ok(winners)
        })
    }

    fn winners_draw_by_draw(
        &self,
        set: &CardSet,
        places: usize,
        room: &Room,
    ) -> Result<Vec<Vec<Winner>>> {
        let Workers { threads, cpu, stop } = self.workers;
        let (cards, variant, witness) = (set.cards(), set.variant(), Witness::new(self.pattern));
        let start = || {
            Ok((
                OneDraw::new(set, Question::WinningCall, self.pattern, cpu)?,
                filled(0, cards.len())?,
            ))
        };
        each_task(threads, 0..self.source.count(), start, |(judge, calls), game| {
            let (draw, mut winners) = (self.source.number(game), Vec::new());
            let balls = self.source.calls(game, variant)?.0;
            judge.ask(&balls, calls, stop)?;
            for (place, (call, wins)) in (1..).zip(paid_calls(calls, variant, places)) {
                room.take(wins)?;
                winners.try_reserve(wins)?;
                for card in (0..cards.len()).filter(|&card| calls[card] == call.into()) {
                    stop.check()?;
                    let slots = &cards[card].slots;
                    let call_of = |slot: usize| balls[usize::from(slots[slot].max(1)) - 1];
                    let (slot, cells) =
                        dispatch!(cpu.level, simd => witness.how(simd, call, call_of));
                    winners.push(Winner {
                        draw,
                        place,
                        call,
                        ball: slots[slot],
                        card: card as u32,
                        cells,
                    });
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
