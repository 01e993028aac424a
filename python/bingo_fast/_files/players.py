"""The players of past nights: the column headed "players" or "attendance", or only numbers."""

import re

from .._base import checks
from .._base.disk import SMALL_FILE, read_bytes
from .._errors import placed
from .cells import cell_at, filled, number_in, plain
from .decode import decode, is_json, json_value, text_of
from .rows import Row, Sheet, joined, only_sheet, table_of_numbers, table_of_objects, workbook

_NAMES = ("players", "attendance")
_THOUSANDS = re.compile(r"\d+[.,]\d{3}")
_YEAR = re.compile(r"(19|20)[0-9][0-9]")
_SUM = re.compile(r"(?i)\b((sub)?totals?|sum|average|avg|mean|median)\b")
_HEAD_IT = 'head the column of the nights "players"'


def past_nights(name: str, encoding: str | None) -> list[int]:
    sheet = _sheet_of(name, encoding)
    rows = list(sheet.rows)
    if not rows:
        raise sheet.place.error("no nights found")
    start, column = _under_a_header(sheet, rows) or _only_numbers(sheet, rows)
    if start == len(rows):
        raise sheet.place.error("no nights found")
    header = rows[start - 1][1] if start else []
    for line, cells in rows[: max(0, start - 1)]:
        if len(cells) == len(header) and number_in(cell_at(cells, column)) is not None:
            cause = "is above the header; remove it, or if it is a night, put it below"
            raise sheet.left_over(line, joined(cells), cause)
    return [_players(sheet, row, column, header) for row in rows[start:]]


def _sheet_of(name: str, encoding: str | None) -> Sheet:
    data = read_bytes(name, SMALL_FILE)
    if sheets := workbook(data, name, SMALL_FILE):
        return only_sheet(sheets)
    if not is_json(text := decode(data, name, encoding), name):
        return table_of_numbers(text, name)
    items = value if isinstance(value := json_value(text, name), list) else [value]
    if any(isinstance(item, dict) for item in items):
        return table_of_objects(items, name)
    rows = [(at, [text_of(item) or "null"]) for at, item in enumerate(items, 1)]
    return Sheet(name, rows, "item")


def _under_a_header(sheet: Sheet, rows: list[Row]) -> tuple[int, int] | None:
    """The rows that titles and the header take, and the column. A title may say "players" too."""
    found = None
    for at, (line, cells) in enumerate(rows):
        named = [column for column, cell in enumerate(cells) if plain(cell) in _NAMES]
        if len(named) > 1:
            raise sheet.at(line).error("two columns are named players or attendance; keep one")
        if named:
            found = at + 1, named[0]
        elif found and cell_at(cells, found[1])[:1].isdigit():
            break
    return found


def _only_numbers(sheet: Sheet, rows: list[Row]) -> tuple[int, int]:
    """With no header, any text may name the numbers as something else."""
    line, cells = rows[0]
    if len(filled(cells)) > 1 or number_in(cells[-1]) is None:
        cause = f"has no column named players or attendance; {_HEAD_IT}"
        raise sheet.left_over(line, joined(cells), cause)
    if _YEAR.fullmatch(cells[-1]):
        raise sheet.left_over(line, cells[-1], f"may be a year; remove it, or {_HEAD_IT}")
    return 0, len(cells) - 1


def _players(sheet: Sheet, row: Row, column: int, header: list[str]) -> int:
    line, cells = row
    text, cell = joined(cells), cell_at(cells, column)
    if _SUM.search(text):
        raise sheet.left_over(line, text, "is a total or an average; keep only the nights")
    if len(cells) > max(len(header), column + 1):
        uncut = f"{cell},{cells[column + 1]}"
        advice = f"for {uncut} players, leave out the comma"
        is_cut = not sheet.is_spaced and re.fullmatch(r"\d{1,3},\d{3}", uncut)
        cause = "has more cells than the header" if header else "has more than one cell"
        raise sheet.left_over(line, text, f"{cause}; {advice if is_cut else 'remove the others'}")
    if (players := number_in(cell)) is None or _THOUSANDS.fullmatch(cell):
        cause = "is not a whole number" if cell else "has no players"
        advice = "write the players plainly, or remove the row"
        raise sheet.left_over(line, cell or text, f"{cause}; {advice}")
    with placed(sheet.at(line)):
        return checks.player_count(players, "players")
