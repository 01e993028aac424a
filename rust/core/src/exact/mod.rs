//! Exact odds for any number of random cards that share one draw.
//!
//! Powers and logarithms come from `libm`, so that every system gives the same bits.
//!
//! ```
//! use bingo_core::{Cpu, Pattern, Variant::Ball75, exact};
//!
//! let fifty = exact::summary(&Pattern::named(Ball75, "line")?, 50, Cpu::best())?;
//! assert!((fifty.cdf[20] - 0.6641212862).abs() < 1e-9);
//! # Ok::<(), bingo_core::Error>(())
//! ```

mod jackpot;
mod markings;
mod pay_table;
mod states;
mod unmet;
mod winners;

pub use jackpot::Life;
pub use pay_table::{PayOdds, PayRow, pay_odds};
pub(crate) use states::binomials;
use states::{State, one_card};
pub use winners::{Player, player, winners_pmf};

use crate::{Cpu, Pattern, Result, Variant, error::filled};

/// The length of a game and its ties.
#[derive(Debug, Clone)]
pub struct Summary {
    /// The chance that the game ends on each call.
    pub pmf: Vec<f64>,
    /// The chance that it has ended by each call.
    pub cdf: Vec<f64>,
    /// The mean number of cards that win on the deciding call.
    pub mean_winners: f64,
    /// The chance that more than one does.
    pub tie_probability: f64,
}

/// Whether there are exact odds for so many cards. The tickets of a strip depend on each other.
pub fn is_known(variant: Variant, cards: usize) -> bool {
    cards == 1 || !variant.is_ticket()
}

/// The odds for this many cards, at a cost that does not depend on their number.
pub fn summary(pattern: &Pattern, cards: usize, cpu: Cpu) -> Result<Summary> {
    let won = one_card(pattern, cards, cpu)?;
    let calls = pattern.variant().balls() + 1;
    // The chance that none of the cards but a given one has won.
    let mut others_lose = filled(0.0, won.len())?;
    let (mut ended, mut open) = (vec![0.0; calls], vec![0.0; calls]);
    // By call, for one given card: the chances that it wins, and that it wins alone.
    let (mut wins, mut sole) = (vec![0.0; calls], vec![0.0; calls]);
    for state in State::backwards(pattern.variant()) {
        let here = won[state.index];
        let (others_win, others) = either_way(here.ln_none(cards - 1));
        others_lose[state.index] = others;
        ended[state.calls] += state.chance * (others_win + others * here.chance());
        open[state.calls] += state.chance * others * here.not();
        let (mut win, mut alone) = (0.0, 0.0);
        for (next, chance) in state.steps {
            let now = chance * here.until(won[next]);
            (win, alone) = (win + now * others, alone + now * others_lose[next]);
        }
        wins[state.calls] += win;
        sole[state.calls] += alone;
    }
    let is_early = |call: usize| ended[call] < open[call];
    let pmf = |call: usize| match call {
        0 => 0.0,
        _ if is_early(call) => ended[call] - ended[call - 1],
        _ => open[call - 1] - open[call],
    };
    let total = |by_call: Vec<f64>| by_call.iter().sum::<f64>() * cards as f64;
    let can_tie = cards > 1;
    Ok(Summary {
        pmf: (0..calls).map(|call| pmf(call).max(0.0)).collect(),
        cdf: (0..calls).map(|at| if is_early(at) { ended[at] } else { 1.0 - open[at] }).collect(),
        mean_winners: if can_tie { total(wins) } else { 1.0 },
        tie_probability: if can_tie { 1.0 - total(sole) } else { 0.0 },
    })
}

/// `1 - exp(ln)` and `exp(ln)`, both to full precision.
fn either_way(ln: f64) -> (f64, f64) {
    if ln > -0.5 {
        let below = -libm::expm1(ln);
        (below, 1.0 - below)
    } else {
        let chance = libm::exp(ln);
        (1.0 - chance, chance)
    }
}
