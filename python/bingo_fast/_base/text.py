"""Counts and lists in words, and users' text made fit for a terminal."""

import re
from collections.abc import Sequence

COMMAS = ",\u060c\u3001\uff0c"
"""Also the Arabic one, and both of Chinese."""
UNPRINTABLE = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""Characters that fit only in JSON."""
_HARMLESS = "\xa0\u202f\u3000\u200c\u200d"  # Spaces and joiners that words in some scripts need.


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """Text from a file, with nothing left in it that a terminal would obey."""
    if text.isprintable():
        return text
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
