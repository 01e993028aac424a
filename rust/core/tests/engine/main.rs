//! Every fast path against games played ball by ball on masks, on every CPU level.

mod first_wins;
mod many_draws;
mod nights;
mod plain;
mod seeded_games;
mod sets;
