"""Odds that are estimated to a precision."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias, overload

import numpy as np

from .. import _core
from .._base.checks import NDArray
from .._cards.pattern import Pattern
from .._pickles import kind_of, rebuilt
from . import intervals
from .report import Source
from .result import Result, Table, read_only

Figure: TypeAlias = tuple[float, float, int, tuple[float, float], tuple[float, float]]
"""A value, and then all else that the core needs for its interval."""

_MEANS = ("mean_calls", "mean_winners", "tie_probability")
_INTERVALS = (*_MEANS, "cdf")


class Question(NamedTuple):
    cards: int
    is_fixed: bool
    pattern: Pattern
    seed: int
    precision: float


class Estimate(Result):
    """Figures for any cards, each with a margin. `estimate` makes them."""

    is_exact = False

    _EXPORTED = (*Result._EXPORTED, "seed", "precision")

    def __init__(
        self,
        question: Question,
        cdf: Sequence[Figure],
        means: Sequence[Figure],
        winners_pmf: NDArray[np.float64],
    ) -> None:
        super().__init__(question.cards, question.pattern)
        self._question, self._cdf, self._winners_pmf = question, list(cdf), winners_pmf
        self._means = dict(zip(_MEANS, means, strict=True))

    @classmethod
    def _of(cls, question: Any, cdf: Any, means: Any, winners_pmf: Any) -> Estimate:
        return cls(Question(*question), cdf, means, np.array(winners_pmf))

    def _state(self) -> tuple[Any, ...]:
        means = list(self._means.values())
        return tuple(self._question), self._cdf, means, self._winners_pmf.tolist()

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilt, (kind_of(self), *self._state())

    @property
    def seed(self) -> int:
        """The seed that was given or picked."""
        return self._question.seed

    @property
    def precision(self) -> float:
        """No entry of `cdf` has a 95% margin over this part of itself."""
        return self._question.precision

    @property
    def pmf(self) -> NDArray[np.float64]:
        return read_only(np.diff(self.cdf, prepend=0))

    @property
    def cdf(self) -> NDArray[np.float64]:
        return read_only(np.array([value for value, *_ in self._cdf]))

    @property
    def winners_pmf(self) -> NDArray[np.float64]:
        return read_only(self._winners_pmf)

    @property
    def mean_winners(self) -> float:
        return self._means["mean_winners"][0]

    @property
    def tie_probability(self) -> float:
        return self._means["tie_probability"][0]

    @overload
    def interval(
        self, name: Literal["cdf"], level: float = 0.95
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...
    @overload
    def interval(
        self, name: Literal["mean_calls", "mean_winners", "tie_probability"], level: float = 0.95
    ) -> tuple[float, float]: ...
    @overload
    def interval(self, name: str, level: float = 0.95) -> tuple[Any, Any]: ...
    def interval(self, name: str, level: float = 0.95) -> tuple[Any, Any]:
        """The low and high ends of a confidence interval, in the units of the named attribute.

        That is `mean_calls`, `mean_winners`, `tie_probability` or `cdf`, entry by entry.
        """
        intervals.check_name(name, _INTERVALS)
        z = intervals.deviate(level)
        return (
            cdf_interval(self, z) if name == "cdf" else _core.figure_interval(self._means[name], z)
        )

    def _table(self, name: str) -> Table:
        if name != "calls":
            return super()._table(name)
        low, high = self.interval("cdf")
        return super()._table(name) | {"cdf_low": low, "cdf_high": high}

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names, with 95% intervals as `cdf_low` and so on."""
        data = super().to_dict()
        for name in _INTERVALS:
            data[f"{name}_low"], data[f"{name}_high"] = np.array(self.interval(name)).tolist()
        return data

    def _source(self) -> Source:
        method = f"Estimated to {self.precision * 100:.3g}% (95% margins)"
        return Source(method, "fixed" if self._question.is_fixed else "random", self.seed)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Estimate):
            return NotImplemented
        return self._state() == other._state()

    def __hash__(self) -> int:
        return hash(self._question)


def cdf_interval(result: Estimate, z: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For a normal deviate in place of a level."""
    low, high = zip(*(_core.figure_interval(chance, z) for chance in result._cdf), strict=True)
    return np.array(low), np.array(high)
