"""Options that several commands take, and counts as people type them."""

import re
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Any

import typer

from .._base.checks import MAX_CARDS
from .._base.thousands import as_thousands, thousands_in
from .._base.variant import NAMED
from .._errors import BingoError, warn


def _whole(text: str | int) -> int:
    """Typer's own reading of an integer takes 2.000 for 2."""
    try:
        return count(str(text), "it")
    except BingoError as error:
        raise typer.BadParameter(str(error)) from None


def whole_number(metavar: str, help: str) -> Any:
    """An option that is typed as a count is."""
    return typer.Option(metavar=metavar, help=help, parser=_whole)


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


Form = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the result.")
]
Pattern = Annotated[
    str,
    typer.Option(
        metavar="P", help="A name (see `patterns`) or a grid such as X...X/...../...../...../X...X"
    ),
]
Patterns = Annotated[
    list[str] | None,
    typer.Option("--pattern", metavar="P", help="line by default. Repeat it for each prize."),
]
Places = Annotated[int, whole_number("N", "Also the later winners, up to this place.")]
Calls = Annotated[
    str,
    typer.Option(
        metavar="FILE_OR_TEXT", help='A call log, or calls such as "B7 N42 70" or "fig, ice cream".'
    ),
]
Sold = Annotated[
    str | None, typer.Option(metavar="IDS", help='Only these cards play, such as "1-720, 801".')
]
Upto = Annotated[int | None, whole_number("N", "Take only the first N calls.")]
CallsColumn = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The column or JSON key of the calls; the others are passed over. "
        "With words, also whether each call is a word or a clue.",
    ),
]
Variant = Annotated[
    str | None,
    typer.Option(
        metavar="V",
        help=f"{', '.join(NAMED)}, or such as '4x4 of 30' or '5x5 of 54 free'. "
        "By default that of the file, or 75.",
    ),
]
Seed = Annotated[int | None, whole_number("S", "Makes the result repeatable.")]
Plot = Annotated[
    str | None, typer.Option(metavar="FILE", help="Draw the game's length: PNG, SVG or PDF.")
]
Within = Annotated[
    str | None,
    typer.Option(metavar="CALLS", help="Add the chance of a win by each of these calls: 30,35,40."),
]
SetFile = Annotated[
    str | None, typer.Option("--set", metavar="FILE", help="Play these cards in every game.")
]
Threads = Annotated[int | None, whole_number("T", "All cores by default; 1 for a cluster's tasks.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
]
Table = Annotated[
    str | None, typer.Option(metavar="NAME", help="Print this table of the result instead.")
]
IdColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column or JSON key that holds the ids.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="For a text file that is not UTF-8: cp1252, say.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
ForcePlot = Annotated[
    bool, typer.Option("--force", help="Let --plot replace a file that we did not draw.")
]
ForcePage = Annotated[
    bool,
    typer.Option("--force", help="Let -o replace a file, and --plot one that we did not draw."),
]
Page = Annotated[
    str | None,
    typer.Option("-o", "--output", metavar="FILE", help="Also write the report as a page: .html."),
]
Players = Annotated[
    str | None,
    typer.Option(
        metavar="N,N...|FILE",
        help="Try these players a night, such as 60,80,100; or a CSV or XLSX of past nights.",
    ),
]
CardFile = Annotated[
    str, typer.Argument(metavar="FILE", help="CSV, TSV, text, JSON, XLSX, or our PDF or HTML.")
]

_COUNT = re.compile(r"([-+]?[0-9]{1,25}(?:\.[0-9]{1,20})?)(?:e\+?([0-9]{1,2})|([kmbgt]))?")
_POWERS = {None: 0, "k": 3, "m": 6, "b": 9, "g": 9, "t": 12}


def count(text: str, name: str) -> int:
    """A whole number from 1000000, 1_000_000, 1,000,000, 1e6 or 1M."""
    plain = text.strip().lower().replace("_", "")
    for written, whole in thousands_in(plain, ","):
        plain = plain.replace(written, str(whole))
    found = _COUNT.fullmatch(plain)
    number = found and Decimal(f"{found[1]}e{found[2] or _POWERS[found[3]]}")
    # 1.000 is a thousand in much of the world, so it is not taken for 1.
    if number is None or number != int(number) or as_thousands(plain.lstrip("+-"), "."):
        raise BingoError(f"{name} takes a whole number such as 5000, 1e6 or 10M, not {text!r}")
    return int(number)


def counts(text: str, name: str) -> list[int]:
    """Counts with commas between them."""
    if re.search(r",0[0-9]", text):
        raise BingoError(f"commas part the counts of {name}: write 1000 or 1k, not 1,000")
    parts = text.split(",")
    if (whole := as_thousands(text, ",")) and whole <= MAX_CARDS:
        taken = f"{name} {text} is taken as {len(parts)} counts, {' and '.join(parts)}"
        warn(f"{taken}; for one number, write {whole}")
    return [count(part, name) for part in parts]
