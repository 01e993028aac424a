"""The result of playing many nights."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import NDArray
from .._cards.pattern import Pattern, spelling_of
from .._errors import BingoError
from .._pickles import kind_of, rebuilt
from .._report.report import Report, Reported
from .._results import intervals
from .._results.estimate import Estimate
from .._results.odds import exact_odds, has_exact_odds
from .._results.result import Table, as_lists, moments, quantile, read_only
from .fields import night_of
from .jackpot import lives_of
from .played import (
    Played,
    grows,
    is_changing,
    lone_jackpot,
    mean_of,
    stage_table,
    unheld_jackpots,
    with_odds,
)
from .report_parts import mean_money

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .programme import Programme

_FIGURES = (
    *("cards", "nights", "seed", "takings", "mean_payout", "std_payout", "mean_profit"),
    *("loss_probability", "mean_calls", "is_exact", "variant", "long_run_profit"),
)
_INTERVALS = ("mean_payout", "mean_profit", "long_run_profit", "mean_calls", "loss_probability")


class Forecast(Reported):
    """Estimates for a whole night. `Programme.simulate` makes them."""

    is_exact: ClassVar[bool] = False
    TABLES: ClassVar[tuple[str, ...]] = ("payouts", "stages")
    """The names that `table` takes."""

    def __init__(
        self,
        programme: Programme,
        cards: int,
        is_fixed: bool,
        seed: int,
        tally: _core.NightTally,
        kept: tuple[NDArray[np.float64], NDArray[np.int32]] | None,
        estimate: Callable[[Pattern], Estimate | None],
    ) -> None:
        """`estimate` gives the odds of a pattern among these cards, once a jackpot needs them."""
        self._programme, self._cards, self._is_fixed = programme, cards, is_fixed
        self._seed, self._tally, self._kept = seed, tally, kept
        self._estimate = cache(estimate)

    @property
    def programme(self) -> Programme:
        """What was played."""
        return self._programme

    @property
    def variant(self) -> str:
        """The name of the programme's variant."""
        return self._programme.variant

    @property
    def cards(self) -> int:
        """The number of cards in each game."""
        return self._cards

    @property
    def nights(self) -> int:
        """The number of nights played."""
        return self._tally.nights()

    @property
    def seed(self) -> int:
        """The seed that was given or picked."""
        return self._seed

    @property
    def takings(self) -> float:
        """The price of all the cards."""
        return checks.hundredths(self._programme.price) * self._cards / 100

    @property
    def _budget(self) -> int:
        """The takings less the costs, in hundredths: the most that a night pays without a loss."""
        price, costs = self._programme.price, self._programme.costs
        return checks.hundredths(price) * self._cards - checks.hundredths(costs)

    @property
    def mean_payout(self) -> float:
        """The mean of all that a night pays its winners."""
        return self._tally.paid() / (100 * self.nights)

    @property
    def std_payout(self) -> float:
        """The standard deviation of a night's payout."""
        return self._tally.std_payout() / 100

    def payout_quantile(self, q: float) -> float:
        """The least payout that a share `q` of the nights does not pass."""
        payouts = self._payouts()
        return float(payouts["payout"][quantile(payouts["cdf"], q)])

    @property
    def mean_profit(self) -> float:
        """The mean of the takings less the costs and the payout."""
        return (self._budget * self.nights - self._tally.paid()) / (100 * self.nights)

    @property
    def long_run_profit(self) -> float:
        """The mean profit of a night over many weeks, in which the jackpots grow and fall."""
        return self._long_run(0)[0] if grows(self._programme) else self.mean_profit

    def _long_run(self, z: float) -> list[float]:
        """The profit with the jackpots' odds as they are, and at either end of their margins."""
        if not has_long_run(self._programme):
            cause = "a jackpot shares its stage with another, or grows by a share of the sales"
            raise BingoError(f"{cause}; `season` gives the profit over many weeks")
        stages = (
            lives_of(each.odds, z) if each.odds and is_changing(each.stage) else [None] * 3
            for each in self._played
        )
        night, cases = night_of(self._programme), zip(*stages, strict=True)
        payouts = (self._tally.long_run_payout(night, self._cards, lives) for lives in cases)
        return [(self._budget - payout) / 100 for payout in payouts]

    @property
    def loss_probability(self) -> float:
        """The chance of a night whose profit is below 0."""
        return self._tally.nights_over(self._budget) / self.nights

    @property
    def mean_calls(self) -> float:
        """The mean of a night's calls: the sum of each game's last."""
        return mean_of(self._tally.calls())

    def calls_quantile(self, q: float) -> int:
        """The fewest calls that a share `q` of the nights does not pass."""
        seen = np.flatnonzero(self._tally.calls())
        return int(seen[quantile(np.cumsum(self._tally.calls())[seen] / self.nights, q)])

    @property
    def night_payouts(self) -> NDArray[np.float64] | None:
        """The payout of each night, if they were kept."""
        return read_only(self._kept[0]) if self._kept else None

    @property
    def night_calls(self) -> NDArray[np.int32] | None:
        """The calls of each night, if they were kept."""
        return read_only(self._kept[1]) if self._kept else None

    def interval(self, name: str, level: float = 0.95) -> tuple[float, float]:
        """The low and high ends of a confidence interval, in the units of the named attribute."""
        intervals.check_name(name, _INTERVALS)
        z, programme = intervals.deviate(level), self._programme
        if name == "loss_probability":
            return intervals.of_share(self.loss_probability, self.nights, z)
        if name == "mean_calls":
            pmf = np.divide(self._tally.calls(), self.nights)
            ends = len(programme.games), len(pmf) - 1
            return intervals.of_count(*moments(pmf), self.nights, ends, z)
        low, high = self._tally.payout_interval(night_of(programme), self.cards, z)
        if name == "mean_payout":
            return low / 100, high / 100
        low, high = (self._budget - high) / 100, (self._budget - low) / 100
        if name == "mean_profit" or not grows(self._programme):
            return low, high
        profits = self._long_run(z)
        return low + min(profits) - self.mean_profit, high + max(profits) - self.mean_profit

    def table(self, name: str) -> Table:
        """Equally long columns, as `pandas.DataFrame` takes them: "payouts" or "stages"."""
        checks.table_name(name, self.TABLES)
        return self._payouts() if name == "payouts" else stage_table(self._played, self.nights)

    def _payouts(self) -> Table:
        payouts, counts = self._tally.payouts()
        return {
            "payout": payouts / 100,
            "profit": (float(self._budget) - payouts) / 100,
            "nights": counts,
            "pmf": counts / self.nights,
            "cdf": counts.cumsum() / self.nights,
        }

    def _estimates(self) -> dict[Pattern, Estimate | None]:
        patterns = unheld_jackpots(self._programme).values()
        unknown = (p for p in patterns if self._is_fixed or not has_exact_odds(self.cards, p))
        return {pattern: self._estimate(pattern) for pattern in unknown}

    @cached_property
    def _played(self) -> list[Played]:
        exact, lengths = cache(exact_odds), {}
        try:
            estimates = self._estimates()
            for place, pattern in unheld_jackpots(self._programme).items():
                odds = estimates[pattern] if pattern in estimates else exact(self.cards, pattern)
                if odds:
                    lengths[place] = odds
        except KeyboardInterrupt as interrupt:
            so_far = Forecast(*self._about(), self._tally, self._kept, no_estimate)
            interrupt.partial = so_far  # type: ignore[attr-defined]
            raise
        return with_odds(self._programme, self._tally, lengths)

    @classmethod
    def _of(
        cls,
        about: Any,
        payouts: Any,
        calls: Any,
        stages: Any,
        kept: Any,
        endings: Any,
        estimates: Any,
    ) -> Forecast:
        programme, cards, is_fixed, seed = about
        tally = _core.NightTally(payouts, calls, stages, endings)
        return cls(programme, cards, is_fixed, seed, tally, kept, dict(estimates).get)

    def _about(self) -> tuple[Programme, int, bool, int]:
        return self._programme, self._cards, self._is_fixed, self._seed

    def _counts(self) -> tuple[Any, ...]:
        """The nights by their payout and by their calls, and the sums of each stage."""
        return self._tally.state()[:3]

    def __reduce__(self) -> tuple[Any, ...]:
        *counts, endings = self._tally.state()
        estimates = list(self._estimates().items())
        return rebuilt, (kind_of(self), self._about(), *counts, self._kept, endings, estimates)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names, with the tables and each jackpot's life."""
        data: dict[str, Any] = {"name": self._programme.name, "costs": self._programme.costs}
        unknown = () if has_long_run(self._programme) else ("long_run_profit",)
        data |= {name: None if name in unknown else getattr(self, name) for name in _FIGURES}
        tables = {name: as_lists(self.table(name)) for name in self.TABLES}
        kept = {"night_payouts": self.night_payouts, "night_calls": self.night_calls}
        lives = [
            {"game": each.game, "pattern": spelling_of(each.stage.pattern)} | each.odds.to_dict()
            for each in self._played
            if each.odds
        ]
        nights = {name: None if array is None else array.tolist() for name, array in kept.items()}
        return data | tables | {"jackpots": lives} | nights

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the night's payout against its takings with matplotlib, and return the axes."""
        from .._report.plot import draw
        from .report import chart_of

        return draw(chart_of([self]), ax)

    def report(self, *others: Forecast) -> Report:
        """Its figures and a chart, beside any others of the same programme."""
        from .report import report_of

        return report_of([self, *checks.all_of(Forecast, others, "a Forecast")])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Forecast):
            return NotImplemented
        mine, theirs = [*(self._kept or ())], [*(other._kept or ())]
        is_kept_alike = len(mine) == len(theirs) and all(map(np.array_equal, mine, theirs))
        return (self._about(), self._counts()) == (
            other._about(),
            other._counts(),
        ) and is_kept_alike

    def __hash__(self) -> int:
        return hash((self._about(), self.nights))

    def __repr__(self) -> str:
        from .report import heading

        return f"<Forecast. {heading(self)}. Mean payout {mean_money(self, 'mean_payout')}>"


def has_long_run(programme: Programme) -> bool:
    """Whether every jackpot that changes from night to night has a life of its own."""
    stages = (stage for game in programme.games for stage in game)
    return all(lone_jackpot(stage) for stage in stages if is_changing(stage))


def no_estimate(pattern: Pattern) -> None:
    """A forecast that was cut short plays no more: its nights give a jackpot's odds themselves."""


def stages_of(forecast: Forecast) -> list[Played]:
    return forecast._played


def has_fixed_cards(forecast: Forecast) -> bool:
    return forecast._is_fixed


def budget_of(forecast: Forecast) -> float:
    """The most that a night pays without a loss."""
    return forecast._budget / 100
