"""Cards in JSON."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..._base.text import counted
from ..._base.variant import Variant
from ..decode import DEEPEST, TOO_DEEP, text_of
from . import tokens
from .cells import Json
from .flat import check_names, named_places
from .found import WHICH_WAY, Found, Labels, row_fault

_OTHER, _ROW, _CARD, _SET = range(4)
_ABOUT = ("meta", "metadata", "info", "header")
_IDS_KEY = re.compile("(card|ticket)?(id|serial)s?|(card|serial)numbers")
_FIRST_ID_KEY = re.compile("(?i)(first|start).*(id|serial|card|number)")
_COLUMN_KEY = re.compile("(.*BY)?COL(UMN)?(S|1|WISE|MAJOR)?|C1")
_ROW_NAMES = {"top": 0, "middle": 1, "bottom": 2}

Entry = tuple[Labels, Any]
"""A card, and the labels that it has from outside."""


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)


def _items(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _cell(value: Any) -> str:
    """The text of a cell, which may be wrapped: {"value": 12}."""
    return text_of(inner[0] if len(inner := _items(value)) == 1 else value)


def _kind(value: Any, found: Found, depth: int = 1) -> int:
    """What a value is meant as, well formed or not. Its first items tell."""
    variant = found.variant
    if not isinstance(value, list | dict):
        return _OTHER
    if depth > DEEPEST:
        raise found.place.error(TOO_DEEP)
    if _is_flat(value):
        if value and all(isinstance(cell, bool) for cell in value):
            return _OTHER
        if variant.is_ticket and len(value) > variant.size and len(value) % variant.size == 0:
            return _SET  # The cells of several tickets in one list.
        return _ROW if len(value) < min(15, variant.slots) else _CARD
    items = _items(value)[:100]
    kinds = [_kind(item, found, depth + 1) for item in items]
    if isinstance(value, list) and 2 * kinds.count(_ROW) > len(kinds):
        return _CARD
    if isinstance(value, list):
        return _SET if max(kinds) >= _CARD else _OTHER
    keys = [tokens.plain(key).upper() for key in islice(value, 100)]
    if variant.letters and keys == list(variant.letters) and _is_flat(items):
        return _ROW
    if len({*keys} & {*variant.letters}) >= 3 or {"B1", "O1"} <= {*keys} or "R1C1" in keys:
        return _CARD
    if _SET in kinds:
        return _SET
    if _CARD not in kinds:
        return _CARD if len(_keyed_rows(value)) > 2 else _OTHER
    is_one = kinds.count(_CARD) == 1 and not re.search("[0-9]", keys[kinds.index(_CARD)])
    return _CARD if is_one else _SET


def _keyed_rows(card: dict[str, Any]) -> dict[int, Any]:
    """The rows of a card that has a key for each, by their numbers."""
    rows = {}
    for key, item in card.items():
        name = re.search("[0-9]{1,3}|top|middle|bottom", key.lower())
        if name and isinstance(item, list) and item:
            rows[_ROW_NAMES[name[0]] if name[0] in _ROW_NAMES else int(name[0])] = item
    return rows


def _entries(value: Any, found: Found) -> Iterator[Entry]:
    variant, size = found.variant, found.variant.size
    if (kind := _kind(value, found)) == _SET and _is_flat(value):
        yield from (({}, value[at : at + size]) for at in range(0, len(value), size))
    elif kind == _CARD:
        yield {}, value
    elif isinstance(value, list):
        for item in value:  # Tickets may be grouped in strips, and a card be keyed by its id.
            is_group = (variant.is_ticket or len(_items(item)) == 1) and _kind(item, found) == _SET
            yield from _entries(item, found) if is_group else [({}, item)]
    elif kind == _SET:
        kinds = {key: _kind(item, found) for key, item in value.items()}
        if _SET in kinds.values():
            yield from _one_set(_said_of_ids(value) | value, kinds, found)
        else:
            for key, item in value.items():
                if isinstance(item, list | dict) or re.search("[0-9]", key):
                    yield {"key": key}, item


def _said_of_ids(value: dict[str, Any]) -> dict[str, Any]:
    """The ids, or the first of them, may stand under a key such as "meta"."""
    about = (it for key in _ABOUT if isinstance(value.get(key), dict) for it in value[key].items())
    return {k: v for k, v in about if _IDS_KEY.fullmatch(tokens.plain(k)) or _FIRST_ID_KEY.match(k)}


def _one_set(value: dict[str, Any], kinds: dict[str, int], found: Found) -> Iterator[Entry]:
    """The cards under one key of an object, with the lists of ids or names beside them."""
    sets = [key for key, kind in kinds.items() if kind == _SET]
    lists = {key: item for key, item in value.items() if _is_flat(item) and key not in sets}
    for key in (key for key, kind in kinds.items() if kind == _CARD):
        trial = Found(found.place, found.variant)
        _add(trial, 0, {}, value[key])  # A flat list may be the calls, or ids.
        if key not in lists or 3 * trial.fit > 2 * found.variant.slots:
            sets.append(key)
    if len(sets) > 1:
        keys = " and ".join(repr(key[:40]) for key in sets[:5])
        raise found.place.error(f"there are cards under {keys}; keep one set in a file")
    entries = list(_entries(value[sets[0]], found))
    for key, items in lists.items():
        if len(items) == len(entries):
            found.aside |= {key} if key.lower() != "names" else set()
            for (labels, _), item in zip(entries, items, strict=True):
                labels[key] = text_of(item)
        elif items and _IDS_KEY.fullmatch(tokens.plain(key)):
            counts = f"{counted(len(items), 'id')} for {counted(len(entries), 'card')}"
            raise found.place.error(f"{key[:40]!r} has {counts}")
    for key in filter(_FIRST_ID_KEY.match, value):
        if text_of(value[key]) != "1" and not any(isinstance(card, dict) for _, card in entries):
            found.doubts.append(
                found.place.error(f"{key[:40]!r} does not give each id; list the ids")
            )
    yield from entries


def _records(value: Any, variant: Variant) -> Any:
    """A table that pandas has split into "columns" and "data", with an object for each row."""
    names = [*map(text_of, _items(value.get("columns")))] if isinstance(value, dict) else []
    rows = _items(value.get("data")) if named_places(names, variant) else []
    if not rows or any(len(_items(row)) != len(names) for row in rows):
        return value
    records = [dict(zip(names, _items(row), strict=True)) for row in rows]
    return {key: records if key == "data" else value[key] for key in value if key != "columns"}


def read_json(found: Found, file: Json) -> None:
    entries = _entries(_records(file.value, found.variant), found)
    for place, (labels, value) in enumerate(entries, 1):
        _add(found, place, labels, value)


def _add(found: Found, place: int, labels: Labels, value: Any) -> None:
    if isinstance(value, dict):
        _add_object(found, place, labels, value)
    elif not isinstance(value, list):
        found.add_misshapen(place, labels, f"{text_of(value)[:20]!r} in place of a grid")
    elif _is_flat(value):
        _add_flat(found, place, labels, list(map(text_of, value)))
    else:
        _add_rows(found, place, labels, value)


def _add_object(found: Found, place: int, labels: Labels, card: dict[str, Any]) -> None:
    letters, keys = found.variant.letters, {tokens.plain(k).upper(): v for k, v in card.items()}
    grids = [item for item in card.values() if _kind(item, found) == _CARD]
    places = [] if grids else named_places(list(card), found.variant)
    for at, (key, item) in enumerate(card.items()):
        fields = item.items() if isinstance(item, dict) and key in _ABOUT else [(key, item)]
        for name, text in fields:
            if isinstance(text, str) and at not in places:
                name = name.casefold() if text is item else f"{key} {name}"
                labels[name] = text
                found.aside |= {name} - {"name", "title", "label"}
    columns = (item for key, item in keys.items() if _COLUMN_KEY.fullmatch(key))
    if found.variant.is_pooled and any(map(_items, columns)):
        raise found.at(place).error(WHICH_WAY)
    if letters and all(isinstance(keys.get(letter), list) for letter in letters):
        _add_rows(found, place, labels, [keys[letter] for letter in letters])
    elif len(grids) == 1:
        _add(found, place, labels, grids[0])
    elif places:
        check_names(found, place, list(card))
        cells = [*map(text_of, card.values()), ""]
        found.add(place, labels, [cells[at] for at in places])
    elif not grids and (rows := _keyed_rows(card)) and max(rows) - min(rows) < len(rows):
        _add_rows(found, place, labels, [rows[at] for at in sorted(rows)])
    else:
        found.add_misshapen(place, labels, "neither one grid nor a key for each row or column")


def _add_flat(found: Found, place: int, labels: Labels, cells: list[str]) -> None:
    variant, first = found.variant, tokens.code(cells[0]) if cells else 0
    sizes = sorted({variant.slots, variant.size})
    # A first cell that could be the card's own may be a number too many, unless it counts.
    counts = first in (place, place - 1) and len(found.labels.get("1", ())) == place - 1
    is_id = counts or variant.column_of.get(first) != 0
    if is_id and len(cells) - 1 in sizes and len(cells) not in sizes and not labels:
        labels = {"1": cells.pop(0)}
    if len(cells) == variant.slots and variant.centre is not None:
        cells.insert(variant.centre, "")
    if len(cells) in sizes and variant.is_pooled:
        raise found.at(place).error(WHICH_WAY)
    if len(cells) in sizes:
        return found.add_either_way(place, labels, cells)
    found.add_misshapen(place, labels, f"{len(cells)} numbers, not {' or '.join(map(str, sizes))}")


def _add_rows(found: Found, place: int, labels: Labels, value: list[Any]) -> None:
    variant = found.variant
    height, width = variant.rows, variant.columns
    rows = [[c if isinstance(c, str) else _cell(c) for c in _items(row)] for row in value]
    if rows and variant.letters and [cell.upper() for cell in rows[0]] == list(variant.letters):
        del rows[0]
    if variant.is_ticket and [*map(len, rows)] == [height] * width:
        rows = [list(row) for row in zip(*rows, strict=True)]
    if len(rows) != height:
        return found.add_misshapen(place, labels, f"{counted(len(rows), 'row')}, not {height}")
    if variant.is_ticket and max(map(len, rows)) < width - 2:
        width = variant.width
    if variant.centre is not None and len(rows[height // 2]) == width - 1:
        rows[height // 2].insert(width // 2, "")
    for at, row in enumerate(rows):
        if len(row) != width:
            return found.add_misshapen(place, labels, row_fault(at, row, width))
    found.add_either_way(place, labels, [cell for row in rows for cell in row])
