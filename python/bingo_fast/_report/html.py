"""Small pieces of HTML for notebooks. Styles are inline, since notebooks strip style sheets."""

from collections.abc import Iterable, Sequence

_TABLE = "border-collapse:collapse;display:inline-table;margin:4px 8px;font-family:sans-serif"
_BLUE = "#1d5fa8"


def _escaped(text: str) -> str:
    from html import escape  # Its table of entities is slow to load.

    return escape(text)


def _square(text: object, is_dark: bool, size: int) -> str:
    colours = f"background:{_BLUE};color:#fff" if is_dark else "background:#fff;color:#111"
    box = f"width:{size}px;height:{size}px;padding:0 {size // 12}px;box-sizing:border-box"
    style = f"{box};border:1px solid #999;text-align:center"
    return f'<td style="{style};{colours}">{_escaped(str(text))}</td>'


def _grid(rows: Iterable[Iterable[tuple[object, bool]]], size: int, head: str = "") -> str:
    body = "".join(f"<tr>{''.join(_square(*cell, size) for cell in row)}</tr>" for row in rows)
    return f'<table style="{_TABLE}">{head}{body}</table>'


def card(
    rows: Iterable[Iterable[tuple[object, bool]]], letters: Iterable[str], caption: str, size: int
) -> str:
    heads = "".join(f'<th style="text-align:center">{letter}</th>' for letter in letters)
    title = f"<caption>{_escaped(caption)}</caption>" if caption else ""
    return _grid(rows, size, f"{title}<tr>{heads}</tr>" if heads else title)


def shape(grid: str) -> str:
    return _grid(([("", cell == "X") for cell in row] for row in grid.split("/")), 10)


def titled(title: str, *parts: str) -> str:
    return f"<div><p><b>{_escaped(title)}</b></p>{''.join(parts)}</div>"


def table(rows: Iterable[Sequence[str]]) -> str:
    cell = '<td style="text-align:left;padding:2px 10px">{}</td>'
    body = "".join(f"<tr>{''.join(cell.format(_escaped(c)) for c in row)}</tr>" for row in rows)
    return f'<table style="{_TABLE};vertical-align:top">{body}</table>'


def bars(pmf: Sequence[float], first: int, last: int) -> str:
    """A bar for each call from `first` to `last`."""
    calls, top = range(first, last + 1), max(pmf)
    width, parts = 360 / len(calls), []
    for at, call in enumerate(calls):
        left, height = 10 + at * width, 100 * pmf[call] / top
        parts.append(
            f'<rect x="{left:.1f}" y="{105 - height:.1f}" width="{width * 0.85:.1f}" '
            f'height="{height:.1f}" fill="{_BLUE}"/>'
        )
        if len(calls) <= 16 or call % 5 == 0:
            parts.append(f'<text x="{left + width * 0.42:.1f}" y="119">{call}</text>')
    style = 'font-family="sans-serif" font-size="11" text-anchor="middle" fill="currentColor"'
    label = '<text x="190" y="135">calls to the first win</text>'
    return f'<svg width="380" height="140" {style}>{"".join(parts)}{label}</svg>'
