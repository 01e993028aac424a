"""The long work on a programme: its nights, its seasons, and the search for a profit."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import Count
from .._base.progress import Progress
from .._base.variant import variant_of
from .._cards.card_set import CardSet, hall_of
from .._cards.pattern import Pattern
from .._results.estimate import Estimate
from .._results.simulation import MAX_KEPT
from .._runs.driver import Collector, Driver
from .._runs.estimate import estimate
from .._runs.tasks import Job
from .forecast import Forecast, no_estimate
from .jackpot import checked_nights
from .played import games_of
from .season import Season

if TYPE_CHECKING:
    from .programme import Programme

_BAND = (0.05, 0.95)
_USUAL_TRIALS = 12


def nights(
    programme: Programme,
    cards: CardSet | Count,
    count: object,
    seed: object,
    keep: bool,
    driver: Driver,
) -> Forecast:
    hall, checked_seed = hall_of(cards), checks.seed_or_new(seed)
    _core.Programme(programme).check_single_nights(hall.size)
    if hall.variant:
        hall.variant.check_same("the cards", variant_of(programme.variant), "the programme")
    most = _core.MAX_GAMES // len(games_of(programme))
    total = checks.count(count, "nights", 1, most, "10^15 games in all")
    if keep:
        checks.bounded(total, "nights", 1, MAX_KEPT, "10^9 kept nights")

    def odds_of(pattern: Pattern) -> Estimate:
        threads, progress = driver.threads, driver.progress
        return estimate(
            cards, pattern=pattern, seed=checked_seed, threads=threads, progress=progress
        )

    about = programme, hall.size, hall.variant is not None, checked_seed
    job = Job(hall.cards, _core.Nights, programme, checked_seed, keep)
    return driver.run(job, range(total), "nights", _Nights(about, total if keep else 0, odds_of))


class _Nights(Collector[Forecast]):
    def __init__(
        self,
        about: tuple[Programme, int, bool, int],
        kept: int,
        odds_of: Callable[[Pattern], Estimate | None],
    ) -> None:
        self.about, self.odds_of = about, odds_of
        self.payouts, self.calls = np.empty(kept), np.empty(kept, np.int32)
        self.tally: _core.NightTally | None = None

    def add(self, places: slice, part: Any) -> None:
        tally, self.payouts[places], self.calls[places] = part
        if self.tally is None:
            self.tally = tally
        else:
            self.tally.add(tally)

    def result(self) -> Forecast | None:
        if self.tally is None:
            return None
        kept = self.payouts[: self.tally.nights()], self.calls[: self.tally.nights()]
        return Forecast(*self.about, self.tally, kept if len(self.payouts) else None, self.odds_of)

    def partial(self) -> Forecast | None:
        self.odds_of = no_estimate
        return self.result()


def seasons(
    programme: Programme, length: object, count: object, seed: object, driver: Driver
) -> Season:
    rules = programme, checked_nights(length, "nights")
    total = checks.count(count, "seasons", 1, _core.MAX_SEASONS, "10 million seasons")
    engine = season_engine(0, rules, total)
    job = Job(0, season_engine, rules, checks.seed_or_new(seed), False, engine.run_size())
    return driver.run(job, range(total), "seasons", _Seasons(programme, job.seed, engine))


def season_engine(hall: object, rules: Any, count: int) -> _core.Seasons:
    """What a worker makes. It deals its own halls, and is the same for any number of seasons."""
    return _core.Seasons(*rules)


class _Seasons(Collector[Season]):
    def __init__(self, programme: Programme, seed: int, engine: _core.Seasons) -> None:
        self.programme, self.seed = programme, seed
        self.margins = {"unseen_payout": engine.unseen_payout(), "widening": engine.widening()}
        self.tally: _core.SeasonTally | None = None

    def add(self, places: slice, part: Any) -> None:
        if self.tally is None:
            self.tally = part
        else:
            self.tally.add(part)

    def result(self) -> Season | None:
        if self.tally is None:
            return None
        counts = self.tally.state()
        counts["running"] = [(it.mean(), *map(it.quantile, _BAND)) for it in counts["running"]]
        return Season(self.programme, self.seed, counts | self.margins)


class _Amount(float):
    """A solution, with its interval. A copy or a pickle of it is a plain number."""

    interval: tuple[float, float]

    def __reduce__(self) -> tuple[Any, ...]:
        return float, (float(self),)


class _Count(int):
    """The same for a number of players."""

    interval: tuple[float, float]

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)


def solve(
    programme: Programme,
    unknown: str,
    pack: int,
    profit: object,
    length: object,
    seed: object,
    threads: object,
) -> float | None:
    target = checks.hundredths(checks.signed_money(profit, "profit"))
    engine = _core.Seasons(programme, checked_nights(length, "nights"))
    solver = _core.Solver(engine, unknown, pack, target, checks.seed_or_new(seed))
    most_threads, tried = checks.threads(threads), 0
    with closing(Progress(_USUAL_TRIALS, None, "trials")) as bar:
        while solver.step(most_threads):
            tried += 1
            bar.total = max(bar.total, tried + 1)
            bar.show(tried)
        bar.total = tried
        bar.show(tried)
    if (found := solver.solution()) is None:
        return None
    solution = _Count(found[0]) if unknown == "players" else _Amount(found[0])
    solution.interval = found[1]
    return solution
