"""Numbers with their margins. Their text is ASCII, but for a user's sign of a currency."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeAlias

Interval: TypeAlias = tuple[float, float]

_RARE = 0.01
"""A smaller chance is written as "1 in 250"."""
_RISKY = 0.1
"""Up to this, a manager says "1 in 12" and not "8.3%"."""


class Figure(ABC):
    """A number and its 95% interval, which is None only for an exact number.

    Every view shows a figure as its `str`, and that has the margin in it, unless the margin is
    too small to change the last digit.
    """

    def __init__(self, value: float, interval: Interval | None) -> None:
        self.value, self.interval = value, interval

    def __str__(self) -> str:
        return self._exact() if self.interval is None else self._estimated(*self.interval)

    @abstractmethod
    def _exact(self) -> str: ...

    @abstractmethod
    def _estimated(self, low: float, high: float) -> str: ...


class Mean(Figure):
    """The mean of a count, such as the calls or the winners."""

    def _exact(self) -> str:
        return f"{self.value:,.4f}"

    def _estimated(self, low: float, high: float) -> str:
        return _give_or_take(self.value, low, high)


class Number(Figure):
    """The mean of anything, of any sign and size."""

    def _exact(self) -> str:
        return f"{self.value:,.10g}"

    def _estimated(self, low: float, high: float) -> str:
        margin = max(self.value - low, high - self.value)
        if margin == 0:
            return self._exact()
        if math.isinf(margin):
            return f"{self.value:,.4g} (too few for a margin)"
        places = decimals(margin)
        return _with_margin(self.value, low, high, lambda number: f"{number:z,.{places}f}")


class Rounded(Figure):
    """A mean with no more decimal places than its reader has a use for."""

    def __init__(self, value: float, interval: Interval, places: int, unit: str = "") -> None:
        super().__init__(value, interval)
        self._places, self._unit = places, unit

    def _form(self, number: float) -> str:
        return f"{number:,.{self._places}f}{self._unit}"

    def _exact(self) -> str:
        return self._form(self.value)

    def _estimated(self, low: float, high: float) -> str:
        return _with_margin(self.value, low, high, self._form)


class Money(Figure):
    _places = 2

    def __init__(
        self, value: float, interval: Interval | None, currency: str | None = None
    ) -> None:
        super().__init__(value, interval)
        self.currency = currency

    def _form(self, amount: float) -> str:
        return money(amount, self._places, self.currency)

    def _exact(self) -> str:
        return self._form(self.value)

    def _estimated(self, low: float, high: float) -> str:
        return _with_margin(self.value, low, high, self._form)


class WholeMoney(Money):
    """Without its hundredths, for a wide table."""

    _places = 0

    @classmethod
    def of(cls, amount: Money) -> "WholeMoney":
        return cls(amount.value, amount.interval, amount.currency)


class Chance(Figure):
    """Only the impossible is 0%."""

    def _exact(self) -> str:
        if self.value in (0, 1):
            return f"{self.value:.0%}"
        if self.value < _RARE:
            return _one_in(self.value, 9)
        return "over 99.99%" if self.value > 0.9999 else f"{self.value:.2%}"

    def _estimated(self, low: float, high: float) -> str:
        value = self.value
        if high == 0:
            return "0%"
        if value == 0:
            percent = float(f"{high * 100:.2g}")
            return f"never seen (under {_one_in(high, 2) if high < _RARE else f'{percent:g}%'})"
        if value == 1:
            return "100%" if low == 1 else f"100% (at least {math.floor(low * 1e4) / 100:g}%)"
        if value >= _RARE:
            return _give_or_take(100 * value, 100 * low, 100 * high, "%")
        if low == 0:
            return f"{_one_in(value, 1)} (under {_one_in(high, 2)})"
        odds, margin = 1 / value, max(1 / low - 1 / value, 1 / value - 1 / high)
        if margin > odds / 5:  # So wide an interval is lopsided.
            return f"{_one_in(value, 2)} ({_one_in(low, 2)} to {_one_in(high, 2)})"
        # Both end at the margin's second digit, or at a whole number.
        step = 10 ** max(0, math.floor(math.log10(max(margin, odds / 1e3))) - 1)
        odds, margin = round(odds / step) * step, max(1, math.ceil(margin / step)) * step
        return f"1 in {_rounded(odds, 7)} +/- {_rounded(margin, 3)}"


class Risk(Chance):
    """A chance as a manager says it."""

    def _estimated(self, low: float, high: float) -> str:
        if low > 0 and high <= _RISKY:
            return str(Ranged(self.value, (low, high), risk))
        return super()._estimated(low, high)


class Ranged(Figure):
    """Any other number, with the ends of its interval in brackets. `form` writes all three."""

    def __init__(
        self, value: float, interval: Interval | None, form: Callable[[float], str]
    ) -> None:
        super().__init__(value, interval)
        self._form = form

    def _exact(self) -> str:
        return self._form(self.value)

    def _estimated(self, low: float, high: float) -> str:
        value, *ends = map(self._form, (self.value, low, high))
        return value if ends[0] == ends[1] else f"{value} ({' to '.join(ends)})"


def money(amount: float, places: int = 2, currency: str | None = None) -> str:
    """A sign stands against the digits, and letters apart from them: "-$5.00", "CHF 5.00"."""
    if not math.isfinite(amount):
        return "no limit"
    amount, sign = round(amount, places), currency or ""
    space = " " if sign[-1:].isalpha() or sign.endswith(".") else ""
    return f"{'-' if amount < 0 else ''}{sign}{space}{abs(amount):,.{places}f}"


def about_chance(chance: float, interval: Interval) -> str:
    """For a sentence. One that was never or always seen is told by its bound."""

    def told(share: float) -> str:
        return _one_in(share, 2) if share <= _RISKY else f"{share:.0%}"

    if chance == 0:
        return f"under {told(interval[1])}"
    if chance > 1 - _RARE:
        return f"over {math.floor(100 * interval[0])}%"
    return f"about {told(chance)}"


def percent(share: float) -> str:
    return f"{share:,.1%}" if math.isfinite(share) else "no limit"


def risk(probability: float, digits: int = 2) -> str:
    return _one_in(probability, digits) if 0 < probability <= _RISKY else f"{probability:.1%}"


def decimals(margin: float) -> int:
    """The decimal places that an estimate with this margin of error deserves."""
    return max(0, -math.floor(math.log10(margin / 2))) if margin > 0 else 0


def _with_margin(value: float, low: float, high: float, form: Callable[[float], str]) -> str:
    near, far = sorted((value - low, high - value))
    if math.isinf(far):
        return f"{form(value)} (too few for a margin)"
    if form(far) == form(0) or form(low) == form(high):
        return form(value)
    if far > 2 * near:  # A tie or a jackpot that has not been seen makes it lopsided.
        return f"{form(value)} ({form(low)} to {form(high)})"
    return f"{form(value)} +/- {form(far)}"


def _give_or_take(value: float, low: float, high: float, unit: str = "") -> str:
    margin = max(value - low, high - value)
    places = decimals(margin)
    if margin > value / 2:  # So wide an interval is lopsided.
        return f"{value:,.0f}{unit} ({math.floor(low):,}{unit} to {math.ceil(high):,}{unit})"
    return f"{value:,.{places}f}{unit} +/- {margin:,.{places}f}{unit}"


def _rounded(number: float, digits: int) -> str:
    number = float(f"{number:.{digits}g}")
    return f"{number:,.0f}" if number < 1e15 else f"{number:.{min(digits, 5)}g}"


def _one_in(probability: float, digits: int) -> str:
    return f"1 in {_rounded(1 / probability, digits)}"
