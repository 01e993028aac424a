"""The speed of questions about many draws at once."""

from collections.abc import Callable
from functools import partial

import numpy as np

import bingo_fast as bf
import numba_draws
from measure import at_least, bests, check, per_second, row, table

GAMES = 40_000
# The cards, and the least ratios that we expect for `winners` and for `min_to_win`.
HALLS = [(100, 4, 3), (1000, 12, 3)]


def _row(work: str, ours: Callable, theirs: Callable, least: float) -> None:
    """`ours` takes the threads."""
    one, two, other = bests(partial(ours, threads=1), partial(ours, threads=2), theirs, rounds=15)
    row(work, per_second(GAMES / one), at_least(other / one, least), at_least(one / two, 1.8))


def draws() -> None:
    columns = "Draws a second", "Against NumPy or Numba", "Two threads against one"
    table(f"{GAMES:,} draws at once", "Work", *columns)
    balls, generator = (
        np.tile(np.arange(1, 76, dtype=np.int16), (GAMES, 1)),
        np.random.default_rng(1),
    )
    given = bf.draw(7, range(GAMES))
    check(np.array_equal(np.sort(given), balls), "draw")
    _row("`draw`", partial(bf.draw, 7, range(GAMES)), partial(generator.permuted, balls, axis=1), 8)
    for count, for_winners, for_minimums in HALLS:
        cards = bf.CardSet.random(count, seed=1)
        ours, theirs = (
            partial(cards.winners, given),
            partial(numba_draws.winners, cards.numbers, given),
        )
        wins = ours()
        rows = np.column_stack([wins["draw"], wins["call"], wins["card"] - 1])
        check(np.array_equal(rows, np.unique(theirs(), axis=0)), "winners")
        _row(f"`winners`, {count:,} cards", ours, theirs, for_winners)
        last = cards.win_calls(given).min(axis=1)
        ours = partial(cards.min_to_win, given, upto=last)
        theirs = partial(numba_draws.min_to_win, cards.numbers, given, last)
        check(np.array_equal(ours(), theirs()), "min_to_win")
        _row(f"`min_to_win` at the winning call, {count:,} cards", ours, theirs, for_minimums)
    one, two = bests(*(partial(cards.win_calls, given, threads=threads) for threads in (1, 2)))
    row(f"`win_calls`, {count:,} cards", per_second(GAMES / one), "", at_least(one / two, 1.8))
