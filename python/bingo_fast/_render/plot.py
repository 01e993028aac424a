"""Pictures of results, through matplotlib."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .. import _checks
from .._errors import BingoError, needs_extra
from .._files.disk import replacing
from .text import counted

with needs_extra("plot", "Plotting"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

if TYPE_CHECKING:
    from .._results.result import Result

_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")


def plot(result: Result, ax: Axes | None) -> Axes:
    """Exact odds are a line and estimates are bars, so that both can share the axes."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(layout="constrained").add_subplot()
    elif not isinstance(ax, Axes):
        raise _checks.wrong_type("ax", "matplotlib axes", ax)
    first, last = result._span()
    calls = range(max(1, first - 2), min(len(result.pmf), last + 3))
    kind = "exact" if result.is_exact else "estimated"
    label = f"{counted(result.cards, 'card')}, {result.pattern._title()} ({kind})"
    colour = f"C{len(ax.get_legend_handles_labels()[1])}"
    if result.is_exact:
        ax.plot(calls, result.pmf[calls], marker=".", color=colour, label=label)
    else:
        ax.bar(calls, result.pmf[calls], alpha=0.6, color=colour, label=label)
    ax.set(title="How long a game lasts", xlabel="Calls to the first win", ylabel="Share of games")
    ax.set_ylim(0, 1.08 * ax.dataLim.ymax)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend()
    return ax


def format_of(path: str) -> str:
    """The format that a path asks for, if a picture can be saved there."""
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise BingoError(f"{path}: there is no such folder")
    extension = os.path.splitext(path)[1][1:].lower()
    if extension not in _FORMATS:
        raise BingoError(f"{path}: the name of a picture ends in .{', .'.join(_FORMATS)}")
    return extension


def save(results: Sequence[Result], path: str) -> None:
    """One picture of all the results. It needs no screen."""
    figure = Figure(figsize=(8, 4.2), dpi=110, layout="constrained")
    ax = figure.add_subplot()
    for result in results:
        result.plot(ax)
    with replacing(path) as file:
        figure.savefig(file, format=format_of(path))
