"""The command that budgets a season."""

import re
from typing import Annotated, Any

import typer

import bingo_fast as bf

from .._base import checks
from .._errors import warn
from .._nights.sales import checked_players
from .._nights.season import TABLES, single_figures
from . import options
from .options import Format, count, counts
from .output import report, tell
from .running import check_outputs, early_ends, place_to_play, save_plot
from .tables import report_tables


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
    check_outputs(plot, force, table, TABLES)
    programme, played = bf.Programme.read(file), list[bf.Season]()
    if programme.players is None and players is None:
        where = "write players = 100 at the top of the file, or give --players 100"
        raise bf.BingoError(f"{file}: a season needs players; {where}")
    with place_to_play(scheduler) as where_to:
        common: dict[str, Any] = {"seasons": total, "seed": seed, "threads": threads}
        try:
            for value in values:
                played.append(programme.season(length, executor=where_to, **common, **{key: value}))
        except early_ends(scheduler) as error:
            if so_far := [*played, *filter(None, [getattr(error, "partial", None)])]:
                _report(so_far, key, values[: len(so_far)], table, form, is_whole=False)
                tell(
                    f"played {sum(s.seasons for s in so_far):,} of {total * len(values):,} seasons"
                )
            raise
    try:
        _report(played, key, values, table, form, is_whole=True)
    except KeyboardInterrupt:  # The search for the break-even plays more seasons.
        _report(played, key, values, table, form, is_whole=False)
        raise
    save_plot(played, plot)


def _tried(players: str | None, price: str | None) -> tuple[str, list[Any]]:
    """The argument of `Programme.season` to vary, and its values. None keeps the file's."""
    if players is not None and price is not None:
        raise bf.BingoError("give either --players or --price, and write the other in the file")
    if price is not None:
        return "price", _prices(price)
    if players is not None:
        return "players", [*map(checked_players, counts(players, "--players"))]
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


def _report(
    played: list[bf.Season],
    key: str,
    values: list[Any],
    table: str | None,
    form: Format,
    *,
    is_whole: bool,
) -> None:
    if table is not None:
        return report_tables(played, table, form, {key: values})
    text = ""
    if form is Format.TABLE:
        text = str(played[0].report(*played[1:], break_even=is_whole))
    rows = [*map(single_figures, played)]
    for row in rows:
        if isinstance(row["players"], dict):
            row["players"] = "{least} to {most}".format_map(row["players"])
    return report(form, text, [each.to_dict() for each in played], rows)
