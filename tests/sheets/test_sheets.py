import re
import sys
import time
import unicodedata
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pypdf
import pytest
import reportlab
from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

import bingo_fast as bf
from bingo_fast._base import progress
from bingo_fast._base.variant import NAMED, variant_of
from bingo_fast._files.own import sheets
from bingo_fast._sheets import fitting, layout
from bingo_fast._sheets.fonts import _needs_shaping
from bingo_fast._sheets.html import HtmlSheet
from bingo_fast._sheets.options import Options
from support import DATA

FONT = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
IDS = ["0007", "<b>&amp;", "(a\\", "</table>", '"', " a ", "a\r\nb", "", "FREE", "é €", "x" * 80]
LONG = "The Grand Charity Night of the Upper Valley, in aid of the <b>new</b> library & café " * 2

kinds = pytest.mark.parametrize("kind", ["pdf", "html"])


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dealt(count, variant=75):
    return bf.CardSet.random(count, seed=1, variant=variant)


def pages(name):
    """The words that each page shows."""
    if name.endswith(".pdf"):
        return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(name).pages]
    sections = (
        Path(name).read_text("utf-8").replace("<section ", "<section><x ").split("<section>")[1:]
    )
    return [" ".join(re.sub("<[^>]*>", " ", section).split()) for section in sections]


@kinds
@pytest.mark.parametrize("variant", NAMED)
def test_a_sheet_shows_its_cards_and_reads_back(kind, variant):
    cards, name, facts = dealt(8, variant), f"set.{kind}", NAMED[variant]
    cards.write(name, title="Spring Fair", caller_sheet=True)
    *shown, caller = pages(name)
    assert len(shown) == 2
    for at, grid in enumerate(cards.grids):
        cells = [str(n or "FREE") for n in grid.ravel() if n or not facts.is_ticket]
        footer = [facts.noun.capitalize(), str(at + 1), "Set", cards.code]
        assert " ".join(["Spring Fair", *facts.letters, *cells, *footer]) in shown[at // 6]
    assert sorted(map(int, re.findall(r"\b\d\d?\b", caller))) == list(range(1, cards.never))
    assert cards.code in caller
    assert bf.CardSet.read(name) == cards


@kinds
@pytest.mark.parametrize(
    ("variant", "per_page", "counts"),
    [
        (75, 1, [1] * 13),
        (80, 2, [2] * 6 + [1]),
        (30, 4, [4, 4, 4, 1]),
        (75, 6, [6, 6, 1]),
        ("2x5 of 120", 9, [9, 4]),
        *((variant, 3, [3, 3, 3, 3, 1]) for variant in (75, 90)),
        *((90, strips, [6, 6, 1]) for strips in (1, 6)),
        *((90, strips, [12, 1]) for strips in (2, 12)),
    ],
)
def test_cards_on_a_page(kind, variant, per_page, counts):
    dealt(13, variant).write(f"set.{kind}", per_page=per_page)
    assert [page.count("Set ") for page in pages(f"set.{kind}")] == counts


@pytest.mark.parametrize(("paper", "size"), [("a4", (595.28, 841.89)), ("Letter", (612, 792))])
def test_paper(paper, size):
    for name in ("set.pdf", "set.html"):
        dealt(1).write(name, paper=paper)
    assert pypdf.PdfReader("set.pdf").pages[0].mediabox[2:] == pytest.approx(size, abs=0.01)
    assert "size: {:.2f}pt {:.2f}pt".format(*size) in Path("set.html").read_text("utf-8")
    rule = re.search(r"section \{[^}]*", Path("set.html").read_text("utf-8"))[0]
    width, height, top = map(float, re.findall(r"(?:width|height|top): ([\d.]+)pt", rule))
    assert width < size[0] - 72  # Margins of half an inch.
    assert top + height < size[1] - 72


@pytest.mark.parametrize("title", ["", "Fair", LONG, "W" * 150])
@pytest.mark.parametrize("name", [*NAMED, "2x5 of 120", "5x2 of 10"])
@pytest.mark.filterwarnings("ignore:.*too small to read")
def test_nothing_overlaps_or_crosses_a_cut(name, title):
    variant = variant_of(name)
    for per_page in (1, 2, 3) if variant.is_ticket else (1, 2, 3, 4, 6, 9):
        options = Options(title, per_page, games=1)
        sheet = layout.Layout(variant, ["1", "x" * 80], options, HtmlSheet.area, lambda char: 0.6)
        across, down = options.arrangement(variant)
        pages = list(sheet.pages(dealt(2, variant.name)._cards.cells()))
        (panel, _, cuts, _), caption = pages[0], pages[-1].pieces[-1].caption
        assert len(cuts) == across + down + 2
        width, bottom = cuts[1].x - cuts[0].x, 0
        for box in (panel.title_box, panel.band, panel.grid, panel.caption_box):
            assert 0 < box.x < box.x + box.width < width
            assert box.y >= bottom - 1e-9
            bottom = box.y + box.height
        assert bottom < cuts[-1].y - cuts[-2].y
        for text, box in ((panel.title, panel.title_box), (caption, panel.caption_box)):
            assert "".join(text.lines).replace(" ", "") == text.whole.replace(" ", "")
            assert text.height <= box.height
            assert all(len(line) * 0.6 * text.size < box.width + 1e-6 for line in text.lines)


def test_a_strip_runs_down_the_page():
    sheet = layout.Layout(NAMED["90"], range(12), Options(per_page=2), (500, 700), lambda char: 0.6)
    xs = [piece.x for piece in next(sheet.pages(dealt(12, 90)._cards.cells())).pieces]
    assert xs == [min(xs)] * 6 + [max(xs)] * 6


def test_users_text_stays_text():
    cards = bf.CardSet(dealt(len(IDS)), IDS)
    for name in ("set.pdf", "set.html"):
        cards.write(name, title=LONG)
        assert bf.CardSet.read(name) == cards
    assert "<b>" not in Path("set.html").read_text("utf-8")
    shown = "".join(pages("set.pdf")).replace(" ", "")
    for text in (LONG, *(f"Card {one} Set" for one in IDS)):
        assert "".join(text.split()) in shown


@kinds
def test_text_too_long_to_read_gets_a_warning(kind):
    with pytest.warns(UserWarning, match="too small to read"):
        bf.CardSet(dealt(1), ["x" * 5000]).write(f"set.{kind}")


@pytest.mark.parametrize("font", [None, FONT])
@pytest.mark.parametrize("text", ["żółw", "Ελλάδα", "ёжик", "Ґанок", "Tiếng", "√9≤π"])
def test_latin_greek_and_cyrillic_need_no_option(text, font):
    plain = dealt(1, "2x2 of 4")
    for cards, title in (
        (plain, text),
        (bf.CardSet(plain, [text]), None),
        (plain.with_words([text, *"abc"]), None),
        (plain.with_words([*"abcd"], [text, *"abc"]), None),
    ):
        cards.write("set.pdf", title=title, font=font)
        assert text in "".join(pages("set.pdf")).replace(" ", "")


def test_a_character_needs_a_font_that_has_it():
    with pytest.raises(bf.BingoError, match="the font lacks '漢'"):
        dealt(1).write("set.pdf", title="漢", font=FONT)
    dealt(1).write("set.pdf", title="Cafe\u0301")
    assert "Café" in pages("set.pdf")[0]
    dealt(1).write("set.html", title="漢 בינגו", font=FONT)
    assert "漢 בינגו" in pages("set.html")[0]
    assert "@font-face" in Path("set.html").read_text("utf-8")


@pytest.mark.parametrize("text", ["บิงโก", "ប៊ីងហ្គោ", "ဘင်ဂို", "བིང་གོ", "ບິງໂກ", "ᠮᠣᠩ", "बिंगो"])
def test_scripts_that_need_shaping_are_sent_to_html(text):
    cards = dealt(1, "2x2 of 4").with_words([text, *"abc"])
    with pytest.raises(bf.BingoError, match=r"cannot show in any font; write \.html"):
        cards.write("set.pdf", font=FONT)
    cards.write("set.html")
    assert text in pages("set.html")[0]


def test_every_script_with_a_virama_needs_shaping():
    viramas = [char for char in map(chr, range(0x20000)) if unicodedata.combining(char) == 9]
    letters = {unicodedata.name(char).split()[0] for char in viramas if not _needs_shaping(char)}
    assert letters == {"KHAROSHTHI", "TIFINAGH"}  # One runs right to left; the other joins nothing.
    assert not any(map(_needs_shaping, "฿é漢빙ბሀᏣ"))


@pytest.mark.parametrize("start", [b"", b"ttcf\0\1\0\0\0\0\0\1\0\0\0\x10"])
def test_a_font_with_postscript_outlines(start):
    Path("font").write_bytes(start + b"OTTO" + bytes(99))
    with pytest.raises(bf.BingoError, match=r"PostScript \(CFF\) outlines.*write \.html"):
        dealt(1).write("set.pdf", font="font")
    dealt(1).write("set.html", font="font")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("set.pdf", {"per_page": 5}, "1, 2, 3, 4, 6 or 9 cards"),
        ("set.pdf", {"per_page": 0}, "per_page must be at least 1"),
        ("set.pdf", {"games": 0}, "games must be from 1"),
        ("set.html", {"games": 51}, "50 in a book"),
        ("set.csv", {"games": 2}, r"need a \.pdf or \.html"),
        ("set.pdf", {"paper": "a5"}, "a4 or letter"),
        ("set.pdf", {"title": "בינגו"}, "right to left"),
        ("set.html", {"title": "a\0"}, "cannot be printed"),
        ("set.pdf", {"font": __file__}, "TrueType"),
        ("set.html", {"font": __file__}, "TrueType"),
        ("set.csv", {"title": "Fair"}, r"need a \.pdf or \.html"),
    ],
)
def test_bad_options(name, options, message):
    with pytest.raises(bf.BingoError, match=message):
        dealt(1).write(name, **options)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("option", ["title", "per_page", "paper", "caller_sheet", "font"])
def test_options_of_the_wrong_type(option):
    with pytest.raises(TypeError, match=option):
        dealt(1).write("set.pdf", **{option: 1.5})


def test_a_pdf_has_a_limit_and_html_has_none():
    cards = dealt(100_001)
    with pytest.raises(bf.BingoError, match="limit of 100,000 cards in a PDF"):
        cards.write("set.pdf")
    with pytest.raises(bf.BingoError, match="counted once for each game"):
        cards[:10_001].write("set.pdf", games=10)
    cards.write("set.html")
    assert Path("set.html").read_bytes().count(b"<table>") == 100_001


def test_html_too_large_to_read_back_is_written_with_a_warning(monkeypatch):
    dealt(6).write("small.html")
    size = Path("small.html").stat().st_size
    monkeypatch.setattr(sheets, "CARD_FILE", sheets.CARD_FILE._replace(size=size))
    dealt(6).write("small.html")
    with pytest.warns(UserWarning, match=r"large.html is over the limit.*will not read back"):
        dealt(7).write("large.html")
    assert Path("large.html").read_text("utf-8").count("<table>") == 7


def test_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", -1)
    monkeypatch.setattr(progress, "_is_watched", lambda: True)
    dealt(1200, 30).write("set.html")
    assert re.search(r" 0%  0 cards.*100%  1,200 cards *\n", capsys.readouterr().err)


def test_a_set_always_gives_the_same_pdf():
    for name in ("a.pdf", "b.pdf"):
        dealt(7).write(name, title="Fair")
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_the_attachment_is_an_indirect_object():
    dealt(1).write("set.pdf")
    _, file = pypdf.PdfReader("set.pdf").root_object["/Names"]["/EmbeddedFiles"]["/Names"]
    assert isinstance(file, pypdf.generic.IndirectObject)


def test_threads_leave_the_settings_of_reportlab_alone(monkeypatch):
    def save(canvas, real=Canvas.save):
        time.sleep(next(pauses))  # Unless they take turns, the first to come is the first to go.
        real(canvas)

    pauses, before = iter([0.1, 0.2]), rl_config.useA85
    monkeypatch.setattr(Canvas, "save", save)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(dealt(1).write, ["a.pdf", "b.pdf"]))
    assert rl_config.useA85 == before == 1
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_a_released_sheet_reads():
    assert bf.CardSet.read(DATA / "sheets/release-0.1.html") == bf.CardSet(dealt(2), ["1", "<b>"])


@pytest.mark.parametrize(
    "change",
    [
        lambda page: page.replace("<td>10</td>", "<td>11</td>", 1),
        lambda page: page.replace("<td>10</td>", "<td>ten</td>", 1),
        lambda page: page.replace("<td>10</td>", "", 1),
        lambda page: re.sub("<article.*\n", "", page, count=1),
        lambda page: page[: page.rindex("<section>")],
        lambda page: page * 2,
    ],
)
def test_a_changed_page_is_refused(change):
    dealt(7).write(path := Path("set.html"))
    path.write_text(change(path.read_text("utf-8")))
    with pytest.raises(bf.BingoError, match="damaged or changed"):
        bf.CardSet.read(path)


def test_a_page_of_a_later_release_is_refused():
    dealt(1).write(path := Path("set.html"))
    path.write_text(path.read_text("utf-8").replace('content="1 ', 'content="2 '))
    with pytest.raises(bf.BingoError, match="upgrade"):
        bf.CardSet.read(path)


def test_a_pdf_that_was_saved_again_or_cut():
    dealt(7).write("set.pdf")
    writer = pypdf.PdfWriter(clone_from="set.pdf")
    writer.write("again.pdf")
    assert bf.CardSet.read("again.pdf") == dealt(7)
    writer.remove_page(1)
    writer.write("short.pdf")
    with pytest.raises(bf.BingoError, match=r"has 1 page, but was written with 2.*attachment"):
        bf.CardSet.read("short.pdf")
    [attached] = pypdf.PdfReader("short.pdf").attachments["bingo_fast.cards.json"]
    Path("saved.json").write_bytes(attached)
    assert bf.CardSet.read("saved.json") == dealt(7)
    Path("cut.pdf").write_bytes(Path("set.pdf").read_bytes()[:-900])
    with pytest.raises(bf.BingoError, match="damaged or changed"):
        bf.CardSet.read("cut.pdf")


@pytest.mark.parametrize("has_extra", [True, False])
def test_another_programs_pdf_is_refused(has_extra, monkeypatch):
    canvas = Canvas("other.pdf")
    canvas.drawString(50, 50, "1 16 31 46 61")
    canvas.save()
    Path("broken.pdf").write_bytes(b"%PDF-1.4\n1 2 3")
    if not has_extra:
        monkeypatch.setitem(sys.modules, "pypdf", None)
    for name in ("other.pdf", "broken.pdf"):
        with pytest.raises(bf.BingoError, match=r"^\w+\.pdf: a PDF that bingo_fast did not write"):
            bf.CardSet.read(name)


def test_an_encrypted_copy():
    dealt(7).write("set.pdf")
    for name, password in (("open.pdf", ""), ("shut.pdf", "secret")):
        writer = pypdf.PdfWriter(clone_from="set.pdf")
        writer.encrypt(password, "owner", algorithm="RC4-128")
        writer.write(name)
    assert bf.CardSet.read("open.pdf") == dealt(7)
    with pytest.raises(bf.BingoError, match=r"shut\.pdf: this PDF is encrypted"):
        bf.CardSet.read("shut.pdf")


def test_a_pdf_with_more_pages_than_pypdf_will_list():
    dealt(1).write("set.pdf")
    writer = pypdf.PdfWriter(clone_from="set.pdf")
    tree = writer.root_object["/Pages"]
    tree["/Kids"].extend([tree["/Kids"][0]] * 100_000)
    tree[pypdf.generic.NameObject("/Count")] = pypdf.generic.NumberObject(100_001)
    writer.add_metadata({"/Subject": "pages: 100001"})
    writer.write("long.pdf")
    assert bf.CardSet.read("long.pdf") == dealt(1)


@pytest.mark.parametrize("size", [2**26 + 1, 2**27])
def test_the_limit_on_what_a_pdf_unpacks_to(size):
    writer = pypdf.PdfWriter()
    writer.add_blank_page(10, 10)
    writer.add_attachment("bingo_fast.cards.json", zlib.compress(b"]}\n".rjust(size), 1))
    [attachment] = writer.attachment_list
    name = pypdf.generic.NameObject
    attachment.pdf_object["/EF"]["/F"][name("/Filter")] = name("/FlateDecode")
    writer.write("large.pdf")
    with pytest.raises(bf.BingoError, match="over the limit of 64 MiB"):
        bf.CardSet.read("large.pdf")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("grandmother/grandfather", ("grandmother/", "grandfather")),
        ("Mecklenburg-Vorpommern", ("Mecklenburg-", "Vorpommern")),
        ("1000/2000", ("1000/2000",)),
        ("-ishness", ("-ishness",)),
        ("一二三四五六七八九", ("一二三", "四五六", "七八九")),
    ],
)
def test_a_line_breaks_at_a_joint_before_it_breaks_a_word(text, lines):
    [found] = fitting.in_cells([text], 30, 60, 150, lambda char: 0.6)
    assert found.lines == lines


def test_a_browser_may_break_after_a_slash_and_the_word_reads_back():
    cards = dealt(2, "2x2 of 4").with_words(["grandmother/grandfather", "1/2", "<wbr>", "a"])
    cards.write("set.html")
    assert ">grandmother/<wbr>grandfather<" in Path("set.html").read_text("utf-8")
    assert bf.CardSet.read("set.html") == cards


def test_vowel_signs_do_not_count_as_letters():
    def size(word):
        dealt(1, "2x2 of 4").with_words([f"{word}{n}" for n in range(4)]).write("set.html")
        return float(
            re.search(r'auto" style="font-size:([\d.]+)', Path("set.html").read_text("utf-8"))[1]
        )

    assert size("स्ट्रॉबेरी") > size("strawberry")


@kinds
@pytest.mark.parametrize("variant", [75, 90])
def test_a_book_has_each_page_once_for_each_game(kind, variant):
    cards, name = dealt(8, variant), f"set.{kind}"
    cards.write(name, title="Fair", caller_sheet=True)
    *once, caller = pages(name)
    cards.write(name, title="Fair", caller_sheet=True, games=3)
    marks = ["Game 1 · Blue", "Game 2 · Orange", "Game 3 · Green"]
    *books, last = pages(name)
    assert (len(books), last) == (6, caller)
    for at, page in enumerate(books):
        assert page.count(marks[at % 3]) == (6, 2)[at // 3]
        assert page.replace(f"{marks[at % 3]} ", "") == once[at // 3]
    assert bf.CardSet.read(name) == cards


def test_a_book_whose_games_differ_is_refused():
    dealt(1).write(path := Path("set.html"), games=3)
    first, second, third = path.read_text("utf-8").split("<td>10</td>")[1:]
    start = path.read_text("utf-8").partition("<td>10</td>")[0]
    path.write_text(f"{start}<td>10</td>{first}<td>11</td>{second}<td>10</td>{third}")
    with pytest.raises(bf.BingoError, match="damaged or changed"):
        bf.CardSet.read(path)
