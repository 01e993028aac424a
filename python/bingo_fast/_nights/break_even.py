"""Where a season breaks even, found by playing a few more."""

from bisect import bisect_left
from functools import cache, lru_cache
from typing import NamedTuple

from .._errors import BingoError
from .prize import steps_of
from .sales import span_of
from .season import Season, players_in

FEWEST_SEASONS = 30
"""Fewer give no margin."""
_NIGHTS = 10_400
"""Each value that is tried gets about a tenth of the usual work."""
_CROWDS = (1, 2, 4, 8)
"""It looks for a profit at so many times the most players that the programme has."""


class BreakEven(NamedTuple):
    """Players on every night. None is for more than were tried."""

    players: int | None
    least: int | None
    most: int | None
    loses_again: int | None
    """A prize that steps up with the players can turn a profit back into a loss."""


def _trial(season: Season, players: int | None = None, price: float | None = None) -> Season:
    seasons = min(season.seasons, max(FEWEST_SEASONS, _NIGHTS // season.nights))
    return season.programme.season(
        season.nights,
        players=players,
        price=price,
        seasons=seasons,
        seed=season.seed,
        progress=False,
    )


@lru_cache(maxsize=8)
def break_even(season: Season) -> BreakEven:
    """The fewest players from which on, up to the usual crowd, the mean profit is not below 0."""
    most = span_of(players_in(season))[1]
    prizes = (stage.prize for game in season.programme.games for stage in game)
    steps = sorted({step for prize in prizes for step in steps_of(prize, "players") if step > 0})

    @cache
    def profits(players: int) -> tuple[float, float, float] | None:
        """The mean, and the high and the low end of its interval."""
        try:
            trial = _trial(season, players)
        except BingoError:  # So many players are over the limit of cards.
            return None
        low, high = trial.interval("mean_profit")
        return trial.mean_profit, high, low

    def pays(players: int, case: int = 0) -> bool:
        found = profits(players)
        return found is not None and found[case] >= 0

    def fewest(case: int) -> int | None:
        crowds = (times * most for times in _CROWDS)
        if (enough := next((crowd for crowd in crowds if pays(crowd, case)), None)) is None:
            return None
        losing = next((s for s in reversed(steps) if s < enough and not pays(s, case)), 0)
        return bisect_left(range(enough), True, losing + 1, key=lambda crowd: pays(crowd, case))

    players, least, largest = map(fewest, range(3))
    later = (step for step in steps if players and players < step <= max(_CROWDS) * most)
    again = next((step for step in later if profits(step) and not pays(step)), None)
    return BreakEven(players, least, largest, again)


def turning_point(season: Season, key: str, low: float, high: float, *, is_rising: bool) -> float:
    """The "players" or the "price" at which the mean profit changes its sign between two values.

    A minimum or a step bends the profit, so a straight line between them could be far off.
    """
    unit = 100 if key == "price" else 1

    def has_turned(value: int) -> bool:
        trial = _trial(season, price=value / 100) if key == "price" else _trial(season, value)
        return (trial.mean_profit >= 0) == is_rising

    first, last = round(low * unit) + 1, round(high * unit)
    return bisect_left(range(last), True, first, key=has_turned) / unit
