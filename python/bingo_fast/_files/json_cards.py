"""Step 3, for JSON. Numbers arrive as their text, like the cells of a sheet."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from .. import _face
from .._errors import BingoError
from . import tokens
from .cells import Json
from .flat import named_layout
from .found import Found, best_order, refuse_ninety_ball, row_fault

FORMAT, VERSION = "bingo_fast.cards", 1

_ID_KEYS = (
    *("id", "cardid", "serial", "serialnumber", "cardnumber", "cardno", "number", "no"),
    *("card", "name", "title", "label"),
)
_LETTERS = [letter.lower() for letter in _face.LETTERS]


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _by_plain_key(value: dict[str, Any]) -> dict[str, Any]:
    return {"".join(filter(str.isalnum, key.lower())): item for key, item in value.items()}


def _is_flat(value: list[Any]) -> bool:
    return not any(isinstance(item, list | dict) for item in value)


def _is_card(value: Any) -> bool:
    """Whether a value is meant as one card, well formed or not."""
    if isinstance(value, list):
        if _is_flat(value):
            return len(value) >= 15
        rows = [row for row in value if isinstance(row, list) and _is_flat(row) and len(row) < 15]
        return 2 * len(rows) > len(value)
    if not isinstance(value, dict):
        return False
    keys = _by_plain_key(value)
    if sum(letter in keys for letter in _LETTERS) >= 3 or sum(f"b{n}" in keys for n in "1234") > 2:
        return True
    return sum(map(_is_card, value.values())) == 1 and not any(map(_is_set, value.values()))


def _is_set(value: Any) -> bool:
    if isinstance(value, list):
        return not _is_card(value) and any(map(_is_card, value))
    return isinstance(value, dict) and not _is_card(value) and any(map(_holds, value.values()))


def _holds(value: Any) -> bool:
    return _is_card(value) or _is_set(value)


def _entries(value: Any, name: str) -> Iterator[tuple[str | None, Any]]:
    """Each card of a file, with its key if it is in an object that maps ids to cards."""
    if _is_card(value):
        yield None, value
    elif isinstance(value, list):
        yield from ((None, item) for item in value)
    elif isinstance(value, dict):
        if value.get("format") == FORMAT and value.get("version") != str(VERSION):
            raise BingoError(f"{name}: written by a newer bingo_fast; upgrade to read it")
        sets = [key for key, item in value.items() if _is_set(item)]
        cards = [key for key, item in value.items() if _is_card(item)]
        if sets and len(sets + cards) > 1:
            keys = " and ".join(repr(key[:40]) for key in (sets + cards)[:5])
            raise BingoError(f"{name}: there are cards under {keys}; keep one set in a file")
        if sets:
            yield from _entries(value[sets[0]], name)
        elif cards:
            yield from ((key, item) for key, item in value.items() if isinstance(item, list | dict))


def read_json(file: Json) -> Found:
    found = Found(lambda place: f"{file.name}, item {place}")
    entries = (entry for value in file.values for entry in _entries(value, file.name))
    for place, (key, value) in enumerate(entries, 1):
        _add(found, place, key, value)
    if found.misshapen == len(found.ids) > 0:
        first = islice(_entries(file.values[0], file.name), 30)
        refuse_ninety_ball(file.name, [tokens.codes(_leaves(value)) for _, value in first])
    return found


def _leaves(value: Any) -> list[str]:
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return [leaf for item in items for leaf in _leaves(item)]
    return [text_of(value)]


def _add(found: Found, place: int, card_id: str | None, value: Any) -> None:
    if isinstance(value, dict):
        keys = _by_plain_key(value)
        given = next((keys[key] for key in _ID_KEYS if isinstance(keys.get(key), str)), card_id)
        lists = [item for item in value.values() if _is_card(item)]
        if all(isinstance(keys.get(letter), list) for letter in _LETTERS):
            _add_rows(found, place, given, [keys[letter] for letter in _LETTERS], are_columns=True)
        elif len(lists) == 1:
            _add(found, place, given, lists[0])
        elif layout := named_layout(list(value)):
            cells = list(map(text_of, value.values()))
            centre = "" if layout.centre is None else cells[layout.centre]
            found.add(place, given, layout.cells(cells), centre)
        else:
            found.add_misshapen(place, given, "neither one grid nor all of B, I, N, G and O")
    elif not isinstance(value, list):
        found.add_misshapen(place, card_id, f"{text_of(value)[:20]!r} in place of a grid")
    elif _is_flat(value):
        _add_flat(found, place, card_id, list(map(text_of, value)))
    else:
        _add_rows(found, place, card_id, value, are_columns=False)


def _add_flat(found: Found, place: int, card_id: str | None, cells: list[str]) -> None:
    if len(cells) == _face.SLOTS:
        cells.insert(_face.CENTRE, "")
    if len(cells) == 25:
        found.add(place, card_id, best_order(cells), cells[_face.CENTRE])
    else:
        found.add_misshapen(place, card_id, f"{len(cells)} numbers, not 24 or 25")


def _add_rows(
    found: Found, place: int, card_id: str | None, value: list[Any], *, are_columns: bool
) -> None:
    rows = [list(map(text_of, row)) if isinstance(row, list) else [] for row in value]
    if rows and [cell.upper() for cell in rows[0]] == _face.LETTERS:
        del rows[0]
    if len(rows) != 5:
        return found.add_misshapen(place, card_id, f"{len(rows)} rows, not 5")
    if len(rows[2]) == 4:
        rows[2].insert(2, "")
    for at, row in enumerate(rows):
        if len(row) != 5:
            name = f"column {_face.LETTERS[at]}" if are_columns else f"row {at + 1}"
            return found.add_misshapen(place, card_id, row_fault(name, len(row)))
    if are_columns:
        cells = [cell for row in rows for cell in row]
        return found.add(place, card_id, [cells[at] for at in _face.BY_COLUMN], rows[2][2])
    return found.add_grid(place, card_id, rows)
