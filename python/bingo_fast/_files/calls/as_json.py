"""Calls as JSON: a list, alone or under "calls" or "balls".

Other keys must be those that we write, or "title", "name" or "date".
"""

from typing import Any

from ..._base.text import listed
from ..._base.variant import Variant, variant_in_file
from ..._errors import Place, spelt
from ..cells import plain
from ..decode import text_of
from ..rows import Sheet, quoted, table_of_objects
from .balls import check_titles

_LISTS = ("calls", "clues", "words", "winners")
_TITLES = ("title", "name", "date")
_VALUES = ("seed", "game", "variant", *_TITLES)


def list_in(
    value: Any, name: str, keys: list[str], column: str | None, variant: Variant
) -> tuple[list[Any], str | None]:
    """The list of the calls and its key: the `column`, or else the first of the `keys`."""
    if isinstance(value, list):
        return value, None
    members = value if isinstance(value, dict) else {}
    given = {plain(key): key for key in members}
    is_chosen = column is not None and plain(column) in given
    key = next((given[k] for k in ([plain(column or "")] if is_chosen else keys) if k in given), "")
    if not isinstance(members.get(key), list):
        has = f"; the keys are {listed([*map(quoted, members)], 5)}" if members else ""
        cause = f"no list of calls is under {quoted(key or column or keys[0])}{has}"
        advice = f"if one of them has the calls, name it with {spelt('column')}" if has else ""
        raise Place(name).error(cause, option="column" if has else None, advice=advice)
    for other in () if is_chosen else members:
        if other != key:
            _check_key(name, other, members[other], members[key], key, variant)
    return members[key], plain(key)


def _check_key(name: str, key: str, value: Any, calls: Any, taken: str, variant: Variant) -> None:
    allowed = _LISTS if isinstance(value, list | dict) else _VALUES
    if plain(key) not in allowed or plain(key) == plain(taken):
        cause = f"the key {quoted(key)} is left over, beside the calls under {taken!r}"
        advice = f'remove it, or if all the calls stand, give column="{taken}" (--calls-column)'
        raise Place(name).error(cause, option="column", advice=advice)
    if plain(key) in _TITLES:
        check_titles(Sheet(name, []), [(0, [text_of(value)])])
    said = variant_in_file(text_of(value)) if plain(key) == "variant" else None
    if said and said.balls != variant.balls:
        raise Place(name).error(f"these are {said.title} calls, but the cards are {variant.title}")
    if plain(key) in ("calls", "words", "clues") and len(value) != len(calls):
        raise Place(name).error(f"the lists {quoted(key)} and {taken!r} differ in their length")


def objects_in(items: list[Any], name: str) -> Sheet | None:
    """The table of a list of objects."""
    for at, item in enumerate(items, 1):
        keys = item if isinstance(item, dict) else {}
        if any(plain(key) in ("calls", "balls") and isinstance(keys[key], list) for key in keys):
            cause = "this item is a whole game, and not a call; keep one game's list in a log"
            raise Place(name, at, "item").error(cause)
    return table_of_objects(items, name) if any(isinstance(it, dict) for it in items) else None


def texts_in(items: list[Any]) -> list[tuple[int, str]]:
    """Each item of any other list, with its place."""
    return [(at, "null" if it is None else text_of(it).strip()) for at, it in enumerate(items, 1)]
