"""Prizes as users write them: amounts, shares of the sales, and steps of either."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from .. import _core
from .._base import checks
from .._base.checks import Money
from .._errors import BingoError
from .._report.figures import money

Sum: TypeAlias = float | str
"""An amount, or a share such as "3.5%"."""
Prize: TypeAlias = Sum | dict[str, dict[int, Sum]]
GivenPrize: TypeAlias = "Money | str | Mapping[str, Mapping[Any, Money | str]]"

_SHARE = re.compile(r"\s*(-?(?:[0-9]{1,20}\.?|[0-9]{0,20}\.[0-9]{1,10}))\s*%\s*")
_STEPS = "{ players = { 0 = 30, 50 = 45 } } or { calls = { 50 = 1000, 55 = 200 } }"
_MOST_STEPS = 1000


def checked_sum(value: object, name: str) -> Sum:
    if not isinstance(value, str):
        return checks.money(value, name)
    if "%" not in value:
        wanted = 'a number without quotes, or a share such as "3.5%"'
        raise TypeError(f"{name} must be {wanted}, not {value[:40]!r}")
    if not (found := _SHARE.fullmatch(value)):
        wanted = 'as "3.5%", with a point and at most 10 decimals'
        raise BingoError(f"{name} is {value[:40]!r}; write a share {wanted}")
    from decimal import Decimal  # Only a share needs it, and it is slow to load.

    percent = Decimal(found[1]).normalize()
    if not 0 <= percent <= 100:
        raise BingoError(f"{name} must be a share from 0% to 100% of the sales, not {percent:f}%")
    return f"{abs(percent):f}%"


def checked_prize(value: object) -> Prize:
    if not isinstance(value, Mapping):
        return checked_sum(value, "prize")
    if [*value] not in (["players"], ["calls"]):
        given = ", ".join(repr(key)[:40] for key in list(value)[:3]) or "nothing"
        raise BingoError(f"a prize has steps of 'players' or of 'calls', not {given}: {_STEPS}")
    [(kind, steps)] = value.items()
    if not isinstance(steps, Mapping) or not 1 <= len(steps) <= _MOST_STEPS:
        raise BingoError(f"the prize needs from 1 to {_MOST_STEPS:,} steps of {kind}: {_STEPS}")
    checked: dict[int, Sum] = {}
    for key, amount in steps.items():
        if (step := _step(key, kind)) in checked:
            raise BingoError(f"the prize has two steps for {step} {kind}")
        checked[step] = checked_sum(amount, f"the prize for {step} {kind}")
    return {kind: dict(sorted(checked.items()))}


def _step(key: object, kind: str) -> int:
    """A key of a TOML table is always text."""
    if isinstance(key, str):
        if not re.fullmatch("[0-9]{1,18}", key):
            wanted = f"a whole number of {kind}"
            raise BingoError(f"each step of the prize must be {wanted}, not {key[:40]!r}")
        key = int(key)
    return checks.bounded(key, f"a step of {kind}", 0 if kind == "players" else 1)


def steps_of(prize: Prize, kind: str) -> dict[int, Sum]:
    """Its steps of "players" or of "calls", if it has any."""
    return prize.get(kind, {}) if isinstance(prize, dict) else {}


def sum_fields(value: Sum) -> tuple[int, bool]:
    """For the core: a number, and whether it is a share."""
    if isinstance(value, str):
        from decimal import Decimal

        return int(Decimal(value.removesuffix("%")) * _core.WHOLE_SHARE / 100), True
    return checks.hundredths(value), False


def prize_fields(prize: Prize) -> tuple[Any, bool]:
    """For the core: a sum, or steps and whether they are of calls."""
    if not isinstance(prize, dict):
        return sum_fields(prize)
    [(kind, steps)] = prize.items()
    return [(step, sum_fields(value)) for step, value in steps.items()], kind == "calls"


def prize_text(prize: Prize) -> str:
    if isinstance(prize, dict):
        return f"by {next(iter(prize))}"
    return prize if isinstance(prize, str) else money(prize)
