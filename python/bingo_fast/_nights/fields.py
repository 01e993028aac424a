"""A programme as the plain tuples that the core takes. Money is in hundredths."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._base.checks import hundredths
from .._cards.pattern import shapes_of
from .jackpot import terms_of
from .prize import prize_fields
from .sales import Pack, Players, place_of_pack, span_of
from .stage import Stage, jackpots_of

if TYPE_CHECKING:
    from .programme import Programme


def night_of(programme: Programme) -> tuple[Any, ...]:
    games = [
        ([*map(_stage, game)], place_of_pack(game.pack, programme.packs), game.together)
        for game in programme.games
    ]
    packs = [*map(_pack, programme.packs or [Pack("Card", programme.price)])]
    hot_ball = terms_of(programme.hot_ball) if programme.hot_ball else None
    unit = hundredths(programme.round_up_to) if programme.round_up_to else None
    split = hundredths(programme.minimum), unit
    return games, packs, hot_ball, split, hundredths(programme.costs)


def players_of(players: Players) -> tuple[int, int] | list[int]:
    return list(players) if isinstance(players, tuple) else span_of(players)


def _stage(stage: Stage) -> tuple[Any, ...]:
    most = None if stage.at_most is None else hundredths(stage.at_most)
    prize = prize_fields(stage.prize), hundredths(stage.at_least), most
    return shapes_of(stage.pattern), stage.next_winner, *prize, [*map(terms_of, jackpots_of(stage))]


def _pack(pack: Pack) -> tuple[Any, ...]:
    from fractions import Fraction

    # As a float, 1.15 is a little less, and ten players would buy 11 packs and not 12.
    per_player = Fraction(pack.per_player).limit_denominator(10**6)
    return hundredths(pack.price), pack.cards, per_player.as_integer_ratio()
