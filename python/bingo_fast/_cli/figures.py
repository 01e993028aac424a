"""What `odds` and `simulate` share: `--within`, and a result as rows of data."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import bingo_fast as bf

from .._base import checks
from .._base.variant import variant_of
from .options import count

AnyResult: TypeAlias = bf.Odds | bf.Estimate | bf.Simulation

MEANS = ("mean_calls", "std_calls", "mean_winners", "tie_probability")


def exact_odds(cards: int, pattern: bf.Pattern) -> bf.Odds | None:
    """Those of so many random cards. Several tickets have none."""
    try:
        return bf.odds(cards, pattern=pattern)
    except bf.BingoError:
        return None


def calls_within(text: str | None, variant: str | None) -> list[int]:
    if text is None:
        return []
    calls = (count(part, "--within") for part in text.split(","))
    balls = variant_of(variant).balls
    return list(dict.fromkeys(checks.bounded(each, "--within", 1, balls) for each in calls))


def chances(result: AnyResult, within: Sequence[int]) -> list[dict[str, Any]]:
    """For each number of calls. The interval of an exact chance is that chance."""
    low, high = (result.cdf,) * 2 if isinstance(result, bf.Odds) else result.interval("cdf")
    columns = {"within_probability": result.cdf, "within_low": low, "within_high": high}
    last = variant_of(result.variant).balls
    return [
        {"within": calls} | {name: float(each[min(calls, last)]) for name, each in columns.items()}
        for calls in within
    ]


def within_data(result: AnyResult, within: Sequence[int]) -> dict[str, Any]:
    """For JSON: numbers for one number of calls, and lists for several."""
    if not (each := chances(result, within)):
        return {}
    names = ["within", "within_probability"] if result.is_exact else list(each[0])
    if len(each) == 1:
        return {name: each[0][name] for name in names}
    return {name: [chance[name] for chance in each] for name in names}


def csv_rows(
    result: AnyResult, within: Sequence[int], more: dict[str, Any], *, with_intervals: bool
) -> list[dict[str, Any]]:
    """One for each number of calls. Intervals come last, so the other columns keep their places."""
    head = {"cards": result.cards, "pattern": result.pattern.spelling}
    head |= {name: getattr(result, name) for name in MEANS}
    ties = result.tie_probability, result.tie_probability
    if not isinstance(result, bf.Odds):
        ties = result.interval("tie_probability")
    rows = []
    for chance in chances(result, within) or [{}]:
        ends = {name: chance.pop(name) for name in ("within_low", "within_high") if chance}
        ends |= {"tie_probability_low": ties[0], "tie_probability_high": ties[1]}
        rows.append(head | chance | more | (ends if with_intervals else {}))
    return rows
