"""What a single cell holds, as one byte: its number up to 99, or a code for anything else."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise

from ..._cards.face import COLUMN_OF, LARGEST, LETTERS

BIG, BLANK, WORD = 200, 201, 202

_NUMBER = re.compile(r"(?:([A-Z])[ -]?)?\+?([0-9]+(?:[.,][0-9]*)?(?:E\+?[0-9]{1,2})?)")
_WRAPPING = " \t\r\n\ufeff\u200b'\"[]()*"
_SEPARATORS = re.compile(r"[\s,;|\[\]()]+")


def lettered_number(cell: str) -> tuple[str, int] | None:
    """The letter (if any) and number of `12`, `12.0`, `1.2e1`, `[12]` or `B-12`."""
    plain = unicodedata.normalize("NFKC", cell).strip(_WRAPPING).upper()
    found = _NUMBER.fullmatch(plain[2:] if plain.startswith('="') else plain)
    if not found or len(found[2]) > 100:
        return None
    if found[2].isdigit():
        return found[1] or "", int(found[2])
    number = Decimal(found[2].replace(",", "."))
    return (found[1] or "", int(number)) if number == int(number) else None


class _Codes(dict[str, int]):
    def __missing__(self, cell: str) -> int:
        letter, number = lettered_number(cell) or ("?", 0)
        if not letter:
            kind = number if number <= LARGEST else BIG
        elif number in COLUMN_OF and LETTERS[COLUMN_OF[number]] == letter:
            kind = number
        else:
            kind = WORD if cell.strip(' \t\r\n\xa0\ufeff\u200b"') else BLANK
        if kind != BIG and len(cell) < 30 and len(self) < 10_000:
            self[cell] = kind
        return kind


code = _Codes().__getitem__


def codes(cells: Iterable[str]) -> bytes:
    return bytes(map(code, cells))


def count_numbers(row: bytes) -> int:
    return len(row) - row.count(BIG) - row.count(BLANK) - row.count(WORD)


def is_data(row: bytes) -> bool:
    """Whether a row holds a card's numbers, or what is left of them, and not a title."""
    numbers = [kind for kind in row if kind <= LARGEST]
    if len(numbers) < 3:
        return WORD not in row and [COLUMN_OF.get(number) for number in numbers] == [0, 1]
    # A header may number the columns: 0, 1, 2 ... or 1 to 5 under each letter.
    counts = all(b in (a + 1, a + 2, 0, 1) for a, b in pairwise(numbers))
    is_header = counts and numbers[0] <= 1 and len(numbers) >= 20 and max(numbers) <= 25
    return not is_header and (len(numbers) > row.count(WORD) or len(numbers) >= 15)


def filled(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if code(cell) != BLANK]


def hides_a_card(cells: Iterable[str]) -> bool:
    """Whether a row that is not data still has numbers from B to O in its text."""
    numbers = re.findall(r"(?<![0-9.])[0-9]{1,2}(?![0-9])", " ".join(cells))
    return {COLUMN_OF.get(int(number)) for number in numbers} >= {0, 1, 3, 4}


def is_empty(cells: Iterable[str]) -> bool:
    """Whether a row is blank, or only a ruled line."""
    return not any(char.isalnum() for cell in cells for char in cell)


def unpacked(cells: list[str]) -> list[str]:
    """The row with any cell that holds a list of numbers split up."""
    if len(cells) >= 24:
        return cells
    result: list[str] = []
    for cell in cells:
        pieces = list(filter(None, _SEPARATORS.split(cell))) if len(cell) > 6 else []
        if len(pieces) == 1 and hides_a_card(pieces):  # 12-16-36-57-67
            pieces = re.split(r"[-/]", cell)
        result += pieces if len(pieces) >= 4 and is_data(codes(pieces)) else [cell]
    return result
