"""The command that gives the odds."""

from dataclasses import asdict
from typing import Annotated

import typer

import bingo_fast as bf

from .._results.report import by_size, figures, player_figures
from . import options
from .figures import check_within, row_of, within_of
from .options import Format, count, counts
from .output import report
from .running import check_outputs, save_plot
from .tables import report_tables


def odds(
    cards: Annotated[str, typer.Option(metavar="N,N...", help="Cards in play: 50,100,600.")],
    pattern: options.Pattern = "line",
    variant: options.Variant = None,
    within: options.Within = None,
    held: Annotated[
        str | None, typer.Option(metavar="K", help="Add the odds of a player with K of the cards.")
    ] = None,
    plot: options.Plot = None,
    table: options.Table = None,
    form: options.Form = Format.TABLE,
) -> None:
    """Work out the exact odds for each number of random cards."""
    check_outputs(plot, None, ())
    check_within(within, variant)
    results = [bf.odds(n, pattern=pattern, variant=variant) for n in counts(cards, "--cards")]
    if table is not None:
        report_tables(results, table, form)
        return save_plot(results, plot)
    data, rows, texts = [], [], []
    for result in results:
        extra, shown = within_of(result, within), figures(result, within)
        if held is not None:
            player = result.player(count(held, "--held"))
            extra |= asdict(player)
            shown |= player_figures(player)
        data.append(result.to_dict() | extra if form is Format.JSON else None)
        rows.append(row_of(result) | extra | {"variant": result.variant})
        texts.append(shown)
    report(form, by_size(results, texts), data, rows)
    return save_plot(results, plot)
