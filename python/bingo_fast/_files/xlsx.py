"""Workbooks, through openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from .._errors import BingoError, needs_extra, warn
from .disk import Limit

with needs_extra("xlsx", "An XLSX file"):
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

MOST_ROWS = 2**20
_UNSAVED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


@contextmanager
def _damage(name: str) -> Iterator[None]:
    """A damaged workbook can make zipfile, the XML parser or openpyxl raise nearly anything."""
    try:
        yield
    except (BingoError, MemoryError):
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"[:200]
        raise BingoError(f"{name}: not an XLSX workbook, or a damaged one ({cause})") from error


def check_unpacked(file: BinaryIO, name: str, limit: Limit) -> None:
    with zipfile.ZipFile(file) as archive:
        limit.check(f"{name}, unpacked", sum(part.file_size for part in archive.infolist()))


def read_sheets(
    data: bytes, name: str, limit: Limit
) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    with _damage(name), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")
        check_unpacked(io.BytesIO(data), name, limit)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        titles, formula = book.sheetnames, _unsaved_formula(data)
    if formula:
        warn(f"{name}: formulas with no saved value, first in cell {formula}, are read as empty")
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if len(sheets) + len(book.chartsheets) < len(titles) or not sheets:
        raise BingoError(f"{name}: a damaged workbook, with a sheet missing")
    for title, sheet in sheets.items():
        if sheet.sheet_state != "visible":
            warn(f"{name}: the hidden sheet {title!r} is read too")
        yield title, _rows(sheet, name)


def _unsaved_formula(data: bytes) -> str | None:
    """A cell whose formula no spreadsheet has worked out. To openpyxl it is just empty."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for part in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
            with archive.open(part) as file:
                text = b""
                while chunk := file.read(2**20):
                    if found := _UNSAVED.search(text := text[-10_000:] + chunk):
                        return found[1].decode()
    return None


def _rows(sheet: Any, name: str) -> Iterator[tuple[int, list[str]]]:
    with _damage(name):
        sheet.reset_dimensions()  # Some programs record too small a size, which would drop rows.
        for number, row in enumerate(sheet.iter_rows(), 1):
            if number > MOST_ROWS:
                raise BingoError(f"{name}: a damaged workbook, with more rows than a sheet holds")
            yield number, [_text(cell) for cell in row]


def _text(cell: Any) -> str:
    """A cell as it shows: 7 in the format 0000 is 0007."""
    value = cell.value
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        digits = cell.number_format if cell.has_style else ""
        return str(int(value)).zfill(0 if digits.strip("0") else len(digits))
    return "" if value is None else str(value)


def write_sheet(file: BinaryIO, rows: Iterable[list[Any]]) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Cards")
    sheet.freeze_panes = "B2"
    for first, *rest in rows:
        cell = WriteOnlyCell(sheet, first)
        cell.data_type, cell.number_format = "s", "@"  # Text, even if it looks like a formula.
        sheet.append([cell, *rest])
    book.save(file)
