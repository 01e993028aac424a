"""The command that plays many games."""

from typing import Annotated

import typer

import bingo_fast as bf

from .._results.odds import exact_odds
from .._results.report import beside_exact
from .._results.simulation import TABLES
from . import options
from .figures import MEANS, check_within, row_of, within_of
from .options import Format, count
from .output import report, tell
from .running import check_outputs, place_to_play, save_plot
from .tables import report_tables


def simulate(
    cards: Annotated[
        str | None, typer.Option(metavar="N", help="Deal this many new cards for every game.")
    ] = None,
    card_set: options.SetFile = None,
    id_column: options.IdColumn = None,
    games: Annotated[str, typer.Option(metavar="N", help="Such as 5000, 1e6 or 10M.")] = "1M",
    pattern: options.Pattern = "line",
    variant: options.Variant = None,
    seed: options.Seed = None,
    threads: options.Threads = None,
    within: options.Within = None,
    plot: options.Plot = None,
    checkpoint: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save here as it goes, and resume from here.")
    ] = None,
    scheduler: options.Scheduler = None,
    table: options.Table = None,
    form: options.Form = Format.TABLE,
) -> None:
    """Estimate the length of a game and its ties by playing many."""
    total = count(games, "--games")
    check_outputs(plot, table, TABLES)
    if table == "cards" and card_set is None:
        raise bf.BingoError("--table cards needs --set FILE, since new cards play only one game")
    hall: bf.CardSet | int
    if cards is not None and card_set is None:
        hall = count(cards, "--cards")
    elif card_set is not None and cards is None:
        hall = bf.CardSet.read(card_set, id_column=id_column, variant=variant)
    else:
        raise bf.BingoError("give either --cards N or --set FILE")
    check_within(within, hall.variant if isinstance(hall, bf.CardSet) else variant)
    with place_to_play(scheduler) as executor:
        try:
            result = bf.simulate(
                hall,
                total,
                pattern=pattern,
                seed=seed,
                threads=threads,
                executor=executor,
                checkpoint=checkpoint,
                variant=variant,
                keep_games=table == "games",
            )
        except KeyboardInterrupt as interrupt:
            if partial := getattr(interrupt, "partial", None):
                _report_simulation(partial, within, table, form)
                advice = "; the same command resumes" if checkpoint else ""
                tell(f"played {partial.games:,} of {total:,} games{advice}")
            raise
    save_plot([result, *_report_simulation(result, within, table, form)], plot)


def _report_simulation(
    result: bf.Simulation, within: int | None, table: str | None, form: Format
) -> list[bf.Odds]:
    """Prints it beside the exact odds for random cards, where there are any, and returns those."""
    exact = exact_odds(result.cards, result.pattern)
    if table is not None:
        report_tables([result], table, form)
        return [exact] if exact else []
    text = beside_exact(result, exact, within)
    extra, data = within_of(result, within), None
    if form is Format.JSON:
        data = result.to_dict() | extra | {"exact": exact and exact.to_dict()}
    row = row_of(result) | extra | {"games": result.games, "seed": result.seed}
    row |= {f"exact_{name}": exact and getattr(exact, name) for name in MEANS}
    report(form, text, data, [row | {"variant": result.variant}])
    return [exact] if exact else []
