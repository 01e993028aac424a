"""The 24 numbers of a card as a grid."""

from collections.abc import Iterable
from typing import TypeVar

from . import variant
from .variant import USUAL

T = TypeVar("T")

LETTERS, COLUMN_BALLS, COLUMN_OF = USUAL.letters, USUAL.column_balls, USUAL.column_of
SLOTS, BY_ROW, CENTRE, LARGEST = USUAL.slots, USUAL.slot_bits, 12, variant.LARGEST
SLOT_NAMES = [name.removeprefix("cell ") for name in USUAL.slot_names]
SLOT_COLUMNS = [column for _, column in USUAL.slot_cells]
BY_COLUMN = [column * 5 + row for row, column in USUAL.slot_cells]
no_ball = USUAL.no_ball


def grid(numbers: Iterable[T], centre: T) -> tuple[tuple[T, ...], ...]:
    """Five rows, from 24 values that run column by column."""
    cells = [centre] * 25
    for place, number in zip(BY_ROW, numbers, strict=True):
        cells[place] = number
    return USUAL.rows_of(cells)
