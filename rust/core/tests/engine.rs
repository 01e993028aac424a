//! Every fast path against games played ball by ball on masks, on every CPU level.

use std::ops::Range;

use bingo_core::{
    Card, CardSet, Cpu, Engine, Error, Hall, Mask, PRIZE, Path, Pattern, Stop, Tally,
    ball::{Calls, NEVER},
    game::{Marked, claim, play},
    random::{
        Purpose,
        plain::{Stream, draw},
    },
};

const SEED: u64 = 2026;

fn reference(hall: &Hall, pattern: &Pattern, games: Range<u64>) -> Tally {
    let fixed = if let Hall::Fixed(set) = hall { set.cards() } else { &[] };
    let (mut calls, mut by_winners) = ([0; 76], Vec::new());
    let (mut game_calls, mut game_winners) = (Vec::new(), Vec::new());
    let mut credits = vec![(0, 0_u128); fixed.len()];
    for game in games {
        let mut dealer = Stream::new(SEED, Purpose::Deals, game);
        let mut cards: Vec<Marked> = match *hall {
            Hall::Fixed(_) => fixed.iter().copied().map(Marked::new).collect(),
            Hall::Fresh(count) => (0..count).map(|_| Marked::new(dealer.card())).collect(),
        };
        let call = play(&mut cards, &draw(SEED, game), pattern.shapes(), |_| {});
        let won = |card: &&Marked| card.taken.wins(pattern.shapes());
        let winners = cards.iter().filter(won).count();
        for (_, (wins, prizes)) in cards.iter().zip(&mut credits).filter(|(card, _)| won(card)) {
            *wins += 1;
            *prizes += u128::from(PRIZE / winners as u64);
        }
        calls[call] += 1;
        by_winners.resize(by_winners.len().max(winners + 1), 0);
        by_winners[winners] += 1;
        game_calls.push(call as i16);
        game_winners.push(winners as i32);
    }
    let words = |(wins, prizes): (u64, u128)| [wins, prizes as u64, (prizes >> 64) as u64];
    let credits = credits.into_iter().map(words).collect();
    Tally { calls, winners: by_winners, credits, game_calls, game_winners }
}

fn check(paths: &[Path], hall: &Hall, pattern: &Pattern, games: Range<u64>) {
    let (expected, stop) = (reference(hall, pattern, games.clone()), Stop::default());
    for cpu in Cpu::all() {
        for &path in paths {
            let engine = Engine::on_path(path, hall.clone(), pattern, cpu, &stop).unwrap();
            let tally = engine.play(SEED, games.clone(), 1, true, &stop).unwrap();
            assert!(
                tally == expected,
                "{path:?} on {}, {:?}, {games:?}",
                cpu.name(),
                pattern.recipe()
            );
        }
    }
}

fn set(count: usize) -> CardSet {
    CardSet::random(count, 5, Cpu::best()).unwrap()
}

fn copies(count: usize) -> Hall {
    Hall::Fixed(CardSet::new(&vec![set(1).cards()[0].0; count]).unwrap())
}

fn named(name: &str) -> Pattern {
    Pattern::named(name).unwrap()
}

/// Every named pattern, some that need several shapes at once, and some random ones.
fn patterns() -> Vec<Pattern> {
    let mut all: Vec<Pattern> = Pattern::names().map(named).collect();
    let cells = Pattern::new([Mask::from_bits(1)]).unwrap().anywhere().unwrap();
    let several = [(named("row"), 2), (named("line"), 4), (named("line"), 12), (cells, 23)];
    all.extend(several.map(|(pattern, n)| pattern.at_least(n).unwrap()));
    all.extend((0..6).map(|game| {
        let shape = |balls: &[u8]| {
            Mask::from_bits(balls.iter().fold(0, |bits, ball| bits | 1 << (ball % 25)))
        };
        Pattern::new(draw(1, game).chunks(5).take(1 + game as usize).map(shape)).unwrap()
    }));
    all
}

const BOTH: [Path; 2] = [Path::Lanes, Path::Lookup];

#[test]
fn fixed_sets_match_at_each_boundary() {
    for cards in [1, 2, 4, 5, 6, 254, 255, 256, 511, 5000] {
        check(&BOTH, &Hall::Fixed(set(cards)), &named("line"), 0..130);
    }
    for games in
        [0..0, 0..1, 0..63, 0..64, 0..65, 63..64, 63..65, 70..80, (1 << 40) - 3..(1 << 40) + 70]
    {
        check(&BOTH, &Hall::Fixed(set(30)), &named("line"), games);
    }
}

#[test]
fn every_pattern_matches() {
    for pattern in patterns() {
        check(&[Path::Lanes], &Hall::Fixed(set(37)), &pattern, 10..200);
        check(&[Path::Lanes], &Hall::Fresh(7), &pattern, 10..100);
    }
}

#[test]
fn the_lookup_matches_for_every_pattern_of_lines() {
    for name in ["line", "row", "column", "diagonal", "hardway"] {
        check(&BOTH, &Hall::Fixed(set(3)), &named(name), 0..300);
        check(&BOTH, &Hall::Fixed(set(3000)), &named(name), 0..200);
    }
}

#[test]
fn a_card_that_completes_two_lines_on_the_earliest_call_counts_once() {
    // A game whose first eight balls are the middle row and column B, and whose eighth is in both.
    let columns = |balls: &[u8]| balls.iter().map(|ball| (ball - 1) / 15).collect::<Vec<_>>();
    let (game, balls) = (0..)
        .map(|game| (game, draw(SEED, game)))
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
    let hall = Hall::Fixed(CardSet::new(&[face.try_into().unwrap()]).unwrap());
    assert_eq!(reference(&hall, &named("line"), game..game + 1).game_calls, [8]);
    check(&BOTH, &hall, &named("line"), game..game + 1);
}

#[test]
fn more_winners_than_a_byte_holds_are_counted() {
    check(&BOTH, &copies(700), &named("line"), 0..70);
}

#[test]
fn new_cards_match_at_each_boundary() {
    for cards in [1, 2, 254, 255, 256] {
        check(&[Path::Lanes], &Hall::Fresh(cards), &named("line"), 60..130);
    }
}

#[test]
fn threads_change_nothing() {
    let stop = Stop::default();
    for hall in [Hall::Fixed(set(300)), Hall::Fixed(set(20_000)), Hall::Fresh(50)] {
        let engine = Engine::new(hall, &named("line"), 100_000, Cpu::best(), &stop).unwrap();
        let run = |threads| engine.play(SEED, 17..100_000, threads, true, &stop).unwrap();
        let one = run(1);
        assert!([2, 3, 8].into_iter().all(|threads| run(threads) == one));
    }
}

#[test]
fn the_path_follows_the_cards_and_the_length_of_the_run() {
    let path = |hall, name, games| {
        Engine::new(hall, &named(name), games, Cpu::best(), &Stop::default()).unwrap().path()
    };
    assert_eq!(path(Hall::Fixed(set(50_000)), "line", 1 << 20), Path::Lookup);
    assert_eq!(path(Hall::Fixed(set(50_000)), "line", 10), Path::Lanes);
    assert_eq!(path(Hall::Fixed(set(50_000)), "corners", 1 << 20), Path::Lanes);
    assert_eq!(path(Hall::Fixed(set(100)), "line", 1 << 30), Path::Lanes);
    assert_eq!(path(copies(5000), "line", 1 << 20), Path::Lanes);
}

#[test]
fn a_raised_flag_stops_every_method() {
    for (path, hall) in
        [(Path::Lanes, Hall::Fresh(9)), (Path::Lanes, copies(9)), (Path::Lookup, copies(9))]
    {
        let stop = Stop::default();
        let engine = Engine::on_path(path, hall, &named("line"), Cpu::best(), &stop).unwrap();
        stop.raise();
        assert_eq!(engine.play(SEED, 0..1 << 40, 2, false, &stop), Err(Error::Stopped));
    }
}

#[test]
fn random_sets_follow_the_plain_stream() {
    let plain: Vec<Card> = (0..3000).map(|at| Stream::new(5, Purpose::Sets, at).card()).collect();
    assert!(plain.iter().all(Card::is_valid));
    for cpu in Cpu::all() {
        for count in [1, 63, 64, 65, 3000] {
            assert_eq!(CardSet::random(count, 5, cpu).unwrap().cards(), &plain[..count]);
        }
    }
}

#[test]
fn questions_about_whole_sets_match_single_cards() {
    let (set, stop) = (set(130), Stop::default());
    for (pattern, called) in patterns().iter().zip([0, 20, 45, 60, 75].into_iter().cycle()) {
        let balls = &draw(SEED, called as u64)[..called];
        let numbers: Vec<i64> = balls.iter().copied().map(i64::from).collect();
        let claims = set.cards().iter().map(|&card| claim(card, balls, pattern.shapes()));
        let (calls, minimums): (Vec<i16>, Vec<i16>) = claims
            .map(|claim| (claim.call.unwrap_or(NEVER.into()) as i16, claim.missing.len() as i16))
            .unzip();
        for cpu in Cpu::all() {
            let draws = [Calls::new(&numbers).unwrap()];
            assert_eq!(set.win_calls(&draws, pattern, cpu, &stop).unwrap(), calls);
            assert_eq!(set.min_to_win(balls, pattern, cpu, &stop).unwrap(), minimums);
        }
    }
}
