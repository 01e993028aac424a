"""A variant, with what files need to know of its *grid*: a card's printed cells, row by row."""

from typing import Any

from .. import _core
from .._base.variant import Variant


class Geometry(Variant):
    def __init__(self, facts: dict[str, Any]) -> None:
        super().__init__(facts)
        self.size = self.rows * self.columns
        places = [divmod(at, self.columns) for at in range(self.size)]
        self.by_column = [column * self.rows + row for row, column in places]
        """Where each cell of a grid is among cells that run column by column."""
        self.cell_names = [
            f"{self.letters[column]}{row + 1}" if self.letters else f"R{row + 1}C{column + 1}"
            for row, column in places
        ]

    def letter_of(self, ball: int) -> str:
        return self.letters[self.column_of[ball]] if self.letters and ball in self.column_of else ""

    def numbers_in(self, grids: bytes) -> tuple[bytes, dict[int, str]]:
        """The numbers of the cards, and for each invalid one, words to follow "has"."""
        numbers, misprinted = _core.from_cells(grids, self.name)
        return numbers, dict(_core.faults(numbers, self.name)) | dict(misprinted)


GEOMETRIES = {facts["name"]: Geometry(facts) for facts in _core.variants()}
SEVENTY_FIVE = GEOMETRIES["75"]
