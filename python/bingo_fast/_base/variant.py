"""The kinds of bingo, as the core describes them, and their balls and cells in words."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from .. import _core
from .._errors import BingoError
from . import checks
from .text import counted

T = TypeVar("T")
VariantName: TypeAlias = "str | checks.Integer"

LARGEST = 99
"""A card's number may be anything from 0 to this, valid or not."""


class Variant:
    """Users know a variant only by its name. A *slot* is a place in a card's list of numbers."""

    def __init__(self, facts: dict[str, Any]) -> None:
        self.name: str = facts["name"]
        self.title: str = facts["title"]
        """For a sentence: "90-ball"."""
        self.balls: int = facts["balls"]
        self.never: int = facts["never"]
        self.is_ticket: bool = facts["is_ticket"]
        self.noun = "ticket" if self.is_ticket else "card"
        self.letters: list[str] = list(facts["letters"])
        """Those over the columns, or none."""
        self.column_balls = [range(low, high + 1) for low, high in facts["column_ends"]]
        self.column_of = {ball: at for at, balls in enumerate(self.column_balls) for ball in balls}
        self.rows: int = facts["rows"]
        self.columns = len(self.column_balls)
        self.width: int = facts["width"]
        """The columns of a shape: on a ticket, those of a row without its blanks."""
        self.centre: int | None = facts["centre"]
        """The place of the free cell, if there is one."""
        self.slot_cells: list[tuple[int, int]] = facts["slot_cells"]
        """The row and column of each slot, on the grid of the shapes."""
        self.slot_bits = [row * self.width + column for row, column in self.slot_cells]
        self.slot_names: list[str] = facts["slot_names"]
        """Such as "cell B2", "row 2, column 1" or, on a ticket, "row 2"."""
        self.slots = len(self.slot_cells)
        self.size = self.rows * self.columns
        """The cells of a *grid*, which is a card as it is printed, row by row."""
        places = [divmod(at, self.columns) for at in range(self.size)]
        self.by_column = [column * self.rows + row for row, column in places]
        """Where each cell of a grid is among cells that run column by column."""
        self.cell_names = [
            f"{self.letters[column]}{row + 1}" if self.letters else f"R{row + 1}C{column + 1}"
            for row, column in places
        ]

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
        letter = self.letters[self.slot_cells[slot][1]]
        return f"{value} under {letter} ({self.slot_names[slot]}), not a ball"

    def numbers_in(self, grids: bytes) -> tuple[bytes, dict[int, str]]:
        """The numbers of the cards, and for each invalid one, words to follow "has"."""
        numbers, misprinted = _core.from_cells(grids, self.name)
        return numbers, _core.faults(numbers, self.name) | misprinted

    def rows_of(self, cells: Sequence[T]) -> tuple[tuple[T, ...], ...]:
        """The printed rows, from their cells."""
        firsts = range(0, len(cells), self.columns)
        return tuple(tuple(cells[first : first + self.columns]) for first in firsts)

    def board(self, rows: Iterable[Iterable[tuple[int | str, bool]]]) -> str:
        """Any letters, and rows of cells that are each a value and whether it is taken."""
        header = ["".join(f" {letter}   " for letter in self.letters)] if self.letters else []
        lines = (
            "".join(
                f"[{v:>2}] " if taken else f" {'--' if v == '' else v:>2}  " for v, taken in row
            )
            for row in rows
        )
        return "\n".join([*header, *lines])


VARIANTS = {facts["name"]: Variant(facts) for facts in _core.variants()}
USUAL = VARIANTS["75"]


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
    if found := VARIANTS.get(key):
        return found
    raise BingoError(f"no variant is named {name[:40]!r}; try {', '.join(VARIANTS)}")


def agreed(name: object, known: Variant | None, what: str) -> Variant:
    """The variant that `what` is known to have, which a `variant=` must then name too."""
    if known is None:
        return variant_of(name)
    if name is not None:
        known.check_same(what, variant_of(name), "the variant that was asked for")
    return known
