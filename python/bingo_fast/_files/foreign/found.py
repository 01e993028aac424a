"""The cards that a layout found, before they are validated."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ... import _core
from ..._base.text import listed, printable
from ..._base.variant import LARGEST
from ..._errors import BingoError
from ..geometry import Geometry
from . import tokens

_DIGITS = re.compile("[0-9]+")

SAMPLE = 60
NO_ROWS = "fifteen numbers whose rows are not given"

Labels = dict[str, str]
"""The other things that stand with a card, by the names of their columns or keys."""


class Found:
    """The cards of one sheet or JSON file, good and bad, in order."""

    def __init__(self, name: str, unit: str, geometry: Geometry, most: int = _core.MAX_CARDS):
        self.name, self.unit, self.geometry, self._most = name, unit, geometry, most
        self.grids = bytearray()
        self.places = array("Q")
        self.labels: dict[str, dict[int, str]] = defaultdict(dict)
        self.aside: set[str] = set()
        """The labels that do not stand where an id would."""
        self.faults: dict[int, str] = {}
        """For cards that are not just numbers in the right shape: words to follow "has"."""
        self.misshapen = 0
        self.fit = 0
        """How well the first cards' numbers suit their columns."""
        self.centres: list[tuple[int, int]] = []
        """The place and number of each free centre that has one."""
        self.notes: list[str] = []
        self.doubts: list[str] = []
        """About the ids. They become notes, unless the caller has named the ids."""

    def at(self, place: int) -> str:
        return f"{self.name}, {self.unit} {place}"

    def pass_over(self, place: int, cells: Sequence[str]) -> None:
        text = " ".join(filter(None, cells))[:40]
        self.notes.append(f"{self.at(place)}: {text!r} is not a card, and was passed over")

    def add(self, place: int, labels: Labels, cells: Sequence[str]) -> None:
        """Add a card from its grid, or a ticket from its rows without their blanks."""
        geometry, grid, count = self.geometry, bytearray(map(tokens.code, cells)), len(self.places)
        if count < SAMPLE:
            self.fit += tokens.fit(bytes(grid), geometry)
        if geometry.centre is not None:
            if 0 < grid[geometry.centre] <= tokens.BIG:
                self.centres.append((place, grid[geometry.centre]))
            elif grid[geometry.centre] == tokens.WORD and (
                number := _DIGITS.search(cells[geometry.centre])
            ):
                labels = labels | {"centre": number[0]}
            grid[geometry.centre] = 0
        if geometry.is_ticket:
            grid, faults = _ticket(cells, geometry)
        else:
            unfit = () if grid.isascii() else (n for n in geometry.slot_bits if grid[n] > LARGEST)
            faults = [_no_ball(cells[at], at, geometry) for at in unfit]
        if faults:
            self.faults[count] = ", ".join(faults)
        self._append(place, labels, grid)

    def add_either_way(self, place: int, labels: Labels, cells: Sequence[str]) -> None:
        """Add a card whose cells run by row or by column, as the ranges show."""
        geometry, grid = self.geometry, tokens.codes(cells)
        if len(cells) == geometry.size and (fit := tokens.fit(grid, geometry)) < geometry.slots:
            turned = [cells[at] for at in geometry.by_column]
            cells = turned if tokens.fit(tokens.codes(turned), geometry) > fit else cells
        self.add(place, labels, cells)

    def add_misshapen(
        self, place: int, labels: Labels, fault: str, rows: Iterable[list[str]] = ()
    ) -> None:
        """Its whole rows still tell which variant is meant."""
        for row in (row for row in rows if len(row) == self.geometry.columns):
            self.fit += tokens.fit(tokens.codes(row), self.geometry) * (len(self.places) < SAMPLE)
        self.faults[len(self.places)] = fault
        self.misshapen += 1
        self._append(place, labels, bytearray(self.geometry.size))

    def _append(self, place: int, labels: Labels, grid: bytearray) -> None:
        if (count := len(self.places)) == self._most:
            raise BingoError(f"{self.at(place)}: over the limit of 10 million cards")
        for name, label in labels.items():
            self.labels[name][count] = label
        self.grids += grid
        self.places.append(place)

    def validated(self) -> tuple[bytes, dict[int, str]]:
        """The numbers of all the cards, and the faults of the invalid ones."""
        numbers, faults = self.geometry.numbers_in(bytes(self.grids))
        return numbers, faults | self.faults


def _no_ball(cell: str, at: int, geometry: Geometry) -> str:
    kind, text, slot = tokens.code(cell), cell.strip()[:20], geometry.slot_bits.index(at)
    if kind == tokens.BLANK:
        return f"nothing in {geometry.slot_names[slot]}"
    return geometry.no_ball(printable(text) if kind == tokens.BIG else repr(text), slot)


def _ticket(cells: Sequence[str], geometry: Geometry) -> tuple[bytearray, list[str]]:
    """Its grid, in which a cell with no digit is a blank, and what stops it having one."""
    width, faults = len(cells) // geometry.rows, []
    grid = bytearray(code * (code <= LARGEST) for code in tokens.codes(cells))
    for at, cell in enumerate(cells):
        if grid[at] not in geometry.column_of and tokens.code(cell) and re.search(r"\d", cell):
            faults.append(f"{cell.strip()[:20]!r} in row {at // width + 1}, not a ball")
    if width == geometry.columns:
        return grid, faults
    spread, disordered = bytearray(geometry.size), []
    for row in range(geometry.rows):
        balls = [ball for ball in grid[row * width :][:width] if ball in geometry.column_of]
        columns = [geometry.column_of[ball] for ball in balls]
        if columns != sorted(set(columns)):
            disordered.append(f"{listed(balls)} in row {row + 1}, not each in a later column")
        for ball, column in zip(balls, columns, strict=True):
            spread[row * geometry.columns + column] = ball
    is_rowless = all(grid) and (len(disordered) > 1 or list(grid) == sorted(grid))
    return spread, faults or ([NO_ROWS] if is_rowless else disordered)


def row_fault(row: str, count: int, wanted: int) -> str:
    words = ["no", "one", "two", "three", "four", "five", "six"]
    found, wanted_text = (words[n] if n < len(words) else str(n) for n in (count, wanted))
    return f"{found} number{'s' * (count != 1)} in {row}, not {wanted_text}"
