"""This build against an earlier release, which is loaded beside it.

pip install --no-deps --target /some/folder git+URL@RELEASE
BINGO_RELEASED=/some/folder python benchmarks/run.py released
"""

import importlib.util
import os
import sys
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from types import ModuleType

import numpy as np

import bingo_fast as bf
from bingo_fast import _core
from exact import HALLS, forget_odds
from measure import at_least, bests, check, row, table

CLUB = Path(__file__).parent.parent / "tests/data/programmes/club.toml"
# A ratio may be this far below 1 by noise alone.
NO_SLOWER = 0.93
# Its name, what makes it for a package, and the least ratio that we expect.
Work = tuple[str, Callable, float]


def _load(folder: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location("earlier", f"{folder}/bingo_fast/__init__.py")
    sys.modules["earlier"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _win_calls(package: ModuleType) -> Callable:
    cards = package.CardSet.random(1000, seed=1)
    return partial(cards.win_calls, bf.draw(7, range(40_000)), threads=1)


def _halls(package: ModuleType) -> Callable:
    def work() -> list[float]:
        forget_odds()
        return [round(package.odds(cards).mean_calls, 8) for cards in HALLS]

    return work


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


def _fixed(count: int, games: int, pattern: str, least: float, variant: str = "75") -> Work:
    of = "" if variant == "75" else f" of `{variant}`"
    return f"{pattern}, {count:,} cards{of}", _games(count, games, pattern, variant, False), least


def _new(count: int, games: int, variant: str, least: float) -> Work:
    return f"{count} new cards of `{variant}`", _games(count, games, "line", variant, True), least


def _small_halls(least: float) -> list[Work]:
    sizes = product(("line", "blackout"), (10, 30, 100))
    halls = [_fixed(count, 3 * 10**6, pattern, least) for pattern, count in sizes]
    return [*halls, _fixed(300, 2 * 10**6, "line", NO_SLOWER)]


WORKS = [
    *_small_halls(1.4),
    *(
        _fixed(count, games, pattern, NO_SLOWER)
        for pattern in ("line", "blackout")
        for count, games in ((1000, 2 * 10**6), (10_000, 10**6), (10**5, 200_000))
    ),
    _fixed(10**5, 200_000, "line", 3, "75-no-free"),
    _fixed(10**5, 200_000, "line", 3, "80"),
    _fixed(10**5, 200_000, "corners", 3),
    _fixed(10**5, 200_000, "line-or-corners", 3),
    _new(28, 300_000, "4x4 of 32", 1.5),
    _new(100, 100_000, "5x5 of 75 free", 1.5),
    _new(100, 300_000, "75", NO_SLOWER),
    _new(600, 4096, "90", NO_SLOWER),
    ("`odds` for 50 sizes of hall", _halls, 3),
    ("`win_calls`, 40,000 draws and 1,000 cards", _win_calls, NO_SLOWER),
    ("`season` of club.toml", _season, NO_SLOWER),
    ("Nights of friday.toml, 200 cards", _nights, NO_SLOWER),
]


def _compare(earlier: ModuleType, works: list[Work], level: str = "") -> None:
    for name, work, least in works:
        ours, theirs = work(bf), work(earlier)
        check(np.array_equal(ours(), theirs()), name)
        now, before = bests(ours, theirs, rounds=7)
        row(name + level, at_least(before / now, least))


def released() -> None:
    if not (folder := os.environ.get("BINGO_RELEASED")):
        return
    earlier = _load(folder)
    table(f"Against release {earlier.__version__}, one thread", "Work", "Times as fast")
    _compare(earlier, WORKS)
    levels = _core.cpu_levels()
    if "avx2" in levels[1:]:
        for core in (_core, earlier._core):
            core.use_cpu_level("avx2")
        _compare(earlier, _small_halls(1.25), ", with AVX2")
        _core.use_cpu_level(levels[0])
