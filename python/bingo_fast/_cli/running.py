"""What the commands that work out figures share: their cards, their run and their pictures."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

import bingo_fast as bf

from .._base import checks
from .._base.disk import check_writable
from .._base.text import printable
from .._base.variant import variant_of
from .._report.report import check_page_name
from .figures import AnyResult
from .options import Format, counts
from .output import check_free, say_as, tell

T = TypeVar("T")

_LONG_SECONDS = 10


def halls_of(
    cards: str | None,
    card_set: str | None,
    id_column: str | None,
    variant: str | None,
    encoding: str | None,
    sizes_in: Callable[[str, str], list[int]] = counts,
) -> list[bf.CardSet | int]:
    """The numbers of cards in `--cards`, or the one set of `--set`."""
    if cards is not None and card_set is None:
        return [checks.card_count(size, "--cards") for size in sizes_in(cards, "--cards")]
    if card_set is not None and cards is None:
        return [bf.CardSet.read(card_set, id_column=id_column, variant=variant, encoding=encoding)]
    raise bf.BingoError("give either --cards N or --set FILE")


def is_slow_to_deal(halls: Sequence[bf.CardSet | int], games: int, variant: str | None) -> bool:
    """Whether one thread would take long only to deal new cards for so many games."""
    cards = max((hall for hall in halls if isinstance(hall, int)), default=0)
    is_allowed = games <= checks.MAX_GAMES
    return is_allowed and variant_of(variant).deal_seconds * cards * games > _LONG_SECONDS


def work_out(
    jobs: Sequence[Callable[[Executor | None], T]],
    scheduler: str | None,
    form: Format,
    written: Callable[[Sequence[T], bool], str],
    how_far: Callable[[Sequence[T]], str],
) -> list[T]:
    """Does the jobs in turn, and prints what is `written` of their results.

    After a request to stop, or any failure of a cluster, it prints the results so far. `written`
    is then told that they are not whole, and must start no long work.
    """
    early_end = KeyboardInterrupt if scheduler is None else BaseException
    results: list[T] = []
    with _place_to_play(scheduler) as executor:
        try:
            for job in jobs:
                results.append(job(executor))
            text = written(results, True)
        except early_end as error:
            if len(results) < len(jobs) and (partial := getattr(error, "partial", None)):
                results.append(partial)
            if results:
                say_as(form, written(results, False))
                tell(how_far(results))
            raise
    say_as(form, text)
    return results


def _place_to_play(scheduler: str | None) -> AbstractContextManager[Executor | None]:
    if scheduler is None:
        return nullcontext()
    from .cluster import executor_at

    return executor_at(scheduler)


def check_outputs(plot: str | None, force: bool, table: str | None, tables: Sequence[str]) -> None:
    """Fail before a long run, not after it."""
    if table is not None:
        checks.table_name(table, tables)
    if plot is not None:
        from .._report.plot import format_of, is_ours

        format_of(plot)
        check_free(plot, force or is_ours(plot))
        check_writable(plot)


def check_page(path: str | None, force: bool) -> None:
    if path is not None:
        check_page_name(path)
        check_free(path, force)
        check_writable(path)


def save_page(report: bf.Report, path: str | None) -> None:
    if path is not None:
        report.write(path)
        tell(f"Wrote the report to {printable(path)}")


def save_plot(results: Sequence[AnyResult | bf.Forecast | bf.Season], path: str | None) -> None:
    if path is not None:
        from .._report.plot import save

        save(results, path)
