//! The odds of a pay table: one card, and rows of which only the highest that is met pays.

use ethnum::I256;

use super::unmet::{Counter, falling};
use crate::{Pattern, Result, Stop, error::refuse, limits};

/// A pattern that pays if it is complete within so many calls.
#[derive(Debug, Clone)]
pub struct PayRow {
    /// What must be complete.
    pub pattern: Pattern,
    /// By this call.
    pub within: usize,
    /// For a stake of 1.
    pub pays: f64,
}

/// What a card wins, for a stake of 1.
#[derive(Debug, Clone)]
pub struct PayOdds {
    /// For each row, the chance that it is the one that pays. Only the impossible has 0.
    pub probabilities: Vec<f64>,
    /// For each row, its part of the return.
    pub contributions: Vec<f64>,
    /// The mean win.
    pub return_to_player: f64,
    /// The chance of a win of more than 0.
    pub hit_frequency: f64,
    /// The standard deviation of the win.
    pub std: f64,
}

impl PayOdds {
    /// The deviation, times the normal deviate of a 90% interval as the trade rounds it.
    pub fn volatility_index(&self) -> f64 {
        1.645 * self.std
    }
}

/// Of the rows that are met, the highest pays, or the first of equal ones.
pub fn pay_odds(rows: &[PayRow], stop: &Stop) -> Result<PayOdds> {
    if !(1..=limits::PAY_ROWS).contains(&rows.len()) {
        refuse!("a pay table has from 1 row to the limit of {}", limits::PAY_ROWS);
    }
    let variant = rows[0].pattern.variant();
    for row in rows {
        row.pattern.check_cards(variant)?;
        if row.within > variant.balls() {
            refuse!(
                "a row is within {} calls, but there are {} balls",
                row.within,
                variant.balls()
            );
        }
    }
    // The ways in which the card's numbers can be spread over the calls.
    let all = falling(variant.balls(), variant.slots());
    let chance = |ways: I256| ways.as_f64() / all.as_f64();
    let mut highest_first: Vec<usize> = (0..rows.len()).collect();
    highest_first.sort_by(|&a, &b| rows[b].pays.total_cmp(&rows[a].pays));

    let (mut counter, mut probabilities) = (Counter::new(variant, stop), vec![0.0; rows.len()]);
    let (mut hits, mut unmet) = (I256::ZERO, all);
    for at in highest_first {
        counter.forbid(&rows[at].pattern, rows[at].within)?;
        let paying = unmet - counter.unmet()?;
        (probabilities[at], unmet) = (chance(paying), unmet - paying);
        if rows[at].pays > 0.0 {
            hits += paying;
        }
    }

    let wins = || rows.iter().map(|row| row.pays).zip(&probabilities);
    let contributions: Vec<f64> = wins().map(|(pays, chance)| pays * chance).collect();
    let mean: f64 = contributions.iter().sum();
    let squares: f64 = wins().map(|(pays, chance)| chance * ((pays - mean) * (pays - mean))).sum();
    let std = (squares + chance(unmet) * mean * mean).sqrt();
    Ok(PayOdds {
        probabilities,
        contributions,
        return_to_player: mean,
        hit_frequency: chance(hits),
        std,
    })
}
