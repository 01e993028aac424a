"""The time to an answer that is good to 1%."""

from functools import partial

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
