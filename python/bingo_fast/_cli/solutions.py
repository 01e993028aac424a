"""What `Programme.solve` finds, in words and as data."""

import math
from collections.abc import Sequence
from typing import Any

import bingo_fast as bf

from .._base.text import printable
from .._report.figures import money
from .._report.parts import Facts
from .._report.solutions import FORMS, Solutions, solutions_part


def _solve(season: bf.Season, unknown: Any, profit: float, threads: int | None) -> Any:
    settings: dict[str, Any] = {"nights": season.nights, "seed": season.seed}
    return season.programme.solve(unknown, profit=profit, threads=threads, **settings)


def solved(season: bf.Season, target: float, threads: int | None) -> Solutions:
    return {unknown: _solve(season, unknown, target, threads) for unknown in FORMS}


def part(
    seasons: Sequence[bf.Season], names: Sequence[str], found: Sequence[Solutions], target: float
) -> Facts:
    """A column for each season, under its name."""
    packs = {it.programme.packs[0].name if it.programme.packs else "Card" for it in seasons}
    pack = printable(packs.pop()) if len(packs) == 1 else "first pack"
    return solutions_part(found, names, pack, target)


def data(found: Solutions, target: float) -> dict[str, Any]:
    """JSON has no infinity."""
    intervals = {
        unknown: None
        if it is None
        else [end if math.isfinite(end) else None for end in it.interval]
        for unknown, it in found.items()
    }
    return {"target": target, "solutions": found, "solution_intervals": intervals}


def break_even(season: bf.Season, unknown: str, threads: int | None, file: str | None) -> str:
    """A sentence about the players or the price."""
    start = f"Break-even for {file}:" if file else "Break-even:"
    start += " the season" if season.nights > 1 else " the night"
    if (value := _solve(season, unknown, 0, threads)) is None:
        however = "at any price" if unknown == "price" else "even with far more players"
        return f"{start} loses money {however}."
    low, high = map(FORMS[unknown], value.interval)
    margin = f" ({low} to {high})" if low != high else ""
    if unknown == "price":
        return f"{start} breaks even at a price of about {money(value)}{margin}."
    return f"{start} breaks even at about {value:,} players{margin}, and with more."
