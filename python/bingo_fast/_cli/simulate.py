"""The command that plays many games."""

from collections.abc import Sequence
from typing import Annotated

import typer

import bingo_fast as bf

from .._results.report import cautions
from .._results.simulation import TABLES
from . import options
from .figures import MEANS, calls_within, csv_rows, exact_odds, within_data
from .options import Format, count
from .output import report, tell
from .running import check_outputs, early_ends, is_slow_to_deal, place_to_play, save_plot
from .tables import report_tables

_FASTER = (
    "note: new cards for every game make this a long run. `bingo-fast odds` gives the same figures "
    "in about a second, and a fixed set (`deal`, then --set FILE) plays far faster"
)


def simulate(
    cards: Annotated[
        str | None, typer.Option(metavar="N", help="Deal this many new cards for every game.")
    ] = None,
    card_set: options.SetFile = None,
    id_column: options.IdColumn = None,
    encoding: options.Encoding = None,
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
    force: options.ForcePlot = False,
    table: options.Table = None,
    form: options.Form = Format.TABLE,
) -> None:
    """Estimate the length of a game and its ties by playing many."""
    total = count(games, "--games")
    check_outputs(plot, force, table, TABLES)
    if table == "cards" and card_set is None:
        raise bf.BingoError("--table cards needs --set FILE, since new cards play only one game")
    hall: bf.CardSet | int
    if cards is not None and card_set is None:
        hall = count(cards, "--cards")
    elif card_set is not None and cards is None:
        hall = bf.CardSet.read(card_set, id_column=id_column, variant=variant, encoding=encoding)
    else:
        raise bf.BingoError("give either --cards N or --set FILE")
    calls = calls_within(within, hall.variant if isinstance(hall, bf.CardSet) else variant)
    if isinstance(hall, int) and is_slow_to_deal(hall, total, variant):
        tell(_FASTER)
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
        except early_ends(scheduler) as error:
            if partial := getattr(error, "partial", None):
                _report(partial, calls, table, form)
                advice = "; the same command resumes" if checkpoint else ""
                tell(f"played {partial.games:,} of {total:,} games{advice}")
            raise
    save_plot([result, *_report(result, calls, table, form)], plot)


def _report(
    result: bf.Simulation, within: Sequence[int], table: str | None, form: Format
) -> list[bf.Odds]:
    """Prints it beside the exact odds for random cards, where there are any, and returns those."""
    exact = exact_odds(result.cards, result.pattern)
    if table is not None:
        report_tables([result], table, form, {"cards": [result.cards]})
        return [exact] if exact else []
    text, data = str(result.report(*filter(None, [exact]), within=within)), None
    if form is Format.JSON:
        data = result.to_dict() | within_data(result, within) | {"exact": exact and exact.to_dict()}
    more: dict[str, object] = {"games": result.games, "seed": result.seed}
    more |= {f"exact_{name}": exact and getattr(exact, name) for name in MEANS}
    rows = csv_rows(result, within, more | {"variant": result.variant}, with_intervals=True)
    report(form, text, data, rows)
    if form is not Format.TABLE and (notes := cautions(result, within)):
        tell("\n".join(notes))
    return [exact] if exact else []
