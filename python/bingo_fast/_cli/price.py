"""The command that prices a night."""

from typing import Annotated

import typer

import bingo_fast as bf

from .._base import checks
from .._nights.forecast import FIGURES, TABLES, from_nights_alone
from .._nights.programme import check_for_one_night
from . import options
from .options import Format, count, counts
from .output import report, tell
from .running import check_outputs, early_ends, is_slow_to_deal, place_to_play, save_plot
from .tables import report_tables

_FASTER = (
    "note: new cards for every game make this a long run. A fixed set (`deal`, then --set FILE) "
    "plays far faster, and gives nearly the same figures"
)


def price(
    file: options.ProgrammeFile,
    cards: Annotated[
        str | None, typer.Option(metavar="N,N...", help="Cards sold, new in each game: 80,120,200.")
    ] = None,
    card_set: options.SetFile = None,
    id_column: options.IdColumn = None,
    encoding: options.Encoding = None,
    nights: Annotated[str, typer.Option(metavar="N", help="Such as 5000 or 1M.")] = "100k",
    seed: options.Seed = None,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw the payout: PNG, SVG or PDF.")
    ] = None,
    force: options.ForcePlot = False,
    table: options.Table = None,
    form: options.Form = Format.TABLE,
) -> None:
    """Estimate what a night of games pays, how often it loses money, and how long it runs."""
    total, seed = count(nights, "--nights"), checks.seed_or_new(seed)
    check_outputs(plot, force, table, TABLES)
    programme = bf.Programme.read(file)
    check_for_one_night(programme)
    halls: list[bf.CardSet | int]
    if cards is not None and card_set is None:
        sizes = [checks.card_count(size, "--cards") for size in counts(cards, "--cards")]
        if is_slow_to_deal(max(sizes), total * len(programme.games), programme.variant):
            tell(_FASTER)
        halls = [*sizes]
    elif card_set is not None and cards is None:
        # If the programme has only forgotten its variant, the error should name the programme.
        variant = None if programme.variant == "75" else programme.variant
        halls = [bf.CardSet.read(card_set, id_column=id_column, variant=variant, encoding=encoding)]
    else:
        raise bf.BingoError("give either --cards N,N... or --set FILE")
    forecasts: list[bf.Forecast] = []
    with place_to_play(scheduler) as where:
        try:
            for hall in halls:
                played = programme.simulate(hall, total, seed=seed, threads=threads, executor=where)
                forecasts.append(played)
        except early_ends(scheduler) as error:
            if so_far := [*forecasts, *filter(None, [getattr(error, "partial", None)])]:
                _report([*map(from_nights_alone, so_far)], table, form)
                tell(f"played {sum(f.nights for f in so_far):,} of {total * len(halls):,} nights")
            raise
    try:
        _report(forecasts, table, form)
    except KeyboardInterrupt:  # A jackpot's odds can take longer than the nights.
        _report([*map(from_nights_alone, forecasts)], table, form)
        raise
    save_plot(forecasts, plot)


def _report(forecasts: list[bf.Forecast], table: str | None, form: Format) -> None:
    if table is not None:
        return report_tables(forecasts, table, form, {"cards": [each.cards for each in forecasts]})
    data = [forecast.to_dict() for forecast in forecasts]
    rows = [{name: each[name] for name in FIGURES} for each in data]
    return report(form, str(forecasts[0].report(*forecasts[1:])), data, rows)
