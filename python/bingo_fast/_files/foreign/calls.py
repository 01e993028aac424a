"""Reading called balls, from a log, typed text or a game file."""

import re
from itertools import pairwise
from typing import Any

from ..._base.text import listed
from ..._base.variant import Variant, variant_in_file
from ..._errors import BingoError, Place, warn
from ..decode import reading_in, text_of
from . import tokens
from .call_order import Call, values
from .call_remarks import (
    KEEP,
    NOT_CALLED,
    CallTakenBack,
    cell_of,
    check_key,
    check_order,
    check_rows,
    open_log,
)
from .call_table import COUNT_NAME, GAME_NAME, TIME_NAME, table_calls
from .call_text import TYPED, text_calls
from .cells import Json, Sheet, parts_of, text_sheet

_CALLS_KEY = re.compile(r"call(s|ed)|drawn|draws|history|sequence|stream|order")
_OTHER_KEY = re.compile(r"winner|card|player|pattern|prize|pool|bag|count|total|^all|last|recent")
_GAME_KEY = re.compile(r"call(s|ed)|drawn|draws|balls|sequence|^numbers")
_BESIDE_KEY = re.compile("|".join(name.pattern for name in (TIME_NAME, COUNT_NAME, GAME_NAME)))
_HOW = "; write each as 42 or N-42, with no other words on its line"


def calls_in(sheet: Sheet, variant: Variant, column: str | None = None) -> list[Call]:
    """The balls in a sheet. They may repeat."""
    rows = [row for row in sheet.rows if "".join(row[1]).strip(" \t\xa0-=_*|:+")]
    for at, ((_, head), (_, below)) in enumerate(pairwise(rows[:10])):
        # pandas heads a series with no name by an empty cell and a 0, and counts its rows from 0.
        is_header = not head[0] and [*tokens.codes(tokens.filled(head))] == [0]
        if is_header and tokens.code(below[0]) == 0:
            del rows[at]
            break
    if (calls := table_calls(sheet, rows, column)) is None:
        heads = [tokens.plain("".join(cells)) for _, cells in rows[:10]]
        calls = text_calls(sheet, rows) if column is None or tokens.plain(column) in heads else []
    for line, letter, number, _ in calls:
        if number not in (balls := variant.column_of):
            raise sheet.error(line, f"{number} is not a ball; they run from 1 to {len(balls)}")
        if letter not in ("", right := variant.letter_of(number)):
            cause = f"but under {right}" if right else f"as {variant.title} has no letters"
            cause += "" if right else "; give `calls` the file of cards, or use cards.draw"
            raise sheet.error(line, f"{number} is not under {letter}, {cause}")
    check_rows(sheet, rows, calls, variant.balls)
    return calls


def json_sheet(name: str, items: Any) -> Sheet:
    """A list of balls or of records, as a row for each."""
    items = items if isinstance(items, list) else [items]
    keys = list({key: None for item in items if isinstance(item, dict) for key in item})[:100]
    rows = [(0, [*keys, "?"])] if keys else []
    for place, item in enumerate(items, 1):
        if isinstance(item, dict):
            lists = (value for value in item.values() if isinstance(value, list) and len(value) > 2)
            if "ball" not in item and any(isinstance(value[-1], list) for value in lists):
                raise Place(name, place, "item").error("this has a grid; is it a file of cards?")
            rows.append((place, [*(cell_of(key, item.get(key)) for key in keys), "-"]))
        else:
            values = item if isinstance(item, list) else [item]
            rows.append((place, [text_of(value) or "?" for value in values]))
    return Sheet(name, rows, "item")


def as_records(items: Any, head: str, others: dict[str, Any]) -> list[dict[str, Any]]:
    """One for each call, if lists of times, counts or marks run beside the calls. Else none."""
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        return []
    columns = {head: items}
    for key, cells in others.items():
        if isinstance(cells, list) and cells is not items and len(cells) == len(items):
            are_marks = max(tokens.numbers_in(map(text_of, cells)), default=0) <= 1
            if are_marks or _BESIDE_KEY.fullmatch(tokens.plain(key)):  # Else they may be any balls.
                columns.setdefault(key, cells)
    rows = zip(*columns.values(), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows] if len(columns) > 1 else []


def _object_balls(file: Json, variant: Variant, column: str | None) -> list[int]:
    """Every key that may hold the calls is read, and they must agree."""
    name, value = file
    names = {key: tokens.plain(key) for key in value}
    chosen = [key for key in value if column is not None and names[key] == tokens.plain(column)]
    chosen, column = (chosen, None) if chosen else (_keys_of_calls(value, names)[:20], column)
    beside = {k: value[k] for k in value if not (k in chosen and _CALLS_KEY.search(names[k]))}
    read: dict[str, list[int]] = {}
    for key in chosen:
        records = as_records(value[key], "ball", beside)
        items, head = (records, column or "ball") if records else (value[key], column)
        try:
            balls = read[key] = _json_balls(Json(name, items), variant, head)
        except BingoError as error:  # A later list may hold something else.
            if not read or isinstance(value[key], dict) or isinstance(error, CallTakenBack):
                raise
    if not read or any(other != balls for other in read.values()):
        keys = listed([repr(key[:40]) for key in read or value]) or "no keys"
        raise Place(name).error(f"which of {keys} holds the calls?", option="column")
    called = [*map(str, balls)]
    for key in (key for key in value if key not in read):
        check_key(name, key, value[key], called, variant.balls)
    if (said := variant_in_file(text_of(value.get("variant")))) and said.balls != variant.balls:
        raise Place(name).error(f"these are {said.title} calls, but the cards are {variant.title}")
    check_order(Place(name), next(iter(read)))
    return balls


def _json_balls(file: Json, variant: Variant, column: str | None) -> list[int]:
    name, value = file
    if isinstance(value, dict):
        if not value or not all(map(str.isdigit, value)):
            return _object_balls(file, variant, column)
        head = "called" if any(item is False for item in value.values()) else "ball"
        value = [{"call": count, head: item} for count, item in value.items()]
    games = list(filter(_is_game, value)) if isinstance(value, list) else []
    if len(games) > 1:
        raise Place(name).error(f"this has {len(games):,} games; keep one in a log")
    if games and games == value:
        return _object_balls(Json(name, games[0]), variant, column)
    return _distinct(name, [json_sheet(name, value)], variant, column)


def _is_game(item: Any) -> bool:
    keys = item if isinstance(item, dict) and "ball" not in item else {}
    return any(_GAME_KEY.search(key.lower()) and isinstance(item[key], list) for key in keys)


def _keys_of_calls(value: dict[str, Any], names: dict[str, str]) -> list[str]:
    """Those that say so, or else all the lists that do not say otherwise."""
    lists = [k for k in value if isinstance(value[k], list) and not NOT_CALLED.search(names[k])]
    likely = [key for key in lists if not _OTHER_KEY.search(names[key])]
    lists = likely or [key for key in lists if _CALLS_KEY.search(names[key])]
    said = [key for key in lists if _CALLS_KEY.search(names[key])]
    vague = [key for key in lists if re.match("balls|numbers", names[key])]
    rest = [key for key in lists if key not in vague and not TIME_NAME.fullmatch(names[key])]
    texts = [k for k in value if re.fullmatch(f"{_CALLS_KEY.pattern}|balls|numbers", names[k])]
    texts = [key for key in texts if isinstance(value[key], str) and not value[key].isdigit()]
    inner = [k for k in value if isinstance(value[k], dict) and not _OTHER_KEY.search(names[k])]
    games = [key for key in inner if _is_game(value[key])]
    return said + vague if said else (vague or games) + rest + texts or inner


def _distinct(name: str, sheets: list[Sheet], variant: Variant, column: str | None) -> list[int]:
    logs = [(sheet, calls) for sheet in sheets if (calls := calls_in(sheet, variant, column))]
    if len(logs) != 1:
        none = "no balls found" + (_HOW if column is None else f" under {column!r}")
        raise Place(name).error(f"{'more than one sheet has calls' if logs else none}")
    sheet, calls = logs[0]
    balls = values(calls)
    for at, ball in enumerate(balls):
        if (first := balls.index(ball)) < at:
            one, two = (f"on call {n + 1} ({sheet.unit} {calls[n].line})" for n in (first, at))
            raise sheet.place.error(f"ball {ball} is called twice, {one} and {two}. {KEEP}")
    across = [ball for row in zip(*variant.column_balls, strict=False) for ball in row]
    is_grid = 1 < len({call.line for call in calls}) < len(calls)
    if is_grid and balls in ([*variant.column_of], across):
        raise sheet.place.error("this is the board of all the balls; list those called")
    if name != TYPED and 12 <= len(balls) <= balls[-1] - balls[0] and balls == sorted(balls):
        warn(f"{sheet.place}: the balls are read in the order given, which is rising order")
    return balls


def read_log(name: str, variant: Variant, column: str | None, encoding: str | None) -> list[int]:
    with reading_in(encoding):
        data, tabs = open_log(name)
        parts = parts_of(data, name, tabs, encoding)
        if isinstance(parts[0], Json):
            return _json_balls(parts[0], variant, column)
        return _distinct(name, [part for part in parts if isinstance(part, Sheet)], variant, column)


def typed_calls(text: str, variant: Variant) -> list[int]:
    return _distinct(TYPED, [text_sheet(text, TYPED)], variant, None)
