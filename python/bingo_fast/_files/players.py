"""Reading the players of past nights from a table."""

import re

from .._base import checks
from .._base.disk import SMALL_FILE, read_bytes
from .._errors import Place, placed
from .decode import decode, workbook_sheets
from .foreign.cells import Row, Sheet, parts_of
from .foreign.tokens import plain
from .words.sheet import MOST_TITLES, cell_at, filled_rows, table_of

_NAMES = ("players", "attendance")
_NUMBER = re.compile(r"[-+]?[0-9][0-9., ]*")
_WHOLE = re.compile(r"([0-9]{1,9})([.,]00?)?")
_SUM = re.compile(r"(?i)\b(totals?|sum|average|avg|mean|median)\b")
_ADVICE = 'head the column of the nights "players"'


def past_nights(name: str, encoding: str | None) -> list[int]:
    sheet = _sheet_of(name, encoding)
    start, column = _place_in(sheet, rows := filled_rows(sheet))
    if not (body := rows[start:]):
        raise Place(name).error("no nights found")
    width = max(len(cells) for _, cells in rows[max(0, start - 1) : start or 1])
    others = [[c for at, c in enumerate(cells) if at != column and c.strip()] for _, cells in body]
    nights = []
    for (line, cells), beside in zip(body, others, strict=True):
        cell = cell_at(cells, column).strip()
        if "".join(cells[width:]).strip():
            raise sheet.error(line, "this row has more cells than the first; write 1200, not 1,200")
        is_bare = not beside and all(others[:-1]) and len(body) > 1 and line == body[-1][0]
        if is_bare or _SUM.search(beside[0] if beside else ""):
            raise sheet.error(line, f"{cell[:20]!r} may be a total; keep only the nights")
        if not (whole := _WHOLE.fullmatch(cell)):
            cause = f"{cell[:20]!r} is not a whole number" if cell else "this night has no players"
            raise sheet.error(line, f"{cause}; write its players plainly, or remove the row")
        with placed(sheet.at(line)):
            nights.append(checks.player_count(int(whole[1]), "players"))
    return nights


def _sheet_of(name: str, encoding: str | None) -> Sheet:
    data = read_bytes(name, SMALL_FILE)
    if not (tabs := workbook_sheets(data, name, SMALL_FILE)):
        return table_of(decode(data, name, encoding), name, ",")
    sheets = [
        it._replace(rows=filled_rows(it))
        for it in parts_of(data, name, tabs)
        if isinstance(it, Sheet)
    ]
    if len(used := [sheet for sheet in sheets if sheet.rows]) > 1:
        raise Place(name).error("several sheets are used; keep the nights in a file by themselves")
    return (used or sheets)[0]


def _place_in(sheet: Sheet, rows: list[Row]) -> tuple[int, int]:
    """The rows that titles and a header take, and the column of the players."""
    for at, (line, cells) in enumerate(rows[:MOST_TITLES]):
        named = [column for column, cell in enumerate(cells) if plain(cell) in _NAMES]
        if len(named) > 1:
            raise sheet.error(line, "two columns are named players or attendance; keep one")
        below = rows[at + 1][1] if at + 1 < len(rows) else []
        is_title = len([*filter(str.strip, cells)]) == 1 < len([*filter(str.strip, below)])
        if named and not (is_title and not _numbers_in(below[named[0] : named[0] + 1])):
            return at + 1, named[0]
    start = next((at for at, (_, cells) in enumerate(rows) if _numbers_in(cells)), len(rows))
    columns = {column for _, cells in rows[start:] for column in _numbers_in(cells)}
    if len(columns) != 1:
        found = "several columns have numbers" if columns else "no numbers found"
        raise sheet.place.error(f"{found}; {_ADVICE}")
    # A header has no digit. A row above the numbers that has one may be a night that is mistyped.
    column = columns.pop()
    if start and re.search("[0-9]", above := cell_at(rows[start - 1][1], column)):
        raise sheet.error(rows[start - 1][0], f"is {above[:20]!r} a night? If not, {_ADVICE}")
    return start, column


def _numbers_in(cells: list[str]) -> list[int]:
    """The places of the cells that hold one. A date such as 5.1.2026 is none."""
    texts = enumerate(cell.strip() for cell in cells)
    return [at for at, text in texts if _NUMBER.fullmatch(text) and text.count(".") < 2]
