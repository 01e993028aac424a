"""Draws: those of a seed, and those that users give."""

from typing import Any

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import Integer, NDArray
from .._base.variant import USUAL, Variant, VariantName, variant_of
from .._errors import BingoError

_FEWEST_TO_TELL = 80
"""With so many balls, under one draw in 24 million begins with just the first 75."""


def draw(seed: Integer, game: Integer = 0, *, variant: VariantName = "75") -> NDArray[np.int16]:
    """The balls of one game of one seed, in the order they are called."""
    game = checks.bounded(game, "game", 0, _core.MAX_GAMES - 1, "10^15 games, counted from 0")
    balls = _core.draw(checks.seed(seed), game, variant_of(variant).name)
    return np.frombuffer(balls, np.uint8).astype(np.int16)


def check_not_for_75(draws: NDArray[Any], variant: Variant) -> None:
    """`draw` gives 75 balls unless it is told the variant, and then some cards can never win."""
    if variant.balls < _FEWEST_TO_TELL or draws.shape[-1] != USUAL.balls or not draws.size:
        return
    first = draws.reshape(-1, USUAL.balls)[0].tolist()
    if first != sorted(first) == [*USUAL.column_of] and draws.max() == USUAL.balls:
        raise BingoError(
            f"this is a whole draw of 75 balls, but {variant.title} has {variant.balls}; take it "
            "from cards.draw(seed, game), or give the `calls` command the file of cards"
        )
