//! Games that end on their first win.

use std::ops::Range;

use bingo_core::{
    CardSet, Cpu, Engine, Error, Hall, PRIZE, Path, Pattern, Stop, Tally,
    Variant::{self, Ball75},
};

use crate::plain::{
    PATHS, SEED, all_pooled, balls, copies, endings, fixed, named, patterns, variants,
};

fn reference(hall: &Hall, pattern: &Pattern, games: Range<u64>) -> Tally {
    let fixed = if let Hall::Fixed(set) = hall { set.cards().len() } else { 0 };
    let mut tally = Tally { calls: vec![0; pattern.variant().balls() + 1], ..Tally::default() };
    let mut credits = vec![(0, 0_u128); fixed];
    for game in games {
        let (call, winners) = endings(hall, &[pattern.clone().into()], game).remove(0);
        for &card in winners.iter().filter(|_| fixed > 0) {
            credits[card].0 += 1;
            credits[card].1 += u128::from(PRIZE / winners.len() as u64);
        }
        tally.calls[call] += 1;
        tally.winners.resize(tally.winners.len().max(winners.len() + 1), 0);
        tally.winners[winners.len()] += 1;
        tally.game_calls.push(call as i16);
        tally.game_winners.push(winners.len() as i32);
    }
    let words = |(wins, prizes): (u64, u128)| [wins, prizes as u64, (prizes >> 64) as u64];
    Tally { credits: credits.into_iter().map(words).collect(), ..tally }
}

/// Plays the games on every path that can, and returns those paths.
fn check(hall: &Hall, pattern: &Pattern, games: Range<u64>) -> Vec<Path> {
    check_on(&PATHS, hall, pattern, games)
}

fn check_on(paths: &[Path], hall: &Hall, pattern: &Pattern, games: Range<u64>) -> Vec<Path> {
    let (expected, stop) = (reference(hall, pattern, games.clone()), Stop::default());
    let mut played = Vec::new();
    for cpu in Cpu::all() {
        played.clear();
        for &path in paths {
            let engine =
                Engine::on_path(path, hall, &[vec![pattern.clone().into()]], cpu, &stop).unwrap();
            if engine.paths() == [path] {
                let tally = engine.first_wins(SEED, games.clone(), 1, true, &stop).unwrap();
                assert!(tally == expected, "{path:?} on {}, {pattern:?}, {games:?}", cpu.name());
                played.push(path);
            }
        }
    }
    assert!(!played.is_empty());
    played
}

fn line() -> Pattern {
    named(Ball75, "line")
}

#[test]
fn fixed_sets_match_at_each_boundary() {
    for cards in [1, 2, 4, 5, 6, 254, 255, 256, 511, 5000] {
        check(&fixed(Ball75, cards), &line(), 0..130);
    }
    for games in
        [0..0, 0..1, 0..63, 0..64, 0..65, 63..64, 63..65, 70..80, (1 << 40) - 3..(1 << 40) + 70]
    {
        check(&fixed(Ball75, 30), &line(), games);
    }
}

#[test]
fn the_sieve_matches_at_the_edges_of_its_sheaves_and_batches() {
    for games in [0..511, 0..512, 0..513, 31..34, 500..1100, 100..4200] {
        check(&fixed(Ball75, 65), &named(Ball75, "blackout"), games);
    }
    for cards in [63, 64, 249, 250, 251, 1000] {
        check(&fixed(Ball75, cards), &named(Ball75, "frame"), 7..300);
    }
}

#[test]
fn the_bisection_matches_at_the_edges_of_its_vectors_and_counts() {
    let check =
        |hall: &Hall, name, games| check_on(&[Path::Bisection], hall, &named(Ball75, name), games);
    for games in [0..127, 0..129, 127..257, 255..513, 1..1025, 0..6000] {
        check(&fixed(Ball75, 10), "line", games);
    }
    for cards in [1, 2, 3, 4, 7, 8, 9, 16, 17] {
        check(&copies(Ball75, cards), "line", 0..600);
        check(&fixed(Ball75, cards), "blackout", 0..600);
    }
}

#[test]
fn a_bad_threshold_changes_no_result() {
    let calls = [0, 1, 12, 40, 74, 75, 120, 255].map(Some);
    for variant in variants() {
        for hall in [fixed(variant, 300), copies(variant, 300)] {
            for (name, paths) in
                [("double-line", calls.map(Path::Sieve)), ("blackout", calls.map(Path::Pairs))]
            {
                assert_eq!(check_on(&paths, &hall, &named(variant, name), 5..300), paths);
            }
        }
    }
}

#[test]
fn every_pattern_matches() {
    for variant in variants() {
        for pattern in patterns(variant) {
            check(&fixed(variant, 37), &pattern, 10..200);
            check(&Hall::Fresh(7), &pattern, 10..100);
        }
    }
}

#[test]
fn every_pooled_grid_matches() {
    for variant in all_pooled() {
        for pattern in ["line", "blackout"].map(|name| named(variant, name)) {
            check(&fixed(variant, 70), &pattern, 10..150);
            check(&Hall::Fresh(3), &pattern, 60..70);
        }
    }
}

#[test]
fn the_lookup_matches_for_every_pattern_of_lines() {
    for name in ["line", "row", "column", "diagonal", "hardway"] {
        assert!(check(&fixed(Ball75, 3), &named(Ball75, name), 0..300).contains(&Path::Lookup));
        check(&fixed(Ball75, 3000), &named(Ball75, name), 0..200);
    }
}

#[test]
fn the_lookup_serves_small_shapes_in_any_variant_but_tickets() {
    let is_served = |variant, name| {
        let variant = Variant::named(variant).unwrap();
        let (hall, pattern) = (fixed(variant, 2000), named(variant, name));
        check_on(&[Path::Lanes, Path::Lookup], &hall, &pattern, 0..100).contains(&Path::Lookup)
    };
    for variant in ["75", "75-no-free", "80", "30", "4x4 of 32", "3x3 of 9 free"] {
        for name in ["line", "corners", "line-or-corners"] {
            assert!(is_served(variant, name), "{name} in {variant}");
        }
    }
    for (variant, name) in
        [("90", "line"), ("4x4 of 33", "line"), ("75", "blackout"), ("75", "double-line")]
    {
        assert!(!is_served(variant, name), "{name} in {variant}");
    }
}

#[test]
fn a_card_that_completes_two_lines_on_the_earliest_call_counts_once() {
    // A game whose first eight balls are the middle row and column B, and whose eighth is in both.
    let columns = |balls: &[u8]| balls.iter().map(|ball| (ball - 1) / 15).collect::<Vec<_>>();
    let (game, balls) = (0..)
        .map(|game| (game, balls(Ball75, game)))
        .find(|(_, balls)| {
            let mut first = columns(&balls[..7]);
            first.sort_unstable();
            balls[7] <= 15 && first == [0, 0, 0, 0, 1, 3, 4]
        })
        .unwrap();
    let mut face = balls.clone();
    face.sort_by_key(|ball| (ball - 1) / 15);
    face.swap(2, 4);
    [15, 45, 60].into_iter().for_each(|first| face.swap(first, first + 2));
    let face = [&face[..5], &face[15..20], &face[30..34], &face[45..50], &face[60..65]].concat();
    let hall = Hall::Fixed(CardSet::new(Ball75, &face, &Stop::default()).unwrap());
    assert_eq!(reference(&hall, &line(), game..game + 1).game_calls, [8]);
    check(&hall, &line(), game..game + 1);
}

#[test]
fn more_winners_than_a_byte_holds_are_counted() {
    check(&copies(Ball75, 700), &line(), 0..70);
}

#[test]
fn new_cards_match_at_each_boundary() {
    for cards in [1, 2, 9, 10, 11, 249, 250, 251, 600] {
        for variant in variants() {
            check(&Hall::Fresh(cards), &named(variant, "line"), 60..70);
        }
    }
}

#[test]
fn new_pooled_cards_match_around_each_sixteen_balls() {
    for balls in (16..=112).step_by(16).flat_map(|balls| [balls - 1, balls, balls + 1]) {
        let variant = Variant::named(&format!("3x5 of {balls}")).unwrap();
        check_on(&[Path::Lanes], &Hall::Fresh(12), &named(variant, "line"), 0..70);
    }
}

#[test]
fn threads_change_nothing() {
    let stop = Stop::default();
    for hall in [fixed(Ball75, 30), fixed(Ball75, 300), fixed(Ball75, 20_000), Hall::Fresh(50)] {
        let engine =
            Engine::new(&hall, &[vec![line().into()]], 100_000, Cpu::best(), &stop).unwrap();
        let run = |threads| engine.first_wins(SEED, 17..100_000, threads, true, &stop).unwrap();
        let one = run(1);
        assert!([2, 3, 8].into_iter().all(|threads| run(threads) == one));
    }
}

#[test]
fn the_path_follows_the_cards_and_the_length_of_the_run() {
    let path = |hall, name, games| {
        Engine::new(
            &hall,
            &[vec![named(Ball75, name).into()]],
            games,
            Cpu::best(),
            &Stop::default(),
        )
        .unwrap()
        .paths()[0]
    };
    assert_eq!(path(fixed(Ball75, 50_000), "line", 1 << 20), Path::Lookup);
    assert_eq!(path(fixed(Ball75, 50_000), "line", 10), Path::Sieve(None));
    assert_eq!(path(fixed(Ball75, 50_000), "frame", 1 << 20), Path::Pairs(None));
    assert_eq!(path(fixed(Ball75, 50_000), "frame", 100), Path::Sieve(None));
    assert_eq!(path(fixed(Ball75, 20), "line", 1 << 30), Path::Bisection);
    assert_eq!(path(fixed(Ball75, 20), "line", 10), Path::Lanes);
    assert_eq!(path(fixed(Ball75, 50_000), "corners", 1 << 20), Path::Lookup);
    assert_eq!(path(copies(Ball75, 5000), "line", 1 << 20), Path::Sieve(None));
}

#[test]
fn a_raised_flag_stops_every_method() {
    let fixed = PATHS.map(|path| (path, copies(Ball75, 9)));
    for (path, hall) in fixed.into_iter().chain([(Path::Lanes, Hall::Fresh(9))]) {
        let stop = Stop::default();
        let engine =
            Engine::on_path(path, &hall, &[vec![line().into()]], Cpu::best(), &stop).unwrap();
        stop.raise();
        assert_eq!(engine.first_wins(SEED, 0..1 << 40, 2, false, &stop), Err(Error::Stopped));
    }
}
