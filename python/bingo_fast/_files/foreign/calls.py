"""Reading called balls, from a log, typed text or a game file: the layout, and (step 4) checks."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from ..._cards.face import COLUMN_OF, LETTERS
from ..._checks import FilePath
from ..._errors import BingoError
from ..disk import SMALL_FILE, name_of
from .call_table import table_calls
from .call_text import Call, text_calls
from .cells import Json, Row, Sheet, open_file, text_sheet
from .json_cards import text_of

_CLOCK = re.compile(r"(?<![\d:])(\d\d?):(\d\d)(?::(\d\d))?")


def calls_in(sheet: Sheet, rows: Iterable[Row]) -> list[Call]:
    """The balls in these rows. They may repeat."""
    rows = [row for row in rows if "".join(row[1]).strip(" \t\xa0-=_*|:")]
    if (calls := table_calls(sheet, rows)) is None:
        calls = text_calls(sheet, rows)
    for line, letter, number, _ in calls:
        if number not in COLUMN_OF:
            raise BingoError(f"{sheet.at(line)}: {number} is not a ball; they run from 1 to 75")
        if letter not in ("", right := LETTERS[COLUMN_OF[number]]):
            raise BingoError(f"{sheet.at(line)}: {number} is not under {letter}, but under {right}")
    clocks = {line: _CLOCK.search(" ".join(cells)) for line, cells in rows}
    times = [tuple(map(int, clock.groups("0"))) for call in calls if (clock := clocks[call.line])]
    steps = [later < earlier for earlier, later in pairwise(times) if later != earlier]
    if sum(steps) > 1 and all(steps):
        raise BingoError(f"{sheet.name}: the times run backwards; put the first call first")
    return calls


def _json_sheet(file: Json) -> Sheet:
    """A list of balls or of records, bare or under a key, as a row for each."""
    items: Any = file.values[0] if len(file.values) == 1 else file.values
    if isinstance(items, dict):
        lists = [value for value in items.values() if isinstance(value, list | str)]
        keys = [key for key in items if re.match("(?i)call(s|ed)|balls|drawn|numbers", key)]
        lists = [items[key] for key in keys] or [item for item in lists if isinstance(item, list)]
        if len(lists) != 1:
            raise BingoError(f"{file.name}: a JSON log has one list of calls, not {len(lists)}")
        items = lists[0] if isinstance(lists[0], list) else lists
    names = list({key: None for item in items if isinstance(item, dict) for key in item})[:100]
    rows = [(0, [*names, ""])] if names else []
    for place, item in enumerate(items, 1):
        if isinstance(item, dict):
            rows.append((place, [*(text_of(item.get(name)) for name in names), "?"]))
        else:
            values = item if isinstance(item, list) else [item]
            rows.append((place, [text_of(value) or "?" for value in values]))
    return Sheet(file.name, iter(rows), "item")


def _distinct(name: str, sheets: Iterable[Sheet]) -> list[int]:
    logs = [(sheet, calls) for sheet in sheets if (calls := calls_in(sheet, sheet.rows))]
    if len(logs) != 1:
        raise BingoError(f"{name}: {'more than one sheet has calls' if logs else 'no balls found'}")
    sheet, calls = logs[0]
    places: dict[int, str] = {}
    for count, call in enumerate(calls, 1):
        place = f"call {count} ({sheet.unit} {call.line})"
        if call.number in places:
            both = f"on {places[call.number]} and on {place}"
            raise BingoError(f"{sheet.name}: ball {call.number} is called twice, {both}")
        places[call.number] = place
    return list(places)


def read_log(path: FilePath) -> list[int]:
    name = name_of(path)
    parts = open_file(name, SMALL_FILE)
    return _distinct(name, (_json_sheet(p) if isinstance(p, Json) else p for p in parts))


def typed_calls(text: str) -> list[int]:
    return _distinct("the typed calls", [text_sheet(text, "the typed calls")])
