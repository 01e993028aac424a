"""The stages of a programme, as users write them and as the core takes them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from .._base import checks
from .._base.checks import Money
from .._cards.pattern import Pattern, shapes_of
from .._pickles import ByAttributes
from .jackpot import Jackpot, terms_of

if TYPE_CHECKING:
    from .programme import Programme


@dataclass(frozen=True, init=False)
class Stage(ByAttributes):
    """A pattern to play for, and what its winners split.

    A name or a grid is looked up in the variant of the programme.
    """

    pattern: Pattern | str
    prize: float
    jackpot: Jackpot | None

    def __init__(
        self, pattern: Pattern | str, prize: Money = 0, *, jackpot: Jackpot | None = None
    ) -> None:
        if not isinstance(pattern, Pattern | str):
            raise checks.wrong_type("pattern", "a Pattern, a name or a grid", pattern)
        if not isinstance(jackpot, Jackpot | None):
            raise checks.wrong_type("jackpot", "a Jackpot", jackpot)
        vars(self).update(pattern=pattern, prize=checks.money(prize, "prize"), jackpot=jackpot)


class NamedStages(tuple[Stage, ...]):
    """The stages of a game. Its name goes with them, so that `dataclasses.replace` keeps it."""

    name: str | None

    def __new__(cls, stages: Iterable[Stage], name: str | None = None) -> Self:
        game = super().__new__(cls, stages)
        game.name = name
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)  # A pickle must not name this class, which may move.


def names_of(games: Iterable[NamedStages]) -> tuple[str, ...]:
    return tuple(game.name or f"Game {at}" for at, game in enumerate(games, 1))


def grows(programme: Programme) -> bool:
    """Whether a jackpot makes its later nights differ from its first."""
    jackpots = (stage.jackpot for game in programme.games for stage in game)
    return any(each.grows_by or each.extra_calls for each in jackpots if each)


def night_of(programme: Programme) -> tuple[Any, ...]:
    """The games, the minimum and the rounding, in hundredths."""

    def offer(stage: Stage) -> tuple[Any, ...]:
        terms = terms_of(stage.jackpot) if stage.jackpot else None
        return shapes_of(stage.pattern), checks.hundredths(stage.prize), terms

    games = [[offer(stage) for stage in game] for game in programme.games]
    unit = checks.hundredths(programme.round_up_to) if programme.round_up_to else None
    return games, checks.hundredths(programme.minimum), unit
