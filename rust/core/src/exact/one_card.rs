//! All the work that does not depend on the number of cards, kept for the last few patterns.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use super::states::{States, Won};
use crate::{Cpu, Pattern, Result, error::refuse, limits};

/// The most patterns that are kept, and the most bytes at the start of a call. A 75-ball line takes
/// about 19 MB, and a pattern with no twin columns up to 60.
const MOST_PATTERNS: usize = 4;
const MOST_BYTES: usize = 80 << 20;

/// The last to be used comes first. Nobody waits for this lock, since after a fork the thread that
/// holds it may be gone.
static KEPT: Mutex<Vec<Arc<OneCard>>> = Mutex::new(Vec::new());

/// States of one call in which a card has the same chance, so that they share one power.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub call: usize,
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
    /// Nobody waits for this lock either.
    groups: Mutex<Vec<Group>>,
    is_asked: AtomicBool,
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
        let (states, groups) = (States::of(pattern, cpu)?, Vec::new());
        Ok(Self {
            pattern: pattern.clone(),
            cpu,
            states,
            groups: Mutex::new(groups),
            is_asked: false.into(),
        })
    }

    /// Visits each group. They take much memory, so they are kept only from the second time on.
    pub(super) fn for_each_group(&self, mut visit: impl FnMut(&Group)) -> Result<()> {
        let kept = self.is_asked.swap(true, Relaxed).then(|| self.groups.try_lock().ok());
        let Some(mut groups) = kept.flatten() else {
            self.find_groups(|group| visit(&group));
            return Ok(());
        };
        if groups.is_empty() {
            groups.try_reserve_exact(self.states.won.len())?;
            self.find_groups(|group| groups.push(group));
            groups.shrink_to_fit();
        }
        groups.iter().for_each(visit);
        Ok(())
    }

    fn find_groups(&self, mut found: impl FnMut(Group)) {
        // For each call, the group that may still grow.
        let mut open: Vec<Option<Group>> = vec![None; self.pattern.variant().balls() + 1];
        for state in self.states.backwards() {
            let (call, won, chance) = (state.calls, state.won, state.chance);
            let (mut wins_next, mut just_won) = (0.0, 0.0);
            for (next, chance) in state.steps_out {
                wins_next += chance * won.until(self.states.won[next]);
            }
            for (last, chance) in state.steps_in {
                just_won += chance * self.states.won[last].until(won);
            }
            // Beyond twins, equal chances mostly come in runs, as where every card has won or none.
            if let Some(group) = open[call].as_mut().filter(|it| it.won.bits() == won.bits()) {
                group.chance += chance;
                group.wins_next += wins_next;
                group.just_won += just_won;
            } else {
                let group = Group { call, won, ln_not: won.ln_not(), chance, wins_next, just_won };
                open[call].replace(group).into_iter().for_each(&mut found);
            }
        }
        open.into_iter().flatten().for_each(found);
    }

    fn bytes(&self) -> usize {
        let groups = self.groups.try_lock().map_or(0, |groups| size_of_val(&groups[..]));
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
        assert_eq!([answer(), answer()], [first.clone(), first.clone()]);
        for variant in crate::Variant::NAMED {
            summary(&Pattern::named(variant, "blackout").unwrap(), 1, Cpu::best()).unwrap();
        }
        let kept = KEPT.lock().unwrap();
        assert!(kept.len() <= MOST_PATTERNS);
        assert_eq!(answer(), first);
    }
}
