"""Confidence intervals: their arguments, on the way to the core."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import _core
from .._base import checks
from .._errors import BingoError


def check_name(name: str, known: Sequence[str]) -> None:
    if checks.text(name, "name") not in known:
        raise BingoError(f"there is no interval for {name!r}; try {', '.join(known)}")


def deviate(level: float = 0.95) -> float:
    """The normal deviate of a level: 1.96 for 0.95."""
    from statistics import NormalDist

    if not 0 < (level := checks.real(level, "level")) < 1:
        raise BingoError(f"level must be between 0 and 1, not {level}")
    return -NormalDist().inv_cdf((1 - level) / 2)


def of_share(share: Any, samples: int, z: float) -> tuple[Any, Any]:
    """Two numbers for a number, and two arrays for an array."""
    low, high = _core.share_intervals(np.atleast_1d(share), samples, z)
    return (low, high) if np.ndim(share) else (float(low[0]), float(high[0]))


def of_count(
    mean: float, deviation: float, samples: int, ends: tuple[int, int], z: float
) -> tuple[float, float]:
    """For the mean of a count, whose values not yet seen are taken to be one away."""
    return _core.mean_interval(mean, deviation, samples, ends, (1, 1), z)
