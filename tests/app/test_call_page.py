"""Each press does one thing, to the game that it was meant for."""

from playwright.sync_api import expect

import bingo_fast as bf
from bingo_fast._app import nights, sets
from bingo_fast._app.store import Store
from browsing import call, field, has_calls, press, sees
from support import linux_only

VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
speechSynthesis.getVoices = () => [{ name: "Far" }, { name: "Near", localService: true }];
speechSynthesis.speak = (it) => spoken.push([it.text, it.voice.name]);
"""


def test_one_press_is_one_ball(app, visit):
    page, room = visit("/call"), visit("/room")
    assert page.locator(".board button").count() == 75
    for count in (1, 2):
        page.get_by_role("button", name="Next ball").click(click_count=count)
        has_calls(page, count)
    second = page.locator(".last").inner_text()
    press(page, "Undo")
    has_calls(page, 1)
    page.keyboard.press("Space")  # It must not press Undo again, or draw another ball.
    expect(page.locator(".last")).to_have_text(second)

    page.get_by_role("button", name="Next ball").focus()
    for _ in range(15):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    has_calls(page, 3)
    page.context.set_offline(True)
    for _ in range(3):
        press(page, "Next ball")
    sees(page, "that press did nothing")
    page.context.set_offline(False)
    page.wait_for_function("window.socket.connected")
    press(page, "Next game")  # It comes after anything that was kept.
    sees(room, "Game 2")
    sees(page, "Game 1: 3 calls")


def test_the_buttons_stay_where_they_are(app, visit):
    clues = [f"clue {at} " * (1 + at % 2 * 30) for at in range(9)]
    cards = bf.CardSet.deal(3, words=list("abcdefghi"), clues=clues)
    nights.go_to(store := Store(app.folder), nights.new(sets.keep_upload(store, "Clues", cards)))
    page, places = visit("/call"), set()
    for count in range(6):
        for name in ("Next ball", "Next game"):
            places.add((name, page.get_by_role("button", name=name).bounding_box()["y"]))
        call(page, 1, start=count)
    assert len(places) == 2


def test_a_dialog_does_not_outlast_its_game(app, visit):
    page, other, night = visit("/call"), visit("/call"), visit("/night")
    field(night, "Prize: 20, or 5%").fill("5")
    sees(page, "open: 5.00")
    press(night, "Five patterns")
    call(page, 2)
    press(night, "Replace them")
    sees(night, "The game has moved on")
    press(other, "Correct a call")
    sees(other, "Remove it")
    press(page, "Next game")
    expect(other.get_by_role("dialog")).to_have_count(0)
    sees(page, "open: 5.00")


def test_the_timer_stops_for_a_claim_in_any_tab_and_a_voice_on_the_device_speaks(app, visit):
    page, phone = visit("/call", script=VOICES), visit("/call", 360)
    page.locator(".q-select", has_text="Voice").click()
    expect(page.get_by_role("option")).to_have_text(["None", "Near"])
    page.get_by_role("option", name="Near").click()
    field(page, "Seconds").fill("2")
    press(page, "Start the timer")
    expect(page.locator(".earlier > *")).not_to_have_count(0)
    field(phone, "Who claims").fill("1")
    sees(page, "Start the timer")
    balls = page.locator(".last, .earlier > *").all_inner_texts()[::-1]
    page.wait_for_timeout(2500)
    has_calls(page, len(balls))
    assert page.evaluate("spoken") == [[ball.replace("-", " "), "Near"] for ball in balls]


@linux_only("prlimit")
def test_a_save_that_fails_says_so_and_changes_nothing(app, visit):
    import resource

    call(page := visit("/call"), 1)
    resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, (100, resource.RLIM_INFINITY))
    press(page, "Next ball")
    sees(page, "This was not done, because it could not be saved (File too large)")
    resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    call(page, 1, start=1)
