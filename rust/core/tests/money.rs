//! The till, against a slow replay that keeps each jackpot's age and amount in plain lists.

use bingo_core::{
    Pattern,
    Variant::Ball75,
    money::{Game, Jackpot, Night, Outcome, Pack, Prize, Split, Steps, Sum, Till},
};
use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{RngCore, SeedableRng},
};

const TENTH: Sum = Sum::Share(Sum::WHOLE / 10);

fn jackpot(amount: u128, within: usize, grows_by: Sum) -> Jackpot {
    Jackpot { amount, within, grows_by, extra_calls: 0, cap: None, must_go: None, on_top: false }
}

/// Three games. The second has two jackpots that are often met at once, and sometimes equal.
fn night() -> Night {
    let prize = |steps, at_least, at_most, jackpots| Prize { steps, at_least, at_most, jackpots };
    let game = |prizes: Vec<Prize>, pack| {
        let stages = vec![Pattern::named(Ball75, "line").unwrap().into(); prizes.len()];
        Game { stages, prizes, pack }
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
    let must_go = vec![Jackpot { must_go: Some(3), ..jackpot(1000, 1, TENTH) }];
    let by_players = Steps::Players(vec![(3, Sum::Fixed(333)), (6, TENTH)]);
    let by_calls = Steps::Calls(vec![(3, Sum::Fixed(777)), (7, TENTH)]);
    Night {
        games: vec![
            game(
                vec![prize(by_players, 0, None, vec![]), prize(by_calls, 50, Some(700), vec![])],
                0,
            ),
            game(vec![prize(Steps::Flat(TENTH), 0, None, two)], 1),
            game(vec![prize(Steps::Flat(Sum::Fixed(101)), 0, None, must_go)], 1),
        ],
        packs: vec![
            Pack { price: 499, cards: 6, per_player: (3, 2) },
            Pack { price: 1055, cards: 1, per_player: (1, 4) },
        ],
        hot_ball: Some(Jackpot { cap: Some(2000), ..jackpot(50, 0, TENTH) }),
        split: Split { minimum: 40, round_up_to: Some(25) },
        costs: 0,
    }
}

#[test]
fn nights_in_a_row_match_a_slow_replay() {
    let (night, mut random) = (night(), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut till = Till::new(&night);
    let starts = [900, 700, 1000, 50];
    let (mut amounts, mut ages) = (starts, [0; 4]);
    // Two jackpots met at once, equal ones too, a must-go, one with no winner, a last hot ball.
    let mut edges = [0; 5];
    for _ in 0..5000 {
        let mut below = |bound| random.next_u32() % bound;
        let players = 1 + below(9);
        let outcomes = [(); 4].map(|()| Outcome {
            call: 1 + below(9) as u8,
            winners: below(4),
            is_hot: below(6) == 0,
        });
        let sold = |each: f64| (f64::from(players) * each + 0.5).floor().max(1.0) as u128;
        let sales = [sold(1.5) * 499, sold(0.25) * 1055];
        let mut prizes = [0, 0, sales[1] / 10, 101];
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
        let mut falls = [false; 4];
        let [.., both, last] = outcomes;
        if both.winners > 0 {
            let met = [both.call <= 2, both.call <= 1 + ages[1]];
            falls[0] = met[0] && !(met[1] && amounts[1] > amounts[0]);
            falls[1] = met[1] && !falls[0];
            edges[0] += usize::from(met == [true; 2]);
            edges[1] += usize::from(met == [true; 2] && amounts[0] == amounts[1]);
        }
        falls[2] = last.winners > 0 && (last.call == 1 || ages[2] >= 2);
        edges[2] += usize::from(falls[2] && last.call > 1);
        edges[3] += usize::from(ages[2] > 2);
        if falls[0] {
            prizes[2] = amounts[0];
        }
        if falls[1] {
            prizes[2] += amounts[1];
        }
        if falls[2] {
            prizes[3] = amounts[2];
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

        let sums = till.pay(players.into(), &outcomes);
        assert_eq!(sums, (sales.iter().sum(), payouts.iter().sum()));
        assert!(till.payments.iter().map(|payment| payment.payout).eq(payouts));
        assert_eq!(till.fallen, [0, 1, 2, 3].map(|at| falls[at].then_some(amounts[at])));

        let grown = [900, 1300.min(amounts[1] + 200), amounts[2] + sales[1] / 10];
        let hot = 2000.min(amounts[3] + sales[0] / 10);
        for (at, grown) in grown.into_iter().chain([hot]).enumerate() {
            let age = u8::saturating_add(ages[at], 1);
            (amounts[at], ages[at]) = if falls[at] { (starts[at], 0) } else { (grown, age) };
        }
    }
    assert!(edges.iter().all(|&nights| nights > 20), "{edges:?}");
}
