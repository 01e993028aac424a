"""Confidence intervals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import TYPE_CHECKING

import numpy as np

from .._base import checks
from .._errors import BingoError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

FEW_GAMES = 30


def checked_level(name: str, known: Sequence[str], level: float) -> float:
    """The level of an interval, if there is one of this name."""
    if checks.text(name, "name") not in known:
        raise BingoError(f"there is no interval for {name!r}; try {', '.join(known)}")
    if not 0 < (level := checks.real(level, "level")) < 1:
        raise BingoError(f"level must be between 0 and 1, not {level}")
    return level


def _z(level: float) -> float:
    return -NormalDist().inv_cdf((1 - level) / 2)


def proportion(
    share: ArrayLike, games: int, level: float
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Wilson's interval with the continuity correction, which bounds an unseen event too.

    It is conservative for the mean of anything from 0 to 1, such as a card's share of a prize.
    """
    z, n = _z(level), float(games)

    def bound(side: int) -> NDArray[np.float64]:
        p = np.clip(np.asarray(share, np.float64) + side / (2 * n), 0, 1)
        spread = z * np.sqrt(p * (1 - p) / n + (z / (2 * n)) ** 2)
        edge = np.clip((p + z * z / (2 * n) + side * spread) / (1 + z * z / n), 0, 1)
        return np.where(p == (side > 0), p, edge)

    return bound(-1), bound(1)


def mean(
    value: float,
    deviation: float,
    games: int,
    level: float,
    ends: tuple[float, float],
    step: float = 1,
) -> tuple[float, float]:
    """The normal interval for the mean of something that lies between two ends.

    A term in 1 / games allows for skew, and for values not yet seen that are a `step` away. A
    handful of games says too little about the spread, and gets the whole range.
    """
    least, most = map(float, ends)
    if games < FEW_GAMES:
        return least, most
    z = _z(level)
    margin = z * deviation / math.sqrt(games) + z * z * max(deviation, step) / games
    return max(least, value - margin), min(most, value + margin)
