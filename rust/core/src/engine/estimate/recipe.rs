//! The pilot, and the games that it finds each figure to need.
//!
//! Its games are not used again, so its luck changes the time of an estimate and gives it no bias.
//! Nothing here depends on the machine.

use super::{
    FINER_LENGTH, Z,
    long::{self, Ending, WHOLE},
    play::{Forced, Player},
};
use crate::{Pattern, Result, Stop, random::Xoshiro, vector::lanes::LANES};

/// From this chance on, a call is left to the plain games, which the other figures need anyway.
const COMMON: f64 = 0.5;
/// The pilot's plain games, for each forced win that it plays by a call.
const PLAIN_FOR_EACH_FORCED: u64 = 32;
/// The margins come from few trials, and so vary. This many times the games are mostly enough.
const SAFETY: f64 = 1.5;
/// Enough for a spread, and for nearly normal means.
const FEWEST_TRIALS: u64 = 40;
/// With two or three random cards, a rare hall matters: so many cards are dealt at least.
const FEWEST_DEALT: u64 = 1024;
/// A random hall is played this often for each card. Halls differ so little that this adds a few
/// percent to the variance, and by half for corners.
const GAMES_FOR_EACH_CARD: u64 = 8;
/// The games that repay the start of a trial in a small hall.
const GAMES_IN_A_RANDOM_HALL: u64 = 256;
const GAMES_IN_A_FIXED_HALL: u64 = 8192;

/// The games of one trial.
pub(super) struct Recipe {
    /// For each call from the first that can win, up to those that the plain games serve.
    pub forced: Vec<Forced>,
    /// The calls after which a plain game is split.
    pub levels: Vec<usize>,
    pub balls: usize,
    pub first_win: usize,
    pub plain: u64,
    pub trials: u64,
}

/// The plain games of a pilot. A finer estimate loses more by a wrong recipe.
pub(super) fn pilot_games(precision: f64) -> u64 {
    PLAIN_FOR_EACH_FORCED * ((1.28 / precision).round() as u64).next_multiple_of(LANES as u64)
}

/// How one kind of sample varied in the pilot.
#[derive(Debug, Clone, Copy, Default)]
struct Spread {
    samples: f64,
    sum: f64,
    squares: f64,
}

impl Spread {
    fn add(&mut self, value: f64, times: f64) {
        self.samples += times;
        self.sum += times * value;
        self.squares += times * value * value;
    }

    fn mean(self) -> f64 {
        self.sum / self.samples
    }

    /// The standard deviation, had one more sample been so far from the mean.
    fn deviation(self, unseen: f64) -> f64 {
        let variance = (self.squares / self.samples - self.mean() * self.mean()).max(0.0);
        (variance + unseen * unseen / self.samples).sqrt()
    }
}

/// The pilot's plain games.
struct Plain {
    by_length: Vec<f64>,
    winners: Spread,
    most_winners: f64,
}

impl Plain {
    fn play(
        player: &mut Player,
        games: u64,
        levels: &[usize],
        balls: usize,
        generator: &mut Xoshiro,
        stop: &Stop,
    ) -> Result<Self> {
        let (mut by_length, mut all) = (vec![0.0; balls + 1], Vec::new());
        let long =
            player.plain(games, levels, generator, stop, |Ending { call, winners, weight }| {
                by_length[call] += weight as f64 / WHOLE as f64;
                all.extend((weight == WHOLE).then_some(winners as f64));
            })?;
        let (mut winners, mut most_winners) =
            (Spread::default(), player.engines.most_copies() as f64);
        for count in all.into_iter().chain(long) {
            winners.add(count, 1.0);
            most_winners = most_winners.max(count);
        }
        Ok(Self { by_length, winners, most_winners })
    }

    /// The part of the games that has ended by each call.
    fn ended_by(&self) -> Vec<f64> {
        let ended = |call| self.by_length[..=call].iter().sum::<f64>() / self.winners.samples;
        (0..self.by_length.len()).map(ended).collect()
    }
}

/// The games that bring a figure's margin down to this: see `Figure::interval`.
fn games_for(margin: f64, deviation: f64, unseen: f64) -> f64 {
    let root = deviation + (deviation * deviation + 4.0 * unseen * margin).sqrt();
    (Z * root / (2.0 * margin)) * (Z * root / (2.0 * margin))
}

/// The plain games that find a chance to this precision.
fn plain_games_for(chance: f64, precision: f64) -> f64 {
    games_for(precision * chance, (chance * (1.0 - chance)).max(0.0).sqrt(), 1.0)
}

/// One part of the recipe: the games that its own figures need, and how much one of its games
/// moves the mean length.
struct Need {
    games: f64,
    deviation: f64,
}

impl Recipe {
    pub(super) fn from_pilot(
        player: &mut Player,
        pattern: &Pattern,
        is_random: bool,
        precision: f64,
        generator: &mut Xoshiro,
        stop: &Stop,
    ) -> Result<Self> {
        let (balls, first_win) = (pattern.variant().balls(), pattern.fewest_calls() as usize);
        let (engines, games) = (player.engines, pilot_games(precision));
        let mut plain = Plain::play(player, games, &[], balls, generator, stop)?;
        let levels = long::levels(&engines.wins, engines.cards(), &plain.ended_by());
        if !levels.is_empty() {
            plain = Plain::play(player, games, &levels, balls, generator, stop)?;
        }
        let (ended_by, Plain { by_length, winners, most_winners }) = (plain.ended_by(), plain);

        let rare = (first_win..balls).take_while(|&call| ended_by[call] < COMMON);
        let tried =
            |call| Forced { force: engines.wins.by(call), games: games / PLAIN_FOR_EACH_FORCED };
        let mut forced: Vec<Forced> = rare.map(tried).collect();
        let mut weights = vec![Spread::default(); forced.len()];
        player.forced(&forced, generator, stop, |at, weight| weights[at].add(weight, 1.0))?;

        // Wins are forced up to the first call that plain games serve with less work.
        let (mut needs, mut first_plain_chance) = (Vec::new(), COMMON);
        for (Forced { force, .. }, weights) in forced.iter_mut().zip(weights) {
            let chance = force.bound * weights.mean();
            let mut deviation = force.bound * weights.deviation(weights.mean());
            let mut games = games_for(precision * chance, deviation, force.bound);
            let either_way = chance.max(ended_by[force.call]).min(COMMON);
            if let Some(core) = engines.wins.core_by(force.call) {
                let share = (either_way / core.bound).min(COMMON);
                if plain_games_for(share, precision) < games {
                    games = plain_games_for(share, precision);
                    deviation = core.bound * (share * (1.0 - share)).sqrt();
                    *force = core;
                }
            }
            if games > plain_games_for(either_way, precision) {
                first_plain_chance = either_way;
                break;
            }
            needs.push(Need { games, deviation });
        }
        forced.truncate(needs.len());

        let (mut length, mut late_length) = (Spread::default(), Spread::default());
        for (call, &times) in by_length.iter().enumerate() {
            length.add(call as f64, times);
            late_length.add(call.max(first_win + forced.len()) as f64, times);
        }
        let for_winners =
            games_for(precision * winners.mean(), winners.deviation(0.0), most_winners);
        needs.push(Need {
            games: for_winners.max(plain_games_for(first_plain_chance, precision)),
            deviation: late_length.deviation(1.0),
        });
        let games = shared_out(&needs, length.mean() * precision / FINER_LENGTH);

        let trials = trials_for(games.iter().sum(), engines.cards() as u64, is_random);
        let each = |games: f64| (games / trials as f64).ceil() as u64;
        forced.iter_mut().zip(&games).for_each(|(forced, &games)| forced.games = each(games));
        // Lanes that are left empty cost as much as full ones.
        let plain = each(games[forced.len()]).next_multiple_of(LANES as u64);
        let mut recipe = Self { forced, levels, balls, first_win, plain, trials };
        let spare = recipe.forced_games().next_multiple_of(LANES as u64) - recipe.forced_games();
        for at in (0..recipe.forced.len()).rev().cycle().take(spare as usize) {
            recipe.forced[at].games += 1;
        }
        Ok(recipe)
    }

    pub(super) fn forced_games(&self) -> u64 {
        self.forced.iter().map(|forced| forced.games).sum()
    }

    /// The plain games or the forced ones, whichever are more.
    pub(super) fn longest_part(&self) -> u64 {
        self.plain.max(self.forced_games())
    }

    /// The forced wins that give the chance of a win by this call, if any do.
    pub(super) fn forced_by(&self, call: usize) -> Option<&Forced> {
        self.forced.get(call.checked_sub(self.first_win)?)
    }
}

/// The games of each part. All add to the mean length, whose margin takes the fewest games when
/// each part has them in proportion to its deviation (Neyman, 1934).
fn shared_out(needs: &[Need], margin: f64) -> Vec<f64> {
    let sum: f64 = needs.iter().map(|need| need.deviation).sum();
    let for_length = games_for(margin, sum, 1.0);
    let games = |need: &Need| SAFETY * need.games.max(for_length * need.deviation / sum);
    needs.iter().map(games).collect()
}

fn trials_for(games: f64, cards: u64, is_random: bool) -> u64 {
    let least = if is_random { GAMES_IN_A_RANDOM_HALL } else { GAMES_IN_A_FIXED_HALL };
    let trials = (games as u64).div_ceil(least.max(GAMES_FOR_EACH_CARD * cards)).max(FEWEST_TRIALS);
    if is_random { trials.max(FEWEST_DEALT.div_ceil(cards)) } else { trials }
}
