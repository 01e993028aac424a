"""Game files: one card, and then the 75 balls in order. People type them too."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from .. import _core
from .._base.checks import FilePath
from .._base.disk import SMALL_FILE, name_of, read_bytes, replacing
from .._base.text import listed
from .._base.variant import USUAL
from .._errors import Place, warn
from .._files.decode import workbook_sheets
from .._files.foreign import tokens
from .._files.foreign.blocks import Band, bands_and_titles
from .._files.foreign.calls import calls_in
from .._files.foreign.cells import Json, Row, Sheet, parts_of
from .._files.foreign.found import Found, row_fault

_BALLS = list(USUAL.column_of)


def write_game(path: FilePath, numbers: Sequence[int], stream: Sequence[int]) -> None:
    card = ("%2d %2d %2d %2d %2d\n" * 5) % tuple(_core.Cards(bytes(numbers), "75").cells())
    with replacing(path) as file:
        file.write(f"{card}{' '.join(map(str, stream))}\n".encode())


def read_game(path: FilePath) -> tuple[bytes, list[int]]:
    """The card's 24 numbers, and the stream."""
    name = name_of(path)
    data = read_bytes(name, SMALL_FILE)
    sheet, *others = parts_of(data, name, workbook_sheets(data, name, SMALL_FILE))
    if isinstance(sheet, Json):
        raise Place(name).error("a game file is plain text, not JSON")
    sheet = sheet._replace(rows=iter(_rewrapped(list(sheet.rows))))
    band = next((item for item in bands_and_titles(sheet, USUAL) if isinstance(item, Band)), None)
    if band is None:
        raise Place(name).error("no card found; a game begins with five rows of five numbers")
    place, found = sheet.at(band.line), Found(sheet.place, USUAL)
    if band.fault or len(band.blocks) > 1:
        fault = band.fault or row_fault(0, [cell for rows in band.blocks for cell in rows[0]], 5)
        raise place.error(f"the card has {fault}")
    found.add(band.line, {}, [cell for row in band.blocks[0] for cell in row])
    if found.faults:
        raise place.error(f"the card has {found.faults[0]}")
    rest = [row for row in sheet.rows if not tokens.is_empty(row[1])]
    if not rest and others and isinstance(others[0], Sheet):  # The stream has a sheet of its own.
        sheet, rest = others[0], list(others[0].rows)
    stream = _stream(sheet, rest)
    numbers, faults = USUAL.numbers_in(bytes(found.grids))
    if faults:
        warn(f"{place}: the card is invalid: it has {faults[0]}")
    if found.centres:
        warn(f"{place}: the number in the centre was taken as free")
    return numbers, stream


def _rewrapped(rows: list[Row]) -> list[Row]:
    """Cuts the card into rows of five, if the file is just 100 cells with its lines anywhere."""
    lines, cells = list[int](), list[str]()
    for line, row in rows:
        cells += (filled := tokens.filled(tokens.unpacked(row, USUAL)))
        lines += [line] * len(filled)
    first, kinds = len(cells) - USUAL.size - USUAL.balls, tokens.codes(cells)
    if first < 0 or tokens.numbers(kinds[:first]):
        return rows
    if kinds[first + USUAL.size // 2] in _BALLS or len(tokens.numbers(kinds)) < 99:
        return rows
    return [(lines[at], cells[at : at + 5]) for at in range(first, len(cells), 5)]


def _stream(sheet: Sheet, rows: list[Row]) -> list[int]:
    kinds = tokens.codes(chain.from_iterable(cells for _, cells in rows))
    stream = list(kinds.replace(bytes([tokens.BLANK]), b""))
    if sorted(stream) == _BALLS:
        return stream
    # It may have a title, or be numbered.
    stream = [call.number for call in calls_in(sheet._replace(rows=rows), USUAL)]
    counts = Counter(stream)
    faults = {
        "missing": [ball for ball in _BALLS if ball not in counts],
        "repeated": sorted(ball for ball, count in counts.items() if count > 1),
    }
    if causes := [f"{kind}: {listed(balls, 75)}" for kind, balls in faults.items() if balls]:
        place = sheet.at(rows[0][0]) if rows else sheet.place
        raise place.error(f"the stream must hold 1-75 once each; {'; '.join(causes)}")
    return stream
