"""The one rule for what may be a number with a mark between its thousands."""

import re
from collections.abc import Iterator

_MOST_GROUPS = 8


def thousands_in(text: str, mark: str) -> Iterator[tuple[str, int]]:
    """Each part such as 1,200, with the number that it may be. Parts may overlap.

    People write a comma or a point there, and each has another use too: between numbers, or before
    decimals. Only the caller knows whether both readings make sense.
    """
    groups = f"(?:{re.escape(mark)}[0-9]{{3}}(?![0-9])){{1,{_MOST_GROUPS}}}"
    for found in re.finditer(f"(?<![0-9_])([1-9][0-9]{{0,2}})(?=({groups}))", text):
        first, rest = found[1], found[2]
        for end in range(len(rest), 0, -len(",000")):
            yield (written := first + rest[:end]), int(written.replace(mark, ""))


def as_thousands(text: str, mark: str) -> int | None:
    """The number that the whole text may be."""
    written, number = next(thousands_in(text, mark), ("", None))
    return number if written == text else None
