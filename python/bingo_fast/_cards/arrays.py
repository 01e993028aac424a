"""Cards as users hold them in Python, turned into bytes for the core."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import NDArray
from .._base.text import printable
from .._base.variant import NAMED, USUAL, Variant, agreed, variant_of
from .._errors import BingoError, Place, bad_cards
from .card import BingoCard, numbered_centre, numbers_of

Integers: TypeAlias = NDArray[np.integer[Any]]


def card_array(cards: Any, variant: object) -> tuple[Integers, Variant]:
    """A list of numbers or a grid for each card, and their variant."""
    known = None
    if not hasattr(cards, "__array__"):
        if isinstance(cards, Sequence) and cards:
            checks.card_count(len(cards))
        items = list(islice(checks.iterable(cards, "cards"), _core.MAX_CARDS + 1))
        for name in dict.fromkeys(c.variant for c in items if isinstance(c, BingoCard)):
            known = known or variant_of(name)
            known.check_same("one card", variant_of(name), "another")
        cards = [list(numbers_of(c)) if isinstance(c, BingoCard) else c for c in items]
    elif np.ndim(cards):
        checks.card_count(len(cards))
    array = checks.integer_array(cards, "cards")
    if array.ndim:
        checks.card_count(len(array))
    kind = agreed(variant, known, "the cards") if known or variant is not None else _told(array)
    centres = _centres(array) if variant is None and kind is USUAL else None
    if centres is not None and centres.all():
        raise numbered_centre("every card", int(array.max()))
    if not _fits(array, kind):
        wanted = f"(n, {kind.slots}) or (n, {kind.rows}, {kind.columns})"
        other = _told(array)
        hint = f", which is that of {other.title}" if _fits(array, other) else ""
        cause = f"must have the shape {wanted}, not {array.shape}{hint}"
        raise BingoError(f"{kind.title} cards {cause}")
    return array, kind


def _fits(array: Integers, kind: Variant) -> bool:
    return array.shape[1:] in ((kind.slots,), (kind.rows, kind.columns))


def _told(array: Integers) -> Variant:
    """The variant that the shape shows. A centre is free unless each has a ball of N."""
    if (centres := _centres(array)) is None:
        return next((kind for kind in NAMED.values() if _fits(array, kind)), USUAL)
    is_numbered = np.isin(centres, USUAL.column_balls[USUAL.columns // 2]).all()
    return variant_of("75-no-free") if is_numbered else USUAL


def _centres(array: Integers) -> Integers | None:
    """Those of cards that have all the cells of a 5 x 5 grid."""
    if array.shape[1:] not in ((USUAL.rows, USUAL.columns), (USUAL.size,)):
        return None
    return array.reshape(len(array), -1)[:, USUAL.centre]


def valid_bytes(array: Integers, kind: Variant, labels: Sequence[str] | range) -> bytes:
    """A byte for each number. A value that would wrap is named as it was given."""
    values, is_grids = array.reshape(len(array), -1), array.ndim == 3
    unfit = (values < 0) | (values > kind.largest)
    data = np.where(unfit, 0, values).astype(np.uint8).tobytes()
    data, faults = kind.numbers_in(data) if is_grids else (data, _core.faults(data, kind.name))
    for at in np.flatnonzero(unfit.any(axis=1)).tolist():
        places = np.flatnonzero(unfit[at]).tolist()
        faults[at] = ", ".join(_no_ball(kind, values[at, k], k, array.ndim) for k in places)
    if faults:
        cards = {at: Place(card=printable(str(labels[at])), noun=kind.noun) for at in faults}
        raise bad_cards([(cards[at], f"has {fault}") for at, fault in faults.items()])
    return data


def _no_ball(kind: Variant, value: object, place: int, dimensions: int) -> str:
    if dimensions == 2:
        return kind.no_ball(value, place)
    if place in kind.slot_bits and not kind.is_ticket:
        return kind.no_ball(value, kind.slot_bits.index(place))
    return f"{value} in row {place // kind.columns + 1}, not a ball"
