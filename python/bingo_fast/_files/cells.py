"""What a single cell holds."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import pairwise
from unicodedata import normalize

from .. import _core

BIG, BLANK, TEXT = 200, 201, 202
"""The codes of cells that can be no ball."""

_NUMBER = re.compile(r"\+?[0-9]{1,30}(?:[.,][0-9]{1,30})?(?:[eE]\+?[0-9]{1,2})?")


def number_in(cell: str) -> int | None:
    """The whole number that a cell is, as in `12`, `012`, `12.0` or `1.2e1`."""
    plain_cell = normalize("NFKC", cell).strip("\ufeff\u200b")
    if not _NUMBER.fullmatch(plain_cell):
        return None
    number = Decimal(plain_cell.replace(",", "."))
    return int(number) if number == int(number) else None


class _Codes(dict[str, int]):
    """Remembers the usual cells, of which a large file has millions."""

    def __missing__(self, cell: str) -> int:
        if (number := number_in(cell)) is None:
            kind = TEXT if cell else BLANK
        else:
            kind = number if number <= _core.MAX_BALLS else BIG
        if kind != BIG and len(cell) < 30 and len(self) < 10_000:
            self[cell] = kind
        return kind


code = _Codes().__getitem__
"""A cell as one byte: its number if that is 0 or may be a ball, or else BIG, BLANK or TEXT."""


def codes(cells: Iterable[str]) -> bytes:
    return bytes(map(code, cells))


def filled(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell]


def cell_at(cells: Sequence[str], column: int | None) -> str:
    """Empty if the row is too short, or there is no such column."""
    return cells[column] if column is not None and column < len(cells) else ""


def in_turn(cells: Sequence[str], first: int) -> list[bool]:
    """For each cell, whether it has the count of its row."""
    return [number_in(cell.strip("#.):")) == count for count, cell in enumerate(cells, first)]


def counts(cells: Sequence[str]) -> bool:
    """Whether these run 1, 2, 3, or from 0 as a program writes them."""
    return all(in_turn(cells, 1)) or all(in_turn(cells, 0))


def rises(numbers: Iterable[float]) -> bool:
    return all(before < number for before, number in pairwise(numbers))


def plain(name: str) -> str:
    """A name without its case, spaces or punctuation."""
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()
