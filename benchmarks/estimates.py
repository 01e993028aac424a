"""The time to an answer that is good to 1%."""

from functools import partial

import numpy as np

import bingo_fast as bf
from measure import at_most, check, medians, rates, row, table
from simulation import contenders

# The call by which a win is rare, and still of interest.
RARE = {"line": 4, "blackout": 40}


def _duration(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds > 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{seconds:.2g} s" if seconds < 10 else f"{seconds:.0f} s"


def estimates() -> None:
    columns = "Fixed", "Random", "Against 3 million games, fixed", "Random"
    table("Every chance to 1%", "Variant", "Pattern", "Cards", *columns)
    for variant in ("75", "90"):
        for pattern in RARE:
            for count in (600, 6000):
                cards = bf.CardSet.random(count, seed=1, variant=variant)
                options = {"pattern": pattern, "variant": variant, "seed": 1, "threads": 1}
                works = [partial(bf.estimate, hall, **options) for hall in (cards, count)]
                plain = partial(bf.simulate, cards, 3_000_000, **options)
                length = plain().mean_calls
                check(all(abs(work().mean_calls / length - 1) < 0.01 for work in works), "estimate")
                *ours, played = medians(*works, plain)
                times = (f"{took * 1e3:.0f} ms" for took in ours)
                row(variant, pattern, f"{count:,}", *times, *(at_most(t / played, 1) for t in ours))

    table("One rare chance to 1%, 600 fixed cards", "Chance", "`estimate`", "Numba would need")
    cards = bf.CardSet.random(600, seed=1)
    for pattern, call in RARE.items():
        ours = partial(bf.estimate, cards, pattern=pattern, seed=1, threads=1)
        chance = ours().cdf[call]
        check(abs(chance / bf.odds(600, pattern=pattern).cdf[call] - 1) < 0.05, "estimate")
        games = (1.96 / 0.01) ** 2 * (1 - chance) / chance
        rate = max(rates(*contenders(pattern, 600, is_fresh=False)[1], rounds=3))
        [took] = medians(ours)
        work = f"A {pattern} within {call} calls, 1 in {float(f'{1 / chance:.2g}'):,.0f}"
        row(work, f"{took * 1e3:.0f} ms", _duration(games / rate))


def _near_equal(count: int) -> bf.CardSet:
    """Cards that differ in their last column alone."""
    numbers = np.array(bf.CardSet.random(count, seed=1).numbers)
    numbers[:, :19] = numbers[0, :19]
    return bf.CardSet(numbers)


def hard_estimates() -> None:
    table("Estimates of hard sets", "Pattern", "Cards", "Time", "Against", "Its time", "Ratio")
    few, many = (bf.CardSet.random(count, seed=1, variant=90) for count in (30_000, 300_000))
    for pattern in RARE:
        for name, cards, other_name, other, most in (
            ("300,000 tickets", many, "30,000", few, 12),
            ("6,000 near-equal", _near_equal(6000), "random", bf.CardSet.random(6000, seed=1), 100),
        ):
            work = partial(bf.estimate, pattern=pattern, seed=1, threads=1)
            ours, theirs = medians(partial(work, cards), partial(work, other))
            ratio = at_most(ours / theirs, most)
            row(pattern, name, _duration(ours), other_name, _duration(theirs), ratio)
