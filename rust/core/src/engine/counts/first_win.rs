//! Games that end on their first win: their lengths, their winners, and each card's prizes.

use std::ops::Range;

use super::{Count, Kept, add_counts};
use crate::{
    Engine, Result, Stop,
    engine::paths::{Credit, Endings, Winners, credit},
    error::{filled, refuse},
};

/// The numbers of winners that are counted with a vector pass each.
const FEW: u32 = 4;

/// What happened in some games.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games by the call that ended them.
    pub calls: Vec<u64>,
    /// Games by their number of winners, up to the largest that was seen.
    pub winners: Vec<u64>,
    /// For each card of a fixed set.
    pub credits: Vec<Credit>,
    /// The last call of each game, if games are kept.
    pub game_calls: Vec<i16>,
    /// The winners of each game, if games are kept.
    pub game_winners: Vec<i32>,
}

/// Adds the credits of other games.
pub fn add_credits(sums: &mut [Credit], others: &[Credit]) {
    for (sum, &[wins, low, high]) in sums.iter_mut().zip(others) {
        credit(sum, wins, u128::from(high) << 64 | u128::from(low));
    }
}

struct FirstWins {
    tally: Tally,
    keep: bool,
    calls: Kept<i16>,
    winners: Kept<i32>,
}

impl Count for FirstWins {
    fn winners(&mut self) -> Winners<'_> {
        Winners::Credited(&mut self.tally.credits)
    }

    fn count(&mut self, first: u64, endings: &[Endings], played: Range<usize>) -> Result<()> {
        let (calls, winners) = (&endings[0].calls[played.clone()], &endings[0].winners[played]);
        let (tally, most) = (&mut self.tally, winners.iter().fold(0, |most, &n| n.max(most)));
        tally.winners.resize(tally.winners.len().max(most as usize + 1), 0);
        calls.iter().for_each(|&call| tally.calls[usize::from(call)] += 1);
        // Nearly all games would add to the same few counts, each waiting for the one before.
        for few in 1..=FEW.min(most) {
            tally.winners[few as usize] +=
                u64::from(winners.iter().map(|&count| u32::from(count == few)).sum::<u32>());
        }
        if most > FEW {
            winners
                .iter()
                .filter(|&&count| count > FEW)
                .for_each(|&count| tally.winners[count as usize] += 1);
        }
        if self.keep {
            self.calls.push(first, calls.iter().map(|&call| call.into()))?;
            self.winners.push(first, winners.iter().map(|&count| count as i32))?;
        }
        Ok(())
    }

    fn add(&mut self, other: Self) {
        add_counts(&mut self.tally.calls, &other.tally.calls);
        add_counts(&mut self.tally.winners, &other.tally.winners);
        add_credits(&mut self.tally.credits, &other.tally.credits);
        self.calls.0.extend(other.calls.0);
        self.winners.0.extend(other.winners.0);
    }
}

impl Engine {
    /// Plays these games of a seed, each to its first win.
    pub fn first_wins(
        &self,
        seed: u64,
        games: Range<u64>,
        threads: usize,
        keep: bool,
        stop: &Stop,
    ) -> Result<Tally> {
        if self.stages.len() != 1 {
            refuse!("first wins are for one game of one stage");
        }
        let counts = self.run(seed, games, threads, stop, || {
            let (calls, credits) =
                (vec![0; self.variant.balls() + 1], filled([0; 3], self.addresses.len())?);
            let tally = Tally { calls, credits, ..Tally::default() };
            Ok(FirstWins { tally, keep, calls: Kept(Vec::new()), winners: Kept(Vec::new()) })
        })?;
        let (game_calls, game_winners) = (counts.calls.in_order()?, counts.winners.in_order()?);
        Ok(Tally { game_calls, game_winners, ..counts.tally })
    }
}
