"""What the commands that work out figures share: their pictures, and where they play."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext

import bingo_fast as bf

from .._results.result import Result


def check_plot(path: str | None) -> None:
    """Fail before a long run, not after it."""
    if path is not None:
        from .._base.plot import format_of

        format_of(path)


def save_plot(results: Sequence[Result | bf.Forecast], path: str | None) -> None:
    if path is not None:
        from .._base.plot import save

        save(results, path)


def place_to_play(scheduler: str | None) -> AbstractContextManager[Executor | None]:
    if scheduler is None:
        return nullcontext()
    from .cluster import executor_at

    return executor_at(scheduler)
