"""Whole nights, as a host runs them."""

import re
import subprocess
from urllib.parse import quote

from playwright.sync_api import expect

import bingo_fast as bf
from browsing import (
    call,
    call_this_set,
    choose,
    claim,
    download,
    error_at,
    field,
    go,
    has_calls,
    press,
    sees,
    tap,
    upload,
)
from support import COMMAND

PRIZE = "Prize: 20, or 5%"


def with_cards(visit, cards, path, **size):
    cards.write(path)
    page = visit("/cards", **size)
    upload(page, "Upload cards", path)
    sees(page, f"set {cards.code}.")
    call_this_set(page)
    return page


def test_three_games_of_tambola_with_unsold_strips_and_a_restart(app, visit, tmp_path):
    tickets = bf.CardSet.deal(120, variant=90, seed=1)
    # Unsold 98 has a house on call 69. Then 111 has one, but sleeps; 60 and 66 on 75, and 67 on 76.
    draw = tickets.draw(11).tolist()
    page = with_cards(visit, tickets, sheet := tmp_path / "Diwali.pdf")
    page.get_by_role("switch", name="real cage").click()
    sees(page, "Tap each ball")
    go(page, "Night")
    field(page, "Cards that were sold").press_sequentially("1-960", delay=50)
    expect(error_at(page, "Cards that were sold")).to_contain_text("No card has the id '960'")
    sees(page, "all sold")  # And not the 96 of "1-96".
    choose(page, "Sold as", "Strips: 1 is tickets 1 to 6")
    field(page, "Cards that were sold").fill("1-16, 19")
    sees(page, "102 sold (strips 1-16, 19)")
    press(page, "Tambola prizes")
    expect(field(page, PRIZE)).to_have_count(6)
    field(page, PRIZE).nth(1).fill("200")
    field(page, PRIZE).nth(4).fill("\u20b91001")
    field(page, PRIZE).nth(5).fill("500")
    field(page, "Round shares up to").fill("10")
    field(page, PRIZE).first.fill("1,000")
    press(page, "Call this night")
    sees(page, "Mend the marked field first")
    field(page, PRIZE).first.fill("")
    press(page, "British prizes")
    press(page, "Keep them")
    press(page, "Call this night")
    page.wait_for_url("**/call")
    tap(page, [*draw[:10], draw[89], *draw[11:20], *draw[21:40], draw[88]])
    press(page, "Undo")
    has_calls(page, 39)

    page.close()
    app.kill()
    app.start()
    page, room = visit("/call"), visit("/room")
    for wrong, right, how in ((89, 10, "Put it in its place"), (21, 20, "Put it before")):
        page.locator(".board").get_by_role("button", name=str(draw[wrong]), exact=True).click()
        choose(page, "A ball that is not on the board", str(draw[right]))
        press(page, how)
        expect(page.get_by_role("dialog")).to_have_count(0)
    tap(page, draw[40:75], start=40)
    claim(page, 98)
    sees(page, "Ticket 98 was not sold.")
    claim(page, 60)
    sees(page, "Second full house: complete, but an earlier prize is still open")
    assert not re.search(r"tickets? 66", page.inner_text("body") + room.inner_text("body"))
    press(page, "Award the prize: Full house")
    sees(page, "ticket 60 on call 75: \u20b91,010.00")
    sees(room, "Ticket 60 wins")
    expect(room.locator(".face .won")).to_have_count(15)
    press(page, "Show who could claim")
    sees(page, "Full house: tickets 66, 111")
    claim(page, 66)
    press(page, "Share the prize: Full house")
    sees(page, "tickets 60, 66 on call 75: \u20b9510.00 each")
    press(page, "Undo")
    sees(page, "A prize was awarded on this call")

    tap(page, draw[75:76], start=75)
    claim(page, 67)
    sees(page, "Full house: awarded on call 75, so this is no tie")
    press(page, "Award the prize: Second full house")
    sees(page, "ticket 67 on call 76: \u20b9500.00")
    press(page, "Take back from 66")
    sees(page, "ticket 60 on call 75: \u20b91,010.00")
    page.locator(".board").get_by_role("button", name=str(draw[74]), exact=True).click()
    press(page, "Remove it")
    sees(page, "Full house: ticket 60 has this prize, but not its pattern")
    press(page, "Leave it as it is")

    press(page, "Next game")
    sees(room, "Game 2")
    press(page, "Undo")
    has_calls(room, 76)
    for game in (2, 3):
        press(page, "Next game")
        sees(page, f"Game {game}")
        tap(page, tickets.numbers[game - 1][:5].tolist())
        claim(page, game)
        sees(page, f"Ticket {game} has early five and top line.")
        press(page, "Award the prize: Top line")
        sees(room, f"Ticket {game} wins")
    go(page, "Night")
    field(page, "Round shares up to").fill("1000")  # It must not change what has been paid.
    field(page, "Cards that were sold").fill("2-20")
    expect(error_at(page, "Cards that were sold")).to_contain_text("ticket 3, which has won")
    go(page, "Call")

    record = download(page, "Download the record", tmp_path)
    room.goto(f"data:text/html;charset=utf-8,{quote(record.read_text('utf-8'))}")
    text = room.inner_text("body")
    for part in (
        tickets.code,
        "Game 3",
        "102 sold",
        "Paid in all\t\u20b92,710.00",
        "from ticket 66",
    ):
        assert part in text
    assert "\u20b91,000.00 (changed from \u20b9200.00 after the award)" in text
    assert re.search(rf"Second full house\t67\t76\t{draw[75]}\t\d\d:\d\d:\d\d\t\u20b9500.00", text)
    log = download(page, "Download the log", tmp_path)
    assert bf.read_calls(log, variant=90).tolist() == draw[:76]
    command = [*COMMAND, "verify", sheet, "67", "--calls", log, "--pattern", "full house"]
    assert "on call 76" in subprocess.check_output(command, text=True)


def test_a_drawn_pattern_reaches_the_room_and_a_verdict_fits_a_phone(app, visit, tmp_path):
    cards = bf.CardSet.random(20, seed=1)
    page = with_cards(visit, cards, tmp_path / "a.csv", width=360, height=640)
    page.get_by_role("switch", name="real cage").click()
    sees(page, "Tap each ball")
    go(page, "Night")
    press(page, "Draw")
    press(page, "Clear the grid")
    sees(page, "Not saved.")
    for cell in ("Row 1, cell 1", "Row 2, cell 4", "Row 5, cell 5"):
        press(page, cell)
    field(page, "Gift").fill("<b>Wine</b>")
    field(page, PRIZE).fill("10%")
    field(page, "Money taken for the cards").fill("$255")
    room = visit("/room", 1024, 768)
    expect(room.get_by_role("img", name="X..../...X./...../...../....X")).to_be_in_viewport()
    sees(room, "25.50 and <b>Wine</b>")
    assert room.locator("button, input, textarea, select, a").count() == 0

    go(page, "Call")
    grid = cards.grids[6].tolist()
    tap(page, won := [grid[0][0], grid[1][3], grid[4][4]])
    tap(page, [grid[3][3]], start=3)
    has_calls(room, 4)
    claim(page, 7)
    sees(page, "Late: it was complete 1 call ago.")
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    assert page.locator(".face .won").all_inner_texts() == [*map(str, won)]


def test_a_verdict_picks_out_only_what_can_still_be_won(app, visit, tmp_path):
    tickets = bf.CardSet.deal(6, variant=90, seed=1)
    page = with_cards(visit, tickets, tmp_path / "a.csv")
    page.get_by_role("switch", name="real cage").click()
    sees(page, "Tap each ball")
    press(visit("/night"), "Tambola prizes")
    sees(page, "Early five")
    numbers = tickets.numbers[0].tolist()
    tap(page, [*numbers[5:7], *numbers[:5]])
    claim(page, 1)
    press(page, "Award the prize: Early five")
    expect(page.locator(".face .won")).to_have_text([*map(str, numbers[:5])])


def test_the_budget_becomes_a_night_and_every_night_is_kept(app, visit, tmp_path):
    page = visit("/budget")
    field(page, "Balls out at the start").first.fill("20")
    press(page, "Add a hot ball")
    sees(page, "Hot ball pays")
    go(page, "Night")
    press(page, "The budget")
    expect(page.locator(".game")).to_have_count(6)
    go(page, "Call")
    press(page, "Call the first 20")
    has_calls(page, 20)
    hot = page.locator(".last").inner_text()
    go(page, "Night")
    choose(page, "Tonight's hot ball", hot)
    go(page, "Call")
    field(page, "Who claims").fill("Table 4")
    press(page, "Check")
    sees(page, "60.00 (the hot ball)")
    press(page, "Award the prize: Line")
    sees(page, "Table 4 on call 20: 60.00 (the hot ball)")

    go(page, "Night")
    choose(page, "Or with other cards", "75-ball, with cards from elsewhere")
    expect(page.locator(".game")).to_have_count(1)
    call(caller := visit("/call"), 2)
    late = visit("/cards")
    choose(late, "Game", "75-ball")
    sees(late, "30 cards, set")
    call_this_set(late, "Go on with it")
    has_calls(late, 2)
    press(page, "The budget")
    sees(page, "The budget is for 90-ball, but these cards are for 75-ball")
    page.locator(".shelf > *", has_text="Village hall").get_by_role("button", name="Open").click()
    sees(caller, "Table 4 on call 20")


def test_nothing_shows_until_the_host_reveals_it(app, visit, tmp_path):
    words, clues = ([f"{kind}{letter}" for letter in "abcdefghi"] for kind in ("song", "hint"))
    cards = bf.CardSet.deal(4, words=words, clues=clues, seed=1)
    page, room = with_cards(visit, cards, tmp_path / "Party.json"), visit("/room")
    rows = download(page, "Download the order", tmp_path).read_text("utf-8").splitlines()
    _, *order = (row.split(",")[3] for row in rows)
    call(page, 2)
    claim(page, 1)
    sees(page, "Line: it needs")
    assert page.locator(".face .marked, .board .called, .board .latest").count() == 0
    expect(room.locator(".last")).to_have_text(order[1].replace("song", "hint"))
    assert "song" not in room.content().replace("as for songs", "")
    press(page, "Show the answer")
    expect(room.locator(".cell")).to_have_text([order[1], order[0].replace("song", "hint")])

    page.get_by_role("switch", name="Hide each word").click()
    page.get_by_role("switch", name="Show me the answers").click()
    call(page, 1, start=2)
    expect(page.locator(".last")).to_contain_text(order[2])
    expect(room.locator(".last")).to_have_text("?")
    assert not re.search(f"{order[0]}|{order[2]}", room.content())
    press(page, "Show all the answers")
    expect(room.locator(".board .cell")).to_have_count(3)
