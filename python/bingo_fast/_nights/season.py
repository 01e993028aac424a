"""The result of playing many seasons."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from .. import _core
from .._base import checks
from .._errors import BingoError
from .._pickles import kind_of, rebuilt
from .._report.figures import Money
from .._report.report import Report, Reported
from .._results import intervals
from .._results.result import Table, as_lists, number_or_array
from .played import Played, games_of, interval_of, mean_of, played_stages, quantile_of, stage_table
from .sales import Pack, Players
from .stage import jackpots_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from .programme import Programme

HOT_BALL = "Hot ball"
# In the order of the columns of a CSV file, which have `reserve` between the two.
_FIRST_ESTIMATES = (
    *("mean_takings", "mean_payout", "mean_profit"),
    *("loss_probability", "night_loss_probability"),
)
_MORE_ESTIMATES = (
    "mean_costs",
    "mean_owed",
    "payout_share",
    "mean_minutes",
    "over_cap_probability",
)


class Season(Reported):
    """Estimates for a run of nights. `Programme.season` makes them."""

    is_exact: ClassVar[bool] = False
    TABLES: ClassVar[tuple[str, ...]] = ("stages", "jackpots", "nights", "packs")
    """The names that `table` takes."""

    def __init__(self, programme: Programme, seed: int, counts: dict[str, Any]) -> None:
        """The counts are the core's, by name, with money in hundredths. Pickles hold them so."""
        self._programme, self._seed, self._counts = programme, seed, counts
        self._figures: dict[str, _core.Histogram] = counts["figures"]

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
        return len(self._counts["running"])

    @property
    def seasons(self) -> int:
        """The number of seasons played."""
        return self._figures["profit"].samples()

    @property
    def seed(self) -> int:
        """The seed that was given or picked."""
        return self._seed

    @property
    def mean_takings(self) -> float:
        """The mean of all that a season sells."""
        return self._figures["takings"].mean() / 100

    @property
    def mean_payout(self) -> float:
        """The mean of all that a season pays its winners."""
        return self._figures["payout"].mean() / 100

    @property
    def mean_costs(self) -> float:
        """The mean of all else that a season pays, with the costs for each player and the levy."""
        return self._figures["costs"].mean() / 100

    @property
    def mean_owed(self) -> float:
        """The jackpots' mean amounts at the end less those at the start. It may be below 0."""
        return self._figures["owed"].mean() / 100

    @property
    def mean_profit(self) -> float:
        """The mean of the takings less the payout, the costs and what is owed."""
        return self._figures["profit"].mean() / 100

    @property
    def payout_share(self) -> float | None:
        """The mean payout over the mean takings, if there are any."""
        return self.mean_payout / self.mean_takings if self.mean_takings else None

    def profit_quantile(self, q: ArrayLike) -> Any:
        """The least profit that a share `q` of the seasons does not pass."""
        return _amounts_at(self._figures["profit"], q)

    @property
    def loss_probability(self) -> float:
        """The chance of a season whose profit is below 0."""
        return self._figures["profit"].share_below_zero()

    @property
    def night_loss_probability(self) -> float:
        """The chance that a night's prizes and costs pass its takings."""
        return self._figures["losing_nights"].mean() / self.nights

    def night_payout_quantile(self, q: ArrayLike) -> Any:
        """The least payout that a share `q` of the nights does not pass."""
        return _amounts_at(self._counts["night_payouts"], q)

    @property
    def over_cap_probability(self) -> float | None:
        """The chance that a night's prizes pass the programme's `payout_cap`, if it has one."""
        if self._programme.payout_cap is None:
            return None
        return self._figures["nights_over_cap"].mean() / self.nights

    @property
    def mean_minutes(self) -> float | None:
        """The mean length of a night, if the programme has `seconds_per_call`."""
        calls = self._counts["night_calls"]
        return self._minutes(mean_of(calls)) if calls else None

    def minutes_quantile(self, q: ArrayLike) -> Any:
        """The least length that a share `q` of the nights does not pass."""
        if self.mean_minutes is None:
            return None
        calls = quantile_of(self._counts["night_calls"], q)
        return number_or_array(np.vectorize(_core.Programme(self._programme).minutes, "d")(calls))

    def _minutes(self, calls: float) -> float | None:
        return _core.Programme(self._programme).minutes(calls)

    def reserve(self, level: float = 0.99) -> float:
        """The least cash at the start with which this share of seasons is never below 0."""
        return self._figures["reserve"].quantile(checks.reserve_level(level)) / 100

    def interval(self, name: str, level: float = 0.95) -> tuple[float, float]:
        """The low and high ends of a confidence interval for the named mean, chance or share."""
        intervals.check_name(name, (*_FIRST_ESTIMATES, *_MORE_ESTIMATES))
        if getattr(self, name) is None:
            raise BingoError(f"this season has no {name}, so it has no interval")
        z = intervals.deviate(level) * self._counts["widening"]
        if name == "loss_probability":
            return intervals.of_share(self.loss_probability, self.seasons, z)
        if name == "mean_minutes":
            games = len(games_of(self._programme))
            low, high = interval_of(self._counts["night_calls"], games, z)
            return self._minutes(low) or 0, self._minutes(high) or 0
        if name == "payout_share":
            paid, taken = self.interval("mean_payout", level), self.interval("mean_takings", level)
            return paid[0] / taken[1], paid[1] / taken[0] if taken[0] else math.inf
        unseen, anything = self._counts["unseen_payout"], (-math.inf, math.inf)
        # The figure, its ends, how far down and up an unseen one may be, and its unit.
        figure, ends, beyond, unit = {
            "mean_takings": ("takings", (0, math.inf), (0, 0), 100),
            "mean_payout": ("payout", (0, math.inf), (0, unseen), 100),
            "mean_costs": ("costs", (0, math.inf), (0, 0), 100),
            "mean_owed": ("owed", anything, (unseen if self.mean_owed else 0, 0), 100),
            "mean_profit": ("profit", anything, (unseen, 0), 100),
            "night_loss_probability": ("losing_nights", (0, self.nights), (1, 1), self.nights),
            "over_cap_probability": ("nights_over_cap", (0, self.nights), (1, 1), self.nights),
        }[name]
        mean, deviation = self._figures[figure].mean(), self._figures[figure].deviation()
        low, high = _core.mean_interval(mean, deviation, self.seasons, ends, beyond, z)
        return low / unit, high / unit

    def table(self, name: str) -> Table:
        """Equally long columns, for `pandas.DataFrame`: one of `TABLES`."""
        checks.table_name(name, self.TABLES)
        if name == "stages":
            return stage_table(stages_of(self), self.nights * self.seasons)
        if name == "jackpots":
            return self._jackpots()
        if name == "packs":
            return self._packs()
        mean, low, high = np.array(self._counts["running"], float).T / 100
        nights = np.arange(1, self.nights + 1)
        return {"night": nights, "mean_profit": mean, "low_profit": low, "high_profit": high}

    def _jackpots(self) -> Table:
        games = [each.name for each in stages_of(self) for _ in jackpots_of(each.stage)]
        sums = [
            (it["falls"], it["paid"].total, it["left"].total) for it in self._counts["jackpots"]
        ]
        falls, paid, left = np.array(sums, float).reshape(-1, 3).T
        return {
            "game": np.array([*games, HOT_BALL] if self._programme.hot_ball else games, object),
            "falls": falls / self.seasons,
            "mean_paid": paid / (100 * np.maximum(falls, 1)),
            "mean_left": left / (100 * self.seasons),
        }

    def _packs(self) -> Table:
        packs, names = packs_of(self._programme), [name for name, _ in games_of(self._programme)]
        of_games = _core.Programme(self._programme).packs()
        games = [
            [name for name, places in zip(names, of_games, strict=True) if at in places]
            for at in range(len(packs))
        ]
        sales = [it and it.total / (100 * self.seasons) for it in self._counts["packs"]]
        return {
            "pack": np.array([pack.name for pack in packs], object),
            "mean_sales": np.array(sales),
            "games": np.array([*map(len, games)]),
            "game_names": np.array([", ".join(dict.fromkeys(each)) for each in games], object),
        }

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names, with 95% intervals and the tables."""
        programme, players = self._programme, players_in(self)
        data: dict[str, Any] = {
            "name": programme.name,
            "players": list(players) if isinstance(players, tuple) else players,
            "price": packs_of(programme)[0].price,
            "costs": programme.costs,
        }
        data |= {n: getattr(self, n) for n in ("nights", "seasons", "seed", "is_exact", "variant")}
        data |= self._with_intervals(_FIRST_ESTIMATES)
        data |= {"reserve": self.reserve(), "night_payout_99": self.night_payout_quantile(0.99)}
        tables = {name: as_lists(self.table(name)) for name in self.TABLES}
        tables["by_night"] = tables.pop("nights")  # That key is the number of nights.
        return data | self._with_intervals(_MORE_ESTIMATES) | tables

    def _with_intervals(self, names: tuple[str, ...]) -> dict[str, float | None]:
        data: dict[str, float | None] = {}
        for name in names:
            value = getattr(self, name)
            ends = (math.nan, math.nan) if value is None else self.interval(name)
            low, high = (end if math.isfinite(end) else None for end in ends)
            data |= {name: value, f"{name}_low": low, f"{name}_high": high}
        return data

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the profit so far, night by night, with matplotlib, and return the axes.

        For a season of one night, it draws the chance of each profit or less.
        """
        from .._report.plot import draw
        from .charts import chart_of

        return draw(chart_of([self]), ax)

    def report(self, *others: Season) -> Report:
        """Its figures, a chart and what it assumes, beside any other seasons."""
        from .report import report_of

        return report_of([self, *checks.all_of(Season, others, "a Season")])

    @classmethod
    def _of(cls, programme: Programme, seed: int, counts: dict[str, Any]) -> Season:
        return cls(programme, seed, counts)

    def _state(self) -> tuple[Any, ...]:
        return self._programme, self._seed, self._counts

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilt, (kind_of(self), *self._state())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Season):
            return NotImplemented
        return self._state() == other._state()

    def __hash__(self) -> int:
        return hash((self._programme, self._seed, self.nights, self.seasons))

    def __repr__(self) -> str:
        from .opening import heading, played_for

        profit = Money(self.mean_profit, self.interval("mean_profit"), self._programme.currency)
        return f"<Season. {heading(self)}, from {played_for(self)}. Mean profit {profit}>"


def stages_of(season: Season) -> list[Played]:
    return played_stages(season.programme, season._counts["stages"])


def players_in(season: Season) -> Players:
    assert season.programme.players is not None
    return season.programme.players


def counts_of(season: Season) -> dict[str, Any]:
    return season._counts


def packs_of(programme: Programme) -> tuple[Pack, ...]:
    """With none, each player buys one card."""
    return programme.packs or (Pack("Card", programme.price),)


def _amounts_at(hundredths: _core.Histogram, q: ArrayLike) -> Any:
    return number_or_array(np.vectorize(hundredths.quantile, "d")(checks.quantiles(q)) / 100)
