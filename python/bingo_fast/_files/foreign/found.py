"""The cards that a layout found, before they are validated."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from ... import _core
from ..._base.variant import LARGEST, Variant
from ..._errors import BingoError, Place
from . import tokens
from .cells import Row

SAMPLE = 60
LAYOUT = "Give each card a row or a block, not one cell in each row"
WHICH_WAY = (
    "do these numbers run by row or by column? With no ranges to tell, give each card as a grid, "
    "or name the cells R1C1, R1C2 and so on"
)

Labels = dict[str, str]
"""The other things that stand with a card, by the names of their columns or keys."""


class Found:
    """The cards of one sheet or JSON file, good and bad, in order."""

    def __init__(self, place: Place, variant: Variant, most: int = _core.MAX_CARDS):
        self.place, self.unit, self.variant, self._most = place, place.unit, variant, most
        self.grids = bytearray()
        self.places = array("Q")
        self.labels: dict[str, dict[int, str]] = defaultdict(dict)
        self.aside: set[str] = set()
        """The labels that do not stand where an id would."""
        self.faults: dict[int, str] = {}
        """For cards that are not just numbers in the right shape: words to follow "has"."""
        self.misshapen = 0
        self.shifted: set[int] = set()
        """The tickets with a fault that columns of ten balls each would mend."""
        self.unplaced: set[int] = set()
        """Those that have only their numbers, in no rows."""
        self.fit = 0
        """How well the first cards' numbers suit their columns."""
        self.centres: list[tuple[int, int]] = []
        """The place and number of each free centre that has one."""
        self.notes: list[str] = []
        """About all that was passed over."""
        self.doubts: list[BingoError] = []
        """The notes that are errors, since what they quote may be part of a card."""

    def at(self, place: int) -> Place:
        return self.place._replace(line=place)

    def doubt(self, place: int, text: str) -> None:
        cause = f"{text[:40]!r} belongs to no card; mend or remove it"
        self.doubts.append(self.at(place).error(cause))
        self.notes.append(self.at(place).said(cause))

    def check_text(self, rows: Iterable[Row]) -> None:
        """What was taken for titles or labels must not be a card that is typed another way."""
        rows = [row for row in rows if tokens.typed_numbers(row[1], self.variant)]
        if tokens.hides_a_card((cells for _, cells in rows), self.variant):
            cause = f"cannot read {' '.join(rows[0][1])[:40]!r} as a row"
            raise self.at(rows[0][0]).error(f"{cause}; part numbers by commas or spaces")

    def add(self, place: int, labels: Labels, cells: Sequence[str]) -> None:
        """Add a card from its grid, or a ticket from its rows without their blanks."""
        variant, grid = self.variant, bytearray(map(tokens.code, cells))
        if len(self.places) < SAMPLE:
            self.fit += tokens.fit(cells, variant)
        if variant.centre is not None:
            if 0 < grid[variant.centre] <= tokens.BIG:
                self.centres.append((place, grid[variant.centre]))
            elif grid[variant.centre] == tokens.WORD:  # "FREE #101"
                number = re.search("[0-9]+", cells[variant.centre])
                labels = labels | {"centre": number[0]} if number else labels
            grid[variant.centre] = 0
        faults: list[str] = []
        if variant.is_ticket:
            grid, faults = self._ticket(cells)
        elif max(grid) > variant.largest:
            for slot, at in enumerate(variant.slot_bits):
                if grid[at] > variant.largest:
                    text = cells[at].strip()[:20]
                    faults.append(variant.no_ball(repr(text) if text else "a blank", slot))
        self._append(place, labels, grid, ", ".join(faults))

    def add_either_way(self, place: int, labels: Labels, cells: Sequence[str]) -> None:
        """Add a card whose cells run by row or by column, as the ranges show."""
        variant = self.variant
        may_turn = len(cells) == variant.size and not variant.is_pooled
        if may_turn and (fit := tokens.fit(cells, variant)) < variant.slots:
            turned = [cells[at] for at in variant.by_column]
            cells = turned if tokens.fit(turned, variant) > fit else cells
        self.add(place, labels, cells)

    def add_misshapen(self, place: int, labels: Labels, fault: str) -> None:
        self._append(place, labels, bytearray(self.variant.size), fault)
        self.misshapen += 1

    def _append(self, place: int, labels: Labels, grid: bytearray, fault: str) -> None:
        if (count := len(self.places)) == self._most:
            raise self.at(place).error("over the limit of 10 million cards")
        if fault:
            self.faults[count] = fault
        for name, label in labels.items():
            self.labels[name][count] = label
        self.grids += grid
        self.places.append(place)

    def validated(self) -> tuple[bytes, dict[int, str]]:
        """The numbers of the valid cards, and the faults of the others."""
        numbers, faults = self.variant.numbers_in(bytes(self.grids))
        if faults := faults | self.faults:
            cards = np.frombuffer(numbers, np.uint8).reshape(-1, self.variant.slots)
            numbers = np.delete(cards, list(faults), axis=0).tobytes()
        return numbers, faults

    def _ticket(self, cells: Sequence[str]) -> tuple[bytearray, list[str]]:
        """Its grid, in which a cell with no digit is a blank, and what stops it having one."""
        variant, count = self.variant, len(self.places)
        width, faults = len(cells) // variant.rows, []
        grid = bytes(code if code <= LARGEST else 0 for code in tokens.codes(cells))
        for at, cell in enumerate(cells):
            if grid[at] not in variant.column_of and tokens.code(cell) and re.search(r"\d", cell):
                faults.append(f"{cell.strip()[:20]!r} in row {at // width + 1}, not a ball")
        is_printed = width == variant.columns
        printed, disordered, is_unplaced = (
            (grid, [], False) if is_printed else _core.spread(grid, variant.name)
        )
        if is_unplaced and not faults:
            self.unplaced.add(count)
        elif not faults and _core.is_shifted(grid, variant.name):
            self.shifted.add(count)
        return bytearray(printed), faults or disordered


def row_fault(at: int, row: Sequence[str], wanted: int) -> str:
    words = ["no", "one", "two", "three", "four", "five", "six"]
    count, right = (words[n] if n < len(words) else str(n) for n in (len(row), wanted))
    noun = "number" if len(row) == 1 else "numbers"
    return f"{count} {noun} in row {at + 1}, not {right} ({' '.join(row)[:60]!r})"
