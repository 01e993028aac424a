"""Step 3, for sheets of 5 x 5 blocks. A *band* is five rows, with one block or several."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .. import _face
from .._errors import BingoError
from . import tokens
from .cells import Row, Sheet
from .found import Found, row_fault

_COUNTS = ([0, 1, 2, 3, 4], [1, 2, 3, 4, 5])
_LETTERS = re.compile(r"\bB\W*I\W*N\W*G\W*O\b")
_NUMBERED = re.compile(r"((?:\b[A-Z]{1,3}-?)?[0-9](?:[\w-]*\w)?)(?:\s*(?:of|/)\s*[0-9]+)?")


class Band(NamedTuple):
    line: int
    rows: list[list[str]]
    """Without blanks or labels, and with a cell for each centre."""
    across: int
    label: str | None
    """The id from a leading column."""

    def fault(self) -> str | None:
        for number, row in enumerate(self.rows, 1):
            if len(row) != 5 * self.across:
                return row_fault(f"row {number}", len(row), 5 * self.across)
        return None


def bands_and_titles(sheet: Sheet, rows: Iterable[Row]) -> Iterator[Band | Row]:
    """The bands of a sheet and the rows of text between them, in order."""
    pending: list[Row] = []
    suspect: list[Row] = []
    for line, cells in rows:
        if tokens.is_empty(cells := tokens.unpacked(cells)):
            continue
        kinds = tokens.codes(cells)
        if not tokens.is_data(kinds):
            if pending:
                break
            yield line, cells
            continue
        if len(pending) == 1 and _is_heading(tokens.codes(pending[0][1]), kinds):
            yield pending.pop()
        pending.append((line, cells))
        if len(pending) == 5:
            # A single gap in a band is where a card ended early, if the rows do not add up later.
            gaps = [at for at in range(1, 5) if pending[at][0] > pending[at - 1][0] + 1]
            suspect = suspect or (pending[: gaps[0]] if len(gaps) == 1 else [])
            yield _band(pending)
            pending = []
    if pending:
        short = suspect or pending
        rows_found = f"{len(short)} row{'s' * (len(short) > 1)} of numbers"
        raise BingoError(f"{sheet.at(short[0][0])}: this card has {rows_found}, not 5")


def _is_heading(first: bytes, second: bytes) -> bool:
    """Whether a row of numbers only numbers the cards or the columns of the row below it."""
    above, below = ([kind for kind in row if kind <= _face.LARGEST] for row in (first, second))
    is_row = len({_face.COLUMN_OF.get(number) for number in below}) >= 5
    return is_row and (above in _COUNTS or len(below) == 5 * len(above))


def _band(numbered: list[Row]) -> Band:
    width = max(len(cells) for _, cells in numbered)
    rows = [cells + [""] * (width - len(cells)) for _, cells in numbered]
    columns = [list(column) for column in zip(*rows, strict=True)]
    columns = [cells for cells in columns if set(tokens.codes(cells)) != {tokens.BLANK}]
    label = None
    # Cells beyond whole blocks are labels, if they look like them.
    extra = max(len(_filled(row)) for row in rows) % 5
    for side in (0, -1):
        while extra and len(columns) > 5 and _is_label(columns[side]):
            values = set(_filled(columns.pop(side)))
            label = values.pop() if len(values) == 1 and side == 0 else label
            extra -= 1
    rows = [_filled(row) for row in zip(*columns, strict=True)]
    across = max(1, round(sorted(map(len, rows))[2] / 5))
    rows[2] = _with_centres(rows[2], across)
    return Band(numbered[0][0], rows, across, label)


def _filled(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if tokens.code(cell) != tokens.BLANK]


def _is_label(column: list[str]) -> bool:
    kinds = tokens.codes(column)
    counts = list(kinds) == list(range(kinds[0], kinds[0] + 5))
    return counts or len(set(_filled(column))) == 1 or not tokens.count_numbers(kinds)


def _with_centres(row: list[str], across: int) -> list[str]:
    """The middle row, with a blank for each centre that was left out."""
    filled, is_bare = list(row), len(row) == 4 * across
    for at in range(2, 5 * across, 5):
        is_next_column = at < len(filled) and _face.COLUMN_OF.get(tokens.code(filled[at])) == 3
        if len(filled) < 5 * across and (is_bare or is_next_column):
            filled.insert(at, "")
    return filled if len(filled) == 5 * across else row


def read_blocks(sheet: Sheet, rows: Iterable[Row]) -> Found:
    found = Found(sheet.at)
    # The number of cards in each band, and the rows of text before each and after the last.
    sizes: list[int] = []
    texts: list[list[Row]] = [[]]
    for item in bands_and_titles(sheet, rows):
        if not isinstance(item, Band):
            texts[-1].append(item)
            continue
        card_id, fault = item.label and _id_in(item.label), item.fault()
        for first in range(0, 5 * item.across, 5):
            if fault:
                found.add_misshapen(item.line, card_id, fault)
            else:
                found.add_grid(item.line, card_id, [row[first : first + 5] for row in item.rows])
            card_id = None
        sizes.append(item.across)
        texts.append([])
    if len(set(found.ids)) == 1 < len(found.ids):  # One label for all is the name of the set.
        found.ids = [None] * len(found.ids)
    if sizes and None in found.ids:
        _name_from_titles(found, sizes, texts)
    return found


def _title_cells(cells: list[str]) -> list[str]:
    """A row of text, without the letters B I N G O or the numbers of the columns."""
    if [kind for kind in tokens.codes(cells) if kind != tokens.BLANK] in _COUNTS:
        return []
    text = "\0".join(cell.strip() for cell in cells)
    is_lower = text.replace("\0", "").lower().endswith("bingo") and "\0o" in text
    return _filled(_LETTERS.sub("", text.upper() if is_lower else text).split("\0"))


def _titles(cells: list[str], across: int) -> list[str | None]:
    """One title for each card of a band, if the row has as many."""
    if across == 1:
        return [" ".join(cells) or None]
    if len(cells) % across:
        return [None] * across
    step = len(cells) // across
    return [" ".join(cells[at * step : (at + 1) * step]) or None for at in range(across)]


def _id_in(title: str) -> str:
    """The 7 of "Card 7" or "Card 7 of 20". A title with no number or several is itself the id."""
    title = re.sub(r"(?<=[0-9])\.0+$", "", title.strip())
    numbers: list[str] = _NUMBERED.findall(title)
    return numbers[0] if len(numbers) == 1 else title.strip("#*=-: ")


def _stem(title: str | None) -> str | None:
    return title and re.sub(r"[0-9]+", "#", title)


def _name_from_titles(found: Found, sizes: list[int], texts: list[list[Row]]) -> None:
    """Take ids from the text above the bands or below them, whichever is more regular."""
    gaps = [
        [(line, title) for line, cells in rows if (title := _title_cells(cells))] for rows in texts
    ]

    def series(side: list[list[Row]], at: int) -> list[str | None]:
        rows = (gap[at][1] if -len(gap) <= at < len(gap) else [] for gap in side)
        return [t for row, size in zip(rows, sizes, strict=True) for t in _titles(row, size)]

    def merit(titles: list[str | None]) -> tuple[bool, int, int]:
        given = [title for title in titles if title]
        # Text above only the first of several bands is the title of the file.
        least = max(len(titles) // 2, sizes[0] if sizes[1:] else 0)
        is_usable = len(given) > least and (len(set(given)) > 1 or len(titles) == 1)
        alike = max(Counter(map(_stem, set(given))).values(), default=0)
        return is_usable, alike, len(set(given))

    titles = max(series(gaps[:-1], -1), series(gaps[:-1], -2), series(gaps[1:], 0), key=merit)
    if not merit(titles)[0]:
        titles = [None] * len(titles)
    stems = {_stem(title) for title in titles if title and title != _stem(title)}
    used = set(titles)
    for line, cells in (row for gap in gaps for row in gap):
        text = " ".join(cells)
        is_cut_off = (line, cells) in gaps[-1] and _face.COLUMN_OF.get(tokens.code(text)) == 0
        if text not in used and (_stem(text) in stems or is_cut_off):
            raise BingoError(f"{found.at(line)}: no card follows {text[:40]!r}")
    found.ids = [old or (new and _id_in(new)) for old, new in zip(found.ids, titles, strict=True)]
