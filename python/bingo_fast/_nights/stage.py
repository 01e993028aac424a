"""A stage of a game."""

from __future__ import annotations

from dataclasses import dataclass

from .._base import checks
from .._base.checks import Money
from .._cards.pattern import Pattern
from .._pickles import ByAttributes
from .jackpot import Jackpot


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
