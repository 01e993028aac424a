"""Running a simulation: the arguments, and the loop that merges the parts."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import FilePath, Integer
from .._base.progress import Progress
from .._base.variant import VariantName, agreed, variant_of
from .._cards.card_set import CardSet
from .._cards.pattern import Pattern, as_pattern
from .._errors import BingoError
from .._results.simulation import Simulation, check_kept
from .._results.tally import Kept, Setup, Tally
from .checkpoint import Checkpoint
from .tasks import Job, check_executor, parts

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from numpy.typing import NDArray


def draw(seed: Integer, game: Integer = 0, *, variant: VariantName = "75") -> NDArray[np.int16]:
    """The balls of one game of one seed, in the order they are called."""
    game = checks.bounded(game, "game", 0, _core.MAX_GAMES - 1, "10^15 games, counted from 0")
    balls = _core.draw(checks.seed(seed), game, variant_of(variant).name)
    return np.frombuffer(balls, np.uint8).astype(np.int16)


def simulate(
    cards: CardSet | Integer,
    games: Integer,
    *,
    pattern: Pattern | str = "line",
    seed: Integer | None = None,
    threads: Integer | None = None,
    keep_games: bool = False,
    progress: bool | None = None,
    first_game: Integer = 0,
    executor: Executor | None = None,
    checkpoint: FilePath | None = None,
    variant: VariantName | None = None,
) -> Simulation:
    """Play games in which all the cards share one draw, each until the first win.

    A game depends only on the seed and its number, so the counts are the same however they run.
    If the run is cut short, by Ctrl-C or an error, the exception's `partial` is the `Simulation`
    of the games finished so far, or None.

    Args:
        cards: a `CardSet` to play in every game, or a number of new random cards for each.
        games: how many to play.
        pattern: a `Pattern`, a name or a grid.
        seed: from 0 to 2^64 - 1. The result records the one that is picked without it.
        threads: all the cores by default; with an executor, for each task, and 1 by default.
        keep_games: also record the length and winners of each game.
        progress: by default, a long run shows a bar on a terminal or in a notebook.
        first_game: the number of the first game, for runs that are to be joined with `+`.
        executor: where to play, such as a process pool or Dask's `client.get_executor()`.
        checkpoint: a file that is saved every few seconds, and from which the same call resumes.
        variant: that of the cards or the pattern by default, or else 75-ball.
    """
    if isinstance(cards, list | tuple):
        raise checks.wrong_type("cards", "a CardSet or a number", cards)
    count = checks.card_count(len(cards) if isinstance(cards, CardSet) else cards)
    games = checks.bounded(games, "games", 1, _core.MAX_GAMES, "10^15 games")
    first = checks.bounded(first_game, "first_game", 0)
    checks.bounded(first + games, "first_game + games", 1, _core.MAX_GAMES, "10^15 games")
    threads = None if threads is None else checks.bounded(threads, "threads", 1)
    bar = Progress(games, None if progress is None else checks.flag(progress, "progress"))
    if keep := checks.flag(keep_games, "keep_games"):
        check_kept(games)
        if checkpoint is not None:
            raise BingoError("a checkpoint cannot be used with keep_games")
    check_executor(executor)
    hall, digest = (cards._cards, cards._digest) if isinstance(cards, CardSet) else (count, None)
    known = cards._variant if isinstance(cards, CardSet) else None
    kind = None if variant is None and known is None else agreed(variant, known, "the cards")
    setup = Setup(checks.seed_or_new(seed), count, digest, as_pattern(pattern, kind))
    numbers, file = range(first, first + games), Checkpoint(checkpoint)
    with file.locked(), closing(bar):
        if done := file.resume(setup, numbers, any_seed=seed is None):
            setup = setup._replace(seed=done.seed)
        job = Job(hall, _core.Games, setup.pattern._core, setup.seed, keep, threads)
        labels = cards._labels if isinstance(cards, CardSet) else None
        return _Run(setup, numbers, keep, done, labels).finish(job, executor, bar, file)


class _Run:
    """A range of games, of which the first are done."""

    def __init__(
        self,
        setup: Setup,
        games: range,
        keep: bool,
        done: Simulation | None,
        labels: Sequence[str] | range | None,
    ) -> None:
        self.setup, self.games, self.done, self.labels = setup, games, done, labels
        if done:
            done._labels = labels
        self.kept = None
        if keep:
            self.kept = Kept(np.empty(len(games), np.int16), np.empty(len(games), np.int32))

    def finish(
        self, job: Job, executor: Executor | None, bar: Progress, file: Checkpoint
    ) -> Simulation:
        played = self.done.games if self.done else 0
        try:
            bar.show(played)
            with closing(parts(job, self.games[played:], executor)) as coming:
                for size, part in coming:
                    start, played = played, played + size
                    calls, winners, credits, game_calls, game_winners = part
                    tally = Tally(calls, winners, credits.reshape(-1, 3))
                    if self.kept:
                        self.kept.calls[start:played] = game_calls
                        self.kept.winners[start:played] = game_winners
                    so_far = self.kept and Kept(
                        self.kept.calls[:played], self.kept.winners[:played]
                    )
                    total = self.done._tally.merged(tally) if self.done else tally
                    # One assignment, so that Ctrl-C finds a whole result whenever it comes.
                    self.done = Simulation(self.setup, self.games.start, total, so_far, self.labels)
                    del part, credits, tally, total
                    bar.show(played)
                    file.save_if_due(self.done)
            file.save_last(self.done)
        except BaseException as error:
            error.partial = self.done  # type: ignore[attr-defined]
            file.save_last(self.done)
            raise
        assert self.done is not None
        return self.done
