"""Prizes as users write them: amounts, shares of the sales, and steps of either."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from .. import _core
from .._base import checks
from .._base.checks import Count, Money
from .._errors import BingoError
from .._report.figures import money

Sum: TypeAlias = float | str
"""An amount, or a share such as "3.5%"."""
Prize: TypeAlias = Sum | dict[str, dict[int, Sum]]
GivenPrize: TypeAlias = "Money | str | Mapping[str, Mapping[Any, Money | str]]"

_STEPS = "{ players = { 0 = 30, 50 = 45 } } or { calls = { 50 = 1000, 55 = 200 } }"
_MOST_STEPS = 1000
_LONGEST_CURRENCY = 8


def checked_sum(value: object, name: str) -> Sum:
    if not isinstance(value, str):
        return checks.money(value, name)
    if "%" not in value:
        wanted = 'a number without quotes, or a share such as "3.5%"'
        raise TypeError(f"{name} must be {wanted}, not {value[:40]!r}")
    return _core.share(value, name)


def checked_share(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise checks.wrong_type(name, 'a share in quotes, such as "3.5%"', value)
    return _core.share(value, name)


def checked_prize(value: object, name: str) -> Prize:
    if not isinstance(value, Mapping):
        return checked_sum(value, name)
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


def sum_text(given: Sum, currency: str | None) -> str:
    return f"{given} of sales" if isinstance(given, str) else money(given, currency=currency)


def steps_text(prize: Prize, currency: str | None) -> list[str]:
    """A line for each step, or just one."""
    if not isinstance(prize, dict):
        return [sum_text(prize, currency)]
    [(kind, steps)] = prize.items()
    when = "from {:,} players" if kind == "players" else "within {} calls"
    return [
        f"{sum_text(given, currency)} {when.format(step)}" if step else sum_text(given, currency)
        for step, given in steps.items()
    ]


def checked_currency(value: object, name: str) -> str | None:
    sign = checks.text(value, name).strip()
    if len(sign) > _LONGEST_CURRENCY or not sign.isprintable() or re.search(r"[-\d]", sign):
        wanted = f'a sign or up to {_LONGEST_CURRENCY} letters, such as "$" or "EUR"'
        raise BingoError(f"{name} must be {wanted}, not {sign[:40]!r}")
    return sign or None


def split_prize(
    prize: Money, winners: Count, *, minimum: Money = 0, round_up_to: Money | None = None
) -> float:
    """What each of the winning cards is paid.

    The share is rounded up to a multiple of `round_up_to`, or else down to a hundredth. It is at
    least `minimum`.
    """
    amount = checks.hundredths(checks.money(prize, "prize"))
    least = checks.hundredths(checks.money(minimum, "minimum"))
    unit = (
        None if round_up_to is None else checks.hundredths(checks.money(round_up_to, "round_up_to"))
    )
    if unit == 0:
        raise BingoError("round_up_to must be more than 0")
    return _core.prize_share(amount, least, unit, checks.card_count(winners, "winners")) / 100
