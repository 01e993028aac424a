"""Bytes to text, and text to JSON data."""

import json
import re
from functools import lru_cache
from typing import Any

from .._errors import BingoError

_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as XLSX or CSV",
    b"%PDF": "a PDF, which cannot be read; export the numbers as CSV",
    b"\x1f\x8b": "compressed; unpack it first",
}
DEEPEST = 32
TOO_DEEP = f"over the limit of JSON nested {DEEPEST} deep"


def decode(data: bytes, name: str) -> str:
    for mark, kind in _FOREIGN.items():
        if data.startswith(mark):
            raise BingoError(f"{name}: this file is {kind}")
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            cause = f"byte {error.start + 1} is not valid {error.encoding.upper()}"
            raise BingoError(f"{name}: {cause}") from None
        text = data.decode("cp1252", "backslashreplace")  # What Excel saves as "CSV".
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if (at := text.find("\0")) >= 0:
        line = text.count("\n", 0, at) + 1
        raise BingoError(f"{name}, line {line}: a zero byte, so this is not a text file")
    # Pasted text may have a Markdown code fence.
    return re.sub(r"(?m)^```\w*", "", text) if text.startswith("```") else text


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
