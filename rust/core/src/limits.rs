//! The largest inputs that are accepted.

/// Balls in a variant.
pub const BALLS: usize = crate::rules::variant::MOST_BALLS;
/// Cards in a set or a game.
pub const CARDS: usize = 10_000_000;
/// Games of one seed. Every count stays below 2^53, so a float or a JSON number holds it exactly.
pub const GAMES: u64 = 1_000_000_000_000_000;
/// Nights in a season, or in the life of a jackpot that must go.
pub const NIGHTS: usize = 10_000;
/// Stages in a programme, repeats included.
pub const STAGES: usize = 1000;
/// Seasons of one seed.
pub const SEASONS: u64 = 10_000_000;
/// Rows in a pay table.
pub const PAY_ROWS: usize = 200;
/// Shapes in a pattern.
pub const SHAPES: usize = 10_000;

pub(crate) fn check_cards(count: usize) -> crate::Result<()> {
    if !(1..=CARDS).contains(&count) {
        crate::error::refuse!("there must be from 1 card to the limit of 10 million, not {count}");
    }
    Ok(())
}

/// Refuses a margin, as a part of its figure, that an estimate does not offer.
pub fn check_precision(precision: f64) -> crate::Result<()> {
    if !(0.0005..=0.1).contains(&precision) {
        crate::error::refuse!(
            "precision must be from 0.0005 to 0.1 (0.05% to 10%), not {precision}"
        );
    }
    Ok(())
}
