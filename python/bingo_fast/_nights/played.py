"""The stages of a forecast: what happened in each, and the odds of its jackpot."""

from __future__ import annotations

from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .. import _core
from .._cards.pattern import as_pattern, shapes_of
from .._results.odds import exact_odds
from .._results.result import Table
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


def played_stages(
    programme: Programme, tally: _core.NightTally, new_cards: int | None
) -> list[Played]:
    """A jackpot has exact odds with new cards, if no earlier stage can hold its own up."""
    known, nights, played = cache(exact_odds), tally.nights(), list[Played]()
    counts = iter(tally.stages())
    for name, game in zip(names_of(programme.games), programme.games, strict=True):
        for at, stage in enumerate(game):
            calls, *sums = next(counts)
            odds, pattern = None, as_pattern(stage.pattern, None)
            if stage.jackpot:
                so_far = [shapes_of(each.pattern) for each in game[: at + 1]]
                is_never_held_up = all(map(shapes_of(pattern).implies, so_far))
                if new_cards and is_never_held_up and (exact := known(new_cards, pattern)):
                    odds = stage.jackpot.odds(exact)
                else:
                    cdf = [ended / nights for ended in accumulate(calls)]
                    earliest = max(shapes.fewest_calls() for shapes in so_far)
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
