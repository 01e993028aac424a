"""Bytes to text or a workbook, and text to JSON data."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from .._base import checks
from .._base.disk import Limit, extension_of
from .._errors import BingoError, Place

UNREADABLE = "\ua6eb"
"""Stands for a byte that the encoding lacks. It counts as a letter, so a title stays a title."""
_ADVICE = 'save it as "CSV UTF-8", or name its encoding, as in encoding="cp1252" (--encoding)'
_BAD_BYTE = "[\udc80-\udcff]"
_bad_lines: ContextVar[set[int]] = ContextVar("_bad_lines")
"""Those that have a bad byte, in the file that is being read."""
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
    """Checks the name of an encoding, and offers it with any error that a bad byte may cause."""
    try:
        "a".encode("utf-8" if encoding is None else checks.text(encoding, "encoding"))
    except (LookupError, ValueError):
        raise BingoError(f"no encoding is named {encoding!r}; try one such as cp1252") from None
    reading = _bad_lines.set(lines := set[int]())
    try:
        yield
    except BingoError as error:
        place = error.place or Place()
        is_elsewhere = place.unit == "line" and place.line and place.line not in lines
        if not lines or (is_elsewhere and error.option != "encoding"):
            raise
        cause, *problems = (it.replace(UNREADABLE, "?") for it in (error.cause, *error.problems))
        cause = (
            f"{cause}{'' if error.cause[-1] == '?' else '.'} The file is not {encoding or 'UTF-8'}"
        )
        problems = problems if len(problems) > 1 else []
        raise BingoError(
            cause, problems, place=error.place, option="encoding", advice=_ADVICE
        ) from None
    finally:
        _bad_lines.reset(reading)


def check_readable(text: str, place: Place) -> None:
    """For text that we keep. Bad bytes do no harm in any other."""
    if (at := text.find(UNREADABLE)) >= 0:
        raise place.error(f"cannot read {text[max(0, at - 20) : at + 20]!r}", option="encoding")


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
        raise Place(name).error(
            f"this file is not {encoding} ({error})", option="encoding", advice=_ADVICE
        ) from None
    if (at := text.find("\0")) >= 0:
        line = text.count("\n", 0, at) + 1
        cause = f"a zero byte, so this is not text in {encoding.upper()}"
        raise Place(name, line).error(cause, option="encoding", advice=_ADVICE)
    if not text.isascii() and re.search(_BAD_BYTE, text):
        text = re.sub(_BAD_BYTE, UNREADABLE, text)
        lines = enumerate(text.splitlines(), 1)
        _bad_lines.get(set()).update(at for at, line in lines if UNREADABLE in line)
    if _SQL.search(text, 0, 2**20):
        raise Place(name).error("this file is an SQL dump; export the table as CSV")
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
        cause = f"not valid JSON ({error.msg}, in column {error.colno})"
        raise Place(name, error.lineno).error(cause) from None
    except RecursionError:
        raise Place(name).error(TOO_DEEP) from None
    except ValueError as error:
        raise Place(name).error(str(error)) from None
    return values
