"""Splits a range of games into tasks, and plays them here or on an executor.

It does not know what is counted: a "game" may be a night, a season, or a trial of an estimate.
"""

from __future__ import annotations

import math
import os
import time
from collections import deque
from collections.abc import Callable, Generator, Sized
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from .. import _core
from .._errors import BingoError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_SHORTEST_SECONDS = 0.12
_USUAL_SECONDS = 0.5
_MOST_KEPT = 2**22
_MOST_IN_FLIGHT = 1024
# Fewer cards travel with each task, which leaves Dask free to give it to any worker.
_SENT_ONCE = 100_000


class Engine(Protocol):
    def seconds(self, games: int, /) -> float:
        """A rough guess at the time that one thread takes."""

    def play(self, seed: int, start: int, stop: int, threads: int | None, keep: bool, /) -> Any:
        """The counts of these games."""


class Job(NamedTuple):
    """All that a worker needs besides the numbers of its games."""

    hall: Sized | int
    engine: Callable[[Any, Any, int], Engine]
    """Makes it from the hall, the rules and the number of games."""
    rules: Any
    seed: int
    keep: bool
    block: int = 64
    """The games that cost as much as one, since they are played side by side."""
    threads: int | None = None
    stream: str = _core.STREAM
    # Dask takes equal calls for one task, so that cancelling one run's would cancel another's.
    run: str = ""


class _Outcome(NamedTuple):
    games: int
    counts: Any
    seconds: float


def _play(engine: Engine, job: Job, games: range, since: float) -> _Outcome:
    counts = engine.play(job.seed, games.start, games.stop, job.threads, job.keep)
    return _Outcome(len(games), counts, time.perf_counter() - since)


def play_task(job: Job, games: range) -> _Outcome:
    """What a worker runs."""
    if job.stream != _core.STREAM:
        raise BingoError(
            f"a worker has the random stream {_core.STREAM}, but this run uses {job.stream}: "
            "install the same bingo_fast on every machine"
        )
    since = time.perf_counter()
    return _play(job.engine(job.hall, job.rules, len(games)), job, games, since)


def hold_cards(cards: Sized) -> Sized:
    """A task whose result stays on the cluster."""
    return cards


def _dask_client(executor: Executor) -> Any:
    """None for any other executor. Dask has no public way from an executor to its client."""
    is_dask = type(executor).__module__.startswith("distributed.")
    return getattr(executor, "_client", None) if is_dask else None


def _held_by_dask(executor: Executor, cards: Sized | int) -> Any:
    """A Dask future that stands for the cards in a task, or None for any other executor.

    Unlike scattered data, the result of a task is made again if its workers die.
    """
    client, options = _dask_client(executor), getattr(executor, "_kwargs", {})
    return client and client.submit(hold_cards, cards, **options | {"pure": False})


def _is_cut_off(executor: Executor) -> bool:
    """A Dask client whose scheduler has closed can leave its futures waiting for ever."""
    if (client := _dask_client(executor)) is None:
        return False
    link = client.scheduler_comm
    return bool(client.status != "running" or link is None or link.closed())


def _lost() -> Exception:
    from concurrent.futures import CancelledError

    return CancelledError("the Dask client has lost its scheduler")


class _Here:
    """Plays one task at a time on this machine's threads, with tables that are built once."""

    def __init__(self, job: Job, games: int, cards: int) -> None:
        self.job, self.engine = job, job.engine(job.hall, job.rules, games)
        self.threads = job.threads or os.cpu_count() or 1
        # Each task fills and merges a tally for every card.
        self.task_seconds = min(max(_USUAL_SECONDS, 2e-6 * cards), 4.0)
        self.room = 1
        self.pending: deque[range] = deque()

    def submit(self, games: range) -> None:
        self.pending.append(games)

    def oldest(self) -> _Outcome:
        return _play(self.engine, self.job, self.pending.popleft(), time.perf_counter())

    def cancel(self) -> None:
        self.pending.clear()


class _Away:
    """Keeps an executor busy without knowing its size, which may change during the run."""

    def __init__(self, job: Job, executor: Executor, cards: int) -> None:
        self.threads = job.threads or 1
        self.engine = job.engine(job.hall, job.rules, 0)
        self.held = _held_by_dask(executor, job.hall) if cards >= _SENT_ONCE else None
        hall = job.hall if self.held is None else self.held
        self.job = job._replace(hall=hall, threads=self.threads, run=os.urandom(16).hex())
        self.executor = executor
        # Each task may carry the cards, and builds their tables: under half a microsecond a card.
        self.task_seconds = max(_USUAL_SECONDS, 1e-5 * cards)
        self.room = 4
        self.pending: deque[Future[_Outcome]] = deque()
        self.busy, self.elapsed, self.last = 0.0, 0.0, time.perf_counter()

    def submit(self, games: range) -> None:
        self.pending.append(self.executor.submit(play_task, self.job, games))

    def oldest(self) -> _Outcome:
        from concurrent.futures import wait

        while not self.pending[0].done():  # A wait with no end cannot be interrupted on Windows.
            if _is_cut_off(self.executor):
                raise _lost()
            wait([self.pending[0]], timeout=0.2)
        outcome = self.pending.popleft().result()
        # Recent work over recent time is the number of busy workers. Twice as many tasks keep
        # them fed, and bring in any idle ones.
        now, memory = time.perf_counter(), 1 - 0.5 / self.room
        self.busy = self.busy * memory + outcome.seconds
        self.elapsed, self.last = self.elapsed * memory + now - self.last, now
        self.room = min(2 * math.ceil(self.busy / self.elapsed) + 2, _MOST_IN_FLIGHT)
        return outcome

    def cancel(self) -> None:
        if _is_cut_off(self.executor):  # Nobody would answer.
            return
        for future in self.pending:
            future.cancel()
        if self.held is not None:  # A notebook keeps the last traceback, and all that it refers to.
            self.held.release()


def parts(
    job: Job, games: range, executor: Executor | None
) -> Generator[tuple[int, Any], None, None]:
    """The size and the counts of consecutive parts of the games, in order."""
    if not games:
        return
    cards = 0 if isinstance(job.hall, int) else len(job.hall)
    place = _Here(job, len(games), cards) if executor is None else _Away(job, executor, cards)
    # Games a second for one task: guessed, and then measured.
    rate, seconds = 10**6 / place.engine.seconds(10**6), _SHORTEST_SECONDS
    largest = 0
    try:
        while games or place.pending:
            while games and len(place.pending) < place.room:
                # Tasks shrink near the end, so that all the workers finish together.
                size = min(rate * seconds, max(len(games) / place.room, rate * _SHORTEST_SECONDS))
                # Building tables makes a small task look slow, so the next would be smaller still.
                size = max(size, largest / 4, job.block * min(place.threads, 256))
                if executor is None and len(games) <= 2 * size:
                    size = len(games)  # Threads wait for each other at the end of every task.
                size = int(min(size, _MOST_KEPT) if job.keep else size)
                size += -(games.start + size) % job.block
                place.submit(games[:size])
                games, largest = games[size:], max(largest, size)
            outcome = place.oldest()
            rate, seconds = outcome.games / max(outcome.seconds, 1e-4), place.task_seconds
            yield outcome.games, outcome.counts
            del outcome
    except Exception as error:
        if executor is None or not _is_cut_off(executor):
            raise
        raise _lost() from error  # Dask says so in many ways.
    finally:
        place.cancel()
