"""TOML files that people type: their text, their keys, and advice when either is wrong."""

import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from .._base.disk import Limit, read_bytes
from .._errors import BingoError
from .decode import UNREADABLE, decode

_COMMENT = re.compile(r"""("[^"]*"|'[^']*')|#.*""")
_HOW = 'Write numbers plainly (1000.50), text in quotes ("line"), and each { } on one line'
# Much of the world writes 2,500 as 2.500. With another last digit, it is refused as an amount.
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{2}0")


def read_toml(name: str, what: str) -> dict[str, Any]:
    """The data of a file that holds `what`, such as "a programme"."""

    def number(written: str) -> float:
        if _THOUSANDS.fullmatch(written):
            plain = f"write {written.replace('.', '')} or {written[:-1]}"
            raise BingoError(f"{name}: {written} may mean thousands; {plain}")
        return float(written)

    text = decode(read_bytes(name, Limit(2**20, f"1 MiB in {what}")), name)
    # A bad byte does no harm in a comment.
    for number_of_line, line in enumerate(text.split("\n"), 1):
        if UNREADABLE in line and UNREADABLE in _COMMENT.sub(r"\1", line):
            raise BingoError(f"{name}, line {number_of_line}: this is not UTF-8; save it as that")
    try:
        return tomllib.loads(text, parse_float=number)
    except BingoError:
        raise
    except (RecursionError, ValueError) as error:
        raise BingoError(f"{name}: not valid TOML: {error}. {_advice(text, error)}") from None


def _advice(text: str, error: Exception) -> str:
    """Word processors change quotes and spaces in ways that are hard to see."""
    at = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1 if at else -1]
    outside_text = re.sub(r'"[^"\u201d]*"|#.*', "", line)
    if re.search("[\u2018-\u201f\xab\xbb]", outside_text):
        return 'That line has curly quotes; type straight ones ("), in a plain text editor'
    if re.search(r"[^\S \t\r]", outside_text):
        return "That line has a no-break space, or another that is not plain; type it again"
    return _HOW


def tables_in(value: Any, key: str, example: str) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise BingoError(f"{key} is not a list of tables; write {example}")
    return value


def check_keys(table: dict[str, Any], known: Iterable[str], needed: Iterable[str] = ()) -> None:
    known = list(known)
    for key in table:
        if key not in known:
            [nearest] = get_close_matches(key[:100].lower(), known, n=1, cutoff=0)
            advice = f"the nearest is {nearest!r}, of {', '.join(known)}"
            raise BingoError(f"unknown key {key[:40]!r}; {advice}")
    for key in needed:
        if key not in table:
            raise BingoError(f"the key {key!r} is missing")
