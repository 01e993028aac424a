import csv
import json
import re

import pytest

import bingo_fast as bf
from support import DATA

CHARITY = "DATA/programmes/charity.toml"
QUICK = f"season {CHARITY} --seasons 50 --seed 1"


def test_the_report_has_a_treasurers_figures_on_one_screen(run):
    summary = run(QUICK).stdout.split("Pack  ")[0]
    assert len(summary.splitlines()) <= 24
    for words in ("Takings", "losing night", "losing season", "Cash to start", "99 nights"):
        assert words in summary
    assert re.search(r"breaks even at about 6\d players", summary)


def test_json_and_csv_have_a_row_for_each_value(run):
    data = json.loads(run(f"{QUICK} --price 11,12.50 --format json").stdout)
    programme = bf.Programme.read(DATA / "programmes/charity.toml")
    assert data == [programme.season(price=p, seasons=50, seed=1).to_dict() for p in (11, 12.5)]
    text = run(f"{QUICK} --players 50,70 --format csv").stdout
    assert [row["players"] for row in csv.DictReader(text.splitlines())] == ["50", "70"]
    table = run(f"{QUICK} --price 9,9.50 --table jackpots --format csv")
    assert table.stdout.splitlines()[-1].startswith("9.5,Hot ball,")


@pytest.mark.parametrize(
    ("option", "values", "words"),
    [
        ("--players", "70,55", "breaks even at about 6. players"),
        ("--price", "10,13", r"breaks even at a price of about 11\.\d\d"),
        ("--players", "10,20", "does not break even"),
        ("--price", "20,21.50", "breaks even at all these prices"),
    ],
)
def test_several_values_say_where_it_breaks_even(run, option, values, words):
    assert re.search(words, run(f"{QUICK} {option} {values}").stdout)


def test_the_break_even_between_two_values_is_not_that_of_a_straight_line(run):
    text = run("season DATA/programmes/tambola.toml --players 10,100 --seasons 40 --seed 1").stdout
    assert "breaks even at about 20 players" in text


def test_two_files_and_a_target_make_one_page(run, tmp_path):
    line = f"{QUICK} DATA/programmes/two-books.toml --target 5000"
    text = run(f"{line} -o report.html").stdout
    assert re.search(r"1\. Monday night +2\. Parish hall", text)
    page = (tmp_path / "report.html").read_text("utf-8")
    for words in ("a mean profit of 5,000.00 is", "<svg", "a levy of 3%", "@media print"):
        assert words in page
    assert not re.search(r"<script|<link|<img|src=|url\(http", page)
    assert "--force" in run(f"{line} -o report.html", 2).stderr
    first, _ = json.loads(run(f"{line} --format json").stdout)
    programme = bf.Programme.read(DATA / "programmes/charity.toml")
    unknowns = ("players", "price", "prizes")
    assert first["solutions"] == {it: programme.solve(it, profit=5000, seed=1) for it in unknowns}


def test_the_solutions_for_several_crowds_say_which_is_which(run):
    text = run(f"{QUICK} --players 60,80 --target 5,000").stdout
    assert re.search(r"one of these\n +60 players +80 players\n", text)


def test_past_nights_come_from_a_file(run):
    line = f"{QUICK} --players DATA/programmes/attendance.csv --format json"
    assert json.loads(run(line).stdout)[0]["players"] == [55, 62, 48, 71]


def test_a_plot(run, tmp_path):
    run(f"{QUICK} --players 60,70 --plot year.svg")
    assert "70 players, prices 12.00, 1.00" in (tmp_path / "year.svg").read_text("utf-8")


def test_a_decimal_comma_gets_a_warning(run):
    assert "write 4.50" in run(f"{QUICK} --price 4,50").stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{QUICK} --players 5 --price 5", "either --players or --price"),
        (f"{QUICK} --price $4", "--price takes amounts"),
        (f"{QUICK} --price 1,000", "commas part the prices"),
        (f"{QUICK} --players 50,0", "players must be from 1"),
        (f"{QUICK} --nights 1M", "limit of 10,000 nights"),
        (f"{QUICK} --players gone.csv", "gone.csv"),
        (f"{QUICK} --target lots", "--target"),
        (f"{QUICK} -o report.toml", ".html"),
        ("season DATA/programmes/friday.toml", "give --players"),
        (f"price {CHARITY} --cards 50", "only `season` plays"),
    ],
)
def test_bad_input(run, line, cause):
    assert cause in run(line, 2).stderr


def test_a_stop_in_the_search_for_the_break_even_prints_the_season(run, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("bingo_fast._nights.play.solve", stop)
    text = run("season DATA/programmes/club.toml --nights 3 --seasons 31 --seed 9", 130).stdout
    assert ("Profit" in text, "Break-even" in text) == (True, False)


RAFFLE_FIRST = """players = 10
pack = [{ name = "Raffle", price = 1, cards = 0 }, { name = "Book", price = 20 }]
game = [{ pack = "Book", stages = [{ pattern = "line", prize = 100 }] }]"""


def test_a_target_that_is_met_says_so_and_advises_no_price_of_0(run, write):
    write(RAFFLE_FIRST, "a.toml")
    text = run("season a.toml --nights 1 --target 50 --pack raffle").stdout
    assert re.search(r"(?s)On average.*Break-even.* 5 players.*50\.00 is already met", text)
    assert re.search("raffle priced at +any price", text)
    text = run("season a.toml --nights 1 --target 500").stdout
    assert re.search(r"(?s)500\.00 is not met.*Book priced at +59\.00\n", text)


def test_pack_says_whose_prices_are_tried(run, write):
    write(RAFFLE_FIRST, "a.toml")
    line = "season a.toml --nights 1 --price 5,8.5,30 --pack Book"
    rows = json.loads(run(f"{line} --format json").stdout)
    assert [(row["price"], row["mean_profit"]) for row in rows] == [(5, -40), (8.5, -5), (30, 210)]
    assert "a price of about 9.00" in run(line).stdout
    assert "no pack is named 'Tea'" in run("season a.toml --target 5 --pack Tea", 2).stderr
    assert "--price or --target" in run("season a.toml --pack Book", 2).stderr
