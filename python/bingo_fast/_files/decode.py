"""Step 1: bytes to text, and text to JSON data."""

import codecs
import json
import re
from functools import lru_cache
from typing import Any

import numpy as np

from .._errors import BingoError
from .disk import extension_of

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as XLSX or CSV",
    b"%PDF": "a PDF, which cannot be read; export the numbers as CSV",
    b"\x1f\x8b": "compressed; unpack it first",
}
_DEEPEST = 32


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    # Digits in a wide encoding are mostly zero bytes, and their places give the byte order.
    head = data[:4000]
    zeros = [head[at::4].count(0) > len(head) / 8 for at in range(4)]
    if sum(zeros) >= 2:
        return [f"utf-{16 if sum(zeros) == 2 else 32}-{'be' if zeros[0] else 'le'}"]
    return ["utf-8", "cp1252", "latin-1"]


def decode(data: bytes, name: str) -> str:
    for mark, kind in _FOREIGN.items():
        if data.startswith(mark):
            raise BingoError(f"{name}: this file is {kind}")
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0")
        except UnicodeDecodeError as error:
            failure = f"byte {error.start + 1} is not valid {encoding.upper()}"
            continue
        if (at := text.find("\0")) < 0:
            return _unfenced(text)
        line = text.count("\n", 0, at) + 1
        raise BingoError(f"{name}, line {line}: a zero byte, so this is not a text file")
    raise BingoError(f"{name}: {failure}")


def _unfenced(text: str) -> str:
    """Without the Markdown code fence that pasted text may have."""
    return re.sub(r"(?m)^```\w*", "", text) if text.startswith("```") else text


def is_json(text: str, name: str) -> bool:
    """Our own marked card, and rows such as `[12, 16, ...]`, begin with a bracket too."""
    if extension_of(name) in (".json", ".jsonl", ".ndjson") and re.match(r"\s*[\[{/]", text):
        return True
    # Grids as NumPy or Python print them have no commas, or other quotes.
    is_printed = re.search(r"[0-9] +[0-9]|'", text[:200]) and '"' not in text[:200]
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[\[\]{"])', text)) and not is_printed


def _check_depth(text: str, name: str) -> None:
    bare = re.sub(r'"(?:[^"\\]++|\\.)*+"?', "", text).encode(errors="replace")
    steps = np.zeros(256, np.int8)
    steps[list(b"[{")], steps[list(b"]}")] = 1, -1
    brackets = bare.translate(None, bytes(np.flatnonzero(steps == 0).tolist()))
    if steps[np.frombuffer(brackets, np.uint8)].cumsum(dtype=np.int32).max(initial=0) > _DEEPEST:
        raise BingoError(f"{name}: over the limit of JSON nested {_DEEPEST} deep")


@lru_cache(maxsize=256)
def _number_text(text: str) -> str:
    """7.0 is 7. The cache also lets the millions of cells of a large file share their text."""
    return re.sub(r"\.0+$", "", text)


def json_values(text: str, name: str, *, numbers_as_text: bool = True) -> list[Any]:
    """The values of a JSON file: one, or one for each line of JSON Lines."""
    _check_depth(text, name)

    def members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise BingoError(f"the key {key[:40]!r} is twice in one object")
            found[key] = value
        return found

    number = _number_text if numbers_as_text else None
    decoder = json.JSONDecoder(
        object_pairs_hook=members, parse_int=number, parse_float=number, parse_constant=number
    )
    values, at, visible = [], 0, re.compile(r"\S")
    try:
        while start := visible.search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BingoError(f"{name}, {place}: not valid JSON ({error.msg})") from None
    except ValueError as error:
        raise BingoError(f"{name}: {error}") from None
    return values
