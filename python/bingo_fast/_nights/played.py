"""The stages of a result, with what happened in each."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .. import _core
from .._base.variant import variant_of
from .._results.intervals import of_count
from .._results.result import Table, moments, quantile
from .game import Game, looked_up
from .jackpot import JackpotOdds
from .stage import Stage, pattern_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from .programme import Programme


class Played(NamedTuple):
    name: str
    """That of its game."""
    game: Game
    place: int
    """In its game, from 0."""
    calls: list[int]
    """Nights by the call on which it ended. The rest are sums over the nights."""
    winners: _core.Sums
    ties: int
    jackpots: int
    payout: _core.Sums
    """In hundredths."""
    odds: JackpotOdds | None = None

    @property
    def stage(self) -> Stage:
        return self.game.stages[self.place]


def games_of(programme: Programme) -> list[tuple[str, Game]]:
    """Each game as often as it is played, with its name in a report and its patterns looked up."""
    written = looked_up(programme.games, variant_of(programme.variant))
    played = (game for game in written for _ in range(game.repeat))
    return [(game.name or f"Game {at}", game) for at, game in enumerate(played, 1)]


def played_stages(programme: Programme, counts: Iterable[dict[str, Any]]) -> list[Played]:
    """From the core's counts for each stage."""
    games = games_of(programme)
    places = [(name, game, at) for name, game in games for at in range(len(game.stages))]
    return [
        Played(*place, it["calls"], it["winners"], it["ties"], it["jackpots"], it["payout"])
        for place, it in zip(places, counts, strict=True)
    ]


def stage_table(played: list[Played], nights: int) -> Table:
    return {
        "game": np.array([each.name for each in played], object),
        "pattern": np.array([pattern_of(each.stage).spelling for each in played], object),
        "mean_calls": np.array([mean_of(each.calls) for each in played]),
        "mean_winners": np.array([each.winners.total / nights for each in played]),
        "tie_probability": np.array([each.ties / nights for each in played]),
        "mean_payout": np.array([each.payout.total / (100 * nights) for each in played]),
        "jackpot_probability": np.array([each.jackpots / nights for each in played]),
    }


def mean_of(counts: list[int]) -> float:
    return sum(value * count for value, count in enumerate(counts)) / sum(counts)


def quantile_of(counts: list[int], q: ArrayLike) -> Any:
    """The least value that a share `q` of those counted does not pass."""
    seen = np.flatnonzero(counts)
    return quantile(seen, np.cumsum(counts)[seen] / sum(counts), q)


def interval_of(counts: list[int], least: int, z: float) -> tuple[float, float]:
    """That of their mean."""
    mean, deviation = moments(np.divide(counts, sum(counts)))
    return of_count(mean, deviation, sum(counts), (least, len(counts) - 1), z)
