"""Playing many seasons."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .. import _core
from .._base import checks
from .._errors import BingoError
from .._runs.driver import Collector, Driver
from .._runs.tasks import Job
from .fields import night_of, players_of
from .jackpot import checked_nights
from .season import Figures, Season

if TYPE_CHECKING:
    from .programme import Programme

_BAND = (0.05, 0.95)


def play_seasons(
    programme: Programme, nights: object, seasons: object, seed: object, driver: Driver
) -> Season:
    if programme.players is None:
        where = "write players = 100 at the top of the programme, or give them to `season`"
        raise BingoError(f"a season needs players: {where}")
    rules = night_of(programme), players_of(programme.players), checked_nights(nights, "nights")
    total = checks.count(seasons, "seasons", 1, _core.MAX_SEASONS, "10 million seasons")
    engine = season_engine(0, rules, total)
    job = Job(0, season_engine, rules, checks.seed_or_new(seed), False, engine.run_size())
    collector = _Seasons(programme, job.seed, engine.unseen_payout())
    return driver.run(job, range(total), "seasons", collector)


def season_engine(hall: object, rules: Any, seasons: int) -> _core.Seasons:
    """What a worker makes. It deals its own halls, and is the same for any number of seasons."""
    return _core.Seasons(*rules)


class _Seasons(Collector[Season]):
    def __init__(self, programme: Programme, seed: int, unseen_payout: int) -> None:
        self.programme, self.seed, self.unseen_payout = programme, seed, unseen_payout
        self.tally: _core.SeasonTally | None = None

    def add(self, places: slice, part: Any) -> None:
        if self.tally is None:
            self.tally = part
        else:
            self.tally.add(part)

    def result(self) -> Season | None:
        if self.tally is None:
            return None
        histograms, running, stages, jackpots = self.tally.state()
        nights = [(night.mean(), *map(night.quantile, _BAND)) for night in running]
        figures = Figures._make([*histograms, nights, stages, jackpots, self.unseen_payout])
        return Season(self.programme, self.seed, figures)
