//! Sets of cards that seldom tie, found by annealing.
//!
//! The cards start random, and are revised in rounds. Each cell takes the ball that would tie least
//! with the other cards, give or take some noise, which dies away.
//!
//! All the arithmetic is in integers, so one seed gives one set on any machine.

mod balance;
mod ledger;
mod search;
mod trial;
mod weights;

use balance::balance;
use fearless_simd::dispatch;
use ledger::Ledger;
use search::Search;
use trial::Trial;

use crate::{
    CardSet, Cpu, Pattern, Result, Stop,
    error::refuse,
    exact::binomials,
    random::{Purpose, Seed, Xoshiro},
};

/// The rounds, times the square root of the entries that all the cards make in the ledger. So ten
/// times the cards take about three times the work.
const EFFORT: usize = 30_000;
/// The entries that one step revises: some hundredths of a second.
const STEP: usize = 1 << 21;

/// A set in the making.
///
/// ```
/// use bingo_core::{Cpu, Design, Pattern, Stop, Variant::Ball75};
///
/// let (corners, stop) = (Pattern::named(Ball75, "corners")?, Stop::default());
/// let mut design = Design::new(&corners, 30, 1, Cpu::best(), &stop)?;
/// while design.step() < design.revisions() {}
/// assert_eq!(design.finish(&stop)?.cards().len(), 30);
/// # Ok::<(), bingo_core::Error>(())
/// ```
pub struct Design {
    pattern: Pattern,
    cpu: Cpu,
    /// Games among random cards.
    usual: Trial,
    /// The random cards that the search began with.
    start: CardSet,
    search: Search,
    rounds: usize,
    revised: usize,
}

impl Design {
    /// The most cards.
    pub const MOST_CARDS: usize = 100_000;

    /// Deals the cards to start from.
    pub fn new(pattern: &Pattern, count: usize, seed: u64, cpu: Cpu, stop: &Stop) -> Result<Self> {
        let variant = pattern.variant();
        if variant.is_ticket() {
            refuse!("only cards can be designed for few ties, not {variant} tickets");
        }
        if !(1..=Self::MOST_CARDS).contains(&count) {
            refuse!("a designed set has from 1 card to the limit of 100,000, not {count}");
        }
        let ways = |(slots, balls): (usize, usize)| binomials(balls)[slots];
        let sets: u128 = variant.pools().into_iter().map(ways).product();
        if count as u128 > sets {
            refuse!(
                "no two designed cards hold the same balls, so {variant} has room for {sets}, not \
                 {count}: use more balls or words, a smaller card, or random cards"
            );
        }
        let mut random = Xoshiro::new(Seed { seed, variant }, Purpose::Designs, 0, 0);
        let usual = Trial::play(None, count, pattern, &mut random, cpu, stop)?;
        let ledger = Ledger::new(variant, &weights::groups(pattern, &usual.lengths))?;
        let rounds = (EFFORT / (count * ledger.entries()).isqrt()).clamp(2, 1000);
        let search = Search::new(variant, count, ledger, random, stop)?;
        let start = CardSet::of_valid(variant, search.cards.clone(), stop)?;
        Ok(Self { pattern: pattern.clone(), cpu, usual, start, search, rounds, revised: 0 })
    }

    /// The revisions that the cards get in all.
    pub fn revisions(&self) -> usize {
        self.rounds * self.search.cards.len()
    }

    /// Works for a moment, and tells how many of the revisions are done.
    pub fn step(&mut self) -> usize {
        let count = self.search.cards.len();
        let end = self.revisions().min(self.revised + STEP / self.search.ledger.entries());
        while self.revised < end {
            dispatch!(self.cpu.level, _ => self.search.revise(self.revised % count));
            self.revised += 1;
            if self.revised.is_multiple_of(count) {
                // The last tenth of the rounds have no noise.
                let quiet = self.revised / count + 1 + self.rounds / 10;
                self.search.set_noise(self.rounds.saturating_sub(quiet), self.rounds);
            }
        }
        end
    }

    /// The cards. Where there are so many that their shapes must repeat, even use can make a tie
    /// certain, and then the random cards are the better set.
    pub fn finish(&mut self, stop: &Stop) -> Result<CardSet> {
        let (mut cards, random) = (self.search.cards.clone(), &mut self.search.random);
        balance(&mut cards, &self.pattern, &self.usual.lengths, random, self.cpu, stop)?;
        let (count, cards) = (cards.len(), CardSet::of_valid(self.pattern.variant(), cards, stop)?);
        let trial = Trial::play(Some(&cards), count, &self.pattern, random, self.cpu, stop)?;
        Ok(if trial.ties_more(&self.usual) { self.start.clone() } else { cards })
    }
}
