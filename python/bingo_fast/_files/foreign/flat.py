"""Step 3, for sheets with one card in each row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from ..._cards import face as _face
from ..._render.text import counted
from ..ids import rank_as_id
from . import tokens
from .cells import Row, Sheet
from .found import Found, fit

_CELL_NAME = re.compile(r"\W*([BINGO])[\W_]*([0-5])\W*")
_MOST_LEADING = 10
_NUMBERS_OF_A_SECOND_CARD = 12


class _Layout(NamedTuple):
    slots: list[int]
    """Where the 24 numbers are in a row."""
    centre: int | None
    shift: int = 0
    """How far the rows are to the right of their header."""

    def moved(self, shift: int) -> "_Layout":
        centre = None if self.centre is None else self.centre + shift
        return _Layout([at + shift for at in self.slots], centre, shift)

    def without_centre(self) -> "_Layout":
        gap = self.centre
        return _Layout([at - (gap is not None and at > gap) for at in self.slots], None)

    def cells(self, row: Sequence[str]) -> list[str]:
        return [row[at] if at < len(row) else "" for at in self.slots]


def named_layout(header: Sequence[str]) -> _Layout | None:
    """The layout of a header that names the cells B1 to O5, in any order."""
    names = ((_CELL_NAME.fullmatch(cell.upper()), at) for at, cell in enumerate(header))
    cells = sorted((_face.LETTERS.index(name[1]), name[2], at) for name, at in names if name)
    places = [at for *_, at in cells]
    centre = places.pop(_face.CENTRE) if len(cells) == 25 else None
    columns = [column for column, _, at in cells if at != centre]
    if columns != _face.SLOT_COLUMNS:
        return None
    if centre is None and len(gaps := set(range(min(places), max(places))) - set(places)) == 1:
        centre = gaps.pop()
    return _Layout(places, centre)


def _candidates(header: Sequence[str], rows: int, has_columns: bool) -> Iterator[_Layout]:
    """The layouts to try. Of those that fit equally well, the first is taken."""
    if named := named_layout(header):
        bases, first = [named], min(named.slots)
        # Rows may have leading cells that the header leaves out. One row alone is no evidence.
        shifts = [*range(_MOST_LEADING if rows > 1 or first == 0 else 1)]
        shifts += [] if has_columns or rows == 1 else range(-first, 0)
    else:
        bases = [_Layout(order, _face.CENTRE) for order in (_face.BY_COLUMN, _face.BY_ROW)]
        shifts = [*range(_MOST_LEADING)]
    for shift in shifts:
        for base in bases:
            for layout in (base, base.without_centre()):
                yield layout.moved(shift)._replace(shift=shift if named else 0)


def _best_layout(sheet: Sheet, header: list[str], sample: list[list[str]]) -> _Layout:
    layouts = list(_candidates(header, len(sample), sheet.has_columns))
    scores = [sum(fit(layout.cells(row)) for row in sample) for layout in layouts]
    # If none fits, the plainest names the faults best.
    is_any_good = max(scores) > 0.7 * _face.SLOTS * len(sample) or not named_layout(header)
    return layouts[scores.index(max(scores)) if is_any_good else 0]


def _id_column(layout: _Layout, header: Sequence[str], sample: list[list[str]]) -> int | None:
    spare = [at for at in range(max(map(len, sample))) if at not in (*layout.slots, layout.centre)]
    values = {at: [row[at].strip() for row in sample if at < len(row)] for at in spare}
    spare = [at for at in spare if any(values[at])]
    names = {at + layout.shift: name for at, name in enumerate(header)}
    ranks = {at: rank for at in spare if (rank := rank_as_id(names.get(at, ""))) is not None}
    if ranks:
        return min(ranks, key=lambda at: (len(set(values[at])) == 1, ranks[at]))
    leading = [at for at in spare if at < min(layout.slots)]
    # A column that is the same in every row, such as the word "Card", tells no cards apart.
    varied = [at for at in leading if len(set(values[at])) > 1]
    numbered = [at for at in leading if any(map(str.isdigit, values[at][0]))]
    return next(iter(varied + numbered + leading), None)


def read_flat(
    sheet: Sheet,
    titles: list[Row],
    sample: list[list[str]],
    rows: Iterable[Row],
    id_column: str | None,
) -> Found:
    """Read the rows in the layout that best fits a sample of them."""
    headers = [(line, cells) for line, cells in titles if len(cells) >= _face.SLOTS]
    headers = [row for row in headers if sum(map(bool, row[1])) >= _face.SLOTS]
    header_line, header = next(
        (row for row in headers if named_layout(row[1])), headers[0] if headers else (0, [])
    )
    # A header may name only the leading columns.
    names = header or (titles[-1][1] if titles and len(tokens.filled(titles[-1][1])) > 1 else [])
    layout = _best_layout(sheet, header, sample)
    id_at, centre_at, end = _id_column(layout, names, sample), layout.centre, max(layout.slots) + 1
    if id_column in names:
        id_at = names.index(id_column) + layout.shift
    named_end = max((at + 1 for at, name in enumerate(header) if name.strip()), default=0)
    width = max(end, named_end + layout.shift)
    plain_width = width if width < 25 + _NUMBERS_OF_A_SECOND_CARD else -1
    # After the header, even a row with few numbers may be what is left of a card.
    is_late = (lambda row: row[0] > header_line) if header else _is_cut_short
    early = [row for row in titles if row not in headers and is_late(row)]
    known = {_plain(row[1]) for row in titles if row not in early}
    found, pick, id_of = Found(sheet.at), itemgetter(*layout.slots), sheet.id_of
    for line, cells in chain(early, rows):
        fault = None
        if len(cells) != plain_width or tokens.code(cells[end - 1]) > _face.LARGEST:
            cells = tokens.unpacked(cells)
            if not _is_card(cells, known, found, line):
                continue
            fault = _shape_fault(tokens.codes(cells), layout, width)
        card_id = id_of(cells[id_at]) if id_at is not None and id_at < len(cells) else None
        if fault:
            found.add_misshapen(line, card_id, fault)
        else:
            found.add(line, card_id, pick(cells), "" if centre_at is None else cells[centre_at])
    return found


def _plain(cells: list[str]) -> tuple[str, ...]:
    return tuple(cell.strip('\ufeff" ').lower() for cell in tokens.filled(cells))


def _is_cut_short(row: Row) -> bool:
    kinds = tokens.codes(tokens.filled(row[1]))
    return (len(kinds) > 1 and tokens.WORD not in kinds) or tokens.hides_a_card(row[1])


def _is_card(cells: list[str], known: set[tuple[str, ...]], found: Found, line: int) -> bool:
    """Whether a row is meant as a card. Any other, but a blank, comment or repeat, is noted."""
    is_comment = cells and cells[0].startswith("# ") and len(cells) < 20
    if is_comment or tokens.is_empty(cells) or _plain(cells) in known:
        return False
    kinds = tokens.codes(tokens.filled(cells))
    if (
        tokens.is_data(kinds)
        or kinds[0] != tokens.WORD
        or len(kinds) >= 20
        or tokens.hides_a_card(cells)
    ):
        return True
    text = " ".join(filter(None, cells))[:40]
    found.notes.append(f"{found.at(line)}: {text!r} is not a card, and was passed over")
    return False


def _shape_fault(kinds: bytes, layout: _Layout, width: int) -> str | None:
    first, end = min(layout.slots), max(layout.slots) + 1
    filled = len(kinds.rstrip(bytes([tokens.BLANK])))
    if filled < end:
        return f"{counted(max(0, filled - first), 'cell')}, not {end - first}"
    spare = tokens.count_numbers(kinds[:first] + kinds[end:])
    if tokens.count_numbers(kinds[width:]) or spare >= _NUMBERS_OF_A_SECOND_CARD:
        return f"{filled - first} cells, not {end - first}"
    return None
