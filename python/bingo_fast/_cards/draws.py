"""Draws: those of a seed, and those that users give."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import Count, Integer, NDArray
from .._base.memory import room_for
from .._base.variant import USUAL, Variant, VariantName, variant_of
from .._base.words import Words
from .._errors import BingoError, Place, placed

_MOST_LISTED = 10**7
_FEWEST_TO_TELL = 80
"""With so many balls, under one draw in 24 million begins with just the first 75."""


def draw(
    seed: Integer,
    game: Count | range = 0,
    *,
    variant: VariantName = "75",
    threads: Count | None = None,
) -> NDArray[np.int16]:
    """The balls of one game of one seed, in the order they are called.

    A `range` of games gives a row for each. They are those that `simulate` plays with the seed.
    """
    seed, kind = checks.seed(seed), variant_of(variant)
    if not isinstance(game, range):
        number = _game(game)
        return draw(seed, range(number, number + 1), variant=kind.name, threads=threads).flatten()
    first, _ = (_game(game[0]), _game(game[-1])) if game else (0, 0)
    step = game.step if len(game) > 1 else 1
    draws = room_for((len(game), kind.balls), np.int16, f"{len(game):,} draws")
    _core.fill_draws(seed, (first, step), kind.name, checks.threads(threads), draws.reshape(-1))
    return draws


def _game(number: object) -> int:
    return checks.count(number, "game", 0, _core.MAX_GAMES - 1, "10^15 games, counted from 0")


def given_draws(
    given: Any, name: str, variant: Variant, words: Words | None, *, ordered: bool = True
) -> NDArray[np.integer[Any]]:
    """One draw or a row for each of many, as integers. The core checks that they are balls.

    An array of integers is used where it lies.
    """
    checks.check_unmasked(given, name)
    if not hasattr(given, "__array__"):
        draws = checks.integer_array(_listed(given, name, words, ordered=ordered), name)
    elif words and (texts := np.asarray(given)).dtype.kind in "OU":
        draws = checks.integer_array(_listed(texts.tolist(), name, words, ordered=ordered), name)
    else:
        draws = checks.integer_array(given, name, any_size=True)
    if draws.ndim not in (1, 2):
        raise BingoError(f"{name} must have 1 or 2 dimensions, not {draws.ndim}")
    if draws.ndim == 2 and draws.shape[1] == 1:
        cause = f"{name} has draws of one ball each, so it may be a column of one game's calls"
        raise BingoError(cause, advice="give those in one dimension, as with ravel()")
    _check_not_for_75(draws, variant)
    return np.require(draws, draws.dtype.newbyteorder("="), "A")


def _listed(given: object, name: str, words: Words | None, *, ordered: bool) -> list[Any]:
    """With each word turned into its ball."""
    items = list(islice(checks.iterable(given, name, ordered=ordered), _MOST_LISTED + 1))
    if len(items) > _MOST_LISTED:
        raise BingoError(f"{name} has over 10 million items; give many draws as an array")
    if not items or isinstance(items[0], str) or not isinstance(items[0], Iterable):
        balls = words.balls(items, may_repeat=not ordered) if words else items
        return checks.integers(balls, name)
    rows: list[Any] = items
    for at, row in enumerate(rows):
        if words or not isinstance(row, np.ndarray):
            with placed(Place(draw=at + 1)):
                calls = checks.short_list(row, f"each draw of {name}")
                rows[at] = words.balls(calls, may_repeat=False) if words else calls
        if len(rows[at]) != len(rows[0]):
            lengths = f"row {at} (counted from 0) has {len(rows[at])} calls, not {len(rows[0])}"
            raise BingoError(f"the rows of {name} differ in length: {lengths}")
    return rows


def _check_not_for_75(draws: NDArray[Any], variant: Variant) -> None:
    """`draw` gives 75 balls unless it is told the variant, and then some cards can never win."""
    if variant.balls < _FEWEST_TO_TELL or draws.shape[-1] != USUAL.balls or not draws.size:
        return
    first = np.atleast_2d(draws)[0].tolist()
    if first != sorted(first) == [*USUAL.column_of] and draws.max() == USUAL.balls:
        raise BingoError(
            f"this is a whole draw of 75 balls, but {variant.title} has {variant.balls}; take it "
            "from cards.draw(seed, game), or give the `calls` command the file of cards"
        )
