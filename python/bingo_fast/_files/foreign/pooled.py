"""Cards on which any ball may be in any cell. With no ranges to go by, only their shape tells."""

import re
from collections.abc import Iterable
from itertools import chain

from ..._base.text import counted
from ..._base.variant import Variant
from . import tokens
from .cells import Json, Row, Sheet
from .flat import named_places
from .found import WHICH_WAY, Found, row_fault
from .json_cards import read_json
from .titles import read_titles

_WORD = re.compile(r"(?i)\b(?!free\b)[^\W\d]")


def read_pooled(part: Sheet | Json, variant: Variant) -> Found:
    if isinstance(part, Json):
        read_json(found := Found(part.name, "item", variant), part)
        return found
    found, titles = Found(part.name, part.unit, variant), list[Row]()
    rows = (row for row in part.rows if not tokens.is_empty(row[1]))
    for line, cells in rows:
        if places := named_places(cells, variant):
            _read_named(found, cells, places, rows)
        elif not _is_data(cells) or (tokens.counts_columns(cells) and 0 in tokens.codes(cells)):
            titles.append((line, cells))
        elif _is_whole_card(cells, variant):
            raise part.error(line, WHICH_WAY)
        else:
            _read_blocks(found, part, titles, chain([(line, cells)], rows))
    return found


def _count(cells: Iterable[str]) -> int:
    """The cells that hold a number."""
    return sum(tokens.code(cell) <= tokens.BIG for cell in cells)


def _is_data(cells: list[str]) -> bool:
    return _count(cells) > max(1, tokens.codes(cells).count(tokens.WORD))


def _is_whole_card(cells: list[str], variant: Variant) -> bool:
    """Blocks side by side may have as many numbers in a row, but they have gaps between them."""
    gaps = tokens.codes(cells).strip(bytes([tokens.BLANK])).count(tokens.BLANK)
    is_band = gaps and (gaps + 1) * variant.columns <= _count(cells) <= 2 * gaps * variant.columns
    return _count(cells) > variant.slots - variant.columns + 1 and not is_band


def _read_named(found: Found, header: list[str], places: list[int], rows: Iterable[Row]) -> None:
    """A card in each row, under R1C1 and so on."""
    names = {at: name.strip() or str(at + 1) for at, name in enumerate(header) if at not in places}
    found.aside = {name for at, name in names.items() if at > min(places)}
    for line, cells in (row for row in rows if row[1] != header):
        if not _count(cells):
            found.pass_over(line, cells)
            continue
        padded = cells + [""] * (len(header) - len(cells))
        labels = {name: padded[at] for at, name in names.items()}
        if tokens.filled(cells[len(header) :]):
            found.add_misshapen(line, labels, "more cells than the header has names")
        else:
            found.add(line, labels, [padded[at] for at in places])


def _read_blocks(found: Found, sheet: Sheet, titles: list[Row], rows: Iterable[Row]) -> None:
    """Stacked or side by side. A *band* is the rows of those that stand side by side."""
    variant, band = found.variant, list[Row]()
    sizes, texts = list[int](), [titles]
    for line, cells in rows:
        if not _is_data(cells):
            if band:
                break
            texts[-1].append((line, cells))
            continue
        band.append((line, tokens.filled(cells)))
        if len(band) == variant.rows:
            sizes.append(_add_band(found, band))
            band = []
            texts.append([])
    if band:
        cause = f"this card has {counted(len(band), 'row')} of numbers, not {variant.rows}"
        raise sheet.error(band[0][0], cause)
    for text in texts:
        _check_no_card(found, text)
    read_titles(found, sizes, texts)


def _check_no_card(found: Found, titles: list[Row]) -> None:
    """Rows of numbers that are parted in some other way look like titles."""
    rows = [(line, " ".join(cells)) for line, cells in titles]
    rows = [(line, text) for line, text in rows if not _WORD.search(text)]
    numbers = [number for _, text in rows for number in re.findall(r"\d+", text)]
    balls = [n for n in numbers if len(n) < 4 and int(n) in found.variant.column_of]
    if len(balls) >= found.variant.slots:
        found.doubt(*rows[0])


def _add_band(found: Found, band: list[Row]) -> int:
    """Returns the number of its cards."""
    variant, line, rows = found.variant, band[0][0], [cells for _, cells in band]
    side, across = variant.columns, max(1, len(rows[0]) // variant.columns)
    middle = rows[variant.rows // 2]
    if variant.centre is not None and len(middle) == across * (side - 1):
        for centre in range(side // 2, across * side, side):
            middle.insert(centre, "")
    wrong = next((at for at, row in enumerate(rows) if len(row) != across * side), None)
    for left in range(0, across * side, side):
        if wrong is None:
            found.add(line, {}, [cell for row in rows for cell in row[left : left + side]])
        else:
            fault = row_fault(f"row {wrong + 1}", len(rows[wrong]), across * side)
            found.add_misshapen(line, {}, fault)
    return across
