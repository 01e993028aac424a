"""Sheets of blocks. A *band* is the rows of one block, or of several side by side."""

import re
from collections.abc import Iterator
from statistics import median_high
from typing import NamedTuple

from ... import _core
from ..._base.text import counted
from ..._base.variant import Variant
from . import tokens
from .cells import Row, Sheet
from .found import LAYOUT, Found, Labels, row_fault
from .titles import has_letters, id_in, read_titles

Column = tuple[str, ...]


class Band(NamedTuple):
    line: int
    blocks: list[list[list[str]]]
    """The rows of each."""
    beside: list[tuple[int, int, Column]]
    """The other columns, each with its block and its place in the row."""
    fault: str | None


def bands_and_titles(sheet: Sheet, variant: Variant) -> Iterator[Band | Row]:
    """The bands of a sheet and the rows of text between them, in order."""
    pending: list[Row] = []
    suspect: list[Row] = []
    for line, cells in sheet.rows:
        if tokens.is_empty(cells := tokens.unpacked(cells, variant)):
            continue
        is_cut_short = pending and max(tokens.codes(cells)) < tokens.MARK
        if not (tokens.is_data(cells, variant) or is_cut_short):
            first = tokens.numbers_in(pending[0][1]) if len(pending) == 1 else b""
            if first and has_letters(cells) and not _core.spans_a_row(first, variant.name):
                yield pending.pop()
            if pending:
                break
            yield line, cells
            continue
        if len(pending) == 1 and _is_heading(pending[0][1], cells, variant):
            yield pending.pop()
        pending.append((line, cells))
        if len(pending) == variant.rows:
            # A single gap in a band is where a card ended early, if the rows do not add up later.
            gaps = [at for at in range(1, len(pending)) if pending[at][0] > pending[at - 1][0] + 1]
            suspect = suspect or (pending[: gaps[0]] if len(gaps) == 1 else [])
            width = max(len(cells) for _, cells in pending)
            columns = list(zip(*(c + [""] * (width - len(c)) for _, c in pending), strict=True))
            yield (_tickets if variant.is_ticket else _squares)(pending[0][0], columns, variant)
            pending = []
    if pending:
        short = suspect or pending
        rows = f"{counted(len(short), 'row')} of numbers, not {variant.rows}"
        raise sheet.error(short[0][0], f"this {variant.noun} has {rows}. {LAYOUT}")


def _is_heading(first: list[str], second: list[str], variant: Variant) -> bool:
    """Whether a row of numbers only numbers the cards or the columns of the row below it."""
    above, below = tokens.numbers_in(first), tokens.numbers_in(second)
    is_row = len(set(map(variant.column_of.get, below))) >= variant.width
    is_one_each = len(below) in (variant.width * len(above), variant.columns * len(above))
    return is_row and (is_one_each or tokens.counts_columns([*map(str, above)]))


def _squares(line: int, columns: list[Column], variant: Variant) -> Band:
    side, middle = variant.columns, None if variant.centre is None else variant.rows // 2
    given = [(at, column) for at, column in enumerate(columns) if tokens.filled(column)]
    # Cells beyond whole blocks are labels, if they look like them.
    extra = max(len(tokens.filled(row)) for row in zip(*columns, strict=True)) % side
    if not extra and len({*given[0][1]}) == 1:  # The labels are as many as a block's columns.
        extra = side
    band, kept = Band(line, [], [], None), list[Column]()
    for count, (at, column) in enumerate(given):
        is_last, (block, inside) = len(given) - count <= extra, divmod(len(kept), side)
        may_be_label = extra and not inside and len(given) > side and not variant.is_pooled
        if may_be_label and _is_label(column, is_last):
            band.beside.append((block - 1 if is_last and block else block, at, column))
            extra -= 1
        else:
            kept.append(column)
    rows = [tokens.filled(row) for row in zip(*kept, strict=True)] or [[]] * side
    width = side * max(1, round(median_high(map(len, rows)) / side))
    if middle is not None:
        rows[middle] = _with_centres(rows[middle], width, variant)
    band.blocks.extend([row[at : at + side] for row in rows] for at in range(0, width, side))
    for at, row in enumerate(rows):
        if len(row) != width:
            return band._replace(fault=row_fault(at, row, width))
    return band


def _tickets(line: int, columns: list[Column], variant: Variant) -> Band:
    """Blanks are part of a ticket, so each is put where the numbers best fit their columns."""

    def block(start: int, width: int) -> list[list[str]]:
        part = columns[start : start + width] + [("",) * variant.rows] * width
        return [list(row) for row in zip(*part[:width], strict=True)]

    def loose(start: int, end: int, *, is_last: bool = False) -> list[str]:
        others = (column for column in columns[start:end] if not _is_label(column, is_last))
        return [f"{c[:20]!r} beside row {n}" for o in others for n, c in enumerate(o, 1) if c]

    def fit(span: tuple[int, int]) -> tuple[int, int]:
        grid = (cell for row in block(*span) for cell in row)
        return tokens.fit(grid, variant) - len(loose(at, span[0])), span[1]

    band, at, faults = Band(line, [], [], None), 0, []
    widths = variant.columns, variant.width
    while at < len(columns):
        start, width = max(((at + skip, width) for skip in range(6) for width in widths), key=fit)
        is_whole = fit((start, width))[0] >= variant.slots
        if at and not is_whole and len(loose(at, at + 20)) <= 2 * variant.rows:
            break
        band.beside.extend((len(band.blocks), *item) for item in enumerate(columns[at:start], at))
        band.blocks.append(block(start, width))
        faults += loose(at, start)
        at = start + width
    band.beside.extend((len(band.blocks) - 1, *item) for item in enumerate(columns[at:], at))
    return band._replace(fault=next(iter(faults + loose(at, len(columns), is_last=True)), None))


def _is_label(column: Column, is_last: bool) -> bool:
    """Words, a count of the rows, or one value. A lone ball after a row is a slip, not a label."""
    values = tokens.filled(column)
    numbers = [found[1] for cell in values if (found := tokens.lettered_number(cell))]
    counts = numbers and numbers == list(range(numbers[0], numbers[0] + len(column)))
    is_lone_ball = is_last and len(values) < len(column) and tokens.numbers_in(values)
    return bool(counts) or not numbers or (len(set(numbers)) == 1 and not is_lone_ball)


def _with_centres(row: list[str], width: int, variant: Variant) -> list[str]:
    """The middle row, with a blank for each centre that was left out."""
    side, filled = variant.columns, list(row)
    for at in range(side // 2, width, side):
        column = variant.column_of.get(tokens.code(filled[at])) if at < len(filled) else None
        is_next = column == side // 2 + 1 and not variant.is_pooled
        if len(filled) < width and (len(row) == width - width // side or is_next):
            filled.insert(at, "")
    return filled if len(filled) == width else row


def read_blocks(found: Found, sheet: Sheet) -> None:
    variant = found.variant
    board = [bytes(balls) for balls in zip(*variant.column_balls, strict=False)]
    # The number of cards in each band, and the rows of text before each and after the last.
    sizes: list[int] = []
    texts: list[list[Row]] = [[]]
    beside: list[list[Row]] = []
    header: list[str] = []
    for band in bands_and_titles(sheet, variant):
        if not isinstance(band, Band):
            texts[-1].append(band)
            header = band[1] if len(tokens.filled(band[1])) > variant.columns else header
            continue
        if list(map(tokens.codes, band.blocks[0])) == board[-variant.rows :]:
            raise sheet.error(band.line, "this ends the board of all the balls; remove the board")
        if band.beside and len(band.blocks) == 1:
            texts[-1] = [row for row in texts[-1] if row[1] is not header]
        for *_, column in band.beside:  # A date or a serial number has longer numbers.
            cells = [cell for cell in dict.fromkeys(column) if not re.search(r"\d{3}", cell)]
            beside.append([(band.line, [cell]) for cell in cells])
        for at, block in enumerate(band.blocks):
            labels = _labels(found, band, at, header if len(band.blocks) == 1 else [])
            if band.fault:
                found.add_misshapen(band.line, labels, band.fault)
            else:
                found.add_either_way(band.line, labels, [cell for row in block for cell in row])
        sizes.append(len(band.blocks))
        texts.append([])
    for text in texts + beside:
        found.check_text(text)
    if sizes:
        read_titles(found, sizes, texts)


def _labels(found: Found, band: Band, block: int, header: list[str]) -> Labels:
    """The columns that hold one value for a block. Without a header they go by their order."""
    labels: Labels = {}
    for _, at, column in (item for item in band.beside if item[0] == block):
        values = tokens.filled(column)
        values = [value for value in values if re.search("[0-9]", value)] or values
        if len(set(values)) == 1 and not tokens.is_empty(values):
            name = "".join(header[at : at + 1]).strip() or str(len(labels) + 1)
            is_title = len(values) == 1 and re.match(r"(?i)(card|ticket)\W", values[0])
            labels[name] = (is_title and id_in(values[0])) or values[0]
            if at >= found.variant.columns * len(band.blocks) and values[0].isalpha():
                found.aside.add(name)
    return labels
