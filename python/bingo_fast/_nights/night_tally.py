"""The integer record of many nights, from which a forecast derives."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple


class StageTally(NamedTuple):
    """Sums over the nights, for one stage."""

    calls: list[int]
    """Nights by the call on which it ended."""
    winners: int
    ties: int
    jackpots: int
    payout: int
    """In hundredths."""


class NightTally(NamedTuple):
    """Counts that add up exactly, so that any split of the nights gives the same bits."""

    payouts: dict[int, int]
    """Nights by their payout in hundredths, in rising order."""
    calls: list[int]
    """Nights by the sum of each game's last call."""
    stages: list[StageTally]

    @classmethod
    def of(cls, counts: dict[str, Any]) -> NightTally:
        """From what the core gives."""
        stages = [StageTally(**s | {"calls": s["calls"].tolist()}) for s in counts["stages"]]
        return cls(counts["payouts"], counts["calls"].tolist(), stages)

    @property
    def nights(self) -> int:
        return sum(self.payouts.values())

    def merged(self, other: NightTally | None) -> NightTally:
        if other is None:
            return self
        payouts = Counter(self.payouts) + Counter(other.payouts)
        stages = [
            StageTally(_added(a.calls, b.calls), *_added(a[1:], b[1:]))
            for a, b in zip(self.stages, other.stages, strict=True)
        ]
        return NightTally(dict(sorted(payouts.items())), _added(self.calls, other.calls), stages)


def _added(these: Any, those: Any) -> list[int]:
    return [a + b for a, b in zip(these, those, strict=True)]
