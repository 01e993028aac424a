"""The 24 numbers of a card as a grid, as text and as HTML."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from .. import _core

T = TypeVar("T")

LETTERS = [letter for letter, _ in _core.COLUMNS]
COLUMN_BALLS = [range(first, first + _core.PER_COLUMN) for _, first in _core.COLUMNS]
COLUMN_OF = {ball: column for column, balls in enumerate(COLUMN_BALLS) for ball in balls}

SLOTS = len(_core.SLOT_CELLS)
SLOT_NAMES = [f"{LETTERS[column]}{row + 1}" for row, column in _core.SLOT_CELLS]
SLOT_COLUMNS = [column for _, column in _core.SLOT_CELLS]
BY_ROW = [row * 5 + column for row, column in _core.SLOT_CELLS]
"""Where each slot is among 25 cells that run row by row."""
BY_COLUMN = [column * 5 + row for row, column in _core.SLOT_CELLS]
CENTRE = 12
"""Where the centre is among 25 cells, in either order."""

HEADER = "".join(f" {letter}   " for letter in LETTERS)
# A card's number may be anything from 0 to this, valid or not.
LARGEST = 99


def grid(numbers: Iterable[T], centre: T) -> tuple[tuple[T, ...], ...]:
    """Five rows, from 24 values that run column by column."""
    cells = [centre] * 25
    for place, number in zip(BY_ROW, numbers, strict=True):
        cells[place] = number
    return rows_of(cells)


def rows_of(cells: Sequence[T]) -> tuple[tuple[T, ...], ...]:
    return tuple(tuple(cells[first : first + 5]) for first in range(0, 25, 5))


def marks(mask: int) -> tuple[tuple[bool, ...], ...]:
    return rows_of([bool(mask >> bit & 1) for bit in range(25)])


def ball_name(ball: int) -> str:
    return f"{LETTERS[COLUMN_OF[ball]]}-{ball}"


def board(rows: Iterable[Iterable[tuple[int | str, bool]]]) -> str:
    """The header, and rows of cells that are each a value and whether it is taken."""
    lines = ("".join(f"[{v:>2}] " if taken else f" {v:>2}  " for v, taken in row) for row in rows)
    return "\n".join([HEADER, *lines])


def no_ball(value: object, slot: int) -> str:
    """Words to follow "has", for a value that no card can hold."""
    return f"{value} under {LETTERS[SLOT_COLUMNS[slot]]} (cell {SLOT_NAMES[slot]}), not a ball"
