"""Bytes to text or a workbook, and text to JSON data."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from .._base import checks
from .._base.disk import Limit, extension_of
from .._errors import BingoError

UNREADABLE = "\ua6eb"
"""Stands for a byte that the encoding lacks. It counts as a letter, so a title stays a title."""
_OPTION = 'save it as "CSV UTF-8", or name its encoding, as in encoding="cp1252" (--encoding)'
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
_SQL = re.compile(
    r"(?im)^[ \t]*(insert|replace)( \w+){0,2} into [^\s(]+\s*(\([^()]*\)\s*)?values\b"
)
_JSON_START = re.compile(r"""\s*(\{\s*(["}]|['\w]+\s*:)|\[\s*[\[\]{"]|"[^"\n]*"\s*:\s*[\[{"\d])""")
DEEPEST = 32
TOO_DEEP = f"over the limit of JSON nested {DEEPEST} deep"


def workbook_sheets(data: bytes, name: str, limit: Limit) -> dict[str, Any]:
    """None, unless the file is a workbook. Its content decides, whatever its name says."""
    if not data.startswith(b"PK\x03\x04"):
        return {}
    from .xlsx import open_sheets

    return open_sheets(data, name, limit)


@contextmanager
def reading_in(encoding: str | None) -> Iterator[None]:
    """Checks the name of an encoding, and adds advice to any error that quotes a bad byte."""
    try:
        "a".encode("utf-8" if encoding is None else checks.text(encoding, "encoding"))
    except (LookupError, ValueError):
        raise BingoError(f"no encoding is named {encoding!r}; try one such as cp1252") from None
    try:
        yield
    except BingoError as error:
        if UNREADABLE not in str(error):
            raise
        message, *problems = (
            text.replace(UNREADABLE, "?") for text in (str(error), *error.problems)
        )
        advice = f"The file is not {encoding or 'UTF-8'}: {_OPTION}"
        raise BingoError(f"{message}. {advice}", problems) from None


def check_readable(text: str, place: str) -> None:
    """For text that we keep. Bad bytes do no harm in any other."""
    if (at := text.find(UNREADABLE)) >= 0:
        raise BingoError(f"{place}: cannot read {text[max(0, at - 20) : at + 20]!r}")


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """In the encoding that the file's mark names, or else the given one, or else UTF-8."""
    for mark, kind in _FOREIGN.items():
        if data.startswith(mark):
            raise BingoError(f"{name}: this file is {kind}")
    marked = (each for each, marks in _MARKS.items() if data.startswith(marks))
    encoding = next(marked, encoding or "utf-8")
    try:
        text = data.decode(encoding, "surrogateescape").lstrip("\ufeff").rstrip("\x1a\0")
    except UnicodeError as error:
        raise BingoError(f"{name}: this file is not {encoding} ({error}); {_OPTION}") from None
    if (at := text.find("\0")) >= 0:
        line = text.count("\n", 0, at) + 1
        cause = f"a zero byte, so this is not text in {encoding.upper()}"
        raise BingoError(f"{name}, line {line}: {cause}; {_OPTION}")
    text = text if text.isascii() else re.sub("[\udc80-\udcff]", UNREADABLE, text)
    if _SQL.search(text, 0, 2**20):
        raise BingoError(f"{name}: this file is an SQL dump; export the table as CSV")
    # Pasted text may have a Markdown code fence.
    return re.sub(r"(?m)^```\w*", "", text) if text.startswith("```") else text


def is_json(text: str, name: str) -> bool:
    """Our own marked card, and rows such as `[12, 16, ...]`, begin with a bracket too."""
    if extension_of(name) in (".json", ".jsonl", ".ndjson") and re.match(r"\s*[\[{/]", text):
        return True
    # Grids as NumPy or Python print them have no commas, or other quotes.
    if re.match(r"""\s*\[[^"{,]*[0-9] +[0-9]|\s*\[[^"{]*'""", text[:200]):
        return False
    is_open = re.match(r"\s*\[\s*[0-9]+,", text) and text.count("[") != text.count("]")
    return bool(is_open or _JSON_START.match(text))


def text_of(value: Any) -> str:
    if isinstance(value, list | dict):
        return "?"
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def leaves(key: str, value: Any) -> Iterator[tuple[str, str]]:
    """The text of each value in nested lists and objects, however deep, with its nearest key."""
    pending = [(key, value)]
    while pending:
        key, value = pending.pop()
        if isinstance(value, dict):
            pending += value.items()
        elif isinstance(value, list):
            pending += ((key, item) for item in value)
        else:
            yield key, text_of(value)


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
        place = f"line {error.lineno}, column {error.colno}"
        raise BingoError(f"{name}, {place}: not valid JSON ({error.msg})") from None
    except RecursionError:
        raise BingoError(f"{name}: {TOO_DEEP}") from None
    except ValueError as error:
        raise BingoError(f"{name}: {error}") from None
    return values
