"""The commands about odds: simulate, odds and patterns."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

import bingo_fast as bf

from .. import _core
from .._base import checks
from .._base.variant import variant_of
from .._cards.pattern import shapes_of
from .._results.odds import exact_odds
from .._results.report import beside_exact, by_size, figures, player_figures
from .._results.result import Result
from .._results.simulation import TABLES
from . import options
from .options import Format, count, counts
from .output import report, tell
from .running import check_outputs, place_to_play, save_plot
from .tables import report_tables

_MEANS = ("mean_calls", "std_calls", "mean_winners", "tie_probability")


def _check_within(within: int | None, variant: str | None) -> None:
    if within is not None:
        checks.bounded(within, "--within", 1, variant_of(variant).balls)


def _row(result: Result) -> dict[str, Any]:
    head = {"cards": result.cards, "pattern": shapes_of(result.pattern).spelling}
    return head | {name: getattr(result, name) for name in _MEANS}


def _within(result: Result, calls: int | None) -> dict[str, Any]:
    return {"within": calls, "within_probability": float(result.cdf[calls])} if calls else {}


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
    _check_within(within, hall.variant if isinstance(hall, bf.CardSet) else variant)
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
    extra, data = _within(result, within), None
    if form is Format.JSON:
        data = result.to_dict() | extra | {"exact": exact and exact.to_dict()}
    row = _row(result) | extra | {"games": result.games, "seed": result.seed}
    row |= {f"exact_{name}": exact and getattr(exact, name) for name in _MEANS}
    report(form, text, data, [row | {"variant": result.variant}])
    return [exact] if exact else []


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
    _check_within(within, variant)
    results = [bf.odds(n, pattern=pattern, variant=variant) for n in counts(cards, "--cards")]
    if table is not None:
        report_tables(results, table, form)
        return save_plot(results, plot)
    data, rows, texts = [], [], []
    for result in results:
        extra, shown = _within(result, within), figures(result, within)
        if held is not None:
            player = result.player(count(held, "--held"))
            extra |= asdict(player)
            shown |= player_figures(player)
        data.append(result.to_dict() | extra if form is Format.JSON else None)
        rows.append(_row(result) | extra | {"variant": result.variant})
        texts.append(shown)
    report(form, by_size(results, texts), data, rows)
    return save_plot(results, plot)


def patterns(variant: options.Variant = None, form: options.Form = Format.TABLE) -> None:
    """Draw the patterns that have names."""
    kind = variant_of(variant).name
    named = {name: bf.Pattern.named(name, variant=kind) for name in _core.Shapes.names(kind)}
    data = [{"name": name, "shapes": list(pattern.shapes)} for name, pattern in named.items()]
    usual = {name: shapes_of(pattern).name for name, pattern in named.items()}
    drawings = (str(named[n]) if usual[n] == n else f"{n}: the same as {usual[n]}" for n in named)
    report(form, "\n\n".join(drawings), data, data)
