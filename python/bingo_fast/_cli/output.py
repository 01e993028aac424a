"""Results on standard output, and everything else on standard error."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from .._base.spreadsheet import csv_cell
from .._base.text import printable
from .._errors import Place
from .options import Format

FAILED, BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 1, 2, 130, 141


def check_free(path: str, force: bool) -> None:
    if os.path.lexists(path) and not force:
        raise Place(path).error(
            "this file exists", option="force", advice="add --force to replace it"
        )


def check_apart(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Not even --force lets a command replace a file that it reads."""
    for path, other in product(filter(None, outputs), filter(None, inputs)):
        is_linked = os.path.exists(path) and os.path.exists(other) and os.path.samefile(path, other)
        if is_linked or os.path.realpath(path) == os.path.realpath(other):
            raise Place(path).error("the command reads this file, so write to another")


def tell(message: str) -> None:
    with suppress(OSError):
        if sys.stderr:  # If it is closed, print would fall back on standard output.
            print(message, file=sys.stderr)


def say(text: str) -> None:
    print(text, flush=True)


def is_closed_pipe(error: BaseException | None) -> bool:
    if isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename:
        return sys.platform == "win32"  # Python's `subprocess` takes it so too.
    return isinstance(error, BrokenPipeError)


def drop_unwritten() -> None:
    """Python would try to write it again on exit, complain, and change the exit status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say_as(form: Format, text: str) -> None:
    """Data is always UTF-8."""
    if form is not Format.TABLE:
        use_utf_8()
    say(text)


def use_utf_8() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def formatted(
    form: Format, text: str, data: Any, rows: Iterable[dict[str, Any]], columns: Sequence[str] = ()
) -> str:
    """The text, the JSON of the data, or the CSV of the rows.

    The names of the `columns` are needed only if there may be no row.
    """
    if form is Format.CSV:
        return "\n".join(_csv_lines(rows)) or ",".join(columns)
    return json.dumps(data) if form is Format.JSON else text


def _csv_lines(rows: Iterable[dict[str, Any]]) -> Iterator[str]:
    for at, row in enumerate(rows):
        if at == 0:
            yield ",".join(row)
        yield ",".join(map(_cell, row.values()))


def _cell(value: Any) -> str:
    """Text stays text in a spreadsheet, as it does in a file of cards."""
    if isinstance(value, list):
        items = (" ".join(item) if isinstance(item, list) else str(item) for item in value)
        value = "; ".join(items)
    if isinstance(value, str):
        return value and csv_cell(printable(value))
    return "" if value is None else str(value)
