"""Every page fits its screen."""

import pytest
from playwright.sync_api import expect

import bingo_fast as bf
from bingo_fast._app import moves, nights, sets, starts
from bingo_fast._app.store import Store

UNLABELLED = """[...document.querySelectorAll('input, textarea, button')].filter(
    it => it.offsetParent && !(it.ariaLabel || it.innerText || it.labels.length)
    && !it.closest('[aria-label]')).length"""
CUT_OFF = """[...document.querySelectorAll('.screen > *')].flatMap(part => {
    const room = part.getBoundingClientRect();
    const isOut = ({ left, top, right, bottom }) => left < room.left - 2 || top < room.top - 2
        || right > Math.min(room.right + 2, innerWidth)
        || bottom > Math.min(room.bottom + 2, innerHeight);
    return [...part.querySelectorAll('*')].filter(it => isOut(it.getBoundingClientRect()));
}).map(it => it.className)"""


@pytest.mark.parametrize("width", [360, 1920])
def test_every_page_fits_and_every_field_has_a_label(app, visit, width):
    for path in ("/", "/odds", "/cards", "/night", "/call", "/room", "/budget"):
        page = visit(path, width)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        assert page.evaluate(UNLABELLED) == 0, path


def test_the_room_never_scrolls(app, visit):
    store, room = Store(app.folder), visit("/room")
    words = [f"A song with a rather long title, number {at}" for at in range(120)]
    clues = [f"{at} and a long clue, " * 20 for at in range(120)]
    for cards in (bf.CardSet.deal(6, words=words, clues=clues), bf.CardSet.deal(6, variant=90)):
        night = nights.new(kept := sets.keep_upload(store, "Long", cards))
        *_, night.programme["game"] = starts.presets(cards.variant, kept).values()
        night.programme["game"][0]["name"] = "A long name " * 20
        for _ in range(cards.never - 1):
            night.draw()
            night.play.calls[-1].is_shown = True
        for has_winner in (False, True):
            if has_winner:
                moves.award(nights.table_of(store, night, kept), night, 0, "1")
            nights.go_to(store, night)
            expect(room.locator(".count")).to_have_text(f"Call {cards.never - 1}")
            expect(room.locator(".face")).to_have_count(int(has_winner))
            for width, height in ((1920, 1080), (1024, 768), (800, 1280)):
                room.set_viewport_size({"width": width, "height": height})
                room.wait_for_function(f"!{CUT_OFF}.length", timeout=5000)
                assert room.evaluate("document.documentElement.scrollHeight") <= height
