"""What `odds` and `simulate` share: `--within`, and a result as rows of data."""

from typing import Any

from .._base import checks
from .._base.variant import variant_of
from .._cards.pattern import shapes_of
from .._results.result import Result

MEANS = ("mean_calls", "std_calls", "mean_winners", "tie_probability")


def check_within(within: int | None, variant: str | None) -> None:
    if within is not None:
        checks.bounded(within, "--within", 1, variant_of(variant).balls)


def row_of(result: Result) -> dict[str, Any]:
    head = {"cards": result.cards, "pattern": shapes_of(result.pattern).spelling}
    return head | {name: getattr(result, name) for name in MEANS}


def within_of(result: Result, calls: int | None) -> dict[str, Any]:
    return {"within": calls, "within_probability": float(result.cdf[calls])} if calls else {}
