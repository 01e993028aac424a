"""Confidence intervals."""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_FEW_GAMES = 30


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
    value: float, deviation: float, games: int, level: float, most: int
) -> tuple[float, float]:
    """The normal interval for the mean of a count from 1 to `most`.

    A term in 1 / games allows for skew and for values not yet seen. A handful of games says too
    little about the spread, and gets the whole range.
    """
    if games < _FEW_GAMES:
        return 1.0, float(most)
    z = _z(level)
    margin = z * deviation / math.sqrt(games) + z * z * max(deviation, 1) / games
    return max(1.0, value - margin), min(float(most), value + margin)
