"""Step 3, for sheets of 5 x 5 blocks. A *band* is five rows, with one block or several."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..._cards import face as _face
from ..._errors import BingoError
from ..._render.text import counted
from . import tokens
from .cells import Row, Sheet
from .found import Found, row_fault
from .titles import COLUMN_NUMBERS, has_letters, ids_in, read_titles

_BOARD = [list(balls) for balls in zip(*_face.COLUMN_BALLS, strict=True)]


class Band(NamedTuple):
    line: int
    rows: list[list[str]]
    """Without blanks or labels, and with a cell for each centre."""
    across: int
    labels: dict[int, str]
    """The ids that stand in a column beside the blocks, by the place of the block."""

    def fault(self) -> str | None:
        for number, row in enumerate(self.rows, 1):
            if len(row) != 5 * self.across:
                words = [cell for cell in row if tokens.code(cell) == tokens.WORD]
                if words and number != 3 and len(row) > 5 * self.across:
                    return f"{words[0][:20]!r} beside row {number}"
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
            if len(pending) == 1 and has_letters(cells) and not tokens.hides_a_card(pending[0][1]):
                yield pending.pop()
            if pending:
                break
            if tokens.hides_a_card(cells):
                raise BingoError(f"{sheet.at(line)}: cannot read {' '.join(cells)[:40]!r} as a row")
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
        rows_found = f"{counted(len(short), 'row')} of numbers"
        raise BingoError(f"{sheet.at(short[0][0])}: this card has {rows_found}, not 5")


def _is_heading(first: bytes, second: bytes) -> bool:
    """Whether a row of numbers only numbers the cards or the columns of the row below it."""
    above, below = ([kind for kind in row if kind <= _face.LARGEST] for row in (first, second))
    is_row = len({_face.COLUMN_OF.get(number) for number in below}) >= 5
    return is_row and (above in COLUMN_NUMBERS or len(below) == 5 * len(above))


def _band(numbered: list[Row]) -> Band:
    width = max(len(cells) for _, cells in numbered)
    rows = [cells + [""] * (width - len(cells)) for _, cells in numbered]
    columns = [list(column) for column in zip(*rows, strict=True)]
    columns = [cells for cells in columns if set(tokens.codes(cells)) != {tokens.BLANK}]
    labels: dict[int, str] = {}
    kept: list[list[str]] = []
    # Cells beyond whole blocks are labels, if they look like them.
    extra = max(len(tokens.filled(row)) for row in rows) % 5
    for at, column in enumerate(columns):
        is_last = len(columns) - at <= extra
        if extra and len(kept) % 5 == 0 and len(columns) > 5 and _is_label(column, is_last):
            values, block = set(tokens.filled(column)), max(0, len(kept) // 5 - is_last)
            # Of an id and a name, the id has the digits.
            if len(values) == 1 and not re.search("[0-9]", labels.get(block, "")):
                label = values.pop()
                labels |= {block: label} if re.search("[0-9]", label) or not is_last else {}
            extra -= 1
        else:
            kept.append(column)
    rows = [tokens.filled(row) for row in zip(*kept, strict=True)] or [[]] * 5
    across = max(1, round(sorted(map(len, rows))[2] / 5))
    rows[2] = _with_centres(rows[2], across)
    return Band(numbered[0][0], rows, across, labels)


def _is_label(column: list[str], is_last: bool) -> bool:
    """Words, a count of the rows, or one value. A lone ball after a row is a slip, not a label."""
    kinds, values = tokens.codes(column), tokens.filled(column)
    counts = list(kinds) == list(range(kinds[0], kinds[0] + 5))
    is_constant = len(set(values)) == 1 and (len(values) == 5 or not is_last)
    return counts or is_constant or not tokens.count_numbers(kinds)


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
        if _is_board(item):
            found.notes.append(f"{sheet.at(item.line)}: the board of all the balls was passed over")
            texts[-1].clear()
            continue
        fault = item.fault()
        for block in range(item.across):
            if fault:
                found.add_misshapen(item.line, item.labels.get(block), fault)
            else:
                grid = [row[5 * block : 5 * block + 5] for row in item.rows]
                found.add_grid(item.line, item.labels.get(block), grid)
        sizes.append(item.across)
        texts.append([])
    if len(set(found.ids)) == 1 < len(found.ids):  # One label for all is the name of the set.
        found.ids = [None] * len(found.ids)
    labels = ids_in(found.ids)
    titles = read_titles(found, sizes, texts) if None in labels else labels
    found.ids = [label or title for label, title in zip(labels, titles, strict=True)]
    return found


def _is_board(band: Band) -> bool:
    """Whether these are five rows of a caller's board."""
    rows = [list(tokens.codes(row)) for row in band.rows]
    return any(rows == _BOARD[first : first + 5] for first in (0, 5, 10))
