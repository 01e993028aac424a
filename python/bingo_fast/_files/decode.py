"""Bytes to text or a workbook, and text to JSON data."""

import codecs
import json
import re
from functools import lru_cache
from typing import Any

from .._base import checks
from .._base.disk import Limit, extension_of
from .._errors import BingoError, Place

UNREADABLE = "\ua6eb"
"""Stands for a byte that the encoding lacks. It counts as a letter, so a title stays a title."""
_ADVICE = 'save it as "CSV UTF-8", or name its encoding, as in encoding="cp1252" (--encoding)'
# The mark of UTF-32 begins with that of UTF-16.
_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8": (codecs.BOM_UTF8,),
}
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as XLSX or CSV",
    b"%PDF": "a PDF, which cannot be read; export the numbers as CSV",
    b"\x1f\x8b": "compressed; unpack it first",
}
_JSON_START = re.compile(r'\s*+(\{\s*+["}]|\[\s*+([\[\]{"]|([\d.]++|null)\s*+,))')


def workbook_sheets(data: bytes, name: str, limit: Limit) -> dict[str, Any]:
    """None, unless the file is a workbook. Its content decides, whatever its name says."""
    if not data.startswith(b"PK\x03\x04"):
        return {}
    from .xlsx import open_sheets

    return open_sheets(data, name, limit)


def check_readable(text: str, place: Place) -> None:
    """For text that we keep or refuse. Bad bytes do no harm in any other, such as a title."""
    if (at := text.find(UNREADABLE)) >= 0:
        shown = text[max(0, at - 20) : at + 20].replace(UNREADABLE, "?")
        cause = f"cannot read {shown!r}, as the file has another encoding"
        raise place.error(cause, option="encoding", advice=_ADVICE)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """In the encoding that the file's mark names, or else the given one, or else UTF-8."""
    for mark, kind in _FOREIGN.items():
        if data.startswith(mark):
            raise Place(name).error(f"this file is {kind}")
    marked = (each for each, marks in _MARKS.items() if data.startswith(marks))
    encoding = next(marked, encoding or "utf-8")
    try:
        text = data.decode(encoding, "surrogateescape").lstrip("\ufeff").rstrip("\x1a\0")
    except UnicodeError as error:
        cause = f"this file is not {encoding} ({error})"
        raise Place(name).error(cause, option="encoding", advice=_ADVICE) from None
    if (at := text.find("\0")) >= 0:
        line = text.count("\n", 0, at) + 1
        cause = f"a zero byte, so this is not text in {encoding.upper()}"
        raise Place(name, line).error(cause, option="encoding", advice=_ADVICE)
    return text if text.isascii() else re.sub("[\udc80-\udcff]", UNREADABLE, text)


def checked_encoding(encoding: str | None) -> str | None:
    try:
        "a".encode("utf-8" if encoding is None else checks.text(encoding, "encoding"))
    except (LookupError, ValueError):
        raise BingoError(f"no encoding is named {encoding!r}; try one such as cp1252") from None
    return encoding


def is_json(text: str, name: str) -> bool:
    """A marked card and a list of words may begin with a bracket too, but not as JSON does."""
    is_named = extension_of(name) in (".json", ".jsonl", ".ndjson")
    return bool(_JSON_START.match(text)) or (is_named and bool(text) and not text.isspace())


def json_value(text: str, name: str) -> Any:
    """JSON Lines are a list. Numbers are their text, like the cells of a sheet."""
    values = json_values(text, name)
    return values[0] if len(values) == 1 else values


def text_of(value: Any) -> str:
    if isinstance(value, list | dict):
        return "[...]" if isinstance(value, list) else "{...}"
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


@lru_cache(maxsize=256)
def _number_text(text: str) -> str:
    """7.0 is 7. The cache also lets the millions of cells of a large file share their text."""
    return re.sub(r"\.0+$", "", text)


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BingoError(f"the key {key[:40]!r} is twice in one object")
        found[key] = value
    return found


def json_values(text: str, name: str, *, numbers_as_text: bool = True) -> list[Any]:
    """The values of a JSON file: one, or one for each line of JSON Lines."""
    number = _number_text if numbers_as_text else None
    decoder = json.JSONDecoder(
        object_pairs_hook=_members, parse_int=number, parse_float=number, parse_constant=number
    )
    values, at, visible = [], 0, re.compile(r"\S")
    try:
        while start := visible.search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON ({error.msg}, in column {error.colno})"
        raise Place(name, error.lineno).error(cause) from None
    except RecursionError:
        raise Place(name).error("this JSON is nested too deep") from None
    except ValueError as error:
        raise Place(name).error(str(error)) from None
    return values
