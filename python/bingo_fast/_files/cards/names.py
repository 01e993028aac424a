"""The names of a card's cells, in a header or as keys: B1 to O5, or R1C1, R1C2 and so on."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from ..._base.variant import USUAL, Variant
from ..._errors import BingoError
from ..cells import plain

_LETTERED = re.compile("([bingo])([1-5])")
_NUMBERED = re.compile("r([1-9])c([1-9])")


class Named(NamedTuple):
    rows: int
    columns: int
    places: list[int]
    """Where each cell of the grid is among the names, row by row. The centre may be left out."""

    def suits(self, variant: Variant) -> bool:
        has_all = len(self.places) == variant.size or variant.centre is not None
        return (self.rows, self.columns) == (variant.rows, variant.columns) and has_all


def is_a_name(cell: str) -> bool:
    return any(form.fullmatch(plain(cell)) for form in (_LETTERED, _NUMBERED))


@lru_cache(maxsize=8)  # In JSON, every card has the same keys.
def named_cells(names: tuple[str, ...]) -> Named | None:
    """None if these name no cells. Some that are missing or repeated are an error."""
    plains = [*map(plain, names)]
    cells = [(at, _NUMBERED.fullmatch(name)) for at, name in enumerate(plains)]
    found = [(int(cell[1]), int(cell[2]), at) for at, cell in cells if cell]
    if len(found) < 4 or "r0c0" in plains:
        cells = [(at, _LETTERED.fullmatch(name)) for at, name in enumerate(plains)]
        found = [(int(cell[2]), "bingo".index(cell[1]) + 1, at) for at, cell in cells if cell]
        if len(found) <= 20:  # B0 to O4 are not our names, and the ranges will tell.
            return None
        if len(found) == USUAL.slots and "n5" not in plains:  # N1 to N4, around the centre.
            found = [(row + (column == 3 and row > 2), column, at) for row, column, at in found]
    rows, columns = max(row for row, *_ in found), max(column for _, column, _ in found)
    uses = Counter((row, column) for row, column, _ in found)
    for row, column, at in found:
        if uses[row, column] > 1:
            raise BingoError(f"the cell {names[at]!r} is named twice")
    centre = ((rows + 1) / 2, (columns + 1) / 2)
    for row in range(1, rows + 1):
        for column in range(1, columns + 1):
            if (row, column) not in uses and (row, column) != centre:
                raise BingoError(f"the cell in row {row}, column {column} of a card has no name")
    return Named(rows, columns, [at for *_, at in sorted(found)])
