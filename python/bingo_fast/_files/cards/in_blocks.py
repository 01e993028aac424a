"""Blocks: stacked or side by side, with or without titles, B I N G O, and columns of ids.

A *band* is the rows of one block, or of several side by side.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise
from statistics import median_high
from typing import NamedTuple

from ..._base.text import counted
from ..._base.variant import Variant
from ..._errors import BingoError
from ..cells import cell_at, counts, filled
from ..rows import Row, Sheet, joined
from .found import Card, Labels, card_of_rows, is_data, row_fault
from .ids import TITLE, cards_named, names_a_card

_LETTERS = re.compile(r"(?i)(^| )B I N G O( |$)")


class Band(NamedTuple):
    titles: list[Row]
    """Those above it, but for B I N G O."""
    rows: list[Row]


class Blocks(NamedTuple):
    """One way to read blocks."""

    variant: Variant
    header: list[str]
    """The row above the first, which may name the other columns."""
    lead: int
    """The columns before the blocks."""
    gap: int | None
    """The empty columns between tickets. None where blanks are no part of a block."""

    def cards(self, sheet: Sheet, titles: list[Row], rows: Iterable[Row]) -> Iterator[Card]:
        """Every band has as many titles as the second."""
        bands = _bands(sheet, titles, rows, self.variant)
        first, *second = islice(bands, 2)
        is_alone = not (second and second[0].rows)
        own, count = _first_titles(first.titles, None if is_alone else second[0].titles)
        first = first._replace(titles=own)
        misfit = None  # The cards after it still show how far this reading gets.
        uneven = None  # Blank lines do not part the bands, but they show where a row was lost.
        for band in chain([first], second, bands):
            if not band.rows:
                raise misfit or _stray(sheet, band.titles[0], self.variant)
            cards = self._in_band(band.rows)
            uneven = uneven or _before_a_gap(band)
            is_short = len(band.rows) < self.variant.rows
            blamed = uneven if uneven and is_short else band
            if error := self._misfit(sheet, blamed, count, len(cards)):
                misfit = misfit or error
                cards = [card._replace(fault=error.cause) for card in cards]
            for number, (_, title) in enumerate(reversed(band.titles), 1):
                texts = _one_for_each(sheet, title, len(cards), is_alone=is_alone)
                for card, text in zip(cards, texts, strict=False):
                    card.labels[TITLE if number == 1 else f"{TITLE} {number}"] = text
            yield from cards
        if misfit:
            raise misfit

    def _misfit(self, sheet: Sheet, band: Band, titles: int, across: int) -> BingoError | None:
        variant, (line, first) = self.variant, band.rows[0]
        if len(band.titles) > titles:
            return _stray(sheet, band.titles[0], variant)
        if len(band.rows) < variant.rows:
            has = f"{counted(len(band.rows), 'row')} of numbers, not {variant.rows}"
            return sheet.left_over(line, joined(first), f"begins a {variant.noun} of {has}")
        if len(band.titles) < titles:
            cause = f"this {variant.noun} has no title above it, but others have"
            return sheet.at(line).error(cause)
        for line, title in band.titles:
            if len(cards_named(joined(title))) not in (0, across):
                cause = f"stands over {counted(across, variant.noun)}; give each one title"
                return sheet.left_over(line, joined(title), cause)
        return None

    def _in_band(self, band: list[Row]) -> list[Card]:
        line, rows = band[0][0], [cells for _, cells in band]
        labels, fault = self._labels(rows)
        has_margin = any(filled(cells[: self.lead]) for cells in rows)
        last = {cells[-1] for cells in rows}
        is_blank = self.variant.is_ticket and not re.search("[1-9]", min(last))
        if len(last) == 1 < len(rows) and not is_blank:  # No card has one number in every row.
            labels[self._name(len(rows[0]) - 1)] = min(last)
            rows = [cells[:-1] for cells in rows]
        rows = [cells[self.lead :] for cells in rows] + [[]] * (self.variant.rows - len(rows))
        width = self.variant.width if self.gap is None else self.variant.columns
        blocks, stray = self._packed(rows) if self.gap is None else self._spread(rows, self.gap)
        if has_margin and len(blocks) > 1:
            fault = fault or "one id for several blocks"
        cards = [card_of_rows(line, dict(labels), block, width) for block in blocks]
        return [card._replace(fault=stray or card.fault or fault) for card in cards]

    def _name(self, at: int) -> str:
        return cell_at(self.header, at) or str(at + 1)

    def _labels(self, rows: list[list[str]]) -> tuple[Labels, str]:
        """Each column before a block has one value, or else counts or letters its rows."""
        labels: Labels = {}
        for at in range(self.lead):
            column = [cell_at(cells, at) for cells in rows]
            values = {*filled(column)}
            is_slip = len(filled(column)) < len(column) and not column[0]
            if len(values) == 1 and not is_slip:
                is_title = not self.header and names_a_card(value := min(values))
                labels[TITLE if is_title and value[0].isalpha() else self._name(at)] = min(values)
            elif values and not counts(column) and not _has_letters(column):
                return labels, f"{joined(column)[:40]!r} beside it, and not one id"
        return labels, ""

    def _packed(self, rows: list[list[str]]) -> tuple[list[list[list[str]]], str]:
        """Blocks whose empty cells mean nothing. A centre may be left out."""
        variant, side = self.variant, self.variant.width
        across = max(1, round(median_high([len(filled(row)) for row in rows if row] or [0]) / side))
        if variant.is_pooled:  # With no ranges, only gaps can show where one block ends.
            across = max(1, sum(is_filled for is_filled, _ in groupby(rows[0], bool)))
        rows = [filled(row) for row in rows]
        middle = rows[len(rows) // 2]
        if variant.centre is not None and len(middle) == across * (side - 1):
            for at in range(side // 2, across * side, side):
                middle.insert(at, "")
        if across == 1:
            return [rows], ""
        width = across * side
        odd = (row_fault(at, row, width) for at, row in enumerate(rows) if len(row) != width)
        blocks = [[row[at : at + side] for row in rows] for at in range(0, width, side)]
        return blocks, next(odd, "")

    def _spread(self, rows: list[list[str]], gap: int) -> tuple[list[list[list[str]]], str]:
        """Tickets, each nine columns wide. A row may lack its last blanks."""
        side = self.variant.columns
        starts = range(0, max(1, *map(len, rows)), side + gap)
        rows = [row + [""] * (starts[-1] + side - len(row)) for row in rows]
        between = (cell for at in starts for row in rows for cell in row[at + side :][:gap] if cell)
        stray = next((f"{cell[:20]!r} after its ninth column" for cell in between), "")
        return [[row[at : at + side] for row in rows] for at in starts], stray


def _bands(sheet: Sheet, above: list[Row], rows: Iterable[Row], variant: Variant) -> Iterator[Band]:
    """One may be short of rows, and the last may be nothing but titles."""
    titles = [row for row in above if not _has_letters(row[1])]
    band: list[Row] = []
    lettered: list[Row] = []
    for row in rows:
        is_a_title = not is_data(row[1])
        if not is_a_title:
            band.append(row)
        if len(band) == variant.rows or (band and is_a_title):
            yield Band(titles, band)
            titles, band, lettered = [], [], []
        if is_a_title:
            (lettered if _has_letters(row[1]) else titles).append(row)
    if band or titles or lettered:
        yield Band(titles if band else sorted(titles + lettered), band)


def _before_a_gap(band: Band) -> Band | None:
    """Its rows down to the widest space between them, if that is wider than another."""
    steps = [below - above for (above, _), (below, _) in pairwise(band.rows)]
    if len({*steps}) < 2:
        return None
    return band._replace(rows=band.rows[: steps.index(max(steps)) + 1])


def _first_titles(above: list[Row], second: list[Row] | None) -> tuple[list[Row], int]:
    """Those of the first band, without the file's own, and how many each band must have."""
    naming = [row for row in above if cards_named(joined(row[1]))]
    if second is None:
        return (naming or above)[-1:], min(len(above), 1)
    if second and all(cards_named(joined(cells)) for _, cells in second):
        return naming[-len(second) :], len(second)
    count = min(len(above), len(second))
    return above[len(above) - count :], count


def _has_letters(cells: list[str]) -> bool:
    return bool(_LETTERS.search(joined(cell.strip(":") for cell in cells)))


def _one_for_each(sheet: Sheet, title: list[str], across: int, *, is_alone: bool) -> list[str]:
    """A title for each block of a band. Above the only band, it may be the file's title instead."""
    cells = filled(getattr(cell, "shown", None) or cell for cell in title)
    step, rest = divmod(len(cells), across)
    texts = [" ".join(cells[at * step : (at + 1) * step]) for at in range(across)]
    stand_apart = len(title) > len(cells) == across > 1
    if is_alone and not (stand_apart or all(map(names_a_card, texts))):
        return []
    if across == 1:
        return texts
    are_numbered = not rest and all(re.search(r"\d", text) for text in texts)
    return texts if are_numbered or (len(cells) == across and not sheet.is_spaced) else []


def _stray(sheet: Sheet, row: Row, variant: Variant) -> BingoError:
    advice = f"remove it, or if it is a title, put it above its {variant.noun}"
    return sheet.left_over(row[0], joined(row[1]), f"belongs to no {variant.noun}; {advice}")
