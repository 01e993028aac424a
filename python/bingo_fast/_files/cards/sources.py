"""A sheet or a JSON file, and the readings that it may have: each shape, with all its details."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from statistics import mode
from typing import Any, NamedTuple

from ..._base.variant import Variant, variant_in_file
from ..._errors import Place
from ..cells import BIG, cell_at, code, codes, filled, plain
from ..decode import text_of
from ..own.cards import variant_in
from ..rows import Row, Sheet, checked_width, joined
from .found import Card, are_ids, is_data
from .in_blocks import Blocks
from .in_json import Entries, cards_in_json, entries_in
from .in_rows import cards_in_rows, header_in, turned

_HEAD = 200
"""The rows that a trial sees: enough for its cards."""
_WHEN = re.compile(r"(\d{4}([-/.]\d\d?){2}|(\d\d?[-/.]){2}\d{4})(T[\d:]+)?| \d\d?(:\d\d){1,2}(?!:)")
_SMALL_NUMBER = re.compile(r"(?<![^\W_]|#)\d{1,3}(?!\d)")
# No header has these, whether it counts the cells of each column or all of them.
_LETTERED_BALL = re.compile(r"(?i)\b(?:N-?[34]|G-?[4-6]|O-?[67])[0-9]\b")
_WORD = re.compile(r"[^\W\d_]{2,}")
_MOST_TITLES, _MOST_LEADING, _WIDEST_GAP, _WIDEST_BAND = 1000, 10, 2, 1000


class Reading(NamedTuple):
    shape: str
    cards: Callable[[bool], Iterator[Card]]
    """Those of the whole file, or else of its first rows."""
    is_turned: bool = False
    """Whether the cells run column by column."""


class SheetSource:
    def __init__(self, sheet: Sheet) -> None:
        self._begin(sheet)
        self._header, self._named = header_in(sheet, self._titles)
        if not self._named and (other := turned(sheet, self._titles + self._head, self._rest)):
            self._begin(other)
            self._header, self._named = header_in(other, self._titles)

    def _begin(self, sheet: Sheet) -> None:
        """Rows above the first data are titles. So is a header that only numbers the columns."""
        self._sheet, self.place, self._rest = sheet, sheet.place, iter(sheet.rows)
        self._titles: list[Row] = []
        self._head: list[Row] = []
        for line, cells in self._rest:
            if is_data(cells) and not _numbers_the_columns(cells):
                self._head = [(line, cells), *islice(self._rest, _HEAD)]
                break
            self._titles.append((line, cells))
            del self._titles[:-_MOST_TITLES]

    def first_numbers(self) -> list[Row]:
        return [row for row in self._head[:10] if is_data(row[1])]

    def has_grids_of_text(self) -> bool:
        return sum(len(filled(cells)) > 2 for _, cells in self._titles) > 2

    def check_titles(self, variant: Variant) -> None:
        """A first card that is typed another way, as in 3-15-26, must not pass for a title."""
        for line, cells in self._titles:
            if len(_LETTERED_BALL.findall(joined(cells))) >= 2:
                cause = "has balls with their letters; write only the numbers"
                raise self._sheet.left_over(line, joined(cells), cause)
            text = _WHEN.sub("", joined(cells))
            numbers, words = _SMALL_NUMBER.findall(text), _WORD.findall(text)
            is_a_row = len(numbers) >= max(variant.width - 1, 3 * len(words) - 1, 2)
            if is_a_row and not _numbers_the_columns(cells) and not are_ids(cells):
                cause = "is not a row of numbers. Give each number a cell, or remove the row"
                raise self._sheet.left_over(line, joined(cells), cause)

    def named_variant(self) -> Variant | None:
        """That of a column called "variant", as our own files have."""
        if "variant" not in (names := [*map(plain, self._header)]) or not self._head:
            return None
        return variant_in_file(mode(cell_at(row, names.index("variant")) for _, row in self._head))

    def readings(self, variant: Variant) -> Iterator[Reading]:
        if self._named:
            if self._named.suits(variant):
                yield Reading("rows", partial(self._in_rows, variant, self._named.places))
            return
        ways = (False,) if variant.is_pooled else (False, True)
        width = checked_width(self._sheet, self._head, _WIDEST_BAND)
        for count in sorted({variant.size, variant.slots}, reverse=True):
            # A ticket's last cells may be blank. Any other card that lacks one is named as short.
            least = variant.slots if variant.is_ticket else count - 1
            for start in range(min(_MOST_LEADING, width - least) + 1):
                if self._has_few_balls_before(start, variant):
                    cards = partial(self._in_rows, variant, [*range(start, start + count)])
                    yield from (Reading("rows", cards, way) for way in ways)
        header = self._titles[-1][1] if self._titles else []
        gaps = [None, *range(_WIDEST_GAP + 1)] if variant.is_ticket else [None]
        for lead in range(min(_MOST_LEADING, width - variant.width) + 1):
            for gap in gaps:
                blocks = Blocks(variant, header if len(header) > variant.width else [], lead, gap)
                cards = partial(self._in_blocks, blocks)
                yield from (Reading("blocks", cards, way) for way in _ways_of_a_grid(variant))

    def _has_few_balls_before(self, start: int, variant: Variant) -> bool:
        """As many as a row of a card has may be part of a larger one."""
        return sum(code(cell) < BIG for cell in self._head[0][1][:start]) < variant.width

    def _rows(self, is_whole: bool) -> Iterator[Row]:
        return chain(self._head, self._rest if is_whole else ())

    def _in_rows(self, variant: Variant, places: list[int], is_whole: bool) -> Iterator[Card]:
        rows, header = self._rows(is_whole), self._header
        return cards_in_rows(self._sheet, rows, variant=variant, header=header, places=places)

    def _in_blocks(self, blocks: Blocks, is_whole: bool) -> Iterator[Card]:
        return blocks.cards(self._sheet, self._titles, self._rows(is_whole))


class JsonSource:
    def __init__(self, value: Any, name: str) -> None:
        self._value, self.place = value, Place(name, unit="item")

    def first_numbers(self) -> list[Row]:
        """The rows of the first grid, or the first flat list."""
        pending = [self._value]
        while pending:
            value = pending.pop()
            items = [*value.values()] if isinstance(value, dict) else value
            if isinstance(items, list) and items and isinstance(items[0], list):
                rows = [(1, [*map(text_of, row)]) for row in items[:10] if isinstance(row, list)]
                if is_data(rows[0][1]):
                    return rows
            if isinstance(items, list) and is_data(cells := [*map(text_of, items[:_HEAD])]):
                return [(1, cells)]
            pending += reversed(items[:_HEAD]) if isinstance(items, list) else ()
        return []

    def check_titles(self, variant: Variant) -> None:
        """JSON has none."""

    def named_variant(self) -> Variant | None:
        """That of the file's object, or of the first card's."""
        keys = self._value[0] if isinstance(self._value, list) and self._value else self._value
        return variant_in(self.place.file or "", keys) if isinstance(keys, dict) else None

    def readings(self, variant: Variant) -> Iterator[Reading]:
        for entries in entries_in(self._value, variant, self.place):
            cards = partial(self._cards, entries, variant)
            ways = (False,) if variant.is_pooled else (False, True)
            yield from (Reading("JSON", cards, way) for way in ways)

    def _cards(self, entries: Entries, variant: Variant, is_whole: bool) -> Iterator[Card]:
        return cards_in_json(entries, variant, self.place)


Source = SheetSource | JsonSource


def _ways_of_a_grid(variant: Variant) -> tuple[bool, ...]:
    """A square block may have a column of the card in each row, if the ranges can show that."""
    return (False,) if variant.is_pooled or variant.is_ticket else (False, True)


def _numbers_the_columns(cells: list[str]) -> bool:
    """As in `ref,1,2,3 ... 27`, or in the `0,1,2,3,4` of a program."""
    numbers = [kind for kind in codes(cells) if kind < BIG]
    is_a_run = bool(numbers) and numbers == [*range(numbers[0], numbers[0] + len(numbers))]
    return is_a_run and (numbers[0] == 0 or (numbers[0] <= 2 and len(numbers) >= 9))
