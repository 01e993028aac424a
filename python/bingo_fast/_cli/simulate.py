"""The command that plays many games."""

from collections.abc import Sequence
from concurrent.futures import Executor

import click

import bingo_fast as bf

from . import options
from .figures import MEANS, calls_within, csv_rows, exact_odds, within_data
from .options import Format, count
from .output import check_apart, formatted, tell
from .repeats import Command
from .running import check_outputs, halls_of, is_slow_to_deal, save_plot, work_out
from .tables import tables_text

_FASTER = (
    "note: new cards for every game make this a long run. `bingo-fast odds` gives the same figures "
    "in about a second, and a fixed set (`deal`, then --set FILE) plays far faster"
)


@click.command(cls=Command)
@click.option("--cards", metavar="N", help="Deal this many new cards for every game.")
@options.card_set
@options.id_column
@options.encoding
@click.option("--games", metavar="N", default="1M", help="Such as 5000, 1e6 or 10M.")
@options.pattern
@options.variant
@options.seed
@options.threads
@options.within
@options.plot
@click.option("--checkpoint", metavar="FILE", help="Save here as it goes, and resume from here.")
@options.scheduler
@options.force_plot
@options.table
@options.form
def simulate(
    cards: str | None,
    card_set: str | None,
    id_column: str | None,
    encoding: str | None,
    games: str,
    pattern: str,
    variant: str | None,
    seed: int | None,
    threads: int | None,
    within: str | None,
    plot: str | None,
    checkpoint: str | None,
    scheduler: str | None,
    force: bool,
    table: str | None,
    form: Format,
) -> None:
    """Estimate the length of a game and its ties by playing many."""
    total = count(games, "--games")
    check_apart([plot, checkpoint], [card_set])
    check_apart([plot], [checkpoint])
    check_outputs(plot, force, table, bf.Simulation.TABLES)
    if table == "cards" and card_set is None:
        raise bf.BingoError("--table cards needs --set FILE, since new cards play only one game")
    [hall] = halls_of(cards, card_set, id_column, variant, encoding, _one_count)
    calls = calls_within(within, hall.variant if isinstance(hall, bf.CardSet) else variant)
    if is_slow_to_deal([hall], total, variant):
        tell(_FASTER)

    def play(executor: Executor | None) -> bf.Simulation:
        return bf.simulate(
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

    def written(runs: Sequence[bf.Simulation], _: bool) -> str:
        return (
            _figures(runs[0], calls, form) if table is None else tables_text(runs, table, form, {})
        )

    def how_far(runs: Sequence[bf.Simulation]) -> str:
        advice = "; the same command resumes" if checkpoint else ""
        return f"played {runs[0].games:,} of {total:,} games{advice}"

    [run] = work_out([play], scheduler, form, written, how_far)
    if plot is not None:
        save_plot([run, *filter(None, [exact_odds(run.cards, run.pattern)])], plot)


def _one_count(text: str, name: str) -> list[int]:
    """Here 1,000 is a thousand."""
    return [count(text, name)]


def _figures(run: bf.Simulation, within: Sequence[int], form: Format) -> str:
    """Beside the exact odds for random cards, where there are any."""
    exact, data = exact_odds(run.cards, run.pattern), None
    report = run.report(*filter(None, [exact]), within=within)
    if form is not Format.TABLE and report.notes:
        tell("\n".join(report.notes))
    if form is Format.JSON:
        data = run.to_dict() | within_data(run, within) | {"exact": exact and exact.to_dict()}
    more: dict[str, object] = {"games": run.games, "seed": run.seed}
    more |= {f"exact_{name}": exact and getattr(exact, name) for name in MEANS}
    rows = csv_rows(run, within, more | {"variant": run.variant}, with_intervals=True)
    return formatted(form, str(report), data, rows)
