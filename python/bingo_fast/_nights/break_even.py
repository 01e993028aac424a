"""The players with which a season breaks even, found by playing a few more."""

from bisect import bisect_left
from functools import cache, lru_cache

from .._errors import BingoError
from .prize import steps_of
from .sales import span_of
from .season import Season, players_in

# Each number of players that is tried gets about a tenth of the usual work.
_NIGHTS = 10_400
FEWEST_SEASONS = 30
"""Fewer give no margin."""
_CROWDS = (1, 2, 4, 8)
"""It looks for a profit at so many times the most players that the programme has."""


@lru_cache(maxsize=8)
def break_even(season: Season) -> list[int | None]:
    """The fewest players on every night from which on the mean profit is not below 0; then the
    same for the high and the low end of its interval. None is for more than were tried.
    """
    programme, most = season.programme, span_of(players_in(season))[1]
    seasons = min(season.seasons, max(FEWEST_SEASONS, _NIGHTS // season.nights))
    prizes = (stage.prize for game in programme.games for stage in game)
    steps = {step for prize in prizes for step in steps_of(prize, "players") if step > 0}

    @cache
    def profits(players: int) -> tuple[float, float, float]:
        trial = programme.season(
            season.nights, players=players, seasons=seasons, seed=season.seed, progress=False
        )
        low, high = trial.interval("mean_profit")
        return trial.mean_profit, high, low

    def fewest(case: int) -> int | None:
        def pays(players: int) -> bool:
            return profits(players)[case] >= 0

        try:
            enough = next(filter(pays, (times * most for times in _CROWDS)), None)
        except BingoError:  # So many players are over the limit of cards.
            return None
        if enough is None:
            return None
        # A prize that steps up with the players can turn a profit back into a loss.
        losing = next((s for s in sorted(steps, reverse=True) if s < enough and not pays(s)), 0)
        return bisect_left(range(enough), True, lo=losing + 1, key=pays)

    return [fewest(case) for case in range(3)]
