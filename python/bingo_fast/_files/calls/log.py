"""A log of balls: which shape it has, and what must hold of all its calls."""

import re
from collections import Counter

from ..._base.disk import SMALL_FILE, read_bytes
from ..._base.variant import Variant
from ..._errors import Place, spelt
from ..cells import plain, rises
from ..decode import decode, is_json, json_value
from ..rows import Row, Sheet, is_rule, only_sheet, quoted, table_as_typed, workbook
from .as_json import list_in, objects_in, texts_in
from .as_table import calls_in_column, calls_in_table, first_data
from .as_text import calls_in_text
from .balls import Call, call_of, check_titles

TYPED = "the typed calls"

_SORTED = 9  # So many balls rise by chance in one game of 362,880.
_NUMBERED = 6  # So many places, every other one, hold 1, 2, 3 ... in one game of 10^11.


def read_log(name: str, variant: Variant, column: str | None, encoding: str | None) -> list[int]:
    data = read_bytes(name, SMALL_FILE)
    if sheet := log_in_workbook(data, name, column):
        calls = _calls_in(sheet, variant, column)
    elif is_json(text := decode(data, name, encoding), name):
        items, key = list_in(json_value(text, name), name, ["calls", "balls"], column, variant)
        column = None if column and key == plain(column) else column
        if sheet := objects_in(items, name):
            calls = _calls_in(sheet, variant, column)
        elif column is None:
            sheet = Sheet(name, [], "item")
            calls = [call_of(sheet, at, item, variant) for at, item in texts_in(items)]
            _check_not_counted(sheet, calls)
        else:
            raise Place(name).error(f"no key is named {quoted(column)}", option="column")
    else:
        calls = _calls_in(sheet := _sheet_of(text, name), variant, column)
    return unsorted(sheet, distinct(sheet, calls))


def typed_calls(text: str, variant: Variant, column: str | None) -> list[int]:
    sheet = _sheet_of(text, TYPED)
    return distinct(sheet, _calls_in(sheet, variant, column))


def log_in_workbook(
    data: bytes, name: str, column: str | None, *, as_shown: bool = False
) -> Sheet | None:
    """None, unless the file is a workbook. A comment on a cell is text like any other."""
    if not (sheets := workbook(data, name, SMALL_FILE, as_shown=as_shown)):
        return None
    from ..xlsx import comments_in

    for cell, comment in comments_in(data, name) if column is None else ():
        cause = f"the comment {quoted(comment)} is no call"
        advice = f"remove it, or name the column of the calls with {spelt('column')}"
        raise Place(name, key=f"cell {cell}").error(cause, option="column", advice=advice)
    sheet = only_sheet(sheets)
    check_titles(sheet, [(0, [sheet.tab.title])])
    return sheet


def _sheet_of(text: str, name: str) -> Sheet:
    """A program may print brackets around all the calls. Around one, they may take it back."""
    whole = re.fullmatch(r"(\s*)\[([^][]*)\]\s*", text)
    return table_as_typed(whole[1] + whole[2] if whole else text, name)


def _calls_in(sheet: Sheet, variant: Variant, column: str | None) -> list[Call]:
    rows = _without_frame(sheet)
    if column is not None:
        return calls_in_column(sheet, rows, column, variant)
    if (calls := calls_in_table(sheet, rows, variant)) is not None:
        return calls
    calls = calls_in_text(sheet, rows, variant)
    _check_not_counted(sheet, calls)
    _check_not_in_columns(sheet, calls)
    return calls


def _without_frame(sheet: Sheet) -> list[Row]:
    """Ruled lines may frame the calls. One between them may end a game, so it is left over."""
    rows = list(sheet.rows)
    among_calls = range(first_data(sheet, rows), len(rows) - 1)
    return [row for at, row in enumerate(rows) if at in among_calls or not is_rule(row[1])]


def _check_not_counted(sheet: Sheet, calls: list[Call]) -> None:
    """A short draw may look numbered, and is read as it stands. Not so `1 B7 2 B9`."""
    if not calls:
        return
    every_other = [call.ball for call in calls[::2] if not call.has_letter]
    is_lettered = bool(calls[1:]) and all(call.has_letter for call in calls[1::2])
    enough = len(calls[::2]) if is_lettered else _NUMBERED
    first_line = [call.ball for call in calls if call.line == calls[0].line]
    is_heading = 3 <= len(first_line) < len(calls) and first_line == _count(len(first_line))
    if is_heading or every_other[:enough] == _count(enough):
        cause = "the numbers 1, 2, 3 ... seem to count the calls"
        raise sheet.at(calls[0].line).error(f"{cause}; remove them, or write 1. 42 2. 17")


def _count(last: int) -> list[int]:
    return [*range(1, last + 1)]


def _check_not_in_columns(sheet: Sheet, calls: list[Call]) -> None:
    """A list that runs on in the next column leaves its last rows one ball short."""
    widths = Counter(call.line for call in calls)
    rows = Counter(widths.values())
    most = max(rows, default=0)
    is_falling = [*widths.values()] == sorted(widths.values(), reverse=True)
    if is_falling and {*rows} == {most, most - 1} and min(rows.values()) > 1:
        cause = "do the calls run across, or down the columns? Put them all in one column"
        raise sheet.at(calls[0].line).error(cause)


def unsorted(sheet: Sheet, balls: list[int], words: tuple[str, ...] = ()) -> list[int]:
    if len(balls) >= _SORTED and rises(balls):
        order = "words are in the order of their list" if words else "balls are in rising order"
        raise sheet.place.error(f"these {len(balls)} {order}; list them in the order called")
    return balls


def distinct(sheet: Sheet, calls: list[Call], words: tuple[str, ...] = ()) -> list[int]:
    """The balls, of which there must be some, and none twice."""
    counts: dict[int, int] = {}
    for count, (line, ball, _) in enumerate(calls, 1):
        if (first := counts.setdefault(ball, count)) < count:
            called = quoted(words[ball - 1]) if words else f"ball {ball}"
            where = "" if sheet.name == TYPED else f" ({sheet.unit} {calls[first - 1].line})"
            cause = f"{called} is called twice, on call {first}{where} and on call {count}"
            advice = "" if sheet.name == TYPED else ". Keep one game in a log, with each call once"
            raise sheet.at(line).error(cause + advice)
    if not calls:
        raise sheet.place.error("no calls found" if words else "no balls found")
    return list(counts)
