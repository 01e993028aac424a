"""The parts of a report as plain text, with nothing in it that a terminal would obey."""

import textwrap
from collections.abc import Iterable, Sequence

from .. import _core
from .._base.text import padded, printable, width_of
from .parts import Board, Cell, Chart, Facts, Notes, Part, Passage, Shapes, Table

_HEADING_WIDTH = 12
_MOST_BARS, _LONGEST_BAR = 16, 40
_SHAPES_ACROSS = 10


def render(part: Part) -> str:
    match part:
        case Facts():
            return _facts(part)
        case Table():
            return _table(part)
        case Notes() | Passage():
            return "\n".join(map(printable, part.sentences))
        case Board():
            return _board(part)
        case Shapes():
            return _shapes(part)
        case Chart():
            return _bars(part) if part.in_text else ""


def _texts(rows: Iterable[Sequence[Cell]]) -> list[list[str]]:
    return [[printable(str(cell)) for cell in row] for row in rows]


def _widths(rows: Iterable[Sequence[str]]) -> list[int]:
    return [max(map(width_of, column)) for column in zip(*rows, strict=True)]


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = _widths(rows)
    return "\n".join("   ".join(map(padded, row, widths)).rstrip() for row in rows)


def _facts(facts: Facts) -> str:
    rows = _aligned(_texts(filter(None, [facts.header, *facts.rows])))
    if not facts.title:
        return rows
    under = f"{printable(facts.lead)}\n{rows}" if facts.lead else rows
    return f"{printable(facts.title)}\n{textwrap.indent(under, '  ')}"


def _table(table: Table) -> str:
    """It is never narrowed to fit a terminal, since that would cut digits."""
    heads = [textwrap.wrap(name, _HEADING_WIDTH, break_long_words=False) for name in table.header]
    height = max(map(len, heads))
    header = zip(*([""] * (height - len(head)) + head for head in heads), strict=True)
    rows = _texts([*header, *table.rows])
    widths = _widths(rows)
    sides = ["left" if at < table.labels else "right" for at in range(len(widths))]
    lines = [" | ".join(map(padded, row, widths, sides)).rstrip() for row in rows]
    lines.insert(height, "-+-".join("-" * width for width in widths))
    return "\n".join([*lines, printable(table.note)] if table.note else lines)


def _board(board: Board) -> str:
    def measured(value: int | str | None) -> tuple[str, int] | None:
        return None if value is None else (text := printable(str(value)), width_of(text))

    cells = [(measured(value), is_taken) for row in board.rows for value, is_taken in row]
    grid = _core.board_text(board.variant.name, cells)
    return f"{printable(board.caption)}\n{grid}" if board.caption else grid


def _shapes(shapes: Shapes) -> str:
    grids = [grid.split("/") for grid in shapes.grids]
    bands = (grids[at : at + _SHAPES_ACROSS] for at in range(0, len(grids), _SHAPES_ACROSS))
    drawn = "\n\n".join(_aligned([*zip(*band, strict=True)]) for band in bands)
    return f"{printable(shapes.caption)}\n{drawn}"


def _bars(chart: Chart) -> str:
    """Several points share a bar if there are many."""
    x, y = chart.series[0].x, chart.series[0].y
    step = -(-len(x) // _MOST_BARS)
    groups = [(x[at : at + step], sum(y[at : at + step])) for at in range(0, len(x), step)]
    largest, lines = max(size for _, size in groups), [chart.x.label]
    for points, size in groups:
        label = f"{points[0]}-{points[-1]}" if len(points) > 1 else str(points[0])
        bar = "#" * round(_LONGEST_BAR * size / largest) or ("." if size else "")
        lines.append(f"{label:>5} |{bar}")
    return "\n".join(lines)
