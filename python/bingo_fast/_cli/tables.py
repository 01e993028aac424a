"""`--table`: a result's table in the chosen format."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

import bingo_fast as bf

from .._report.parts import Table
from .._report.text import render
from .figures import AnyResult
from .options import Format
from .output import formatted


def tables_text(
    results: Sequence[AnyResult | bf.Forecast | bf.Season],
    name: str,
    form: Format,
    varied: Mapping[str, Sequence[Any]],
) -> str:
    """Several results make one table, whose first columns are what `varied` between them."""
    tables = [result.table(name) for result in results]
    if any("cdf_low" in table for table in tables):  # The interval of an exact chance is itself.
        tables = [
            t | {end: t.get(end, t["cdf"]) for end in ("cdf_low", "cdf_high")} for t in tables
        ]
    columns = {key: np.concatenate([table[key] for table in tables]).tolist() for key in tables[0]}
    if isinstance(results[0], bf.Forecast | bf.Season) and (name, form) == ("stages", Format.TABLE):
        programmes = (it.programme for it in results if isinstance(it, bf.Forecast | bf.Season))
        games = (game for it in programmes for game in it.games)
        patterns = (stage.pattern for game in games for stage in game.stages * game.repeat)
        columns["pattern"] = [each if isinstance(each, str) else each.title for each in patterns]
    if len(results) > 1:
        sizes = [len(next(iter(table.values()))) for table in tables]
        columns = {key: np.repeat(each, sizes).tolist() for key, each in varied.items()} | columns
    return columns_text(columns, form)


def columns_text(columns: dict[str, list[Any]], form: Format) -> str:
    text = ""
    if form is Format.TABLE:
        rows = [[*map(_cell, row, row.values())] for row in rows_in(columns)]
        text = render(Table([*columns], rows))
    return formatted(form, text, columns, rows_in(columns))


def rows_in(columns: dict[str, list[Any]]) -> Iterator[dict[str, Any]]:
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def _cell(column: str, value: Any) -> str:
    if column.endswith(("payout", "profit", "paid", "left", "price", "sales")):
        return f"{value:.2f}"
    return f"{value:.10g}" if isinstance(value, float) else str(value)
