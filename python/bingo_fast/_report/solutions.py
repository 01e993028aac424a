"""What `Programme.solve` finds for a season that was played, in words and as data."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from .._errors import BingoError
from .figures import Ranged, money, percent
from .parts import Cell, Facts, Notes, Part

_UNKNOWNS = ("players", "price", "prizes")
_NONE = {"players": "no crowd will do", "price": "no price will do", "prizes": "no scale will do"}


class Solver(NamedTuple):
    season: Any
    """A `Season`. Its nights and its seed are those of the search."""
    pack: str | None = None
    threads: int | None = None

    def solve(self, unknown: str, profit: float) -> Any:
        """A number with its `interval`, or None, or the error of a search that had to stop."""
        season, pack = self.season, self.pack if unknown == "price" else None
        settings = {"nights": season.nights, "seed": season.seed, "threads": self.threads}
        try:
            return season.programme.solve(unknown, profit=profit, pack=pack, **settings)
        except BingoError as error:
            return error

    def form(self, unknown: str) -> Callable[[float], str]:
        if unknown == "price":
            return partial(money, currency=self.season.programme.currency)
        return percent if unknown == "prizes" else _players

    @property
    def pack_name(self) -> str:
        with_cards = (pack.name for pack in self.season.programme.packs if pack.cards)
        return self.pack or next(with_cards, "card")

    def break_even(self, unknown: str = "players", name: str = "") -> str:
        """A sentence about the players or the price. The `name` tells several apart."""
        start = f"Break-even for {name}:" if name else "Break-even:"
        it = "the season" if self.season.nights > 1 else "the night"
        value, form = self.solve(unknown, 0), self.form(unknown)
        if isinstance(value, BingoError):
            return f"{start} {value.cause}."
        if value is None:
            however = "at any price" if unknown == "price" else "even with the largest crowd"
            return f"{start} {it} loses money {however}."
        low, high = map(form, value.interval)
        margin = f" ({low} to {high})" if low != high else ""
        if unknown == "players":
            players = "player" if value == 1 else "players"
            return f"{start} {it} breaks even at about {value:,} {players}{margin}, and with more."
        if value == 0:
            return f"{start} {it} breaks even whatever the {self.pack_name} costs."
        return f"{start} {it} breaks even at a price of about {form(value)}{margin}."


def _players(count: float) -> str:
    return f"{count:,.0f}" if math.isfinite(count) else "no limit"


class Target:
    """The ways in which one season could make a profit."""

    def __init__(self, solver: Solver, profit: float) -> None:
        self.solver, self.profit = solver, profit
        self.is_met: bool = solver.season.mean_profit >= profit
        self._found = {unknown: solver.solve(unknown, profit) for unknown in _UNKNOWNS}

    def sentence(self, name: str) -> str:
        season, amount = self.solver.season, self.solver.form("price")
        start = f"Target for {name}" if name else "Target"
        low, high = season.interval("mean_profit")
        verdict = "is already met" if self.is_met else "is not met"
        doubt = ", but only within the margin" if low < self.profit <= high and low < high else ""
        return f"{start}: a mean profit of {amount(self.profit)} {verdict}{doubt}."

    def cell(self, unknown: str) -> Cell:
        value = self._found[unknown]
        if isinstance(value, BingoError):
            return value.cause
        if value is None:
            return "any scale" if unknown == "prizes" and self.is_met else _NONE[unknown]
        if unknown == "price" and value == 0:
            return "any price"
        return Ranged(value, value.interval, self.solver.form(unknown))

    def to_dict(self) -> dict[str, Any]:
        """JSON has no infinity."""
        values = {
            key: None if isinstance(it, BingoError) else it for key, it in self._found.items()
        }
        intervals = {
            key: None
            if it is None
            else [end if math.isfinite(end) else None for end in it.interval]
            for key, it in values.items()
        }
        return {"target": self.profit, "solutions": values, "solution_intervals": intervals}


def target_parts(targets: Sequence[Target], names: Sequence[str]) -> list[Part]:
    """A sentence and a column for each. One alone needs no name."""
    packs = {target.solver.pack_name for target in targets}
    labels = {
        "players": "Players on every night, at least",
        "price": f"Or the {packs.pop() if len(packs) == 1 else 'pack'} priced at",
        "prizes": "Or the fixed prizes scaled to",
    }
    names = names if len(targets) > 1 else [""]
    rows = [[label, *(it.cell(unknown) for it in targets)] for unknown, label in labels.items()]
    is_met = all(target.is_met for target in targets)
    title = "It stays met with any one of these" if is_met else "To meet it, change one of these"
    sentences = [target.sentence(name) for target, name in zip(targets, names, strict=True)]
    return [Notes(sentences), Facts(rows, ["", *names] if len(targets) > 1 else (), title)]
