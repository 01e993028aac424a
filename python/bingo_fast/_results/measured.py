"""The intervals, tables, report and chart of a statistic's arrays, each under its name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._base.checks import NDArray
from .._base.text import listed, printable
from .._report.figures import Chance, Number
from .._report.parts import Axis, Cell, Chart, Facts, Notes, Part, Series
from . import intervals
from .summaries import Summed

_MOST_ROWS = 130  # They are enough for a column after every call.
_MOST_SERIES = 6
_MOST_POINTS = 2000


def ends_of(summed: Summed, z: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    summary = summed.summary
    low, high = summary.intervals(z)
    if summed.is_chance:
        means, games = summary.means(), summary.games()
        for count in np.unique(games[games > 0]).tolist():
            alike = games == count
            low[alike], high[alike] = intervals.of_share(means[alike], count, z)
    return low, high


def table_of(summed: Summed) -> dict[str, NDArray[np.generic]] | None:
    if summed.columns is not None:
        low, high = ends_of(summed, intervals.deviate())
        means = summed.summary.means()
        return {"column": np.arange(summed.columns), "mean": means, "low": low, "high": high}
    if (seen := summed.summary.values()) is None:
        return None
    values, games = np.array(seen, np.int64).reshape(-1, 2).T.copy()
    shown = values.astype(bool) if summed.is_boolean else values
    return {"value": shown, "games": games, "share": games / games.sum()}


class _Row(NamedTuple):
    label: str
    mean: Cell
    deviation: str
    """Empty for a chance, which it would only repeat."""
    games: int


def _rows(name: str, summed: Summed) -> list[_Row]:
    """One for each of the first columns."""
    summary, rows = summed.summary, []
    means, deviations, games = summary.means(), summary.deviations(), summary.games()
    low, high = ends_of(summed, intervals.deviate())
    for at in range(min(len(means), _MOST_ROWS)):
        label = name or ("Chance" if summed.is_chance else "Mean")
        if summed.columns is not None:
            label = f"{name}[{at}]" if name else f"Column {at}"
        if games[at] == 0:
            rows.append(_Row(label, "none", "", 0))
            continue
        kind = Chance if summed.is_chance else Number
        mean = kind(float(means[at]), (float(low[at]), float(high[at])))
        deviation = "" if summed.is_chance else f"{deviations[at]:,.4g}"
        rows.append(_Row(label, mean, deviation, int(games[at])))
    return rows


def in_brief(named: dict[str, Summed]) -> str:
    summed, *others = named.values()
    if others:
        return f"Keys {listed([*map(printable, named)], 6)}"
    if summed.columns is not None:
        return f"Columns {summed.columns:,}"
    (row,) = _rows("", summed)
    return f"{row.label} {row.mean}"


def parts_of(named: dict[str, Summed], played: int) -> list[Part]:
    rows = [row for name, summed in named.items() for row in _rows(name, summed)]
    labels, means, deviations, games = zip(*rows, strict=True)
    columns: dict[str, Sequence[Cell]] = {"": labels, "Estimate (95% margin)": means}
    if any(deviations):
        columns["Standard deviation"] = deviations
    if min(games) < played:
        columns["Games that counted"] = [f"{count:,}" for count in games]
    facts, chart = Facts([*zip(*columns.values(), strict=True)], [*columns]), chart_of(named)
    notes = _cautions(named)
    if any((summed.columns or 0) > _MOST_ROWS for summed in named.values()):
        notes.append(f"These are the first {_MOST_ROWS} columns; table() has all.")
    return [facts, *([chart] if chart else []), Notes(notes)]


def _cautions(named: dict[str, Summed]) -> list[str]:
    """A margin cannot know the size of a value that has never come."""
    flat = [
        name or "the statistic"
        for name, summed in named.items()
        if not summed.is_boolean and (summed.summary.deviations() == 0).all()
    ]
    caution = "was the same in every game, so its margin cannot allow for a rare large value."
    return [f"The value of {listed(flat, 3)} {caution}"] if flat else []


def chart_of(named: dict[str, Summed]) -> Chart | None:
    """It has the first few arrays that are of the most telling kind, and says if there are more."""
    counted = {name: summed for name, summed in named.items() if summed.summary.games().any()}
    wide = [name for name, summed in counted.items() if summed.columns is not None]
    spread = [
        name
        for name, summed in counted.items()
        if 0 < len(summed.summary.values() or ()) <= _MOST_POINTS
    ]
    if not (shown := (wide or spread or [*counted])[:_MOST_SERIES]):
        return None
    only = f" ({listed(shown, _MOST_SERIES)} only)" if len(shown) < len(named) else ""
    if spread and not wide:
        shares = [_shares(name, named[name]) for name in shown]
        axes = Axis("Value", "count"), Axis("Share of games", "share")
        return Chart(f"How often each value comes{only}", *axes, shares)
    means = [_means(name, named[name]) for name in shown]
    axes = Axis("Column", "count"), Axis("Mean", "number")
    return Chart(f"Means and their 95% intervals{only}", *axes, means)


def _shares(name: str, summed: Summed) -> Series:
    values, games = np.array(summed.summary.values()).T
    return Series(name or "Statistic", "bars", values.tolist(), (games / games.sum()).tolist())


def _means(name: str, summed: Summed) -> Series:
    means, (low, high) = summed.summary.means(), ends_of(summed, intervals.deviate())
    shown = np.flatnonzero(~np.isnan(means))[:_MOST_POINTS]
    x = shown.tolist()
    if is_one := len(shown) == 1:  # A point would have no width for its shade.
        shown, x = shown.repeat(2), [x[0] - 0.5, x[0] + 0.5]
    band = (low[shown].tolist(), high[shown].tolist()) if np.isfinite(low[shown]).all() else None
    return Series(name or "Statistic", "line" if is_one else "dots", x, means[shown].tolist(), band)
