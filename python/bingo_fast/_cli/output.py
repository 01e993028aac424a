"""Results on standard output, and everything else on standard error."""

import csv
import errno
import io
import json
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from .._base.text import printable
from .._errors import BingoError
from .._files.ids import guarded
from .options import Format

FAILED, BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 1, 2, 130, 141


def check_free(path: str, force: bool) -> None:
    if os.path.lexists(path) and not force:
        raise BingoError(f"{path} exists; add --force to replace it")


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


def report(
    form: Format, text: str, data: Any, rows: Iterable[dict[str, Any]], columns: Sequence[str] = ()
) -> None:
    """Print the text, the JSON of the data, or the CSV of the rows. Data is always UTF-8.

    The names of the `columns` are needed only if there may be no row.
    """
    if form is not Format.TABLE and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    if form is Format.JSON:
        text = json.dumps(data)
    elif form is Format.CSV:
        text = _csv(rows) or ",".join(columns)
    say(text)


def _csv(rows: Iterable[dict[str, Any]]) -> str:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    for at, row in enumerate(rows):
        if at == 0:
            writer.writerow(row)
        writer.writerow(map(_cell, row.values()))
    return file.getvalue().removesuffix("\n")


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        items = (" ".join(item) if isinstance(item, list) else str(item) for item in value)
        value = "; ".join(items)
    return guarded(printable(value)) if isinstance(value, str) and value else value
