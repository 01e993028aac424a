"""Cards in JSON: a list of grids, flat lists or objects, or one flat list of all their cells.

They may be under one key, keyed by id, or in JSON Lines. An object has a grid, a key for each row,
or the keys B I N G O or B1 to O5.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ..._base.text import counted, listed
from ..._base.variant import Variant
from ..._errors import Place, placed
from ..cells import plain
from ..decode import text_of
from .found import WHICH_WAY, Card, Labels, card_of_rows
from .names import named_cells

Entry = tuple[Labels, Any]
"""A card, and the labels that it has from outside."""
Entries = Callable[[], Iterator[Entry]]

_ROW_NAMES = {"top": 1, "middle": 2, "bottom": 3}


def entries_in(value: Any, variant: Variant, place: Place) -> list[Entries]:
    """The ways in which a value may hold cards. Beside one key of cards, others are titles."""
    ways = _ways(value, variant)
    if _is_keyed_by_id(value, variant):
        return ways
    lists = _nested(value) if isinstance(value, dict) else {}
    holders = [key for key, item in lists.items() if isinstance(item, list) or _nested(item)]
    for key in holders[:10] if isinstance(value, dict) else ():
        beside = [other for other in holders if other != key]
        ways += [partial(_alone, way, key, beside, place) for way in _ways(value[key], variant)]
    return ways


def _ways(value: Any, variant: Variant) -> list[Entries]:
    def one() -> Iterator[Entry]:
        yield {}, value

    def items() -> Iterator[Entry]:
        return (({}, item) for item in value)

    def with_ids_first() -> Iterator[Entry]:
        for item in value:
            yield ({"id": text_of(item[0])}, item[1:]) if _is_flat(item) else ({}, item)

    def by_id() -> Iterator[Entry]:
        return (({"key": key}, item) for key, item in value.items())

    def all_cells(size: int) -> Iterator[Entry]:
        return (({}, value[at : at + size]) for at in range(0, len(value), size))

    if isinstance(value, dict):
        if _is_keyed_by_id(value, variant):
            return [by_id]
        return [by_id, one] if len(value) > 1 else [one]
    if _is_flat(value):
        return [partial(all_cells, size) for size in sorted({variant.size, variant.slots})]
    return [items, with_ids_first, one] if isinstance(value, list) else []


def _is_keyed_by_id(value: Any, variant: Variant) -> bool:
    """As in {"7": ...}. The keys of one card's rows have digits too, but hold only a row."""
    if not isinstance(value, dict) or not all(re.search(r"\d", key) for key in value):
        return False
    longest = max(variant.rows, variant.columns)
    return any(not _is_flat(item) or len(item) > longest for item in _nested(value).values())


def _alone(way: Entries, key: str, beside: list[str], place: Place) -> Iterator[Entry]:
    yield from way()
    if beside:
        cause = f"the key {beside[0][:40]!r} is left over, beside the cards under {key[:40]!r}"
        raise place.error(f"{cause}; remove it, or move what it has into the cards' list")


def cards_in_json(entries: Entries, variant: Variant, place: Place) -> Iterator[Card]:
    for item, (labels, value) in enumerate(entries(), 1):
        card, is_flat = _card(Card(item, labels, []), value, variant, place)
        yield card
        if is_flat and variant.is_pooled and not card.fault:
            raise place._replace(line=item).error(WHICH_WAY)


def _card(card: Card, value: Any, variant: Variant, place: Place) -> tuple[Card, bool]:
    """And whether nothing shows if its cells run by row or by column."""
    is_by_column = False
    while isinstance(value, dict):
        inner = _nested(value)
        with placed(place._replace(line=card.line)):
            named = None if inner else named_cells(tuple(value))
        places = named.places if named and named.suits(variant) else []
        for at, (key, item) in enumerate(value.items()):
            if key not in inner and at not in places:
                card.labels[key.casefold()] = text_of(item)
        if places:
            texts = [*map(text_of, value.values())]
            return card._replace(cells=[texts[at] for at in places]), False
        is_by_column |= any(key.lower().startswith(("col", "bycol")) for key in inner)
        if len(inner) == 1:
            (value,) = inner.values()
        elif not inner:
            return _misshapen(card, "no grid", variant), False
        elif (value := _keyed_rows(inner, variant)) is None:
            keys = listed([repr(key[:20]) for key in inner], 5)
            card = card._replace(fault=card.fault or f"lists under {keys}, and not one grid")
            value = max(inner.values(), key=_count_of_numbers)  # It may yet show the variant.
    if _is_flat(value):
        return _flat(card, [*map(text_of, value)], variant), True
    if not isinstance(value, list) or not all(map(_is_flat, value)):
        return _misshapen(card, f"{text_of(value)[:20]!r} in place of a grid", variant), False
    return _grid(card, [[*map(text_of, row)] for row in value], variant), is_by_column


def _count_of_numbers(value: Any) -> int:
    rows = [row if isinstance(row, list) else [row] for row in value]
    return len({cell for row in rows for cell in map(text_of, row) if cell.isdigit()})


def _keyed_rows(lists: dict[str, Any], variant: Variant) -> list[Any] | None:
    """The lists of a card that has a key for each row, or for each of B I N G O, in order."""
    places = {key: _place_of(plain(key), variant) for key in lists}
    order = sorted(places.values())
    if not order or order[0] < 0 or order != [*range(order[0], order[0] + len(order))]:
        return None
    return [lists[key] for key in sorted(places, key=places.__getitem__)]


def _place_of(key: str, variant: Variant) -> int:
    if key.upper() in variant.letters:
        return variant.letters.index(key.upper())
    number = re.search("[0-9]{1,3}", key)
    return int(number[0]) if number else _ROW_NAMES.get(key.removesuffix("row"), -1)


def _flat(card: Card, cells: list[str], variant: Variant) -> Card:
    if len(cells) in (variant.slots, variant.size):
        return card._replace(cells=cells)
    sizes = " or ".join(map(str, sorted({variant.slots, variant.size})))
    size = variant.slots if len(cells) < variant.slots + 2 else variant.size
    fault = f"{counted(len(cells), 'number')}, not {sizes}"
    return card._replace(cells=(cells + [""] * size)[:size], fault=fault)


def _grid(card: Card, rows: list[list[str]], variant: Variant) -> Card:
    """A square one may have a list for each column. Its reading is then a turned one."""
    if variant.is_ticket and [*map(len, rows)] == [variant.rows] * variant.columns:
        rows = [list(row) for row in zip(*rows, strict=True)]
    width = variant.columns
    if variant.is_ticket and max(map(len, rows), default=0) < width - 2:
        width = variant.width
    if len(rows) != variant.rows:
        padded = (rows + [[]] * variant.rows)[: variant.rows]
        card = card_of_rows(card.line, card.labels, padded, width)
        return card._replace(fault=f"{counted(len(rows), 'row')}, not {variant.rows}")
    if variant.centre is not None and len(middle := rows[len(rows) // 2]) == width - 1:
        middle.insert(width // 2, "")
    found = card_of_rows(card.line, card.labels, rows, width)
    return found._replace(fault=card.fault) if card.fault else found


def _misshapen(card: Card, fault: str, variant: Variant) -> Card:
    return card._replace(cells=[""] * variant.size, fault=fault)


def _is_flat(value: Any) -> bool:
    """Its first and last items tell. A list between them is no ball, and so a fault."""
    ends = (value[0], value[-1]) if isinstance(value, list) and value else ([],)
    return not any(isinstance(item, list | dict) for item in ends)


def _nested(members: dict[str, Any]) -> dict[str, Any]:
    return {key: item for key, item in members.items() if isinstance(item, list | dict)}
