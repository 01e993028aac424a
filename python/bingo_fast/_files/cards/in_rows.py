"""A card in each row: its numbers side by side, under their names or in order, and other columns.

A card in each column is the same, once the sheet is turned.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from operator import itemgetter

from ..._base.text import counted
from ..._base.variant import Variant
from ..._errors import placed
from ..cells import BIG, cell_at, code, filled
from ..rows import WIDEST, Row, Sheet, joined, trimmed
from .found import WHICH_WAY, Card, is_data
from .names import Named, is_a_name, named_cells


def header_in(sheet: Sheet, titles: list[Row]) -> tuple[list[str], Named | None]:
    """The title that names the cells, or else the last, which may name the other columns."""
    for at, (line, cells) in enumerate(titles):
        with placed(sheet.at(line)):
            named = named_cells(tuple(cells))
        for below, others in titles[at:] if named else ():
            if others != cells:
                cause = "is under the header, but is not a row of numbers; mend or remove it"
                raise sheet.left_over(below, joined(others), cause)
        if named:
            return cells, named
    last = titles[-1][1] if titles else []
    return last if len(last) > 1 and not (sheet.is_spaced and len(last) < 9) else [], None


def cards_in_rows(
    sheet: Sheet, rows: Iterable[Row], *, variant: Variant, header: list[str], places: list[int]
) -> Iterator[Card]:
    """The cells are in these `places` of each row. A number after them needs a header over it."""
    pick, first, end = itemgetter(*places), min(places), max(places) + 1
    names: dict[int, str] = {}
    for at in sorted({*range(WIDEST)} - {*places}):
        name = cell_at(header, at)
        names[at] = name if name and name not in names.values() else str(at + 1)
    width = max(end, len(header))
    inside = [(at, name) for at, name in names.items() if at < width]
    is_named = bool(named_cells(tuple(header)))
    for line, cells in rows:
        size, others, fault = len(cells), inside, ""
        if cells == header:  # It may come again on each page.
            continue
        if not ((size == width and cells[end - 1].isdigit()) or is_data(cells)):  # Quick, at first.
            cause = f"is not a {variant.noun}, as the rows above it are; mend or remove it"
            raise sheet.left_over(line, joined(cells), cause)
        if size != width:
            is_short = size < end and not variant.is_ticket  # Its last cells may be blank.
            has_more = any(is_named or code(cell) < BIG for cell in cells[width:])
            if is_short or has_more or size > WIDEST:
                fault = f"{counted(max(0, size - first), 'cell')}, not {width - first}"
            else:
                others = [(at, name) for at, name in names.items() if at < max(size, width)]
            cells = cells + [""] * (width - size)
        yield Card(line, {name: cells[at] for at, name in others}, pick(cells), fault)
        if variant.is_pooled and not is_named:
            raise sheet.at(line).error(WHICH_WAY)


def turned(sheet: Sheet, head: list[Row], rest: Iterable[Row]) -> Sheet | None:
    """The sheet with its columns as rows, if its first column names the cells."""
    firsts = tuple(filled(cells)[0] for _, cells in head[:WIDEST])
    with placed(sheet.place):
        if not named_cells(firsts):
            return None
    width = len(head[-1][1])
    if sheet.is_spaced:  # The words of a title are no cells.
        head = [row for row in head if len(row[1]) == width or is_data(row[1])]
    rows = list(islice(chain(head, rest), WIDEST + 1))
    if len(rows) > WIDEST:
        raise sheet.at(rows[-1][0]).error(f"over the limit of {WIDEST} rows for cards in columns")
    # A title has one cell, and so has the row of a cell that is blank on every ticket.
    lines = (cells for _, cells in rows if len(filled(cells)) > 1 or is_a_name(cells[-1]))
    columns = enumerate(map(list, zip_longest(*lines, fillvalue="")), 1)
    return sheet._replace(rows=trimmed(columns), unit="column")
