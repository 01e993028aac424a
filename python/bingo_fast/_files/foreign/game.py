"""Game files: one card, and then the 75 balls in order."""

from collections import Counter
from collections.abc import Sequence

from ... import _core
from ..._cards import face as _face
from ..._checks import FilePath
from ..._errors import BingoError, warn
from ..._render.text import listed
from ..disk import SMALL_FILE, name_of, replacing
from . import tokens
from .blocks import Band, bands_and_titles
from .calls import calls_in
from .cells import Json, Row, Sheet, open_file
from .found import Found


def write_game(path: FilePath, numbers: Sequence[int], stream: Sequence[int]) -> None:
    lines = [" ".join(f"{number:2}" for number in row) for row in _face.grid(numbers, 0)]
    with replacing(path) as file:
        file.write("\n".join([*lines, " ".join(map(str, stream)), ""]).encode())


def read_game(path: FilePath) -> tuple[bytes, list[int]]:
    """The card's 24 numbers, and the stream."""
    name = name_of(path)
    sheet, *others = open_file(name, SMALL_FILE)
    if isinstance(sheet, Json):
        raise BingoError(f"{name}: a game file is plain text, not JSON")
    rows = iter(_rewrapped(list(sheet.rows)))
    band = next((item for item in bands_and_titles(sheet, rows) if isinstance(item, Band)), None)
    if band is None:
        raise BingoError(
            f"{name}: no card found; a game file begins with five rows of five numbers"
        )
    place, found = sheet.at(band.line), Found(sheet.at)
    if fault := band._replace(across=1).fault():
        raise BingoError(f"{place}: the card has {fault}")
    cells = [cell for row in band.rows for cell in row]
    found.add(band.line, None, [cells[at] for at in _face.BY_ROW], cells[_face.CENTRE])
    if found.faults:
        raise BingoError(f"{place}: the card has {found.faults[0]}")
    rest = [row for row in rows if not tokens.is_empty(row[1])]
    if not rest and others and isinstance(others[0], Sheet):  # The stream has a sheet of its own.
        sheet, rest = others[0], list(others[0].rows)
    stream = _stream(sheet, rest)
    for _, fault in _core.faults(bytes(found.numbers)):
        warn(f"{place}: the card is invalid: it has {fault}")
    if found.numbered_centres:
        warn(f"{place}: the number in the centre was taken as free")
    return bytes(found.numbers), stream


def _rewrapped(rows: list[Row]) -> list[Row]:
    """Cuts the card into rows of five, if the file is just 100 cells with its lines anywhere."""
    cells = [(line, cell) for line, row in rows for cell in tokens.unpacked(row) if cell.strip()]
    first = len(cells) - 25 - _core.BALLS
    kinds = tokens.codes(cell for _, cell in cells)
    if (
        first < 0
        or tokens.count_numbers(kinds[:first])
        or kinds[first + _face.CENTRE] in _face.COLUMN_OF
    ):
        return rows
    if tokens.count_numbers(kinds) < _face.SLOTS + _core.BALLS:
        return rows
    starts = range(first, len(cells), 5)
    return [(cells[at][0], [cell for _, cell in cells[at : at + 5]]) for at in starts]


def _stream(sheet: Sheet, rows: list[Row]) -> list[int]:
    stream = list(tokens.codes(tokens.filled(cell for _, cells in rows for cell in cells)))
    if sorted(stream) != list(_face.COLUMN_OF):  # It may have a title, or be numbered.
        stream = [call.number for call in calls_in(sheet, rows)]
    counts = Counter(stream)
    faults = {
        "missing": [ball for ball in _face.COLUMN_OF if ball not in counts],
        "repeated": sorted(ball for ball, count in counts.items() if count > 1),
    }
    if causes := [f"{kind}: {listed(balls, 75)}" for kind, balls in faults.items() if balls]:
        place = sheet.at(rows[0][0]) if rows else sheet.name
        raise BingoError(f"{place}: the stream must hold 1-75 once each; {'; '.join(causes)}")
    return stream
