//! Questions about many draws, against single cards that are marked ball by ball.

use bingo_core::{
    CardSet, Cpu, Draws, Error, Games, Hall, Path, Pattern, Source, Stop, Variant, Variant::Ball75,
    Winner, Workers, game::claim, random::Seed, seeded_draws,
};

use crate::plain::{
    PATHS, SEED, all_pooled, balls, copies, named, on_each_cpu, patterns, set, variants, winners_of,
};

struct Listed(Vec<Vec<u8>>);

impl Draws for Listed {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn calls(&self) -> usize {
        self.0.first().map_or(0, Vec::len)
    }

    fn read(&self, draw: usize, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.0[draw]);
    }

    fn numbers(&self, draw: usize, most: usize) -> Vec<i128> {
        self.0[draw].iter().take(most).map(|&ball| ball.into()).collect()
    }
}

fn drawn(variant: Variant, count: usize, calls: usize) -> Listed {
    Listed((0..count as u64).map(|game| balls(variant, game)[..calls].to_vec()).collect())
}

/// Draw after draw.
fn answers(
    set: &CardSet,
    draws: &Listed,
    upto: Option<&[u8]>,
    pattern: &Pattern,
    workers: Workers,
) -> Result<Vec<i16>, Error> {
    let mut out = vec![-1; set.cards().len() * draws.count()];
    let hall = Hall::Fixed(set.clone());
    let games = Games::new(&hall, Source::Given(draws), pattern, workers)?;
    games.answer_for_each(upto, &mut out).map(|()| out)
}

fn winners(
    set: &CardSet,
    draws: &Listed,
    pattern: &Pattern,
    places: usize,
    workers: Workers,
) -> Result<Vec<Winner>, Error> {
    let hall = Hall::Fixed(set.clone());
    let games = Games::new(&hall, Source::Given(draws), pattern, workers)?;
    games.winners(places, usize::MAX).map(|parts| parts.concat())
}

fn check_each_card(set: &CardSet, draws: &Listed, pattern: &Pattern) {
    let upto: Vec<u8> = (0..draws.count()).map(|at| (7 * at % (draws.calls() + 1)) as u8).collect();
    let (mut calls, mut minimums) = (Vec::new(), Vec::new());
    for (balls, &upto) in draws.0.iter().zip(&upto) {
        for &card in set.cards() {
            let call = claim(card, balls, pattern.shapes()).call;
            calls.push(call.unwrap_or(set.variant().never().into()) as i16);
            minimums
                .push(claim(card, &balls[..upto.into()], pattern.shapes()).missing.len() as i16);
        }
    }
    on_each_cpu(|workers| {
        // A few draws are answered another way.
        let few = Listed(draws.0.iter().take(3).cloned().collect());
        for draws in [draws, &few] {
            let (count, cpu) = (draws.count(), workers.cpu.name());
            let ask = |upto| answers(set, draws, upto, pattern, workers).unwrap();
            let size = count * set.cards().len();
            assert!(ask(None) == calls[..size], "{count} draws on {cpu}, {pattern:?}");
            assert!(ask(Some(&upto[..count])) == minimums[..size], "{count} on {cpu}, {pattern:?}");
        }
    });
}

fn check_winners(set: &CardSet, draws: &Listed, pattern: &Pattern, places: usize) {
    let plain =
        |(draw, balls): (u64, &Vec<u8>)| winners_of(set.cards(), draw, balls, pattern, places);
    let expected: Vec<Winner> = (0..).zip(&draws.0).flat_map(plain).collect();
    let hall = Hall::Fixed(set.clone());
    on_each_cpu(|workers| {
        let about = format!("{places} places on {}, {pattern:?}", workers.cpu.name());
        assert!(winners(set, draws, pattern, places, workers).unwrap() == expected, "{about}");
        // Few cards play long games, in which the lookup forms a great many keys.
        let is_quick = set.cards().len() > 100 || draws.0.len() <= 65;
        let paths = PATHS.into_iter().filter(|&path| path != Path::Lookup || is_quick);
        let games = Games::new(&hall, Source::Given(draws), pattern, workers).unwrap();
        for path in paths.chain([Path::Sieve(Some(1))]).map(Some).chain([None]) {
            let found = games.winners_on_path(path, places).unwrap();
            assert!(found.concat() == expected, "{path:?}, {about}");
        }
    });
}

#[test]
fn seeded_draws_follow_the_plain_stream() {
    let spans = [(0, 1, 0), (0, 1, 1), (63, 1, 2), (5, 1, 130), (900, -7, 120), (1 << 40, 64, 9)];
    for (variant, spans) in
        variants().map(|it| (it, &spans[..])).chain([(Ball75, &[(3, 1, 2049)][..])])
    {
        for &(first, step, count) in spans {
            let games = (0..count).map(|at| u64::wrapping_add_signed(first, at * step));
            let plain: Vec<i16> =
                games.flat_map(|game| balls(variant, game)).map(i16::from).collect();
            on_each_cpu(|workers| {
                let mut out = vec![0; plain.len()];
                seeded_draws(Seed { seed: SEED, variant }, first, step, workers, &mut out).unwrap();
                assert!(out == plain, "{variant} from {first} on {}", workers.cpu.name());
            });
        }
    }
}

#[test]
fn every_pattern_matches() {
    for variant in variants() {
        let set = set(variant, 7);
        for (pattern, fifths) in patterns(variant).iter().zip([5, 4, 5, 2].into_iter().cycle()) {
            let draws = drawn(variant, 130, variant.balls() * fifths / 5);
            check_each_card(&set, &draws, pattern);
            check_winners(&set, &draws, pattern, 1 + fifths % 2);
        }
    }
}

#[test]
fn every_pooled_grid_matches() {
    for variant in all_pooled() {
        let (set, draws) = (set(variant, 9), drawn(variant, 130, variant.balls() - 1));
        for pattern in ["line", "blackout"].map(|name| named(variant, name)) {
            check_each_card(&set, &draws, &pattern);
            check_winners(&set, &draws, &pattern, 2);
        }
    }
}

#[test]
fn sizes_around_each_boundary_match() {
    let line = named(Ball75, "line");
    for count in [0, 1, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257, 2049] {
        let (set, draws) = (set(Ball75, 6), drawn(Ball75, count, 75));
        check_each_card(&set, &draws, &line);
        check_winners(&set, &draws, &line, 1);
    }
    for cards in [1, 15, 16, 17, 63, 64, 65, 127, 128, 129, 254, 255, 256, 9000] {
        let (set, draws) = (set(Ball75, cards), drawn(Ball75, 130, 75));
        check_each_card(&set, &draws, &line);
        check_winners(&set, &draws, &line, 3);
    }
    for places in [11, 12, 13, 200] {
        check_winners(&set(Ball75, 14), &drawn(Ball75, 70, 75), &line, places);
    }
    for calls in [0, 3, 4, 12, 74] {
        check_winners(&set(Ball75, 300), &drawn(Ball75, 600, calls), &line, 2);
    }
}

#[test]
fn cards_that_all_tie_match() {
    let Hall::Fixed(set) = copies(Ball75, 300) else { unreachable!() };
    for name in ["line", "blackout"] {
        check_winners(&set, &drawn(Ball75, 130, 75), &named(Ball75, name), 2);
    }
}

#[test]
fn the_first_bad_draw_is_named() {
    let (set, line) = (set(Ball75, 5), named(Ball75, "line"));
    for (row, number) in [(0, 0), (63, 76), (64, 127), (2048, 255), (4999, 1)] {
        let mut draws = drawn(Ball75, 5000, 75);
        draws.0[4999] = vec![1; 75];
        draws.0[row][74] = number;
        on_each_cpu(|workers| {
            let ask = answers(&set, &draws, None, &line, workers).err();
            let win = |places| winners(&set, &draws, &line, places, workers).err();
            for error in [ask, win(1), win(50)] {
                let Some(bingo_core::Error::Invalid(fault)) = error else { panic!("{error:?}") };
                assert_eq!(fault.place.draw, Some(row + 1));
            }
        });
    }
}

#[test]
fn a_raised_flag_stops_each() {
    let (set, line, stop) = (set(Ball75, 5), named(Ball75, "line"), Stop::default());
    let (workers, draws) =
        (Workers { threads: 2, cpu: Cpu::best(), stop: &stop }, drawn(Ball75, 199, 75));
    stop.raise();
    let ask = answers(&set, &draws, None, &line, workers).err();
    let win = |places| winners(&set, &draws, &line, places, workers).err();
    let draw = seeded_draws(Seed { seed: 1, variant: Ball75 }, 0, 1, workers, &mut [0; 75]).err();
    for error in [ask, win(1), win(50), draw] {
        assert_eq!(error, Some(Error::Stopped));
    }
}
