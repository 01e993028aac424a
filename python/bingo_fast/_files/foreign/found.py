"""The cards that a layout found, before they are validated."""

from array import array
from collections.abc import Callable, Sequence

from ... import _core
from ..._cards import face as _face
from ..._errors import BingoError
from ..._render.text import printable
from . import tokens


class Found:
    """The cards of one sheet or JSON file, good and bad, in order."""

    def __init__(self, at: Callable[[int], str]) -> None:
        self.at = at
        """Words for a place."""
        self.numbers = bytearray()
        self.ids: list[str | None] = []
        self.places = array("Q")
        self.faults: dict[int, str] = {}
        """For cards with something other than 24 numbers: words to follow "has"."""
        self.misshapen = 0
        self.numbered_centres: list[int] = []
        self.notes: list[str] = []

    def add(self, place: int, card_id: str | None, cells: Sequence[str], centre: str = "") -> None:
        """Add a card from its 24 cells, column by column."""
        face = tokens.codes(cells)
        if not face.isascii():
            unfit = (slot for slot, kind in enumerate(face) if kind > _face.LARGEST)
            self.faults[len(self.ids)] = ", ".join(_describe(cells[s], s) for s in unfit)
        if tokens.code(centre) not in (0, tokens.BLANK, tokens.WORD):
            self.numbered_centres.append(place)
        self._append(place, card_id, face)

    def add_grid(self, place: int, card_id: str | None, rows: Sequence[Sequence[str]]) -> None:
        """Add a card from five rows, or from five columns if the numbers say so."""
        cells = [cell for row in rows for cell in row]
        self.add(place, card_id, best_order(cells), cells[_face.CENTRE])

    def add_misshapen(self, place: int, card_id: str | None, fault: str) -> None:
        self.faults[len(self.ids)] = fault
        self.misshapen += 1
        self._append(place, card_id, bytes(_face.SLOTS))

    def _append(self, place: int, card_id: str | None, face: bytes) -> None:
        if len(self.ids) == _core.MAX_CARDS:
            raise BingoError(f"{self.at(place)}: over the limit of 10 million cards")
        self.numbers += face
        self.ids.append(card_id)
        self.places.append(place)


def _describe(cell: str, slot: int) -> str:
    kind, text = tokens.code(cell), cell.strip()[:20]
    if kind == tokens.BLANK:
        return f"nothing in cell {_face.SLOT_NAMES[slot]}"
    return _face.no_ball(printable(text) if kind == tokens.BIG else repr(text), slot)


def fit(cells: Sequence[str]) -> int:
    """How many of these cells, taken column by column, are in the range of their column."""
    columns = map(_face.COLUMN_OF.get, map(tokens.code, cells))
    return sum(a == b for a, b in zip(columns, _face.SLOT_COLUMNS, strict=False))


def best_order(cells: Sequence[str]) -> list[str]:
    """The 24 numbered cells of 25 that run by row or by column, whichever the ranges show."""
    by_row = [cells[place] for place in _face.BY_ROW]
    if (score := fit(by_row)) > _face.SLOTS / 2:
        return by_row
    by_column = [cells[place] for place in _face.BY_COLUMN]
    return by_column if fit(by_column) > score else by_row


def row_fault(row: str, count: int, wanted: int = 5) -> str:
    words = ["no", "one", "two", "three", "four", "five", "six"]
    found, wanted_text = (words[n] if n < len(words) else str(n) for n in (count, wanted))
    return f"{found} number{'s' * (count != 1)} in {row}, not {wanted_text}"


def refuse_ninety_ball(name: str, rows: Sequence[bytes]) -> None:
    """A 90-ball ticket has 15 numbers, in one row or three, and a sixth of them are over 75."""
    numbers = [[kind for kind in row if 0 < kind <= _face.LARGEST] for row in rows]
    # The first of a row may be an id.
    high = sum(_core.BALLS < number <= 90 for row in numbers for number in row[1:])
    is_ticket = all(len(row) in (5, 6, 15, 16) for row in numbers)
    if is_ticket and high >= 2 and 12 * high >= sum(map(len, numbers)):
        raise BingoError(f"{name}: these look like 90-ball tickets, not 75-ball cards")
