import subprocess

from playwright.sync_api import expect

import bingo_fast as bf
from browsing import choose, claim, download, error_at, field, press, sees, tap, upload
from support import COMMAND


def test_a_tambola_with_unsold_tickets_a_tie_a_second_house_and_a_restart(app, visit, tmp_path):
    tickets = bf.CardSet.deal(120, variant=90, seed=1)
    tickets.write(sheet := tmp_path / "tickets.pdf")
    # Unsold 98 and 108 have a house on call 69, then 60 and 66 on call 75, and 67 on call 76.
    draw = tickets.draw(11).tolist()
    page = visit("/call")
    upload(page, "Upload cards", sheet)
    page.get_by_text("Game, sold cards and prizes").click()
    field(page, "Cards that were sold").press_sequentially("1-960", delay=50)
    expect(error_at(page, "Cards that were sold")).to_contain_text("No card has the id '960'")
    sees(page, "all sold")  # And not the 96 of "1-96".
    field(page, "Cards that were sold").fill("1-96, 103")
    sees(page, "97 sold")
    press(page, "Tambola prizes")
    field(page, "Amount 5").fill("1001")
    field(page, "Amount 6").fill("500")
    field(page, "Round shares up to").fill("10")
    page.get_by_role("switch", name="real cage").click()
    sees(page, "Tap each ball")
    tap(page, [*draw[:40], draw[89]])
    press(page, "Undo")
    expect(page.locator(".count")).to_have_text("Call 40")

    page.close()
    app.kill()
    app.start()
    page = visit("/call")
    tap(page, draw[40:75], start=40)
    assert "wins" not in page.inner_text("body")
    choose(page, "Prize", "Second full house")
    claim(page, 60)
    sees(page, "An earlier prize for this pattern is still open")
    choose(page, "Prize", "Full house")
    claim(page, 98)
    sees(page, "Ticket 98 was not sold.")
    claim(page, 67)
    sees(page, "Ticket 67 has not won")
    assert page.get_by_role("button", name="the prize").count() == 0
    claim(page, 60)
    sees(page, "Place 1: it wins with ticket 66.")
    press(page, "Award the prize: Full house")
    sees(page, "ticket 60 on call 75: 1,010.00")
    claim(page, 66)
    press(page, "Share the prize: Full house")
    sees(page, "tickets 60, 66 on call 75: 510.00 each")
    press(page, "Undo")
    sees(page, "A prize was awarded on this call")

    tap(page, draw[75:76], start=75)
    expect(page.get_by_role("combobox", name="Prize", exact=True)).to_have_value(
        "Second full house"
    )
    choose(page, "Prize", "Full house")
    claim(page, 67)
    sees(page, "awarded on call 75, so this is no tie")
    choose(page, "Prize", "Second full house")
    claim(page, 60)
    sees(page, "It has already won a prize with this pattern")
    claim(page, 67)
    sees(page, "Place 2, alone")
    press(page, "Award the prize: Second full house")
    sees(page, "ticket 67 on call 76: 500.00")

    log = download(page, "Download the log", tmp_path)
    command = [*COMMAND, "verify", sheet, "67", "--calls", log, "--pattern", "full house"]
    assert "on call 76" in subprocess.check_output(command, text=True)
    assert bf.CardSet.read(download(page, "Download the cards", tmp_path)) == tickets


def test_a_game_is_never_lost(app, visit):
    page, projector = visit("/call"), visit("/call")
    assert page.locator(".board button").count() == 75
    for count in (1, 2):
        page.get_by_role("button", name="Next ball").click(click_count=count)
        expect(page.locator(".count")).to_have_text(f"Call {count}")
    second = page.locator(".last").inner_text()
    press(page, "Undo")
    expect(page.locator(".count")).to_have_text("Call 1")
    page.keyboard.press("Space")  # It must not press Undo again, or draw another ball.
    expect(page.locator(".last")).to_have_text(second)
    page.keyboard.press("Space")
    expect(projector.locator(".count")).to_have_text("Call 3")

    press(page, "New game")
    press(page, "Keep playing")
    cards = visit("/cards")
    press(cards, "Call this set")
    press(cards, "Keep playing")
    press(page, "New game")
    page.reload()
    page.wait_for_function("window.did_handshake")
    expect(page.locator(".count")).to_have_text("Call 3")
    press(page, "New game")
    press(page, "End it")
    sees(projector, "No ball called yet")


def test_bad_uploads_and_a_damaged_state_lose_nothing(app, visit, tmp_path):
    (app.folder / "game.json").write_text('{"version": 5, "calls": [7]}')
    page = visit("/call")
    sees(page, "damaged, or from a newer bingo_fast")
    assert ["[7]" in path.read_text() for path in app.folder.glob("game.unread*")] == [True]
    press(page, "Next ball")
    (bad := tmp_path / "b.csv").write_text("1,2,3")
    upload(page, "Upload cards", bad)
    sees(page, "b.csv, line 1: the cards that begin '1 2 3' fit no variant")
    bad.write_bytes(bytes(21 * 2**20))
    upload(page, "Upload cards", bad)
    sees(page, "over the limit of 20 MiB")
    expect(page.locator(".count")).to_have_text("Call 1")
    bf.CardSet.random(5).write(bad)
    upload(page, "Upload cards", bad)
    sees(page, "5 cards, set")
    expect(page.locator(".count")).to_have_text("Call 1")
