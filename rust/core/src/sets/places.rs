//! Who won which place in one game.

use crate::{CardSet, Cpu, Pattern, Result, Stop, ball::Calls, error::reserved};

/// A card that has won.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Winner {
    /// 1 for all the cards that win first, 2 for those on the next call on which any wins.
    pub place: usize,
    /// The call on which it won.
    pub call: usize,
    /// Where it is in the set.
    pub card: usize,
}

impl CardSet {
    /// The winners of so many places, in the order of the places and then of the set.
    pub fn winners(
        &self,
        called: Calls,
        pattern: &Pattern,
        places: usize,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Vec<Winner>> {
        let calls = self.win_calls(&[called], pattern, cpu, stop)?;
        let never = usize::from(self.variant().never());
        let mut wins_on = vec![0; never + 1];
        calls.iter().for_each(|&call| wins_on[call as usize] += 1);
        let paid: Vec<usize> = (0..never).filter(|&call| wins_on[call] > 0).take(places).collect();
        let mut winners = reserved(paid.iter().map(|&call| wins_on[call]).sum())?;
        for (place, call) in (1..).zip(paid) {
            let cards = (0..calls.len()).filter(|&card| calls[card] as usize == call);
            winners.extend(cards.map(|card| Winner { place, call, card }));
        }
        Ok(winners)
    }
}
