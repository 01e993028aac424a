"""What the reports of a night and of a season share."""

import math
from collections.abc import Sequence
from typing import Protocol

from .._base.text import money, printable
from .._cards.pattern import title_of
from .._report.text import aligned
from .._results.intervals import deviate, of_share
from .played import Played, mean_of
from .prize import prize_text
from .stage import jackpots_of

_MEANS = ("Mean calls", "Mean winners", "Chance of a tie", "Mean payout")
STAGE_HEADINGS = ("Game", "Pattern", "Prize", *_MEANS)


class Estimated(Protocol):
    def interval(self, name: str, level: float = 0.95) -> tuple[float, float]: ...


def stage_row(played: Played, games: int) -> list[str]:
    """For a stage that was played in so many games."""
    stage, jackpots = played.stage, len(jackpots_of(played.stage))
    pattern = title_of(stage.pattern) + (" (next)" if stage.next_winner else "")
    if jackpots:
        pattern += " + jackpot" if jackpots == 1 else f" + {jackpots} jackpots"
    return [
        printable(played.game) if played.is_first else "",
        pattern,
        prize_text(stage.prize),
        f"{mean_of(played.calls):.1f}",
        f"{played.winners / games:,.2f}",
        _ties(played.ties, games),
        money(played.hundredths / (100 * games)),
    ]


def _ties(ties: int, games: int) -> str:
    share = ties / games
    low, high = of_share(share, games, deviate())
    margin = math.ceil(1000 * max(share - low, high - share)) / 10
    return f"{share:.1%} +/- {margin:.1f}%"


def mean_money(result: Estimated, name: str) -> str:
    value, (low, high) = getattr(result, name), result.interval(name)
    near, far = sorted((value - low, high - value))
    if math.isinf(far):
        return f"{money(value)} (too few for a margin)"
    if far > 2 * near:  # A tie or a jackpot that has not been seen makes it lopsided.
        return f"{money(value)} ({money(low)} to {money(high)})"
    return f"{money(value)} +/- {money(far)}"


def indented(rows: Sequence[Sequence[str]]) -> str:
    return "  " + aligned(rows).replace("\n", "\n  ")
