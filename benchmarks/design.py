"""Designed sets: their ties, length and fairness on new draws, and the time to make them."""

import time

import numpy as np

import bingo_fast as bf
from measure import check, row, table, times

SETS = [
    *(("line", count) for count in (30, 100, 300, 1000, 10_000)),
    *(("blackout", 30), ("blackout", 200), ("corners", 200)),
]
# Shares are judged only in small sets, where each card can win this often: an error of 0.4%.
SMALL, WINS = 100, 60_000


def designed() -> None:
    columns = "Ties", "Against random", "Length against random", "Least fair share", "Time"
    table("Designed sets", "Pattern", "Cards", *columns)
    took = {}
    for pattern, count in SETS:
        start = time.perf_counter()
        cards = bf.CardSet.design(count, pattern=pattern, seed=1, progress=False)
        took[pattern, count] = time.perf_counter() - start
        audit = cards.audit(pattern=pattern)
        check(not audit.duplicates and not audit.twins, "design")
        games = WINS * count if count <= SMALL else 1_000_000
        run = bf.simulate(cards, games, pattern=pattern, seed=2, progress=False)
        usual = bf.odds(count, pattern=pattern)
        assert run.shares is not None
        row(
            pattern,
            f"{count:,}",
            f"{run.tie_probability:.1%}",
            f"{run.tie_probability / usual.tie_probability:.2f}",
            f"{run.mean_calls / usual.mean_calls:.2f}",
            f"{np.abs(run.shares * count - 1).max():.1%} off" if count <= SMALL else "",
            f"{took[pattern, count]:.1f} s",
        )
    growth = times(took["line", 10_000] / took["line", 1000])
    print(f"\n10,000 line cards take {growth} as long as 1,000.")
