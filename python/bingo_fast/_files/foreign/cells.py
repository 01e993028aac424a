"""Step 2: a file as sheets, which are numbered rows of text cells."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

from ..._errors import BingoError
from ..decode import decode, is_json, json_values
from ..disk import Limit, read_bytes
from ..ids import unguarded
from . import tokens

Row = tuple[int, list[str]]

_LONGEST_LINE = 2**20
_SPACES = " "
_LABEL = re.compile(r'^([^,;\t|":]+):(?=\s*\[?[0-9])')


class Sheet(NamedTuple):
    name: str
    """The file, and for a workbook the sheet."""
    rows: Iterator[Row]
    unit: str = "line"
    id_of: Callable[[str], str | None] = unguarded
    has_columns: bool = True
    """False when only spaces part the cells, so that their places mean less."""

    def at(self, line: int) -> str:
        return f"{self.name}, {self.unit} {line}"


class Json(NamedTuple):
    name: str
    values: list[Any]


def open_file(name: str, limit: Limit) -> Iterator[Sheet | Json]:
    """The parts of a file. Its content decides its kind, whatever its name says."""
    data = read_bytes(name, limit)
    if data.startswith(b"PK\x03\x04"):
        from ..xlsx import read_sheets

        for title, rows in read_sheets(data, name, limit):
            yield Sheet(f"{name}, sheet {title!r}", rows, "row", lambda cell: cell or None)
        return
    text = decode(data, name)
    del data
    part = Json(name, json_values(text, name)) if is_json(text, name) else text_sheet(text, name)
    del text
    yield part


def text_sheet(text: str, name: str) -> Sheet:
    lines = _lines(text.encode(errors="replace"), name)
    head = list(islice(lines, 2000))
    sample = [line[:2000] for line in head if not tokens.is_empty([line])][:100]
    if sample and re.fullmatch(r'"?sep=."?\s*', sample[0], re.IGNORECASE):
        head[head.index(sample[0])] = "\n"
    separator = max([*",;\t|", _SPACES], key=lambda mark: _merit(sample, mark))
    lines = chain(head, lines)
    if separator == _SPACES:
        rows = ((number, _words(line)) for number, line in enumerate(lines, 1))
        return Sheet(name, rows, id_of=lambda cell: cell.rstrip(":.,"), has_columns=False)
    wide = [line for line in sample if line.count(separator) >= 3]
    is_cards = sum(line.count(separator) for line in wide) >= 20
    if is_cards and all(map(_LABEL.match, wide)):  # Card 1: 12, 2, 3 ...
        lines = (_LABEL.sub(rf"\1{separator}", line) for line in lines)
    return Sheet(name, _delimited(lines, separator, name))


def _lines(data: bytes, name: str) -> Iterator[str]:
    file = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
    number = 0
    while line := file.readline(_LONGEST_LINE + 1):
        number += 1
        if len(line) > _LONGEST_LINE:
            raise BingoError(f"{name}, line {number}: a line of over a million characters")
        yield line


def _merit(lines: list[str], separator: str) -> float:
    """How many balls a separator finds. Spaces must do clearly better, since names hold them."""
    if lines and lines[0].startswith(f"id{separator}B1{separator}") and separator != _SPACES:
        return math.inf
    rows = map(_words, lines) if separator == _SPACES else (s.split(separator) for s in lines)
    found = sum(sum(1 <= kind <= 90 for kind in tokens.codes(row)) for row in rows)
    return found / 1.5 if separator == _SPACES else found


def _words(line: str) -> list[str]:
    """Cells between spaces. Among numbers, a run of words (a name, FREE SPACE) is one cell."""
    cells = re.sub(r"[\[\]|;\u2500-\u257f]|,(?!0+\b)", " ", line).split()
    if len(cells) < 6 or sum(cell[0].isdigit() for cell in cells) < 4:
        return cells
    runs = groupby(cells, lambda cell: not any(map(str.isdigit, cell)))
    return [cell for is_word, run in runs for cell in ([" ".join(run)] if is_word else run)]


def _delimited(lines: Iterable[str], separator: str, name: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number and any(_swallowed(cell, separator) for cell in cells):
                raise BingoError(f"{name}, line {number}: a quotation mark is never closed")
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        cause = f"cannot be split into cells ({error}); is a quotation mark left open?"
        raise BingoError(f"{name}, line {number}: {cause}") from None


def _swallowed(cell: str, separator: str) -> bool:
    """Whether a cell of several lines has taken in rows of numbers."""
    return any(tokens.is_data(tokens.codes(row.split(separator))) for row in cell.splitlines()[1:])
