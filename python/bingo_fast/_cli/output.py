"""Results on standard output, and everything else on standard error."""

import csv
import io
import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from .._files.ids import guarded
from .._render.text import printable
from .options import Format

FAILED, BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 1, 2, 130, 141


def tell(message: str) -> None:
    with suppress(OSError):
        if sys.stderr:  # If it is closed, print would fall back on standard output.
            print(message, file=sys.stderr)


def say(text: str) -> None:
    print(text, flush=True)


def report(form: Format, text: str, data: Any, rows: Sequence[dict[str, Any]]) -> None:
    """Print the text, the JSON of the data, or the CSV of the rows."""
    if form is Format.JSON:
        text = json.dumps(data)
    elif form is Format.CSV:
        text = _csv(rows)
    say(text)


def _csv(rows: Sequence[dict[str, Any]]) -> str:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(rows[0])
    writer.writerows([_cell(value) for value in row.values()] for row in rows)
    return file.getvalue().removesuffix("\n")


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        items = (" ".join(item) if isinstance(item, list) else str(item) for item in value)
        value = "; ".join(items)
    return guarded(printable(value)) if isinstance(value, str) and value else value
