//! Every rule of money. It is counted in hundredths, and it never changes how a game ends.

mod jackpot;
mod night;
mod prize;
mod split;
mod till;

pub use jackpot::{Jackpot, Pot};
pub use night::{Game, Night, Pack};
pub use prize::{Award, Crowd, Prize, Steps, Sum};
pub use split::{Amount, Split};
pub use till::{Outcome, Payment, Till};
