//! Every rule of money. It is counted in hundredths, and it never changes how a game ends.

mod ceiling;
mod jackpot;
mod mistakes;
mod pace;
mod prize;
mod programme;
mod sales;
mod share;
mod split;
mod till;
mod tonight;

pub use jackpot::{Jackpot, Pot};
pub use mistakes::check_repeat;
pub use pace::Pace;
pub use prize::{Award, Prize, Steps};
pub use programme::{Game, LeftOut, Outlook, Programme};
pub use sales::{Costs, Crowd, Pack, Players};
pub use share::{Share, Sum};
pub use split::{Amount, Split};
pub use till::{Books, Outcome, Payment, Till};
pub use tonight::{Counted, Worth};

/// A whole number as people write it: "1,200".
pub(crate) fn grouped(number: u128) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// The same for an amount: "1,200.50".
fn written(hundredths: u128) -> String {
    match (grouped(hundredths / 100), hundredths % 100) {
        (whole, 0) => whole,
        (whole, part) => format!("{whole}.{part:02}"),
    }
}

/// A user's text in a message, cut short, with nothing in it that a terminal would obey.
fn quoted(text: &str) -> String {
    let shown = |char: char| match char {
        '\'' | '"' => char.to_string(),
        _ => char.escape_debug().to_string(),
    };
    format!("'{}'", text.chars().take(40).map(shown).collect::<String>())
}
