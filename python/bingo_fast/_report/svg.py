"""A chart as inline SVG, so that a page or a notebook has one without matplotlib."""

import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import cycle

from .._base.text import printable
from .parts import Axis, Chart, Series

COLOURS = ("#1d5fa8", "#d9730d", "#2e8b57", "#b23a48", "#7b52ab", "#6b6b6b")

# In pixels: the whole width, the edges of the plot, and a line of text.
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM, _LINE = 680, 105, 650, 10, 250, 18
_MOST_TICKS = 8


def escaped(text: str) -> str:
    return escape(printable(text))


class _Ruler:
    """An axis whose ends are round numbers beyond all its values."""

    def __init__(self, axis: Axis, values: Sequence[float], start: float, end: float) -> None:
        self.axis, self._start, self._end = axis, start, end
        low, high = self._scaled(min(values)), self._scaled(max(values))
        finest = {"count": 1, "rarity": 1, "money": 0.01, "share": 0.001}.get(axis.scale, 0)
        least_step = max((high - low) / _MOST_TICKS, finest, abs(high) * 1e-9) or 1
        power = 10 ** math.floor(math.log10(least_step))
        step = next(power * times for times in (1, 2, 5, 10) if power * times >= least_step)
        first = math.floor(low / step)
        last = max(math.ceil(high / step), first + 1)
        self._low, self._high = float(first * step), float(last * step)
        ticks = (at * step for at in range(first, last + 1))
        self.ticks = [10**tick if axis.scale == "rarity" else tick for tick in ticks]

    def _scaled(self, value: float) -> float:
        return math.log10(value) if self.axis.scale == "rarity" else value

    def place(self, value: float) -> float:
        share = (self._scaled(value) - self._low) / (self._high - self._low)
        return round(self._start + share * (self._end - self._start), 1)


def render(chart: Chart) -> str:
    xs, ys = list[float](), [1.0 if chart.y.scale == "rarity" else 0.0]
    for series in chart.series:
        overhang = 0.5 if series.kind == "bars" else 0
        xs += [min(series.x) - overhang, max(series.x) + overhang]
        xs += [] if series.mark is None else [series.mark]
        ys += [value for edge in (series.y, *(series.band or ())) for value in edge]
    x, y = _Ruler(chart.x, xs, _LEFT, _RIGHT), _Ruler(chart.y, ys, _BOTTOM, _TOP)
    elements, below = [*_axes(x, y)], _BOTTOM + 2.5 * _LINE
    for series, colour in zip(chart.series, cycle(COLOURS)):
        below += _LINE
        elements += _drawn(series, colour, x, y)
        elements.append(_box(_LEFT, below - 10, 10, 10, colour))
        elements.append(_text(_LEFT + 16, below, series.label, "start"))
    return (
        f'<svg viewBox="0 0 {_WIDTH} {below + 8}" width="{_WIDTH}" style="max-width:100%" '
        f'role="img" aria-label="{escaped(chart.title)}" font-family="sans-serif" font-size="12" '
        f'fill="currentColor">{"".join(elements)}</svg>'
    )


def _axes(x: _Ruler, y: _Ruler) -> Iterator[str]:
    for tick in y.ticks:
        across = [(_LEFT, y.place(tick)), (_RIGHT, y.place(tick))]
        yield _line(across, "currentColor", f'opacity="{0.2 if tick else 0.7}"')
        yield _text(_LEFT - 6, y.place(tick) + 4, y.axis.tick(tick), "end")
    for tick in x.ticks:
        yield _text(x.place(tick), _BOTTOM + _LINE, x.axis.tick(tick))
    yield _text((_LEFT + _RIGHT) / 2, _BOTTOM + 2 * _LINE, x.axis.label)
    yield f'<g transform="rotate(-90)">{_text(-(_TOP + _BOTTOM) / 2, 12, y.axis.label)}</g>'


def _drawn(series: Series, colour: str, x: _Ruler, y: _Ruler) -> Iterator[str]:
    def points_at(heights: Sequence[float]) -> list[tuple[float, float]]:
        return [*zip(map(x.place, series.x), map(y.place, heights), strict=True)]

    points = points_at(series.y)
    if series.band:
        outline = _listed(points_at(series.band[0]) + points_at(series.band[1])[::-1])
        yield f'<polygon points="{outline}" fill="{colour}" opacity="0.2"/>'
    if series.mark is not None:
        upright = [(x.place(series.mark), _TOP), (x.place(series.mark), _BOTTOM)]
        yield _line(upright, colour, 'stroke-dasharray="5 4"')
    if series.kind == "bars":
        width = 0.85 * (x.place(1) - x.place(0))
        bars = (_box(at - width / 2, top, width, _BOTTOM - top, colour) for at, top in points)
        yield f'<g opacity="0.6">{"".join(bars)}</g>'
        return
    if series.kind == "steps":
        starts = [points[0], *points[:-1]]
        pairs = zip(starts, points, strict=True)
        points = [
            corner for (start, _), (end, top) in pairs for corner in ((start, top), (end, top))
        ]
    if series.kind == "dots":
        yield from (f'<circle cx="{at}" cy="{top}" r="2.5" fill="{colour}"/>' for at, top in points)
    yield _line(points, colour, 'stroke-width="2"')


def _listed(points: Iterable[tuple[float, float]]) -> str:
    """A point that falls on an earlier one is left out, since there may be millions."""
    return " ".join(f"{x},{y}" for x, y in dict.fromkeys(points))


def _line(points: Iterable[tuple[float, float]], colour: str, style: str) -> str:
    return f'<polyline points="{_listed(points)}" fill="none" stroke="{colour}" {style}/>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} fill="{colour}"/>'


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escaped(text)}</text>'
