//! The sums over trials, and the figures that follow from them.

use super::{
    FINER_LENGTH, Z,
    long::{Ending, WHOLE},
    play::Player,
    recipe::Recipe,
};
use crate::{
    Result, Stop,
    engine::counts::add_counts,
    intervals::{FEW, Figure},
    random::Xoshiro,
};

/// A whole, in the fixed point of [`Sums`].
const ONE: f64 = (1_u64 << 48) as f64;

/// The sums of a trial's result, from 0 to 1, and of its square. They are integers, so that any
/// split of the trials adds up to the same bits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Sums {
    values: u128,
    squares: u128,
}

impl Sums {
    fn push(&mut self, value: f64) {
        let units = u128::from((value * ONE + 0.5) as u64);
        self.add(Self { values: units, squares: units * units });
    }

    fn add(&mut self, other: Self) {
        self.values += other.values;
        self.squares += other.squares;
    }

    /// The mean and its standard error, for a whole of this size.
    fn mean(self, trials: u64, whole: f64) -> (f64, f64) {
        let (mean, n) = (self.values as f64 / trials as f64, trials as f64);
        let variance = (self.squares as f64 / n - mean * mean).max(0.0) / (n - 1.0);
        (mean / ONE * whole, variance.sqrt() / ONE * whole)
    }
}

/// What happened in some trials.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Trials {
    count: u64,
    /// For each call, the chance of a win by then, as a part of its [`whole`].
    cdf: Vec<Sums>,
    /// The sum of those chances, as a part of the sum of the wholes. It gives the mean length.
    area: Sums,
    /// The winners, as a part of the cards.
    winners: Sums,
    ties: Sums,
    /// The weights of the plain games, by their number of winners.
    by_winners: Vec<u64>,
    /// The most winners of a game, or their mean over its parts if it was split.
    most_winners: usize,
}

/// The estimates for a game.
#[derive(Debug, Clone, PartialEq)]
pub struct Figures {
    /// The chance that it has ended by each call.
    pub cdf: Vec<Figure>,
    /// Its mean length.
    pub mean_calls: Figure,
    /// The mean number of cards that win on the deciding call.
    pub mean_winners: Figure,
    /// The chance that more than one does.
    pub tie_probability: Figure,
    /// The chance of each number of winners, up to the largest that was seen.
    pub winners_pmf: Vec<f64>,
}

/// The most that one game can give as the chance of a win by this call.
fn whole(recipe: &Recipe, call: usize) -> f64 {
    match recipe.forced_by(call) {
        Some(forced) => forced.force.bound,
        None if call < recipe.first_win => 0.0,
        None => 1.0,
    }
}

fn whole_area(recipe: &Recipe) -> f64 {
    (0..=recipe.balls).map(|call| whole(recipe, call)).sum()
}

impl Trials {
    /// Their number.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Plays one more.
    pub(super) fn play(
        &mut self,
        player: &mut Player,
        recipe: &Recipe,
        generator: &mut Xoshiro,
        stop: &Stop,
    ) -> Result<()> {
        let (mut by_length, mut winners, mut ties) = (vec![0_u64; recipe.balls + 1], 0, 0);
        let count = |Ending { call, winners: count, weight }| {
            if count >= self.by_winners.len() {
                self.by_winners.resize(count + 1, 0);
            }
            self.by_winners[count] += weight;
            by_length[call] += weight;
            winners += count as u128 * u128::from(weight);
            ties += if count > 1 { weight } else { 0 };
            self.most_winners = self.most_winners.max(if weight == WHOLE { count } else { 0 });
        };
        for mean in player.plain(recipe.plain, &recipe.levels, generator, stop, count)? {
            self.most_winners = self.most_winners.max(mean.ceil() as usize);
        }
        let mut weights = vec![0.0; recipe.forced.len()];
        player.forced(&recipe.forced, generator, stop, |at, weight| {
            weights[at] += weight;
        })?;

        let (plain, mut ended, mut area) = ((recipe.plain * WHOLE) as f64, 0, 0.0);
        self.cdf.resize(recipe.balls + 1, Sums::default());
        for (call, sums) in self.cdf.iter_mut().enumerate() {
            ended += by_length[call];
            let part = match recipe.forced_by(call) {
                Some(forced) => weights[call - recipe.first_win] / forced.games as f64,
                None => ended as f64 / plain,
            };
            sums.push(part);
            area += part * whole(recipe, call);
        }
        self.area.push(area / whole_area(recipe));
        self.winners.push(winners as f64 / plain / player.engines.cards() as f64);
        self.ties.push(ties as f64 / plain);
        self.count += 1;
        Ok(())
    }

    /// Takes in other trials of the same recipe.
    pub fn add(&mut self, other: &Self) {
        self.count += other.count;
        self.cdf.resize(self.cdf.len().max(other.cdf.len()), Sums::default());
        self.cdf.iter_mut().zip(&other.cdf).for_each(|(sums, &other)| sums.add(other));
        self.area.add(other.area);
        self.winners.add(other.winners);
        self.ties.add(other.ties);
        add_counts(&mut self.by_winners, &other.by_winners);
        self.most_winners = self.most_winners.max(other.most_winners);
    }

    /// `copies` is the size of a fixed set's largest group of them, and none for random cards.
    pub(super) fn figures(
        &self,
        recipe: &Recipe,
        cards: usize,
        copies: Option<usize>,
    ) -> Option<Figures> {
        let trials = self.count;
        if trials < FEW {
            return None;
        }
        // What has not been seen may be a rare game, or else a rare card in a random hall.
        let chances_to_see = |games: u64| {
            trials as f64 * if copies.is_some() { games } else { games.min(cards as u64) } as f64
        };
        let figure = |(value, error): (f64, f64), ends: (f64, f64), games: u64| {
            let (below, above) = (value - ends.0, ends.1 - value);
            let unseen = (below / chances_to_see(games), above / chances_to_see(games));
            Figure { value, error, trials, unseen, ends }
        };

        let mut cdf: Vec<Figure> = Vec::new();
        // For the mean length: the sum of the forced chances' unseen parts, and a call for the rest.
        let mut unseen_length = 1.0 / chances_to_see(recipe.plain);
        for (call, sums) in self.cdf.iter().enumerate() {
            let (whole, forced) = (whole(recipe, call), recipe.forced_by(call));
            let mut chance = match forced {
                Some(forced) => {
                    figure(sums.mean(trials, whole), (forced.force.least, whole), forced.games)
                }
                None => figure(sums.mean(trials, whole), (0.0, whole), recipe.plain),
            };
            if forced.is_some() {
                unseen_length += chance.unseen.0.max(chance.unseen.1);
            }
            // Each call has games of its own, so by luck a chance could fall.
            if let Some(&before) = cdf.last().filter(|before| before.value > chance.value) {
                chance = Figure { ends: chance.ends, ..before };
            }
            (chance.value, chance.ends.1) = (chance.value.min(1.0), chance.ends.1.min(1.0));
            cdf.push(chance);
        }
        let mean_calls = Figure {
            value: cdf.iter().map(|chance| 1.0 - chance.value).sum(),
            error: self.area.mean(trials, whole_area(recipe)).1,
            trials,
            unseen: (unseen_length, unseen_length),
            ends: (recipe.first_win as f64, recipe.balls as f64),
        };

        let games = (trials * recipe.plain) as f64 * WHOLE as f64;
        let all_winners = (0_u128..).zip(&self.by_winners).map(|(n, &games)| n * u128::from(games));
        let value = all_winners.sum::<u128>() as f64 / games;
        let error = self.winners.mean(trials, cards as f64).1;
        // A tie that has not been seen may be among the copies, or a little larger than the rest.
        let most = (self.most_winners + 1).max(copies.unwrap_or(0)).min(cards);
        let mean_winners = figure((value, error), (1.0, most as f64), recipe.plain);
        let can_tie = if cards > 1 { 1.0 } else { 0.0 };
        Some(Figures {
            cdf,
            mean_calls,
            mean_winners: Figure { ends: (1.0, cards as f64), ..mean_winners },
            tie_probability: figure(self.ties.mean(trials, 1.0), (0.0, can_tie), recipe.plain),
            winners_pmf: self.by_winners.iter().map(|&count| count as f64 / games).collect(),
        })
    }
}

impl Figures {
    /// The finest precision that they all have.
    pub fn precision(&self) -> f64 {
        let relative = |figure: &Figure| {
            let (low, high) = figure.interval(Z);
            if high == 0.0 {
                0.0
            } else {
                (figure.value - low).max(high - figure.value) / figure.value
            }
        };
        let length = FINER_LENGTH * relative(&self.mean_calls);
        self.cdf.iter().chain([&self.mean_winners]).map(relative).fold(length, f64::max)
    }
}
