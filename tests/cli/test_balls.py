"""`odds --balls`: how many balls or words a game needs."""

import json
import re

import pytest

import bingo_fast as bf


def test_odds_compare_numbers_of_words(run):
    line = "odds --cards 28,30 --variant 4x4 --balls 20,30,120 --within 25"
    text = run(line).stdout
    assert text.startswith("Exact odds: random cards (4x4), pattern line")
    assert re.search(r"Cards \| Balls \|(?s:.*)\n +30 \| +30 \| +8\.302", text)
    rows = json.loads(run(f"{line} --format json").stdout)
    assert [(row["cards"], row["balls"]) for row in rows] == [
        (cards, balls) for cards in (28, 30) for balls in (20, 30, 120)
    ]
    for row in rows:
        exact = bf.odds(row["cards"], variant=f"4x4 of {row['balls']}")
        assert row["mean_calls"] == exact.mean_calls
        assert row["within_probability"] == (1 if row["balls"] == 20 else exact.cdf[25])
    assert ",balls," in run(f"{line} --format csv").stdout
    table = json.loads(run(f"{line} --table calls --format json").stdout)
    assert list(table)[:2] == ["cards", "balls"]
    assert table["balls"] == 2 * ([20] * 21 + [30] * 31 + [120] * 121)
    assert not run("odds --cards 28 --variant 4x4 --balls 100,120").stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--cards 9 --balls 20", "only a grid"),
        ("--cards 9 --balls 20 --variant 90", "only a grid"),
        ("--cards 9 --balls 20 --variant '4x4 of 30'", "only a grid"),
        ("--cards 9 --balls 15 --variant 4x4", "16"),
        ("--cards 9 --balls 121 --variant 4x4", "120"),
        ("--set cards.csv --balls 20 --variant 4x4", "needs --cards"),
    ],
)
def test_balls_that_cannot_be_compared(run, options, cause):
    assert cause in run(f"odds {options}", 2).stderr
