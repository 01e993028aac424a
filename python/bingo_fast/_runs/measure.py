"""Running a user's statistic: its arguments, its batches, and their threads."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass
from functools import reduce
from threading import Event
from typing import TYPE_CHECKING, Any, TypeAlias

from .._base import checks
from .._base.checks import Count, Integer
from .._base.variant import VariantName
from .._cards.card_set import CardSet, hall_of
from .._cards.games import Games, batches, pieces
from .._results.measurement import Measurement, Subject
from .._results.summaries import Node, Tree, grown, span_of, summarised
from .driver import Collector, Driver
from .tasks import Job

if TYPE_CHECKING:
    from concurrent.futures import Executor

Statistic: TypeAlias = Callable[[Games], Any]

# The games of a batch: at least a block, and at most what hides Python's time for a call.
_FEWEST_GAMES, _MOST_GAMES = 64, 2**16
# Its cards by games. For a set, that bounds an array with a number for each. New cards take longer.
_MOST_FIXED, _MOST_NEW = 2**24, 2**21


def measure(
    statistic: Statistic,
    cards: CardSet | Count,
    games: Count,
    *,
    seed: Integer | None = None,
    first_game: Count = 0,
    variant: VariantName | None = None,
    threads: Count | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Measurement:
    """The mean of your own statistic over any number of games, with its margin, in flat memory.

    The batches depend only on the arguments, so the result has the same bits however they run.
    If the run is cut short, by Ctrl-C or an error, the exception's `partial` is the `Measurement`
    of the games finished so far, or None. The other arguments are those of `simulate`.

    Args:
        statistic: takes a batch of `Games`, and returns booleans or numbers with a row for each
            game, of the shape (n,) or (n, k), or a dict of such arrays. NaN means that the game
            does not count. It is called on several threads at once.
    """
    if not callable(statistic):
        raise checks.wrong_type("statistic", "a function of a batch of games", statistic)
    seed, hall = checks.seed_or_new(seed), hall_of(cards)
    name = Games(cards, games, seed=seed, first_game=first_game, variant=variant).variant
    numbers, driver = checks.game_numbers(games, first_game), Driver(threads, progress, executor)
    is_fixed = isinstance(cards, CardSet)
    rules = _Rules(statistic, seed, name, _batch_size(hall.size, is_fixed))
    sent = cards if isinstance(cards, CardSet) else hall.size
    job = Job(sent, _Batches, rules, seed, keep=False, block=rules.size)
    subject = Subject(hall.size, is_fixed, name, seed, numbers.start, 0)
    return driver.run(job, numbers, "games", _Sums(subject))


def _batch_size(cards: int, is_fixed: bool) -> int:
    """A power of two."""
    most = (_MOST_FIXED if is_fixed else _MOST_NEW) // cards
    return 1 << min(max(most, _FEWEST_GAMES), _MOST_GAMES).bit_length() - 1


@dataclass(frozen=True)  # Dask would take a tuple that starts with a function for a task.
class _Rules:
    statistic: Statistic
    seed: int
    variant: str
    size: int


class _Batches:
    """The engine of a statistic."""

    def __init__(self, cards: CardSet | int, rules: _Rules, games: int) -> None:
        self._rules = rules
        self._like = Games(cards, games or 1, seed=rules.seed, variant=rules.variant, threads=1)

    def seconds(self, games: int) -> float:
        """Nothing is known of the statistic, so the first tasks are the smallest."""
        return float(games)

    def play(self, seed: int, start: int, stop: int, threads: int | None, keep: bool) -> Tree:
        cores, size, ended = os.cpu_count() or 1, self._rules.size, Event()
        threads = min(threads or cores, 4 * cores, -(-(stop - start) // size))
        # A thread takes a span of batches at a time, and finds the lengths of its games together.
        in_a_span = max(1, min(_MOST_GAMES, (stop - start) // (4 * threads - 3)) // size)
        spans = pieces(range(start, stop), in_a_span * size)
        if threads == 1:
            return reduce(grown, (self._play_span(span, ended) for span in spans))
        from concurrent.futures import ThreadPoolExecutor

        context = copy_context()  # It has such settings as those of `numpy.errstate`.
        with ThreadPoolExecutor(threads) as pool:
            try:
                trees = pool.map(lambda it: context.copy().run(self._play_span, it, ended), spans)
                return reduce(grown, trees)
            finally:
                ended.set()

    def _play_span(self, span: range, ended: Event) -> Tree:
        tree: Tree = ()
        for games in batches(self._like, span, self._rules.size):
            if ended.is_set():
                break
            numbers = range(games.first_game, games.first_game + len(games))
            try:
                returned = self._rules.statistic(games)
            except Exception as error:
                error.add_note(f"The statistic was given {span_of(numbers)} of seed {games.seed}.")
                raise
            batch = numbers.start // self._rules.size
            node = Node(batch, 1, numbers, summarised(returned, numbers))
            del returned  # It may be large, and the next would be made beside it.
            tree = grown(tree, (node,))
        return tree


class _Sums(Collector[Measurement]):
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.tree: Tree = ()

    def add(self, places: slice, part: Any) -> None:
        self.tree = grown(self.tree, part)

    def result(self) -> Measurement | None:
        if not self.tree:
            return None
        whole = reduce(Node.joined, self.tree)
        return Measurement(self.subject._replace(played=len(whole.games)), whole.summaries)
