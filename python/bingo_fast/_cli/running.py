"""What the commands that work out figures share: their pictures, and where they play."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext

import bingo_fast as bf

from .._results.result import Result, check_table_name


def check_outputs(plot: str | None, table: str | None, tables: Sequence[str]) -> None:
    """Fail before a long run, not after it."""
    if table is not None:
        check_table_name(table, tables)
    if plot is not None:
        from .._base.plot import format_of

        format_of(plot)


def save_plot(results: Sequence[Result | bf.Forecast], path: str | None) -> None:
    if path is not None:
        from .._base.plot import save

        save(results, path)


def place_to_play(scheduler: str | None) -> AbstractContextManager[Executor | None]:
    if scheduler is None:
        return nullcontext()
    from .cluster import executor_at

    return executor_at(scheduler)
