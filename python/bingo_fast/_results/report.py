"""Odds, estimates and simulations in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

import numpy as np

from .._base.text import chance, counted, decimals, estimate, estimated_chance
from .._base.variant import variant_of
from .._cards.pattern import title_of
from .._report.text import aligned, headed, histogram

if TYPE_CHECKING:
    from .estimate import Estimate
    from .odds import Odds, PlayerOdds
    from .result import Result
    from .simulation import Simulation

_LEAST_SOLE_WIN = 1e-12  # A player's odds are right to this.


def heading(result: Result) -> str:
    """Whether the figures are exact, and what they are for."""
    return _heading(result, _cards(result, result.cards))


def _cards(result: Result, count: int) -> str:
    from .result import kind_of_cards  # That module imports this one.

    return variant_of(result.variant).cards(count, kind_of_cards(result))


def _heading(result: Result, cards: str) -> str:
    about = f"{cards}, pattern {title_of(result.pattern)}"
    if result.is_exact:
        return f"Exact odds: {about}"
    if hasattr(result, "precision"):
        found = cast("Estimate", result)
        return (
            f"Estimated to {found.precision * 100:.3g}% (95% margins): {about}, seed {found.seed}"
        )
    run = cast("Simulation", result)
    games = game_span(run.first_game, run.games) if run.first_game else counted(run.games, "game")
    return f"Estimated from {games}: {about}, seed {run.seed}"


def game_span(first: int, games: int) -> str:
    return f"games {first:,} to {first + games - 1:,}"


def figures(result: Result, within: Sequence[int] = ()) -> dict[str, str]:
    """Each under its label, with its 95% margin unless it is exact."""
    interval = None if result.is_exact else cast("Simulation | Estimate", result).interval

    def mean(name: str) -> str:
        value = getattr(result, name)
        return estimate(value, *interval(name)) if interval else f"{value:,.4f}"

    def share(name: str, *at: int) -> str:
        values = (getattr(result, name), *(interval(name) if interval else ()))
        value, *ends = (float(np.asarray(each)[at]) for each in values)
        return estimated_chance(value, *ends) if ends else chance(value)

    places = decimals(np.ptp(interval("mean_calls")) / 2) if interval else 4
    shown = {
        "Mean calls": mean("mean_calls"),
        "Standard deviation": f"{result.std_calls:.{places}f}",
        "Median calls": str(result.quantile(0.5)),
        "90% of games": f"{result.quantile(0.05)} to {result.quantile(0.95)} calls",
        "Mean winners": mean("mean_winners"),
        "Chance of a tie": share("tie_probability"),
    }
    last = variant_of(result.variant).balls
    return shown | {f"Won within {calls} calls": share("cdf", min(calls, last)) for calls in within}


def player_figures(player: PlayerOdds) -> dict[str, str]:
    sole = chance(player.sole_win) if player.sole_win > _LEAST_SOLE_WIN else "under 1 in 1e+12"
    return {
        f"Holding {player.held:,}: any win": chance(player.any_win),
        f"Holding {player.held:,}: sole win": sole,
        f"Holding {player.held:,}: prize share": chance(player.expected_share),
    }


def span(result: Result) -> tuple[int, int]:
    """The calls that a picture shows."""
    return result.quantile(0.001), result.quantile(0.999)


def text(result: Result, rows: Sequence[Sequence[str]]) -> str:
    bars = histogram(result.pmf.tolist(), *span(result))
    return f"{heading(result)}\n\n{aligned(rows)}\n\n{bars}"


def beside_exact(run: Simulation, exact: Odds | None, within: Sequence[int]) -> str:
    rows = [["", "Estimate (95% margin)"], *map(list, figures(run, within).items())]
    if exact:
        beside = ["Exact, for random cards", *figures(exact, within).values()]
        rows = [[*row, figure] for row, figure in zip(rows, beside, strict=True)]
    return text(run, rows)


def by_size(results: Sequence[Odds | Estimate], shown: Sequence[dict[str, str]]) -> str:
    """The figures of each number of cards and balls: in full for one, and else in a row each."""
    if len(results) == 1:
        return text(results[0], [*shown[0].items()])
    cards = _cards(results[0], 0).removeprefix("0 ")
    sizes = {"Cards": [f"{result.cards:,}" for result in results]}
    if len({result.variant for result in results}) > 1:
        sizes["Balls"] = [str(variant_of(result.variant).balls) for result in results]
        cards = cards.replace(f" of {sizes['Balls'][0]}", "")
    names = [name for name in shown[0] if name not in ("Standard deviation", "90% of games")]
    columns = sizes | {name: [each[name] for each in shown] for name in names}
    roughest = max(results, key=lambda result: getattr(result, "precision", 0))
    parts = [_heading(roughest, cards), headed([*columns], [*zip(*columns.values(), strict=True)])]
    if not roughest.is_exact and any(result.is_exact for result in results):
        parts.append("The row without margins is exact.")
    return "\n\n".join(parts)
