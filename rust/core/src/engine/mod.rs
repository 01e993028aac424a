//! The simulator: plays rounds of games in a hall, on threads, and counts how they end.
//!
//! A *round* is a list of games, each a list of stages: a night, or just one first win. `plan`
//! picks a path for each stage, `walk` plays batches of rounds on those paths, and `counts` turns
//! the endings into integers.
//!
//! | Word | Meaning |
//! |---|---|
//! | Slot | A place in a card's list of numbers |
//! | Hall | The cards in play: a fixed set, or a number of new ones for each game |
//! | Stage, goal | A stage is one pattern to be won in a game. Its goal is that pattern in the form that the paths use; equal patterns share one |
//! | Floor | The call on which the stage before ended. If corners go on call 20, a line that was there on call 15 ends on call 20, and is *held up*. A stage that is played `together` has no floor. In a stage for the next winner, cards that have won by the floor are *out* |
//! | Lane, block | A lane is one byte of a vector, and holds one game. A block is the 64 games that the stream makes together |
//! | Batch, field | A batch is the rounds that a thread takes at a time. A field is one stage's games in a batch |
//! | Path | A way to find a field's winners: the lanes, the bisection, the sieve, its pairs, or the lookup |
//! | Race, heat | A race finds the first winners of a vector of games. A heat is the cards, up to 255, that it judges together |
//! | Sheaf | The 512 games whose bits fill a row in the sieve |
//! | Eighth | A vector with a bit for each game has the games of eight vectors with a byte for each. Each of those is an eighth |
//! | Threshold, pool | The sieve asks for a win by its threshold, a call. The games that had none are copied side by side into the pool |
//! | Place | A draw is made by putting each ball in among the lower ones, at a random place. The calls follow from the places |
//! | Key, kind | The lookup gives a number, its key, to each set of balls that could complete a shape. Shapes that take equally many balls from each column are of one kind |
//! | Credit, tally | A card's credit is its wins and prizes. A tally is all the counts of a run |

mod counts;
mod estimate;
mod many;
mod paths;
mod plan;
mod season;
mod threads;
mod walk;

use std::ops::Range;

pub use counts::{
    first_win::{Tally, add_credits},
    night_tally::{NightTally, StageTally},
};
pub use estimate::{Estimator, Figures, Trials};
pub use many::{Counting, Draws, Games, Source, Upto, Winner, Workers, seeded_draws};
pub use paths::{Credit, PRIZE};
use paths::{index::Index, pairs::Pairs};
pub use plan::deal_cost;
pub use season::{
    Histogram, JackpotTally, SeasonTally, Seasons, Solution, Solver, Unknown, widening,
};

use crate::{
    CardSet, Cpu, Turn, Variant,
    vector::{
        kernel::Kernel,
        lanes::{Address, LANES},
    },
};

/// The cards in play.
#[derive(Clone)]
pub enum Hall {
    /// The same cards in every game.
    Fixed(CardSet),
    /// This many new random cards in every game.
    Fresh(usize),
}

impl Hall {
    /// The cards in each game.
    pub fn size(&self) -> usize {
        match self {
            Self::Fixed(set) => set.cards().len(),
            Self::Fresh(count) => *count,
        }
    }
}

/// A way to find the winners among fixed cards. All give the same counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Path {
    /// Every card's winning call is worked out, with a game in each byte lane.
    Lanes,
    /// Each game's length is found by bisection, with a game in each bit.
    Bisection,
    /// Only the cards that have won by a threshold go into the lanes. It follows the games, unless
    /// a test gives it here.
    Sieve(Option<u8>),
    /// The same, on the pairs of balls that the cards share. Only for a pattern of one shape.
    Pairs(Option<u8>),
    /// The shapes that the balls form are looked up. Only for a few small shapes, and not for tickets.
    Lookup,
}

/// A pattern, made ready. Stages with equal patterns share one.
struct Goal {
    kernel: Kernel,
    pairs: Option<Pairs>,
    index: Option<Index>,
}

/// A stage, made ready.
struct Planned {
    /// A place in [`Engine::goals`].
    goal: usize,
    turn: Turn,
    path: Path,
    /// Nanoseconds for a game, roughly.
    cost: f64,
}

/// A hall and the games of a round, ready to play any rounds of any seed.
pub struct Engine {
    cpu: Cpu,
    variant: Variant,
    cards: usize,
    /// Those of a fixed set; none when every game has new cards.
    addresses: Vec<Address>,
    /// The balls whose calls are needed, counted from 0: a card or two hold only some.
    rows: Vec<usize>,
    goals: Vec<Goal>,
    stages: Vec<Planned>,
    /// The stages of each game.
    games: Vec<Range<usize>>,
    /// For each game, the balls that are out at its start.
    pre_called: Vec<u8>,
}

impl Engine {
    /// The path of each stage.
    pub fn paths(&self) -> Vec<Path> {
        self.stages.iter().map(|stage| stage.path).collect()
    }

    fn is_sieved(&self) -> bool {
        self.stages.iter().any(|stage| matches!(stage.path, Path::Sieve(_) | Path::Pairs(_)))
    }

    fn bisected_stages(&self) -> usize {
        self.stages.iter().filter(|stage| stage.path == Path::Bisection).count()
    }

    /// A rough guess at the time that one thread takes for this many rounds.
    pub fn seconds(&self, rounds: u64) -> f64 {
        self.cost() * 1e-9 * rounds.max(LANES as u64) as f64
    }
}
