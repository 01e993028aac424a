"""The work behind the page of odds."""

from typing import NamedTuple

import bingo_fast as bf

from .._base.variant import variant_of
from .._report.figures import Chance, Mean
from .._report.report import chart_in


class Answer(NamedTuple):
    basis: str
    figures: list[str]
    chart: str
    """As HTML."""


def answer(variant: str, count: int, pattern: str, within: int) -> Answer:
    """The mean calls, their usual range, the chance of a tie, and that of an early win."""
    kind, result = variant_of(variant), _odds(count, bf.Pattern.parse(pattern, variant=variant))
    if isinstance(result, bf.Odds):
        method, mean = "Exact", f"{result.mean_calls:.2f}"
        ties, early = Chance(result.tie_probability, None), Chance(result.cdf[within], None)
    else:
        method = "Estimated, with 95% margins,"
        mean = str(Mean(result.mean_calls, result.interval("mean_calls")))
        ties = Chance(result.tie_probability, result.interval("tie_probability"))
        low, high = result.interval("cdf")
        early = Chance(result.cdf[within], (low[within], high[within]))
    usual = f"{result.quantile(0.05)} to {result.quantile(0.95)} calls"
    basis = f"{method} for {kind.cards(count, 'random')} that play until the first wins."
    chart = chart_in(result.report())._repr_html_()
    return Answer(basis, [mean, usual, str(ties), str(early)], chart)


def _odds(count: int, pattern: bf.Pattern) -> bf.Odds | bf.Estimate:
    try:
        return bf.odds(count, pattern=pattern)
    except bf.BingoError:  # Strips of tickets have no exact odds.
        return bf.estimate(count, pattern=pattern, seed=1)
