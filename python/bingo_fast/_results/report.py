"""What the report of odds, estimates and simulations holds, for one or several."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from .._base.text import counted
from .._base.variant import variant_of
from .._cards.pattern import shapes_of
from .._errors import BingoError
from .._report.figures import Chance, Interval, Mean, decimals
from .._report.parts import Axis, Cell, Chart, Facts, Notes, Part, Series, Table
from .._report.report import Report

if TYPE_CHECKING:
    from .estimate import Estimate
    from .odds import Odds
    from .result import Result
    from .simulation import Simulation

_LEAST_SOLE_WIN = 1e-12  # A player's odds are right to this.
_FEW_GAMES = 100  # A chance that rests on fewer has a margin of over a fifth.
_SHOWN = (0.001, 0.999)  # A chart has the calls between these quantiles.


class Source(NamedTuple):
    """Where a result's figures come from."""

    method: str
    """Such as "Exact odds"."""
    kind: str
    """The cards were "random", "new" or "fixed"."""
    seed: int | None = None


def heading(result: Result, source: Source) -> str:
    cards = variant_of(result.variant).cards(result.cards, source.kind)
    seed = "" if source.seed is None else f", seed {source.seed}"
    return f"{source.method}: {cards}, pattern {result.pattern.title}{seed}"


def _interval(result: Result, name: str) -> Interval | None:
    return None if result.is_exact else cast("Simulation | Estimate", result).interval(name)


def mean_calls(result: Result) -> Mean:
    return Mean(result.mean_calls, _interval(result, "mean_calls"))


def _figures(result: Result, within: Sequence[int], held: int | None) -> dict[str, Cell]:
    calls = mean_calls(result)
    places = decimals((calls.interval[1] - calls.interval[0]) / 2) if calls.interval else 4
    figures: dict[str, Cell] = {
        "Mean calls": calls,
        "Standard deviation": f"{result.std_calls:.{places}f}",
        "Median calls": str(result.quantile(0.5)),
        "90% of games": f"{result.quantile(0.05)} to {result.quantile(0.95)} calls",
        "Mean winners": Mean(result.mean_winners, _interval(result, "mean_winners")),
        "Chance of a tie": Chance(result.tie_probability, _interval(result, "tie_probability")),
    }
    figures |= {f"Won within {calls} calls": _won_by(result, calls) for calls in within}
    return figures if held is None else figures | _player(result, held)


def _won_by(result: Result, calls: int) -> Chance:
    call = min(calls, len(result.cdf) - 1)
    if result.is_exact:
        return Chance(float(result.cdf[call]), None)
    low, high = cast("Simulation | Estimate", result).interval("cdf")
    return Chance(float(result.cdf[call]), (float(low[call]), float(high[call])))


def _player(result: Result, held: int) -> dict[str, Cell]:
    if not result.is_exact:
        raise BingoError("held needs exact odds; for each card of a set, see a run's `shares`")
    player = cast("Odds", result).player(held)
    is_known = player.sole_win > _LEAST_SOLE_WIN
    sole: Cell = Chance(player.sole_win, None) if is_known else "under 1 in 1e+12"
    return {
        f"Holding {player.held:,}: any win": Chance(player.any_win, None),
        f"Holding {player.held:,}: sole win": sole,
        f"Holding {player.held:,}: prize share": Chance(player.expected_share, None),
    }


def chart_of(results: Iterable[Result], *, in_text: bool = False) -> Chart:
    """Exact odds are dots and estimates are bars, so that both can share it."""
    series = []
    for result in results:
        first, last = map(result.quantile, _SHOWN)
        label = f"{variant_of(result.variant).cards(result.cards)}, {result.pattern.title}"
        points = range(first, last + 1), result.pmf[first : last + 1].tolist()
        if result.is_exact:
            series.append(Series(f"{label} (exact)", "dots", *points))
        else:
            series.append(Series(f"{label} (estimated)", "bars", *points))
    axes = Axis("Calls to the first win", "count"), Axis("Share of games", "share")
    return Chart("How long a game lasts", *axes, series, in_text)


def report_of(
    results: Sequence[Result], sources: Sequence[Source], within: Sequence[int], held: int | None
) -> Report:
    """A result stands beside the exact odds of its own game. Any others have a row each."""
    figures = [_figures(result, within, held) for result in results]
    game = results[0].cards, results[0].pattern
    is_one_game = all(each.is_exact and (each.cards, each.pattern) == game for each in results[1:])
    parts: list[Part]
    if is_one_game:
        title = heading(results[0], sources[0])
        parts = [_side_by_side(results, sources, figures)]
    else:
        title, table = _a_row_each(results, sources, figures)
        parts = [table]
    parts.append(chart_of(results, in_text=is_one_game))
    return Report(title, [*parts, Notes([note for r in results for note in _cautions(r, within)])])


def _side_by_side(
    results: Sequence[Result], sources: Sequence[Source], figures: Sequence[dict[str, Cell]]
) -> Facts:
    header = [""]
    for result, source in zip(results, sources, strict=True):
        cards = "" if source.kind == sources[0].kind else f", for {source.kind} cards"
        header.append(("Exact" if result.is_exact else "Estimate (95% margin)") + cards)
    rows = [[label, *(each[label] for each in figures)] for label in figures[0]]
    return Facts(rows, header if header != ["", "Exact"] else ())


def _a_row_each(
    results: Sequence[Result], sources: Sequence[Source], figures: Sequence[dict[str, Cell]]
) -> tuple[str, Table]:
    """What the results have in common is in the title, and the rest has a column."""
    variants = [variant_of(result.variant) for result in results]
    kinds = [v.cards(0, s.kind).removeprefix("0 ") for v, s in zip(variants, sources, strict=True)]
    about = {
        "Balls": [str(variant.balls) for variant in variants],
        "Kind": kinds,
        "Pattern": [result.pattern.title for result in results],
    }
    if len({*about["Balls"]}) > 1:
        about["Kind"] = [re.sub(r" of \d+", "", kind) for kind in kinds]
    columns: dict[str, Sequence[Cell]] = {"Cards": [f"{result.cards:,}" for result in results]}
    columns |= {name: column for name, column in about.items() if len({*column}) > 1}
    for label in figures[0]:
        if label not in ("Standard deviation", "90% of games"):
            columns[label] = [each[label] for each in figures]

    estimated = [source for source in sources if source.seed is not None]
    methods, seeds = {s.method for s in estimated or sources}, {s.seed for s in estimated}
    common = [] if "Kind" in columns else [about["Kind"][0]]
    common += [] if "Pattern" in columns else [f"pattern {about['Pattern'][0]}"]
    common += [f"seed {seeds.pop()}"] if len(seeds) == 1 else []
    method = methods.pop() if len(methods) == 1 else "Estimated (95% margins)"
    note = "Any row without margins is exact." if 0 < len(estimated) < len(sources) else ""
    title = f"{method}: {', '.join(common)}" if common else method
    return title, Table.of_columns(columns)._replace(note=note)


def _cautions(result: Result, within: Sequence[int]) -> list[str]:
    """About the chances that a run has seldom seen."""
    if not hasattr(result, "counts"):
        return []
    possible = [calls for calls in within if calls >= shapes_of(result.pattern).fewest_calls()]
    won = {calls: int(result.counts[: calls + 1].sum()) for calls in possible}
    notes = [
        f"The chance of a win within {calls} calls rests on {counted(games, 'won game')}."
        for calls, games in won.items()
        if games < _FEW_GAMES
    ]
    advice = "`bingo-fast odds`, or `estimate` in Python, finds even a rare chance to 1%."
    return [*notes, advice] if notes else []
