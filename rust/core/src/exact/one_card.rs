//! All the work that does not depend on the number of cards, kept for the last few patterns.

use std::sync::{Arc, Mutex};

use super::states::{States, Won};
use crate::{Cpu, Pattern, Result, error::refuse, limits};

/// The most patterns that are kept, and the most bytes. A 75-ball line takes about 17 MB, and a
/// pattern with no twin columns up to 50.
const MOST_PATTERNS: usize = 4;
const MOST_BYTES: usize = 80 << 20;

/// The last to be used comes first. Nobody waits for this lock, since after a fork the thread that
/// holds it may be gone.
static KEPT: Mutex<Vec<Arc<OneCard>>> = Mutex::new(Vec::new());

/// States of one call in which a card has the same chance, so that they share one power.
pub(super) struct Group {
    pub won: Won,
    /// The logarithm of the chance that the card has not won.
    pub ln_not: f64,
    /// The chance that the draw passes through one of them.
    pub chance: f64,
    /// The chance that it does, and that the card wins on the next ball.
    pub wins_next: f64,
    /// The chance that it does, and that the card won on the last ball.
    pub just_won: f64,
}

/// The chances of one random card.
pub(super) struct OneCard {
    pattern: Pattern,
    /// Part of the key, so that a test of one CPU level never gets the work of another.
    cpu: Cpu,
    pub states: States,
    pub by_call: Vec<Vec<Group>>,
}

impl OneCard {
    /// Those of a pattern, if a game among this many cards follows from them.
    pub(super) fn among(pattern: &Pattern, cards: usize, cpu: Cpu) -> Result<Arc<Self>> {
        limits::check_cards(cards)?;
        if !super::is_known(pattern.variant(), cards) {
            refuse!(
                "exact odds are for one 90-ball ticket, not {cards}: the tickets of a strip depend \
                 on each other, so use estimate"
            );
        }
        let is_same = |card: &Arc<Self>| card.pattern == *pattern && card.cpu.name() == cpu.name();
        let found = KEPT.try_lock().ok().and_then(|kept| kept.iter().find(|c| is_same(c)).cloned());
        let card = match found {
            Some(card) => card,
            None => Arc::new(Self::new(pattern, cpu)?),
        };
        if let Ok(mut kept) = KEPT.try_lock() {
            kept.retain(|other| !is_same(other));
            kept.insert(0, Arc::clone(&card));
            kept.truncate(MOST_PATTERNS);
            while kept.iter().map(|card| card.bytes()).sum::<usize>() > MOST_BYTES {
                kept.pop();
            }
        }
        Ok(card)
    }

    fn new(pattern: &Pattern, cpu: Cpu) -> Result<Self> {
        let states = States::of(pattern, cpu)?;
        let mut by_call: Vec<Vec<Group>> =
            (0..=pattern.variant().balls()).map(|_| Vec::new()).collect();
        for state in states.backwards() {
            let (won, chance) = (state.won, state.chance);
            let (mut wins_next, mut just_won) = (0.0, 0.0);
            for (next, chance) in state.steps_out {
                wins_next += chance * won.until(states.won[next]);
            }
            for (last, chance) in state.steps_in {
                just_won += chance * states.won[last].until(won);
            }
            // Beyond twins, equal chances mostly come in runs, as where every card has won or none.
            let groups = &mut by_call[state.calls];
            if let Some(group) = groups.last_mut().filter(|group| group.won.bits() == won.bits()) {
                group.chance += chance;
                group.wins_next += wins_next;
                group.just_won += just_won;
            } else {
                groups.try_reserve(1)?;
                groups.push(Group { won, ln_not: won.ln_not(), chance, wins_next, just_won });
            }
        }
        by_call.iter_mut().for_each(Vec::shrink_to_fit);
        Ok(Self { pattern: pattern.clone(), cpu, states, by_call })
    }

    fn bytes(&self) -> usize {
        let groups: usize = self.by_call.iter().map(|groups| size_of_val(&groups[..])).sum();
        groups + size_of_val(&self.states.won[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Variant::Ball30, exact::summary};

    #[test]
    fn few_patterns_are_kept_and_a_held_lock_changes_no_answer() {
        let line = Pattern::named(Ball30, "line").unwrap();
        let answer = || format!("{:?}", summary(&line, 40, Cpu::best()).unwrap());
        let first = answer();
        for variant in crate::Variant::NAMED {
            summary(&Pattern::named(variant, "blackout").unwrap(), 1, Cpu::best()).unwrap();
        }
        let kept = KEPT.lock().unwrap();
        assert!(kept.len() <= MOST_PATTERNS);
        assert_eq!(answer(), first);
    }
}
