"""The speed of exact odds."""

import bingo_fast as bf
from measure import at_least, at_most, check, medians, row, table, times

# The core keeps its work on four patterns. These tiny ones take their places in microseconds.
_OTHERS = [bf.Pattern.named("line", variant=f"3x3 of {balls}") for balls in range(10, 18)]
HALLS = range(20, 1001, 20)


def forget_odds() -> None:
    """The next call of `odds` will be a first."""
    for pattern in _OTHERS:
        bf.odds(1, pattern=pattern)


def first_odds(cards: int, pattern: str = "line") -> bf.Odds:
    forget_odds()
    return bf.odds(cards, pattern=pattern)


def _halls() -> list[float]:
    forget_odds()
    return [bf.odds(cards).mean_calls for cards in HALLS]


def odds() -> None:
    table("Exact odds", "Work", "Time", "Ratio")
    check(abs(bf.odds(1000).mean_calls - 10.82005093) < 1e-8, "odds")
    cards = bf.CardSet.random(1000, seed=1)
    simulated, first, few, most, winners, halls = medians(
        lambda: bf.simulate(cards, 10**6, seed=1, threads=1),
        lambda: first_odds(1000),
        lambda: first_odds(10),
        lambda: first_odds(10**7),
        lambda: first_odds(10_000).winners_pmf,
        _halls,
        rounds=9,
    )
    ms = "{:.0f} ms".format
    row(
        "A first `odds(1000)` against simulating a million games",
        ms(first * 1e3),
        at_most(first / simulated, 1),
    )
    row("10 million cards against 10", ms(most * 1e3), times(most / few))
    row(
        "A first `winners_pmf` of 10,000 cards against a first `odds(1000)`",
        ms(winners * 1e3),
        at_most(winners / first, 10),
    )
    row(
        f"{len(HALLS)} sizes of hall, times as fast as so many first calls",
        ms(halls * 1e3),
        at_least(len(HALLS) * first / halls, 3),
    )
