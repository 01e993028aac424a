"""The speed of `simulate`."""

import statistics
from collections.abc import Callable
from functools import partial

import distributed
import numpy as np

import bingo_fast as bf
import numba_peer
from bingo_fast import _core
from measure import (
    at_least,
    at_most,
    check,
    games_for,
    medians,
    per_second,
    rates,
    row,
    seconds,
    table,
    times,
)

# The pattern, the cards, whether they are new in every game, and the least ratio that we expect.
# For lines that is with 512-bit vectors, and narrower ones must reach their share of it.
HALLS = [
    ("line", 1, False, 6),
    ("line", 100, False, 20),
    ("line", 1000, False, 25),
    ("line", 10_000, False, 80),
    ("line", 100_000, False, 250),
    ("line", 100, True, 8),
    ("blackout", 1, False, 1),
    ("blackout", 100, False, 1),
    ("blackout", 1000, False, 8),
    ("blackout", 10_000, False, 6),
    ("blackout", 100_000, False, 6),
]
SHARES = {"line": {"avx512": 1, "avx2": 0.5}, "blackout": {"avx512": 1, "avx2": 1}}


def player(cards: bf.CardSet | int, threads: int = 1, **options: object) -> Callable:
    return partial(bf.simulate, cards, seed=1, threads=threads, **options)


def contenders(pattern: str, count: int, is_fresh: bool) -> tuple[Callable, list[Callable]]:
    """Our player and the yardstick's, once all have shown the same length of game and winners."""
    numbers = numba_peer.deal(count, 1)
    ours = player(count if is_fresh else bf.CardSet(numbers), pattern=pattern)
    theirs = [numba_peer.fresh_runner(count)] if is_fresh else numba_peer.runners(numbers)
    theirs = [numba_peer.blackout_runner(numbers)] if pattern == "blackout" else theirs
    run, truth = ours(200_000), bf.odds(count, pattern=pattern)
    check(abs(run.mean_calls - truth.mean_calls) < 0.2, "bingo_fast")
    for play in theirs:
        games = games_for(play, 0.3)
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
    levels = _core.cpu_levels()
    table("Against Numba, one thread", "Pattern", "Cards", "Games a second", *levels)
    for pattern, count, is_fresh, least in HALLS:
        ours, theirs = contenders(pattern, count, is_fresh)
        players = [partial(on_level, level, ours) for level in levels]
        check(all(play(20_000) == ours(20_000) for play in players), "a CPU level")
        speeds = rates(*players, *theirs, rounds=3)
        ratios = (
            at_least(speed / max(speeds[len(levels) :]), least * SHARES[pattern].get(level, 0.25))
            for speed, level in zip(speeds, levels, strict=False)
        )
        row(pattern, f"{count:,}{' new' * is_fresh}", per_second(speeds[0]), *ratios)


def kernel() -> None:
    columns = "Line kernel, of the min/max rate", "Blackout sieve, of the load rate"
    table("Shares of what the CPU can do", "Level", *columns)
    for level in _core.cpu_levels():
        pairs = [on_level(level, lambda _: _core.kernel_shares(), 0) for _ in range(300)]
        row(level, *(f"{statistics.median(shares):.0%}" for shares in zip(*pairs, strict=True)))


def variants() -> None:
    table("90-ball against 75-ball", "Work", "90-ball", "Time against 75-ball's")
    for count in (1000, 10_000, 100_000):
        sets = (bf.CardSet.random(count, seed=1, variant=variant) for variant in (90, 75))
        house, blackout = rates(
            *(player(cards, pattern="blackout") for cards in sets), duration=0.3, rounds=21
        )
        work = f"Full house against blackout, {count:,} cards"
        row(work, f"{per_second(house)} games a second", at_most(blackout / house, 1))
    deals = (partial(bf.CardSet.random, 120_000, seed=1, variant=variant) for variant in (90, 75))
    tickets, cards = medians(*deals, rounds=31)
    row(
        "`CardSet.random`",
        f"{per_second(120_000 / tickets)} tickets a second",
        at_most(tickets / cards, 10),
    )


def any_grid() -> None:
    table("Any grid against 75-ball", "Work", "5x5 of 75 free", "Time against 75-ball's")
    for pattern, count, is_fresh in (("line", 1000, 0), ("blackout", 1000, 0), ("line", 100, 1)):
        players = []
        for variant in ("5x5 of 75 free", "75"):
            cards = count if is_fresh else bf.CardSet.random(count, seed=1, variant=variant)
            players.append(play := player(cards, pattern=pattern, variant=variant))
            truth = bf.odds(count, pattern=pattern, variant=variant)
            check(abs(play(200_000).mean_calls - truth.mean_calls) < 0.2, variant)
        pooled, usual = rates(*players, duration=0.3, rounds=9)
        work = f"{pattern.capitalize()}, {count:,}{' new' * is_fresh} cards"
        ratio = times(usual / pooled) if is_fresh else at_most(usual / pooled, 2)
        row(work, f"{per_second(pooled)} games a second", ratio)


def programmes() -> None:
    table("Stages", "Work", "Cards", "Nights a second", "Time against its stages one by one")
    nested = [["line", "double-line", "blackout"]]
    night = [["line"], ["corners", "x"], ["postage-stamp", "line"], *nested]
    for work, games in (
        ("Line, two lines, full house", nested),
        ("Four games, eight stages", night),
        ("Corners, then a line", [["corners", "line"]]),
    ):
        programme = bf.Programme(
            [[bf.Stage(name, 50) for name in game] for game in games], minimum=5
        )
        for count, is_fresh in ((120, False), (10_000, False), (120, True)):
            cards = count if is_fresh else bf.CardSet.random(count, seed=1)
            stages = [player(cards, pattern=name) for game in games for name in game]
            ours = partial(programme.simulate, cards, seed=1, threads=1)
            first, alone = ours(10_000).table("stages")["mean_calls"][0], stages[0](10_000)
            check(abs(first - alone.mean_calls) < 6 * alone.std_calls / 100, "a programme")
            together, apart = rates(ours, lambda n, s=stages: [play(n) for play in s], duration=0.5)
            row(
                work,
                f"{count:,}{' new' * is_fresh}",
                per_second(together),
                at_most(apart / together, 1),
            )


def patterns() -> None:
    table("Patterns at 1,000 cards", "Pattern", "Time against the line's")
    cards = bf.CardSet.random(1000, seed=1)
    for name in _core.Shapes.names("75")[1:-1]:
        play = player(cards, pattern=name)
        calls = cards.win_calls(bf.draw(1, range(100)), pattern=name)
        check(np.array_equal(play(100, keep_games=True).game_calls, calls.min(axis=1)), name)
        line, other = rates(player(cards), play, duration=0.1)
        row(name, at_most(line / other, 4))


def threads() -> None:
    table("More cores", "Work", "Ratio")
    for count in (100, 1000, 100_000):
        cards = bf.CardSet.random(count, seed=1)
        check(player(cards, 2)(10**6) == player(cards)(10**6), "two threads")
        # A neighbour on the host slows one core or the other, so each is taken at its best.
        games = games_for(player(cards, 2), 0.5)
        works = [partial(player(cards, threads), games) for threads in (1, 2)]
        one, two = map(min, zip(*([*map(seconds, works)] for _ in range(30)), strict=True))
        row(f"Two threads against one, {count:,} cards", at_least(one / two, 1.8))


def cluster() -> None:
    table("Dask", "Work", "Ratio")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    cards = bf.CardSet.random(1000, seed=1)
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as local,
        local.get_client() as client,
    ):
        here, away = player(cards, 2), player(cards, executor=client.get_executor())
        check(here(10**7) == away(10**7), "Dask")
        games = games_for(here, 5)
        near, far = medians(lambda: here(games), lambda: away(games), rounds=5)
    row(f"Two workers against two threads, a run of {near:.0f} s", at_least(near / far, 0.85))
