//! Questions about the games of a seed, on fixed and new cards, against cards marked ball by ball.

use std::ops::Range;

use bingo_core::{
    Card, CardSet, Counting, Cpu, Engine, Error, Games, Hall, Pattern, Source, Stop, Upto,
    Variant::Ball75,
    Winner, Workers,
    game::Marked,
    random::{Purpose, Seed},
};

use crate::plain::{
    SEED, balls, copies, dealt, fixed, named, on_each_cpu, patterns, variants, winners_of,
};

/// One game, played plainly.
struct Played {
    number: u64,
    cards: Vec<Card>,
    balls: Vec<u8>,
    /// For each card, the balls that it needs after each number of calls.
    needs: Vec<Vec<u8>>,
}

impl Played {
    fn new(hall: &Hall, pattern: &Pattern, number: u64) -> Self {
        let cards = match hall {
            Hall::Fixed(set) => set.cards().to_vec(),
            Hall::Fresh(count) => dealt(pattern.variant(), SEED, Purpose::Deals, number, *count),
        };
        let balls = balls(pattern.variant(), number);
        let needs_of = |&card: &Card| {
            let mut marked = Marked::new(card);
            let mut needs = vec![marked.taken.min_to_win(pattern.shapes()) as u8];
            for &ball in &balls {
                let before = marked.taken;
                marked.mark(ball);
                let is_same = marked.taken == before || needs[needs.len() - 1] == 0;
                needs.push(match is_same {
                    true => needs[needs.len() - 1],
                    false => marked.taken.min_to_win(pattern.shapes()) as u8,
                });
            }
            needs
        };
        Self { number, needs: cards.iter().map(needs_of).collect(), cards, balls }
    }

    fn win_calls(&self) -> Vec<u8> {
        self.needs.iter().map(|needs| needs.partition_point(|&need| need > 0) as u8).collect()
    }

    fn call_of(&self, winners: usize) -> u8 {
        *self.win_calls().select_nth_unstable(winners - 1).1
    }

    fn needs_after(&self, calls: u8) -> impl Iterator<Item = u8> {
        self.needs.iter().map(move |needs| needs[usize::from(calls)])
    }

    fn count(&self, away: u8, calls: u8) -> i64 {
        self.needs_after(calls).filter(|&need| need == away).count() as i64
    }
}

fn source(numbers: &Range<u64>) -> Source<'static> {
    Source::Seeded { seed: SEED, first: numbers.start, count: numbers.clone().count() }
}

fn check(hall: &Hall, pattern: &Pattern, numbers: Range<u64>) {
    let played: Vec<Played> =
        numbers.clone().map(|game| Played::new(hall, pattern, game)).collect();
    let (cards, last) = (hall.size(), pattern.variant().balls() as u8);
    let by_game: Vec<u8> =
        numbers.clone().map(|game| (7 * game % u64::from(last + 1)) as u8).collect();
    let by_column = [last / 2, 0, last, 1, last / 3];
    let each = |answer: &dyn Fn(&Played, u8) -> Vec<i64>| -> Vec<i64> {
        played.iter().zip(&by_game).flat_map(|(game, &upto)| answer(game, upto)).collect()
    };
    let win_calls = each(&|game, _| game.win_calls().into_iter().map(i64::from).collect());
    let needs = each(&|game, upto| game.needs_after(upto).map(i64::from).collect());
    let calls = [1, cards.div_ceil(4), cards]
        .map(|winners| (winners, each(&|game, _| vec![game.call_of(winners).into()])));
    let counts = [0, 1, 2, 3].map(|away| {
        let columns = each(&|game, _| by_column.map(|upto| game.count(away, upto)).to_vec());
        let single = each(&|game, upto| vec![game.count(away, upto)]);
        (away, [(Upto::ByGame(&by_game), single), (Upto::ByColumn(&by_column), columns)])
    });
    let winners = [2, 13].map(|places| {
        let plain = |it: &Played| winners_of(&it.cards, it.number, &it.balls, pattern, places);
        (places, played.iter().flat_map(plain).collect::<Vec<Winner>>())
    });
    on_each_cpu(|workers| {
        let about = format!("{cards} cards, {numbers:?} on {}, {pattern:?}", workers.cpu.name());
        let games = Games::new(hall, source(&numbers), pattern, workers).unwrap();
        for (upto, expected) in [(None, &win_calls), (Some(&by_game[..]), &needs)] {
            let mut out = vec![-1; expected.len()];
            games.answer_for_each(upto, &mut out).unwrap();
            assert!(is_same(&out, expected), "each card, {about}");
        }
        for (winners, expected) in &calls {
            let mut out = vec![0; expected.len()];
            games.calls(*winners, &mut out).unwrap();
            assert!(is_same(&out, expected), "{winners} winners, {about}");
        }
        let stages = [vec![pattern.clone().into()]];
        let engine = Engine::new(hall, &stages, 1 << 12, workers.cpu, workers.stop).unwrap();
        let lengths = engine.lengths(SEED, numbers.clone(), workers.threads, workers.stop).unwrap();
        assert!(is_same(&lengths, &calls[0].1), "lengths, {about}");
        for (away, cases) in &counts {
            for way in [Counting::Sums, Counting::Calls, Counting::Bits] {
                for (upto, expected) in cases {
                    let mut out = vec![-1; expected.len()];
                    games.count_by(way, *away, *upto, &mut out).unwrap();
                    assert!(out == *expected, "{away} away by {way:?}, {about}");
                }
            }
        }
        for (places, expected) in &winners {
            let found = games.winners(*places, usize::MAX).unwrap().concat();
            assert!(found == *expected, "{places} places, {about}");
        }
    });
}

fn is_same<T: Copy + Into<i64>>(found: &[T], expected: &[i64]) -> bool {
    found.iter().map(|&number| number.into()).eq(expected.iter().copied())
}

#[test]
fn every_variant_matches() {
    for variant in variants() {
        let usual = |pattern: &Pattern| pattern.shapes().len() <= 70;
        for (at, pattern) in patterns(variant).into_iter().filter(usual).enumerate() {
            let hall = if at % 2 == 0 { fixed(variant, 7) } else { Hall::Fresh(7) };
            check(&hall, &pattern, 55..75);
        }
        for hall in [fixed(variant, 20), Hall::Fresh(20)] {
            check(&hall, &named(variant, "line"), 1 << 40..(1 << 40) + 65);
        }
    }
}

#[test]
fn sizes_around_each_boundary_match() {
    let line = named(Ball75, "line");
    for numbers in [0..1, 63..64, 63..65, 17..33, 0..128, 1..257, 0..511, 64..576, 7..1030] {
        check(&fixed(Ball75, 5), &line, numbers.clone());
        check(&Hall::Fresh(2), &line, numbers);
    }
    for cards in [1, 15, 16, 17, 33, 239, 240, 241, 481] {
        check(&fixed(Ball75, cards), &line, 60..70);
        check(&Hall::Fresh(cards), &line, 60..70);
    }
    check(&copies(Ball75, 300), &line, 0..20);
    check(&fixed(Ball75, 10_001), &line, 63..65);
}

#[test]
fn the_cards_of_a_game_are_those_that_it_is_dealt() {
    for (variant, game) in variants().zip([0, 63, 64, 1 << 40].into_iter().cycle()) {
        on_each_cpu(|Workers { cpu, stop, .. }| {
            let set = CardSet::of_game(Seed { seed: SEED, variant }, game, 13, cpu, stop).unwrap();
            assert!(set.cards() == dealt(variant, SEED, Purpose::Deals, game, 13), "{variant}");
        });
    }
}

#[test]
fn too_many_winners_are_refused() {
    let (line, stop) = (named(Ball75, "line"), Stop::default());
    let workers = Workers { threads: 2, cpu: Cpu::best(), stop: &stop };
    for (hall, places) in [(fixed(Ball75, 50), 3), (Hall::Fresh(50), 3), (Hall::Fresh(50), 20)] {
        let games = Games::new(&hall, source(&(5..300)), &line, workers).unwrap();
        let all = games.winners(places, usize::MAX).unwrap().concat();
        assert_eq!(games.winners(places, all.len()).unwrap().concat(), all);
        assert_eq!(games.winners(places, all.len() - 1), Err(Error::OutOfMemory));
    }
}

#[test]
fn a_raised_flag_stops_each() {
    let (line, stop) = (named(Ball75, "line"), Stop::default());
    let workers = Workers { threads: 2, cpu: Cpu::best(), stop: &stop };
    let halls = [fixed(Ball75, 5), Hall::Fresh(5)];
    stop.raise();
    for hall in halls {
        let games = Games::new(&hall, source(&(0..200)), &line, workers).unwrap();
        let count = games.count(1, Upto::ByColumn(&[9]), &mut [0; 200]).err();
        for error in
            [count, games.calls(2, &mut [0; 200]).err(), games.winners(1, usize::MAX).err()]
        {
            assert_eq!(error, Some(Error::Stopped));
        }
    }
}
