"""A chart as a picture, through matplotlib."""

from __future__ import annotations

import os
from collections.abc import Sequence
from hashlib import sha256
from io import BytesIO
from typing import Protocol

from .._base import checks
from .._base.disk import replacing
from .._base.text import printable
from .._errors import Place, needs_extra
from .parts import Chart, Series

with needs_extra("plot", "Plotting"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
_LARGEST = 2**26
"""No picture of ours has more bytes."""


class Plotted(Protocol):
    def plot(self, ax: Axes) -> Axes: ...


def draw(chart: Chart, ax: Axes | None) -> Axes:
    """On new axes, or beside whatever the given ones hold."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(layout="constrained").add_subplot()
    elif not isinstance(ax, Axes):
        raise checks.wrong_type("ax", "matplotlib axes", ax)
    for series in chart.series:
        _draw_series(ax, series)
    ax.set(title=chart.title, xlabel=chart.x.label, ylabel=chart.y.label)
    if chart.y.scale == "rarity":
        ax.set_yscale("log")
        ax.yaxis.set_minor_formatter("")
    ax.autoscale(axis="y")  # An earlier legend has fixed the limits.
    if chart.y.scale == "share":
        ax.set_ylim(bottom=0)
    if chart.y.scale == "money":
        ax.axhline(0, color="black", linewidth=0.8)
    if chart.x.scale == "count":
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.xaxis.set_major_formatter(lambda value, _: _plain(chart.x.tick(value)))
    ax.yaxis.set_major_formatter(lambda value, _: _plain(chart.y.tick(value)))
    ax.grid(axis="y", alpha=0.3)
    _legend(ax)
    return ax


def _plain(text: str) -> str:
    """Matplotlib takes what stands between two dollar signs for a formula."""
    return printable(text).replace("$", r"\$")


def _draw_series(ax: Axes, series: Series) -> None:
    colour = f"C{len(ax.get_legend_handles_labels()[1])}"  # The next that is not in use.
    label = _plain(series.label)
    if series.band:
        ax.fill_between(series.x, *series.band, color=colour, alpha=0.2, linewidth=0)
    if series.kind == "bars":
        ax.bar(series.x, series.y, alpha=0.6, color=colour, label=label)
    else:
        marker = "." if series.kind == "dots" else ""
        style = "steps-pre" if series.kind == "steps" else "default"
        ax.plot(series.x, series.y, marker=marker, drawstyle=style, color=colour, label=label)
    if series.mark is not None:
        ax.axvline(series.mark, color=colour, linestyle="--", linewidth=1)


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


def format_of(path: str) -> str:
    """The format that a path asks for, if a picture can be saved there."""
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise Place(path).error("there is no such folder")
    extension = os.path.splitext(path)[1][1:].lower()
    if extension not in _FORMATS:
        raise Place(path).error(f"the name of a picture ends in .{', .'.join(_FORMATS)}")
    return extension


def save(results: Sequence[Plotted], path: str) -> None:
    """One picture of all the results. It needs no screen."""
    figure = Figure(figsize=(8, 4 + 0.2 * len(results)), dpi=110, layout="constrained")
    ax = figure.add_subplot()
    for result in results:
        result.plot(ax)
    figure.savefig(picture := BytesIO(), format=format_of(path))
    with replacing(path) as file:
        file.write(picture.getvalue() + _seal(picture.getvalue(), path))


def _seal(picture: bytes, path: str) -> bytes:
    """A last line, which viewers pass over. It fits no picture that has been changed since."""
    words = f"drawn by bingo_fast {sha256(picture).hexdigest()[:16]}"
    return (f"<!-- {words} -->\n" if format_of(path) == "svg" else f"% {words}\n").encode()


def is_ours(path: str) -> bool:
    """Whether the file is just as `save` wrote it, so that nothing is lost by drawing it again."""
    if not os.path.isfile(path) or os.path.getsize(path) > _LARGEST:
        return False
    with open(path, "rb") as file:
        content = file.read()
    end = len(content) - len(_seal(b"", path))
    return content[end:] == _seal(content[:end], path)
