"""Counts, money and chances as plain text. It is all ASCII, so it prints in any encoding."""

import math
import re
from collections.abc import Sequence

_RARE = 1e-2
UNPRINTABLE = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""Characters that fit only in JSON."""
_HARMLESS = "\xa0\u202f\u3000\u200c\u200d"  # Spaces and joiners that words in some scripts need.


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """Text from a file, with nothing left in it that a terminal would obey."""
    shown = (
        char if char.isprintable() or char in _HARMLESS else ascii(char)[1:-1] for char in text
    )
    return "".join(shown)


def width_of(text: str) -> int:
    """The columns that it takes in a terminal: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(0, wcswidth(text))


def padded(text: str, width: int, side: str = "left") -> str:
    """At the left or the right of so many columns."""
    spaces = " " * (width - width_of(text))
    return text + spaces if side == "left" else spaces + text


def listed(items: Sequence[object], most: int = 20) -> str:
    shown = ", ".join(printable(str(item)) for item in items[:most])
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown


def _rounded(number: float, digits: int) -> str:
    number = float(f"{number:.{digits}g}")
    return f"{number:,.0f}" if number < 1e15 else f"{number:.{min(digits, 5)}g}"


def _one_in(probability: float, digits: int) -> str:
    return f"1 in {_rounded(1 / probability, digits)}"


def money(amount: float) -> str:
    return f"{round(amount, 2) + 0.0:,.2f}" if math.isfinite(amount) else "no limit"


def risk(probability: float, digits: int = 2) -> str:
    """A chance as a manager says it."""
    return _one_in(probability, digits) if 0 < probability <= 0.1 else f"{probability:.1%}"


def chance(probability: float) -> str:
    """An exact chance. Only the impossible is 0%."""
    if probability in (0, 1):
        return f"{probability:.0%}"
    if probability < _RARE:
        return _one_in(probability, 9)
    return "over 99.99%" if probability > 0.9999 else f"{probability:.2%}"


def decimals(margin: float) -> int:
    """The decimal places that an estimate with this margin of error deserves."""
    return max(0, -math.floor(math.log10(margin / 2))) if margin > 0 else 0


def estimate(value: float, low: float, high: float, unit: str = "") -> str:
    margin = max(value - low, high - value)
    places = decimals(margin)
    if margin > value / 2:  # So wide an interval is lopsided.
        return f"{value:,.0f}{unit} ({math.floor(low):,}{unit} to {math.ceil(high):,}{unit})"
    return f"{value:,.{places}f}{unit} +/- {margin:,.{places}f}{unit}"


def estimated_chance(value: float, low: float, high: float) -> str:
    """It always shows its margin. Only the impossible is 0%."""
    if high == 0:
        return "0%"
    if value == 0:
        percent = float(f"{high * 100:.2g}")
        return f"never seen (under {_one_in(high, 2) if high < _RARE else f'{percent:g}%'})"
    if value >= _RARE:
        return estimate(100 * value, 100 * low, 100 * high, "%")
    if low == 0:
        return f"{_one_in(value, 1)} (under {_one_in(high, 2)})"
    odds, margin = 1 / value, max(1 / low - 1 / value, 1 / value - 1 / high)
    if margin > odds / 5:  # So wide an interval is lopsided.
        return f"{_one_in(value, 2)} ({_one_in(low, 2)} to {_one_in(high, 2)})"
    # Both end at the margin's second digit, or at a whole number.
    step = 10 ** max(0, math.floor(math.log10(max(margin, odds / 1e3))) - 1)
    odds, margin = round(odds / step) * step, max(1, math.ceil(margin / step)) * step
    return f"1 in {_rounded(odds, 7)} +/- {_rounded(margin, 3)}"
