"""Text is UTF-8, or has a mark, or has its encoding named. Nothing is guessed."""

import json

import pytest

import bingo_fast as bf
from files.layouts import grids, joined
from support import DATA

POLISH = ("pies", "kot", "żółw", "słoń")
CARDS = bf.CardSet(bf.CardSet.random(4, seed=1), POLISH)
GRIDS = grids(CARDS, "0")
ADVICE = '"CSV UTF-8".*encoding=.*--encoding'


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_polish_list_from_excel(write, name):
    path = write("\r\n".join(POLISH), name, "cp1250")
    with pytest.raises(bf.BingoError, match=rf"line 3: cannot read '\?\?\?w'.*{ADVICE}"):
        bf.read_words(path)
    assert bf.read_words(path, encoding="cp1250") == (POLISH, None)


def test_a_clue_is_kept_and_a_title_is_not(write):
    text = "Zwierzęta,\nWord,Clue\ndog,pies\nturtle,{}"
    assert bf.read_words(write(text.format("x"), "a.csv", "cp1250"))[1] == ("pies", "x")
    with pytest.raises(bf.BingoError, match=f"line 4.*{ADVICE}"):
        bf.read_words(write(text.format("żółw"), "a.csv", "cp1250"))


PAIRS = list(zip(POLISH, GRIDS, strict=True))
IDS = {
    "line 3": joined([one, *(cell for row in grid for cell in row)] for one, grid in PAIRS),
    "line 14": "".join(f"{one}\n{joined(grid)}" for one, grid in PAIRS),
    "item 3": json.dumps([{"id": one, "grid": grid} for one, grid in PAIRS], ensure_ascii=False),
}


@pytest.mark.parametrize("place", IDS)
def test_ids_are_kept(write, place):
    path = write(IDS[place], encoding="cp1250")
    with pytest.raises(bf.BingoError, match=f"{place}: cannot read.*{ADVICE}"):
        bf.CardSet.read(path)
    assert bf.CardSet.read(path, encoding="cp1250") == CARDS


def test_ids_with_no_byte_that_can_be_read_are_not_dropped(write):
    names = ["Юля", "Яков", "Фёдор", "Людмила"]
    text = "".join(f"{name}\n{joined(grid)}" for name, grid in zip(names, GRIDS, strict=True))
    with pytest.raises(bf.BingoError, match=ADVICE):
        bf.CardSet.read(write(text, encoding="cp1251"))


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_bad_bytes_do_no_harm_in_text_that_is_not_kept(write, encoding):
    blocks = "".join(f"Cartón {n}\n{joined(grid)}" for n, grid in enumerate(GRIDS, 1))
    assert bf.CardSet.read(write(blocks, encoding=encoding)) == bf.CardSet(CARDS.numbers)
    assert bf.read_calls(write("Soirée\n42\n17", encoding=encoding)).tolist() == [42, 17]


def test_a_bad_byte_among_numbers_is_named(write):
    path = write("N\u201342\nB\u20137", encoding="cp1252")
    with pytest.raises(bf.BingoError, match=f"line 1.*{ADVICE}"):
        bf.read_calls(path)
    assert bf.read_calls(path, encoding="cp1252").tolist() == [42, 7]


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_the_words_of_our_file_saved_in_another_encoding(tmp_path, write, kind):
    cards = bf.CardSet.random(2, seed=1, variant="2x2 of 4").with_words(POLISH)
    cards.write(ours := tmp_path / f"ours.{kind}")
    text = ours.read_text("utf-8")
    text = json.dumps(json.loads(text), ensure_ascii=False) if kind == "json" else text
    with pytest.raises(bf.BingoError, match=ADVICE):
        bf.CardSet.read(path := write(text, f"saved.{kind}", "cp1250"))
    assert bf.CardSet.read(path, encoding="cp1250") == cards
    assert bf.CardSet.read(ours, encoding="cp1250") == cards


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_mark_names_the_encoding(write, encoding):
    words = (*POLISH, "\ufffd")
    path = write("\ufeff" + "\n".join(words), encoding=encoding)
    assert bf.read_words(path) == bf.read_words(path, encoding="cp1250") == (words, None)
    night = (DATA / "programmes/friday.toml").read_text("utf-8")
    assert bf.Programme.read(write("\ufeff" + night, encoding=encoding)).name == "Friday night"


def test_utf_16_without_its_mark_must_be_named(write):
    path = write("42 17", encoding="utf-16-be")
    with pytest.raises(bf.BingoError, match=f"a zero byte.*{ADVICE}"):
        bf.read_calls(path)
    assert bf.read_calls(path, encoding="utf-16-be").tolist() == [42, 17]


@pytest.mark.parametrize("read", [bf.CardSet.read, bf.read_calls, bf.read_words])
@pytest.mark.parametrize("encoding", ["ansi-x", "hex", ""])
def test_an_unknown_encoding(write, read, encoding):
    with pytest.raises(bf.BingoError, match="no encoding is named"):
        read(write("42"), encoding=encoding)


def test_a_programme_may_have_bad_bytes_only_in_comments(write):
    text = 'name = "{}"  # £5\n[[game]]\nstages = [{{ pattern = "line", prize = 5 }}]'
    assert bf.Programme.read(write(text.format("No. #1"), encoding="cp1252")).name == "No. #1"
    with pytest.raises(bf.BingoError, match="line 1: this is not UTF-8"):
        bf.Programme.read(write(text.format("#1 Fête"), encoding="cp1252"))
