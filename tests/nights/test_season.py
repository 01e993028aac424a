"""Seasons, against the reference figures, sums that can be done by hand, and exact odds."""

import dataclasses
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import bingo_fast as bf
from bingo_fast import Game, Jackpot, Pack, Programme, Stage
from support import DATA

CLUB, CHARITY, TAMBOLA = (
    Programme.read(DATA / f"programmes/{name}.toml") for name in ("club", "charity", "tambola")
)
LINE = [Stage("line", 10)]


REFERENCE = json.loads((DATA / "seasons.json").read_text("utf-8"))


@pytest.mark.parametrize("name", [name for name in REFERENCE if name != "method"])
def test_the_reference_figures(name):
    """They come from five times as many seasons, so ours have five times their variance."""
    right, (nights, seasons) = {**REFERENCE[name]}, (1, 40_000) if "fund" in name else (52, 2000)
    season = Programme.read(DATA / "programmes" / name).season(nights, seasons=seasons, seed=1)
    falls = right.pop("falls")
    for figure, (value, error) in right.items():
        ours = season.reserve(0.9) if figure == "reserve(0.9)" else getattr(season, figure)
        assert abs(ours - value) <= 3.5 * 6**0.5 * error, figure
    for ours, value in zip(season.table("jackpots")["falls"], falls, strict=True):
        assert abs(ours - value) < 3.5 * (1.2 * value / seasons) ** 0.5
    low, high = season.interval("mean_payout")
    assert 0.9 < (high - low) / (2 * 1.96 * 5**0.5 * right["mean_payout"][1]) < 1.6


def nightly(stages, nights, players=1, **options):
    """What each night pays or adds to the pots, where every season is alike."""
    season = Programme([stages], players=players, **options).season(nights, seasons=3, seed=1)
    table = season.table("nights")
    assert table["low_profit"].tolist() == table["high_profit"].tolist()
    takings = season.mean_takings / nights
    return (takings - np.diff(table["mean_profit"], prepend=0)).round(2).tolist(), season


def test_a_jackpot_grows_to_its_cap_must_go_and_starts_anew():
    jackpot = Jackpot(100, 1, grows_by="10%", cap=125, must_go=5)
    paid, season = nightly([Stage("line", 7, jackpot=jackpot)], 12, price=99.99)
    assert paid == [16.99, 16.99, 12.02, 7, 100] * 2 + [16.99, 16.99]
    assert (season.mean_payout, season.mean_owed) == (320, 19.98)
    table = {key: column.tolist() for key, column in season.table("jackpots").items()}
    assert table == {"game": ["Game 1"], "falls": [2], "mean_paid": [125], "mean_left": [119.98]}
    assert season.table("stages")["jackpot_probability"].tolist() == [2 / 12]
    assert (season.night_loss_probability, season.night_payout_quantile(0.8)) == (2 / 12, 7)


def test_a_pot_that_the_sales_feed_has_the_winning_nights_share_too():
    season = Programme.read(DATA / "programmes/carry-over.toml").season(seed=1)
    assert season.table("jackpots")["falls"][0] > 3
    assert season.profit_quantile(0) == season.profit_quantile(1) == 2600


def test_a_share_goes_in_before_the_game_up_to_the_cap():
    sure = Jackpot(100, 75, grows_by="10%", cap=215, now={"amount": 210})
    programme = Programme([[Stage("line", jackpot=sure)]], price=80, players=1)
    season = programme.season(3, seasons=2)
    assert (season.mean_payout, season.mean_owed) == (215 + 108 + 108, 100 - 210)
    assert programme.simulate(1, 5).mean_payout == 215


@pytest.mark.parametrize(("pack", "kept"), [(None, 3), ("Raffle", 2), (["raffle", "Book"], 0)])
def test_a_hot_ball_takes_its_share_of_the_sales_of_its_packs(pack, kept):
    packs, hot = (
        [Pack("Book", 2), Pack("Raffle", 3, cards=0)],
        Jackpot(0, grows_by="100%", pack=pack),
    )
    programme = Programme([Game([Stage("line")], repeat=9)], packs=packs, players=50, hot_ball=hot)
    season = programme.season(seasons=100, seed=1)
    assert season.table("jackpots")["falls"][0] > 3
    assert season.profit_quantile(0) == season.profit_quantile(1) == 52 * 50 * kept
    assert Programme.from_dict(programme.to_dict()) == programme


def test_of_two_jackpots_that_are_met_the_largest_falls_and_the_other_grows():
    two = [Jackpot(100, 75), Jackpot(60, 75, grows_by=20, on_top=True)]
    paid, season = nightly([Stage("line", 5, jackpot=two)], 8)
    assert (paid, season.night_payout_quantile(1)) == ([120, 120, 120, 65] * 2, 125)


def test_a_jackpot_never_pays_less_than_its_prize():
    assert nightly([Stage("line", 80, jackpot=Jackpot(50, 75))], 2)[0] == [80, 80]


def test_a_jackpot_starts_from_where_it_stands_now_and_then_anew():
    jackpot = Jackpot(100, 1, grows_by=10, must_go=4, now={"amount": 410, "night": 3})
    paid, season = nightly([Stage("line", 7, jackpot=jackpot)], 7)
    assert paid == [17, 100, 17, 17, 17, 100, 17]
    assert (season.mean_payout, season.mean_owed) == (420 + 130 + 5 * 7, 110 - 410)
    assert season.reserve() == season.mean_payout
    sure = Jackpot(100, 1, now={"within": 75})
    assert nightly([Stage("line", 7, jackpot=sure)], 3)[0] == [100, 7, 7]


def test_a_hot_ball_starts_from_where_it_stands_now():
    hot = Jackpot(5, now={"amount": 900})
    season = Programme([[Stage("x")]], players=1, hot_ball=hot).season(1, seasons=2000, seed=1)
    assert season.table("jackpots")["mean_paid"].tolist() == [900]
    assert season.mean_owed == pytest.approx(-season.mean_payout * 895 / 900)


def test_costs_the_levy_and_the_cap():
    keys = {"costs": 4, "costs_per_player": 0.15, "levy": "3%", "price": 3.33}
    for cap, over in [("75%", 0), ("74.7%", 1)]:
        programme = Programme([[Stage("line", 2.49)]], players=1, payout_cap=cap, **keys)
        season = programme.season(2, seasons=3)
        assert season.over_cap_probability == over
    assert season.mean_costs == pytest.approx(2 * (4 + 0.15 + 0.09))
    assert season.payout_share == pytest.approx(2.49 / 3.33)


def test_a_night_lasts_for_its_calls_stages_and_breaks():
    games = [Game([Stage("line"), Stage("blackout")], pre_called=75), [Stage("blackout")]]
    pace = {"seconds_per_call": 6, "seconds_per_stage": 40, "break_minutes": 15}
    season = Programme(games, players=30, **pace).season(seasons=200, seed=1)
    odds, (low, high) = bf.odds(30, pattern="blackout"), season.interval("mean_minutes", 0.999)
    assert low < 17 + odds.mean_calls / 10 < high < low + 0.02
    assert season.minutes_quantile(0.5) == pytest.approx(17 + odds.quantile(0.5) / 10)
    assert season.table("stages")["mean_winners"].tolist()[:2] == [30, 30]
    assert "calling only" not in str(season)
    assert "calling only" in str(Programme(games, players=3, seconds_per_call=6).season(seasons=2))
    plain = Programme(games, players=3).season(seasons=2)
    assert {plain.mean_minutes, plain.minutes_quantile(0.5), plain.over_cap_probability} == {None}
    assert plain.payout_share is None


def test_with_no_card_left_nothing_is_paid_and_the_jackpot_stands():
    second = Stage("line", 9, jackpot=Jackpot(50, 75, grows_by=1, must_go=1), next_winner=True)
    paid, season = nightly([Stage("line", 4), second], 3, minimum=2)
    assert (paid, season.table("jackpots")["mean_left"].tolist()) == ([5] * 3, [53])
    stages = season.table("stages")
    assert stages["mean_winners"].tolist() == [1, 0]
    assert stages["mean_calls"][0] == stages["mean_calls"][1]


def test_the_reserve_is_the_deepest_point_and_not_the_last():
    stage = Stage("line", 12, jackpot=Jackpot(30, 1, must_go=9, now={"night": 8}))
    season = nightly([stage], 10, price=16, costs=1)[1]
    assert (season.mean_profit, season.loss_probability, season.reserve()) == (12, 0, 12)


@pytest.mark.parametrize(
    ("players", "per_player", "packs"), [(10, 1.15, 12), (10, 1.14, 11), (3, 5 / 6, 3), (1, 0.1, 1)]
)
def test_packs_are_rounded_half_up_and_at_least_one(players, per_player, packs):
    sold = [Pack("Book", 3, per_player=per_player), Pack("Raffle", 100, cards=0)]
    paid, season = nightly([Stage("x", "33.3%")], 1, players, packs=sold)
    assert (season.mean_takings, paid) == (3 * packs + 100 * players, [999 * packs // 10 / 100])


def test_a_game_is_played_by_the_cards_of_its_pack():
    packs = [Pack("Book", 1, cards=9, per_player=2), Pack("Flyer", 4)]
    games = [LINE, Game([Stage("line", "50%")], pack="flyer")]
    season = Programme(games, players=[10, 10, 11, 40], packs=packs).season(seasons=400, seed=1)
    stages, nights = season.table("stages"), 400 * 52
    for at, cards in enumerate([18, 1]):
        calls = [bf.odds(cards * players).mean_calls for players in (10, 10, 11, 40)]
        assert abs(stages["mean_calls"][at] - np.mean(calls)) < 4 * 6 / nights**0.5
    assert abs(stages["mean_payout"][1] - 2 * 71 / 4) < 4 * 26 / nights**0.5


def test_a_game_of_two_packs_has_the_cards_and_the_sales_of_both():
    packs = [Pack("Single", 8, cards=3), Pack("Double", 12, cards=6), Pack("Raffle", 1, cards=0)]
    game = Game([Stage("line", "10%")], pack=["Single", "Double"])
    season = Programme([game], players=10, packs=packs).season(seasons=400, seed=1)
    calls = season.table("stages")["mean_calls"][0]
    assert abs(calls - bf.odds(90).mean_calls) < 4 * 4 / (400 * 52) ** 0.5
    assert season.night_payout_quantile(0.5) == 20
    table = season.table("packs")
    assert table["mean_sales"].tolist() == [80 * 52, 120 * 52, 10 * 52]
    assert table["games"].tolist() == [1, 1, 0]


@pytest.mark.parametrize("players", [1, {"least": 95, "most": 140}])
def test_the_hot_ball_falls_as_often_as_in_games_with_new_cards(players):
    """With one card for all ten games of a night, it would fall an eighth less often."""
    games = [Game([Stage("blackout")], repeat=10)]
    season = Programme(games, players=players, hot_ball=Jackpot(1)).season(seasons=1000, seed=1)
    # A blackout ends on a ball of N less often, since that column has four numbers.
    chance = 1 - (4 * (1 - 5 / 24 / 15) ** 10 + (1 - 4 / 24 / 15) ** 10) / 5
    assert abs(season.mean_payout / 52 - chance) < 4 * (chance / 52_000) ** 0.5
    paid = season.table("stages")["mean_payout"]
    assert paid[0] > paid[-1] > 0
    assert season.table("jackpots")["game"].tolist() == ["Hot ball"]


@pytest.mark.parametrize(
    ("variant", "pattern", "players", "split"),
    [
        ("75", "corners", 5, {"minimum": 10}),
        ("75", "corners", 120, {"minimum": 10}),
        ("30", "row", 120, {"minimum": 10}),
        ("4x4 of 18", "blackout", 100, {"round_up_to": 1}),
        ("3x3 of 10", "line", 120, {"round_up_to": 1}),
        ("3x3 of 10", "blackout", 120, {"round_up_to": 1}),
    ],
)
def test_intervals_cover_the_truth_where_halls_differ_most(variant, pattern, players, split):
    programme = Programme([[Stage(pattern, 10)]], variant=variant, players=players, **split)
    games = bf.simulate(players, 300_000, variant=variant, pattern=pattern, seed=1)
    truth = 10 * games.expected_payout(10, **split)
    runs = (programme.season(10, seasons=100, seed=seed) for seed in range(200))
    covered = [low <= truth <= high for low, high in (run.interval("mean_payout") for run in runs)]
    assert np.mean(covered) > 0.95 - 3 * (0.95 * 0.05 / 200) ** 0.5


def test_any_split_of_the_work_gives_the_same_bits():
    whole = CHARITY.season(1000, seasons=60, seed=5, threads=1)
    with ThreadPoolExecutor(2) as pool:
        assert CHARITY.season(1000, seasons=60, seed=5, executor=pool) == whole
    assert CHARITY.season(1000, seasons=60, seed=5, threads=3) == whole
    assert pickle.loads(pickle.dumps(whole)) == whole != CHARITY.season(1000, seasons=60, seed=6)


def test_a_seed_gives_one_answer_on_every_cpu_level(cpu_level):
    ours = [each.season(seasons=20, seed=1) for each in (CLUB, CHARITY, TAMBOLA)]
    bf._core.use_cpu_level(bf._core.cpu_levels()[0])
    assert ours == [each.season(seasons=20, seed=1) for each in (CLUB, CHARITY, TAMBOLA)]


def test_ctrl_c_leaves_the_seasons_so_far(monkeypatch):
    def show(_, played):
        if played:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("bingo_fast._base.progress.Progress.show", show)
        with pytest.raises(KeyboardInterrupt) as caught:
            TAMBOLA.season(seasons=10**7, seed=1)
    assert caught.value.partial == TAMBOLA.season(seasons=caught.value.partial.seasons, seed=1)


def test_players_and_price_replace_the_programmes():
    season = CHARITY.season(2, players=10, price=2, seasons=5, seed=1)
    packs = dataclasses.replace(CHARITY.packs[0], price=2), CHARITY.packs[1]
    assert season.programme == dataclasses.replace(CHARITY, players=10, packs=packs) != CHARITY
    assert season.mean_takings == 2 * (13 * 2 + 25)
    assert TAMBOLA.season(1, price=2, seasons=1).mean_takings == 120


def test_the_tables_agree_with_the_figures():
    season = CHARITY.season(20, seasons=200, seed=1)
    nights, data = season.table("nights"), json.loads(json.dumps(season.to_dict(), allow_nan=False))
    assert 20 * season.table("stages")["mean_payout"].sum() == pytest.approx(season.mean_payout)
    ends = [season.mean_profit, season.profit_quantile(0.05), season.profit_quantile(0.95)]
    assert [column[-1] for column in nights.values()] == [20, *ends]
    assert (data["nights"], data["by_night"]["night"]) == (20, [*range(1, 21)])
    assert (data["mean_profit_low"], data["mean_profit_high"]) == season.interval("mean_profit")
    assert len(data["stages"]["game"]) == 12
    assert CHARITY.season(1, seasons=1).to_dict()["mean_profit_low"] is None


def test_printing_plays_nothing(monkeypatch):
    season = CLUB.season(seasons=40, seed=1)
    monkeypatch.delattr(bf._core, "Seasons")
    assert "Profit" in str(season)
    assert "Profit" in season._repr_html_()


def test_no_figure_has_an_exponent():
    always = Stage("line", jackpot=Jackpot(1, 75))
    assert "e+" not in str(Programme([[always]], players=2, price=1).season(1000, seasons=2))


def test_names_stay_text_in_the_reports():
    stage = Stage("line", 1, jackpot=Jackpot(5, 20))
    season = Programme({"<i>\x1b": [stage]}, name="<b>\x1b", players=3).season(seasons=9)
    assert "\x1b" not in str(season) + repr(season)
    assert "<i>" not in season._repr_html_()
    assert "too few for a margin" in str(season)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Programme([LINE]).season(), bf.BingoError, "needs players"),
        (lambda: CLUB.season(0), bf.BingoError, "nights must be from 1"),
        (lambda: CLUB.season(10_001), bf.BingoError, "limit of 10,000 nights"),
        (lambda: CLUB.season(seasons=10**7 + 1), bf.BingoError, "limit of 10 million seasons"),
        (lambda: CLUB.season(players=10**6), bf.BingoError, "12000000 cards.*limit"),
        (lambda: CLUB.season(players=[]), bf.BingoError, "list of players"),
        (lambda: CLUB.season(players=1.5), TypeError, "players"),
        (lambda: CLUB.season(price=-1), bf.BingoError, "price"),
        (lambda: CLUB.simulate(5, 5), bf.BingoError, "packs.*`season`"),
        (lambda: Programme([LINE], hot_ball=Jackpot(5)).simulate(5, 5), bf.BingoError, "`season`"),
        (lambda: Programme([LINE], hot_ball=5), TypeError, "hot_ball"),
        (lambda: Programme([LINE], hot_ball=Jackpot(5, pack="A")), bf.BingoError, "hot_ball.pack"),
        (lambda: Stage("x", jackpot=Jackpot(5, 9, pack="A")), bf.BingoError, "only a hot ball"),
        (lambda: Programme([LINE], packs=[5]), TypeError, "pack 1"),
        (lambda: Game(["line"]), TypeError, "stage 1"),
        (lambda: CLUB.season(1, seasons=1).reserve(0), bf.BingoError, "level"),
        (lambda: CLUB.season(1, seasons=1).profit_quantile(2), bf.BingoError, "q must"),
        (lambda: CLUB.season(1, seasons=1).interval("reserve"), bf.BingoError, "mean_takings"),
        (lambda: CLUB.season(1, seasons=1).table("payouts"), bf.BingoError, "jackpots"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
