"""The command that gives the odds: exact where they are known, and else estimated."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import click

import bingo_fast as bf

from .._base import checks
from .._base.variant import Pooled, Variant, variant_of
from . import options
from .figures import calls_within, csv_rows, exact_odds, within_data
from .options import Format, count
from .output import check_apart, formatted
from .repeats import Command
from .running import check_outputs, halls_of, save_plot, work_out
from .tables import tables_text


@click.command(cls=Command)
@click.option("--cards", metavar="N,N...", help="Random cards in play: 50,100,600.")
@options.card_set
@options.id_column
@options.encoding
@options.pattern
@options.variant
@click.option(
    "--balls",
    metavar="N,N...",
    help="Numbers of balls or words to compare, for a --variant like 4x4.",
)
@options.within
@click.option("--held", metavar="K", help="Add the odds of a player with K of the cards.")
@click.option(
    "--precision",
    metavar="P",
    default="1%",
    help="An estimate's margin for a win by each call: 0.05% to 10% of that chance.",
)
@options.seed
@options.whole_number("--threads", "T", "All cores by default.")
@options.plot
@options.force_plot
@options.table
@options.form
def odds(
    cards: str | None,
    card_set: str | None,
    id_column: str | None,
    encoding: str | None,
    pattern: str,
    variant: str | None,
    balls: str | None,
    within: str | None,
    held: str | None,
    precision: str,
    seed: int | None,
    threads: int | None,
    plot: str | None,
    force: bool,
    table: str | None,
    form: Format,
) -> None:
    """Work out the odds of a game: exactly where that can be done, and else to 1%."""
    check_apart([plot], [card_set])
    check_outputs(plot, force, table, bf.Odds.TABLES)
    margin, seed = _precision(precision), checks.seed_or_new(seed)
    if balls is not None and card_set is not None:
        raise bf.BingoError("--balls needs --cards, since a set has its own balls")
    halls = halls_of(cards, card_set, id_column, variant, encoding)
    if isinstance(halls[0], bf.CardSet):
        variant = halls[0].variant
    kinds = [variant_of(variant)] if balls is None else _with_balls(variant, balls)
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

    def find(at: int, _: object) -> bf.Odds | bf.Estimate:
        hall, wins = games[at]
        settings: dict[str, Any] = {"precision": margin, "seed": seed, "threads": threads}
        return known[at] or bf.estimate(hall, pattern=wins, **settings)

    def written(results: Sequence[bf.Odds | bf.Estimate], _: bool) -> str:
        if table is None:
            return _figures(results, calls, holding, form, with_balls=balls is not None)
        varied = {"cards": [each.cards for each in results]}
        if balls is not None:
            varied["balls"] = [variant_of(each.variant).balls for each in results]
        return tables_text(results, table, form, varied)

    def how_far(results: Sequence[bf.Odds | bf.Estimate]) -> str:
        if isinstance(last := results[-1], bf.Estimate) and last.precision > margin:
            return f"stopped at a precision of {last.precision * 100:.3g}%"
        return f"worked out {len(results)} of {len(games)} games"

    jobs = [partial(find, at) for at in range(len(games))]
    save_plot(work_out(jobs, None, form, written, how_far), plot)


def _with_balls(variant: str | None, balls: str) -> list[Variant]:
    grid = Pooled.named(variant or "")
    if grid is None or grid.balls is not None:
        raise bf.BingoError("--balls needs a --variant that is only a grid: 4x4, or '5x5 free'")
    sizes = (count(part, "--balls") for part in balls.split(","))
    return [grid.of(checks.bounded(size, "--balls", 1, checks.MAX_BALLS)) for size in sizes]


def _precision(text: str) -> float:
    """From 0.01 or 1%."""
    number = text.strip().removesuffix("%")
    try:
        precision = float(number if number == text.strip() else f"{number.strip()}e-2")
    except ValueError:
        raise bf.BingoError(f"--precision takes a part such as 0.01 or 1%, not {text!r}") from None
    return checks.precision(precision)


def _figures(
    results: Sequence[bf.Odds | bf.Estimate],
    within: Sequence[int],
    held: int | None,
    form: Format,
    *,
    with_balls: bool,
) -> str:
    any_estimate = not all(result.is_exact for result in results)
    data, rows = [], []
    for result in results:
        more = dict[str, Any]()
        if held is not None and isinstance(result, bf.Odds):
            more = {k: v for k, v in asdict(result.player(held)).items() if k != "variant"}
        if with_balls:
            more["balls"] = variant_of(result.variant).balls
        if form is Format.JSON:
            data.append(result.to_dict() | within_data(result, within) | more)
        more |= {"variant": result.variant}
        if any_estimate:
            more |= {"is_exact": result.is_exact, "seed": getattr(result, "seed", None)}
        rows += csv_rows(result, within, more, with_intervals=any_estimate)
    report = results[0].report(*results[1:], within=within, held=held)
    return formatted(form, str(report), data, rows)
