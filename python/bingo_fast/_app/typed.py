"""Numbers as people type them into a field, and back."""

import re
from typing import Any

from .._errors import BingoError

_NUMBER = re.compile(r"\d{1,15}|\d{0,15}\.\d{1,2}")
_RANGE = re.compile(r"(\d{1,9}) *(?:to|[-\u2013]) *(\d{1,9})")


def whole(text: str) -> int:
    if not re.fullmatch(r"\d{1,15}", text):
        raise BingoError("write a whole number in digits alone, such as 1200")
    return int(text)


def count(text: str, most: int = 10**15) -> int:
    if not 1 <= (number := whole(text)) <= most:
        raise BingoError(f"it can be at most {most:,}" if number else "it must be at least 1")
    return number


def amount(text: str) -> float:
    """1,200 and 1.200 each mean two things, so neither is taken."""
    if not _NUMBER.fullmatch(text):
        raise BingoError("write it plainly, such as 1200 or 7.50")
    return float(text) if "." in text else int(text)


def profit(text: str) -> float:
    return -amount(text[1:]) if text.startswith("-") else amount(text)


def rate(text: str) -> float:
    """A third decimal place is no sign of thousands after a 0."""
    return float(text) if re.fullmatch(r"0\.\d{1,15}", text) else amount(text)


def share(text: str) -> str:
    return text if text.endswith("%") else f"{text}%"


def amount_or_share(text: str) -> float | str:
    return text if text.endswith("%") else amount(text)


def players(text: str) -> int | list[int] | dict[str, int]:
    if found := _RANGE.fullmatch(text):
        return {"least": int(found[1]), "most": int(found[2])}
    if not re.fullmatch(r"\d{1,9}(,? +\d{1,9})*", text) or re.search(r"\d 0\d\d|^\d \d{3}$", text):
        raise BingoError("write 80, or 60 to 100, or past nights as 58, 64, 71")
    nights = [*map(int, re.findall(r"\d+", text))]
    return nights if len(nights) > 1 else nights[0]


def text_of(value: Any) -> str:
    if isinstance(value, dict):
        return f"{value['least']} to {value['most']}"
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, float):
        return f"{value:.2f}".removesuffix(".00") if round(value, 2) == value else str(value)
    return "" if value is None else str(value)
