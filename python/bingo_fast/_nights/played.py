"""The stages of a forecast: what happened in each, and the odds of its jackpot."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .. import _core
from .._cards.pattern import Pattern, as_pattern, shapes_of
from .._results.result import Result, Table
from .jackpot import JackpotOdds
from .stage import Stage, names_of

if TYPE_CHECKING:
    from .programme import Programme


class Played(NamedTuple):
    game: str
    is_first: bool
    stage: Stage
    odds: JackpotOdds | None
    calls: list[int]
    """Nights by the call on which it ended. The rest are sums over the nights."""
    winners: int
    ties: int
    jackpots: int
    hundredths: int

    @property
    def spelling(self) -> str:
        """For data, which has a pattern's usual name however it was typed."""
        shapes = shapes_of(self.stage.pattern)
        return shapes.name or shapes.typed or shapes.spelling


def unheld_jackpots(programme: Programme) -> dict[int, Pattern]:
    """The pattern of each stage with a jackpot that no earlier stage can hold up, by its place.

    Such a stage lasts as long as a game for its pattern alone.
    """
    stages = [(game, at) for game in programme.games for at in range(len(game))]
    found = {}
    for place, (game, at) in enumerate(stages):
        earlier = (shapes_of(stage.pattern) for stage in game[:at])
        if game[at].jackpot and all(map(shapes_of(game[at].pattern).implies, earlier)):
            found[place] = as_pattern(game[at].pattern, None)
    return found


def played_stages(
    programme: Programme, tally: _core.NightTally, lengths: Mapping[int, Result]
) -> list[Played]:
    """`lengths` has the odds of some stages, by their place. The rest come from the nights."""
    nights, played, counts = tally.nights(), list[Played](), iter(tally.stages())
    for name, game in zip(names_of(programme.games), programme.games, strict=True):
        for at, stage in enumerate(game):
            calls, *sums = next(counts)
            odds = None
            if stage.jackpot and len(played) in lengths:
                odds = stage.jackpot.odds(lengths[len(played)])
            elif stage.jackpot:
                cdf = [ended / nights for ended in accumulate(calls)]
                earliest = max(shapes_of(each.pattern).fewest_calls() for each in game[: at + 1])
                odds = JackpotOdds(stage.jackpot, cdf, nights, programme.variant, earliest)
            played.append(Played(name, at == 0, stage, odds, calls, *sums))
    return played


def stage_table(played: list[Played], nights: int) -> Table:
    return {
        "game": np.array([each.game for each in played], object),
        "pattern": np.array([each.spelling for each in played], object),
        "mean_calls": np.array([mean_of(each.calls) for each in played]),
        "mean_winners": np.array([each.winners / nights for each in played]),
        "tie_probability": np.array([each.ties / nights for each in played]),
        "mean_payout": np.array([each.hundredths / (100 * nights) for each in played]),
        "jackpot_probability": np.array([each.jackpots / nights for each in played]),
    }


def mean_of(counts: list[int]) -> float:
    return sum(value * count for value, count in enumerate(counts)) / sum(counts)
