//! Games played ball by ball, and the halls and patterns to try.

use bingo_core::{
    Card, CardSet, Cpu, Grid, Hall, Mask, Path, Pattern, Stage, Stop, Turn, Variant, Winner,
    Workers,
    game::{Marked, play},
    random::{
        Purpose, Seed, Tickets,
        plain::{Stream, draw},
    },
};

pub const PATHS: [Path; 5] =
    [Path::Lanes, Path::Bisection, Path::Sieve(None), Path::Pairs(None), Path::Lookup];
pub const SEED: u64 = 2026;

/// The named variants, and pooled ones at the limits of cells and balls.
pub fn variants() -> impl Iterator<Item = Variant> {
    let pooled = ["2x2 of 4", "4x2 of 17", "3x5 of 30 free", "5x5 of 120"];
    Variant::NAMED.into_iter().chain(pooled.map(|name| Variant::named(name).unwrap()))
}

/// Every pooled grid, with the fewest balls, one more, and the most.
pub fn all_pooled() -> Vec<Variant> {
    let mut all = Vec::new();
    for (rows, columns) in (2..=5).flat_map(|rows| (2..=5).map(move |columns| (rows, columns))) {
        for has_free in [false, true] {
            let slots = rows * columns - usize::from(has_free);
            let pooled = |balls| Variant::pooled(Grid { rows, columns }, balls, has_free);
            all.extend([slots, slots + 1, 120].into_iter().flat_map(pooled));
        }
    }
    assert_eq!(all.len(), 60);
    all
}

pub fn balls(variant: Variant, game: u64) -> Vec<u8> {
    draw(Seed { seed: SEED, variant }, game)
}

/// The first cards of one stream.
pub fn dealt(
    variant: Variant,
    seed: u64,
    purpose: Purpose,
    number: u64,
    count: usize,
) -> Vec<Card> {
    let mut squares = Stream::new(Seed { seed, variant }, purpose, number);
    let mut tickets = Tickets::new(seed, purpose, number);
    (0..count).map(|_| if variant.is_ticket() { tickets.deal() } else { squares.card() }).collect()
}

/// For each stage of a game: the call on which it ends, and the places of its winners.
pub fn endings(hall: &Hall, stages: &[Stage], game: u64) -> Vec<(usize, Vec<usize>)> {
    let variant = stages[0].pattern.variant();
    let cards = match hall {
        Hall::Fixed(set) => set.cards().to_vec(),
        Hall::Fresh(count) => dealt(variant, SEED, Purpose::Deals, game, *count),
    };
    let (balls, mut before) = (balls(variant, game), usize::from(stages[0].pre_called));
    let ending = |&Stage { ref pattern, turn, pre_called }: &Stage| {
        let (shapes, start) =
            (pattern.shapes(), if turn == Turn::Together { pre_called.into() } else { before });
        let mut cards: Vec<Marked> = cards.iter().copied().map(Marked::new).collect();
        for card in &mut cards {
            balls[..start].iter().for_each(|&ball| card.mark(ball));
        }
        let is_out = |at: &usize| turn == Turn::NextWinner && cards[*at].taken.wins(shapes);
        let places: Vec<usize> = (0..cards.len()).filter(|at| !is_out(at)).collect();
        let mut cards: Vec<Marked> = places.iter().map(|&at| cards[at]).collect();
        if !cards.is_empty() {
            before = start + play(&mut cards, &balls[start..], shapes, |_| {});
        }
        let won = places.iter().zip(&cards).filter(|(_, card)| card.taken.wins(shapes));
        (before, won.map(|(&at, _)| at).collect())
    };
    stages.iter().map(ending).collect()
}

/// The winners of so many places in one game.
pub fn winners_of(
    cards: &[Card],
    draw: u64,
    balls: &[u8],
    pattern: &Pattern,
    places: usize,
) -> Vec<Winner> {
    let mut left: Vec<(u32, Marked)> = (0..).zip(cards.iter().copied().map(Marked::new)).collect();
    let (mut winners, mut place) = (Vec::new(), 1);
    for (call, &ball) in (1..).zip(balls) {
        let before = winners.len();
        left.retain_mut(|(card, marked)| {
            marked.mark(ball);
            let whole = pattern.shapes().iter().filter(|&&shape| marked.taken.contains(shape));
            let cells = whole.copied().fold(Mask::EMPTY, Mask::with);
            let winner = Winner { draw, place, call, ball, card: *card, cells };
            winners.extend((cells != Mask::EMPTY).then_some(winner));
            cells == Mask::EMPTY
        });
        place += u8::from(winners.len() > before);
        if usize::from(place) > places {
            break;
        }
    }
    winners
}

pub fn on_each_cpu(mut check: impl FnMut(Workers)) {
    let stop = Stop::default();
    for (cpu, threads) in Cpu::all().into_iter().zip([1, 3].into_iter().cycle()) {
        check(Workers { threads, cpu, stop: &stop });
    }
}

pub fn set(variant: Variant, count: usize) -> CardSet {
    CardSet::random(variant, count, 5, Cpu::best(), &Stop::default()).unwrap()
}

pub fn fixed(variant: Variant, count: usize) -> Hall {
    Hall::Fixed(set(variant, count))
}

pub fn copies(variant: Variant, count: usize) -> Hall {
    Hall::Fixed(
        CardSet::new(
            variant,
            &set(variant, 1).cards()[0].numbers().repeat(count),
            &Stop::default(),
        )
        .unwrap(),
    )
}

pub fn named(variant: Variant, name: &str) -> Pattern {
    Pattern::named(variant, name).unwrap()
}

/// Every named pattern, some that need several shapes at once, and some random ones.
pub fn patterns(variant: Variant) -> Vec<Pattern> {
    let mut all: Vec<Pattern> = Pattern::names(variant).map(|name| named(variant, name)).collect();
    let (lines, cells) =
        (named(variant, "line"), Pattern::new(variant, variant.cells().to_vec()).unwrap());
    let several = [
        (&named(variant, "row"), 2),
        (&lines, 4),
        (&lines, 12),
        (&cells, 2),
        (&cells, variant.slots() - 1),
    ];
    all.extend(several.into_iter().filter_map(|(pattern, n)| pattern.at_least(n).ok()));
    all.extend((0..6).map(|game| {
        let cell = |&ball: &u8| variant.cells()[usize::from(ball) % variant.slots()];
        let shape = |balls: &[u8]| balls.iter().map(cell).fold(Mask::EMPTY, Mask::with);
        Pattern::new(variant, balls(variant, game).chunks(5).take(1 + game as usize).map(shape))
            .unwrap()
    }));
    all
}
