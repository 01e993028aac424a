"""Options that several commands take, and counts as people type them."""

import re
from collections.abc import Callable
from decimal import Decimal
from enum import StrEnum

import click

from .._base.checks import MAX_CARDS
from .._base.thousands import as_thousands, thousands_in
from .._base.variant import NAMED
from .._errors import BingoError, warn

Function = Callable[..., None]


def _whole(text: str | int) -> int:
    try:
        return count(str(text), "it")
    except BingoError as error:
        raise click.BadParameter(str(error)) from None


def whole_number(
    flag: str, metavar: str, help: str, default: int | None = None
) -> Callable[[Function], Function]:
    """An option that is typed as a count is."""
    return click.option(flag, metavar=metavar, help=help, default=default, type=_whole)


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


form = click.option(
    "--format",
    "form",
    type=click.Choice(Format, case_sensitive=False),
    default="table",
    help="How to print the result.",
)
pattern = click.option(
    "--pattern",
    metavar="P",
    default="line",
    help="A name (see `patterns`) or a grid such as X...X/...../...../...../X...X",
)
patterns = click.option(
    "--pattern",
    "patterns",
    metavar="P",
    multiple=True,
    help="line by default. Repeat it for each prize.",
)
places = whole_number("--places", "N", "Also the later winners, up to this place.", default=1)
calls = click.option(
    "--calls",
    metavar="FILE_OR_TEXT",
    required=True,
    help='A call log, or calls such as "B7 N42 70" or "fig, ice cream".',
)
sold = click.option("--sold", metavar="IDS", help='Only these cards play, such as "1-720, 801".')
upto = whole_number("--upto", "N", "Take only the first N calls.")
calls_column = click.option(
    "--calls-column",
    metavar="NAME",
    help="The column or JSON key of the calls; the others are passed over. "
    "With words, also whether each call is a word or a clue.",
)
variant = click.option(
    "--variant",
    metavar="V",
    help=f"{', '.join(NAMED)}, or such as '4x4 of 30' or '5x5 of 54 free'. "
    "By default that of the file, or 75.",
)
seed = whole_number("--seed", "S", "Makes the result repeatable.")
plot = click.option("--plot", metavar="FILE", help="Draw the game's length: PNG, SVG or PDF.")
within = click.option(
    "--within", metavar="CALLS", help="Add the chance of a win by each of these calls: 30,35,40."
)
card_set = click.option("--set", "card_set", metavar="FILE", help="Play these cards in every game.")
threads = whole_number("--threads", "T", "All cores by default; 1 for a cluster's tasks.")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
table = click.option("--table", metavar="NAME", help="Print this table of the result instead.")
id_column = click.option(
    "--id-column", metavar="NAME", help="The column or JSON key that holds the ids."
)
encoding = click.option(
    "--encoding", metavar="NAME", help="For a text file that is not UTF-8: cp1252, say."
)
force = click.option("--force", is_flag=True, help="Replace the file if it exists.")
force_plot = click.option(
    "--force", is_flag=True, help="Let --plot replace a file that we did not draw."
)
force_page = click.option(
    "--force", is_flag=True, help="Let -o replace a file, and --plot one that we did not draw."
)
page = click.option(
    "-o", "--output", "page", metavar="FILE", help="Also write the report as a page: .html."
)
players = click.option(
    "--players",
    metavar="N,N...|FILE",
    help="Try these players a night, such as 60,80,100; or a CSV or XLSX of past nights.",
)
card_file = click.argument("file", help="CSV, TSV, text, JSON, XLSX, or our PDF or HTML.")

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
