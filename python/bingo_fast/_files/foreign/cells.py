"""A file as JSON values, or as sheets, which are numbered rows of text cells."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

from ..._errors import BingoError, Place
from ..decode import decode, is_json, json_values
from ..own.calls import ruled_rows
from . import tokens

Row = tuple[int, list[str]]

_LONGEST_LINE = 2**20
_SPACES = " "
_MARKS = ",;\t|"
_LIKE_A_SPACE = re.compile(r"[\[\]|;\u2500-\u257f]|,(?!0+\b)")
_OUR_HEADS = (["id", "b1"], ["id", "variant"], ["call", "ball"])


class Sheet(NamedTuple):
    name: str
    """That of the file."""
    rows: Iterable[Row]
    unit: str = "line"
    has_columns: bool = True
    """False when only spaces part the cells, so that their places mean less."""
    tab: Any = None
    """Its worksheet, in a workbook."""

    @property
    def place(self) -> Place:
        return Place(self.name, unit=self.unit, sheet=self.tab.title if self.tab else None)

    def at(self, line: int) -> Place:
        return self.place._replace(line=line)

    def error(self, line: int, cause: str) -> BingoError:
        return self.at(line).error(cause)


class Json(NamedTuple):
    name: str
    value: Any
    """JSON Lines are a list. Numbers are their text, like the cells of a sheet."""

    @property
    def place(self) -> Place:
        return Place(self.name, unit="item")


def parts_of(
    data: bytes, name: str, sheets: dict[str, Any], encoding: str | None = None
) -> list[Sheet | Json]:
    if sheets:
        from ..xlsx import rows_of

        return [Sheet(name, rows_of(tab, name), "row", tab=tab) for tab in sheets.values()]
    if not is_json(text := decode(data, name, encoding), name):
        return [text_sheet(text, name)]
    values = json_values(text, name)
    return [Json(name, values[0] if len(values) == 1 else values)]


def text_sheet(text: str, name: str) -> Sheet:
    if ruled := ruled_rows(text):
        return Sheet(name, ruled)
    lines = _lines(text.encode(errors="replace"), name)
    head = list(islice(lines, 2000))
    sample = [line[:2000] for line in head if not tokens.is_empty([line])][:100]
    if sample and re.fullmatch(r'"?sep=."?\s*', sample[0], re.IGNORECASE):
        head[head.index(sample[0])] = "\n"
    separator = _separator(sample)
    lines = chain(head, lines)
    if separator == _SPACES:
        return Sheet(name, enumerate(map(_words, lines), 1), has_columns=False)
    mark = re.escape(separator)  # Card 1: 12, 2, 3 ...
    label = re.compile(rf'(^[^{mark}":]+|[^\W\d][^{mark}":]{{0,40}}):(?=[\s\[]*[0-9]+\s*{mark})')
    wide = [line for line in sample if line.count(separator) >= 3]
    has_cards = "".join(wide).count(separator) >= 20 or "[[" in "".join(wide)
    if has_cards and all(map(label.search, wide)):
        lines = (label.sub(rf"\1{separator}", line, 1) for line in lines)
    return Sheet(name, delimited(lines, separator, name))


def _lines(data: bytes, name: str) -> Iterator[str]:
    for number, line in enumerate(io.TextIOWrapper(io.BytesIO(data), "utf-8", newline=""), 1):
        if len(line) > _LONGEST_LINE:
            raise Place(name, number).error("a line of over a million characters")
        yield line


def _separator(lines: list[str]) -> str:
    """The one that finds most balls, or the first of equal ones."""
    text = "".join(lines)
    # The marks that are not there all leave the lines whole, so one of them speaks for the rest.
    needless = [mark for mark in _MARKS if mark not in text][1:]
    merits = {mark: _merit(lines, mark) for mark in _MARKS if mark not in needless}
    merits[_SPACES] = _balls_in(map(_words, lines)) / 1.5  # Names hold spaces too.
    return max(merits, key=merits.__getitem__)


def _balls_in(rows: Iterable[list[str]]) -> int:
    return len(tokens.numbers_in(chain.from_iterable(rows)).replace(b"\0", b""))


def _merit(lines: list[str], separator: str) -> float:
    """How many balls a mark finds, and far more if it makes a table with a header."""
    starts = (line.split(separator, 2)[:2] for line in lines[:3] if separator in line)
    if any([*map(tokens.plain, start)] in _OUR_HEADS for start in starts):
        return math.inf
    if not (found := _balls_in(line.split(separator) for line in lines)):
        return 0
    widths = {re.sub('"[^"]*"', "", line).count(separator) for line in lines}
    is_table = len(widths) == 1 and widths != {0} and not re.search("[0-9]", lines[0])
    return found * (100 if is_table else 1)


def _words(line: str) -> list[str]:
    """Cells between spaces. Among numbers, a run of words (a name, FREE SPACE) is one cell."""
    cells = _LIKE_A_SPACE.sub(" ", line).split()
    if len(cells) < 6 or "".join(cells).isdigit() or sum(cell[0].isdigit() for cell in cells) < 4:
        return cells
    parts: list[str] = []
    for has_digits, group in groupby(cells, lambda cell: any(map(str.isdigit, cell))):
        run = list(group)
        parts += run if has_digits or len({*run}) == 1 else [" ".join(run)]
    return parts


def delimited(lines: Iterable[str], separator: str, name: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number and any(_swallowed(cell, separator) for cell in cells):
                raise Place(name, number).error("a quotation mark is never closed")
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        cause = f"{csv.field_size_limit():,} characters in a cell; is a quotation mark left open?"
        raise Place(name, number).error(f"over the limit of {cause}") from None


def _swallowed(cell: str, separator: str) -> bool:
    """Whether a cell of several lines has taken in rows of numbers."""
    return any(tokens.is_data(row.split(separator)) for row in cell.splitlines()[1:])
