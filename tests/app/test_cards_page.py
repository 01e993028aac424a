import pypdf
from playwright.sync_api import expect

import bingo_fast as bf
from browsing import (
    call,
    call_this_set,
    choose,
    claim,
    download,
    field,
    go,
    has_calls,
    press,
    ready,
    sees,
    upload,
)
from support import DATA

WORDS = ["<img src=x onerror=fail()>", "=1+1", "żółw", "salt, pepper", "{{ 6 * 7 }}", *"abcde"]
BODY = ["head", "arm", "leg", "foot", "hand", "nee", "eye", "ear", "nose", "chinn"]
LIST = "Words, one on each line"


def printed(page, folder):
    return bf.CardSet.read(download(page, "Download HTML", folder))


def test_a_teacher_pastes_a_list_prints_calls_and_checks_a_claim(app, visit, tmp_path):
    page = visit("/cards")
    field(page, LIST).fill("# Week 1\n" + "".join(f"- {w}\n" for w in WORDS))
    field(page, "Title").fill("Week 1: <b>/żółw")
    field(page, "Cards").fill("8")
    sees(page, "8 cards (3x3 of 10), set")
    sees(page, "3 pages")
    expect(page.frame_locator("iframe").locator("article")).to_have_count(6)
    cards = bf.CardSet.read(path := download(page, "Download PDF", tmp_path))
    assert (cards.words, path.name) == (tuple(WORDS), "Week 1 b żółw.pdf")
    assert len(pypdf.PdfReader(path).pages) == 3
    page.reload()
    assert printed(ready(page), tmp_path) == cards

    call_this_set(page)
    sees(page, f"set {cards.code}; all sold")
    assert sorted(page.locator(".board button").all_inner_texts()) == sorted(WORDS)
    call(page, 7)
    called = cards.read_calls(download(page, "Download the log", tmp_path))
    expect(page.locator(".last")).to_have_text(WORDS[called[-1] - 1])
    assert page.get_by_role("listitem").all_inner_texts() == [WORDS[n - 1] for n in called[5:0:-1]]
    claim(page, 3)
    sees(page, "Card 3 has line." if cards.verify(3, called) else "Card 3 has not won.")
    assert page.locator(".page img").count() == 0
    assert "<img" not in download(page, "Download the record", tmp_path).read_text("utf-8")


def test_what_was_printed_never_changes(app, visit, tmp_path):
    page = visit("/cards")
    field(page, "Title").fill("Body")
    field(page, LIST).fill("\n".join(BODY))
    field(page, "Cards").fill("8")
    sees(page, "8 cards (3x3 of 10)")
    paper = printed(page, tmp_path)
    call_this_set(page)
    go(page, "Night")
    field(page, "Cards that were sold").fill("1-5")
    sees(page, "5 sold")

    go(page, "Cards")
    mended = ["Head", *BODY[1:5], "knee", *BODY[6:]]
    field(page, LIST).fill("\n".join(sorted(mended)))
    sees(page, 'You changed "head" to "Head", "nee" to "knee"')
    field(page, "Cards").press_sequentially("0", delay=50)  # From 8, by way of none, to 80.
    field(page, "Cards").fill("14")
    sees(page, "6 cards will follow the 8")
    choose(page, "Cards to print", "9 to 14")
    sees(page, "6 cards (3x3 of 10)")
    more = printed(page, tmp_path)
    expect(page.get_by_text("will follow the 8")).to_have_count(0)  # The choice is drawn anew.
    choose(page, "Cards to print", "1 to 8")
    sees(page, f"8 cards (3x3 of 10), set {paper.code}")
    assert printed(page, tmp_path) == paper.with_words(mended)
    assert more.ids == tuple(map(str, range(9, 15)))

    # Several words may be next week's list. And this is another tab, with work of its own.
    other = visit("/cards")
    field(other, LIST).fill("\n".join(["hip", "toe", *mended[2:]]))
    expect(other.get_by_role("radio", name="Make a new set")).not_to_be_checked()
    expect(other.get_by_role("button", name="Download PDF")).to_be_disabled()
    third = visit("/cards")
    field(third, "Title").fill("Third")
    sees(third, "Third")
    other.get_by_role("radio", name="Make a new set").click()
    field(other, "Title").fill("Week 2")
    sees(other, "This makes a new set")
    second = printed(other, tmp_path)
    assert (second.words[0], second[:8].code == paper.code) == ("hip", False)
    call_this_set(other)
    call(other, 2)

    page.reload()
    expect(ready(page).locator(".shelf > *")).to_have_count(3)
    page.locator(".shelf > *", has_text="Body").get_by_role("button", name="Call").click()
    sees(page, f"set {paper.code} or {more.code}; 5 sold")
    call(ready(page), 10)
    claim(page, 2)
    sees(page, f"The paper must show set {paper.code}.")
    face = [mended[ball - 1] for ball in paper.grids[1].reshape(-1)]
    assert page.locator(".face > *").all_inner_texts() == face
    for print_, name in ((paper, "The log for the first print"), (more, "Download the log")):
        assert len(print_.read_calls(download(page, name, tmp_path))) == 10
    go(page, "Cards")
    page.locator(".shelf > *", has_text="Week 2").get_by_role("button", name="Remove").click()
    sees(page, "and the record of 1 night?")
    press(page, "Remove it")
    expect(page.locator(".shelf > *")).to_have_count(2)
    has_calls(other, 10)


def test_a_doubt_is_a_question_and_an_upload_can_be_mended(app, visit, tmp_path):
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
    cards = printed(page, tmp_path)
    press(page, "Edit the list here")
    field(page, LIST).fill(field(page, LIST).input_value().replace("Heron", "Hern"))
    sees(page, 'You changed "Heron" to "Hern"')
    assert printed(page, tmp_path) == cards.with_words(["Hern", *cards.words[1:]], cards.clues)


def test_lines_that_may_have_columns_are_a_question(app, visit):
    page = visit("/cards")
    for at, (mark, name) in enumerate({"\t": "a tab", " - ": '"-"', ": ": '":"'}.items()):
        text = "".join(f"w{n}{mark}clue {n}\n" for n in range(at, at + 9))
        field(page, LIST).fill(text)
        expect(page.get_by_role("radio", name=f"Yes, parted by {name}")).to_be_visible()
        expect(page.get_by_role("button", name="Download PDF")).to_be_disabled()
        page.get_by_role("radio", name="No, the whole line").click()
        sees(page, f'9 words, from "w{at}')
        page.get_by_role("radio", name="Yes, parted by").click()
        page.get_by_role("radio", name="No, it is one of the words").click()
        sees(page, f'9 words and 9 clues, from "w{at}" to')
    field(page, LIST).fill(text.replace("w10", "last"))
    sees(page, '9 words and 9 clues, from "w2" to "last"')


def test_books_and_their_limit(app, visit, tmp_path):
    page = visit("/cards")
    choose(page, "Game", "90-ball, tambola")
    page.get_by_text("Books, paper and more").click()
    field(page, "Games in a book").fill("3")
    field(page, "Tickets (6 in a strip)").fill("7000")
    sees(page, "at most 20,000 cards, counted once for each game")
    field(page, "Tickets (6 in a strip)").fill("12")
    sees(page, "7 pages")
    pages = pypdf.PdfReader(download(page, "Download PDF", tmp_path)).pages
    assert ["Game 3" in each.extract_text() for each in pages] == [False, False, True] * 2 + [False]
    call_this_set(page)
    press(page, "Next game")
    banner = visit("/room").locator(".banner")
    expect(banner).to_have_text("Game 2Orange")
    expect(banner).to_have_css("background-color", "rgb(255, 191, 128)")


def test_an_upload_that_fails_can_be_tried_again(app, visit, tmp_path):
    page = visit("/cards")
    (path := tmp_path / "b.csv").write_text("1,2,3")
    upload(page, "Upload cards", path)
    sees(page, "b.csv, line 1: the cards that begin '1 2 3' fit no variant")
    path.write_bytes(bytes(21 * 2**20))
    upload(page, "Upload cards", path)
    sees(page, "over the limit of 20 MiB")
    bf.CardSet.random(5).write(path)
    page.route("**/upload/*", lambda route: route.abort(), times=1)
    upload(page, "Upload cards", path)
    sees(page, "The file did not arrive")
    upload(page, "Upload cards", path)
    sees(page, "5 cards, set")
