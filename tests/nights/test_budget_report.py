"""The report that a committee reads."""

import re
from dataclasses import replace

import pytest

import bingo_fast as bf
from bingo_fast import Jackpot, Programme, Stage
from support import DATA, ROOT

NIGHT = Programme.read(ROOT / "examples/one-night.toml")


def first_sentence(result):
    return str(result).split("\n\n")[1]


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        (
            {"costs": 0},
            "makes about 200; 9 nights in 10 make between 100 and 300, and .* under 1 in",
        ),
        (
            {"costs": 150},
            "about [45][0-9]; .* between a loss of 50 and a profit of 150, .* about (49|5.)%",
        ),
        ({"costs": 400}, "loses about 200; 9 nights in 10 lose between 100 and 300, .* over 99%"),
        ({"players": 11, "price": 9.5}, r"makes about 4\.50; 9 nights in 10 make 4\.50, and"),
    ],
)
def test_it_opens_with_the_mean_the_range_and_the_chance_of_a_loss(keys, sentence):
    night = Programme([[Stage("line", 100)]], **{"price": 10, "players": [20, 40]} | keys)
    assert re.search(sentence, first_sentence(night.season(1, seasons=200_000, seed=2)))


def test_a_forecast_opens_likewise_and_tells_of_later_weeks():
    stage = Stage("line", 10, jackpot=Jackpot(500, 1, grows_by=7, must_go=10))
    sentence = first_sentence(Programme([[stage]], price=60).simulate(1, 500, seed=1))
    assert sentence.startswith("On average the first night makes about 50; 9 nights in 10 make 50,")
    assert sentence.endswith("a night loses about 5.")


@pytest.mark.parametrize("path", sorted(DATA.glob("programmes/*.toml")), ids=lambda it: it.stem)
def test_no_idle_digits_and_the_seed_at_the_foot(path):
    text = str(Programme.read(path).season(3, players=80, seasons=3000, seed=77))
    assert not re.search(r"\+/- 0(\.0+)?(?![.\d])|\.\d+ minutes|\((.+) to \2\)", text)
    assert [line for line in text.splitlines() if "seed 77" in line] == text.splitlines()[-1:]


def test_steps_are_listed_and_a_gift_is_a_gift_and_a_pattern_is_drawn():
    stages = [
        Stage("line", {"players": {0: 5, 20: "3%", 50: 9}}),
        Stage("XX.../...../...../...../....X", gift="Hamper"),
        Stage("blackout", {"calls": {50: 900, 55: 200, 75: 30}}),
    ]
    season = Programme([stages], players=30, price=9).season(2, seasons=50, seed=1)
    text = str(season)
    for step in ("3% of sales from 20 players", "9.00 from 50 players", "200.00 within 55 calls"):
        assert step in text
    assert re.search(r"picture 1 +\| A gift: Hamper .*\| +the gift\n", text)
    assert "Picture 1: 1 shape\nXX...\n.....\n" in text
    assert season.report().page().count("background:#1d5fa8") == 3


def test_every_amount_has_the_currency():
    hot = replace(NIGHT, currency="<b>", hot_ball=Jackpot(5, grows_by=2))
    single = Programme.read(DATA / "programmes/friday.toml")
    season, forecast = (
        hot.season(seasons=200, seed=1),
        replace(single, currency="<b>").simulate(9, 99),
    )
    for report in (
        season.report(),
        season.report(hot.season(price=3, seasons=200)),
        forecast.report(),
    ):
        amounts = re.findall(r"(<b>)?(?<![\d.,])([\d,]+\.\d\d)(?![\d%])", str(report))
        assert len(amounts) > 5
        # The rest are the mean winners, their margins, and the times that a jackpot is won.
        assert all(sign or float(amount.replace(",", "")) < 10 for sign, amount in amounts)
        assert "<b>" not in report.page()


def test_dollar_signs_are_no_formula_in_a_plot():
    ax = replace(NIGHT, currency="$").season(2, seasons=9).plot()
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [
        r"70 to 110 players, prices \$8.00, \$1.00"
    ]


@pytest.mark.parametrize("currency", ["5", "-", "a\nb", "pounds sterling"])
def test_a_bad_currency(currency):
    with pytest.raises(bf.BingoError, match="currency: it must be a sign"):
        replace(NIGHT, currency=currency)
