//! The till, against a slow replay that keeps each jackpot's age and amount in plain lists.

use bingo_core::{
    Pattern,
    Variant::Ball75,
    money::{
        Books, Costs, Game, Jackpot, Outcome, Pace, Pack, Pot, Prize, Programme, Share, Split,
        Steps, Sum, Till,
    },
};
use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{RngCore, SeedableRng},
};

fn share(text: &str) -> Share {
    Share::read(text, "it").unwrap()
}

fn jackpot(amount: u128, within: usize, grows_by: Sum) -> Jackpot {
    Jackpot {
        amount,
        within,
        grows_by,
        extra_calls: 0,
        cap: None,
        must_go: None,
        on_top: false,
        now: None,
    }
}

/// Three games. The second has two jackpots that are often met at once, and sometimes equal.
/// The third is played by two packs, and its prize can pass its jackpot.
fn night() -> Programme {
    let tenth = Sum::Share(share("10%"));
    let prize = |steps, at_least, at_most, jackpots| Prize { steps, at_least, at_most, jackpots };
    let game = |prizes: Vec<Prize>, packs: &[usize]| {
        let stages = vec![Pattern::named(Ball75, "line").unwrap().into(); prizes.len()];
        Game {
            name: None,
            stages,
            prizes,
            packs: packs.to_vec(),
            repeat: 1,
            left_out: Default::default(),
        }
    };
    let two = vec![
        jackpot(900, 2, Sum::Fixed(0)),
        Jackpot {
            extra_calls: 1,
            cap: Some(1300),
            on_top: true,
            ..jackpot(700, 1, Sum::Fixed(200))
        },
    ];
    let now = Some(Pot { amount: 1700, within: 0, nights: 1 });
    let must_go = vec![Jackpot { must_go: Some(3), now, ..jackpot(1000, 1, tenth) }];
    let by_players = Steps::Players(vec![(3, Sum::Fixed(333)), (6, tenth)]);
    let by_calls = Steps::Calls(vec![(3, Sum::Fixed(777)), (7, tenth)]);
    let pack = |price, cards, per_player| Pack { name: None, price, cards, per_player };
    Programme {
        variant: Ball75,
        games: vec![
            game(
                vec![prize(by_players, 0, None, vec![]), prize(by_calls, 50, Some(700), vec![])],
                &[0],
            ),
            game(vec![prize(Steps::Flat(tenth), 0, None, two)], &[1]),
            game(vec![prize(Steps::Flat(Sum::Share(share("40%"))), 0, None, must_go)], &[0, 1]),
        ],
        packs: vec![pack(499, 6, 1.5), pack(1055, 1, 0.25), pack(7, 0, 1.0)],
        players: None,
        hot_ball: Some(Jackpot { cap: Some(2000), ..jackpot(50, 0, tenth) }),
        hot_ball_packs: vec![1, 2],
        split: Split { minimum: 40, round_up_to: Some(25) },
        costs: Costs { fixed: 600, per_player: 33, levy: share("3.5%") },
        payout_cap: Some(share("87.5%")),
        pace: Pace::default(),
    }
}

#[test]
fn nights_in_a_row_match_a_slow_replay() {
    let (night, mut random) = (night(), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut till = Till::new(&night);
    let starts = [900, 700, 1000, 50];
    let (mut amounts, mut ages) = ([900, 700, 1700, 50], [0, 0, 1, 0]);
    let (first_amounts, mut books): (u128, _) = (amounts.iter().sum(), Books::default());
    // Two jackpots met at once, equal ones too, a must-go, one with no winner, a last hot ball,
    // and a jackpot below its prize.
    let mut edges = [0; 6];
    for at in 0..5000 {
        let mut below = |bound| random.next_u32() % bound;
        let players = 1 + below(9);
        let outcomes = [(); 4].map(|()| Outcome {
            call: 1 + below(9) as u8,
            winners: below(4),
            is_hot: below(6) == 0,
        });
        let sold = |each: f64| (f64::from(players) * each + 0.5).floor().max(1.0) as u128;
        let sales = [sold(1.5) * 499, sold(0.25) * 1055];
        let mut prizes = [0, 0, sales[1] / 10, 2 * (sales[0] + sales[1]) / 5];
        prizes[0] = match players {
            ..3 => 0,
            3..6 => 333,
            _ => sales[0] / 10,
        };
        prizes[1] = match outcomes[1].call {
            ..=3 => 700,
            4..=7 => (sales[0] / 10).clamp(50, 700),
            _ => 50,
        };
        amounts[2] += (sales[0] + sales[1]) / 10;
        amounts[3] = 2000.min(amounts[3] + (sales[1] + 7 * u128::from(players)) / 10);
        let mut falls = [false; 4];
        let [.., both, last] = outcomes;
        if both.winners > 0 {
            let met = [both.call <= 2, both.call <= 1 + ages[1]];
            falls[0] = met[0] && !(met[1] && amounts[1] > amounts[0]);
            falls[1] = met[1] && !falls[0];
            edges[0] += usize::from(met == [true; 2]);
            edges[1] += usize::from(met == [true; 2] && amounts[0] == amounts[1]);
        }
        falls[2] = last.winners > 0 && ((last.call == 1 && at > 0) || ages[2] >= 2);
        edges[2] += usize::from(falls[2] && last.call > 1);
        edges[3] += usize::from(ages[2] > 2);
        if falls[0] {
            prizes[2] = amounts[0];
        }
        if falls[1] {
            prizes[2] += amounts[1];
        }
        if falls[2] {
            edges[5] += usize::from(prizes[3] > amounts[2]);
            prizes[3] = prizes[3].max(amounts[2]);
        }
        if let Some(stage) = outcomes.iter().position(|it| it.is_hot && it.winners > 0) {
            (prizes[stage], falls[3]) = (prizes[stage] + amounts[3], true);
            edges[4] += usize::from(stage == 3);
        }
        let payout = |stage: usize| {
            let winners = u128::from(outcomes[stage].winners);
            (prizes[stage].div_ceil(25 * winners.max(1)) * 25).max(40) * winners
        };
        let payouts = [0, 1, 2, 3].map(payout);

        let mut paid = Vec::new();
        let sum = till.pay(players.into(), |at| outcomes[at], |_, _, it| paid.push(it.payout));
        assert_eq!((sum, paid), (payouts.iter().sum(), payouts.to_vec()));
        assert_eq!(till.fallen, [0, 1, 2, 3].map(|at| falls[at].then_some(amounts[at])));

        let grown = [900, 1300.min(amounts[1] + 200), amounts[2], amounts[3]];
        for (at, grown) in grown.into_iter().enumerate() {
            let age = u8::saturating_add(ages[at], 1);
            (amounts[at], ages[at]) = if falls[at] { (starts[at], 0) } else { (grown, age) };
        }

        let (takings, payout) =
            ((sales[0] + sales[1]) as i128 + 7 * i128::from(players), sum as i128);
        let costs = 600 + 33 * i128::from(players) + takings * 35 / 1000;
        books.takings += takings;
        books.payout += payout;
        books.costs += costs;
        books.owed = amounts.iter().sum::<u128>() as i128 - first_amounts as i128;
        books.reserve = books.reserve.max(books.payout + books.costs - books.takings);
        books.losing_nights += i128::from(payout + costs > takings);
        books.nights_over_cap += i128::from(8 * payout > 7 * takings);
        assert_eq!(till.books, books);
    }
    assert!(edges.iter().all(|&nights| nights > 20), "{edges:?}");
    assert!([books.losing_nights, books.nights_over_cap].iter().all(|it| (99..4900).contains(it)));
}
