//! Plays plain games and forced wins in one hall, on the engine's own paths.

use super::{
    forced::{Force, Wins},
    long::{Ending, Splits},
    recipe::Recipe,
};
use crate::{
    CardSet, Cpu, Engine, Hall, Pattern, Result, Stop,
    engine::{paths::Winners, plan::deal_cost, walk::Walk},
    random::Xoshiro,
    sets::copies::without_copies,
    vector::lanes::{LANES, wide_bits},
};

/// Nanoseconds to make a forced draw, roughly.
const FORCED_DRAW: f64 = 200.0;

/// A hall, made ready.
pub(super) struct Engines {
    all: Engine,
    /// Forced wins leave out the copies of a card. Those change no game's length, but would make
    /// the weights vary as widely as their number.
    pub wins: Wins,
    /// Counts the winners of a forced game, unless `all` does.
    forced: Option<Engine>,
    most_copies: usize,
}

fn engine(set: &CardSet, pattern: &Pattern, games: u64, cpu: Cpu, stop: &Stop) -> Result<Engine> {
    Engine::new(&Hall::Fixed(set.clone()), &[vec![pattern.clone().into()]], games, cpu, stop)
}

impl Engines {
    /// For about so many games on cards that have little in common.
    pub(super) fn new(
        set: CardSet,
        pattern: &Pattern,
        games: u64,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Self> {
        let all = engine(&set, pattern, games, cpu, stop)?;
        Ok(Self { all, wins: Wins::new(set, pattern), forced: None, most_copies: 1 })
    }

    /// The same for any cards.
    pub(super) fn for_set(
        set: &CardSet,
        pattern: &Pattern,
        games: u64,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Self> {
        let (distinct, most_copies) =
            without_copies(set, pattern, stop)?.unwrap_or_else(|| (set.clone(), 1));
        let wins = Wins::of_any(distinct.clone(), pattern, stop)?;
        let forced = if wins.ball_sets.is_empty() {
            (most_copies > 1).then(|| engine(&distinct, pattern, games, cpu, stop)).transpose()?
        } else {
            let sets = wins.ball_sets.iter().map(|&set| wide_bits(set).collect());
            Some(Engine::of_ball_sets(sets, pattern, cpu, stop)?)
        };
        Ok(Self { all: engine(set, pattern, games, cpu, stop)?, wins, forced, most_copies })
    }

    pub(super) fn cards(&self) -> usize {
        self.all.cards
    }

    /// The size of the largest group of copies.
    pub(super) fn most_copies(&self) -> usize {
        self.most_copies
    }

    /// Nanoseconds for a trial, roughly.
    pub(super) fn cost(&self, recipe: &Recipe, is_dealt: bool) -> f64 {
        let (all, forced) = (&self.all, recipe.forced_games() as f64);
        let deal = if is_dealt { deal_cost(all.variant, all.cpu) * all.cards as f64 } else { 0.0 };
        let each_forced = FORCED_DRAW + self.forced.as_ref().unwrap_or(all).cost();
        deal + all.cost() * recipe.plain as f64 + each_forced * forced
    }
}

/// So many forced wins by one call.
pub(super) struct Forced {
    pub force: Force,
    pub games: u64,
}

/// One thread's working memory for a hall. The two kinds of game each keep their own pace.
pub(super) struct Player<'a> {
    pub engines: &'a Engines,
    plain: Walk<'a>,
    forced: Walk<'a>,
}

impl<'a> Player<'a> {
    /// Takes the memory for parts of about so many games.
    pub(super) fn new(engines: &'a Engines, games: u64) -> Result<Self> {
        let walk = |engine: &'a Engine| {
            Walk::new(engine, (games as usize).next_multiple_of(LANES).min(engine.batch().0))
        };
        let forced = walk(engines.forced.as_ref().unwrap_or(&engines.all))?;
        Ok(Self { engines, plain: walk(&engines.all)?, forced })
    }

    /// Plays so many games, split at these levels, and tells `count` of each part. Returns the mean
    /// winners of each game that was split.
    pub(super) fn plain(
        &mut self,
        games: u64,
        levels: &[usize],
        generator: &mut Xoshiro,
        stop: &Stop,
        mut count: impl FnMut(Ending),
    ) -> Result<Vec<f64>> {
        let (seed, batch, mut splits) = (generator.next(), self.plain.room(), Splits::new(levels));
        for first in (0..games).step_by(batch) {
            let rounds = first..games.min(first + batch as u64);
            for game in self.plain.play(seed, rounds, &mut Winners::Counted, stop)? {
                count(splits.weigh(&self.plain, game));
            }
        }
        splits.play_twins(&mut self.plain, generator, stop, count)
    }

    /// Plays these forced wins, and tells `count` the place in the list and the weight of each.
    pub(super) fn forced(
        &mut self,
        list: &[Forced],
        generator: &mut Xoshiro,
        stop: &Stop,
        mut count: impl FnMut(usize, f64),
    ) -> Result<()> {
        let mut places = (0..list.len()).flat_map(|at| (0..list[at].games).map(move |_| at));
        // The place of each game of a batch, and the complete shapes of its chosen card.
        let mut batch: Vec<(usize, u32)> = Vec::new();
        loop {
            batch.clear();
            for (game, at) in places.by_ref().take(self.forced.room()).enumerate() {
                let lane = self.forced.give(game, list[at].force.call as u8);
                batch.push((at, self.engines.wins.draw(&list[at].force, generator, lane)));
            }
            if batch.is_empty() {
                return Ok(());
            }
            self.forced.judge(0..batch.len(), &mut Winners::Counted, stop)?;
            let ended = &self.forced.endings[0];
            for (game, &(at, own)) in batch.iter().enumerate() {
                count(at, list[at].force.weight(own, ended.calls[game], ended.winners[game]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Path, Variant,
        game::Marked,
        random::{Purpose, Seed},
    };

    fn generator(variant: Variant) -> Xoshiro {
        Xoshiro::new(Seed { seed: 1, variant }, Purpose::Estimates, 0, 0)
    }

    /// The same forced draws, each marked on the masks of all the cards.
    fn weights_on_masks(set: &CardSet, pattern: &Pattern, list: &[Forced]) -> Vec<f64> {
        let (wins, generator) = (Wins::new(set.clone(), pattern), &mut generator(set.variant()));
        let mut rows = vec![[0; LANES]; set.variant().balls()];
        let mut weights = Vec::new();
        for force in list.iter().flat_map(|each| (0..each.games).map(|_| &each.force)) {
            let chosen = generator.clone().below(set.cards().len() as u64) as usize;
            wins.draw(force, generator, (&mut rows, 0));
            let mut cards: Vec<Marked> = set.cards().iter().copied().map(Marked::new).collect();
            for (ball, _) in (1..).zip(&rows).filter(|(_, row)| usize::from(row[0]) <= force.call) {
                for card in &mut cards {
                    card.mark(ball);
                }
            }
            let own = pattern.shapes().iter().filter(|&&shape| cards[chosen].taken.contains(shape));
            let winners = cards.iter().filter(|card| card.taken.wins(pattern.shapes()));
            weights.push(1.0 / (own.count() * winners.count()) as f64);
        }
        weights
    }

    #[test]
    fn forced_wins_weigh_the_same_on_every_path_as_on_the_masks() {
        let stop = Stop::default();
        for variant in Variant::NAMED.into_iter().chain(Variant::named("3x4 of 120")) {
            let set = CardSet::random(variant, 90, 5, Cpu::best(), &Stop::default()).unwrap();
            for name in ["line", "double-line", "blackout"] {
                let pattern = Pattern::named(variant, name).unwrap();
                let wins = Wins::new(set.clone(), &pattern);
                let calls = (pattern.fewest_calls() as usize..variant.balls()).step_by(4);
                let list: Vec<Forced> =
                    calls.map(|call| Forced { force: wins.by(call), games: 45 }).collect();
                let expected = weights_on_masks(&set, &pattern, &list);
                let (hall, games) = (Hall::Fixed(set.clone()), [vec![pattern.clone().into()]]);
                for cpu in Cpu::all() {
                    for path in [
                        Path::Lanes,
                        Path::Bisection,
                        Path::Sieve(None),
                        Path::Pairs(None),
                        Path::Lookup,
                    ] {
                        let engines = Engines {
                            all: Engine::on_path(path, &hall, &games, cpu, &stop).unwrap(),
                            wins: Wins::new(set.clone(), &pattern),
                            forced: None,
                            most_copies: 1,
                        };
                        let (mut player, mut found) = (Player::new(&engines, 600).unwrap(), vec![]);
                        let count = |_, weight| found.push(weight);
                        player.forced(&list, &mut generator(variant), &stop, count).unwrap();
                        assert!(found == expected, "{name}, {path:?} on {}", cpu.name());
                    }
                }
            }
        }
    }
}
