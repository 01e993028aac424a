"""One card and its marks."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any, ClassVar, Self

from .. import _core
from .._base import checks
from .._base.variant import USUAL, Variant, variant_of
from .._base.words import Words
from .._errors import BingoError
from .._pickles import kind_of, rebuilt
from .._report.parts import Board
from .._report.report import Report, Reported

_MOST_IN_A_BYTE = 255


def _exactly(values: object, count: int, name: str, items: str) -> list[Any]:
    found = list(islice(checks.iterable(values, name), 1000))
    if len(found) != count:
        number = len(found) if len(found) < 1000 else "1,000 or more"
        raise BingoError(f"{name} must have {count} {items}, not {number}")
    return found


def numbered_centre(what: str, largest: int) -> BingoError:
    """For 5 x 5 cards that were taken to be 75-ball."""
    cause = f"{what} has a number in the centre, where a 75-ball card has a free cell, given as 0"
    pooled = f"5x5 of {max(largest, USUAL.size)}"
    advice = f'if it is played, give variant="75-no-free", or the balls as in variant="{pooled}"'
    return BingoError(cause, option="variant", advice=advice)


class BingoCard(_core.BingoCard, Reported):
    """A card of 24 numbers, given column by column, with only its free centre taken.

    The numbers may be any from 0 to 99; `is_valid` tells whether they obey the rules. Another
    `variant` has its own count of numbers. Give a 90-ball ticket row by row.
    """

    MY_WINNER: ClassVar[tuple[int, ...]] = (
        *(3, 11, 7, 14, 5),
        *(18, 27, 20, 30, 22),
        *(31, 44, 35, 40),
        *(46, 59, 52, 49, 55),
        *(61, 66, 73, 70, 64),
    )
    """Numbers that win on call 11 of 73, 20, 23, 7, 32, 1, 16, 29, 68, 38, 52, 17."""

    _words: tuple[str, ...] | None = None
    """Those of the set that it came from."""

    # The base takes the usual arguments itself. It brings all others to these three methods.

    def _load_checked(self, data: object, variant: object) -> None:
        """For `__init__`."""
        kind = variant_of(variant)
        name = "a card" if kind is USUAL else f"each {kind.title} {kind.noun}"
        cells = zip(_exactly(data, kind.slots, name, "numbers"), kind.slot_names, strict=True)
        numbers = bytes(checks.bounded(n, cell, 0, kind.largest) for n, cell in cells)
        self._load(numbers, 0, kind.name)

    @staticmethod
    def _checked_rows(rows: object, variant: object) -> tuple[list[Any], str]:
        """For `from_rows`: the arguments of `__init__`."""
        kind = variant_of(variant)
        numbered = enumerate(_exactly(rows, kind.rows, "a grid", "rows"), 1)
        checked = (_exactly(row, kind.columns, f"row {n}", "numbers") for n, row in numbered)
        cells = [cell for row in checked for cell in row]
        if kind.centre is not None and checks.integer(cells[kind.centre], "the centre") != 0:
            if kind is USUAL:
                raise numbered_centre("the grid", max(checks.integers(cells, "a grid")))
            raise BingoError("the centre of a grid is free and must be 0")
        if kind.is_ticket:
            printed = bytes(checks.bounded(cell, "a cell", 0, kind.largest) for cell in cells)
            numbers, faults = _core.from_cells(printed, kind.name)
            if faults:
                raise BingoError(f"the ticket has {faults[0]}")
            return list(numbers), kind.name
        return [cells[bit] for bit in kind.slot_bits], kind.name

    def _checked_balls(self, numbers: object) -> bytes:
        """For `drawn`: those that a card could hold."""
        is_many = isinstance(numbers, Iterable) and getattr(numbers, "ndim", 1) != 0
        if self._words and isinstance(numbers, str):
            is_many = False
        items = checks.iterable(numbers, "numbers", ordered=False) if is_many else [numbers]
        if self._words:
            items = Words(self._words).balls(items)
        checked = (checks.integer(item, "a drawn number") for item in items)
        return bytes({number for number in checked if 0 <= number <= _MOST_IN_A_BYTE})

    @classmethod
    def _of(
        cls,
        numbers: bytes,
        taken: int = 0,
        variant: str = "75",
        words: tuple[str, ...] | None = None,
    ) -> Self:
        card = cls.__new__(cls)
        card._load(numbers, taken, variant)
        if words:
            card._words = words
        return card

    @property
    def _variant(self) -> Variant:
        return variant_of(self.variant)

    def _as_board(self, caption: str) -> Board:
        def shown(value: int | str | None) -> int | str | None:
            return self._words[value - 1] if self._words and isinstance(value, int) else value

        rows = [[(shown(value), is_taken) for value, is_taken in row] for row in self._rows()]
        return Board(self._variant, rows, caption)

    def report(self) -> Report:
        """The card with its marks, as `print` and a notebook show it."""
        return Report("", [board_of(self)])

    _board_report = report
    """While `report` is this one, `str` can write the board without it."""

    def __eq__(self, other: object) -> bool:
        """True for the same variant, numbers and marks."""
        if not isinstance(other, BingoCard):
            return NotImplemented
        return (self.variant, self._state()) == (other.variant, other._state())

    def __hash__(self) -> int:
        """It follows the numbers alone, so a card can be marked while it is a key."""
        return hash(self._state()[0])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self._state()[0])}{self._variant.argument})"

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilt, (kind_of(self), *self._state(), self.variant), self.__dict__


def card_of(numbers: bytes, variant: str, words: tuple[str, ...] | None) -> BingoCard:
    """From numbers that are known to fit, which is many times as fast."""
    return BingoCard._of(numbers, 0, variant, words)


def numbers_of(card: BingoCard) -> bytes:
    return card._state()[0]


def words_on(card: BingoCard) -> tuple[str, ...] | None:
    return card._words


def board_of(card: BingoCard, caption: str = "") -> Board:
    return card._as_board(caption)
