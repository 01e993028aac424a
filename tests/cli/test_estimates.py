"""`odds` where it must estimate, and `--within`."""

import csv
import json
import re

import pytest

import bingo_fast as bf

HOUSE = "odds --variant 90 --pattern 'full house' --seed 1 --cards"
FOUND = bf.estimate(600, variant=90, pattern="full house", seed=1)


def rows_of(result):
    return list(csv.DictReader(result.stdout.splitlines()))


def test_tickets_are_estimated_and_every_chance_has_its_margin(run):
    text = run(f"{HOUSE} 600 --within 14,30,60").stdout
    assert text.startswith("Estimated to 1% (95% margins): 600 random 90-ball tickets")
    assert re.search(r"within 14 calls +0%\n", text)
    assert re.search(r"within 30 calls +1 in 49[0-4],\d00 \+/- [\d,]+\n", text)
    assert re.search(r"within 60 calls +[\d.]+% \+/- ", text)


def test_json_has_numbers_for_one_call_and_lists_for_several(run):
    low, high = FOUND.interval("cdf")
    for typed, calls in (("30", 30), ("30,36", [30, 36])):
        [data] = json.loads(run(f"{HOUSE} 600 --within {typed} --format json").stdout)
        assert data == FOUND.to_dict() | {
            "within": calls,
            "within_probability": FOUND.cdf[calls].tolist(),
            "within_low": low[calls].tolist(),
            "within_high": high[calls].tolist(),
        }


def test_exact_odds_stay_exact_and_have_no_interval(run):
    exact = bf.odds(50)
    [data] = json.loads(run("odds --cards 50 --within 9,12 --seed 1 --format json").stdout)
    more = {"within": [9, 12], "within_probability": exact.cdf[[9, 12]].tolist()}
    assert data == exact.to_dict() | more
    assert "within_low" not in run("odds --cards 50 --within 9 --format csv").stdout


def test_exact_and_estimated_rows_share_a_table(run, tmp_path):
    assert "Any row without margins is exact" in run(f"{HOUSE} 1,600 --plot both.png").stdout
    assert (tmp_path / "both.png").exists()
    rows = rows_of(run(f"{HOUSE} 1,600 --within 30,36 --format csv"))
    assert [(row["cards"], row["within"]) for row in rows] == [
        (cards, calls) for cards in ("1", "600") for calls in ("30", "36")
    ]
    assert rows[0]["within_low"] == rows[0]["within_probability"] == rows[0]["within_high"]
    assert float(rows[3]["within_high"]) == FOUND.interval("cdf")[1][36]
    calls = rows_of(run(f"{HOUSE} 1,600 --table calls --format csv"))
    assert float(calls[91 + 30]["cdf_low"]) == FOUND.interval("cdf")[0][30]
    assert calls[30]["cdf_low"] == calls[30]["cdf"]


@pytest.mark.parametrize("precision", ["0.05", "5%", "'5 %'"])
def test_a_set_is_estimated_in_its_own_variant(run, precision):
    run("deal 12 --variant 90 -o strips.csv --seed 1")
    line = f"odds --set strips.csv --precision {precision} --seed 2 --format json"
    cards = bf.CardSet.random(12, variant=90, seed=1)
    assert json.loads(run(line).stdout) == [bf.estimate(cards, precision=0.05, seed=2).to_dict()]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds --cards 5 --precision 1", "from 0.0005 to 0.1"),
        ("odds --cards 5 --precision fine", "such as 0.01 or 1%"),
        ("odds --cards 5 --set cards.csv", "either"),
        ("odds --cards 5 --within 30,76", "--within"),
        ("odds --cards 5 --within 30,,40", "--within"),
        ("odds --cards 6 --variant 90 --held 2", "--held needs exact odds"),
    ],
)
def test_bad_input(run, line, cause):
    assert cause in run(line, 2).stderr


def test_ctrl_c_prints_the_estimate_so_far(run, monkeypatch):
    def show(_, trials):
        if trials >= 100:
            raise KeyboardInterrupt

    monkeypatch.setattr("bingo_fast._base.progress.Progress.show", show)
    result = run(f"{HOUSE} 600 --precision 0.05%", 130)
    assert "Mean calls" in result.stdout
    assert "stopped at a precision of" in result.stderr


def test_simulate_takes_several_calls_and_says_which_rest_on_few_games(run):
    line = "simulate --cards 50 --games 2000 --seed 1 --within 3,5,20"
    played = bf.simulate(50, 2000, seed=1)
    text = run(line).stdout
    assert re.findall(r"within (\d+) calls rests on (\d+) won", text) == [
        ("5", str(played.counts[:6].sum()))
    ]
    assert "`bingo-fast odds`" in text
    result = run(f"{line} --format json")
    assert json.loads(result.stdout)["within_low"] == played.interval("cdf")[0][[3, 5, 20]].tolist()
    assert "rests on" in result.stderr
    rows = rows_of(run(f"{line} --format csv"))
    assert float(rows[2]["within_high"]) == played.interval("cdf")[1][20]


def test_a_long_run_of_new_cards_says_at_once_what_is_faster(run, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    assert not run("simulate --cards 1560 --variant 90 --games 10").stderr
    monkeypatch.setattr(bf, "simulate", interrupt)
    assert "`bingo-fast odds`" in run("simulate --cards 1560 --variant 90", 130).stderr
