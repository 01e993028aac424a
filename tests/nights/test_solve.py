"""What gives a profit, against sums that can be done by hand and seasons that are played."""

import dataclasses
import json
import pickle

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
        ({"players": {0: 100, 161: 10**6}}, 11),
        ({"players": {0: 100, 160: 10**6}}, None),
        ({"players": {12: 5}}, 12),
        ("100%", None),
    ],
)
def test_the_players_are_past_the_last_crowd_that_loses(prize, players):
    assert night(prize).solve("players", nights=2, seed=1) == players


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
        (lambda: CLUB.solve("price", nights=0), bf.BingoError, "nights"),
        (lambda: dataclasses.replace(CLUB, players=None).solve("price"), bf.BingoError, "players"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
