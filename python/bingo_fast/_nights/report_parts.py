"""What the reports of a night and of a season share."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np

from .._report.figures import Chance, Interval, Mean, Money, money
from .._report.parts import Cell, Table
from .._results.intervals import deviate, of_count, of_share
from .._results.result import moments
from .played import Played
from .prize import prize_text
from .stage import jackpots_of, pattern_of

_MEANS = ("Mean calls", "Mean winners", "Chance of a tie", "Mean payout")


class Estimated(Protocol):
    def interval(self, name: str, level: float = 0.95) -> Interval: ...


def mean_money(result: Estimated, name: str) -> Money:
    return Money(getattr(result, name), result.interval(name))


def stages_table(stages: Iterable[Played]) -> Table:
    return Table(("Game", "Pattern", "Prize", *_MEANS), [*map(_row, stages)], labels=2)


def _row(played: Played) -> list[Cell]:
    stage, jackpots, games = played.stage, len(jackpots_of(played.stage)), sum(played.calls)
    pattern = pattern_of(stage).title + (" (next)" if stage.next_winner else "")
    if jackpots:
        pattern += " + jackpot" if jackpots == 1 else f" + {jackpots} jackpots"
    calls, deviation = moments(np.divide(played.calls, games))
    return [
        played.game if played.is_first else "",
        pattern,
        prize_text(stage.prize),
        Mean(calls, of_count(calls, deviation, games, (1, len(played.calls) - 1), deviate())),
        f"{played.winners / games:,.2f}",
        Chance(played.ties / games, of_share(played.ties / games, games, deviate())),
        money(played.hundredths / (100 * games)),
    ]
