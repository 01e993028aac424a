"""The command that gives the odds: exact where they are known, and else estimated."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any

import typer

import bingo_fast as bf

from .._base import checks
from .._base.variant import variant_of
from .._cards.pattern import as_pattern
from .._results.odds import exact_odds
from .._results.report import by_size, figures, player_figures
from .._results.result import TABLES
from .._runs.estimate import check_precision
from . import options
from .figures import calls_within, csv_rows, within_data
from .options import Format, count, counts
from .output import report, tell
from .running import check_outputs, save_plot
from .tables import report_tables


def odds(
    cards: Annotated[
        str | None, typer.Option(metavar="N,N...", help="Random cards in play: 50,100,600.")
    ] = None,
    card_set: options.SetFile = None,
    id_column: options.IdColumn = None,
    pattern: options.Pattern = "line",
    variant: options.Variant = None,
    within: options.Within = None,
    held: Annotated[
        str | None, typer.Option(metavar="K", help="Add the odds of a player with K of the cards.")
    ] = None,
    precision: Annotated[
        str, typer.Option(metavar="P", help="An estimate's margins, from 0.05% to 10% of a chance.")
    ] = "1%",
    seed: options.Seed = None,
    threads: Annotated[int | None, typer.Option(metavar="T", help="All cores by default.")] = None,
    plot: options.Plot = None,
    table: options.Table = None,
    form: options.Form = Format.TABLE,
) -> None:
    """Work out the odds of a game: exactly where that can be done, and else to 1%."""
    check_outputs(plot, table, TABLES)
    margin, seed = _precision(precision), checks.seed_or_new(seed)
    halls: list[bf.CardSet | int]
    if cards is not None and card_set is None:
        halls = [checks.card_count(size) for size in counts(cards, "--cards")]
    elif card_set is not None and cards is None:
        fixed = bf.CardSet.read(card_set, id_column=id_column, variant=variant)
        halls, variant = [fixed], fixed.variant
    else:
        raise bf.BingoError("give either --cards N,N... or --set FILE")
    calls, wins = calls_within(within, variant), as_pattern(pattern, variant_of(variant))
    known = [exact_odds(hall, wins) if isinstance(hall, int) else None for hall in halls]
    holding = None if held is None else count(held, "--held")
    if holding is not None and not all(known):
        raise bf.BingoError(
            "--held needs exact odds, which are for random cards or one ticket; for each card of "
            "a set, use simulate --set FILE --table cards"
        )

    def show(results: Sequence[bf.Odds | bf.Estimate]) -> None:
        if table is not None:
            report_tables(results, table, form, ("cards", [each.cards for each in results]))
        else:
            _report(results, calls, holding, form)

    results: list[bf.Odds | bf.Estimate] = []
    try:
        for hall, exact in zip(halls, known, strict=True):
            results.append(
                exact
                or bf.estimate(hall, pattern=wins, precision=margin, seed=seed, threads=threads)
            )
    except KeyboardInterrupt as interrupt:
        if partial := getattr(interrupt, "partial", None):
            results.append(partial)
            tell(f"stopped at a precision of {partial.precision * 100:.3g}%")
        if results:
            show(results)
        raise
    show(results)
    save_plot(results, plot)


def _precision(text: str) -> float:
    """From 0.01 or 1%."""
    number = text.strip().removesuffix("%")
    try:
        precision = float(number if number == text.strip() else f"{number.strip()}e-2")
    except ValueError:
        raise bf.BingoError(f"--precision takes a part such as 0.01 or 1%, not {text!r}") from None
    return check_precision(precision)


def _report(
    results: Sequence[bf.Odds | bf.Estimate],
    within: Sequence[int],
    held: int | None,
    form: Format,
) -> None:
    any_estimate = not all(result.is_exact for result in results)
    data, rows, texts = [], [], []
    for result in results:
        shown, more = figures(result, within), dict[str, Any]()
        if held is not None and isinstance(result, bf.Odds):
            player = result.player(held)
            shown, more = shown | player_figures(player), asdict(player)
        if form is Format.JSON:
            data.append(result.to_dict() | within_data(result, within) | more)
        more |= {"variant": result.variant}
        if any_estimate:
            more |= {"is_exact": result.is_exact, "seed": getattr(result, "seed", None)}
        rows += csv_rows(result, within, more, with_intervals=any_estimate)
        texts.append(shown)
    report(form, by_size(results, texts), data, rows)
