//! Nights of games in stages.

use std::ops::Range;

use bingo_core::{
    Cpu, Engine, Hall, NightTally, Path, Stage, StageTally, Stop,
    Turn::{InOrder, NextWinner, Together},
    Variant::{self, Ball75},
    money::{Costs, Game, Jackpot, Pace, Pack, Prize, Programme, Split, Steps, Sum},
};

use crate::plain::{PATHS, SEED, copies, endings, fixed, named, variants};

/// The prize of a stage, and the calls of its jackpot if it has one.
fn offer(stage: usize) -> (u128, Option<usize>) {
    (1000 + stage as u128, (stage % 2 == 1).then_some(12 * stage))
}

fn night(games: &[Vec<Stage>]) -> Programme {
    let jackpot = |within| Jackpot {
        amount: 9999,
        within,
        grows_by: Sum::Fixed(1),
        extra_calls: 1,
        cap: None,
        must_go: None,
        on_top: false,
        now: None,
    };
    let mut prizes = (0..).map(offer).map(|(amount, within)| Prize {
        steps: Steps::Flat(Sum::Fixed(amount)),
        at_least: 0,
        at_most: None,
        jackpots: within.into_iter().map(jackpot).collect(),
    });
    let game = |stages: &Vec<Stage>| Game {
        name: None,
        stages: stages.clone(),
        prizes: prizes.by_ref().take(stages.len()).collect(),
        packs: vec![0],
        repeat: 1,
        left_out: Default::default(),
    };
    Programme {
        variant: games[0][0].pattern.variant(),
        games: games.iter().map(game).collect(),
        packs: Pack::on_sale(Vec::new(), 0).unwrap(),
        players: None,
        hot_ball: None,
        hot_ball_packs: Vec::new(),
        split: Split { minimum: 300, round_up_to: Some(25) },
        costs: Costs::default(),
        payout_cap: None,
        pace: Pace::default(),
    }
}

fn reference(hall: &Hall, games: &[Vec<Stage>], nights: Range<u64>) -> NightTally {
    let (count, balls) = (games.concat().len(), games[0][0].pattern.variant().balls());
    let stages = vec![StageTally { calls: vec![0; balls + 1], ..StageTally::default() }; count];
    let mut tally =
        NightTally { calls: vec![0; games.len() * balls + 1], stages, ..NightTally::default() };
    for night in nights {
        let (mut payout, mut calls) = (0, 0);
        let mut stages = tally.stages.iter_mut().zip((0..).map(offer));
        for (game, patterns) in (night * games.len() as u64..).zip(games) {
            let endings = endings(hall, patterns, game);
            calls += endings.iter().map(|ending| ending.0).max().unwrap();
            for ((call, winners), (stage, (prize, within))) in endings.into_iter().zip(&mut stages)
            {
                let winners = winners.len() as u128;
                let is_jackpot = within.is_some_and(|within| call <= within) && winners > 0;
                let amount = if is_jackpot { 9999 } else { prize };
                let paid = (amount.div_ceil(25 * winners.max(1)) * 25).max(300) * winners;
                stage.calls[call] += 1;
                stage.winners.enter(winners);
                stage.ties += u64::from(winners > 1);
                stage.jackpots += u64::from(is_jackpot);
                stage.payout.enter(paid);
                if within.is_some() {
                    *stage.endings.entry((call as u8, winners as u32)).or_default() += 1;
                }
                payout += paid;
            }
        }
        *tally.payouts.entry(payout).or_default() += 1;
        tally.calls[calls] += 1;
        tally.night_payouts.push(payout);
        tally.night_calls.push(calls as i32);
    }
    tally
}

fn check(hall: &Hall, games: &[Vec<Stage>], nights: Range<u64>) {
    let stop = Stop::default();
    for path in PATHS {
        // Late in a game the lookup forms nearly a million keys, so it plays fewer nights.
        let most = if path == Path::Lookup { 16 } else { u64::MAX - nights.start };
        let (nights, mut expected) = (nights.start..nights.end.min(nights.start + most), None);
        for cpu in Cpu::all() {
            let engine = Engine::on_path(path, hall, games, cpu, &stop).unwrap();
            if engine.paths().contains(&path) {
                let tally = engine.nights(&night(games), SEED, nights.clone(), 1, true, &stop);
                let expected =
                    expected.get_or_insert_with(|| reference(hall, games, nights.clone()));
                assert!(tally.unwrap() == *expected, "{path:?} on {}, {nights:?}", cpu.name());
            }
        }
    }
}

/// Nested stages, some that often end on one call, and one that every card has won already.
fn programme(variant: Variant, games: usize) -> Vec<Vec<Stage>> {
    let kinds: [&[&str]; 4] = [
        &["corners", "line", "line"],
        &["line", "double-line", "blackout", "line"],
        &["line"],
        &["double-line", "corners"],
    ];
    let game = |names: &&[&str]| names.iter().map(|name| named(variant, name).into()).collect();
    kinds.iter().cycle().take(games).map(game).collect()
}

#[test]
fn every_variant_matches() {
    for variant in variants() {
        for hall in [fixed(variant, 2), fixed(variant, 300), copies(variant, 40), Hall::Fresh(11)] {
            check(&hall, &programme(variant, 4), 50..140);
        }
    }
}

/// Stages that wait for no other, next winners after the same pattern and after others, and some
/// for which no card is left.
fn mixed_turns(variant: Variant) -> Vec<Vec<Stage>> {
    let games: [&[_]; 4] = [
        &[("blackout", Together), ("line", Together), ("line", NextWinner), ("corners", Together)],
        &[("line", InOrder), ("line", NextWinner), ("line", NextWinner), ("corners", InOrder)],
        &[("corners", InOrder), ("line", NextWinner), ("blackout", NextWinner)],
        &[("blackout", InOrder), ("blackout", NextWinner), ("line", NextWinner), ("row", InOrder)],
    ];
    let stage = |&(name, turn)| Stage { pattern: named(variant, name), turn, pre_called: 0 };
    games.iter().map(|game| game.iter().map(stage).collect()).collect()
}

#[test]
fn stages_together_and_next_winners_match() {
    for variant in variants() {
        let halls = [1, 2, 300].map(|cards| fixed(variant, cards));
        let others = [copies(variant, 40), Hall::Fresh(1), Hall::Fresh(3)];
        for hall in halls.iter().chain(&others) {
            check(hall, &mixed_turns(variant), 50..140);
        }
    }
    check(&fixed(Ball75, 9), &mixed_turns(Ball75), 0..1100);
    check(&Hall::Fresh(600), &mixed_turns(Ball75), 0..8);
}

#[test]
fn games_that_start_with_balls_out_match() {
    for variant in variants() {
        // None, too few to matter, about as many as a line takes, most, and all.
        let mut games = [mixed_turns(variant), programme(variant, 1)].concat();
        let balls = variant.balls();
        for (game, out) in games.iter_mut().zip([balls / 4, balls * 4 / 5, 1, 0, balls]) {
            game.iter_mut().for_each(|stage| stage.pre_called = out as u8);
        }
        for hall in [fixed(variant, 2), fixed(variant, 300), Hall::Fresh(3), Hall::Fresh(260)] {
            check(&hall, &games, 50..if matches!(hall, Hall::Fresh(260)) { 54 } else { 120 });
        }
    }
}

#[test]
fn any_number_of_games_shares_the_lanes() {
    for (games, nights) in [(1, 0..700), (2, 63..65), (3, 500..1200), (7, 1..130), (65, 63..66)] {
        check(&fixed(Ball75, 20), &programme(Ball75, games), nights.clone());
        check(
            &Hall::Fresh(2),
            &programme(Ball75, games),
            nights.start..nights.end.min(nights.start + 70),
        );
    }
}

#[test]
fn later_heats_of_new_cards_bring_the_stages_forward() {
    check(&Hall::Fresh(600), &programme(Ball75, 2), 0..8);
}

#[test]
fn threads_change_nothing() {
    let (games, stop) = (programme(Ball75, 3), Stop::default());
    for hall in [fixed(Ball75, 200), Hall::Fresh(20)] {
        let engine = Engine::new(&hall, &games, 20_000, Cpu::best(), &stop).unwrap();
        let run = |threads| engine.nights(&night(&games), SEED, 5..20_000, threads, true, &stop);
        assert!(run(1).unwrap() == run(3).unwrap());
    }
}

#[test]
fn the_lookup_is_left_out_of_a_stage_that_most_cards_have_won() {
    let games = [["line", "blackout", "line"].map(|name| named(Ball75, name).into()).to_vec()];
    let engine =
        Engine::new(&fixed(Ball75, 50_000), &games, 1 << 20, Cpu::best(), &Stop::default());
    let is_lookup: Vec<bool> =
        engine.unwrap().paths().iter().map(|&path| path == Path::Lookup).collect();
    assert_eq!(is_lookup, [true, false, false]);
}
