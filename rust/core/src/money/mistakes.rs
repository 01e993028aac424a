//! What is wrong with a programme, or in doubt. Each error has its game, stage and key.

use super::{Game, Jackpot, Pack, Prize, Programme, Share, Steps, Sum};
use crate::{Error, Pattern, Place, Result, Turn, Variant, error::refuse, limits};

/// Tambola's prizes, of which the first three are its rows.
const TAMBOLA: [&str; 5] = ["top-line", "middle-line", "bottom-line", "early-five", "corners"];

/// Each time that it is played, a game would have a jackpot of its own.
pub fn check_repeat(prizes: &[Prize], repeat: usize) -> Result<()> {
    match prizes.iter().position(|prize| !prize.jackpots.is_empty()) {
        Some(at) if repeat > 1 => refuse!(
            key = "repeat",
            "stage {} has a jackpot, so the game cannot be played {repeat} times; give the \
             jackpot a game of its own",
            at + 1
        ),
        _ => Ok(()),
    }
}

impl Programme {
    fn game_at(&self, at: usize) -> Place {
        Place::game(at, self.games[at].name.as_deref())
    }

    /// Refuses the first mistake that it finds.
    pub fn check(&self) -> Result<()> {
        self.pace.check()?;
        if self.split.round_up_to == Some(0) {
            refuse!(key = "round_up_to", "it must be more than 0");
        }
        if self.games.is_empty() {
            refuse!("a programme needs at least one game");
        }
        let mut stages = 0;
        for (at, game) in self.games.iter().enumerate() {
            stages += game.repeat * game.stages.len();
            self.check_game(game, stages).map_err(|error| error.at(self.game_at(at)))?;
            for stage in 0..game.stages.len() {
                check_stage(game, stage, self.variant)
                    .map_err(|error| error.at(self.game_at(at).stage(stage)))?;
            }
        }
        self.hot_ball.iter().try_for_each(check_hot_ball)?;
        (0..self.packs.len()).try_for_each(|pack| self.check_pack(pack))?;
        self.players.iter().try_for_each(|players| self.check_players(players.span().0))
    }

    fn check_game(&self, game: &Game, stages_so_far: usize) -> Result<()> {
        if game.stages.is_empty() {
            refuse!("it has no stage");
        }
        if stages_so_far > limits::STAGES {
            refuse!("the programme is over the limit of 1,000 stages, repeats included");
        }
        let (out, variant) = (game.stages[0].pre_called, self.variant);
        if usize::from(out) > variant.balls() {
            refuse!(
                key = "pre_called",
                "it is {out}, but {variant} has only {} balls",
                variant.balls()
            );
        }
        let namesake = game.name.as_deref().and_then(|name| Pack::place(&self.packs, name).ok());
        if game.left_out.pack && namesake.is_some_and(|pack| pack > 0) {
            let cause = "the game has the name of a pack, but the first pack would play it; say \
                         which pack plays it";
            return Err(Error::invalid(cause).asking_for("pack"));
        }
        if game.left_out.together && looks_like_tambola(game, variant) {
            let cause = "these look like tambola's prizes; are they all at stake at once?";
            let advice = "write together = true if so, or together = false if each waits its turn";
            return Err(Error::invalid(cause).asking_for("together").advised(advice));
        }
        if game.packs.iter().all(|&at| self.packs[at].cards == 0) {
            let pack = self.packs[game.packs[0]].quoted();
            let cause = format!("the game is played by {pack}, which has no cards; choose another");
            return Err(Error::invalid(cause).asking_for("pack"));
        }
        Ok(())
    }

    fn check_pack(&self, at: usize) -> Result<()> {
        let pack = &self.packs[at];
        let games = || self.games.iter().enumerate().filter(|(_, game)| game.packs.contains(&at));
        if pack.cards > 0 && games().next().is_none() {
            let cause = "no game is played with this pack. Let it play one or, if it only brings \
                         in money, give it no cards";
            let place = Place { key: Some("cards"), ..Place::pack(at, pack.name.as_deref()) };
            let advice = r#"write pack = ["A", "B"] in a game that two packs play, or cards = 0"#;
            return Err(Error::invalid(cause).at(place).advised(advice));
        }
        let (mut promised, mut first_over) = (Share::default(), None);
        for (place, game) in games() {
            for (stage, prize) in game.prizes.iter().enumerate() {
                promised = promised.plus(largest_share(prize), game.repeat);
                first_over = first_over.or((promised > Share::WHOLE).then_some((place, stage)));
            }
        }
        let Some((game, stage)) = first_over else { return Ok(()) };
        let sales = pack.name.as_ref().map_or(String::new(), |_| format!(" of {}", pack.quoted()));
        let cause = format!(
            "with this one the prizes pass 100% of the sales{sales}, and in all they come to \
             {promised}. Each percentage is of the whole night's sales, and is paid in every \
             repeat: ten games that share 50% pay 5% each"
        );
        Err(Error::invalid(cause).at(self.prize_at(game, stage)))
    }

    fn prize_at(&self, game: usize, stage: usize) -> Place {
        Place { key: Some("prize"), ..self.game_at(game).stage(stage) }
    }

    /// Refuses a night of so few players that some prize has no step for them.
    pub fn check_players(&self, players: u64) -> Result<()> {
        for (at, game) in self.games.iter().enumerate() {
            for (stage, prize) in game.prizes.iter().enumerate() {
                let first = prize.steps.of_players().next().unwrap_or(0);
                if players < first {
                    let cause = format!(
                        "a night can have {players} players, but the prize has no step below \
                         {first} players; add one from 0"
                    );
                    return Err(Error::invalid(cause).at(self.prize_at(at, stage)));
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
        refuse!(key = "next_winner", "it needs a stage before it in the same game");
    }
    let pattern = &game.stages[at].pattern;
    let is_again = game.stages[..at].iter().any(|earlier| earlier.pattern == *pattern);
    if is_again && game.left_out.next_winner.contains(&at) {
        let cause =
            format!("{} comes twice; is this a prize for the next winner?", pattern.title());
        let advice =
            "write next_winner = true if so, or next_winner = false if the first win again";
        return Err(Error::invalid(cause).asking_for("next_winner").advised(advice));
    }
    let (prize, balls) = (&game.prizes[at], variant.balls());
    let last_step = match &prize.steps {
        Steps::Calls(steps) => steps.last().map(|step| step.0 as usize),
        _ => None,
    };
    let jackpots = || prize.jackpots.iter();
    for (key, what, within) in [
        ("jackpot.within", "the jackpot", jackpots().map(|it| it.within).max()),
        ("jackpot.now.within", "the jackpot", jackpots().map(|it| it.first_pot().within).max()),
        ("prize", "a step", last_step),
    ] {
        if let Some(within) = within.filter(|&within| within > balls) {
            refuse!(
                key = key,
                "{what} is within {within} calls, but {variant} has only {balls} balls"
            );
        }
    }
    Ok(())
}

fn check_hot_ball(hot_ball: &Jackpot) -> Result<()> {
    let keys = [
        ("hot_ball.within", hot_ball.within > 0),
        ("hot_ball.now.within", hot_ball.first_pot().within > 0),
        ("hot_ball.extra_calls", hot_ball.extra_calls > 0),
        ("hot_ball.must_go", hot_ball.must_go.is_some()),
    ];
    match keys.into_iter().find(|&(_, is_given)| is_given) {
        Some((key, _)) => {
            refuse!(key = key, "a hot ball is won on a ball, whatever the calls, so leave this out")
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
