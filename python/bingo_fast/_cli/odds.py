"""The command that gives the odds: exact where they are known, and else estimated."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any

import typer

import bingo_fast as bf

from .._base import checks
from .._base.variant import Pooled, Variant, variant_of
from .._core import MAX_BALLS
from .._results.result import TABLES
from .._runs.estimate import check_precision
from . import options
from .figures import calls_within, csv_rows, exact_odds, within_data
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
    encoding: options.Encoding = None,
    pattern: options.Pattern = "line",
    variant: options.Variant = None,
    balls: Annotated[
        str | None,
        typer.Option(
            metavar="N,N...", help="Numbers of balls or words to compare, for a --variant like 4x4."
        ),
    ] = None,
    within: options.Within = None,
    held: Annotated[
        str | None, typer.Option(metavar="K", help="Add the odds of a player with K of the cards.")
    ] = None,
    precision: Annotated[
        str, typer.Option(metavar="P", help="An estimate's margins, from 0.05% to 10% of a chance.")
    ] = "1%",
    seed: options.Seed = None,
    threads: Annotated[int | None, options.whole_number("T", "All cores by default.")] = None,
    plot: options.Plot = None,
    force: options.ForcePlot = False,
    table: options.Table = None,
    form: options.Form = Format.TABLE,
) -> None:
    """Work out the odds of a game: exactly where that can be done, and else to 1%."""
    check_outputs(plot, force, table, TABLES)
    margin, seed = _precision(precision), checks.seed_or_new(seed)
    halls: list[bf.CardSet | int]
    if cards is not None and card_set is None:
        halls = [checks.card_count(size) for size in counts(cards, "--cards")]
        kinds = [variant_of(variant)] if balls is None else _with_balls(variant, balls)
    elif card_set is not None and cards is None:
        if balls is not None:
            raise bf.BingoError("--balls needs --cards, since a set has its own balls")
        fixed = bf.CardSet.read(card_set, id_column=id_column, variant=variant, encoding=encoding)
        halls, kinds = [fixed], [variant_of(fixed.variant)]
    else:
        raise bf.BingoError("give either --cards N,N... or --set FILE")
    calls = calls_within(within, max(kinds, key=lambda kind: kind.balls).name)
    games = [
        (hall, bf.Pattern.parse(pattern, variant=kind.name)) for hall in halls for kind in kinds
    ]
    known = [exact_odds(hall, wins) if isinstance(hall, int) else None for hall, wins in games]
    holding = None if held is None else count(held, "--held")
    if holding is not None and not all(known):
        raise bf.BingoError(
            "--held needs exact odds, which are for random cards or one ticket; for each card of "
            "a set, use simulate --set FILE --table cards"
        )

    def show(results: Sequence[bf.Odds | bf.Estimate]) -> None:
        if table is None:
            _report(results, calls, holding, form, with_balls=balls is not None)
            return
        varied = {"cards": [each.cards for each in results]}
        if balls is not None:
            varied["balls"] = [variant_of(each.variant).balls for each in results]
        report_tables(results, table, form, varied)

    results: list[bf.Odds | bf.Estimate] = []
    try:
        for (hall, wins), exact in zip(games, known, strict=True):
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


def _with_balls(variant: str | None, balls: str) -> list[Variant]:
    grid = Pooled.named(variant or "")
    if grid is None or grid.balls is not None:
        raise bf.BingoError("--balls needs a --variant that is only a grid: 4x4, or '5x5 free'")
    sizes = (count(part, "--balls") for part in balls.split(","))
    return [grid.of(checks.bounded(size, "--balls", 1, MAX_BALLS)) for size in sizes]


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
    *,
    with_balls: bool,
) -> None:
    any_estimate = not all(result.is_exact for result in results)
    data, rows = [], []
    for result in results:
        more = dict[str, Any]()
        if held is not None and isinstance(result, bf.Odds):
            more = asdict(result.player(held))
        if with_balls:
            more["balls"] = variant_of(result.variant).balls
        if form is Format.JSON:
            data.append(result.to_dict() | within_data(result, within) | more)
        more |= {"variant": result.variant}
        if any_estimate:
            more |= {"is_exact": result.is_exact, "seed": getattr(result, "seed", None)}
        rows += csv_rows(result, within, more, with_intervals=any_estimate)
    report(form, str(results[0].report(*results[1:], within=within, held=held)), data, rows)
