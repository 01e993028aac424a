"""The one driver of long work: its options, its loop, its progress, and its result if cut short."""

from __future__ import annotations

from abc import ABC, abstractmethod
from contextlib import closing
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .._base import checks
from .._base.checks import Count
from .._base.progress import Progress
from .tasks import Job, parts

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")


class Collector(ABC, Generic[T]):
    """Makes a result of the parts of a run. It must be whole whenever Ctrl-C comes."""

    @abstractmethod
    def add(self, places: slice, part: Any) -> None:
        """Take in what the engine counted in the next games, which have these places in the run."""

    @abstractmethod
    def result(self) -> T | None:
        """That of the games so far, if there are any."""

    def partial(self) -> T | None:
        """The same, for a run that was cut short."""
        return self.result()

    def lacking(self) -> int:
        """The further games that it needs, once all that were planned are in."""
        return 0

    def save(self) -> None:
        """Called when the run ends, however it does."""


class Driver:
    """Checks the options that all long work has, and then runs it."""

    def __init__(
        self, threads: Count | None, progress: bool | None, executor: Executor | None
    ) -> None:
        self.threads = checks.threads(threads)
        self.progress = None if progress is None else checks.flag(progress, "progress")
        self._executor = executor
        if executor is not None:
            from concurrent.futures import Executor

            if not isinstance(executor, Executor):
                wanted = "a concurrent.futures.Executor (for Dask, client.get_executor())"
                raise checks.wrong_type("executor", wanted, executor)

    def run(self, job: Job, games: range, unit: str, collector: Collector[T], done: int = 0) -> T:
        """Play the games after the first `done`. Any exception gets the result so far."""
        job = job._replace(threads=self.threads)
        try:
            with closing(Progress(len(games), self.progress, unit)) as bar:
                bar.show(done)
                while done < len(games):
                    bar.total = len(games)
                    with closing(parts(job, games[done:], self._executor)) as coming:
                        for size, part in coming:
                            collector.add(slice(done, done + size), part)
                            del part  # That of a huge set takes much memory.
                            done += size
                            bar.show(done)
                    games = range(games.start, games.stop + collector.lacking())
            collector.save()
        except BaseException as error:
            error.partial = collector.partial()  # type: ignore[attr-defined]
            collector.save()
            raise
        result = collector.result()
        assert result is not None
        return result
