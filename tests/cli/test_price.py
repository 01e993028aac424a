import csv
import json
import pickle
import re

import pytest

import bingo_fast as bf
from support import DATA

PRICE = "price DATA/programmes/friday.toml --nights 2k --seed 1"
FRIDAY = bf.Programme.read(DATA / "programmes/friday.toml")


def test_several_sizes(run, tmp_path):
    line = f"{PRICE} --cards 80,120,200"
    expected = [FRIDAY.simulate(cards, 2000, seed=1).to_dict() for cards in (80, 120, 200)]
    assert json.loads(run(f"{line} --format json").stdout) == expected
    rows = csv.DictReader(run(f"{line} --format csv").stdout.splitlines())
    assert [float(row["mean_profit"]) for row in rows] == [e["mean_profit"] for e in expected]
    text = run(f"{line} --plot night.png").stdout
    for words in ("breaks even between 80 and 120", "1,430.62", "Exact odds", "minutes", "1 in "):
        assert words in text
    assert (tmp_path / "night.png").read_bytes().startswith(b"\x89PNG")


def test_a_set_and_its_jackpot_are_estimated(run):
    [data] = json.loads(run(f"{PRICE} --set DATA/cards/own.csv --format json").stdout)
    assert (data["cards"], data["jackpots"][0]["is_exact"]) == (6, False)
    text = run("price DATA/programmes/ninety.toml --cards 12 --nights 50 --seed 1").stdout
    assert "Estimated odds" in text
    assert re.search(r"Mean life, in nights +[\d,]+ \([\d,]+ to [\d,]+\)", text)


@pytest.mark.parametrize("cards", [600, bf.CardSet.random(600, seed=1, variant=90)])
def test_a_rare_jackpot_gets_its_odds_from_an_estimate_and_not_from_the_nights(cards):
    stages = [bf.Stage("line"), bf.Stage("full house", jackpot=bf.Jackpot(5, 30))]
    forecast = bf.Programme([stages], variant=90).simulate(cards, 20, seed=1)
    [life] = forecast.to_dict()["jackpots"]
    assert not life["is_exact"]
    assert life["first_night_probability"] == pytest.approx(1 / 492_000, rel=0.01)
    assert pickle.loads(pickle.dumps(forecast)).to_dict() == forecast.to_dict()


def test_a_long_run_of_new_cards_says_at_once_what_is_faster(run, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    line = "price DATA/programmes/ninety.toml --cards"
    assert not run(f"{line} 12 --nights 50").stderr
    monkeypatch.setattr(bf.Programme, "simulate", interrupt)
    assert "A fixed set" in run(f"{line} 1560", 130).stderr


def test_a_stage_that_can_be_held_up_has_no_exact_jackpot():
    stages = [bf.Stage("x"), bf.Stage("line", jackpot=bf.Jackpot(5, 45))]
    data = bf.Programme([stages]).simulate(20, 1000, seed=1).to_dict()
    [life] = data["jackpots"]
    assert not life["is_exact"]
    assert life["first_night_probability"] == pytest.approx(
        data["stages"]["jackpot_probability"][1]
    )


def test_names_stay_text(run, write):
    write('name = "<b>\\u001b"\n[[game]]\nname = "=1+1<b>"\nstages = [{pattern = "x"}]', "a.toml")
    assert "\x1b" not in run("price a.toml --cards 5 --nights 9").stdout
    assert "\n'=1+1" in run("price a.toml --cards 5 --nights 9 --table stages --format csv").stdout
    assert "1<b>" not in bf.Programme.read("a.toml").simulate(5, 9)._repr_html_()


def test_tables(run):
    calls = json.loads(run("odds --cards 50 --table calls --format json").stdout)
    assert calls["cdf"] == bf.odds(50).cdf.tolist()
    rows = [*csv.DictReader(run("odds --cards 5,9 --table calls --format csv").stdout.splitlines())]
    assert (len(rows), rows[96]["cards"], float(rows[96]["cdf"])) == (152, "9", bf.odds(9).cdf[20])
    line = "simulate --set DATA/cards/serial-no-centre.csv --games 70 --seed 1 --table"
    assert json.loads(run(f"{line} cards --format json").stdout)["id"][0] == "0001"
    assert len(run(f"{line} games").stdout.splitlines()) == 72


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (PRICE, "give --players 100; or, for so many cards, give --cards N"),
        (f"{PRICE} --cards 5 --players 5", "only one of"),
        (f"{PRICE} --cards 5,0", "--cards"),
        (f"{PRICE} --cards 5 --nights 1e13 --table calls", "payouts, stages"),
        (f"{PRICE} --cards 5 --nights 1e13 --plot x.doc", ".png"),
        ("price missing.toml --cards 5", "missing.toml"),
        ("price DATA/programmes/ninety.toml --set DATA/cards/own.csv", "90-ball"),
        ("simulate --cards 5 --games 1e15 --table cards", "--set"),
    ],
)
def test_bad_input(run, line, cause):
    assert cause in run(line, 2).stderr


def test_a_growing_jackpot_counts_against_the_profit(run, write):
    jackpot = "{amount = 500, within = 56, grows_by = 100, extra_calls = 1}"
    stages = f'stages = [{{pattern = "blackout", prize = 100, jackpot = {jackpot}}}]'
    write(f"price = 2\n[[game]]\n{stages}", "a.toml")
    text = run("price a.toml --cards 80,200 --nights 2k --seed 1").stdout
    assert "On the first night, in cash, it pays its way at all these sizes" in text
    assert text.count("Chance of a loss on the first night") == 2
    assert re.search(r"loss on the \|.*\n.* first night \|", text)
    assert "as the jackpots grow, it breaks even between 80 and 200 cards" in text
    # One hall plays week after week.
    week, paid = 0, 0
    for calls in bf.simulate(80, 200_000, pattern="blackout", seed=2, keep_games=True).game_calls:
        paid, week = (paid + 500 + 100 * week, 0) if calls <= 56 + week else (paid + 100, week + 1)
    profit = float(re.search(r"Profit over many weeks +(\S+)", text)[1])
    assert profit == pytest.approx(160 - paid / 200_000, abs=1)


def test_tickets_for_a_programme_that_names_no_variant(run):
    run("deal 6 --variant 90 -o tickets.csv")
    assert "75-ball for the programme" in run(f"{PRICE} --set tickets.csv", 2).stderr


def test_patterns_and_amounts_are_shown_as_they_were_written(run, write):
    stages = '{pattern = "2 of row"}, {pattern = "Full house", prize = 123456789.25}'
    write(f"[[game]]\nstages = [{stages}]", "a.toml")
    line = "price a.toml --cards 1 --nights 9"
    assert re.search("2 of row .*Full house ", run(line).stdout, re.DOTALL)
    stages = json.loads(run(f"{line} --table stages --format json").stdout)
    assert stages["pattern"] == [bf.Pattern.parse("2 of row").spelling, "blackout"]
    assert "123456789.25" in run(f"{line} --table payouts").stdout


@pytest.mark.parametrize("option", ["", "--table stages"])
def test_each_stage_keeps_its_own_name_for_a_pattern(run, write, option):
    write(
        '[[game]]\nstages = [{pattern = "coverall"}, {pattern = "full house", next_winner = true}]',
        "a.toml",
    )
    text = run(f"price a.toml --cards 1,2 --nights 9 {option}").stdout
    assert re.findall("coverall|full house|blackout", text) == ["coverall", "full house"] * 2


@pytest.mark.parametrize("stopped", ["nights", "estimate"])
def test_no_estimate_is_played_after_a_request_to_stop(run, monkeypatch, stopped):
    def estimate(*_, **__):
        asked.append(1)
        raise KeyboardInterrupt

    def show(_, done):
        if done and stopped == "nights":
            raise KeyboardInterrupt

    asked = []
    run("deal 60 -o a.csv")
    monkeypatch.setattr("bingo_fast._nights.play.estimate", estimate)
    monkeypatch.setattr("bingo_fast._base.progress.Progress.show", show)
    assert "Mean cost for each night" in run(f"{PRICE} --set a.csv --nights 500", 130).stdout
    assert len(asked) == (stopped == "estimate")


def test_with_no_cards_it_is_a_season_of_one_night(run, tmp_path):
    line = "price DATA/programmes/fundraiser.toml --nights 20k --seed 1"
    season = bf.Programme.read(DATA / "programmes/fundraiser.toml").season(
        1, seasons=20_000, seed=1
    )
    assert json.loads(run(f"{line} --format json").stdout) == [season.to_dict()]
    text = run(f"{line} -o night.html").stdout
    assert re.search(r"Chance of a loss +1 in (28|29|30) ", text)
    assert re.search(r"Length of a night +about 119 minutes", text)
    assert "What a night makes" in (tmp_path / "night.html").read_text("utf-8")
    rows = csv.DictReader(run(f"{line} --players 80,120 --format csv").stdout.splitlines())
    assert [(row["players"], row["mean_takings"]) for row in rows] == [
        ("80", "800.0"),
        ("120", "1200.0"),
    ]
