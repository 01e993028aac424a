"""One card and its marks."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any, ClassVar, Self

from .. import _checks, _core
from .._checks import Integer
from .._errors import BingoError
from .._pickles import kind_of, rebuilt
from . import face as _face
from .pattern import Pattern, as_pattern


def _exactly(values: object, count: int, name: str, items: str) -> list[Any]:
    found = list(islice(_checks.iterable(values, name), 1000))
    if len(found) != count:
        number = len(found) if len(found) < 1000 else "1,000 or more"
        raise BingoError(f"{name} must have {count} {items}, not {number}")
    return found


class BingoCard(_core.BingoCard):
    """A card of 24 numbers, given column by column, with only its free centre taken.

    The numbers may be any from 0 to 99; `is_valid` tells whether they obey the rules.
    """

    MY_WINNER: ClassVar[tuple[int, ...]] = (
        *(3, 11, 7, 14, 5),
        *(18, 27, 20, 30, 22),
        *(31, 44, 35, 40),
        *(46, 59, 52, 49, 55),
        *(61, 66, 73, 70, 64),
    )
    """A valid card that wins on call 11 of 73, 20, 23, 7, 32, 1, 16, 29, 68, 38, 52, 17."""

    def __init__(self, data: Iterable[Integer]) -> None:
        cells = zip(_exactly(data, _face.SLOTS, "a card", "numbers"), _face.SLOT_NAMES, strict=True)
        numbers = (_checks.bounded(n, f"cell {name}", 0, _face.LARGEST) for n, name in cells)
        self._load(bytes(numbers), 0)

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[Integer]]) -> Self:
        """The card of a 5 x 5 grid whose centre is 0."""
        numbered = enumerate(_exactly(rows, 5, "a grid", "rows"), 1)
        cells = [cell for n, row in numbered for cell in _exactly(row, 5, f"row {n}", "numbers")]
        if _checks.integer(cells[_face.CENTRE], "the centre") != 0:
            raise BingoError("the centre of a grid is free and must be 0")
        return cls([cells[place] for place in _face.BY_ROW])

    @classmethod
    def _of(cls, numbers: bytes, taken: int = 0) -> Self:
        card = cls.__new__(cls)
        card._load(numbers, taken)
        return card

    def drawn(self, numbers: Integer | Iterable[Integer]) -> None:
        """Mark one number or several. One that is not on the card changes nothing."""
        is_many = isinstance(numbers, Iterable) and getattr(numbers, "ndim", 1) != 0
        items = _checks.iterable(numbers, "numbers", ordered=False) if is_many else [numbers]
        checked = (_checks.integer(item, "a drawn number") for item in items)
        self._mark(bytes({number for number in checked if 0 <= number <= _face.LARGEST}))

    @property
    def card(self) -> tuple[tuple[int, ...], ...]:
        """The numbers by row, with 0 in the centre."""
        return _face.grid(self._state()[0], 0)

    @property
    def taken(self) -> tuple[tuple[bool, ...], ...]:
        """Whether each cell is taken, by row."""
        return _face.marks(self._state()[1])

    def _shapes_of(self, pattern: Pattern | str) -> _core.Shapes:
        """The core's `min_to_win` asks this."""
        return as_pattern(pattern)._core

    def _cells(self) -> list[list[tuple[int | str, bool]]]:
        values: Iterable[int | str] = self._state()[0]
        rows = zip(_face.grid(values, "FR"), self.taken, strict=True)
        return [list(zip(*row, strict=True)) for row in rows]

    def __str__(self) -> str:
        return _face.board(self._cells())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self._state()[0])})"

    def _repr_html_(self) -> str:
        from .._render import html

        return html.card(self._cells())

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilt, (kind_of(self), *self._state()), self.__dict__
