"""A stage of a game."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from .. import _core
from .._base import checks
from .._base.checks import Money, keyed, optional
from .._cards.pattern import Pattern, checked_pattern
from .._errors import BingoError, Place
from .._pickles import ByAttributes
from .jackpot import Jackpot, checked_jackpot
from .prize import GivenPrize, Prize, checked_prize

_MOST_JACKPOTS = 20


@dataclass(frozen=True, init=False, eq=False)
class Stage(ByAttributes):
    """A pattern to play for, and what its winners split.

    Args:
        pattern: a name or a grid is looked up in the variant of the programme.
        prize: an amount, a share of the game's sales such as "3.5%", or steps of either:
            `{"players": {0: 30, 50: 45}}` or `{"calls": {50: 1000, 55: 200}}`.
        jackpot: one, or a list, of which the largest that is met falls.
        at_least: the least that the prize comes to.
        at_most: the most.
        next_winner: only cards that complete the pattern after the stage before has ended can win.
            It must be given, as True or False, if the game has had this pattern already.
        gift: a prize that is not money, such as "Hamper". It is only shown.
    """

    pattern: Pattern | str
    prize: Prize
    jackpot: Jackpot | tuple[Jackpot, ...] | None
    at_least: float
    at_most: float | None
    next_winner: bool | None
    gift: str | None

    def __init__(
        self,
        pattern: Pattern | str,
        prize: GivenPrize = 0,
        *,
        jackpot: Jackpot | Iterable[Jackpot] | None = None,
        at_least: Money = 0,
        at_most: Money | None = None,
        next_winner: bool | None = None,
        gift: str | None = None,
    ) -> None:
        vars(self).update(
            pattern=keyed("pattern", checked_pattern, pattern),
            prize=keyed("prize", checked_prize, prize),
            jackpot=optional("jackpot", _checked_jackpots, jackpot),
            at_least=keyed("at_least", checks.money, at_least),
            at_most=optional("at_most", checks.money, at_most),
            next_winner=optional("next_winner", checks.flag, next_winner),
            gift=optional("gift", checks.text, gift),
        )
        _core.check_stage(self)

    def _terms(self) -> dict[str, object]:
        return vars(self) | {"next_winner": bool(self.next_winner)}

    def __eq__(self, other: object) -> bool:
        return self._terms() == other._terms() if isinstance(other, Stage) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.pattern)


def _checked_jackpots(given: object, name: str) -> Jackpot | tuple[Jackpot, ...] | None:
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    listed = islice(checks.iterable(given, name), _MOST_JACKPOTS + 1) if is_list else [given]
    jackpots = tuple(checked_jackpot(each, name, "a Jackpot, or a list of them") for each in listed)
    if len(jackpots) > _MOST_JACKPOTS:
        raise BingoError(f"a stage is over the limit of {_MOST_JACKPOTS} jackpots")
    if any(jackpot.pack for jackpot in jackpots):
        raise Place(key="pack").error("only a hot ball has one; a jackpot has its game's sales")
    return jackpots[0] if len(jackpots) == 1 else jackpots or None


def jackpots_of(stage: Stage) -> tuple[Jackpot, ...]:
    return (stage.jackpot,) if isinstance(stage.jackpot, Jackpot) else stage.jackpot or ()


def pattern_of(stage: Stage) -> Pattern:
    """That of a stage in a programme, which has looked up any name."""
    assert isinstance(stage.pattern, Pattern)
    return stage.pattern
