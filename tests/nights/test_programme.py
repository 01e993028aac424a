"""Whole nights, against a slow replay, the reference figures and exact odds."""

import dataclasses
import json
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import bingo_fast as bf
from bingo_fast import Jackpot, Programme, Stage
from bingo_fast._runs import tasks
from oracle import VARIANTS
from support import DATA

FRIDAY = Programme.read(DATA / "programmes/friday.toml")
CARDS = bf.CardSet.random(120, seed=1)


def test_the_reference_figures():
    right = json.loads((DATA / "programme.json").read_text("utf-8"))
    forecast = FRIDAY.simulate(CARDS, 5000, seed=1, keep_nights=True)
    assert forecast.night_payouts[:8].tolist() == right["first night_payouts"]
    assert forecast.night_calls[:8].tolist() == right["first night_calls"]
    for name in ("mean_payout", "mean_calls", "loss_probability"):
        assert getattr(forecast, name) == right[name]
    stages = forecast.table("stages")
    for name in ("mean_calls", "mean_winners"):
        assert stages[name].tolist() == right[f"stages: {name}"]
    assert stages["jackpot_probability"].tolist() == [0] * 7 + [right["jackpot_probability"]]
    assert (stages["game"][-1], stages["pattern"][-1]) == ("The big one", "blackout")
    life = FRIDAY.games[-1].stages[-1].jackpot.odds(bf.odds(120, pattern="blackout"))
    figures = [life.mean_nights, life.mean_paid, life.chance_by(3), life.reserve(0.5)]
    assert figures == pytest.approx(
        [*right["its jackpot on odds(120, pattern='blackout')"].values()]
    )


def replay(programme, cards, night, seed):
    """The payout and calls of one night, and the stages that ended with the one before."""
    payout, calls, together = 0, 0, 0
    for at, game in enumerate(programme.games):
        draw, end = bf.draw(seed, night * len(programme.games) + at, variant=cards.variant), 0
        for stage in game.stages:
            wins = cards.win_calls(draw, pattern=stage.pattern)
            together += wins.min() <= end
            end = max(end, int(wins.min()))
            is_early = stage.jackpot and end <= stage.jackpot.within
            winners = int((wins <= end).sum())
            share = Fraction(str(stage.jackpot.amount if is_early else stage.prize)) / winners
            if programme.round_up_to:
                unit = Fraction(str(programme.round_up_to))
                share = math.ceil(share / unit) * unit
            payout += winners * max(share, Fraction(str(programme.minimum)))
        calls += end
    return float(payout), calls, together


@pytest.mark.parametrize("split", [{}, {"minimum": 4.1}, {"minimum": 3, "round_up_to": 0.35}])
@pytest.mark.parametrize("variant", VARIANTS)
def test_nights_match_a_slow_replay(variant, split):
    jackpot = Jackpot(100.01, VARIANTS[variant][-1][-1] * 4 // 5)
    games = [
        [Stage("corners", 10.1), Stage("line", 7), Stage("line", 0.07, next_winner=False)],
        [Stage("two lines", 20), Stage("full house", 33.33, jackpot=jackpot)],
        [Stage("line")],
    ]
    programme = Programme(games, variant=variant, price=2.1, costs=20, **split)
    cards = bf.CardSet.random(60, seed=2, variant=variant)
    forecast = programme.simulate(cards, 100, seed=3, keep_nights=True)
    payouts, calls, together = np.transpose([replay(programme, cards, n, 3) for n in range(100)])
    assert together.sum() > 100
    assert np.array_equal(forecast.night_payouts, payouts)
    assert np.array_equal(forecast.night_calls, calls)
    assert (forecast.takings, forecast.loss_probability) == (126, np.mean(payouts > 106))
    figures = forecast.mean_payout, forecast.std_payout, forecast.mean_profit, forecast.mean_calls
    assert figures == pytest.approx(
        (payouts.mean(), payouts.std(), 106 - payouts.mean(), calls.mean())
    )
    for q in (0, 0.25, 0.5, 0.99, 1):
        assert forecast.payout_quantile(q) == np.quantile(payouts, q, method="inverted_cdf")
        assert forecast.calls_quantile(q) == np.quantile(calls, q, method="inverted_cdf")


def test_nested_stages_converge_to_the_odds():
    names, nights = ["line", "double-line", "blackout"], 40_000
    programme = Programme([[Stage(name, 100) for name in names]] * 2, minimum=45)
    stages = programme.simulate(30, nights, seed=1).table("stages")
    for at, name in enumerate(names * 2):
        odds = bf.odds(30, pattern=name)
        assert abs(stages["mean_calls"][at] - odds.mean_calls) < 4 * odds.std_calls / nights**0.5
        assert abs(stages["tie_probability"][at] - odds.tie_probability) < 2 / nights**0.5
        paid = odds.expected_payout(100, minimum=45)
        assert abs(stages["mean_payout"][at] - paid) < 4 * 15 / nights**0.5


@pytest.mark.parametrize("cards", [CARDS, 9])
def test_one_stage_is_simulate(cards):
    forecast = Programme([[Stage("x", 10)]], minimum=6).simulate(
        cards, 3000, seed=4, keep_nights=True
    )
    run = bf.simulate(cards, 3000, pattern="x", seed=4, keep_games=True)
    assert np.array_equal(forecast.night_calls, run.game_calls)
    assert forecast.mean_payout == pytest.approx(run.expected_payout(10, minimum=6))


@pytest.mark.parametrize("cards", [CARDS, 9])
def test_any_split_of_the_work_gives_the_same_bits(cards, monkeypatch):
    whole = FRIDAY.simulate(cards, 10_001, seed=5, threads=1, keep_nights=True)
    monkeypatch.setattr(tasks, "_SHORTEST_SECONDS", 0.001)
    monkeypatch.setattr(tasks, "_USUAL_SECONDS", 0.001)
    with ThreadPoolExecutor(2) as pool:
        assert FRIDAY.simulate(cards, 10_001, seed=5, executor=pool, keep_nights=True) == whole
    assert FRIDAY.simulate(cards, 10_001, seed=5, threads=3, keep_nights=True) == whole
    assert pickle.loads(pickle.dumps(whole)) == whole != FRIDAY.simulate(cards, 10_001, seed=5)


def test_ctrl_c_leaves_the_nights_so_far(monkeypatch):
    def show(_, played):
        if played:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("bingo_fast._base.progress.Progress.show", show)
        with pytest.raises(KeyboardInterrupt) as caught:
            FRIDAY.simulate(CARDS, 10**12, seed=1)
    assert caught.value.partial == FRIDAY.simulate(CARDS, caught.value.partial.nights, seed=1)


def test_breaking_even_is_no_loss_and_huge_sums_stay_exact():
    even = Programme([[Stage("line", 0.1), Stage("x", 0.2)]], price=0.1).simulate(3, 50)
    assert (even.loss_probability, even.mean_profit, even.interval("mean_profit")) == (0, 0, (0, 0))
    copies = bf.CardSet(np.tile(CARDS.numbers[0], (300_000, 1)))
    assert Programme([[Stage("line")]], minimum=10**12).simulate(copies, 2).mean_payout == 3e17


def test_intervals_cover_the_truth_even_if_the_jackpot_is_seldom_seen():
    programme = Programme([[Stage("corners", 10, jackpot=Jackpot(1000, 14))]], price=5)
    odds = bf.odds(5, pattern="corners")
    paid = 10 + 990 * odds.cdf[14]
    truth = {"mean_payout": paid, "mean_profit": 25 - paid, "mean_calls": odds.mean_calls}
    runs = [programme.simulate(5, 300, seed=seed) for seed in range(200)]
    for name, value in (truth | {"loss_probability": odds.cdf[14]}).items():
        covered = [low <= value <= high for low, high in (run.interval(name) for run in runs)]
        assert np.mean(covered) > 0.95 - 3 * (0.95 * 0.05 / 200) ** 0.5


def with_equal_cards():
    numbers = bf.CardSet.random(600, seed=1).numbers.copy()
    numbers[:100] = numbers[0]
    return bf.CardSet(numbers)


@pytest.mark.parametrize(
    ("cards", "nights", "split"),
    [
        (with_equal_cards(), 200, {"minimum": 20}),
        (with_equal_cards(), 200, {"round_up_to": 20}),
        (bf.CardSet.random(3000, seed=1), 30, {"minimum": 20}),
        (3000, 30, {"minimum": 20}),
    ],
    ids=["equal", "rounded", "fixed", "new"],
)
def test_intervals_cover_the_truth_even_if_a_large_tie_is_seldom_seen(cards, nights, split):
    programme = Programme([[Stage("line", 100)]], **split)
    games = bf.odds(cards) if isinstance(cards, int) else bf.simulate(cards, 2 * 10**6, seed=999)
    truth = games.expected_payout(100, **split)
    runs = (programme.simulate(cards, nights, seed=seed) for seed in range(200))
    covered = [low <= truth <= high for low, high in (run.interval("mean_payout") for run in runs)]
    assert np.mean(covered) > 0.95 - 3 * (0.95 * 0.05 / 200) ** 0.5


def test_the_allowance_for_an_unseen_tie_fades_with_the_nights():
    run = Programme([[Stage("line", 100)]], minimum=20).simulate(with_equal_cards(), 10**5, seed=1)
    low, high = run.interval("mean_payout")
    assert 1 < (high - low) / (2 * 1.96 * run.std_payout / run.nights**0.5) < 1.6


def weeks_played_out(programme, cards, weeks):
    """The profit of each week of one hall, whose only stage has a jackpot that grows."""
    [stage] = programme.games[0].stages
    jackpot = stage.jackpot
    run = bf.simulate(cards, weeks, pattern=stage.pattern, seed=2, keep_games=True)
    age, unit, payouts = 0, programme.round_up_to, []
    for call, winners in zip(run.game_calls.tolist(), run.game_winners.tolist(), strict=True):
        amount, age = min(jackpot.amount + age * jackpot.grows_by, jackpot.cap or math.inf), age + 1
        if call <= jackpot.within + (age - 1) * jackpot.extra_calls:
            age = 0
        else:
            amount = stage.prize
        share = math.ceil(amount / winners / unit) * unit if unit else amount / winners
        payouts.append(winners * max(share, programme.minimum))
    return programme.price * run.cards - np.array(payouts)


@pytest.mark.parametrize("cards", [100, bf.CardSet.random(100, seed=1)], ids=["new", "fixed"])
@pytest.mark.parametrize(
    ("prize", "jackpot", "split"),
    [
        (0, Jackpot(500, 56, grows_by=50, extra_calls=1), {"minimum": 25}),
        (10, Jackpot(30, 61, grows_by=7, cap=80), {"minimum": 40, "round_up_to": 15}),
        (35, Jackpot(100, 50, extra_calls=3), {"round_up_to": 30}),
        (20, Jackpot(10, 53, grows_by=1), {"minimum": 30}),
    ],
    ids=["minimum", "cap", "calls", "long life"],
)
def test_the_long_run_profit_is_that_of_the_weeks_played_out(cards, prize, jackpot, split):
    programme = Programme([[Stage("blackout", prize, jackpot=jackpot)]], price=2, **split)
    years = weeks_played_out(programme, cards, 400_000).reshape(100, -1).mean(axis=1)
    forecast = programme.simulate(cards, 400_000, seed=1)
    assert abs(forecast.long_run_profit - years.mean()) < 5 * years.std() / 10 < 0.5
    low, high = forecast.interval("long_run_profit")
    assert years.mean() - 3 < low < forecast.long_run_profit < high < years.mean() + 3
    assert forecast.to_dict()["long_run_profit"] == forecast.long_run_profit
    assert pickle.loads(pickle.dumps(forecast)).long_run_profit == forecast.long_run_profit


@pytest.mark.parametrize(
    ("earlier", "pattern", "within", "cards", "profit", "falls"),
    [
        ([], "blackout", 23, CARDS, 110, "Falls   never"),
        ([], "blackout", 23, 120, 110, "Falls   never"),
        (["frame"], "corners", 15, CARDS, 110, "Falls   never"),
        (["frame"], "corners", 16, CARDS, 60, "Falls   not seen in these games"),
        ([], "blackout", 24, CARDS, 60, "Falls on its first night      1 in"),
    ],
)
def test_only_a_jackpot_that_can_fall_costs_its_growth(
    earlier, pattern, within, cards, profit, falls
):
    last = Stage(pattern, 10, jackpot=Jackpot(500, within, grows_by=50))
    forecast = Programme([[*map(Stage, earlier), last]], price=1).simulate(cards, 500, seed=1)
    assert forecast.long_run_profit == profit
    assert falls in str(forecast)


def test_the_interval_allows_that_an_unseen_jackpot_cannot_fall():
    last = Stage("column", 10, jackpot=Jackpot(500, 7, grows_by=50))  # After a row it takes 8.
    forecast = Programme([[Stage("row"), last]], price=1).simulate(CARDS, 500, seed=1)
    assert forecast.interval("long_run_profit")[1] == pytest.approx(110)


def test_without_growth_every_night_is_like_the_first():
    forecast = Programme([[Stage("x", 9, jackpot=Jackpot(99, 40))]], price=1).simulate(CARDS, 500)
    assert forecast.long_run_profit == forecast.mean_profit
    assert forecast.interval("long_run_profit") == forecast.interval("mean_profit")
    assert "many weeks" not in str(forecast)


@pytest.mark.parametrize(
    "amount", [7.1, Decimal("7.10"), Fraction(71, 10), np.float32(7.1), 7.2 - 0.1]
)
def test_amounts(amount):
    assert Stage("line", amount).prize == 7.1


@pytest.mark.parametrize("old", [FRIDAY, pickle.loads(pickle.dumps(FRIDAY))])
def test_replace_changes_one_thing_and_keeps_the_names(old, write):
    text = (DATA / "programmes/friday.toml").read_text("utf-8")
    assert dataclasses.replace(old, price=9) == Programme.read(write(text.replace("7.50", "9")))
    shorter = dataclasses.replace(old, games=old.games[:1]).simulate(5, 9)
    assert shorter.table("stages")["game"].tolist() == ["Early bird"]
    with pytest.raises(bf.BingoError, match="price"):
        dataclasses.replace(old, price=-1)


LINE = [Stage("line")]


def test_the_games_are_the_records_as_they_were_given():
    page = bf.Game([Stage("line", 5), Stage("full house", 9)], name="Page", repeat=3)
    programme = Programme([page, LINE])
    assert programme.games == (page, bf.Game(LINE))
    assert Programme({"Other": page}).games == (dataclasses.replace(page, name="Other"),)
    fewer = dataclasses.replace(programme, games=[dataclasses.replace(page, repeat=2)], variant=90)
    assert fewer.simulate(6, 9).table("stages")["game"].tolist() == ["Page"] * 4


def test_a_copy_does_not_name_the_games_that_had_no_names():
    copy = pickle.loads(pickle.dumps(Programme([LINE, LINE])))
    assert dataclasses.replace(copy, games=copy.games[1:]) == Programme([LINE])


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Stage("line", 0.001), bf.BingoError, "prize: it must be in whole hundredths"),
        (lambda: Stage("line", -1), bf.BingoError, "prize: it must be finite and not negative"),
        (lambda: Stage("line", 1e13), bf.BingoError, "limit"),
        (lambda: Stage("line", "5"), TypeError, "prize"),
        (lambda: Stage(5), TypeError, "pattern"),
        (lambda: Stage("line", jackpot=5), TypeError, "jackpot"),
        (lambda: Jackpot(10, 0), bf.BingoError, "within"),
        (lambda: Jackpot(10, 5, cap=9), bf.BingoError, "cap"),
        (lambda: Jackpot(10, 76).odds(bf.odds(1)), bf.BingoError, "only 75 balls"),
        (lambda: Programme([]), bf.BingoError, "at least one game"),
        (lambda: Programme(LINE), TypeError, "game 1: it must be a list of stages"),
        (
            lambda: Programme({"a": LINE, "b": []}),
            bf.BingoError,
            r"game 2 \('b'\): it has no stage",
        ),
        (lambda: Programme([[*LINE, "x"]]), TypeError, "game 1, stage 2"),
        (lambda: Programme([LINE] * 1001), bf.BingoError, "1,000 stages"),
        (lambda: Programme([LINE], round_up_to=0), bf.BingoError, "round_up_to"),
        (
            lambda: Programme([[Stage("kite")]], variant=90),
            bf.BingoError,
            "game 1, stage 1, pattern: 'kite'",
        ),
        (
            lambda: Programme([LINE], variant=90).simulate(CARDS, 1),
            bf.BingoError,
            "75-ball.*90-ball",
        ),
        (lambda: FRIDAY.simulate(5, 0), bf.BingoError, "nights"),
        (lambda: FRIDAY.simulate(5, 10**15), bf.BingoError, "10.15 games"),
        (lambda: FRIDAY.simulate(5, 9).table("calls"), bf.BingoError, "payouts, stages"),
        (lambda: FRIDAY.simulate(5, 9).interval("cdf"), bf.BingoError, "mean_payout"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
