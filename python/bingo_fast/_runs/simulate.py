"""Running a simulation: its arguments, and how its parts add up."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import Count, FilePath, Integer
from .._base.variant import VariantName, agreed
from .._cards.card_set import CardSet, Hall, hall_of
from .._cards.pattern import Pattern, as_pattern, shapes_of
from .._errors import BingoError
from .._results.simulation import Simulation, check_kept, record_of
from .._results.tally import Kept, Record, Setup, Tally
from .checkpoint import Checkpoint
from .driver import Collector, Driver
from .tasks import Job

if TYPE_CHECKING:
    from concurrent.futures import Executor


def simulate(
    cards: CardSet | Count,
    games: Count,
    *,
    pattern: Pattern | str = "line",
    seed: Integer | None = None,
    threads: Count | None = None,
    keep_games: bool = False,
    progress: bool | None = None,
    first_game: Count = 0,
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
    hall = hall_of(cards)
    numbers = checks.game_numbers(games, first_game)
    driver = Driver(threads, progress, executor)
    if keep := checks.flag(keep_games, "keep_games"):
        check_kept(len(numbers))
        if checkpoint is not None:
            raise BingoError("a checkpoint cannot be used with keep_games")
    kind = hall.variant if variant is None else agreed(variant, hall.variant, "the cards")
    setup = Setup(checks.seed_or_new(seed), hall.size, hall.digest, as_pattern(pattern, kind))
    file = Checkpoint(checkpoint)
    with file.locked():
        saved = file.resume(setup, numbers, any_seed=seed is None)
        if saved:
            setup = setup._replace(seed=saved.seed)
        job = Job(hall.cards, _core.FirstWins, shapes_of(setup.pattern), setup.seed, keep)
        collector = _Games(setup, numbers, hall, keep, file, saved)
        return driver.run(job, numbers, "games", collector, saved.games if saved else 0)


class _Games(Collector[Simulation]):
    """Adds games to any that a checkpoint holds, and keeps that up to date."""

    def __init__(
        self,
        setup: Setup,
        games: range,
        hall: Hall,
        keep: bool,
        file: Checkpoint,
        saved: Simulation | None,
    ) -> None:
        self.setup, self.first, self.labels, self.file = setup, games.start, hall.labels, file
        self.done, self.kept = saved, None
        if keep:
            self.kept = Kept(np.empty(len(games), np.int16), np.empty(len(games), np.int32))

    def add(self, places: slice, part: Any) -> None:
        calls, winners, credits, game_calls, game_winners = part
        tally, kept = Tally(calls, winners, credits.reshape(-1, 3)), None
        if self.done:
            tally = record_of(self.done).tally.merged(tally)
        if self.kept:
            self.kept.calls[places], self.kept.winners[places] = game_calls, game_winners
            kept = Kept(self.kept.calls[: places.stop], self.kept.winners[: places.stop])
        self.done = Simulation(Record(self.setup, self.first, tally, kept))
        self.file.save_if_due(self.done)

    def result(self) -> Simulation | None:
        """A checkpoint holds neither the ids nor the pattern as it was typed."""
        if self.done is None:
            return None
        return Simulation(record_of(self.done)._replace(setup=self.setup), self.labels)

    def save(self) -> None:
        self.file.save_last(self.done)
