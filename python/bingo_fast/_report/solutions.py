"""What `Programme.solve` finds, as a part of a report."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from .figures import Ranged, money, percent
from .parts import Cell, Facts

Solutions = dict[str, Any]
"""By the unknown: a number with its `interval`, or None."""

FORMS: dict[str, Callable[[float], str]] = {
    "players": lambda count: f"{count:,.0f}" if math.isfinite(count) else "no limit",
    "price": money,
    "prizes": percent,
}
_LABELS = {
    "players": "Players on every night, at least",
    "price": "Or the {pack} priced at",
    "prizes": "Or the fixed prizes scaled to",
}
_NONE = {"players": "no crowd will do", "price": "no price will do", "prizes": "none to be found"}


def _figure(unknown: str, value: Any) -> Cell:
    return _NONE[unknown] if value is None else Ranged(value, value.interval, FORMS[unknown])


def solutions_part(
    found: Sequence[Solutions], names: Sequence[str], pack: str, target: float
) -> Facts:
    """A column for each, under its name. The price is that of the `pack`."""
    rows = [
        [label.format(pack=pack), *(_figure(unknown, each[unknown]) for each in found)]
        for unknown, label in _LABELS.items()
    ]
    title = f"For a mean profit of {money(target)}, change one of these"
    return Facts(rows, ["", *names] if len(names) > 1 else (), title)
