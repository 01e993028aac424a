"""Workbooks, through openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, NamedTuple

from .._base.disk import Limit
from .._errors import BingoError, Place, needs_extra

with needs_extra("xlsx", "An XLSX file"):
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.comments.comment_sheet import CommentSheet
    from openpyxl.utils.escape import unescape
    from openpyxl.xml.functions import fromstring

MOST_ROWS = 2**20
_COMMENTS = re.compile(r"xl/comments(/comment)?\d*\.xml")
_UNSAVED = re.compile(rb'<c r="(\w+)"([^<>]*)><f[^<]*(?:</f>|/>)(<v ?/>|<v></v>)?</c>')
_FORMAT_PART = re.compile(r'"([^"]*)"|\\(.)|[_*].|\[[^]]*\]|(General|.)')


class Cell(str):
    """The value of a cell, and how it looks."""

    shown: str | None
    """As its format makes it show. None if we cannot tell."""
    is_bold: bool
    is_struck: bool


@contextmanager
def _damage(name: str) -> Iterator[None]:
    """A damaged workbook can make zipfile, the XML parser or openpyxl raise nearly anything."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            yield
    except (BingoError, MemoryError):
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"[:200]
        raise Place(name).error(f"not an XLSX workbook, or a damaged one ({cause})") from error


def open_sheets(data: bytes, name: str, limit: Limit) -> dict[str, Any]:
    """The sheets by their titles, for `rows_of`."""
    with _damage(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        limit.check(f"{name}, unpacked", sum(part.file_size for part in archive.infolist()))
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        titles, formula = book.sheetnames, _unsaved_formula(archive)
    if formula:
        advice = "open the file in a spreadsheet, and save it"
        raise Place(name).error(f"the formula in cell {formula} has no saved value; {advice}")
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if len(sheets) + len(book.chartsheets) < len(titles) or not sheets:
        raise Place(name).error("a damaged workbook, with a sheet missing")
    return sheets


def _unsaved_formula(archive: zipfile.ZipFile) -> str | None:
    """A cell whose formula no spreadsheet has worked out. To openpyxl it is just empty."""
    parts = archive.namelist()
    is_stale = "xl/workbook.xml" in parts and b'CalcOnLoad="1"' in archive.read("xl/workbook.xml")
    for part in (name for name in parts if name.startswith("xl/worksheets/")):
        with archive.open(part) as file:
            text = b""
            while chunk := file.read(2**20):
                for cell, marks, value in _UNSAVED.findall(text := text[-10_000:] + chunk):
                    if is_stale or not (value and b't="str"' in marks):  # Else it came to "".
                        return str(cell, "ascii")
    return None


def comments_in(data: bytes, name: str) -> list[tuple[str, str]]:
    """Each with its cell. A workbook that is only read does not load them."""
    with _damage(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = filter(_COMMENTS.fullmatch, archive.namelist())
        trees: list[Any] = [fromstring(archive.read(part)) for part in parts]
        sheets = map(CommentSheet.from_tree, trees)
        return [(cell, note.text) for sheet in sheets if sheet for cell, note in sheet.comments]


def as_stored(cell: Any) -> str:
    """Its value as text, for our own workbooks. In those, only a `Cell` has been restyled."""
    value = cell.value
    is_whole = isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0
    text = "" if value is None else str(int(value) if is_whole else value)
    if value is None or not cell.has_style:
        return text
    form, is_text = cell.number_format, isinstance(value, str)
    if form in ("General", "@", "0") or (is_text and "@" not in form):
        return _styled(text, text, cell) if cell.font.strike else text
    section = form.split(";")[-1 if is_text else 0]
    return _styled(text, _shown(text, section) if is_whole or is_text else None, cell)


def as_value(cell: Any) -> str:
    """Its value as text, without spaces around it, or escapes such as _x000D_ in it."""
    stored = as_stored(cell)
    text = (unescape(stored) if "_x" in stored else stored).strip()
    return _styled(text, stored.shown, cell) if isinstance(stored, Cell) else text


def as_shown(cell: Any) -> str:
    """What it shows, for a file in which a number is a word. If we cannot tell, its value."""
    if (value := cell.value) is None:
        return ""
    plain, form = as_value(cell), cell.number_format
    text = plain.shown if isinstance(plain, Cell) else plain
    if cell.data_type in "de":  # A date, or an error such as #REF!.
        text = None
    elif isinstance(value, bool):
        text = plain.upper()
    elif isinstance(value, int | float) and form in ("General", "@"):
        digits = f"{value:.15g}"  # A spreadsheet keeps 15 digits, and shows 11 characters.
        text = digits if len(digits) <= 11 and "e" not in digits else None
    elif isinstance(value, int | float):
        has_other_section = ";" in form and value <= 0
        # `_shown` leaves off decimal places, and a currency in brackets.
        if value % 1 or has_other_section or re.search(r"\.[0#?]|\[[$<>=]|/", form):
            text = None
    return _styled(plain if text is None else text, text, cell)


def _styled(text: str, shown: str | None, cell: Any) -> Cell:
    styled = Cell(text)
    styled.shown, styled.is_bold, styled.is_struck = shown, cell.font.b, bool(cell.font.strike)
    return styled


def rows_of(
    sheet: Any, name: str, text_of: Callable[[Any], str] = as_stored
) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs record too small a size, which would drop rows.
    rows = enumerate(sheet.iter_rows(), 1)
    while True:
        with _damage(name):  # Never across a yield, where it would hold for the caller too.
            batch = [(number, [*map(text_of, row)]) for number, row in islice(rows, 50)]
        if not batch:
            return
        if batch[-1][0] > MOST_ROWS:
            raise Place(name).error("a damaged workbook, with more rows than a sheet holds")
        yield from batch


def _shown(text: str, number_format: str) -> str | None:
    """7 in the format `"A-"0000` is A-0007. Decimal places are left off."""
    parts, rest = [], text
    number_format = re.sub(r"(?<=[0#])\.[0#]+\b", "", number_format)
    for quoted, escaped, code in reversed(_FORMAT_PART.findall(number_format)):
        if code in ("0", "#", "?", "@", "General"):
            size = 1 if code in "0#?" else len(rest)
            parts.append(rest[-size:] or ("0" if code == "0" else ""))
            rest, first = rest[:-size], len(parts) - 1
        elif (code and code.lower() in ".%edmyhs") or (code == "," and len(text) > 3):
            return None
        else:
            parts.append(quoted or escaped or code.strip(","))
    if rest == text:
        return None
    parts[first] = rest + parts[first]
    return "".join(reversed(parts)).strip()


class Tab(NamedTuple):
    title: str
    rows: Iterable[list[Any]]
    texts: list[int]
    """The columns that stay text, even if they look like a number or a formula."""


def packed(tabs: Iterable[Tab]) -> tuple[bytes, int]:
    """A workbook, and its size when unpacked."""
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for tab in tabs:
        _fill(book.create_sheet(tab.title), tab)
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        return file.getvalue(), sum(part.file_size for part in archive.infolist())


def _fill(sheet: Any, tab: Tab) -> None:
    sheet.freeze_panes = "B2"
    try:
        for row in map(list, tab.rows):
            for at in (at for at in tab.texts if at < len(row)):
                row[at] = WriteOnlyCell(sheet, row[at])
                row[at].data_type, row[at].number_format = "s", "@"
            sheet.append(row)
        sheet.close()
    except BaseException:
        # openpyxl spools the rows to a file. Left open on a full disk, it fails again at exit.
        for part, step in (("_rows", "close"), ("_writer", "close"), ("_writer", "cleanup")):
            with suppress(Exception):
                getattr(getattr(sheet, part), step)()
        raise
