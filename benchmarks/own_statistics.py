"""What a user's own statistic costs, beside the built-in figures of the same games."""

from collections.abc import Callable
from functools import partial

import numpy as np

import bingo_fast as bf
from measure import at_least, at_most, bests, check, games_for, per_second, row, table


def calls(games: bf.Games) -> np.ndarray:
    return games.calls()


def one_away(games: bf.Games) -> np.ndarray:
    return games.count(away=1, upto=games.calls())


def call_by_call(games: bf.Games) -> np.ndarray:
    return games.count(away=1, upto=range(1, 31))


def fifteenth(games: bf.Games) -> np.ndarray:
    return games.calls(winners=15)


def first_winner(games: bf.Games) -> np.ndarray:
    table = games.winners()
    return np.bincount(table["game"] - games.first_game, table["card"] == 1, len(games))


# The statistic, its text, the cards, whether they are fixed, and the most time that we expect.
WORKS = [
    (calls, "`calls()`", 100, True, 1.5),
    (calls, "`calls()`", 1000, True, 1.5),
    (one_away, "`count(away=1, upto=calls())`", 500, True, 3),
    (one_away, "`count(away=1, upto=calls())`", 100, False, 3),
    (call_by_call, "`count(away=1, upto=range(1, 31))`", 500, True, 30),
    (fifteenth, "`calls(winners=15)`", 100, True, 30),
    (first_winner, "`winners()`, summed with NumPy", 500, True, 30),
]


def _row(statistic: Callable, text: str, count: int, is_fixed: bool, most: float) -> None:
    cards = bf.CardSet.random(count, seed=1) if is_fixed else count
    ours = partial(bf.measure, statistic, cards, seed=7, progress=False)
    right = statistic(bf.Games(cards, 10_000, seed=7)).mean(axis=0)
    check(np.allclose(ours(10_000).mean, right), "measure")
    games = games_for(partial(ours, threads=1), 0.5)
    plain = partial(bf.simulate, cards, games, seed=7, threads=1, progress=False)
    one, two, other = bests(*(partial(ours, games, threads=n) for n in (1, 2)), plain, rounds=7)
    hall = f"{count:,} {'fixed' if is_fixed else 'new'}"
    row(text, hall, per_second(games / one), at_most(one / other, most), at_least(one / two, 1.7))


def statistics() -> None:
    columns = "Games a second", "Time against `simulate`'s", "Two threads against one"
    table("Your own statistic, with `measure`", "Statistic", "Cards", *columns)
    for work in WORKS:
        _row(*work)
