"""TOML files that people type: their text, their keys, and advice when either is wrong."""

import re
import tomllib
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Any

from .._base.disk import Limit, read_bytes
from .._base.thousands import as_thousands
from .._errors import BingoError, Place
from .decode import UNREADABLE, decode

_LIMIT = 2**20
# Text in any of the four kinds of quotes, or a comment. One that is left open runs to its end.
_TEXT_OR_COMMENT = re.compile(
    r'("""(?:\\.|[^\\])*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?'
    r"|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?)|#[^\n]*",
    re.DOTALL,
)
# The parser's memory grows with the square of a key's parts.
_DEEP_KEY = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){32}")
_HOW = 'Write numbers plainly (1000.50), text in quotes ("line"), and each { } on one line'


class _Doubtful(str):
    """A number that may mean thousands, as it was written."""


def toml_text(name: str, what: str) -> str:
    """That of a file that holds `what`, such as "a programme"."""
    text = decode(read_bytes(name, Limit(_LIMIT, f"1 MiB in {what}")), name)
    kept = without_comments(text)  # A bad byte does no harm in a comment.
    if (at := kept.find(UNREADABLE)) >= 0:
        line = kept.count("\n", 0, at) + 1
        raise Place(name, line).error("this is not UTF-8; save it as that")
    return text


def without_comments(text: str) -> str:
    return _TEXT_OR_COMMENT.sub(r"\1", text)


def parsed(text: str, no_amounts: Collection[str] = ()) -> dict[str, Any]:
    """Under the keys in `no_amounts`, 2.500 is read as it stands."""

    def settled(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            return {inner: settled(item, inner) for inner, item in value.items()}
        if isinstance(value, list):
            return [settled(item, key) for item in value]
        if isinstance(value, _Doubtful) and key not in no_amounts:
            plain = f"write {value.replace('.', '')} or {value[:-1]}"
            raise BingoError(f"{key[:40]!r}: {value} may mean thousands; {plain}")
        return float(value) if isinstance(value, _Doubtful) else value

    if _DEEP_KEY.search(_TEXT_OR_COMMENT.sub("text", text)):
        raise BingoError("a key is over the limit of 32 dotted parts")
    try:
        data = tomllib.loads(text, parse_float=_number)
        return {key: settled(value, key) for key, value in data.items()}
    except BingoError:
        raise
    except (RecursionError, ValueError) as error:
        raise _not_toml(error, text) from None


def _number(written: str) -> float | _Doubtful:
    """With another last digit than 0, it is refused as an amount anyway."""
    is_doubtful = written.endswith("0") and as_thousands(written, ".")
    return _Doubtful(written) if is_doubtful else float(written)


def toml_bytes(data: dict[str, Any], what: str) -> bytes:
    """Only what could be read back."""
    import tomli_w

    try:
        content = tomli_w.dumps(data).encode()
    except UnicodeEncodeError as error:
        raise BingoError(f"{error.object[error.start]!r} cannot be written as UTF-8") from None
    if len(content) > _LIMIT:
        raise BingoError(f"over the limit of 1 MiB in {what}, so it could not be read back")
    return content


def _not_toml(error: Exception, text: str) -> BingoError:
    """Before Python 3.14, `tomllib` gives the line nowhere but at the end of its message."""
    cause, line = re.split(r"$| \(at line (\d+), column \d+\)$", str(error), maxsplit=1)[:2]
    advice = _advice(text.split("\n")[int(line) - 1 if line else -1])
    return Place(line=int(line) if line else None).error(f"not valid TOML ({cause}). {advice}")


def _advice(line: str) -> str:
    """Word processors change quotes and spaces in ways that are hard to see."""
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
            raise Place(key=key).error("it is missing")
