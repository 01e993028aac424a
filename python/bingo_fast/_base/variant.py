"""The kinds of bingo, as the core describes them, and their balls and cells in words."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from .. import _core
from .._errors import BingoError
from . import checks
from .text import counted

VariantName: TypeAlias = "str | checks.Integer"

LARGEST = 99
"""A card's number may be anything from 0 to this, valid or not."""


class Variant:
    """Users know a variant only by its name. A *slot* is a place in a card's list of numbers."""

    name: str
    title: str
    """For a sentence: "90-ball"."""
    noun: str
    balls: int
    never: int
    is_ticket: bool
    letters: list[str]
    """Those over the columns, or none."""
    rows: int
    columns: int
    size: int
    """The cells of a *grid*, which is a card as it is printed, row by row."""
    by_column: list[int]
    """Where each cell of a grid is among cells that run column by column."""
    cell_names: list[str]
    centre: int | None
    """The place of the free cell, if there is one."""
    width: int
    """The columns of a shape: on a ticket, those of a row without its blanks."""
    slots: int
    slot_bits: list[int]
    """The place of each slot on the grid of the shapes."""
    slot_names: list[str]
    """Such as "cell B2", "row 2, column 1" or, on a ticket, "row 2"."""

    def __init__(self, facts: dict[str, Any]) -> None:
        vars(self).update(facts)
        self.column_balls = [range(low, high + 1) for low, high in facts["column_ends"]]
        self.column_of = {ball: at for at, balls in enumerate(self.column_balls) for ball in balls}

    def check_same(self, what: str, other: "Variant", whose: str) -> None:
        if self is not other:
            _core.check_same(self.name, what, other.name, whose)

    def cards(self, count: int, kind: str = "") -> str:
        """Such as "5 new cards", or "1 new 90-ball ticket"."""
        title = "" if self is USUAL else self.title
        return counted(count, " ".join(filter(None, (kind, title, self.noun))))

    @property
    def argument(self) -> str:
        """What a `repr` adds to a call."""
        return "" if self is USUAL else f", variant={self.name!r}"

    def letter_of(self, ball: int) -> str:
        return self.letters[self.column_of[ball]] if self.letters and ball in self.column_of else ""

    def ball_name(self, ball: int) -> str:
        return f"{self.letter_of(ball)}-{ball}" if self.letters else str(ball)

    def no_ball(self, value: object, slot: int) -> str:
        """Words to follow "has", for a value that no card can hold."""
        if not self.letters:
            return f"{value} in {self.slot_names[slot]}, not a ball"
        letter = self.letters[self.slot_bits[slot] % self.width]
        return f"{value} under {letter} ({self.slot_names[slot]}), not a ball"

    def numbers_in(self, grids: bytes) -> tuple[bytes, dict[int, str]]:
        """The numbers of the cards, and for each invalid one, words to follow "has"."""
        numbers, misprinted = _core.from_cells(grids, self.name)
        return numbers, _core.faults(numbers, self.name) | misprinted

    def board(self, rows: Iterable[Iterable[tuple[int | str, bool]]]) -> str:
        """Any letters, and rows of cells that are each a value and whether it is taken."""
        lines = ["".join(f" {letter}   " for letter in self.letters)] if self.letters else []
        for row in rows:
            lines.append("".join(f"[{v:>2}] " if taken else f" {v:>2}  " for v, taken in row))
        return "\n".join(lines)


VARIANTS = {facts["name"]: Variant(facts) for facts in _core.variants()}
USUAL = VARIANTS["75"]
_OTHER_NAMES = dict.fromkeys(("tambola", "housie", "tombola"), "90")


def variant_of(name: object) -> Variant:
    """The variant of a name or an integer. None, for "not given", is 75-ball."""
    if name is None:
        return USUAL
    if isinstance(name, str) and name in VARIANTS:
        return VARIANTS[name]
    if not isinstance(name, str):
        try:
            name = str(checks.bounded(name, "variant", 0, 10**9))
        except TypeError:
            raise checks.wrong_type("variant", "a name or an integer", name) from None
    key = "-".join(re.findall(r"[^\s_-]+", name.lower().replace("ball", " ")))
    if found := VARIANTS.get(_OTHER_NAMES.get(key, key)):
        return found
    raise BingoError(f"no variant is named {name[:40]!r}; try {', '.join(VARIANTS)}")


def agreed(name: object, known: Variant | None, what: str) -> Variant:
    """The variant that `what` is known to have, which a `variant=` must then name too."""
    if known is None:
        return variant_of(name)
    if name is not None:
        known.check_same(what, variant_of(name), "the variant that was asked for")
    return known
