"""The speed of everything but `simulate`, and the cost of importing and of memory."""

import compileall
import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np

import baselines
import bingo_fast as bf
import numba_peer
from measure import at_least, check, expect, medians, row, seconds, table, times


def python() -> None:
    table("Against plain Python", "Work", "Times as fast")
    cards, balls = bf.CardSet.random(1000, seed=1), bf.draw(1).tolist()
    ours, plain, transcripts = [], [], set()
    for _ in range(21):
        sim, lists = bf.BingoSim(1000), [baselines.PlainCard(card.card) for card in cards]
        for card in cards:
            sim.add_card(card)
        ours.append(seconds(lambda s=sim: transcripts.add(s.simulate(balls))))
        plain.append(seconds(lambda c=lists: transcripts.add(baselines.plain_simulate(c, balls))))
    check(len(transcripts) == 1, "BingoSim")
    ask = [lambda group=group: [c.min_to_win() for c in group] for group in (sim.cards, lists)]
    check(ask[0]() == ask[1](), "min_to_win")
    fast, slow = medians(*ask, rounds=101)
    row("`BingoCard.min_to_win`", at_least(slow / fast, 20))
    ratio = statistics.median(plain) / statistics.median(ours)
    row("`BingoSim.simulate`, 1,000 cards", at_least(ratio, 20))
    few = cards[:10]
    fast, slow = medians(
        lambda: bf.simulate(few, 1, seed=1),
        lambda: baselines.plain_simulate([baselines.PlainCard(c.card) for c in few], balls),
        rounds=1001,
    )
    row(f"`simulate`, one game of 10 cards ({fast * 1e6:.0f} µs)", times(slow / fast))


def numpy() -> None:
    table("Against NumPy, 100,000 cards", "Work", "Times as fast")
    cards, draw = bf.CardSet.random(100_000, seed=1), bf.draw(1)
    cells = baselines.grids(cards.numbers)
    for name, balls in (("win_calls", draw), ("min_to_win", draw[:30])):
        ours = partial(getattr(cards, name), balls)
        theirs = partial(getattr(baselines, f"numpy_{name}"), cells, balls)
        check(np.array_equal(ours(), theirs()), name)
        fast, slow = medians(ours, theirs, rounds=31)
        row(f"`{name}`", at_least(slow / fast, 10))
    check(bool(cards.audit() and bf.CardSet(numba_peer.deal(100_000, 1)).audit()), "a dealer")
    fast, slow = medians(
        lambda: bf.CardSet.random(100_000), lambda: numba_peer.deal(100_000, 1), rounds=31
    )
    row("`CardSet.random`", at_least(slow / fast, 5))


def _child(code: str) -> list[float]:
    return [float(word) for word in subprocess.check_output([sys.executable, "-c", code]).split()]


_IMPORT = """
from time import perf_counter as now
start = now()
import numpy
middle = now()
import bingo_fast
print(middle - start, now() - middle)
"""
_MEMORY = """
import re, bingo_fast as bf
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
before = peak()
bf.simulate(bf.CardSet.random(10**6, seed=1), {games}, pattern={pattern!r}, threads=2).shares
print((peak() - before) * 1024 / 10**6)
"""


def footprint() -> None:
    compileall.compile_dir(Path(bf.__file__).parent, quiet=1)  # As pip does when it installs.
    table("Footprint", "Measure", "Figure")
    share = statistics.median(ours / base for base, ours in (_child(_IMPORT) for _ in range(21)))
    row("`import bingo_fast`, added to NumPy's", expect(share < 0.3, f"{share:.0%}", "under 30%"))
    if sys.platform != "linux":
        return row("Peak memory", "measured only on Linux")
    for pattern, fewer in (("line", 10**6), ("blackout", 50_000)):
        for games in (fewer, 10 * fewer):
            [size] = _child(_MEMORY.format(games=games, pattern=pattern))
            work = f"Peak memory, a million cards, two threads, {games:,} {pattern} games"
            row(work, expect(size < 300, f"{size:.0f} bytes a card", "under 300"))
