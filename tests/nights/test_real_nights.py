"""Shares, steps, stages together, next winners and several jackpots, on single nights."""

import dataclasses
import math
import pickle
import re
from fractions import Fraction

import numpy as np
import pytest

import bingo_fast as bf
from bingo_fast import Game, Jackpot, Programme, Stage
from support import DATA

TWO = [Jackpot(90, 62), Jackpot(70, 68, on_top=True), Jackpot(90, 64, on_top=True)]
GAMES = [
    Game(
        [
            Stage("blackout", "12.5%", at_most=9, jackpot=TWO),
            Stage("line", {"calls": {12: 30, 20: "3.33%"}}, at_least=0.5),
            Stage("line", {"players": {1: 0, 2: 4, 40: 6, 41: 99}}, next_winner=True),
        ],
        together=True,
    ),
    Game([Stage("x", 3), Stage("corners", 2, next_winner=True), Stage("line", 1)], repeat=2),
    [Stage("x", 1), Stage("x", jackpot=Jackpot(8, 1, must_go=1), next_winner=True)],
    Game([Stage("line", gift="Ham"), Stage("x", 20, jackpot=Jackpot(7, 45))], pre_called=40),
]
PROGRAMME = Programme(GAMES, price=2.33, minimum=1, round_up_to=0.05)


def prize_of(stage, call, players):
    prize = stage.prize
    if isinstance(prize, dict) and "calls" in prize:
        prize = next((value for step, value in prize["calls"].items() if call <= step), 0)
    elif isinstance(prize, dict):
        prize = [0, *(value for step, value in prize["players"].items() if players >= step)][-1]
    if isinstance(prize, str):
        prize = math.floor(Fraction(prize[:-1]) * 233 * players / 100) / 100
    prize = min(max(prize, stage.at_least), stage.at_most or math.inf)
    jackpots = stage.jackpot if isinstance(stage.jackpot, tuple) else [stage.jackpot]
    met = [each for each in jackpots if each and (call <= each.within or each.must_go == 1)]
    if met:
        best = max(met, key=lambda each: each.amount)
        prize = best.amount + prize if best.on_top else max(best.amount, prize)
    return round(100 * prize)


def replay(cards, night):
    paid, calls = 0, 0
    for at, game in enumerate(it for it in PROGRAMME.games for _ in range(it.repeat)):
        draw, ends = bf.draw(3, 5 * night + at), [40 if at == 4 else 0]
        for stage in game.stages:
            wins = cards.win_calls(draw, pattern=stage.pattern).tolist()
            wins = [call for call in wins if call > ends[-1] or not stage.next_winner]
            first = min(wins, default=ends[-1])
            ends.append(first if at == 0 else max(first, ends[-1]))
            if winners := sum(call <= ends[-1] for call in wins):
                share = Fraction(prize_of(stage, ends[-1], len(cards)), winners)
                paid += winners * max(100, math.ceil(share / 5) * 5)
        calls += max(ends)
    return [paid / 100, calls]


@pytest.mark.parametrize("count", [1, 2, 40])
def test_nights_match_a_slow_replay(count, cpu_level):
    cards = bf.CardSet.random(count, seed=2)
    forecast = PROGRAMME.simulate(cards, 150, seed=3, keep_nights=True)
    ours = np.transpose([forecast.night_payouts, forecast.night_calls]).tolist()
    assert ours == [replay(cards, night) for night in range(150)]
    low, high = forecast.interval("mean_payout")
    assert low <= forecast.mean_payout <= high


def test_costs_the_cap_and_the_length_of_single_nights_match_the_replay():
    keys = {"costs": 5, "costs_per_player": 0.25, "levy": "3%", "payout_cap": "90%"}
    pace = {"seconds_per_call": 5, "seconds_per_stage": 30, "break_minutes": 12}
    programme = dataclasses.replace(PROGRAMME, **keys, **pace)
    cards = bf.CardSet.random(40, seed=2)
    forecast = programme.simulate(cards, 150, seed=3)
    paid, calls = np.transpose([replay(cards, night) for night in range(150)])
    left = 93.2 - (5 + 10 + 2.79) - paid
    assert forecast.mean_profit == pytest.approx(left.mean())
    assert forecast.loss_probability == (left < 0).mean()
    minutes = ((calls.mean() - 40) * 5 + 13 * 30) / 60 + 12
    assert re.search(r"Length of a night +about (\d+)", str(forecast))[1] == f"{minutes:.0f}"
    over = float(re.search(r"payout cap of 90% +([0-9.]+)%", str(forecast))[1])
    assert over == pytest.approx(100 * (paid > 83.88).mean(), abs=0.5)


def test_together_each_stage_has_the_odds_of_its_pattern_alone():
    stages = [Stage("blackout"), Stage("corners", jackpot=Jackpot(5, 10))]
    forecast = Programme([Game(stages, together=True)]).simulate(30, 20_000, seed=1)
    odds = bf.odds(30, pattern="corners")
    assert abs(forecast.table("stages")["tie_probability"][1] - odds.tie_probability) < 0.01
    assert forecast.to_dict()["jackpots"][0]["first_night_probability"] == pytest.approx(
        odds.cdf[10]
    )


@pytest.mark.parametrize(
    "stages",
    [
        [Stage("blackout", 9, jackpot=Jackpot(50, 50, grows_by=5, must_go=4))],
        [
            Stage(
                "blackout",
                {"calls": {66: 30, 75: 4}},
                jackpot=Jackpot(9, 63, on_top=True, extra_calls=1),
            )
        ],
        [
            Stage("x"),
            Stage("x", 9, jackpot=Jackpot(50, 40, grows_by=5, must_go=3), next_winner=True),
        ],
        [Stage("blackout", 9, jackpot=Jackpot(50, 30, grows_by=1, cap=90, must_go=300))],
    ],
    ids=["must go", "on top", "next winner", "late"],
)
@pytest.mark.parametrize("players", [2, 30])
def test_the_long_run_profit_is_that_of_long_seasons(stages, players):
    programme = Programme([stages], price=1, minimum=12, players=players)
    season = programme.season(3000, seasons=40, seed=1)
    low, high = (end / 3000 for end in season.interval("mean_profit", 0.9999))
    ours = programme.simulate(players, 120_000, seed=2).long_run_profit
    assert 2 * low - high < ours < 2 * high - low < ours + 5


@pytest.mark.parametrize("jackpot", [TWO[0], Jackpot(5, 9, grows_by=1)], ids=["steady", "growing"])
def test_jackpots_without_a_life_of_their_own_point_to_season(jackpot):
    for several in ([jackpot, Jackpot(9, 8, extra_calls=1)], Jackpot(9, 8, grows_by="5%")):
        forecast = Programme([[Stage("line", jackpot=several)]], price=1).simulate(9, 50)
        assert "`season`" in str(forecast)
        assert (forecast.to_dict()["long_run_profit"], forecast.to_dict()["jackpots"]) == (None, [])
        with pytest.raises(bf.BingoError, match="`season`"):
            forecast.interval("long_run_profit")


def test_copies_keep_the_packs_and_rules_of_each_game():
    for name in ("club", "charity", "tambola", "two-books"):
        programme = Programme.read(DATA / f"programmes/{name}.toml")
        copies = pickle.loads(pickle.dumps(programme)), dataclasses.replace(programme)
        assert {programme, *copies} == {programme}
        seasons = [each.season(3, seasons=3, seed=1).to_dict() for each in (programme, *copies)]
        assert seasons == seasons[:1] * 3
    apart = Programme([Game(GAMES[0].stages), *GAMES[1:]], price=2.33, minimum=1, round_up_to=0.05)
    assert apart != PROGRAMME
