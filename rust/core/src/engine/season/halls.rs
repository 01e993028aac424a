//! Finds how the stages of many nights end. Nights with about as many cards are played together.
//!
//! New cards cost far more than a game, and random halls differ little. So one deal serves a game
//! on many nights, each of which has the first cards of it. No two games of a night share a deal.

use std::cmp::Reverse;

use super::sharing::most_games;
use crate::{
    CardSet, Cpu, Engine, Hall, Result, Stop, Variant,
    engine::{paths::Winners, threads::each_task, walk::Walk},
    error::filled,
    money::{Game, Outcome, Programme},
    random::{Seed, vector::draws},
    vector::lanes::{LANES, Tables},
};

/// A deal that serves fewer games than these costs more than new cards for each.
const FEWEST_GAMES: usize = 8;

/// Who comes on each night, and its hot ball.
pub(super) struct Calendar {
    pub players: Vec<u64>,
    /// Counted from 0. It is empty if the programme has none.
    pub hot_balls: Vec<u8>,
    /// For each game of a night, the first of the seeds of its deals and draws.
    pub seeds: Vec<u64>,
}

/// A night of the calendar, and the cards that play a game on it.
#[derive(Clone, Copy)]
struct Sitting {
    night: usize,
    cards: usize,
}

/// For each stage of the programme, its outcome on each night.
pub(super) fn outcomes(
    programme: &Programme,
    calendar: &Calendar,
    threads: usize,
    cpu: Cpu,
    stop: &Stop,
) -> Result<Vec<Vec<Outcome>>> {
    let players = &calendar.players;
    let mut by_size: Vec<usize> = (0..players.len()).collect();
    by_size.sort_by_key(|&at| Reverse(players[at]));
    let of_game = |_: &mut (), (game, &first_seed): (&Game, &u64)| {
        let sitting = |&night: &usize| Sitting {
            night,
            cards: programme.crowd(game, players[night]).cards as usize,
        };
        let all: Vec<Sitting> = by_size.iter().map(sitting).collect();
        let empty = game.stages.iter().map(|_| filled(Outcome::default(), all.len()));
        let mut outcomes = empty.collect::<Result<Vec<_>>>()?;
        let (mut rest, mut seed, most) = (&all[..], first_seed, most_games(&game.stages));
        while !rest.is_empty() {
            let (hall, served) = deal(programme.variant, rest, most, seed, cpu, stop)?;
            let games = std::slice::from_ref(&game.stages);
            let engine = Engine::new(&hall, games, served as u64, cpu, stop)?;
            let found = |night: usize, stage: usize, outcome| outcomes[stage][night] = outcome;
            play(&engine, seed, &rest[..served], &calendar.hot_balls, stop, found)?;
            (rest, seed) = (&rest[served..], seed.wrapping_add(1));
        }
        Ok(outcomes)
    };
    let games: Vec<_> = programme.played().zip(&calendar.seeds).collect();
    Ok(each_task(threads, games.into_iter(), || Ok(()), of_game)?.into_iter().flatten().collect())
}

/// A hall for the first of these sittings, whose cards fall, and how many of them it serves.
fn deal(
    variant: Variant,
    sittings: &[Sitting],
    most_games: usize,
    seed: u64,
    cpu: Cpu,
    stop: &Stop,
) -> Result<(Hall, usize)> {
    let cards = sittings[0].cards;
    let Some(most) = games_on_a_deal(variant, cards, most_games) else {
        return Ok((Hall::Fresh(cards), sittings.partition_point(|it| it.cards == cards)));
    };
    let served = sittings.partition_point(|it| it.cards >= fewest_to_play(cards)).min(most);
    Ok((Hall::Fixed(CardSet::random(variant, cards, seed, cpu, stop)?), served))
}

/// The most that a deal of so many cards serves, or None if every game is to have new ones.
pub(super) fn games_on_a_deal(variant: Variant, cards: usize, most_games: usize) -> Option<usize> {
    // Small halls differ more, and have new cards for every game. With more games for each card of
    // a large one, the luck of its deal would show. Strips make halls of tickets more alike.
    let (fewest_to_keep, games_per_card) = if variant.is_ticket() { (12, 4) } else { (100, 2) };
    let is_kept = cards >= fewest_to_keep && most_games >= FEWEST_GAMES;
    is_kept.then(|| most_games.min(games_per_card * fewest_to_play(cards)))
}

/// Of a deal of so many. The sieve passes over all the cards, also those that do not play.
fn fewest_to_play(cards: usize) -> usize {
    cards - cards / 5
}

/// Plays the first games of a seed, and tells `found` each night, stage and outcome.
fn play(
    engine: &Engine,
    seed: u64,
    sittings: &[Sitting],
    hot_balls: &[u8],
    stop: &Stop,
    mut found: impl FnMut(usize, usize, Outcome),
) -> Result<()> {
    let hot_calls = hot_calls(engine, seed, sittings, hot_balls)?;
    let room = sittings.len().next_multiple_of(LANES).min(engine.batch().0);
    let mut walk = Walk::for_endings(engine, room)?;
    for (first, batch) in (0..).step_by(room).zip(sittings.chunks(room)) {
        if batch.iter().any(|sitting| sitting.cards < engine.cards) {
            walk.limit_cards(batch.iter().map(|sitting| sitting.cards as u32));
        }
        walk.play(seed, first as u64..(first + batch.len()) as u64, &mut Winners::Counted, stop)?;
        for (at, sitting) in batch.iter().enumerate() {
            for (stage, endings) in walk.endings.iter().enumerate() {
                let (call, winners) = (endings.calls[at], endings.winners[at]);
                let is_hot = hot_calls.get(first + at) == Some(&call);
                found(sitting.night, stage, Outcome { call, winners, is_hot });
            }
        }
    }
    Ok(())
}

/// The call on which each night's hot ball comes in those games, if there are hot balls.
fn hot_calls(
    engine: &Engine,
    seed: u64,
    sittings: &[Sitting],
    hot_balls: &[u8],
) -> Result<Vec<u8>> {
    let mut calls = Vec::new();
    if !hot_balls.is_empty() {
        let (variant, balls) = (engine.variant, Vec::from_iter(0..engine.variant.balls()));
        let mut table = Tables::new(1, balls.len())?;
        for (block, sittings) in (0..).zip(sittings.chunks(LANES)) {
            draws(engine.cpu, Seed { seed, variant }, block, &balls, table.rows_mut(0));
            for (lane, sitting) in sittings.iter().enumerate() {
                calls.push(table.rows(0)[usize::from(hot_balls[sitting.night])][lane]);
            }
        }
    }
    Ok(calls)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Card, Path, Pattern, Stage,
        Turn::{InOrder, NextWinner, Together},
        game::Marked,
        random::plain::draw,
    };

    /// Each stage's call and winners, from the call on which each card completes its masks.
    fn on_masks(cards: &[Card], stages: &[Stage], balls: &[u8]) -> Vec<(u8, u32)> {
        let mut before = 0;
        let ending = |stage: &Stage| {
            let wins = cards.iter().map(|&card| {
                crate::game::play(&mut [Marked::new(card)], balls, stage.pattern.shapes(), |_| {})
            });
            let wins: Vec<_> =
                wins.filter(|&call| stage.turn != NextWinner || call > before).collect();
            let first = wins.iter().copied().min().unwrap_or(before);
            before = if stage.turn == Together { first } else { first.max(before) };
            (before as u8, wins.iter().filter(|&&call| call <= before).count() as u32)
        };
        stages.iter().map(ending).collect()
    }

    #[test]
    fn halls_of_many_sizes_and_their_hot_balls_match_the_masks_on_every_path() {
        let (stop, seed) = (Stop::default(), 9);
        let turns = [InOrder, InOrder, NextWinner, Together, NextWinner];
        let names = ["corners", "line", "line", "blackout", "blackout"];
        for (variant, size) in [(Variant::Ball75, 300), (Variant::Ball90, 13)] {
            let stage = |(name, turn)| Stage {
                pattern: Pattern::named(variant, name).unwrap(),
                turn,
                pre_called: 0,
            };
            let games = [names.into_iter().zip(turns).map(stage).collect::<Vec<_>>()];
            let set = CardSet::random(variant, size, 1, Cpu::best(), &Stop::default()).unwrap();
            let sittings =
                (0..700).map(|night| Sitting { night, cards: size - night * size / 700 });
            let sittings: Vec<_> = sittings.collect();
            let hot_balls: Vec<u8> = (0..700).map(|at| (at % variant.balls()) as u8).collect();
            let mut expected = Vec::new();
            for &Sitting { night, cards } in &sittings {
                let balls = draw(Seed { seed, variant }, night as u64);
                for (call, winners) in on_masks(&set.cards()[..cards], &games[0], &balls) {
                    expected.push((
                        call,
                        winners,
                        balls[call as usize - 1] == hot_balls[night] + 1,
                    ));
                }
            }
            assert!(expected.iter().any(|it| it.2) && expected.iter().any(|it| it.1 == 0));
            for cpu in Cpu::all() {
                for path in [
                    Path::Lanes,
                    Path::Bisection,
                    Path::Sieve(None),
                    Path::Pairs(None),
                    Path::Lookup,
                ] {
                    let engine =
                        Engine::on_path(path, &Hall::Fixed(set.clone()), &games, cpu, &stop);
                    let mut all = Vec::new();
                    let found = |_, _, it: Outcome| all.push((it.call, it.winners, it.is_hot));
                    play(&engine.unwrap(), seed, &sittings, &hot_balls, &stop, found).unwrap();
                    assert!(all == expected, "{variant} on {path:?}, {}", cpu.name());
                }
            }
        }
    }
}
