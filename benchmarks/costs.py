"""The costs by which rust/core/src/engine/plan.rs chooses a path, as this machine has them."""

from collections.abc import Callable
from math import comb

from bingo_fast import _core
from measure import medians, rates, row, table

FEW, MANY = 1_000, 100_000
LINE_STEPS = 116
"""What the plan counts for a card: `Program::instructions` of a line, and `RACE`."""
LINE_KEYS = 15**5 + 15**4 + 4 * comb(15, 5) + comb(15, 4)
"""For rows, lines through the centre, and columns."""


def cards_of(count: int) -> _core.Cards:
    return _core.Cards.random(count, 1, "75")


def shapes_of(pattern: str, variant: str = "75") -> _core.Shapes:
    return _core.shapes_for(pattern, variant)


def on_path(path: str, count: int, pattern: str) -> _core.FirstWins:
    return _core.FirstWins.on_path(cards_of(count), shapes_of(pattern), path)


def nanoseconds(*engines: _core.FirstWins) -> list[float]:
    """For a game on each engine."""

    def player(engine: _core.FirstWins) -> Callable[[int], object]:
        return lambda games: engine.play(1, 0, games, 1, False)

    return [1e9 / rate for rate in rates(*map(player, engines), duration=0.2, rounds=3)]


def set_up(path: str, pattern: str) -> tuple[float, float]:
    """The nanoseconds to build a path's tables: once, and more for each card."""
    shapes, sets = shapes_of(pattern), map(cards_of, (FEW, MANY))
    few, many = medians(*(lambda c=c: _core.FirstWins.on_path(c, shapes, path) for c in sets))
    each = (many - few) / (MANY - FEW)
    return 1e9 * (few - FEW * each), 1e9 * each


def costs() -> None:
    table(f"The plan's costs with {_core.cpu_levels()[0]}", "Constant", "For", "Nanoseconds")

    def show(constant: str, unit: str, cost: float) -> None:
        row(constant, unit, f"{cost:,.0f}" if cost > 100 else f"{cost:.2g}")

    one, few = nanoseconds(*(on_path("lanes", count, "line") for count in (1, FEW)))
    card = (few - one) / (FEW - 1)
    draw = nanoseconds(on_path("lanes", 64, "line"))[0] - 64 * card
    show("DRAW", "a game", draw)
    show("INSTRUCTION", "a step of one card", card / LINE_STEPS)
    lanes, sieve = nanoseconds(*(on_path(path, 1, "blackout") for path in ("lanes", "sieve")))
    show("SIEVE_GAME", "a game", sieve - lanes)
    bisected, more = nanoseconds(*(on_path("bisection", count, "line") for count in (1, 200)))
    show("BISECTION_GAME, less CALLS", "a game", bisected - draw)
    show("BISECTION_CARD and half the kernel", "a card", (more - bisected) / 199)
    for constant, variant in (("DEAL_CARD", "75"), ("DEAL_TICKET", "90")):
        (new,) = nanoseconds(_core.FirstWins(FEW, shapes_of("line", variant), 1))
        show(constant, "a new card", new / FEW - card)
    (new,) = nanoseconds(_core.FirstWins(FEW, shapes_of("line", "5x5 of 75 free"), 1))
    show("DEAL_POOLED_CELL", "a cell of a new card", (new / FEW - card) / 24)
    (lookup,) = nanoseconds(on_path("lookup", MANY, "line"))
    show("LOOKUP_GAME, _PROBE and _WINNER", "a game, in all", lookup)
    once, each = set_up("pairs", "blackout")
    show("PAIRS", "a run", once)
    show("PAIRS_CARD", "a card", each)
    once, each = set_up("lookup", "line")
    show("INDEX_KEY", "a key", once / LINE_KEYS)
    show("INDEX_SHAPE", "a shape of a card", each / 12)
