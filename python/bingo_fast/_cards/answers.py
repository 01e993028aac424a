"""What the cards of a set do in one draw or in many. The core fills arrays that are made here."""

from typing import Any

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import NDArray
from .._base.memory import check_room, machine_bytes, room_for, too_large
from .._base.variant import variant_of
from .._errors import BingoError

Draws = NDArray[np.integer[Any]]
"""As `given_draws` gives them."""

_BYTES_IN_A_ROW = 80  # Of a table of winners, and of the list that it is made from.


def win_calls(
    cards: _core.Cards, draws: Draws, shapes: _core.Shapes, threads: object
) -> NDArray[np.int16]:
    return _for_each_card(cards, draws, None, shapes, threads)


def min_to_win(
    cards: _core.Cards, draws: Draws, upto: Any, shapes: _core.Shapes, threads: object
) -> NDArray[np.int16]:
    if draws.ndim == 2:
        return _for_each_card(
            cards, draws, draws.shape[1] if upto is None else upto, shapes, threads
        )
    checks.threads(threads)
    # One list of balls may have some twice.
    called = draws if upto is None else draws[: _first_calls(upto, len(draws))]
    return cards.min_to_win(checks.integers(called.tolist(), "called"), shapes)


def _for_each_card(
    cards: _core.Cards, draws: Draws, upto: Any, shapes: _core.Shapes, threads: object
) -> NDArray[np.int16]:
    rows, most_threads = np.atleast_2d(draws), checks.threads(threads)
    what = f"the answers for {len(rows):,} draws and {len(cards):,} cards"
    answers = room_for((*draws.shape[:-1], len(cards)), np.int16, what)
    each_upto = None if upto is None else _for_each_draw(upto, *rows.shape)
    _core.fill_answers(cards, rows, each_upto, shapes, most_threads, answers.reshape(-1))
    return answers


def _first_calls(upto: object, calls: int) -> int:
    return checks.count(upto, "upto", 0, calls, f"{calls} calls given")


def _for_each_draw(upto: Any, draws: int, calls: int) -> NDArray[np.uint8]:
    """Draws with more calls than a byte holds are bad, and the core says so."""
    checks.check_unmasked(upto, "upto")
    if np.ndim(upto) == 0:
        return np.full(draws, min(_first_calls(upto, calls), 255), np.uint8)
    if (each := np.asarray(upto)).dtype.kind != "f":
        each = checks.integer_array(upto, "upto")
    if each.shape != (draws,):
        wanted = f"one number, or one for each of the {draws:,} draws"
        raise BingoError(f"upto must be {wanted}, not of the shape {each.shape}")
    is_whole = each == each.round() if each.dtype.kind == "f" else True
    if not (fits := (each >= 0) & (each <= calls) & is_whole).all():
        row = fits.argmin()
        wanted = f"a whole number from 0 to the {calls} calls given"
        raise BingoError(f"upto must be {wanted}, not {each[row]} (row {row}, counted from 0)")
    return each.astype(np.uint8)


def winners(
    cards: _core.Cards, draws: Draws, shapes: _core.Shapes, places: object, threads: object
) -> dict[str, NDArray[np.int64]]:
    """All the columns that are numbers."""
    rows, most_threads = np.atleast_2d(draws), checks.threads(threads)
    what = f"the winners of {len(rows):,} draws"
    if rows.shape[1] == variant_of(cards.variant).balls:  # Then each has a winner.
        check_room(len(rows) * _BYTES_IN_A_ROW, what)
    wanted, most = checks.count(places, "places", 1), machine_bytes() // _BYTES_IN_A_ROW
    try:
        found = _core.Winners(cards, rows, shapes, wanted, most, most_threads)
    except MemoryError:
        raise too_large(what) from None
    columns = room_for((len(found.COLUMNS), len(found)), np.int64, what)
    found.fill(most_threads, columns)
    return dict(zip(found.COLUMNS, columns, strict=True))
