//! Who wins on the deciding call: how many cards, and whose.

use libm::{exp, expm1, log, log1p};

use super::{one_card::OneCard, states::Won};
use crate::{
    Cpu, Pattern, Result, Stop,
    error::{filled, refuse},
};

/// A step less likely than this to decide the game is left out. There are 5 million steps, so all
/// that is left out is below 1e-15.
const NEGLIGIBLE: f64 = 1e-22;
/// The distribution of winners ends where its chances stay below this.
const TAIL: f64 = 1e-17;

/// A ball that may decide the game.
#[derive(Clone, Copy, Default)]
struct Step {
    from: Won,
    to: Won,
    /// The chance that the draw takes this step with no winner so far.
    chance: f64,
}

impl Step {
    /// The chance that a card which has not won yet wins on this ball.
    fn rate(self) -> f64 {
        (self.from.until(self.to) / self.from.not()).min(1.0)
    }
}

/// Visits the steps that matter. Equal ones, of which a symmetric pattern has many, are merged in
/// a cache of fixed size.
fn for_each_step(
    pattern: &Pattern,
    cards: usize,
    cpu: Cpu,
    stop: &Stop,
    mut visit: impl FnMut(Step),
) -> Result<()> {
    const SLOT_BITS: u32 = 18;
    let states = &OneCard::among(pattern, cards, cpu)?.states;
    let mut cache = filled(Step::default(), 1 << SLOT_BITS)?;
    // With more winners than this expected so far, the game is as good as over.
    let most_winners = -log(NEGLIGIBLE);
    let mut flush = |step: Step| {
        if step.chance > 0.0 {
            visit(step);
        }
        stop.check()
    };
    for state in states.backwards() {
        let from = state.won;
        if from.chance() * cards as f64 > most_winners {
            continue;
        }
        let open = exp(from.ln_not() * cards as f64);
        for (next, chance) in state.steps_out {
            let step = Step { from, to: states.won[next], chance: chance * open };
            if step.chance > NEGLIGIBLE && step.chance * step.rate() * cards as f64 > NEGLIGIBLE {
                let key = (from.bits(), step.to.bits());
                let hash = (key.0 ^ key.1.rotate_left(32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                let cached = &mut cache[(hash >> (64 - SLOT_BITS)) as usize];
                if (cached.from.bits(), cached.to.bits()) == key {
                    cached.chance += step.chance;
                } else {
                    flush(std::mem::replace(cached, step))?;
                }
            }
        }
    }
    cache.into_iter().try_for_each(flush)
}

/// The chance of each number of winners, up to the last that is not negligible.
pub fn winners_pmf(pattern: &Pattern, cards: usize, cpu: Cpu, stop: &Stop) -> Result<Vec<f64>> {
    if cards == 1 {
        return Ok(vec![0.0, 1.0]);
    }
    let (mut pmf, mut terms) = (vec![0.0], Vec::new());
    for_each_step(pattern, cards, cpu, stop, |step| {
        let first = binomial_terms(cards, step, &mut terms);
        pmf.resize(pmf.len().max(first + terms.len()), 0.0);
        let scale = step.chance / terms.iter().sum::<f64>();
        pmf[first..].iter_mut().zip(&terms).for_each(|(sum, term)| *sum += term * scale);
    })?;
    pmf[0] = 0.0;
    pmf.truncate(pmf.iter().rposition(|&chance| chance > TAIL).map_or(0, |last| last + 1));
    Ok(pmf)
}

/// Fills `terms` with the binomial chances of a step, relative to the largest, and returns the
/// number of winners that the first stands for.
fn binomial_terms(cards: usize, step: Step, terms: &mut Vec<f64>) -> usize {
    let odds = step.from.until(step.to) / step.to.not();
    let mode = cards.min(((cards + 1) as f64 * step.rate()) as usize);
    let ratio = |winners: usize| odds * (cards - winners) as f64 / (winners + 1) as f64;
    let least = NEGLIGIBLE / step.chance;
    terms.clear();
    let (mut first, mut term) = (mode, 1.0);
    while first > 0 && term > least {
        first -= 1;
        term /= ratio(first);
        terms.push(term);
    }
    terms.reverse();
    terms.push(1.0);
    let (mut last, mut term) = (mode, 1.0);
    while last < cards && term > least {
        term *= ratio(last);
        terms.push(term);
        last += 1;
    }
    first
}

/// The odds of one player among the others.
#[derive(Debug, Clone, Copy)]
pub struct Player {
    /// The chance that one of the player's cards wins, shared or not.
    pub any_win: f64,
    /// The chance of a win that no other player shares.
    pub sole_win: f64,
    /// The mean part of the prize, when it is split among the winning cards.
    pub expected_share: f64,
}

/// The odds of the player who holds `held` of the cards.
pub fn player(
    pattern: &Pattern,
    cards: usize,
    held: usize,
    cpu: Cpu,
    stop: &Stop,
) -> Result<Player> {
    if !(1..=cards).contains(&held) {
        refuse!("a player holds from 1 to all {cards} of the cards, not {held}");
    }
    if held == cards {
        return Ok(Player { any_win: 1.0, sole_win: 1.0, expected_share: 1.0 });
    }
    let (mut any_win, mut sole_win) = (0.0, 0.0);
    for_each_step(pattern, cards, cpu, stop, |step| {
        let ln_loses = log1p(-step.rate());
        let wins = step.chance * -expm1(ln_loses * held as f64);
        any_win += wins;
        sole_win += wins * exp(ln_loses * (cards - held) as f64);
    })?;
    // No card is better placed than another, so each expects the same share.
    Ok(Player { any_win: any_win.min(1.0), sole_win, expected_share: held as f64 / cards as f64 })
}
