"""What exact odds, estimates and simulations have in common."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import Count, NDArray
from .._cards.pattern import Pattern
from .._errors import BingoError
from .._report.report import Report, Reported
from .report import Source, chart_of, heading, mean_calls, report_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

Array = TypeVar("Array", bound="NDArray[Any]")
Table: TypeAlias = "dict[str, NDArray[Any]]"


def quantile(values: NDArray[Any], cdf: NDArray[np.float64], q: ArrayLike) -> Any:
    """The first of the values at which a share `q` is reached."""
    return number_or_array(values[np.searchsorted(np.maximum.accumulate(cdf), checks.quantiles(q))])


def number_or_array(figures: Any) -> Any:
    """What was asked for one number is a plain number."""
    return figures if figures.ndim else figures.item()


def as_lists(table: Table) -> dict[str, list[Any]]:
    return {name: column.tolist() for name, column in table.items()}


def widened(kept: NDArray[np.signedinteger[Any]]) -> NDArray[np.int64]:
    """A value for each game is kept narrow, but users sum its squares, which would then wrap."""
    return read_only(kept.astype(np.int64))


def read_only(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view


class Result(Reported, ABC):
    """The length of a game and its winners, for some cards and a pattern."""

    is_exact: ClassVar[bool]
    """True for `Odds`, and False for an `Estimate` or a `Simulation`."""

    TABLES: ClassVar[tuple[str, ...]] = ("calls", "winners")
    """The names that `table` takes."""

    _EXPORTED: ClassVar[tuple[str, ...]] = (
        *("is_exact", "cards", "pattern", "mean_calls", "std_calls", "mean_winners"),
        *("tie_probability", "pmf", "cdf", "winners_pmf", "variant"),
    )

    def __init__(self, cards: int, pattern: Pattern) -> None:
        self._cards, self._pattern = cards, pattern

    @property
    def cards(self) -> int:
        """The number of cards in each game."""
        return self._cards

    @property
    def pattern(self) -> Pattern:
        """What wins."""
        return self._pattern

    @property
    def variant(self) -> str:
        """The name of the variant that is played."""
        return self._pattern.variant

    @property
    @abstractmethod
    def pmf(self) -> NDArray[np.float64]:
        """The chance that the game ends on each call, indexed by the call."""

    @property
    @abstractmethod
    def cdf(self) -> NDArray[np.float64]:
        """The chance of a winner within each number of calls."""

    @property
    @abstractmethod
    def winners_pmf(self) -> NDArray[np.float64]:
        """The chance of each number of winning cards. It ends at the last that has any."""

    @property
    @abstractmethod
    def mean_winners(self) -> float:
        """The mean number of cards that win on the deciding call."""

    @property
    @abstractmethod
    def tie_probability(self) -> float:
        """The chance that more than one card wins on the deciding call."""

    @property
    def mean_calls(self) -> float:
        """The mean length of a game."""
        return moments(self.pmf)[0]

    @property
    def std_calls(self) -> float:
        """The standard deviation of the length of a game."""
        return moments(self.pmf)[1]

    def quantile(self, q: ArrayLike) -> Any:
        """The first call by which a share `q` of the games has ended. An array gives an array."""
        cdf = self.cdf[1:]
        return quantile(np.arange(1, len(cdf) + 1), cdf, q)

    def expected_payout(
        self, prize: float, *, minimum: float = 0, round_up_to: float | None = None
    ) -> float:
        """The mean total paid when the winning cards split a prize.

        Each share is rounded up to a multiple of `round_up_to`, and is at least `minimum`.
        """
        prize, minimum = checks.real(prize, "prize"), checks.real(minimum, "minimum")
        unit = None if round_up_to is None else checks.real(round_up_to, "round_up_to")
        if unit == 0:
            raise BingoError("round_up_to must be more than 0")
        chances = self.winners_pmf[1:]
        return math.fsum(chances * _core.payouts(prize, minimum, unit, len(chances)))

    def table(self, name: str) -> Table:
        """Equally long columns, as `pandas.DataFrame` takes them.

        There are "calls" and "winners", and for a `Simulation` also "cards" and "games".
        """
        checks.table_name(name, self.TABLES)
        return {key: column.copy() for key, column in self._table(name).items()}

    def _table(self, name: str) -> Table:
        if name == "calls":
            return {"call": np.arange(len(self.pmf)), "pmf": self.pmf, "cdf": self.cdf}
        return {"winners": np.arange(len(self.winners_pmf)), "pmf": self.winners_pmf}

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names."""
        data = {name: getattr(self, name) for name in self._EXPORTED}
        data["pattern"] = self.pattern.spelling
        return {name: v.tolist() if isinstance(v, np.ndarray) else v for name, v in data.items()}

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the length of the game with matplotlib, and return the axes."""
        from .._report.plot import draw

        return draw(chart_of([self]), ax)

    def report(
        self, *others: Result, within: Iterable[Count] = (), held: Count | None = None
    ) -> Report:
        """Its figures and a chart, beside those of any other odds, estimates or runs.

        `within` adds the chance of a win by each of these calls. `held` adds the odds of a player
        with so many of the cards, and needs exact odds.
        """
        results = [self, *checks.all_of(Result, others, "Odds, an Estimate or a Simulation")]
        calls = [checks.count(each, "within", 1) for each in checks.short_list(within, "within")]
        holding = None if held is None else checks.card_count(held, "held")
        return report_of(results, [result._source() for result in results], calls, holding)

    @abstractmethod
    def _source(self) -> Source: ...

    def __repr__(self) -> str:
        about = heading(self, self._source())
        return f"<{type(self).__name__}. {about}. Mean calls {mean_calls(self)}>"


def moments(pmf: NDArray[np.float64]) -> tuple[float, float]:
    """The mean and standard deviation of a distribution over 0, 1, 2 and so on."""
    values = np.arange(len(pmf))
    mean = math.fsum(pmf * values)
    return mean, math.sqrt(math.fsum(pmf * (values - mean) ** 2))
