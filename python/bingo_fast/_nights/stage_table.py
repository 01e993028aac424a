"""The table of a report that has each stage with its prize, and the patterns that must be drawn."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from operator import add

import numpy as np

from .. import _core
from .._cards.pattern import Pattern, drawing_of, pattern_name
from .._report.figures import Money, Rounded, money
from .._report.parts import Cell, Part, Table
from .._results.intervals import of_share
from .played import Played, interval_of, mean_of
from .prize import steps_text
from .programme import Programme
from .stage import Stage, jackpots_of, pattern_of

_HEADER = (
    "Game",
    "Pattern",
    "Prize",
    "Mean calls",
    "Mean winners",
    "Chance of a tie",
    "Mean payout",
)


class StageTable:
    def __init__(self, played: Sequence[Played], programme: Programme, z: float) -> None:
        self._played, self._programme, self._z = played, programme, z
        patterns = (pattern_of(each.stage) for each in played)
        unnamed = dict.fromkeys(pattern for pattern in patterns if not pattern_name(pattern))
        self._drawn: dict[Pattern, int] = {pattern: at for at, pattern in enumerate(unnamed, 1)}

    def title_of(self, stage: Stage) -> str:
        """That of its pattern."""
        return pattern_name(pattern := pattern_of(stage)) or f"picture {self._drawn[pattern]}"

    def parts(self) -> Iterator[Part]:
        """A game that is repeated has its rows once, with the means of one game."""
        rows: list[list[Cell]] = []
        for _, stages in groupby(self._played, lambda each: id(each.game)):
            first, *rest = stages
            for place in range(size := len(first.game.stages)):
                rows += self._rows([first, *rest][place::size])
        yield Table(_HEADER, rows, labels=3)
        for pattern, number in self._drawn.items():
            yield drawing_of(pattern, f"Picture {number}")

    def _rows(self, repeats: Sequence[Played]) -> list[list[Cell]]:
        """Each further step of the prize has a row of its own."""
        played, stage = repeats[0], repeats[0].stage
        about = [f"{len(repeats)} times"] if len(repeats) > 1 else []
        about += [f"{out} pre-called"] if (out := played.game.pre_called) else []
        name = f"{played.name} ({', '.join(about)})" if about else played.name
        pattern = self.title_of(stage) + (" (next)" if stage.next_winner else "")
        prize, *more = _prize_lines(stage, self._programme.currency)
        means = self._means(repeats)
        rows: list[list[Cell]] = [["" if played.place else name, pattern, prize, *means]]
        return rows + [["", "", line, *[""] * len(means)] for line in more]

    def _means(self, repeats: Sequence[Played]) -> list[Cell]:
        calls, z = np.sum([each.calls for each in repeats], axis=0).tolist(), self._z
        stage, games = repeats[0].stage, sum(calls)
        winners = reduce(add, (each.winners for each in repeats))
        payout = reduce(add, (each.payout for each in repeats))
        ties = sum(each.ties for each in repeats) / games
        low, high = of_share(ties, games, z)
        unseen = max((it.amount for it in jackpots_of(stage)), default=self._programme.minimum)
        paid = mean_amount(payout, games, z, self._programme.currency, unseen=unseen)
        return [
            Rounded(mean_of(calls), interval_of(calls, 1, z), 1),
            Rounded(winners.total / games, winners.interval(games, 1, z), 2),
            Rounded(100 * ties, (100 * low, 100 * high), 0, "%"),
            "the gift" if stage.gift and not payout.total else paid,
        ]


def _prize_lines(stage: Stage, currency: str | None) -> list[str]:
    jackpots = jackpots_of(stage)
    lines = steps_text(stage.prize, currency) if stage.prize or stage.at_least else []
    bounds = {"at least": stage.at_least or None, "at most": stage.at_most if lines else None}
    for words, amount in bounds.items():
        lines += [] if amount is None else [f"but {words} {money(amount, currency=currency)}"]
    if stage.gift:
        lines.append(f"{'and a gift' if lines else 'A gift'}: {stage.gift}")
    if jackpots:
        joint = "and " if all(it.on_top for it in jackpots) or not stage.prize else "or "
        which = "a jackpot" if len(jackpots) == 1 else f"one of {len(jackpots)} jackpots"
        lines.append(joint + which if lines else which)
    return lines or ["none"]


def mean_amount(
    sums: _core.Sums,
    samples: int,
    z: float,
    currency: str | None,
    *,
    unseen: float = 0,
    times: int = 1,
) -> Cell:
    """A mean of hundredths, so many times over."""
    value = sums.total * times / (100 * samples)
    low, high = (end * times / 100 for end in sums.interval(samples, 100 * unseen, z))
    if math.isfinite(high):
        return Money(value, (low, high), currency)
    return f"about {money(value, currency=currency)}"
