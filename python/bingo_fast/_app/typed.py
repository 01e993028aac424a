"""Numbers as people type them into a field, and back."""

import re
from typing import Any
from unicodedata import category

from .._errors import BingoError

_NUMBER = re.compile(r"\d{1,15}|\d{0,15}\.\d{1,2}")
_SIGNED = re.compile(r"(?P<before>[Rr][Ss]\.|[^\d.\s]*) ?(?P<number>[\d.,]+) ?(?P<after>[^\d\s]*)")
_CENTS = "\xa2\uffe0\u20a5"
_RANGE = re.compile(r"(\d{1,9}) *(?:to|[-\u2013]) *(\d{1,9})")


def whole(text: str) -> int:
    if not re.fullmatch(r"\d{1,15}", text):
        raise BingoError("write a whole number in digits alone, such as 1200")
    return int(text)


def count(text: str, most: int = 10**15, least: int = 1) -> int:
    if (number := whole(text)) < least:
        raise BingoError(f"it must be at least {least}")
    if number > most:
        raise BingoError(f"it can be at most {most:,}")
    return number


def amount(text: str) -> float:
    """1,200 and 1.200 each mean two things, so neither is taken. 1,200.00 means one."""
    if re.fullmatch(r"\d{1,3}(,\d{3}){1,4}\.\d\d", text):
        text = text.replace(",", "")
    if not _NUMBER.fullmatch(text):
        raise BingoError("write it plainly, such as 1200 or 7.50")
    return float(text) if "." in text else int(text)


def without_sign(text: str, currency: str | None) -> tuple[str, str | None]:
    """An amount without its sign, and that sign: such as $, US$, Rs. or the night's `currency`."""
    if not (found := _SIGNED.fullmatch(text)) or bool(found["before"]) == bool(found["after"]):
        return text, None
    sign = found["before"] or found["after"]
    is_the_nights = sign.casefold() == (currency or "").casefold()
    if not (is_the_nights or _symbol_in(sign) or re.fullmatch(r"(?i)rs\.?", sign)):
        return text, None
    if _symbol_in(sign) and _symbol_in(currency or "") not in (None, _symbol_in(sign)):
        raise BingoError(f"the other amounts are in {currency}")
    return found["number"], sign


def _symbol_in(sign: str) -> str | None:
    """The $ of US$. With the sign of a cent, a number is not an amount."""
    found = re.fullmatch(r"[A-Z]{0,3}(.)", sign)
    return found[1] if found and category(found[1]) == "Sc" and found[1] not in _CENTS else None


def profit(text: str, currency: str | None) -> float:
    size = amount(without_sign(text.removeprefix("-"), currency)[0])
    return -size if text.startswith("-") else size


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
        return f"{value.get('least')} to {value.get('most')}"
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, float):
        return f"{value:.2f}".removesuffix(".00") if round(value, 2) == value else str(value)
    return "" if value is None else str(value)
