"""The result of playing many seasons."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from .. import _core
from .._base import checks
from .._pickles import kind_of, rebuilt
from .._report.report import Report, Reported
from .._results import intervals
from .._results.result import Table, as_lists
from .played import Played, played_stages, stage_table
from .report_parts import mean_money
from .sales import Players
from .stage import jackpots_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .programme import Programme

_ESTIMATES = (
    *("mean_takings", "mean_payout", "mean_profit"),
    *("loss_probability", "night_loss_probability"),
)
HOT_BALL = "Hot ball"


class Figures(NamedTuple):
    """Money is in hundredths. Stored pickles hold these fields in this order."""

    takings: _core.Histogram
    payouts: _core.Histogram
    profits: _core.Histogram
    reserves: _core.Histogram
    losing_nights: _core.Histogram
    night_payouts: _core.Histogram
    running: list[tuple[float, int, int]]
    """For each night, the profit so far: its mean, and its 5% and 95% points."""
    stages: list[Any]
    jackpots: list[tuple[int, int, int]]
    """For each: its falls, and the sums of its amounts then and at the ends of the seasons."""
    unseen_payout: int
    """How much more a season might pay, by an event that these have not shown."""


class Season(Reported):
    """Estimates for a run of nights. `Programme.season` makes them."""

    is_exact: ClassVar[bool] = False
    TABLES: ClassVar[tuple[str, ...]] = ("stages", "jackpots", "nights")
    """The names that `table` takes."""

    def __init__(self, programme: Programme, seed: int, figures: Figures) -> None:
        self._programme, self._seed, self._figures = programme, seed, figures

    @property
    def programme(self) -> Programme:
        """What was played, with the players and the price that were asked for."""
        return self._programme

    @property
    def variant(self) -> str:
        """The name of the programme's variant."""
        return self._programme.variant

    @property
    def nights(self) -> int:
        """The nights in one season."""
        return len(self._figures.running)

    @property
    def seasons(self) -> int:
        """The number of seasons played."""
        return self._figures.profits.samples()

    @property
    def seed(self) -> int:
        """The seed that was given or picked."""
        return self._seed

    @property
    def mean_takings(self) -> float:
        """The mean of all that a season sells."""
        return self._figures.takings.mean() / 100

    @property
    def mean_payout(self) -> float:
        """The mean of all that a season pays its winners."""
        return self._figures.payouts.mean() / 100

    @property
    def mean_profit(self) -> float:
        """The mean of the takings less costs and payout. A jackpot still standing is not a cost."""
        return self._figures.profits.mean() / 100

    def profit_quantile(self, q: float) -> float:
        """The least profit that a share `q` of the seasons does not pass."""
        return self._figures.profits.quantile(checks.quantile(q)) / 100

    @property
    def loss_probability(self) -> float:
        """The chance of a season whose profit is below 0."""
        return self._figures.profits.share_below_zero()

    @property
    def night_loss_probability(self) -> float:
        """The chance that a night's profit is below 0, over all the nights of a season."""
        return self._figures.losing_nights.mean() / self.nights

    def night_payout_quantile(self, q: float) -> float:
        """The least payout that a share `q` of the nights does not pass."""
        return self._figures.night_payouts.quantile(checks.quantile(q)) / 100

    def reserve(self, level: float = 0.99) -> float:
        """The least cash at the start with which this share of seasons is never below 0."""
        return self._figures.reserves.quantile(checks.reserve_level(level)) / 100

    def interval(self, name: str, level: float = 0.95) -> tuple[float, float]:
        """The low and high ends of a confidence interval, in the units of the named attribute."""
        intervals.check_name(name, _ESTIMATES)
        z, figures = intervals.deviate(level), self._figures
        if name == "loss_probability":
            return intervals.of_share(self.loss_probability, self.seasons, z)
        unseen, anything = figures.unseen_payout, (-math.inf, math.inf)
        # The values, their ends, how far down and up an unseen one may be, and their unit.
        values, ends, beyond, unit = {
            "mean_takings": (figures.takings, (0, math.inf), (0, 0), 100),
            "mean_payout": (figures.payouts, (0, math.inf), (0, unseen), 100),
            "mean_profit": (figures.profits, anything, (unseen, 0), 100),
            "night_loss_probability": (
                figures.losing_nights,
                (0, self.nights),
                (1, 1),
                self.nights,
            ),
        }[name]
        mean, deviation = values.mean(), values.deviation()
        low, high = _core.mean_interval(mean, deviation, self.seasons, ends, beyond, z)
        return low / unit, high / unit

    def table(self, name: str) -> Table:
        """Equally long columns, for `pandas.DataFrame`: "stages", "jackpots" or "nights"."""
        checks.table_name(name, self.TABLES)
        if name == "stages":
            return stage_table(stages_of(self), self.nights * self.seasons)
        if name == "jackpots":
            return self._jackpots()
        mean, low, high = np.array(self._figures.running, float).T / 100
        nights = np.arange(1, self.nights + 1)
        return {"night": nights, "mean_profit": mean, "low_profit": low, "high_profit": high}

    def _jackpots(self) -> Table:
        games = [each.game for each in stages_of(self) for _ in jackpots_of(each.stage)]
        falls, paid, left = np.array(self._figures.jackpots, float).reshape(-1, 3).T
        return {
            "game": np.array([*games, HOT_BALL] if self._programme.hot_ball else games, object),
            "falls": falls / self.seasons,
            "mean_paid": paid / (100 * np.maximum(falls, 1)),
            "mean_left": left / (100 * self.seasons),
        }

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names, with 95% intervals and the tables."""
        tables = {name: as_lists(self.table(name)) for name in self.TABLES}
        tables["by_night"] = tables.pop("nights")  # That key is the number of nights.
        return _single_figures(self) | tables

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the profit so far, night by night, with matplotlib, and return the axes."""
        from .._report.plot import draw
        from .season_report import chart_of

        return draw(chart_of([self]), ax)

    def report(self, *others: Season, break_even: bool = True) -> Report:
        """Its figures and a chart, or a row each for it and others with other players or prices.

        To find the `break_even`, it plays some more seasons.
        """
        from .season_report import report_of

        seasons = [self, *checks.all_of(Season, others, "a Season")]
        return report_of(seasons, searches=checks.flag(break_even, "break_even"))

    @classmethod
    def _of(cls, programme: Programme, seed: int, figures: tuple[Any, ...]) -> Season:
        return cls(programme, seed, Figures(*figures))

    def _state(self) -> tuple[Any, ...]:
        return self._programme, self._seed, tuple(self._figures)

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilt, (kind_of(self), *self._state())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Season):
            return NotImplemented
        return self._state() == other._state()

    def __hash__(self) -> int:
        return hash((self._programme, self._seed, self.nights, self.seasons))

    def __repr__(self) -> str:
        from .season_report import heading

        return f"<Season. {heading(self)}. Mean profit {mean_money(self, 'mean_profit')}>"


def stages_of(season: Season) -> list[Played]:
    return played_stages(season.programme, season._figures.stages)


def players_in(season: Season) -> Players:
    assert season.programme.players is not None
    return season.programme.players


def price_of(season: Season) -> float:
    """That of the first pack, or of a card."""
    programme = season.programme
    return programme.packs[0].price if programme.packs else programme.price


def _single_figures(season: Season) -> dict[str, Any]:
    """All of `to_dict` but the tables."""
    programme, players = season.programme, players_in(season)
    data: dict[str, Any] = {
        "name": programme.name,
        "players": list(players) if isinstance(players, tuple) else players,
        "price": price_of(season),
        "costs": programme.costs,
    }
    data |= {n: getattr(season, n) for n in ("nights", "seasons", "seed", "is_exact", "variant")}
    for name in _ESTIMATES:
        low, high = (end if math.isfinite(end) else None for end in season.interval(name))
        data |= {name: getattr(season, name), f"{name}_low": low, f"{name}_high": high}
    return data | {
        "reserve": season.reserve(),
        "night_payout_99": season.night_payout_quantile(0.99),
    }
