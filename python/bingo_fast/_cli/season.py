"""The command that budgets a season."""

import re
from collections.abc import Sequence

import click

import bingo_fast as bf

from .._base import checks
from .._base.thousands import as_thousands
from .._errors import warn
from . import options
from .budget import Budget, crowds_in
from .options import Format, count
from .output import check_apart
from .repeats import Command

_DEAREST = 99_999
"""Above this, 100,120 is two prices beyond doubt."""


@click.command(cls=Command)
@click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    help="The programme, in TOML. Several are compared.",
)
@click.option("--nights", metavar="N", default="52", help="The nights in a season.")
@options.players
@options.encoding
@click.option(
    "--price", metavar="P,P...", help="Try these prices, of the first pack by default: 4,4.50."
)
@click.option(
    "--target", metavar="PROFIT", help="Find the players, price or prizes that give this."
)
@click.option("--pack", metavar="NAME", help="The pack that --price and --target price.")
@click.option(
    "--seasons", metavar="N", default="2000", help="The seasons to play. More narrow the margins."
)
@options.seed
@options.threads
@options.scheduler
@click.option("--plot", metavar="FILE", help="Draw the profit so far: PNG, SVG or PDF.")
@options.page
@options.force_page
@options.table
@options.form
def season(
    files: Sequence[str],
    nights: str,
    players: str | None,
    encoding: str | None,
    price: str | None,
    target: str | None,
    pack: str | None,
    seasons: str,
    seed: int | None,
    threads: int | None,
    scheduler: str | None,
    plot: str | None,
    page: str | None,
    force: bool,
    table: str | None,
    form: Format,
) -> None:
    """Budget a season of nights: its profit, the chance of a loss, and the cash to start with."""
    if players is not None and price is not None:
        raise bf.BingoError("give either --players or --price, and write the other in the file")
    if pack is not None and price is None and target is None:
        raise bf.BingoError("--pack says whose price to try or find, so give --price or --target")
    check_apart([plot, page], [*files, players])
    Budget(
        files=files,
        nights=count(nights, "--nights"),
        seasons=count(seasons, "--seasons"),
        seed=checks.seed_or_new(seed),
        threads=threads,
        key="players" if price is None else "price",
        values=crowds_in(players, encoding) if price is None else _prices(price),
        target=None if target is None else _target(target),
        table=table,
        form=form,
        page=page,
        pack=pack,
    ).run(scheduler, plot, force)


def _target(text: str) -> float:
    """An amount with hundredths, or a whole one that is typed as a count is."""
    has_cents = re.fullmatch(r"-?[0-9]{1,13}\.[0-9]{1,2}", text.strip())
    return checks.signed_money(float(text) if has_cents else count(text, "--target"), "--target")


def _prices(text: str) -> list[float]:
    if re.search(",0[0-9]", text):
        raise bf.BingoError("commas part the prices of --price: write 1000 or 4.05, with no comma")
    parts = [part.strip() for part in text.split(",")]
    if not all(re.fullmatch(r"[0-9]{1,13}(\.[0-9]{1,2})?|\.[0-9]{1,2}", part) for part in parts):
        raise bf.BingoError(f"--price takes amounts such as 4,4.50,5, not {text[:40]!r}")
    if re.fullmatch("[0-9]+,[0-9]{2}", text) or 0 < (as_thousands(text, ",") or 0) <= _DEAREST:
        taken = f"--price {text} is taken as two prices, {' and '.join(parts)}"
        point = "." if len(parts[1]) == 2 else ""
        warn(f"{taken}; for one, write {point.join(parts)}")
    return [checks.money(float(part), "--price") for part in parts]
