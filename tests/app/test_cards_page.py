import pypdf
from playwright.sync_api import expect

import bingo_fast as bf
from browsing import choose, claim, download, field, press, sees, upload
from support import DATA

WORDS = ["<img src=x onerror=fail()>", "=1+1", "żółw", "salt, pepper", "{{ 6 * 7 }}", *"abcde"]


def test_a_teacher_pastes_a_list_prints_calls_and_checks_a_claim(app, visit, tmp_path):
    page = visit("/cards")
    field(page, "Words, one on each line").fill("# Week 1\n" + "".join(f"- {w}\n" for w in WORDS))
    field(page, "Cards").fill("8")
    sees(page, "8 cards (3x3 of 10), set")
    cards = bf.CardSet.read(download(page, "Download PDF", tmp_path))
    assert cards.words == tuple(WORDS)
    page.reload()
    page.wait_for_function("window.did_handshake")
    assert bf.CardSet.read(download(page, "Download HTML", tmp_path)) == cards

    press(page, "Call this set")
    sees(page, f"set {cards.code}: all sold")
    page.wait_for_function("window.did_handshake")
    assert sorted(page.locator(".board button").all_inner_texts()) == sorted(WORDS)
    for count in range(1, 8):
        page.keyboard.press("Space")
        expect(page.locator(".count")).to_have_text(f"Call {count}")
    called = cards.read_calls(download(page, "Download the log", tmp_path))
    expect(page.locator(".last")).to_have_text(WORDS[called[-1] - 1])
    assert page.get_by_role("listitem").all_inner_texts() == [WORDS[n - 1] for n in called[5:0:-1]]
    claim(page, 3)
    sees(page, str(cards.verify(3, called)).splitlines()[0])
    assert page.locator(".page img").count() == 0


def test_a_doubt_is_a_question_and_a_clue_keeps_its_answer_back(app, visit):
    page = visit("/cards", width=375)
    upload(page, "Upload a list", DATA / "lists/legacy.csv")
    choose(page, "Letters", "Central European")
    sees(page, 'from "pies" to "sowa"')

    upload(page, "Upload a list", DATA / "lists/playlist.csv")
    sees(page, "Is the first row a header")
    sees(page, "Artist Name(s)")
    expect(page.get_by_role("button", name="Download PDF")).to_be_disabled()
    choose(page, "The words are in", "Column 2")
    choose(page, "The clues are in", "Column 4")
    page.get_by_role("radio", name="Yes").click()
    sees(page, '10 words and 10 clues, from "Heron" to "Linnet"')

    press(page, "Call this set")
    sees(page, "all sold")
    page.wait_for_function("window.did_handshake")
    press(page, "Next ball")
    expect(page.locator(".last")).to_contain_text("clue ")
    assert page.locator(".board [aria-pressed=true]").count() == 0
    press(page, "Show the answer")
    expect(page.locator(".last")).to_contain_text(page.locator(".board .latest").inner_text())


def test_lines_that_may_have_columns_are_a_question(app, visit):
    page = visit("/cards")
    field(page, "Words, one on each line").fill("".join(f"w{n}\tclue {n}\n" for n in range(9)))
    sees(page, "Does each line have a word and its clue?")
    expect(page.get_by_role("button", name="Download PDF")).to_be_disabled()
    page.get_by_role("radio", name="No, the whole line").click()
    sees(page, '9 words, from "w0 clue 0"')
    page.get_by_role("radio", name="Yes, parted by a tab").click()
    page.get_by_role("radio", name="No, it is one of the words").click()
    sees(page, '9 words and 9 clues, from "w0" to "w8"')


def test_books_and_their_limit(app, visit, tmp_path):
    page = visit("/cards")
    choose(page, "Game", "90-ball, tambola")
    page.get_by_text("Books, paper and more").click()
    field(page, "Games in a book").fill("3")
    field(page, "Tickets (6 in a strip)").fill("7000")
    sees(page, "at most 20,000 cards, counted once for each game")
    field(page, "Tickets (6 in a strip)").fill("12")
    sees(page, "12 90-ball tickets")
    pages = pypdf.PdfReader(download(page, "Download PDF", tmp_path)).pages
    assert ["Game 3" in each.extract_text() for each in pages] == [False, False, True] * 2 + [False]
