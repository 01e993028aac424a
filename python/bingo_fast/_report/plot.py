"""Pictures of results, through matplotlib."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Protocol

from .._base import checks
from .._base.disk import replacing
from .._base.text import money
from .._errors import BingoError, needs_extra

with needs_extra("plot", "Plotting"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")


class Plotted(Protocol):
    def plot(self, ax: Axes) -> Axes: ...


def _axes(ax: Axes | None) -> tuple[Axes, str]:
    """The axes to draw on, and the next colour that they have not used."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(layout="constrained").add_subplot()
    elif not isinstance(ax, Axes):
        raise checks.wrong_type("ax", "matplotlib axes", ax)
    return ax, f"C{len(ax.get_legend_handles_labels()[1])}"


def _legend(ax: Axes) -> None:
    """Above all the curves: the axis is stretched to make room, however small the figure."""
    legend = ax.legend(loc="upper right", fontsize="small", frameon=False)
    legend.set_in_layout(False)
    ax.figure.figure.draw_without_rendering()  # That settles the size of the axes.
    room = (legend.get_window_extent().y0 - ax.bbox.y0) / ax.bbox.height
    scale = ax.yaxis.get_transform()
    bottom, highest = scale.transform([ax.get_ylim()[0], ax.dataLim.ymax])
    top = bottom + (highest - bottom) / max(0.2, room - 0.02)
    if top > bottom:
        ax.set_ylim(top=scale.inverted().transform([top])[0])


def lengths(
    ax: Axes | None, pmf: Sequence[float], span: tuple[int, int], label: str, *, is_exact: bool
) -> Axes:
    """Exact odds are a line and estimates are bars, so that both can share the axes."""
    ax, colour = _axes(ax)
    calls = range(max(1, span[0] - 2), min(len(pmf), span[1] + 3))
    shares = pmf[calls.start : calls.stop]
    if is_exact:
        ax.plot(calls, shares, marker=".", color=colour, label=f"{label} (exact)")
    else:
        ax.bar(calls, shares, alpha=0.6, color=colour, label=f"{label} (estimated)")
    ax.set(title="How long a game lasts", xlabel="Calls to the first win", ylabel="Share of games")
    ax.set_ylim(0, ax.dataLim.ymax)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(ax)
    return ax


def payouts(
    ax: Axes | None, amounts: list[float], tail: list[float], budget: float | None, label: str
) -> Axes:
    """How often a night pays each amount or more. At the budget, that is how often it loses."""
    ax, colour = _axes(ax)
    ax.plot(
        [*amounts, amounts[-1]],
        [*tail, tail[-1] / 2],
        drawstyle="steps-pre",
        color=colour,
        label=label,
    )
    if budget is not None:
        ax.axvline(budget, color=colour, linestyle="--", linewidth=1)
    ax.set(title="What a night pays out", yscale="log", ylabel="Nights that pay this or more")
    ax.set_xlabel("Payout" if budget is None else "Payout (dashed: takings less costs)")
    ax.autoscale(axis="y")  # An earlier legend has fixed the limits.
    ax.xaxis.set_major_formatter(_amount)
    ax.yaxis.set_major_formatter(_how_often)
    ax.yaxis.set_minor_formatter("")
    ax.grid(axis="y", alpha=0.3)
    _legend(ax)
    return ax


def running_profit(
    ax: Axes | None, mean: list[float], low: list[float], high: list[float], label: str
) -> Axes:
    """The profit after each night of a season, from 0 at its start."""
    ax, colour = _axes(ax)
    nights = range(len(mean) + 1)
    ax.fill_between(nights, [0, *low], [0, *high], color=colour, alpha=0.2, linewidth=0)
    ax.plot(nights, [0, *mean], color=colour, label=label)
    ax.axhline(0, color="black", linewidth=0.8)
    ax.set(title="Profit so far", xlabel="Night (shaded: 9 seasons in 10)", ylabel="Profit")
    ax.set_xlim(0, ax.dataLim.xmax)
    ax.autoscale(axis="y")  # An earlier legend has fixed the limits.
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(_amount)
    ax.grid(axis="y", alpha=0.3)
    _legend(ax)
    return ax


def _how_often(share: float, place: object) -> str:
    return f"1 in {1 / share:,.0f}" if share < 1 else "all" if share == 1 else ""


def _amount(amount: float, place: object) -> str:
    return money(amount).removesuffix(".00")


def format_of(path: str) -> str:
    """The format that a path asks for, if a picture can be saved there."""
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise BingoError(f"{path}: there is no such folder")
    extension = os.path.splitext(path)[1][1:].lower()
    if extension not in _FORMATS:
        raise BingoError(f"{path}: the name of a picture ends in .{', .'.join(_FORMATS)}")
    return extension


def save(results: Sequence[Plotted], path: str) -> None:
    """One picture of all the results. It needs no screen."""
    figure = Figure(figsize=(8, 4 + 0.2 * len(results)), dpi=110, layout="constrained")
    ax = figure.add_subplot()
    for result in results:
        result.plot(ax)
    with replacing(path) as file:
        figure.savefig(file, format=format_of(path))
