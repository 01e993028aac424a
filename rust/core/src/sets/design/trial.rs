//! Sample games, which tell the search how long games are and how often they tie.

use crate::{Card, CardSet, Cpu, Pattern, Result, Stop, Variant, ball::Calls, random::Xoshiro};

/// The shapes that a trial judges, over all its cards and games.
const WORK: usize = 1 << 27;
/// Enough to tell the chance of a tie to about 1%.
const MOST_GAMES: usize = 1 << 14;
/// The games that one set of random cards plays.
const GAMES_PER_DEAL: usize = 16;

/// What some games came to.
pub(super) struct Trial {
    /// The games that ended on each call.
    pub(super) lengths: Vec<usize>,
    ties: usize,
}

impl Trial {
    /// Plays with these cards, or else with random ones. All trials of one pattern and count play
    /// equally many games: fewer, where a game is much work.
    pub(super) fn play(
        cards: Option<&CardSet>,
        count: usize,
        pattern: &Pattern,
        random: &mut Xoshiro,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Self> {
        let variant = pattern.variant();
        let games = (WORK / (count * (pattern.shapes().len() + 8))).clamp(2, MOST_GAMES);
        let mut trial = Self { lengths: vec![0; variant.balls() + 1], ties: 0 };
        for first in (0..games).step_by(GAMES_PER_DEAL) {
            let set = match cards {
                Some(set) => set.clone(),
                None => CardSet::random(variant, count, random.below(u64::MAX), cpu, stop)?,
            };
            let draw = |_| Calls::new(variant, &shuffled(1..=variant.balls() as i64, random));
            let draws =
                (first..games).take(GAMES_PER_DEAL).map(draw).collect::<Result<Vec<_>>>()?;
            for calls in set.win_calls(&draws, pattern, cpu, stop)?.chunks(count) {
                let end = calls.iter().copied().min().unwrap_or_default();
                trial.lengths[end as usize] += 1;
                trial.ties += usize::from(calls.iter().filter(|&&call| call == end).count() > 1);
            }
        }
        Ok(trial)
    }

    fn games(&self) -> usize {
        self.lengths.iter().sum()
    }

    /// Whether it had more ties than `usual`, by over two standard errors.
    pub(super) fn ties_more(&self, usual: &Self) -> bool {
        let spread = |trial: &Self| trial.ties * (trial.games() - trial.ties) / trial.games() + 1;
        self.ties.saturating_sub(usual.ties).pow(2) > 4 * (spread(self) + spread(usual))
    }
}

fn shuffled<T>(balls: impl Iterator<Item = T>, random: &mut Xoshiro) -> Vec<T> {
    let mut order: Vec<T> = balls.collect();
    for place in 1..order.len() {
        order.swap(place, random.below(place as u64 + 1) as usize);
    }
    order
}

/// A card that is no ticket, with every face as likely as any other.
pub(super) fn random_card(variant: Variant, random: &mut Xoshiro) -> Card {
    let pool = |(at, (slots, _))| shuffled(variant.column(at), random).into_iter().take(slots);
    let numbers: Vec<u8> = variant.pools().into_iter().enumerate().flat_map(pool).collect();
    Card::new(variant, &numbers)
}
