"""This build against an earlier release, which is loaded beside it.

pip install --no-deps --target /some/folder git+URL@RELEASE
BINGO_RELEASED=/some/folder python benchmarks/run.py released
"""

import importlib.util
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType

import numpy as np

import bingo_fast as bf
from measure import at_least, bests, check, row, table

CLUB = Path(__file__).parent.parent / "tests/data/programmes/club.toml"
# A ratio may be this far below 1 by noise alone.
NO_SLOWER = 0.93


def _load(folder: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location("earlier", f"{folder}/bingo_fast/__init__.py")
    sys.modules["earlier"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _win_calls(package: ModuleType) -> Callable:
    ask = partial(package.CardSet.random(1000, seed=1).win_calls, bf.draw(7, range(40_000)))
    return partial(ask, threads=1) if package is bf else ask


def _games(count: int, games: int, pattern: str, variant: str, is_fresh: bool) -> Callable:
    def work(package: ModuleType) -> Callable:
        cards = count if is_fresh else package.CardSet.random(count, seed=1, variant=variant)
        options = {"pattern": pattern, "variant": variant, "seed": 1, "threads": 1}
        return lambda: package.simulate(cards, games, **options).counts

    return work


def _season(package: ModuleType) -> Callable:
    """Each release plays other seasons, so only the thousands must agree."""
    club = package.Programme.read(CLUB)
    return lambda: round(club.season(seed=1, threads=1).mean_payout, -3)


def _nights(package: ModuleType) -> Callable:
    night = package.Programme.read(CLUB.with_name("friday.toml"))
    cards = package.CardSet.random(200, seed=1)
    return lambda: night.simulate(cards, 500_000, seed=1, threads=1).mean_payout


# Each work, what makes it for a package, and the least ratio that we expect.
WORKS = [
    ("`win_calls`, 40,000 draws and 1,000 cards", _win_calls, 2),
    ("600 new tickets", _games(600, 4096, "line", "90", True), 1.3),
    ("28 new cards of 4x4 of 32", _games(28, 300_000, "line", "4x4 of 32", True), 1.3),
    ("100 new cards", _games(100, 300_000, "line", "75", True), NO_SLOWER),
    ("`season` of club.toml", _season, NO_SLOWER),
    ("Nights of friday.toml, 200 cards", _nights, NO_SLOWER),
    *(
        (f"{pattern}, {count:,} cards", _games(count, games, pattern, "75", False), NO_SLOWER)
        for pattern in ("line", "blackout")
        for count, games in ((100, 3 * 10**6), (1000, 2 * 10**6), (10_000, 10**6), (10**5, 200_000))
    ),
]


def released() -> None:
    if not (folder := os.environ.get("BINGO_RELEASED")):
        return
    earlier = _load(folder)
    table(f"Against release {earlier.__version__}, one thread", "Work", "Times as fast")
    for name, work, least in WORKS:
        ours, theirs = work(bf), work(earlier)
        check(np.array_equal(ours(), theirs()), name)
        now, before = bests(ours, theirs, rounds=7)
        row(name, at_least(before / now, least))
