"""The integer record of a run, from which every statistic derives."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .. import _core
from .._base.checks import NDArray
from .._base.variant import variant_of
from .._cards.pattern import Pattern


class Setup(NamedTuple):
    """What must be equal for games to belong to one run."""

    seed: int
    cards: int
    digest: str | None
    """SHA-256 of the cards' numbers, or None when they are new in every game."""
    pattern: Pattern

    def difference(self, other: Setup) -> str | None:
        """The first thing that differs, in words."""
        mine, theirs = variant_of(self.pattern.variant), variant_of(other.pattern.variant)
        if mine is not theirs:
            return f"the variants differ ({mine.title} and {theirs.title})"
        if self.seed != other.seed:
            return f"the seeds differ ({self.seed} and {other.seed})"
        if (self.cards, self.digest) != (other.cards, other.digest):
            return "the cards differ"
        if self.pattern != other.pattern:
            return f"the patterns differ ({self.pattern.title} and {other.pattern.title})"
        return None


class Kept(NamedTuple):
    """How each game ended."""

    calls: NDArray[np.int16]
    winners: NDArray[np.int32]


class Tally(NamedTuple):
    """Counts that add up exactly, so that any split of the games gives the same bits."""

    calls: NDArray[np.uint64]
    """Games by their last call."""
    winners: NDArray[np.uint64]
    """Games by their number of winners."""
    credits: NDArray[np.uint64]
    """For each fixed card: its wins, then the low and high words of its prizes in fixed point."""

    @property
    def games(self) -> int:
        return int(self.calls.sum())

    def merged(self, other: Tally) -> Tally:
        shorter, longer = sorted((self.winners, other.winners), key=len)
        winners = longer.copy()
        winners[: len(shorter)] += shorter
        credits = self.credits.copy()
        _core.add_credits(credits, np.require(other.credits, requirements=["C", "A"]))
        return Tally(self.calls + other.calls, winners, credits)


class Record(NamedTuple):
    """A whole run, as it is saved."""

    setup: Setup
    first_game: int
    tally: Tally
    kept: Kept | None

    @property
    def span(self) -> str:
        return f"games {self.first_game:,} to {self.first_game + self.tally.games - 1:,}"
