//! What is wrong with a programme, or in doubt. Each message names its game and stage.

use super::{Game, Jackpot, Pack, Prize, Programme, Share, Steps, Sum, quoted};
use crate::{Error, Pattern, Result, Turn, Variant, error::refuse, limits};

/// Tambola's prizes, of which the first three are its rows.
const TAMBOLA: [&str; 5] = ["top-line", "middle-line", "bottom-line", "early-five", "corners"];

/// Such as "game 2 ('Ladder')", from a place that is counted from 0.
pub fn place_of(kind: &str, at: usize, name: Option<&str>) -> String {
    format!(
        "{kind} {}{}",
        at + 1,
        name.map_or(String::new(), |name| format!(" ({})", quoted(name)))
    )
}

/// An error begins with its place.
pub fn placed<T>(place: impl FnOnce() -> String, result: Result<T>) -> Result<T> {
    result.map_err(|error| Error::Invalid(format!("{}: {error}", place())))
}

/// Each time that it is played, a game would have a jackpot of its own.
pub fn check_repeat(prizes: &[Prize], repeat: usize) -> Result<()> {
    match prizes.iter().position(|prize| !prize.jackpots.is_empty()) {
        Some(at) if repeat > 1 => refuse!(
            "stage {} has a jackpot, so the game cannot have repeat = {repeat}; \
             write the jackpot's game by itself",
            at + 1
        ),
        _ => Ok(()),
    }
}

impl Programme {
    fn game_at(&self, at: usize) -> String {
        place_of("game", at, self.games[at].name.as_deref())
    }

    fn stage_at(&self, game: usize, at: usize) -> String {
        format!("{}, stage {}", self.game_at(game), at + 1)
    }

    /// Refuses the first mistake that it finds.
    pub fn check(&self) -> Result<()> {
        self.pace.check()?;
        if self.split.round_up_to == Some(0) {
            refuse!("round_up_to must be more than 0");
        }
        if self.games.is_empty() {
            refuse!("a programme needs at least one game");
        }
        let mut stages = 0;
        for (at, game) in self.games.iter().enumerate() {
            if game.stages.is_empty() {
                refuse!("{} has no stage", self.game_at(at));
            }
            stages += game.repeat * game.stages.len();
            if stages > limits::STAGES {
                let limit = "the limit of 1,000 stages, repeats included";
                refuse!("{}: the programme is over {limit}", self.game_at(at));
            }
            placed(|| self.game_at(at), self.check_game(game))?;
            for stage in 0..game.stages.len() {
                placed(|| self.stage_at(at, stage), check_stage(game, stage, self.variant))?;
            }
        }
        self.hot_ball.iter().try_for_each(check_hot_ball)?;
        (0..self.packs.len()).try_for_each(|pack| self.check_pack(pack))?;
        self.players.iter().try_for_each(|players| self.check_players(players.span().0))
    }

    fn check_game(&self, game: &Game) -> Result<()> {
        let (out, balls) = (game.stages[0].pre_called, self.variant.balls());
        if usize::from(out) > balls {
            refuse!("pre_called is {out}, but {} has only {balls} balls", self.variant);
        }
        let namesake = game.name.as_deref().and_then(|name| Pack::place(&self.packs, name).ok());
        if game.left_out.pack && namesake.is_some_and(|pack| pack > 0) {
            refuse!(
                "it has the name of a pack, but the first pack would play it; name the one that \
                 you mean with the key pack"
            );
        }
        if game.left_out.together && looks_like_tambola(game, self.variant) {
            refuse!(
                "these look like tambola's prizes, but each stage would wait for the one before; \
                 to have them all at stake at once, add together = true, or else together = false"
            );
        }
        if game.packs.iter().all(|&at| self.packs[at].cards == 0) {
            let pack = self.packs[game.packs[0]].quoted();
            refuse!("it is played by {pack}, which has no cards; name its pack with the key pack");
        }
        Ok(())
    }

    fn check_pack(&self, at: usize) -> Result<()> {
        let pack = &self.packs[at];
        let games = || self.games.iter().enumerate().filter(|(_, game)| game.packs.contains(&at));
        if pack.cards > 0 && games().next().is_none() {
            refuse!(
                "{}: no game is played with its cards. Name it in its games, as in pack = [\"A\", \
                 \"B\"] for two packs that play together. If it only brings in money, write cards = 0",
                place_of("pack", at, pack.name.as_deref())
            );
        }
        let (mut promised, mut first_over) = (Share::default(), None);
        for (place, game) in games() {
            for prize in &game.prizes {
                promised = promised.plus(largest_share(prize), game.repeat);
            }
            first_over = first_over.or((promised > Share::WHOLE).then_some(place));
        }
        if let Some(game) = first_over {
            let sales =
                pack.name.as_ref().map_or(String::new(), |_| format!(" of {}", pack.quoted()));
            refuse!(
                "{}: with this game the prizes pass 100% of the sales{sales}, and in all they come \
                 to {promised}. Each percentage is of the whole night's sales, and is paid in every \
                 repeat: ten games that share 50% pay 5% each",
                self.game_at(game)
            );
        }
        Ok(())
    }

    /// Refuses a night of so few players that some prize has no step for them.
    pub fn check_players(&self, players: u64) -> Result<()> {
        for (at, game) in self.games.iter().enumerate() {
            for (stage, prize) in game.prizes.iter().enumerate() {
                let first = prize.steps.of_players().next().unwrap_or(0);
                if players < first {
                    refuse!(
                        "{}: a night can have {players} players, but the prize has no step below \
                         {first} players; add one from 0",
                        self.stage_at(at, stage)
                    );
                }
            }
        }
        Ok(())
    }

    /// The same for nights that are played singly, with each of so many cards as a player.
    pub fn check_single_nights(&self, cards: u64) -> Result<()> {
        self.check()?;
        let has_packs = self.packs[0].name.is_some();
        if has_packs || self.hot_ball.is_some() {
            refuse!(
                "the programme has {}, which only `season` plays; use that instead, or the \
                 command `price` with no --cards or --set",
                if has_packs { "packs" } else { "a hot ball" }
            );
        }
        self.check_players(cards)
    }
}

fn check_stage(game: &Game, at: usize, variant: Variant) -> Result<()> {
    if at == 0 && game.stages[0].turn == Turn::NextWinner {
        refuse!("next_winner needs a stage before it in the same game");
    }
    let pattern = &game.stages[at].pattern;
    let is_again = game.stages[..at].iter().any(|earlier| earlier.pattern == *pattern);
    if is_again && game.left_out.next_winner.contains(&at) {
        refuse!(
            "{} comes twice, so its first winners would win again; for a second prize, add \
             next_winner = true, or else next_winner = false",
            pattern.title()
        );
    }
    let (prize, balls) = (&game.prizes[at], variant.balls());
    let of_jackpots = prize.jackpots.iter().flat_map(|it| [it.within, it.first_pot().within]);
    let of_steps = match &prize.steps {
        Steps::Calls(steps) => steps.last().map(|step| step.0 as usize),
        _ => None,
    };
    for (what, within) in [("the jackpot", of_jackpots.max()), ("a step of the prize", of_steps)] {
        if let Some(within) = within.filter(|&within| within > balls) {
            refuse!("{what} is within {within} calls, but {variant} has only {balls} balls");
        }
    }
    Ok(())
}

fn check_hot_ball(hot_ball: &Jackpot) -> Result<()> {
    let keys = [
        ("within", hot_ball.within > 0 || hot_ball.first_pot().within > 0),
        ("extra_calls", hot_ball.extra_calls > 0),
        ("must_go", hot_ball.must_go.is_some()),
    ];
    match keys.into_iter().find(|&(_, is_given)| is_given) {
        Some((key, _)) => {
            refuse!("hot_ball is won on a ball, whatever the calls, so it takes no {key}")
        }
        None => Ok(()),
    }
}

fn largest_share(prize: &Prize) -> Share {
    let share = |sum| if let Sum::Share(share) = sum { Some(share) } else { None };
    prize.steps.sums().into_iter().filter_map(share).max().unwrap_or_default()
}

/// A row by its name, and one more of tambola's prizes.
fn looks_like_tambola(game: &Game, variant: Variant) -> bool {
    let has = |name: &str| {
        Pattern::named(variant, name)
            .is_ok_and(|it| game.stages.iter().any(|stage| stage.pattern == it))
    };
    TAMBOLA[..3].iter().any(|name| has(name)) && TAMBOLA.iter().filter(|name| has(name)).count() > 1
}
