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
mod one_card;
mod pay_table;
mod states;
mod unmet;
mod winners;

pub use jackpot::Life;
use one_card::OneCard;
pub use pay_table::{PayOdds, PayRow, pay_odds};
pub(crate) use states::binomials;
pub use winners::{Player, player, winners_pmf};

use crate::{Cpu, Pattern, Result, Variant};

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
    let card = OneCard::among(pattern, cards, cpu)?;
    let calls = pattern.variant().balls() + 1;
    let (mut ended, mut open) = (vec![0.0; calls], vec![0.0; calls]);
    // By call, for one given card: the chances that it wins, and that it wins alone.
    let (mut wins, mut sole) = (vec![0.0; calls], vec![0.0; calls]);
    card.for_each_group(|group| {
        // Whether any of the cards but the given one has won.
        let (others_win, others_lose) =
            if cards == 1 { (0.0, 1.0) } else { either_way(group.ln_not * (cards - 1) as f64) };
        ended[group.call] += group.chance * (others_win + others_lose * group.won.chance());
        open[group.call] += group.chance * others_lose * group.won.not();
        wins[group.call] += group.wins_next * others_lose;
        sole[group.call] += group.just_won * others_lose;
    })?;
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
