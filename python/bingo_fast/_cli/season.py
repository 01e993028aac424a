"""The command that budgets a season."""

import re
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Annotated, Any

import typer

import bingo_fast as bf

from .._base import checks
from .._errors import warn
from . import options
from .options import Format, count, counts
from .output import formatted
from .running import check_outputs, save_plot, work_out
from .tables import tables_text


def season(
    file: options.ProgrammeFile,
    nights: Annotated[str, typer.Option(metavar="N", help="The nights in a season.")] = "52",
    players: Annotated[
        str | None, typer.Option(metavar="N,N...", help="Try these players a night: 60,80,100.")
    ] = None,
    price: Annotated[
        str | None,
        typer.Option(metavar="P,P...", help="Try these prices of the first pack: 4,4.50."),
    ] = None,
    seasons: Annotated[
        str, typer.Option(metavar="N", help="The seasons to play. More narrow the margins.")
    ] = "2000",
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw the profit so far: PNG, SVG or PDF.")
    ] = None,
    force: options.ForcePlot = False,
    table: options.Table = None,
    form: options.Form = Format.TABLE,
) -> None:
    """Budget a season of nights: its profit, the chance of a loss, and the cash to start with."""
    length, total = count(nights, "--nights"), count(seasons, "--seasons")
    (key, values), seed = _tried(players, price), checks.seed_or_new(seed)
    check_outputs(plot, force, table, bf.Season.TABLES)
    programme = bf.Programme.read(file)
    if programme.players is None and players is None:
        where = "write players = 100 at the top of the file, or give --players 100"
        raise bf.BingoError(f"{file}: a season needs players; {where}")

    def play(value: Any, executor: Executor | None) -> bf.Season:
        settings = {"seasons": total, "seed": seed, "threads": threads, key: value}
        return programme.season(length, executor=executor, **settings)

    def written(played: Sequence[bf.Season], is_whole: bool) -> str:
        if table is not None:
            return tables_text(played, table, form, {key: values[: len(played)]})
        # The search for the break-even plays more seasons, and only the text shows it.
        report = played[0].report(*played[1:], break_even=is_whole and form is Format.TABLE)
        data = [season.to_dict() for season in played]
        return formatted(form, str(report), data, map(_row, data))

    def how_far(played: Sequence[bf.Season]) -> str:
        return f"played {sum(each.seasons for each in played):,} of {total * len(values):,} seasons"

    jobs = [partial(play, value) for value in values]
    save_plot(work_out(jobs, scheduler, form, written, how_far), plot)


def _tried(players: str | None, price: str | None) -> tuple[str, list[Any]]:
    """The argument of `Programme.season` to vary, and its values. None keeps the file's."""
    if players is not None and price is not None:
        raise bf.BingoError("give either --players or --price, and write the other in the file")
    if price is not None:
        return "price", _prices(price)
    if players is not None:
        return "players", [checks.player_count(n, "players") for n in counts(players, "--players")]
    return "players", [None]


def _prices(text: str) -> list[float]:
    if re.search(",0[0-9]", text):
        raise bf.BingoError("commas part the prices of --price: write 1000 or 4.05, with no comma")
    parts = [part.strip() for part in text.split(",")]
    if not all(re.fullmatch(r"[0-9]{1,13}(\.[0-9]{1,2})?|\.[0-9]{1,2}", part) for part in parts):
        raise bf.BingoError(f"--price takes amounts such as 4,4.50,5, not {text[:40]!r}")
    if re.fullmatch("[0-9]+,[0-9]{2}|[0-9]{1,2},[0-9]{3}", text):
        taken = f"--price {text} is taken as two prices, {' and '.join(parts)}"
        point = "." if len(parts[1]) == 2 else ""
        warn(f"{taken}; for one, write {point.join(parts)}")
    return [checks.money(float(part), "--price") for part in parts]


def _row(data: dict[str, Any]) -> dict[str, Any]:
    """The single figures of a season."""
    if isinstance(data["players"], dict):
        data = data | {"players": "{least} to {most}".format_map(data["players"])}
    return {name: value for name, value in data.items() if not isinstance(value, dict)}
