"""Game files: one card, and then the 75 balls in order. People type them too."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from .. import _core
from .._base.checks import FilePath
from .._base.disk import SMALL_FILE, name_of, read_bytes, replacing
from .._base.text import counted, listed
from .._base.variant import USUAL
from .._errors import Place, warn
from .._files.calls.as_text import calls_in_text
from .._files.cards.found import Card, Found, card_of_rows, is_data
from .._files.cells import BIG, code, filled
from .._files.decode import decode, is_json
from .._files.rows import Row, Sheet, table_of_numbers, workbook

_BALLS = list(USUAL.column_of)
_CELL = re.compile(r"(?i:free space)|[^\s,;|]+")


def write_game(path: FilePath, numbers: Sequence[int], stream: Sequence[int]) -> None:
    card = ("%2d %2d %2d %2d %2d\n" * 5) % tuple(_core.Cards(bytes(numbers), "75").cells())
    with replacing(path) as file:
        file.write(f"{card}{' '.join(map(str, stream))}\n".encode())


def read_game(path: FilePath) -> tuple[bytes, list[int]]:
    """The card's 24 numbers, and the stream."""
    sheet = _sheet_of(name_of(path))
    rows = [(line, _cells_of(cells)) for line, cells in sheet.rows]
    first = next((at for at, (_, cells) in enumerate(rows) if _has_numbers(cells)), None)
    if first is None:
        raise sheet.place.error("no card found; a game begins with five rows of five numbers")
    card, rest = _card_and_rest(sheet, rows[first:])
    place, found = sheet.at(card.line), Found(sheet.place, USUAL, is_turned=False)
    found.add(card)
    if found.faults:
        raise place.error(f"the card has {found.faults[0]}")
    stream = _stream(sheet, rest)
    numbers, faults = USUAL.numbers_in(bytes(found.grids))
    if faults:
        warn(f"{place}: the card is invalid: it has {faults[0]}")
    if 0 < code(card.cells[USUAL.size // 2]) <= BIG:
        warn(f"{place}: the number in the centre was taken as free")
    return numbers, stream


def _sheet_of(name: str) -> Sheet:
    """In a workbook, the stream may have a sheet of its own."""
    data = read_bytes(name, SMALL_FILE)
    if sheets := workbook(data, name, SMALL_FILE):
        return Sheet(name, chain.from_iterable(sheet.rows for sheet in sheets), "row")
    if is_json(text := decode(data, name), name):
        raise Place(name).error("a game file is plain text, not JSON")
    return table_of_numbers(text, name)


def _cells_of(cells: list[str]) -> list[str]:
    """The card and the stream may differ in their separators."""
    parts = ([cell] if code(cell) <= BIG else _CELL.findall(cell) for cell in filled(cells))
    return list(chain.from_iterable(parts))


def _has_numbers(cells: list[str]) -> bool:
    return is_data(cells) or (len(cells) == 1 and code(cells[0]) < BIG)


def _card_and_rest(sheet: Sheet, rows: list[Row]) -> tuple[Card, list[Row]]:
    """Five rows of five. If the file is just 100 cells, its lines may end anywhere."""
    cells = [(line, cell) for line, row in rows for cell in row]
    if len(cells) == USUAL.size + USUAL.balls and code(cells[USUAL.size // 2][1]) not in _BALLS:
        grid = [cell for _, cell in cells[: USUAL.size]]
        return Card(rows[0][0], {}, grid), [(line, [cell]) for line, cell in cells[USUAL.size :]]
    block = [row for _, row in rows[: USUAL.rows]]
    if len(block) < USUAL.rows:
        raise sheet.at(rows[0][0]).error(f"the card has {counted(len(block), 'row')}, not five")
    if len(block[2]) == USUAL.columns - 1:  # The centre is left out.
        block[2].insert(2, "")
    return card_of_rows(rows[0][0], {}, block, USUAL.columns), rows[USUAL.rows :]


def _stream(sheet: Sheet, rows: list[Row]) -> list[int]:
    stream = [call.ball for call in calls_in_text(sheet, rows, USUAL)]
    counts = Counter(stream)
    faults = {
        "missing": [ball for ball in _BALLS if ball not in counts],
        "repeated": sorted(ball for ball, count in counts.items() if count > 1),
    }
    if causes := [f"{kind}: {listed(balls, 75)}" for kind, balls in faults.items() if balls]:
        place = sheet.at(rows[0][0]) if rows else sheet.place
        raise place.error(f"the stream must hold 1-75 once each; {'; '.join(causes)}")
    return stream
