"""Text, a notebook's view and a page all show what one report holds."""

import pickle
import re
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pytest

import bingo_fast as bf

ODD = "<b>$x^$\x1b"
CARDS = bf.CardSet(bf.CardSet.random(20, seed=1), [f"{ODD}{n}" for n in range(20)])
WORDS = bf.CardSet.random(2, seed=1, variant="2x2 of 4").with_words(["<b>", "b", "c", "d"])
JACKPOT = bf.Jackpot(500, 60, grows_by=20, extra_calls=1)
GAMES = {ODD: [bf.Stage("line", 20), bf.Stage("blackout", 40, jackpot=JACKPOT)]}
NIGHT = bf.Programme(GAMES, name=ODD, price=4, minimum=15, players=30)


def season(**changes):
    return NIGHT.season(9, seasons=40, seed=1, **changes)


WITH_CHARTS = {
    "odds": lambda: bf.odds(20).report(within=[10], held=3),
    "estimate": lambda: bf.estimate(CARDS, precision=0.1, seed=1).report(within=[5]),
    "run beside odds": lambda: bf.simulate(CARDS, 500, seed=1).report(bf.odds(20), within=[5]),
    "several odds": lambda: bf.odds(20).report(bf.odds(90, pattern="x")),
    "one game": lambda: bf.simulate(1, 1, seed=1).report(),
    "forecast": lambda: NIGHT.simulate(30, 200, seed=1).report(),
    "one night": lambda: NIGHT.simulate(1, 1, seed=1).report(),
    "forecasts": lambda: NIGHT.simulate(9, 99, seed=1).report(NIGHT.simulate(60, 99, seed=1)),
    "season": lambda: season().report(),
    "seasons": lambda: season(price=1).report(season(price=9)),
    "no money": lambda: bf.Programme([[bf.Stage("x")]], players=2).season(1, seasons=1).report(),
}
REPORTS = WITH_CHARTS | {
    "audit": (CARDS + CARDS[:1]).audit().report,
    "verdict": WORDS.verify(1, ["<b>", "b"]).report,
    "card": WORDS[0].report,
    "set": CARDS.report,
    "jackpot": JACKPOT.odds(bf.simulate(30, 500, pattern="blackout", seed=1)).report,
    "pay table": bf.PayTable([("line", 20, 5)], name=ODD).odds().report,
}


@pytest.mark.parametrize("name", REPORTS)
def test_the_page_has_all_that_the_text_has(name):
    report = REPORTS[name]()
    text = re.sub(r"(?s)Calls to the first win\n.*?(\n\n|$)", "", str(report))
    page = re.sub("(?s)<svg.*?</svg>|<style.*?</style>", "", report.page())
    shown = unescape(re.sub("<[^>]*>", " ", page))
    words = set(re.sub(r"[][|]|-+(\+-+)+", " ", text).split())
    assert len(words) > 3
    assert words - set(shown.split()) == set()
    assert text.count("+/-") == shown.count("+/-")
    assert report._repr_html_() in report.page()


@pytest.mark.parametrize("name", REPORTS)
def test_users_text_stays_text(name):
    report = REPORTS[name]()
    assert "\x1b" not in str(report) + report.page() + repr(report)
    assert "<b>" not in report.page()
    assert ("&lt;b&gt;" in report.page()) == ("<b>" in str(report))


@pytest.mark.parametrize("name", WITH_CHARTS)
def test_a_chart_is_drawn_inside_its_frame(name):
    [drawing] = re.findall("(?s)<svg.*?</svg>", WITH_CHARTS[name]().page())
    chart = ElementTree.fromstring(drawing)
    *_, width, height = map(float, chart.get("viewBox").split())
    points = [point for each in chart.iter() for point in each.get("points", "").split()]
    assert len(points) >= 4
    for x, y in (map(float, point.split(",")) for point in points):
        assert (0 <= x <= width, 0 <= y <= height) == (True, True)


def test_the_bars_of_a_chart_are_as_high_as_their_chances():
    run = bf.simulate(20, 5000, seed=1)
    chart = ElementTree.fromstring(re.search("(?s)<svg.*</svg>", run.report().page())[0])
    heights = [float(bar.get("height")) for bar in chart.findall("g/rect")]
    shares = run.pmf[run.quantile(0.001) : run.quantile(0.999) + 1]
    assert heights == pytest.approx(shares * max(heights) / shares.max(), abs=0.11)


@pytest.mark.parametrize("thing", [bf.odds(5), CARDS[0], CARDS.audit(), bf.Pattern.named("x")])
def test_printing_and_notebooks_show_the_report(thing):
    assert (str(thing), thing._repr_html_()) == (str(thing.report()), thing.report()._repr_html_())


def test_cards_and_patterns_are_drawn():
    assert CARDS[0]._repr_html_().count("<td") == 25
    assert bf.Pattern.named("line")._repr_html_().count("<table") == 12


def test_results_that_are_compared_have_a_column_for_whatever_differs():
    tickets = bf.estimate(12, variant=90, precision=0.1, seed=4)
    title, table = str(bf.odds(5, pattern="x").report(tickets)).split("\n\n")
    assert title == "Estimated to 10% (95% margins): seed 4"
    rows = [[cell.strip() for cell in line.split("|")[:4]] for line in table.splitlines()[-3:]]
    assert rows == [
        ["5", "75", "random cards", "x"],
        ["12", "90", "random 90-ball tickets", "line"],
        ["Any row without margins is exact."],
    ]


def test_different_programmes_stand_side_by_side():
    dearer = replace(NIGHT, name="Dearer", costs=77)
    text = str(NIGHT.simulate(5, 9).report(dearer.simulate(5, 9)))
    assert re.search(r"2\. Dearer\n(.*\n)+ +Costs .* 77\.00\n", text)


def test_what_cannot_be_compared_is_refused():
    forecast = NIGHT.simulate(5, 9)
    with pytest.raises(bf.BingoError, match="held needs exact odds"):
        bf.simulate(5, 9).report(held=1)
    with pytest.raises(TypeError, match="must be a Forecast, not Odds"):
        forecast.report(bf.odds(5))


def test_a_report_is_written_as_a_page_only(tmp_path):
    report = WORDS.report()
    report.write(tmp_path / "a.HTML")
    assert (tmp_path / "a.HTML").read_text("utf-8") == report.page()
    with pytest.raises(bf.BingoError, match=r"must end in \.html"):
        report.write(tmp_path / "a.pdf")
    with pytest.raises(TypeError, match="pickle its result"):
        pickle.dumps(report)
