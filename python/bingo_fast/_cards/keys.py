"""What picks cards out of a set: their ids, and their places."""

from itertools import islice
from typing import Any

import numpy as np

from .._base import checks
from .._base.checks import NDArray
from .._base.text import counted
from .._errors import BingoError

_LARGEST_START = 10**18


def places_in(key: Any, count: int) -> NDArray[Any]:
    """From a list of places, which may count from the end, or a boolean for each card."""
    checks.check_unmasked(key, "the index")
    is_mask = np.asarray(key).dtype == bool
    chosen = np.asarray(key) if is_mask else checks.integer_array(key, "the index")
    if chosen.ndim != 1 or (is_mask and len(chosen) != count):
        raise IndexError(f"an index is a list of places, or a boolean for each of {count:,} cards")
    if is_mask:
        return np.flatnonzero(chosen)
    if ((chosen < -count) | (chosen >= count)).any():
        raise IndexError(f"the index is outside a set of {counted(count, 'card')}")
    return chosen.astype(np.int64) % max(count, 1)


def id_of(value: object) -> str:
    if isinstance(value, str):
        return str(value)
    try:
        return str(checks.bounded(value, "a numeric id", -(10**29), 10**29))
    except TypeError:
        raise checks.wrong_type("an id", "text or an integer", value) from None


def ids_of(values: object, count: int) -> tuple[str, ...] | range:
    """A range that counts up stays one, since its text would take more memory than the cards."""
    start = values.start if isinstance(values, range) else -1
    if 0 <= start <= _LARGEST_START and values == (counting := range(start, start + count)):
        return counting
    ids = tuple(map(id_of, islice(checks.iterable(values, "ids"), count + 1)))
    if len(ids) != count:
        found = "more" if len(ids) > count else f"{len(ids):,}"
        raise BingoError(f"{counted(count, 'card')} need as many ids, not {found}")
    return ids


def digits_of(card_id: str) -> str | None:
    """The number that an id spells, without leading zeros."""
    digits = card_id.strip()
    return digits.lstrip("0") if digits.isdecimal() else None
