"""What a shape finds in a file, and how that becomes grids for the core to validate."""

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ... import _core
from ..._base.variant import Variant
from ..._errors import Place
from ..cells import BIG, BLANK, code, codes, number_in

WHICH_WAY = (
    "do these numbers run by row or by column? With no ranges to tell, give each card as a grid, "
    "or name the cells R1C1, R1C2 and so on"
)

Labels = dict[str, str]
"""The other things that stand with a card, by the names of their columns or keys."""

_PIECES = re.compile(r"[^\s,;|\[\]()]+")
_WORD = re.compile(r"[^\W\d]{2}")
_THREE_BALLS = re.compile(b"[\0-%c]{3}" % _core.MAX_BALLS)
_FAR_APART = re.compile(b"%c*+(?:[\0-%c]%c{2,}+)+[\0-%c]" % (BLANK, BIG, BLANK, BIG))


class Card(NamedTuple):
    line: int
    labels: Labels
    cells: Sequence[str]
    """Row by row. A free centre may be left out, and so may all the blanks of a ticket."""
    fault: str = ""
    """What is wrong with its shape, worded to follow "has"."""


def are_ids(cells: list[str]) -> bool:
    """Whether a row has only numbers that stand far apart, each over its block."""
    return bool(_FAR_APART.fullmatch(codes(cells)))


def is_data(cells: list[str]) -> bool:
    """Whether a row has a card's numbers, however they are parted, and so is no title."""
    if _THREE_BALLS.search(codes(cells)):
        return True
    if are_ids(cells):
        return False
    pieces = _PIECES.findall(" ".join(cells))
    numbers = sum(code(piece) < BIG for piece in pieces)
    return numbers > max(1, sum(bool(_WORD.search(piece)) for piece in pieces))


def row_fault(at: int, row: Sequence[str], wanted: int) -> str:
    words = ["no", "one", "two", "three", "four", "five", "six"]
    count, right = (words[n] if n < len(words) else str(n) for n in (len(row), wanted))
    noun = "number" if len(row) == 1 else "numbers"
    return f"{count} {noun} in row {at + 1}, not {right} ({' '.join(row)[:60]!r})"


def card_of_rows(line: int, labels: Labels, rows: list[list[str]], width: int) -> Card:
    """From rows that should each be so wide. Those that are still show which variant it is."""
    faults = (row_fault(at, row, width) for at, row in enumerate(rows) if len(row) != width)
    cells = [cell for row in rows for cell in (row if len(row) == width else [""] * width)]
    return Card(line, labels, cells, next(faults, ""))


class Found:
    """The cards of one sheet or JSON file, good and bad, in order."""

    def __init__(self, place: Place, variant: Variant, *, is_turned: bool) -> None:
        """In a turned file, the cells run column by column."""
        self.place, self.variant, self._is_turned = place, variant, is_turned
        self._numbers = bytes(range(variant.largest + 1))
        middle = variant.column_balls[variant.columns // 2]
        self._middle_balls = set() if variant.is_pooled else set(middle)
        self.grids = bytearray()
        self.lines = array("Q")
        self.labels: dict[str, dict[int, str]] = defaultdict(dict)
        self.faults: dict[int, str] = {}
        """For cards that are not just numbers in the right shape: words to follow "has"."""
        self.played_centre: int | None = None
        """The first line with a ball of its own column in a centre that is taken as free."""

    def at(self, line: int) -> Place:
        return self.place._replace(line=line)

    def add(self, card: Card) -> None:
        variant, cells, count = self.variant, card.cells, len(self.lines)
        if count == _core.MAX_CARDS:
            raise self.at(card.line).error("over the limit of 10 million cards")
        if variant.centre is not None and len(cells) == variant.slots:
            cells = [*cells[: variant.centre], "", *cells[variant.centre :]]
        if self._is_turned and len(cells) == variant.size:
            cells = [cells[at] for at in variant.by_column]
        grid, fault = self._ticket(cells) if variant.is_ticket else self._grid(card.line, cells)
        if card.fault or fault:
            self.faults[count] = card.fault or fault
        for name, label in card.labels.items():
            self.labels[name][count] = label
        self.grids += grid
        self.lines.append(card.line)

    def fit(self, at: int) -> int:
        """Of one card: the numbers that are in their columns, less those that are not."""
        size = self.variant.size
        return _core.fit(bytes(self.grids[at * size : (at + 1) * size]), self.variant.name)

    def validated(self) -> tuple[bytes, dict[int, str]]:
        """The numbers of the valid cards, and the faults of the others."""
        numbers, faults = self.variant.numbers_in(bytes(self.grids))
        if faults := faults | self.faults:
            cards = np.frombuffer(numbers, np.uint8).reshape(-1, self.variant.slots)
            numbers = np.delete(cards, list(faults), axis=0).tobytes()
        return numbers, faults

    def _grid(self, line: int, cells: Sequence[str]) -> tuple[bytearray, str]:
        """A free centre may hold anything, such as the card's own number."""
        variant, grid = self.variant, bytearray(map(code, cells))
        if variant.centre is not None:
            if grid[variant.centre] in self._middle_balls:
                self.played_centre = self.played_centre or line
            grid[variant.centre] = 0
        if not grid.translate(None, self._numbers):  # Nothing else is in it.
            return grid, ""
        slot = next(slot for slot, at in enumerate(variant.slot_bits) if grid[at] > variant.largest)
        cell = cells[variant.slot_bits[slot]]
        return grid, variant.no_ball(repr(cell[:20]) if cell else "a blank", slot)

    def _ticket(self, cells: Sequence[str]) -> tuple[bytes, str]:
        """A blank is 0, or a cell with no digit."""
        variant, width = self.variant, len(cells) // self.variant.rows
        grid = bytes(kind if kind in variant.column_of else 0 for kind in codes(cells))
        rows: dict[str, int] = {}
        for at, cell in enumerate(cells):
            if not grid[at] and any(map(str.isdigit, cell)) and number_in(cell) != 0:
                rows.setdefault(cell[:20], at // width + 1)
        faults = [f"{cell!r} in row {row}, not a ball or a blank" for cell, row in rows.items()]
        if width != variant.columns:
            grid, disordered = _core.spread(grid, variant.name)
            faults = faults or disordered
        return grid, ", ".join(faults)
