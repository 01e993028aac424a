"""What gives a profit, against sums that can be done by hand and seasons that are played."""

import dataclasses
import json
import pickle
from bisect import bisect_left

import numpy as np
import pytest

import bingo_fast as bf
from bingo_fast import Jackpot, Pack, Programme, Stage
from support import DATA

CLUB = Programme.read(DATA / "programmes/club.toml")


def night(prize, **keys):
    """With one pack of one card, a prize is seldom split, and is nearly a sure cost."""
    return Programme([[Stage("line", prize)]], **{"price": 10, "costs": 1, "players": 20} | keys)


@pytest.mark.parametrize(
    ("prize", "players"),
    [
        (95, 10),
        ({"players": {0: 25, 8: 135}}, 14),
        ({"players": {0: 100, 100: 1005}}, 101),
        ({"players": {0: 100, 161: 10**6}}, 100_001),
        ({"players": {0: 100, 160: 10**9}}, None),
        (899, 90),
        (10**7 - 1, 10**6),
        ({"players": {12: 5}}, 12),
        ("100%", None),
    ],
)
def test_the_players_are_past_the_last_crowd_that_loses(prize, players):
    assert night(prize).solve("players", nights=2, seed=1) == players


def test_the_search_goes_far_past_todays_crowd():
    assert night(899, players=10).solve("players") == 90


def test_a_crowd_that_cannot_make_the_profit_is_not_played():
    pot = Jackpot(0, 48, grows_by="50%", on_top=True)
    programme = Programme([[Stage("x", "50%", jackpot=pot)]], price=1, costs=1, players=20)
    assert programme.solve("players", nights=10_000) is None


def test_a_search_that_must_stop_says_how_far_it_went():
    """Every card wins on the last call, and is paid more than it cost."""
    keys = {"variant": "2x2 of 4", "price": 1, "minimum": 2, "players": 5}
    with pytest.raises(bf.BingoError, match=r"no crowd of up to \d\d,\d{3} players"):
        Programme([[Stage("blackout")]], **keys).solve("players", nights=1000, seed=1)


def test_the_price_is_that_of_the_first_pack_with_cards_or_of_the_named_one():
    packs = [Pack("Raffle", 1, cards=0), Pack("Book", 3), Pack("Tea", 2, cards=0, per_player=0.5)]
    programme = Programme([bf.Game([Stage("line", 100)], pack="Book")], packs=packs, players=10)
    prices = {pack: programme.solve("price", pack=pack) for pack in (None, "Raffle", "tea")}
    assert prices == {None: 8, "Raffle": 6, "tea": 12}
    assert programme.season(price=12, pack="Tea", seasons=2).mean_profit == 0
    assert programme.season(price=6, seasons=2).mean_profit == 0


def jackpot_odds(players, within):
    return bf.odds(players, pattern="blackout").cdf[within]


def misses(solutions, truth):
    """The shares of the intervals that lie above the truth, and below it."""
    low, high = np.transpose([solution.interval for solution in solutions])
    return np.mean(low > truth), np.mean(high < truth)


SEEDS = range(60)
MOST_MISSES = 0.025 + 3 * (0.025 * 0.975 / len(SEEDS)) ** 0.5


def test_the_interval_of_the_players_covers_with_a_large_jackpot_that_seldom_falls():
    stage = Stage("blackout", jackpot=Jackpot(100_000, 51))
    programme = Programme([[stage]], price=2, costs=100, players=100)
    truth = bisect_left(range(200), 100, 50, key=lambda n: 2 * n - 100_000 * jackpot_odds(n, 51))
    solutions = [programme.solve("players", seed=seed) for seed in SEEDS]
    assert max(misses(solutions, truth)) < MOST_MISSES
    assert misses(solutions, 2 * truth)[1] > 0.9 < misses(solutions, truth // 2)[0]


@pytest.mark.parametrize(("amount", "within"), [(100_000, 51), (500, 60)])
def test_the_intervals_of_a_price_and_of_a_factor_cover(amount, within):
    stage = Stage("blackout", 50, jackpot=Jackpot(amount, within, on_top=True))
    programme = Programme([[stage]], price=4, costs=100, players=100)
    spent = 100 + amount * jackpot_odds(100, within)
    for unknown, truth in (("price", np.ceil(spent + 50) / 100), ("prizes", (400 - spent) / 50)):
        solutions = [programme.solve(unknown, seed=seed) for seed in SEEDS]
        assert max(misses(solutions, truth)) < MOST_MISSES
        assert misses(solutions, 2 * truth)[1] > 0.9


def test_whole_packs_can_make_a_larger_crowd_lose_again():
    keys = {
        "price": 0,
        "costs": 0,
        "costs_per_player": 2,
        "packs": [Pack("A", 10, per_player=0.25)],
    }
    programme = night(3.5, **keys)
    profits = {
        n: programme.season(1, players=n, seasons=50, seed=1).mean_profit for n in range(1, 40)
    }
    assert profits[2] > 0 > profits[9]
    last_loss = max(players for players, profit in profits.items() if profit < 0)
    assert programme.solve("players", nights=1, seed=1) == last_loss + 1


def test_a_price_and_a_factor_by_hand():
    stages = [Stage("line", 30), Stage("x", "10%"), Stage("blackout", jackpot=Jackpot(7, 75))]
    alone = Programme([stages], price=100, costs=3, players=1)
    assert alone.solve("price", profit=100, nights=2) == 99.99  # A tenth of it is rounded down.
    assert alone.solve("prizes", profit=40, nights=2) == 2
    assert alone.solve("prizes", profit=161, nights=2) is None
    assert alone.solve("price", profit=-1000, nights=2) == 0
    assert night("100%").solve("price") is None
    assert night("50%").solve("prizes") is None


@pytest.mark.parametrize("unknown", ["players", "price"])
def test_a_solution_gives_the_profit_in_seasons_of_another_seed(unknown):
    found = CLUB.solve(unknown, profit=5000, seed=1)
    low, high = found.interval
    step = 1 if unknown == "players" else 0.01
    values = low - step, high + step
    below, above = (
        CLUB.season(seed=2, **{unknown: round(value, 2) if step < 1 else int(value)})
        for value in values
    )
    assert below.mean_profit < 5000 < above.mean_profit
    assert low <= found <= high < 1.03 * low


def test_a_factor_gives_the_profit_in_seasons_of_another_seed():
    factor = night(95, minimum=40).solve("prizes", profit=2000, seed=1)
    scaled = night(round(95 * factor, 2), minimum=40).season(seed=2)
    assert scaled.mean_profit == pytest.approx(2000, abs=5)


def test_a_seed_gives_one_solution_which_is_a_plain_number_in_a_copy():
    found = [CLUB.solve("price", seed=3, threads=threads) for threads in (1, 2)]
    assert (found[0], found[0].interval) == (found[1], found[1].interval)
    assert type(pickle.loads(pickle.dumps(found[0]))) is float
    assert json.dumps(night(95).solve("players")) == "10"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: CLUB.solve("costs"), bf.BingoError, "players.*price.*prizes"),
        (lambda: CLUB.solve("price", profit="5000"), TypeError, "profit"),
        (lambda: CLUB.solve("price", profit=float("nan")), bf.BingoError, "profit"),
        (lambda: CLUB.solve("price", pack="Tea"), bf.BingoError, "the packs are 'Book'"),
        (lambda: CLUB.solve("players", pack="Book"), bf.BingoError, 'must be "price"'),
        (lambda: CLUB.season(pack="Book"), bf.BingoError, "needs a price"),
        (lambda: CLUB.solve("price", nights=0), bf.BingoError, "nights"),
        (lambda: dataclasses.replace(CLUB, players=None).solve("price"), bf.BingoError, "players"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
