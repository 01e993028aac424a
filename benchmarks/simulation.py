"""The speed of `simulate`."""

import statistics
from collections.abc import Callable
from functools import partial

import distributed
import numpy as np

import bingo_fast as bf
import numba_peer
from bingo_fast import _core
from measure import at_least, at_most, check, games_for, medians, rates, row, table, times

# Cards, whether they are new in every game, and the target and goal with 512-bit vectors.
HALLS = [
    (1, False, 6, 12),
    (100, False, 20, 40),
    (1000, False, 25, 50),
    (10_000, False, 80, 200),
    (100_000, False, 250, 1000),
    (100, True, 8, 20),
]
SHARE_OF_TARGET = {"avx512": 1, "avx2": 0.5}


def player(cards: bf.CardSet | int, threads: int = 1, **options: object) -> Callable:
    return partial(bf.simulate, cards, seed=1, threads=threads, **options)


def contenders(count: int, is_fresh: bool) -> tuple[Callable, list[Callable]]:
    """Our player and the yardstick's, once all have shown the same length of game and winners."""
    numbers = numba_peer.deal(count, 1)
    ours = player(count if is_fresh else bf.CardSet(numbers))
    theirs = [numba_peer.fresh_runner(count)] if is_fresh else numba_peer.runners(numbers)
    run, truth = ours(200_000), bf.odds(count)
    check(abs(run.mean_calls - truth.mean_calls) < 0.2, "bingo_fast")
    for play in theirs:
        games = games_for(play, 0.5)
        calls, wins = play(games)
        error = 5 * (1 / games + 1 / run.games) ** 0.5
        check(abs(calls @ np.arange(76) / games - run.mean_calls) < error * run.std_calls, "Numba")
        check(abs(wins.sum() / games - run.mean_winners) < error * run.mean_winners, "Numba")
    return ours, theirs


def on_level(level: str, play: Callable, games: int) -> bf.Simulation:
    _core.use_cpu_level(level)
    try:
        return play(games)
    finally:
        _core.use_cpu_level(_core.cpu_levels()[0])


def yardstick() -> None:
    best, *others = levels = _core.cpu_levels()
    table("Against Numba, one thread", "Work", "Games a second", best, "Target", "Goal", *others)
    for count, is_fresh, target, goal in HALLS:
        ours, theirs = contenders(count, is_fresh)
        players = [partial(on_level, level, ours) for level in levels]
        check(all(play(20_000) == ours(20_000) for play in players), "a CPU level")
        speeds = rates(*players, *theirs)
        ratios = [speed / max(speeds[len(levels) :]) for speed in speeds[: len(levels)]]
        judged = [
            at_least(ratio, target * SHARE_OF_TARGET.get(level, 0.25))
            for ratio, level in zip(ratios, levels, strict=True)
        ]
        lower = (ratio + ", MISSED" * ("MISSED" in verdict) for ratio, verdict in judged[1:])
        work = f"{count:,} {'new' if is_fresh else 'fixed'} card{'s' * (count > 1)}"
        row(work, f"{speeds[0] / 1e6:.1f} million", *judged[0], f"{goal:,}x", *lower)


def kernel() -> None:
    table("The line kernel", "Level", "64-byte min/max steps a second", "The kernel's share")
    for level in _core.cpu_levels():
        pairs = [on_level(level, lambda _: _core.min_max_rate(), 0) for _ in range(300)]
        bare, used = (statistics.median(column) for column in zip(*pairs, strict=True))
        row(level, f"{bare / 1e9:.1f} billion", f"{used / bare:.0%}")


def patterns() -> None:
    table("Patterns at 1,000 cards", "Pattern", "Time against the line's", "Target")
    cards = bf.CardSet.random(1000, seed=1)
    for name in _core.Shapes.names("75")[1:-1]:
        play = player(cards, pattern=name)
        calls = cards.win_calls([bf.draw(1, game) for game in range(100)], pattern=name)
        check(np.array_equal(play(100, keep_games=True).game_calls, calls.min(axis=1)), name)
        line, other = rates(player(cards), play, duration=0.1)
        row(name, *at_most(line / other, 4))


def threads() -> None:
    table("More cores", "Work", "Ratio", "Target")
    for count in (100, 1000, 100_000):
        cards = bf.CardSet.random(count, seed=1)
        check(player(cards, 2)(10**6) == player(cards)(10**6), "two threads")
        one, two = rates(player(cards), player(cards, 2), rounds=15)
        row(f"Two threads against one, {count:,} cards", *at_least(two / one, 1.8))


def cluster() -> None:
    table("Dask", "Work", "Ratio", "Target")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    cards = bf.CardSet.random(1000, seed=1)
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as local,
        local.get_client() as client,
    ):
        here, away = player(cards, 2), player(cards, executor=client.get_executor())
        check(here(10**7) == away(10**7), "Dask")
        games = games_for(here, 10)
        near, far = medians(lambda: here(games), lambda: away(games), rounds=7)
    row(f"Two workers against two threads, a run of {near:.0f} s", *at_least(near / far, 0.85))


def odds() -> None:
    table("Exact odds", "Work", "Time", "Ratio", "Target")
    check(abs(bf.odds(1000).mean_calls - 10.82005093) < 1e-8, "odds")
    million = partial(player(bf.CardSet.random(1000, seed=1)), 10**6)
    # Nothing is cached between calls, so each is a first.
    simulated, first, few, most, winners = medians(
        million,
        *(partial(bf.odds, cards) for cards in (1000, 10, 10**7)),
        lambda: bf.odds(10_000).winners_pmf,
        rounds=9,
    )
    ms = "{:.0f} ms".format
    row(
        "`odds(1000)` against simulating a million games",
        ms(first * 1e3),
        *at_most(first / simulated, 1),
    )
    row("10 million cards against 10", ms(most * 1e3), times(most / few), "flat")
    row(
        "`winners_pmf` of 10,000 cards against `odds(1000)`",
        ms(winners * 1e3),
        *at_most(winners / first, 10),
    )
