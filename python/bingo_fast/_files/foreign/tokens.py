"""What a single cell holds, as one byte: its number if that may be a ball, or else a code."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from itertools import chain, pairwise

from ... import _core
from ..._base.variant import LARGEST, USUAL, Variant

BIG, BLANK, MARK, WORD = 200, 201, 202, 203
"""A mark, such as * or --, has no letter or digit."""

_NUMBER = re.compile(r"(?:([A-Z])[ -]?)?\+?([0-9]+(?:[.,][0-9]*)?(?:E\+?[0-9]{1,2})?)")
_WRAPPING = " \t\r\n\ufeff\u200b'\"[]()*"
_SEPARATORS = re.compile(r"[\s,;|\[\]()]+")
_DIGITS = re.compile(r"\d+")
_NOT_NUMBERS = bytes(range(LARGEST + 1, 256))


def lettered_number(cell: str) -> tuple[str, int] | None:
    """The letter (if any) and number of `12`, `12.0`, `1.2e1`, `[12]` or `B-12`."""
    plain = unicodedata.normalize("NFKC", cell).strip(_WRAPPING).upper()
    found = _NUMBER.fullmatch(plain[2:] if plain.startswith('="') else plain)
    if not found or len(found[2]) > 100:
        return None
    number = Decimal(found[2].replace(",", "."))
    return (found[1] or "", int(number)) if number == int(number) else None


class _Codes(dict[str, int]):
    def __missing__(self, cell: str) -> int:
        letter, number = lettered_number(cell) or ("?", 0)
        if letter in ("", USUAL.letter_of(number)):
            kind = number if number <= _core.MAX_BALLS else BIG
        elif is_empty([cell]):
            kind = MARK if cell.strip(' \t\r\n\xa0\ufeff\u200b"') else BLANK
        else:
            kind = WORD
        if kind != BIG and len(cell) < 30 and len(self) < 10_000:
            self[cell] = kind
        return kind


code = _Codes().__getitem__


def codes(cells: Iterable[str]) -> bytes:
    return bytes(map(code, cells))


def numbers(row: bytes) -> bytes:
    return row.translate(None, _NOT_NUMBERS)


def numbers_in(cells: Iterable[str]) -> bytes:
    return numbers(codes(cells))


def is_data(cells: list[str], variant: Variant = USUAL) -> bool:
    """Whether a row holds a card's numbers, or what is left of them, and not a title."""
    found, words = numbers(row := codes(cells)), row.count(WORD)
    if variant.is_pooled:  # Its rows may be short, and run 1, 2, 3 as a header does.
        is_header = 0 in row and counts_columns(cells)
        return not is_header and sum(kind <= BIG for kind in row) > max(1, words)
    if len(found) < 3:
        return False
    # A header may number the columns: 0, 1, 2 ... or 1 to 5 under each letter.
    counts = found[0] <= 2 and all(b in (a + 1, a + 2, 0, 1) for a, b in pairwise(found))
    is_header = counts and (len(found) >= 9 or words > 1) and max(found) <= len(found) + 1
    return not is_header and (len(found) > words or len(found) >= 15)


def fit(cells: Iterable[str], variant: Variant) -> int:
    """The numbers that are in their columns, less those that are not."""
    return _core.fit(codes(cells), variant.name)


def filled(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if code(cell) != BLANK]


def counts_columns(cells: list[str]) -> bool:
    """Whether a row is just 0, 1, 2 ... or 1, 2, 3 ..."""
    kinds = list(codes(filled(cells)))
    return len(kinds) > 2 and kinds[0] <= 1 and kinds == [*range(kinds[0], kinds[0] + len(kinds))]


def typed_numbers(cells: list[str], variant: Variant) -> bytes:
    """Those in the text of a row, however they are parted, unless it is prose or names ranges."""
    if variant.is_pooled:  # Its rows may be short, so any letter shows prose.
        runs = [] if re.search(r"[^\W\d]", "".join(cells)) else map(_DIGITS.findall, cells)
        found = [number for run in runs if len(run) > 1 for number in run]
        return bytes(code for code in codes(found) if code in variant.column_of)
    text = " ".join(cell for cell in cells if not re.fullmatch(r"\s*\d+ ?- ?\d+\s*", cell))
    found, words = re.findall(r"(?<!\d)\d\d?(?!\d)", text), re.findall(r"[^\W\d]{2,}", text)
    is_numbers = len(found) >= 3 * max(len(words), 1) and not counts_columns(found)
    return bytes(map(int, found)) if is_numbers else b""


def hides_a_card(rows: Iterable[list[str]], variant: Variant) -> bool:
    """Whether rows that are not data still have about all of a card's numbers in their text."""
    found = b"".join(typed_numbers(cells, variant) for cells in rows)
    # The row of a free centre may pass for prose.
    enough = variant.slots - (1 if variant.centre is None else variant.columns - 1)
    is_spread = variant.is_pooled or _core.spans_a_row(found, variant.name)
    return len(found) >= max(enough, 4) and is_spread


def is_empty(cells: Iterable[str]) -> bool:
    """Whether a row is blank, or only a ruled line."""
    return not any(map(str.isalnum, chain.from_iterable(cells)))


def unpacked(cells: list[str], variant: Variant) -> list[str]:
    """The row with any cell that lists numbers split up. Three may be a date, and stay."""
    if len(cells) >= variant.slots and len(numbers_in(cells)) >= variant.slots:
        return cells
    result: list[str] = []
    for cell in cells:
        if len(cell) <= 6:  # Too short for four numbers.
            result.append(cell)
            continue
        pieces = list(filter(None, _SEPARATORS.split(cell)))
        if len(pieces) == 1 and _core.spans_a_row(typed_numbers(pieces, variant), variant.name):
            pieces = re.split(r"[-/]", cell)  # 12-16-36-57-67
            if len(pieces) == 4 and len(filled(cells)) > 1:  # A serial number, after its name.
                pieces = []
        result += pieces if len(pieces) >= 4 and is_data(pieces) else [cell]
    return result


def plain(name: str) -> str:
    """A name without its case, spaces or punctuation."""
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()
