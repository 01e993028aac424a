"""Exact odds for random cards."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import Count, NDArray
from .._base.variant import VariantName, variant_of
from .._cards.card_set import CardSet
from .._cards.pattern import Pattern, as_pattern, shapes_of
from .._pickles import ByAttributes
from .report import Source
from .result import Result, read_only


@dataclass(frozen=True)
class PlayerOdds(ByAttributes):
    """The odds of a player who holds some of the cards."""

    held: int
    """How many."""
    any_win: float
    """The chance of a win, shared or not."""
    sole_win: float
    """The chance of a win that no other player shares."""
    expected_share: float
    """The mean part of the prize, when it is split among the winning cards."""
    variant: str
    """The name of the variant that is played."""


class Odds(Result, ByAttributes):
    """Exact figures for a number of independent random cards. `odds` makes them."""

    is_exact = True

    def __init__(
        self, cards: Count, *, pattern: Pattern | str = "line", variant: VariantName | None = None
    ) -> None:
        if isinstance(cards, CardSet | list | tuple) or getattr(cards, "ndim", 0) > 0:
            raise TypeError("odds takes one number of random cards; for a CardSet, use estimate")
        kind = None if variant is None else variant_of(variant)
        super().__init__(checks.card_count(cards), as_pattern(pattern, kind))
        pmf, cdf, self._mean_winners, self._ties = _core.odds(shapes_of(self.pattern), self.cards)
        self._pmf, self._cdf = np.array(pmf), np.array(cdf)

    @property
    def pmf(self) -> NDArray[np.float64]:
        return read_only(self._pmf)

    @property
    def cdf(self) -> NDArray[np.float64]:
        return read_only(self._cdf)

    @cached_property
    def _winners_pmf(self) -> NDArray[np.float64]:
        return _core.winners_pmf(shapes_of(self.pattern), self.cards)

    @property
    def winners_pmf(self) -> NDArray[np.float64]:
        return read_only(self._winners_pmf)

    @property
    def mean_winners(self) -> float:
        return self._mean_winners

    @property
    def tie_probability(self) -> float:
        return self._ties

    def player(self, held: Count) -> PlayerOdds:
        """The odds of the player who holds this many of the cards."""
        held = checks.count(held, "held", 1, self.cards)
        chances = _core.player(shapes_of(self.pattern), self.cards, held)
        return PlayerOdds(held, *chances, self.variant)

    def _source(self) -> Source:
        return Source("Exact odds", "random")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Odds):
            return NotImplemented
        return (self.cards, self.pattern) == (other.cards, other.pattern)

    def __hash__(self) -> int:
        return hash((self.cards, self.pattern))


def odds(
    cards: Count, *, pattern: Pattern | str = "line", variant: VariantName | None = None
) -> Odds:
    """The exact odds of a game among this many random cards, which share one draw.

    The variant is that of the pattern, or else 75-ball. 90-ball odds are exact for one ticket only;
    `estimate` serves more, and a `CardSet`.
    """
    return Odds(cards, pattern=pattern, variant=variant)


def has_exact_odds(cards: int, pattern: Pattern) -> bool:
    return _core.has_odds(shapes_of(pattern), cards)


def exact_odds(cards: int, pattern: Pattern) -> Odds | None:
    """The odds of so many random cards, where they are known."""
    return Odds(cards, pattern=pattern) if has_exact_odds(cards, pattern) else None
