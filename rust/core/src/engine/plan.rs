//! Chooses a path for each stage, from rough costs. They never change a result.
//!
//! `python benchmarks/run.py costs` measures them: each is the time of one path on random cards, or
//! the difference of two. Those that depend on the vectors are given here for 512 bits, so divide
//! what it prints by `Cpu::slowdown`.

use super::{
    Engine, Goal, Hall, Path, Planned,
    paths::{Endings, Field, Winners, index::Index, keys::Keys, lookup::Search, pairs::Pairs},
    walk::Walk,
};
use crate::{
    Card, CardSet, Cpu, Pattern, Result, Stage, Stop, Turn, Variant,
    error::refuse,
    limits,
    vector::{
        kernel::Kernel,
        lanes::{Address, LANES},
    },
};

/// The instructions that the race adds for each card.
const RACE: usize = 12;
/// The same for the bisection.
const BISECTION_CARD: usize = 36;
// In nanoseconds, with 512-bit vectors.
const DRAW: f64 = 15.0;
const INSTRUCTION: f64 = 0.0012;
const DEAL_CARD: f64 = 3.0;
const DEAL_POOLED_CELL: f64 = 0.2;
const BISECTION_GAME: f64 = 4.5;
/// The part of a draw that works out the calls from the places.
const CALLS: f64 = 6.5;
const SIEVE_GAME: f64 = 6.0;
// In nanoseconds, with any vectors.
const DEAL_TICKET: f64 = 35.0;
const BISECTION: f64 = 5_000.0;
const LOOKUP_GAME: f64 = 160.0;
const LOOKUP_PROBE: f64 = 1.5;
const LOOKUP_WINNER: f64 = 5.0;
const PAIRS: f64 = 200_000.0;
const PAIRS_CARD: f64 = 60.0;
const INDEX_KEY: f64 = 2.0;
const INDEX_SHAPE: f64 = 8.0;
/// Bounds the memory of a programme with many patterns of one shape.
const MOST_PAIRED: usize = 4;

impl Engine {
    /// Prepares the paths that should be fastest over this many rounds of these games.
    pub fn new(
        hall: &Hall,
        games: &[Vec<Stage>],
        rounds: u64,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Self> {
        let (mut engine, patterns) = Self::on_lanes(hall, games, cpu, stop)?;
        if let Hall::Fixed(set) = hall {
            let cards = engine.cards as f64;
            engine.sieve_where_faster(&patterns);
            engine.bisect_where_faster(rounds);
            for (goal, pattern) in patterns.into_iter().enumerate() {
                let stages = || engine.stages.iter().filter(|stage| stage.goal == goal);
                let repays = |saving: f64, cost: f64| saving * rounds as f64 > cost;
                let paired = engine.goals.iter().filter(|goal| goal.pairs.is_some()).count();
                let saving = stages().map(|stage| stage.cost - LOOKUP_GAME).sum();
                let shapes = INDEX_SHAPE * cards * pattern.shapes().len() as f64;
                if repays(saving, shapes)
                    && let Some(keys) = Keys::of(pattern)
                    && repays(saving, shapes + INDEX_KEY * keys.count as f64)
                {
                    engine.try_lookup(set, goal, keys, stop)?;
                }
                let stages = || engine.stages.iter().filter(|stage| stage.goal == goal);
                if stages().all(|stage| stage.path == Path::Sieve(None))
                    && paired < MOST_PAIRED
                    && repays(
                        stages().map(|stage| stage.cost / 3.0).sum(),
                        PAIRS + PAIRS_CARD * cards,
                    )
                {
                    engine.pair(set, goal, pattern, None, stop)?;
                }
            }
        }
        Ok(engine)
    }

    /// For tests and benchmarks: prepares one path for every stage that it can serve.
    pub fn on_path(
        path: Path,
        hall: &Hall,
        games: &[Vec<Stage>],
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Self> {
        let (mut engine, patterns) = Self::on_lanes(hall, games, cpu, stop)?;
        if let Hall::Fixed(set) = hall {
            for (goal, pattern) in patterns.into_iter().enumerate() {
                match path {
                    Path::Pairs(threshold) => engine.pair(set, goal, pattern, threshold, stop)?,
                    Path::Lookup => {
                        if let Some(keys) = Keys::of(pattern) {
                            engine.goals[goal].index = Some(engine.index(set, keys, stop)?);
                            engine.send(goal, path);
                        }
                    }
                    _ => engine.send(goal, path),
                }
            }
        }
        Ok(engine)
    }

    /// For given draws: an engine whose "cards" are these lists of balls, counted from 0, each of
    /// which wins when all are out. None may be longer than the largest shape of the pattern.
    pub(super) fn of_ball_sets(
        sets: impl ExactSizeIterator<Item = Vec<usize>>,
        pattern: &Pattern,
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<Self> {
        let variant = pattern.variant();
        let largest = pattern.shapes().iter().copied().max_by_key(|shape| shape.count());
        let slots: Vec<usize> =
            largest.into_iter().flat_map(|shape| variant.slots_of(shape)).collect();
        let games = [vec![Pattern::new(variant, largest)?.into()]];
        let (mut engine, patterns) = Self::on_lanes(&Hall::Fresh(sets.len()), &games, cpu, stop)?;
        engine.addresses = stop.collect(sets.map(|set| {
            // A shorter list fills the shape by naming balls again.
            let mut card = Card::new(variant, &[]);
            for (&slot, &row) in slots.iter().zip(set.iter().cycle()) {
                card.slots[slot] = row as u8 + 1;
            }
            Address::of(&card)
        }))?;
        engine.sieve_where_faster(&patterns);
        Ok(engine)
    }

    fn sieve_where_faster(&mut self, patterns: &[&Pattern]) {
        for stage in &mut self.stages {
            let share = sieve_share(patterns[stage.goal], self.cards as f64, self.cpu);
            let cost = SIEVE_GAME * self.cpu.slowdown() + share * stage.cost;
            if cost < stage.cost {
                (stage.path, stage.cost) = (Path::Sieve(None), cost);
            }
        }
    }

    /// Bisects the stages that gain by it, or all of them if that gains more by needing no calls.
    fn bisect_where_faster(&mut self, rounds: u64) {
        // A pass takes no less time for a vector of bits that is partly empty.
        let room = |games: usize| rounds.max(1).next_multiple_of(games as u64) as f64;
        let (slowdown, used) = (self.cpu.slowdown(), room(self.cpu.width()));
        let cost = |stage: &Planned| {
            // The passes take half the kernel's steps in the lanes.
            let steps = self.cards * (self.goals[stage.goal].kernel.cost() / 2 + BISECTION_CARD);
            let game = (BISECTION_GAME + INSTRUCTION * steps as f64) * slowdown;
            (BISECTION + game * room(8 * self.cpu.width())) / used
        };
        let costs: Vec<f64> = self.stages.iter().map(cost).collect();
        let lost: f64 =
            self.stages.iter().zip(&costs).map(|(stage, cost)| (cost - stage.cost).max(0.0)).sum();
        let needed_calls = self.rows.len() as f64 / self.variant.balls() as f64;
        let takes_all = lost < CALLS * slowdown * needed_calls * self.games.len() as f64;
        for (stage, cost) in self.stages.iter_mut().zip(costs) {
            if takes_all || cost < stage.cost {
                (stage.path, stage.cost) = (Path::Bisection, cost);
            }
        }
    }

    /// The engine with no tables, and the pattern of each of its goals.
    fn on_lanes<'a>(
        hall: &Hall,
        games: &'a [Vec<Stage>],
        cpu: Cpu,
        stop: &Stop,
    ) -> Result<(Self, Vec<&'a Pattern>)> {
        if games.is_empty() || games.iter().any(Vec::is_empty) {
            refuse!("there must be a game, and each game must have a stage");
        }
        if games.iter().any(|game| game[0].turn == Turn::NextWinner) {
            refuse!("the first stage of a game has no winner before it");
        }
        let (variant, cards, fixed) = match hall {
            Hall::Fixed(set) => (set.variant(), set.cards().len(), set.cards()),
            Hall::Fresh(count) => (games[0][0].pattern.variant(), *count, &[][..]),
        };
        limits::check_cards(cards)?;
        let addresses = stop.collect(fixed.iter().map(Address::of))?;
        let is_held = |row| fixed.iter().any(|card| card.numbers().contains(&(row as u8 + 1)));
        let rows =
            (0..variant.balls()).filter(|&row| !(1..LANES).contains(&fixed.len()) || is_held(row));
        let (goals, stages, ranges) = (Vec::new(), Vec::new(), Vec::new());
        let mut engine = Self {
            cpu,
            variant,
            cards,
            addresses,
            rows: rows.collect(),
            goals,
            stages,
            games: ranges,
            pre_called: games.iter().map(|game| game[0].pre_called).collect(),
        };
        let mut patterns: Vec<&Pattern> = Vec::new();
        for game in games {
            engine.games.push(engine.stages.len()..engine.stages.len() + game.len());
            for &Stage { ref pattern, turn, .. } in game {
                pattern.check_cards(variant)?;
                let goal =
                    patterns.iter().position(|&known| known == pattern).unwrap_or_else(|| {
                        patterns.push(pattern);
                        engine.goals.push(Goal {
                            kernel: Kernel::new(pattern, cpu),
                            pairs: None,
                            index: None,
                        });
                        patterns.len() - 1
                    });
                let steps = cards as f64 * (engine.goals[goal].kernel.cost() + RACE) as f64;
                engine.stages.push(Planned {
                    goal,
                    turn,
                    path: Path::Lanes,
                    cost: INSTRUCTION * steps * cpu.slowdown(),
                });
            }
        }
        Ok((engine, patterns))
    }

    /// Puts every stage of a goal on a path.
    fn send(&mut self, goal: usize, path: Path) {
        self.stages
            .iter_mut()
            .filter(|stage| stage.goal == goal)
            .for_each(|stage| stage.path = path);
    }

    /// Sieves a goal on pairs of balls, if it is one shape.
    fn pair(
        &mut self,
        set: &CardSet,
        goal: usize,
        pattern: &Pattern,
        threshold: Option<u8>,
        stop: &Stop,
    ) -> Result<()> {
        if let &[shape] = pattern.shapes() {
            self.goals[goal].pairs = Some(Pairs::new(set, shape, stop)?);
            self.send(goal, Path::Pairs(threshold));
        }
        Ok(())
    }

    /// The lookup reads the calls of all the balls, held or not.
    fn index(&mut self, set: &CardSet, keys: Keys, stop: &Stop) -> Result<Index> {
        self.rows = (0..self.variant.balls()).collect();
        Index::new(set, keys, self.cpu, stop)
    }

    /// Gives the lookup each stage of a goal that it plays faster in a trial block. Near-equal
    /// cards, or an earlier stage that ends late, make long games with many keys and winners.
    fn try_lookup(&mut self, set: &CardSet, goal: usize, keys: Keys, stop: &Stop) -> Result<()> {
        let (index, mut costs) = (self.index(set, keys, stop)?, Vec::new());
        let (mut walk, mut endings) = (Walk::new(self, LANES)?, Endings::new(LANES)?);
        let is_later = |stages: &std::ops::Range<usize>| {
            self.stages[stages.clone()][1..].iter().any(|stage| stage.goal == goal)
        };
        if self.games.iter().any(is_later) {
            walk.play(0, 0..LANES as u64, &mut Winners::Counted, stop)?;
        } else {
            walk.draw(0, 0..1, stop)?;
        }
        for (game, stages) in self.games.iter().enumerate() {
            for at in stages.clone().filter(|&at| self.stages[at].goal == goal) {
                let (mut search, mut cost) = (Search::new(&index, self.cpu)?, LOOKUP_GAME);
                for lane in 0..LANES {
                    if cost < self.stages[at].cost {
                        let field = Field { played: lane..lane + 1, ..walk.field(game, at) };
                        search.play(&field, &mut endings, &mut Winners::Counted, stop)?;
                        let probes = LOOKUP_PROBE * search.take_probes() as f64;
                        cost += (probes + LOOKUP_WINNER * f64::from(endings.winners[lane]))
                            / LANES as f64;
                    }
                }
                costs.extend((cost < self.stages[at].cost).then_some((at, cost)));
            }
        }
        drop(walk);
        self.goals[goal].index = (!costs.is_empty()).then_some(index);
        for (at, cost) in costs {
            (self.stages[at].path, self.stages[at].cost) = (Path::Lookup, cost);
        }
        Ok(())
    }

    /// Nanoseconds for a round.
    pub(super) fn cost(&self) -> f64 {
        let deal = if self.addresses.is_empty() { deal_cost(self.variant, self.cpu) } else { 0.0 };
        let game = DRAW * self.cpu.slowdown() + deal * self.cards as f64;
        game * self.games.len() as f64 + self.stages.iter().map(|stage| stage.cost).sum::<f64>()
    }
}

/// Nanoseconds for a new card, roughly.
pub fn deal_cost(variant: Variant, cpu: Cpu) -> f64 {
    match variant {
        Variant::Ball90 => DEAL_TICKET,
        Variant::Pooled { .. } => DEAL_POOLED_CELL * variant.slots() as f64 * cpu.slowdown(),
        _ => DEAL_CARD * cpu.slowdown(),
    }
}

/// The part of the lanes' work that is left with the sieve.
fn sieve_share(pattern: &Pattern, cards: f64, cpu: Cpu) -> f64 {
    /// A vector holds eight times the games, but about one game in seven is sieved again.
    const PASS: f64 = 1.0 / 7.0;
    /// The cards that pass in a game.
    const PASSING: f64 = 2.5;
    // A card that passes in any game of a vector is raced in all of them.
    let raced = 1.0 - (-PASSING * cpu.width() as f64 / cards).exp();
    // A short game in a large hall waits for a ball in some column, and then many cards win soon.
    // With 512 bits, that adds a tenth for each thousand cards, up to three.
    let crowd = if pattern.fewest_calls() <= 5 { (cards / 10_000.0).min(0.3) } else { 0.0 };
    PASS + raced + crowd / cpu.slowdown()
}
