"""The way to rows, which every reader shares: text, a workbook or JSON as rows of text cells.

No row is empty, no cell has spaces around it, and no row ends in an empty cell.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from .._base.disk import Limit
from .._errors import BingoError, PartsInDoubt, Place
from .cells import filled
from .decode import check_readable, text_of, workbook_sheets
from .own.calls import ruled_rows

Row = tuple[int, list[str]]
"""Its line, and its cells."""

MARKS = "\t;|,"
"""The separators. Of two that are in equally many lines, the earlier parts the numbers."""

WIDEST = 200
"""The most columns of a log, a list of words or a list of objects."""

_LONGEST_LINE, _SAMPLE = 2**20, 100
_END = "\0"  # No text has it.
_QUOTED = re.compile('"[^"]*"')
_NAMED_SEPARATOR = re.compile(r'(?i)"?sep=([^\r\n"])"?[ \t]*(?=[\r\n])')
_RULE = re.compile(r"[-=_*+:|`\s\u2500-\u257f]{2,}")
_CELL = re.compile(r'[^\s"\u2500-\u257f]+')
_UNMARKED_CELL = re.compile(r'(?i:free space)|[^\s\[\]"\u2500-\u257f]+')
_SPACED_NUMBERS = re.compile(r"\d\S{0,3}+\s++\D{0,9}+\d")


class Nested(str):
    """Stands for a list or an object in JSON, which is no cell."""


class Sheet(NamedTuple):
    name: str
    """That of the file."""
    rows: Iterable[Row]
    """Those of a large file can be gone through only once."""
    unit: str = "line"
    is_spaced: bool = False
    """Whether only spaces part the cells, so that a title falls into its words."""
    tab: Any = None
    """Its worksheet, in a workbook."""

    @property
    def place(self) -> Place:
        return Place(self.name, unit=self.unit, sheet=self.tab.title if self.tab else None)

    def at(self, line: int) -> Place:
        return self.place._replace(line=line)

    def left_over(
        self, line: int, text: str, expected: str, *, option: str | None = None, advice: str = ""
    ) -> BingoError:
        """The error for text that no shape accounts for. `expected` follows the quotation."""
        check_readable(text, self.at(line))
        cause = f"{quoted(text) if text else 'an empty cell'} {expected}"
        return self.at(line).error(cause, option=option, advice=advice)


def checked_width(sheet: Sheet, rows: list[Row], limit: int = WIDEST) -> int:
    """That of the widest row."""
    line, cells = max(rows, key=lambda row: len(row[1]), default=(0, []))
    if len(cells) > limit:
        raise sheet.at(line).error(f"over the limit of {limit:,} columns")
    return len(cells)


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:56]} ...")


def joined(cells: Iterable[str]) -> str:
    """A row as a person sees it, whatever its separator."""
    return " ".join(filled(cells))


def workbook(data: bytes, name: str, limit: Limit, *, as_shown: bool = False) -> list[Sheet]:
    """None, unless the file is a workbook. For words, a cell must give what it shows."""
    return sheets_of(workbook_sheets(data, name, limit), name, as_shown=as_shown)


def sheets_of(tabs: dict[str, Any], name: str, *, as_shown: bool = False) -> list[Sheet]:
    if not tabs:
        return []
    from . import xlsx

    text = xlsx.as_shown if as_shown else xlsx.as_value
    rows = ((tab, xlsx.rows_of(tab, name, text)) for tab in tabs.values())
    return [Sheet(name, trimmed(each), "row", tab=tab) for tab, each in rows]


def only_sheet(sheets: list[Sheet]) -> Sheet:
    """The one that is not empty."""
    sheets = [sheet._replace(rows=list(sheet.rows)) for sheet in sheets]
    used = [sheet for sheet in sheets if sheet.rows] or sheets[:1]
    if len(used) > 1:
        both = f"sheets {used[0].tab.title!r} and {used[1].tab.title!r} are both used"
        advice = "copy the one that you want into a new workbook, or save it as CSV"
        raise Place(used[0].name).error(f"{both}; {advice}")
    return used[0]


def lines_of(text: str, name: str) -> Iterator[str]:
    """Each with its end. A `StringIO` would take four bytes for every letter."""
    file = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="")
    for number, line in enumerate(file, 1):
        if len(line) > _LONGEST_LINE:
            raise Place(name, number).error("a line of over a million characters")
        yield line


def whole_lines(text: str, name: str) -> Sheet:
    """Each line as one cell."""
    return Sheet(name, trimmed(enumerate(([it.strip()] for it in lines_of(text, name)), 1)))


def table_of_numbers(text: str, name: str) -> Sheet:
    """As `table_as_typed`, but without ruled lines, or the brackets of a marked card."""
    sheet = table_as_typed(text, name, _UNMARKED_CELL)
    rows = (row for row in sheet.rows if row[1][-1].isalnum() or not is_rule(row[1]))
    return sheet._replace(rows=rows)


def table_as_typed(text: str, name: str, spaced_cell: re.Pattern[str] = _CELL) -> Sheet:
    """With the separator that most lines have, which may be spaces."""
    text, named = _without_named_separator(text)
    lines = _first_lines(text, name)
    marks = _marks_in(lines)
    unmarked = (line for line in lines if not any(mark in line for mark in MARKS))
    marks[" "] = sum(bool(_SPACED_NUMBERS.search(line)) for line in unmarked)
    separator = named or max(marks, key=marks.__getitem__)
    if ruled := ruled_rows(text):
        return Sheet(name, trimmed(ruled))
    if separator == " ":
        rows = enumerate(map(spaced_cell.findall, lines_of(text, name)), 1)
        return Sheet(name, trimmed(rows), is_spaced=True)
    return delimited(text, name, separator)


def table_of_words(text: str, name: str, usual: str, *, asks: bool = True) -> Sheet:
    """With the separator that most lines have, or else the `usual` one.

    Words and clues have commas and semicolons of their own, so a tie is a question, if it `asks`.
    """
    text, named = _without_named_separator(text)
    marks = _marks_in(lines := _first_lines(text, name))
    most = max(marks.values())
    likely = [mark for mark in MARKS if marks[mark] == most and 2 * most > len(lines)]
    if asks and len(likely) > 1 and not named and not likely[0] == usual == "\t":
        cause = f"both {likely[0]!r} and {likely[1]!r} may part the columns"
        error = PartsInDoubt(cause, place=Place(name), option="separator")
        error.separators = likely
        raise error
    return delimited(text, name, named or next(iter(likely), usual))


def is_rule(cells: list[str]) -> bool:
    """Whether a row is only a ruled line."""
    return bool(_RULE.fullmatch("".join(cells)))


def delimited(text: str, name: str, separator: str) -> Sheet:
    """With quotation marks as in CSV."""
    return Sheet(name, trimmed(_csv_rows(_without_named_separator(text)[0], name, separator)))


def table_of_objects(items: list[Any], name: str) -> Sheet:
    """A JSON list of objects, under a header of their keys."""
    sheet, keys = Sheet(name, [], "item"), dict[str, None]()
    for at, item in enumerate(items, 1):
        if not isinstance(item, dict):
            raise sheet.left_over(at, text_of(item), "is not an object, as other items are")
        keys.update(dict.fromkeys(item))
        if len(keys) > WIDEST:
            raise sheet.at(at).error(f"over the limit of {WIDEST} keys in a list of objects")
    rows = enumerate(([_cell_of(item.get(key)) for key in keys] for item in items), 1)
    return sheet._replace(rows=trimmed(chain([(1, [key.strip() for key in keys])], rows)))


def _cell_of(value: Any) -> str:
    return Nested(text_of(value)) if isinstance(value, list | dict) else text_of(value).strip()


def trimmed(rows: Iterable[Row]) -> Iterator[Row]:
    for line, cells in rows:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield line, cells


def _without_named_separator(text: str) -> tuple[str, str | None]:
    """Excel lets a file begin with a line such as `sep=;`."""
    found = _NAMED_SEPARATOR.match(text)
    return (text[found.end() :], found[1]) if found else (text, None)


def _first_lines(text: str, name: str) -> list[str]:
    """Without their quoted cells, and any tabs around them."""
    lines = filter(None, map(str.strip, lines_of(_QUOTED.sub('""', text[:_LONGEST_LINE]), name)))
    return list(islice(lines, _SAMPLE))


def _marks_in(lines: list[str]) -> Counter[str]:
    return Counter({mark: sum(mark in line for line in lines) for mark in MARKS})


def _csv_rows(text: str, name: str, separator: str) -> Iterator[Row]:
    lines = chain(lines_of(text, name), [_END])
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            if reader.line_num > line:
                _check_quotes(cells, separator, Place(name, line), reader.line_num)
            elif cells == [_END]:
                return
            yield line, [*map(str.strip, cells)]
            line = reader.line_num + 1
    except csv.Error:
        cause = f"{csv.field_size_limit():,} characters in a cell; is a quotation mark left open?"
        raise Place(name, line).error(f"over the limit of {cause}") from None


def _check_quotes(cells: list[str], separator: str, place: Place, last_line: int) -> None:
    """A cell may have several lines. But rows that a stray quote took in have their separators."""
    if cells[-1].endswith(_END):
        raise place.error("a quotation mark is never closed")
    for at, cell in enumerate(cells):
        parts = [part for part in cell.splitlines() if part.strip()]
        taken_in = parts[1:] if at else parts[:-1]
        if taken_in and (len(cells) == 1 or all(separator in part for part in taken_in)):
            cause = f"the quotation marks here and on line {last_line} join these lines"
            raise place.error(f"{cause}; remove a stray one, or put the text on one line")
