"""Step 3, for JSON. Numbers arrive as their text, like the cells of a sheet."""

import json
from collections.abc import Iterator
from itertools import compress, islice
from typing import Any

from ..._cards import face as _face
from ..._errors import BingoError
from ..ids import rank_as_id
from . import tokens
from .cells import Json
from .flat import named_layout
from .found import Found, best_order, refuse_ninety_ball, row_fault

FORMAT, VERSION = "bingo_fast.cards", 1

_NAME_KEYS = ("name", "title", "label")
_LETTERS = [letter.lower() for letter in _face.LETTERS]


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _by_plain_key(value: dict[str, Any]) -> dict[str, Any]:
    return {"".join(filter(str.isalnum, key.lower())): item for key, item in value.items()}


def _is_flat(value: list[Any]) -> bool:
    return not any(isinstance(item, list | dict) for item in value)


def _is_row(value: Any) -> bool:
    if isinstance(value, dict):
        return list(_by_plain_key(value)) == _LETTERS and _is_flat(list(value.values()))
    is_short = isinstance(value, list) and len(value) < 15 and _is_flat(value)
    return is_short and not (value and all(isinstance(cell, bool) for cell in value))


def _is_card(value: Any) -> bool:
    """Whether a value is meant as one card, well formed or not."""
    if isinstance(value, list):
        if _is_flat(value):
            return len(value) >= 15 and not all(isinstance(cell, bool) for cell in value)
        return 2 * sum(map(_is_row, value)) > len(value)
    if not isinstance(value, dict):
        return False
    keys, cards = _by_plain_key(value), [key for key, item in value.items() if _is_card(item)]
    if sum(letter in keys for letter in _LETTERS) >= 3 or (not cards and {"b1", "o1"} <= {*keys}):
        return True
    return len(cards) == 1 and not _is_id(cards[0]) and not any(map(_is_set, value.values()))


def _is_id(key: str) -> bool:
    return any(map(str.isdigit, key))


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
        # Beside a set, a flat list is more likely the calls than another card.
        if sets and len(rivals := sets + [key for key in cards if not _is_list(value[key])]) > 1:
            keys = " and ".join(repr(key[:40]) for key in rivals[:5])
            raise BingoError(f"{name}: there are cards under {keys}; keep one set in a file")
        if sets:
            entries, ids = list(_entries(value[sets[0]], name)), value.get("ids")
            if isinstance(ids, list) and len(ids) == len(entries):
                entries = [
                    (text_of(key), card) for key, (_, card) in zip(ids, entries, strict=True)
                ]
            yield from entries
        elif cards:
            is_entry = (isinstance(item, list | dict) or _is_id(key) for key, item in value.items())
            yield from compress(value.items(), is_entry)


def _is_list(value: Any) -> bool:
    return isinstance(value, list) and _is_flat(value)


def read_json(file: Json, id_column: str | None) -> Found:
    found = Found(lambda place: f"{file.name}, item {place}")
    whole = file.values[0] if len(file.values) == 1 else file.values
    for place, (key, value) in enumerate(_entries(whole, file.name), 1):
        if isinstance(value, dict) and id_column in value:
            value = {"id": value[id_column]} | {k: v for k, v in value.items() if _holds(v)}
        _add(found, place, key, value)
    if found.misshapen == len(found.ids) > 0:
        first = islice(_entries(whole, file.name), 30)
        refuse_ninety_ball(file.name, [tokens.codes(_leaves(value)) for _, value in first])
    return found


def _id_of(card: dict[str, Any], outer: str | None) -> str | None:
    texts = {key: item for key, item in card.items() if isinstance(item, str)}
    ranks = {key: rank for key in texts if (rank := rank_as_id(key)) is not None}
    if ranks:
        return texts[min(ranks, key=ranks.__getitem__)]
    return outer or next((item for key, item in texts.items() if key.lower() in _NAME_KEYS), None)


def _leaves(value: Any) -> list[str]:
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return [leaf for item in items for leaf in _leaves(item)]
    return [text_of(value)]


def _add(found: Found, place: int, card_id: str | None, value: Any) -> None:
    if isinstance(value, dict):
        keys, given = _by_plain_key(value), _id_of(value, card_id)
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
    if len(cells) == 26 and card_id is None and tokens.code(cells[0]) not in _face.COLUMN_BALLS[0]:
        card_id = cells.pop(0)
    if len(cells) == _face.SLOTS:
        cells.insert(_face.CENTRE, "")
    if len(cells) == 25:
        found.add(place, card_id, best_order(cells), cells[_face.CENTRE])
    else:
        found.add_misshapen(place, card_id, f"{len(cells)} numbers, not 24 or 25")


def _add_rows(
    found: Found, place: int, card_id: str | None, value: list[Any], *, are_columns: bool
) -> None:
    rows = [_leaves(row) if isinstance(row, list | dict) else [] for row in value]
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
