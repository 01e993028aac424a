"""Text or a workbook as rows of words."""

import re

from ..._base.words import key_of
from ..._errors import BingoError
from ..foreign.cells import Json, Row, Sheet, delimited

MOST_TITLES = 10
"""The rows in which a header is looked for."""


def one_tab(name: str, parts: list[Sheet | Json]) -> Sheet:
    """The sheet of a workbook that is not empty, with its cells as they are shown."""
    sheets = [part._replace(rows=filled_rows(part)) for part in parts if isinstance(part, Sheet)]
    used = [sheet for sheet in sheets if sheet.rows] or sheets[:1]
    if len(used) > 1:
        raise BingoError(
            f"{name}: sheets {used[0].tab.title!r} and {used[1].tab.title!r} are both used"
        )
    rows = [(line, [_shown(used[0], line, c) for c in cells]) for line, cells in used[0].rows]
    return used[0]._replace(rows=rows)


def _shown(sheet: Sheet, line: int, cell: str) -> str:
    if (shown := getattr(cell, "shown", cell)) is None:
        advice = "format it as text, or save the sheet as CSV"
        raise sheet.error(line, f"we cannot tell how the cell {cell[:20]!r} is shown; {advice}")
    return shown


def lines_of(text: str, name: str) -> Sheet:
    """Each whole line as one cell."""
    lines = enumerate(re.split(r"\r\n|\r|\n", text), 1)
    return Sheet(name, [(line, [text]) for line, text in lines], has_columns=False)


def table_of(text: str, name: str, usual: str) -> Sheet:
    """Words may hold commas, so another separator beats the usual one if most lines have it."""
    lines = [f"{cells[0]}\n" for _, cells in lines_of(text, name).rows]
    bare = [re.sub('"[^"]*"', "", line) for line in lines if line.strip()]
    common = (mark for mark in "\t;|" if 2 * sum(mark in line for line in bare) > len(bare))
    is_ours = text.startswith("call,ball,")
    if said := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE):
        lines[0] = "\n"
    separator = said[1] if said else "," if is_ours else next(common, usual)
    rows = list(delimited(lines, separator, name))
    line, last = rows[-1]
    if last and last[-1].endswith("\n"):
        raise BingoError(f"{name}, line {line}: a quotation mark is never closed")
    return Sheet(name, rows)


def filled_rows(sheet: Sheet) -> list[Row]:
    return [(line, cells) for line, cells in sheet.rows if key_of("".join(cells))]


def cell_at(cells: list[str], column: int) -> str:
    """Empty if the row is too short, or the column is -1."""
    return cells[column] if 0 <= column < len(cells) else ""
