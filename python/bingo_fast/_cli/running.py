"""What the commands that work out figures share: their pictures, and where they play."""

import os
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext

import bingo_fast as bf

from .. import _core
from .._base.disk import extension_of
from .._base.variant import variant_of
from .._results.result import Result, check_table_name
from .output import check_free

_LONG_SECONDS = 10


def check_outputs(plot: str | None, force: bool, table: str | None, tables: Sequence[str]) -> None:
    """Fail before a long run, not after it."""
    if table is not None:
        check_table_name(table, tables)
    if plot is not None:
        from .._report.plot import format_of

        format_of(plot)
        # A PDF may be someone's only copy of their cards, and a JPEG a photograph.
        check_free(plot, force or extension_of(os.path.realpath(plot)) in (".png", ".svg"))


def save_plot(results: Sequence[Result | bf.Forecast | bf.Season], path: str | None) -> None:
    if path is not None:
        from .._report.plot import save

        save(results, path)


def place_to_play(scheduler: str | None) -> AbstractContextManager[Executor | None]:
    if scheduler is None:
        return nullcontext()
    from .cluster import executor_at

    return executor_at(scheduler)


def early_ends(scheduler: str | None) -> type[BaseException]:
    """What leaves a result so far to print: a request to stop, or any failure of a cluster."""
    return KeyboardInterrupt if scheduler is None else BaseException


def is_slow_to_deal(cards: int, games: int, variant: str | None) -> bool:
    """Whether one thread would take long only to deal new cards for so many games."""
    each = _core.deal_seconds(variant_of(variant).name)
    return (
        cards <= _core.MAX_CARDS
        and games <= _core.MAX_GAMES
        and each * cards * games > _LONG_SECONDS
    )
