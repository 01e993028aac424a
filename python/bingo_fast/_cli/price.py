"""The command that prices a night."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial

import click

import bingo_fast as bf

from .._base import checks
from . import options
from .budget import Budget, crowds_in
from .options import Format, count
from .output import check_apart, formatted, tell
from .repeats import Command
from .running import (
    check_outputs,
    check_page,
    halls_of,
    is_slow_to_deal,
    save_page,
    save_plot,
    work_out,
)
from .tables import tables_text

_COLUMNS = (
    *("cards", "nights", "seed", "takings", "mean_payout", "std_payout", "mean_profit"),
    *("loss_probability", "mean_calls", "is_exact", "variant", "long_run_profit"),
)
_FASTER = (
    "note: new cards for every game make this a long run. A fixed set (`deal`, then --set FILE) "
    "plays far faster, and gives nearly the same figures"
)


@click.command(cls=Command)
@click.argument("file", help="The night's programme, in TOML.")
@options.players
@click.option("--cards", metavar="N,N...", help="Cards sold, new in each game: 80,120,200.")
@options.card_set
@options.id_column
@options.encoding
@click.option("--nights", metavar="N", default="100k", help="Such as 5000 or 1M.")
@options.seed
@options.threads
@options.scheduler
@click.option("--plot", metavar="FILE", help="Draw the payout: PNG, SVG or PDF.")
@options.page
@options.force_page
@options.table
@options.form
def price(
    file: str,
    players: str | None,
    cards: str | None,
    card_set: str | None,
    id_column: str | None,
    encoding: str | None,
    nights: str,
    seed: int | None,
    threads: int | None,
    scheduler: str | None,
    plot: str | None,
    page: str | None,
    force: bool,
    table: str | None,
    form: Format,
) -> None:
    """Estimate what a night of games pays, how often it loses money, and how long it runs.

    With neither --cards nor --set, it plays the programme's players and packs.
    """
    check_apart([plot, page], [file, card_set, players])
    total, seed = count(nights, "--nights"), checks.seed_or_new(seed)
    if cards is None and card_set is None:
        total = checks.count(total, "--nights", 1, checks.MAX_SEASONS, "10 million")
        crowds = crowds_in(players, encoding)
        budget = Budget([file], 1, total, seed, threads, "players", crowds, None, table, form, page)
        return budget.run(scheduler, plot, force)
    if players is not None:
        raise bf.BingoError("give only one of --players, --cards and --set")
    check_page(page, force)
    check_outputs(plot, force, table, bf.Forecast.TABLES)
    programme = bf.Programme.read(file)
    # If the programme has only forgotten its variant, the error should name the programme.
    variant = None if programme.variant == "75" else programme.variant
    halls = halls_of(cards, card_set, id_column, variant, encoding)
    games = total * sum(game.repeat for game in programme.games)
    if not programme.packs and is_slow_to_deal(halls, games, variant):
        tell(_FASTER)

    def play(hall: bf.CardSet | int, executor: Executor | None) -> bf.Forecast:
        forecast = programme.simulate(hall, total, seed=seed, threads=threads, executor=executor)
        if table != "payouts":
            forecast.table("stages")  # It needs the jackpots' odds, which can take long too.
        return forecast

    def written(forecasts: Sequence[bf.Forecast], _: bool) -> str:
        if table is not None:
            return tables_text(forecasts, table, form, {"cards": [f.cards for f in forecasts]})
        data = [forecast.to_dict() for forecast in forecasts]
        rows = [{name: each[name] for name in _COLUMNS} for each in data]
        return formatted(form, str(forecasts[0].report(*forecasts[1:])), data, rows)

    def how_far(forecasts: Sequence[bf.Forecast]) -> str:
        return f"played {sum(each.nights for each in forecasts):,} of {total * len(halls):,} nights"

    jobs = [partial(play, hall) for hall in halls]
    forecasts = work_out(jobs, scheduler, form, written, how_far)
    if page is not None:
        save_page(forecasts[0].report(*forecasts[1:]), page)
    return save_plot(forecasts, plot)
