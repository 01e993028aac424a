"""Card files with words."""

import csv
import json
import re

import openpyxl
import pypdf
import pytest

import bingo_fast as bf

AWKWARD = ["=1+1", "007", "1/2", "'1/2", "FREE", "a, b", 'say "hi"', "<b>&amp;", "-", "a;b", "12"]
AWKWARD += ["ball", "word", "caf\xe9", "TRUE", "@x", "4x4 of 30", "a  b", "_x000D_", "\\", "1.0"]
KINDS = ["csv", "tsv", "json", "xlsx", "pdf", "html"]


def worded(variant, *, has_clues=True, count=3, but=()):
    cards = bf.CardSet.random(count, seed=1, variant=variant)
    words = [*AWKWARD, *(f"word {n}" for n in range(120))]
    words = [word for word in words if word not in but][: cards.never - 1]
    return cards.with_words(words, ["", *words[:0:-1]] if has_clues else None)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("has_clues", [True, False])
@pytest.mark.parametrize("variant", ["75", "90", "5x5 of 24 free", "2x2 of 120"])
def test_our_files_read_back_whole(variant, has_clues, kind, tmp_path):
    cards, path = worded(variant, has_clues=has_clues), tmp_path / f"cards.{kind}"
    cards.write(path, caller_sheet=kind in ("pdf", "html"))
    assert bf.CardSet.read(path) == cards
    if kind == "json":
        assert json.loads(path.read_text("utf-8"))["version"] == 3


@pytest.mark.parametrize("count", [1, 300])
@pytest.mark.parametrize("variant", ["75", "90", "2x2 of 30"])
def test_our_files_read_back_when_saved_again(variant, count, tmp_path, write):
    cards = worded(variant, count=count, but=["_x000D_"])  # To Excel, that is a line break.
    for kind in ("csv", "json", "xlsx"):
        cards.write(tmp_path / f"cards.{kind}")
    rows = list(csv.reader((tmp_path / "cards.csv").read_text("utf-8").splitlines()))
    with open(tmp_path / "excel.csv", "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows(r + [""] * (len(rows[0]) - len(r)) for r in rows)
    data = json.loads((tmp_path / "cards.json").read_text("utf-8"))
    book = openpyxl.load_workbook(tmp_path / "cards.xlsx")
    book.move_sheet("Words", -1)
    book.save(tmp_path / "moved.xlsx")
    for path in (
        tmp_path / "excel.csv",
        write(json.dumps(data, indent=1)),
        tmp_path / "moved.xlsx",
    ):
        assert bf.CardSet.read(path) == cards


def test_columns_may_be_moved_and_added(tmp_path):
    (cards := worded("2x2 of 30")).write(path := tmp_path / "cards.csv")
    rows = list(csv.reader(path.read_text("utf-8").splitlines()))
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(["note", *row[::-1]] if row else [] for row in rows)
    assert bf.CardSet.read(path) == cards


def test_no_word_is_a_formula(tmp_path):
    for kind in ("csv", "xlsx"):
        worded("30").write(tmp_path / f"cards.{kind}")
    assert "\n1,'=1+1," in (tmp_path / "cards.csv").read_text("utf-8")
    cell = openpyxl.load_workbook(tmp_path / "cards.xlsx")["Words"]["B2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@pytest.mark.parametrize(
    ("kind", "old", "new", "cause"),
    [
        ("csv", "30,word 8,.*\n", "", "the word is missing for 1 ball, first for 30"),
        ("csv", "30,word 8", "30,Word 7", "line 36: 'Word 7' repeats line 35"),
        ("csv", "30,word 8", "29,word 8", "line 36: a row of the words has a new ball"),
        ("json", ', "word 8"]', "]", "as many words, not 29"),
        ("html", ">word ", ">ward ", "damaged or changed"),
    ],
)
def test_damaged_words_are_refused(kind, old, new, cause, tmp_path):
    worded("30").write(path := tmp_path / f"cards.{kind}")
    path.write_text(re.sub(old, new, path.read_text("utf-8"), count=1), "utf-8")
    with pytest.raises(bf.BingoError, match=cause):
        bf.CardSet.read(path)


def test_a_sheet_shows_the_words_and_the_callers_their_clues(tmp_path):
    words, clues = [f"w{n}x" for n in range(70)], [f"c{n}x" for n in range(70)]
    cards = bf.CardSet.random(1, seed=1, variant="3x3 of 70").with_words(words, clues)
    cards.write(tmp_path / "set.pdf", caller_sheet=True)
    pages = pypdf.PdfReader(tmp_path / "set.pdf").pages
    first, *lists = (re.findall(r"[wc]\d+x", page.extract_text()) for page in pages)
    assert first == [words[ball - 1] for ball in cards.grids.ravel()]
    assert [len(page) for page in lists] == [48, 48, 44]
    assert [text for page in lists for text in page] == [
        text for pair in zip(clues, words, strict=True) for text in pair
    ]


@pytest.mark.parametrize("kind", ["pdf", "html"])
def test_a_sheet_holds_its_clues_only_if_it_prints_them(kind, tmp_path):
    def shown_and_all():
        if kind == "html":
            return path.read_text("utf-8").partition("</style>")[2], path.read_text("utf-8")
        reader = pypdf.PdfReader(path)
        shown = "".join(page.extract_text() for page in reader.pages)
        return shown, f"{shown} {dict(reader.attachments)} {path.read_bytes()}"

    plain = bf.CardSet.random(2, seed=1, variant="2x2 of 4").with_words(["a", "b", "c", "d"])
    cards, path = plain.with_words(plain.words, ["secret"] * 4), tmp_path / f"set.{kind}"
    cards.write(path)
    assert ("secret" in shown_and_all()[0], bf.CardSet.read(path)) == (True, cards)
    cards.write(path, caller_sheet=False)
    assert ("secret" in shown_and_all()[1], bf.CardSet.read(path)) == (False, plain)
    plain.write(path)
    assert "Caller" not in shown_and_all()[0]
    cards.write(tmp_path / "set.csv", caller_sheet=False)
    assert bf.CardSet.read(tmp_path / "set.csv") == cards


@pytest.mark.parametrize(("side", "variant"), [(3, None), (3, "3x3 of 20"), (5, None), (5, "75")])
def test_word_cards_made_elsewhere_are_refused_as_that(side, variant, write):
    words = [f"{a}{b}ish" for a in "abcdef" for b in "ghijk"]
    grids = [[words[at + side * row :][:side] for row in range(side)] for at in range(3)]
    rows = ["\n".join(map(",".join, grid)) for grid in grids]
    for text in (
        "\n\n".join(f"Card {at}\n{grid}" for at, grid in enumerate(rows, 1)),
        "\n".join(f"{at},{grid.replace(chr(10), ',')}" for at, grid in enumerate(rows, 1)),
        json.dumps({"cards": [{"id": at, "grid": grid} for at, grid in enumerate(grids, 1)]}),
    ):
        with pytest.raises(bf.BingoError, match="Word cards are read only from files that we"):
            bf.CardSet.read(write(text), variant=variant)
