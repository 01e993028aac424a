"""The result of playing many nights."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import NDArray
from .._cards.pattern import Pattern
from .._errors import BingoError
from .._pickles import kind_of, rebuilt
from .._report.figures import Money
from .._report.report import Report, Reported
from .._results import intervals
from .._results.estimate import Estimate
from .._results.odds import exact_odds, has_exact_odds
from .._results.result import Table, as_lists, quantile, read_only, widened
from .jackpot import Jackpot, JackpotOdds, lives_of
from .played import Played, games_of, interval_of, mean_of, played_stages, quantile_of, stage_table
from .stage import pattern_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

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
        self._estimate, self._night = cache(estimate), _core.Programme(programme)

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
        return self._night.budget(self._cards)["takings"] / 100

    @property
    def _budget(self) -> int:
        """The takings less the costs, in hundredths: the most that a night pays without a loss."""
        budget = self._night.budget(self._cards)
        return budget["takings"] - budget["costs"]

    @property
    def mean_payout(self) -> float:
        """The mean of all that a night pays its winners."""
        return self._tally.paid() / (100 * self.nights)

    @property
    def std_payout(self) -> float:
        """The standard deviation of a night's payout."""
        return self._tally.std_payout() / 100

    def payout_quantile(self, q: ArrayLike) -> Any:
        """The least payout that a share `q` of the nights does not pass."""
        payouts = self._payouts()
        return quantile(payouts["payout"], payouts["cdf"], q)

    @property
    def mean_profit(self) -> float:
        """The first night's cash: the mean of its takings less its costs and its payout."""
        return (self._budget * self.nights - self._tally.paid()) / (100 * self.nights)

    @property
    def long_run_profit(self) -> float:
        """The mean profit of a night over many weeks, in which the jackpots grow and fall."""
        return self._long_run(0)[0] if grows(self) else self.mean_profit

    def _long_run(self, z: float) -> list[float]:
        """The profit with the jackpots' odds as they are, and at either end of their margins."""
        if not has_long_run(self):
            cause = "a jackpot shares its stage with another, grows by a share, or has `now`"
            raise BingoError(f"{cause}; `season` gives the profit over many weeks")
        stages = (
            lives_of(each.odds, z) if each.odds and outlook["changes"] else [None] * 3
            for each, outlook in zip(self._played, self._night.outlooks(), strict=True)
        )
        cases = zip(*stages, strict=True)
        payouts = (self._tally.long_run_payout(self._night, self._cards, lives) for lives in cases)
        return [(self._budget - payout) / 100 for payout in payouts]

    @property
    def loss_probability(self) -> float:
        """The chance of a night whose profit is below 0."""
        return self._tally.nights_over(self._budget) / self.nights

    @property
    def mean_calls(self) -> float:
        """The mean of a night's calls: the sum of each game's last."""
        return mean_of(self._tally.calls())

    def calls_quantile(self, q: ArrayLike) -> Any:
        """The fewest calls that a share `q` of the nights does not pass."""
        return quantile_of(self._tally.calls(), q)

    @property
    def night_payouts(self) -> NDArray[np.float64] | None:
        """The payout of each night, if they were kept."""
        return read_only(self._kept[0]) if self._kept else None

    @cached_property
    def night_calls(self) -> NDArray[np.int64] | None:
        """The calls of each night, if they were kept."""
        return widened(self._kept[1]) if self._kept else None

    def interval(self, name: str, level: float = 0.95) -> tuple[float, float]:
        """The low and high ends of a confidence interval for the named mean, profit or chance."""
        intervals.check_name(name, _INTERVALS)
        z = intervals.deviate(level)
        if name == "loss_probability":
            return intervals.of_share(self.loss_probability, self.nights, z)
        if name == "mean_calls":
            return interval_of(self._tally.calls(), len(games_of(self._programme)), z)
        low, high = self._tally.payout_interval(self._night, self.cards, z)
        if name == "mean_payout":
            return low / 100, high / 100
        low, high = (self._budget - high) / 100, (self._budget - low) / 100
        if name == "mean_profit" or not grows(self):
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
        """For the jackpots that last as long as a game, unless its odds are exact."""
        stages = (stage for _, game in games_of(self._programme) for stage in game.stages)
        both = zip(stages, self._night.outlooks(), strict=True)
        patterns = (pattern_of(stage) for stage, outlook in both if outlook["is_unheld"])
        unknown = (p for p in patterns if self._is_fixed or not has_exact_odds(self.cards, p))
        return {pattern: self._estimate(pattern) for pattern in unknown}

    @cached_property
    def _played(self) -> list[Played]:
        try:
            return self._with_odds(played_stages(self._programme, self._tally.stages()))
        except KeyboardInterrupt as interrupt:
            so_far = Forecast(*self._about(), self._tally, self._kept, no_estimate)
            interrupt.partial = so_far  # type: ignore[attr-defined]
            raise

    def _with_odds(self, played: list[Played]) -> list[Played]:
        """A jackpot that nothing holds up has its pattern's odds. Others have their nights'."""
        estimates, exact = self._estimates(), cache(exact_odds)
        for at, outlook in enumerate(self._night.outlooks()):
            jackpot, pattern = played[at].stage.jackpot, pattern_of(played[at].stage)
            if not (outlook["has_life"] and isinstance(jackpot, Jackpot)):
                continue
            game = None
            if outlook["is_unheld"]:
                game = estimates[pattern] if pattern in estimates else exact(self.cards, pattern)
            nights = self._tally.won_by(at), self.nights, self.variant, outlook["earliest"]
            odds = jackpot.odds(game) if game else JackpotOdds(jackpot, *nights)
            played[at] = played[at]._replace(odds=odds)
        return played

    @classmethod
    def _of(cls, about: Any, counts: Any, kept: Any, estimates: Any) -> Forecast:
        programme, cards, is_fixed, seed = about
        tally = _core.NightTally(counts)
        return cls(programme, cards, is_fixed, seed, tally, kept, dict(estimates).get)

    def _about(self) -> tuple[Programme, int, bool, int]:
        return self._programme, self._cards, self._is_fixed, self._seed

    def _counts(self) -> tuple[Any, ...]:
        """The nights by their payout and by their calls, and the means of each stage."""
        stages = stage_table(played_stages(self._programme, self._tally.stages()), self.nights)
        return self._tally.state()["payouts"], self._tally.calls(), as_lists(stages)

    def __reduce__(self) -> tuple[Any, ...]:
        estimates = list(self._estimates().items())
        return rebuilt, (kind_of(self), self._about(), self._tally.state(), self._kept, estimates)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names, with the tables and each jackpot's life."""
        data: dict[str, Any] = {"name": self._programme.name, "costs": costs_of(self)}
        unknown = () if has_long_run(self) else ("long_run_profit",)
        data |= {name: None if name in unknown else getattr(self, name) for name in _FIGURES}
        tables = {name: as_lists(self.table(name)) for name in self.TABLES}
        kept = {"night_payouts": self.night_payouts, "night_calls": self.night_calls}
        lives = [
            {"game": each.name, "pattern": pattern_of(each.stage).spelling} | each.odds.to_dict()
            for each in self._played
            if each.odds
        ]
        nights = {name: None if array is None else array.tolist() for name, array in kept.items()}
        return data | tables | {"jackpots": lives} | nights

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the night's payout against its takings with matplotlib, and return the axes."""
        from .._report.plot import draw
        from .charts import chart_of

        return draw(chart_of([self]), ax)

    def report(self, *others: Forecast) -> Report:
        """Its figures and a chart, beside any other forecasts."""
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
        from .opening import heading, played_for

        payout = Money(self.mean_payout, self.interval("mean_payout"), self._programme.currency)
        return f"<Forecast. {heading(self)}, from {played_for(self)}. Mean payout {payout}>"


def grows(forecast: Forecast) -> bool:
    """Whether a jackpot makes later nights differ from the first."""
    return any(outlook["changes"] for outlook in forecast._night.outlooks())


def has_long_run(forecast: Forecast) -> bool:
    """Whether every jackpot that does so has a life of its own."""
    return all(it["has_life"] for it in forecast._night.outlooks() if it["changes"])


def no_estimate(pattern: Pattern) -> None:
    """A forecast that was cut short plays no more: its nights give a jackpot's odds themselves."""


def stages_of(forecast: Forecast) -> list[Played]:
    return forecast._played


def has_fixed_cards(forecast: Forecast) -> bool:
    return forecast._is_fixed


def costs_of(forecast: Forecast) -> float:
    return forecast._night.budget(forecast.cards)["costs"] / 100


def share_over_cap(forecast: Forecast) -> float | None:
    """Of its nights, if the programme has a `payout_cap`."""
    most = forecast._night.budget(forecast.cards)["most_prizes"]
    return None if most is None else forecast._tally.nights_over(most) / forecast.nights
