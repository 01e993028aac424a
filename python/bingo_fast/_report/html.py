"""The parts of a report as HTML. Styles are inline, since notebooks strip style sheets."""

import re
from collections.abc import Iterable, Sequence

from . import svg
from .parts import Board, Cell, Chart, Facts, Notes, Part, Passage, Shapes, Table
from .svg import COLOURS, escaped

_GRID = "border-collapse:collapse;display:inline-table;margin:4px 16px 4px 0;vertical-align:top"
_NUMBER_SIZE, _WORD_SIZE, _SHAPE_SIZE = 32, 72, 14  # Of a square, in pixels.
_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 15px/1.4 system-ui, sans-serif; color: #111; background: #fff;
  max-width: 62em; margin: 2em auto; padding: 0 1em; print-color-adjust: exact; }}
tr, svg {{ break-inside: avoid; }}
h3, h4 {{ break-after: avoid; }}
@media print {{ body {{ font-size: 9pt; margin: 0; }} }}
</style>
{body}
</html>
"""


def page(title: str, body: str) -> str:
    return _PAGE.format(title=escaped(title or "Bingo"), body=body)


def section(title: str, lead: str, parts: Iterable[str]) -> str:
    return f"<div>{_element('h3', title)}{_element('p', lead)}{''.join(parts)}</div>"


def render(part: Part) -> str:
    match part:
        case Facts():
            head = _element("h4", part.title) + _element("p", part.lead)
            return head + _table(part.header, part.rows, labels=None)
        case Table():
            return _table(part.header, part.rows, part.labels) + _element("p", part.note)
        case Notes():
            return "".join(_element("p", sentence) for sentence in part.sentences)
        case Passage():
            style = "font-size:0.85em;opacity:0.8" if part.is_small else "font-size:1.2em"
            return "".join(f'<p style="{style}">{escaped(it)}</p>' for it in part.sentences)
        case Board():
            return _board(part)
        case Shapes():
            return _element("p", part.caption) + "".join(map(_shape, part.grids))
        case Chart():
            return _element("h4", part.title) + svg.render(part)


def _element(tag: str, text: str) -> str:
    """Nothing, if it has no text."""
    return f"<{tag}>{escaped(text)}</{tag}>" if text else ""


def _table(header: Sequence[str], rows: Iterable[Sequence[Cell]], labels: int | None) -> str:
    """The columns after the `labels` are set to the right. With None, none is."""

    def row_of(tag: str, cells: Sequence[Cell]) -> str:
        row = ""
        for at, cell in enumerate(cells):
            side = "left" if labels is None or at < labels else "right"
            style = f"text-align:{side};padding:3px 10px;border-bottom:1px solid #ccc"
            row += f'<{tag} style="{style}">{_cell(cell)}</{tag}>'
        return f"<tr>{row}</tr>"

    head = f"<thead>{row_of('th', header)}</thead>" if header else ""
    body = "".join(row_of("td", row) for row in rows)
    table = f'<table style="border-collapse:collapse">{head}{body}</table>'
    return f'<div style="overflow-x:auto;margin:1em 0">{table}</div>'


def _cell(cell: Cell) -> str:
    """A figure may wrap only before its margin."""
    if isinstance(cell, str):
        return escaped(cell)
    pieces = re.split(r" (?=\+/-|\()", str(cell))
    return " ".join(f'<span style="white-space:nowrap">{escaped(it)}</span>' for it in pieces)


def _board(board: Board) -> str:
    has_words = all(not isinstance(value, int) for row in board.rows for value, _ in row)
    letters = "".join(f'<th style="text-align:center">{it}</th>' for it in board.variant.letters)
    head = _element("caption", board.caption) + (f"<tr>{letters}</tr>" if letters else "")
    return _grid(board.rows, _WORD_SIZE if has_words else _NUMBER_SIZE, head)


def _shape(grid: str) -> str:
    return _grid(([(None, cell == "X") for cell in row] for row in grid.split("/")), _SHAPE_SIZE)


def _grid(rows: Iterable[Iterable[tuple[object, bool]]], size: int, head: str = "") -> str:
    body = "".join(f"<tr>{''.join(_square(*cell, size) for cell in row)}</tr>" for row in rows)
    return f'<table style="{_GRID}">{head}{body}</table>'


def _square(value: object, is_dark: bool, size: int) -> str:
    colours = f"background:{COLOURS[0]};color:#fff" if is_dark else "background:#fff;color:#111"
    box = f"width:{size}px;height:{size}px;padding:0 {size // 12}px;box-sizing:border-box"
    style = f"{box};border:1px solid #999;text-align:center;{colours}"
    return f'<td style="{style}">{"" if value is None else escaped(str(value))}</td>'
