"""A ball as people write it, and what must hold of the calls in a log of any shape."""

import re
from typing import NamedTuple
from unicodedata import normalize

from ..._base.variant import Variant
from ..cells import number_in
from ..rows import Row, Sheet, joined, quoted

LETTER = r"[BINGO] ?[-\u2010-\u2015]? ?"

_BALL = re.compile(rf"(?i)({LETTER})?(\d.*)")
_NEWEST_FIRST = re.compile(
    r"(?i)(newest|latest|recent|last)\b.{0,20}\b(first|top|oldest)\b|reverse order"
)


class Call(NamedTuple):
    line: int
    ball: int
    has_letter: bool = False


def written_ball(text: str) -> tuple[str, int] | None:
    """The letter, if any, and the number of `42` or `N-42`."""
    found = _BALL.fullmatch(normalize("NFKC", text))
    number = number_in(found[2]) if found else None
    return None if not found or number is None else ((found[1] or "")[:1].upper(), number)


def call_of(sheet: Sheet, line: int, text: str, variant: Variant) -> Call:
    if not (written := written_ball(text)):
        raise sheet.left_over(line, text, "is not a ball; write each as 42 or N-42")
    letter, number = written
    if number not in variant.column_of:
        raise sheet.at(line).error(f"{number} is not a ball; they run from 1 to {variant.balls}")
    if letter not in ("", right := variant.letter_of(number)):
        no_letters = f"as {variant.title} has no letters; give `calls` the file of cards"
        cause = f"but under {right}" if right else f"{no_letters}, or use cards.draw"
        raise sheet.at(line).error(f"{number} is not under {letter}, {cause}")
    return Call(line, number, bool(letter))


def check_titles(sheet: Sheet, titles: list[Row]) -> None:
    """The one remark that we read. It is a short check, and must not grow."""
    for line, cells in titles:
        if _NEWEST_FIRST.search(text := joined(cells)):
            cause = "says that the newest call is first; put the first call first, and remove this"
            raise (sheet.at(line) if line else sheet.place).error(f"{quoted(text)} {cause}")


def check_not_struck(sheet: Sheet, line: int, cells: list[str]) -> None:
    for cell in cells:
        if getattr(cell, "is_struck", False):
            raise sheet.left_over(line, cell, "is crossed out; remove the row, or the line on it")
