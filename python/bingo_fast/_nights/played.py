"""The stages of a result: what happened in each, and the odds of its jackpot."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .. import _core
from .._cards.pattern import Pattern, shapes_of, spelling_of
from .._results.result import Result, Table
from .game import GameStages, names_of
from .jackpot import Jackpot, JackpotOdds, changes
from .stage import Stage, jackpots_of, pattern_of

if TYPE_CHECKING:
    from .programme import Programme


class Played(NamedTuple):
    game: str
    is_first: bool
    stage: Stage
    calls: list[int]
    """Nights by the call on which it ended. The rest are sums over the nights."""
    winners: int
    ties: int
    jackpots: int
    hundredths: int
    odds: JackpotOdds | None = None


def lone_jackpot(stage: Stage) -> Jackpot | None:
    """Its jackpot, if that has a life of its own: it is the only one, and grows by no share."""
    jackpot = stage.jackpot
    if isinstance(jackpot, Jackpot) and not isinstance(jackpot.grows_by, str):
        return jackpot
    return None


def is_changing(stage: Stage) -> bool:
    """Whether a jackpot makes its later nights differ from its first."""
    return any(map(changes, jackpots_of(stage)))


def grows(programme: Programme) -> bool:
    return any(is_changing(stage) for game in programme.games for stage in game)


def _each_stage(programme: Programme) -> list[tuple[GameStages, int]]:
    return [(game, at) for game in programme.games for at in range(len(game))]


def _awaited(game: GameStages, at: int) -> tuple[Stage, ...]:
    """The earlier stages before whose end a stage cannot end."""
    first = at
    while first > 0 and (game[first].next_winner or not game.together):
        first -= 1
    return game[first:at]


def unheld_jackpots(programme: Programme) -> dict[int, Pattern]:
    """The pattern of each stage with a lone jackpot that no stage can hold up, by its place.

    Such a stage lasts as long as a game for its pattern alone.
    """
    found = {}
    for place, (game, at) in enumerate(_each_stage(programme)):
        stage, earlier = game[at], _awaited(game, at)
        if lone_jackpot(stage) and not any(each.next_winner for each in (*earlier, stage)):
            shapes = shapes_of(stage.pattern)
            if all(shapes.implies(shapes_of(each.pattern)) for each in earlier):
                found[place] = pattern_of(stage)
    return found


def played_stages(programme: Programme, counts: Iterable[Any]) -> list[Played]:
    """From the core's counts for each stage."""
    games = zip(names_of(programme.games), programme.games, strict=True)
    places = [(name, at == 0, stage) for name, game in games for at, stage in enumerate(game)]
    return [Played(*place, *sums) for place, sums in zip(places, counts, strict=True)]


def with_odds(
    programme: Programme, tally: _core.NightTally, lengths: Mapping[int, Result]
) -> list[Played]:
    """`lengths` has the odds of some stages, by their place. The rest come from the nights."""
    played = played_stages(programme, tally.stages())
    for place, (game, at) in enumerate(_each_stage(programme)):
        if not (jackpot := lone_jackpot(game[at])):
            continue
        if place in lengths:
            odds = jackpot.odds(lengths[place])
        else:
            needed = *_awaited(game, at), game[at]
            earliest = max(shapes_of(each.pattern).fewest_calls() for each in needed)
            cdf = tally.won_by(place)
            odds = JackpotOdds(jackpot, cdf, tally.nights(), programme.variant, earliest)
        played[place] = played[place]._replace(odds=odds)
    return played


def stage_table(played: list[Played], nights: int) -> Table:
    return {
        "game": np.array([each.game for each in played], object),
        "pattern": np.array([spelling_of(each.stage.pattern) for each in played], object),
        "mean_calls": np.array([mean_of(each.calls) for each in played]),
        "mean_winners": np.array([each.winners / nights for each in played]),
        "tie_probability": np.array([each.ties / nights for each in played]),
        "mean_payout": np.array([each.hundredths / (100 * nights) for each in played]),
        "jackpot_probability": np.array([each.jackpots / nights for each in played]),
    }


def mean_of(counts: list[int]) -> float:
    return sum(value * count for value, count in enumerate(counts)) / sum(counts)
