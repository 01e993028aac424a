//! Dealing sets, and questions about whole sets.

use bingo_core::{
    Card, CardSet, Cpu, Error, Stop,
    ball::Calls,
    game::claim,
    random::{Purpose, STRIP},
};

use crate::plain::{balls, dealt, patterns, set, variants};

#[test]
fn random_sets_follow_the_plain_stream() {
    for variant in variants() {
        let together = if variant.is_ticket() { STRIP } else { 1 };
        let plain: Vec<Card> =
            (0..3000).flat_map(|at| dealt(variant, 5, Purpose::Sets, at, together)).collect();
        assert!(plain.iter().all(Card::is_valid));
        for cpu in Cpu::all() {
            for count in [1, 63, 64, 65, 95, 96, 383, 384, 385, 3000] {
                assert_eq!(
                    CardSet::random(variant, count, 5, cpu, &Stop::default()).unwrap().cards(),
                    &plain[..count]
                );
            }
        }
    }
}

#[test]
fn questions_about_whole_sets_match_single_cards() {
    for variant in variants() {
        let (set, stop) = (set(variant, 130), Stop::default());
        for (pattern, fifths) in patterns(variant).iter().zip([0, 2, 3, 4, 5].into_iter().cycle()) {
            let balls = &balls(variant, fifths as u64)[..variant.balls() * fifths / 5];
            let numbers: Vec<i64> = balls.iter().copied().map(i64::from).collect();
            let claims = set.cards().iter().map(|&card| claim(card, balls, pattern.shapes()));
            let (calls, minimums): (Vec<i16>, Vec<i16>) = claims
                .map(|claim| {
                    (
                        claim.call.unwrap_or(variant.never().into()) as i16,
                        claim.missing.len() as i16,
                    )
                })
                .unzip();
            for cpu in Cpu::all() {
                let draws = [Calls::new(variant, &numbers).unwrap()];
                assert_eq!(set.win_calls(&draws, pattern, cpu, &stop).unwrap(), calls);
                assert_eq!(set.min_to_win(balls, pattern, cpu, &stop).unwrap(), minimums);
            }
        }
    }
}

#[test]
fn making_a_set_heeds_the_flag() {
    let (stop, cpu) = (Stop::default(), Cpu::best());
    stop.raise();
    for variant in variants() {
        let numbers = set(variant, 1).cards()[0].numbers().to_vec();
        assert_eq!(CardSet::new(variant, &numbers, &stop).err(), Some(Error::Stopped));
        assert_eq!(CardSet::random(variant, 9, 1, cpu, &stop).err(), Some(Error::Stopped));
    }
}
