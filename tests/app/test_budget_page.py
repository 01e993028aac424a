import dataclasses
import re

from playwright.sync_api import expect

import bingo_fast as bf
from browsing import choose, download, error_at, field, press, sees, upload
from support import ROOT


def test_a_treasurer_budgets_a_fundraiser(app, visit, tmp_path):
    page = visit("/budget")
    profit = page.locator(".opening")
    field(page, "Name").fill("<i>Roof</i>")
    field(page, "Players: 80, or 60-100").fill("100")
    field(page, "Costs of a night").fill("1.200")
    expect(error_at(page, "Costs of a night")).to_contain_text("Write it plainly")
    expect(profit).to_be_hidden()
    field(page, "Costs of a night").fill("250")
    field(page, "Currency, such as $").fill("$")
    field(page, "Within calls").fill("99")
    expect(error_at(page, "Within calls")).to_contain_text("90")
    press(page, "Remove the jackpot")
    # 100 players pay 10 each, the prizes are 300, and ties round up a little.
    expect(profit).to_contain_text(re.compile(r"makes about \$4(49|50);.* breaks even at about 56"))
    field(page, "Target profit").fill("1000")
    press(page, "Solve")
    expect(page.get_by_role("row", name="Players on every night")).to_contain_text("156")

    field(page, "Pack").first.fill("Big book")
    choose(page, "Pattern", "full house")
    expect(error_at(page, "Won by")).to_be_visible()
    choose(page, "Won by", "The next, as a second house")
    expect(profit).to_contain_text(re.compile(r"makes about \$4\d\d;"))
    page.reload()
    page.wait_for_function("window.did_handshake")
    expect(profit).to_contain_text(re.compile(r"makes about \$4\d\d;"))
    field(page, "Target profit").fill("300")
    report = download(page, "Download the report", tmp_path).read_text("utf-8")
    first = profit.locator("p").first.inner_text()
    for part in ("&lt;i&gt;Roof", "<svg", first, "breaks even", "$300.00 is already met"):
        assert part in report
    night = bf.Programme.read(download(page, "Download the programme", tmp_path))
    assert (night.players, night.costs, night.packs[0].name) == (100, 250, "Big book")
    assert night.games[0].stages[1].next_winner


def test_keys_that_the_form_lacks_are_kept(app, visit, tmp_path):
    page, path = visit("/budget"), ROOT / "examples/one-year.toml"
    upload(page, "Your file", path)
    expect(field(page, "Name")).to_have_value("Thursday club")
    field(page, "Nights").fill("26")
    field(page, "Costs of a night").fill("300.50")
    page.get_by_text("All the figures").click()
    sees(page, "a season of 26 nights")
    saved = bf.Programme.read(download(page, "Download the programme", tmp_path))
    assert saved == dataclasses.replace(bf.Programme.read(path), costs=300.5)
    assert "25" in [each.input_value() for each in field(page, "But at least").all()]
    sees(page, "Also from your file: where it stands now")
    press(page, "A club")
    press(page, "Keep it")
    expect(field(page, "Name")).to_have_value("Thursday club")


def test_neither_a_slip_nor_another_tab_changes_a_figure(app, visit):
    page, other = visit("/budget"), visit("/budget")
    field(page, "Costs of a night").select_text()
    field(page, "Costs of a night").press_sequentially("1,200", delay=50)
    expect(error_at(page, "Costs of a night")).to_be_visible()
    page.reload()
    page.wait_for_function("window.did_handshake")
    expect(field(page, "Costs of a night")).to_have_value("200")
    field(page, "Prize: 20, or 5%").first.fill("50%")
    expect(error_at(page, "Prize: 20, or 5%")).to_contain_text("250%")
    field(other, "Name").fill("Other")
    sees(other, "Another window has changed the budget")
    expect(field(other, "Prize: 20, or 5%").first).to_have_value("50%")


def test_long_work_shows_and_gives_way(app, visit):
    page = visit("/budget")
    field(page, "Nights").fill("10000")
    field(page, "Players: 80, or 60-100").fill("1000 to 900000")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(caller := visit("/call"), "Next ball")
    sees(caller, "Call 1")
    field(page, "Players: 80, or 60-100").fill("80")
    field(page, "Nights").fill("2")
    sees(page, "On average the season")
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_a_tab_that_is_closed_gives_up_its_work(app, visit):
    def has_work():
        return any((app.folder / "scratch").glob("tmp*"))  # Each job has a folder.

    page, other = visit("/budget"), visit("/")
    field(page, "Nights").fill("10000")
    field(page, "Players: 80, or 60-100").fill("1000 to 900000")
    other.wait_for_timeout(1500)
    assert has_work()
    page.close()
    assert any(other.wait_for_timeout(100) or not has_work() for _ in range(150))


def test_the_form_has_what_real_programmes_need(app, visit, tmp_path):
    page = visit("/budget")
    field(page, "Costs of a night").fill("\xa3150")
    expect(field(page, "Currency, such as $")).to_have_value("\xa3")
    field(page, "Price").first.fill("$9")
    expect(error_at(page, "Price")).to_contain_text("other amounts are in \xa3")
    field(page, "Price").first.fill("9 \xa3")
    field(page, "Gift").first.fill("Wine")
    field(page, "Balls out at the start").last.fill("30")
    field(page, "Grows up to").fill("900")
    page.get_by_text("More costs, shares and timing").click()
    field(page, "Legal cap, as a share").fill("80")
    press(page, "Add a hot ball")
    field(page, "Hot ball pays").fill("\xa325")
    page.get_by_text("Steps and limits").first.click()
    choose(page, "The prize has", "Steps of players")
    press(page, "Add a step")
    expect(field(page, "From so many players")).to_have_count(2)
    field(page, "From so many players").last.fill("0")
    expect(error_at(page, "From so many players", 1)).to_contain_text("Another step")
    field(page, "From so many players").last.fill("70")
    field(page, "Pays").last.fill("15")
    sees(page, "makes about \xa3")
    night = bf.Programme.read(download(page, "Download the programme", tmp_path))
    first, last = night.games
    assert first.stages[0] == bf.Stage("line", {"players": {0: 10, 70: 15}}, gift="Wine")
    assert (last.pre_called, last.stages[0].jackpot.cap, night.hot_ball.amount) == (30, 900, 25)
    assert (night.costs, night.packs[0].price, night.payout_cap) == (150, 9, "80%")

    page.get_by_role("button", name="Remove", exact=True).last.dblclick()
    expect(field(page, "Pack")).to_have_count(1)
    page.get_by_role("button", name="Remove the prize").first.dblclick()
    expect(page.locator(".picking")).to_have_count(2)
    assert field(page, "Pack").count() == 1
