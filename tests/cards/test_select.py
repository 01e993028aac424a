import pickle

import pytest

import bingo_fast as bf

CARDS = bf.CardSet.random(1500, seed=1)


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("1-3, 801", [1, 2, 3, 801]),
        ("801,2 \u2013 3,\n 007, 3,", [2, 3, 7, 801]),
        ("719 to 720,801", [719, 720, 801]),
        ("1, 200", [1, 200]),
        (range(4, 6), [4, 5]),
        ({"9", 8}, [8, 9]),
    ],
)
def test_ids_and_ranges(text, ids):
    assert CARDS.select(text) == CARDS[[number - 1 for number in ids]]


def test_an_id_is_taken_as_it_stands_before_it_is_a_range():
    cards = bf.CardSet(CARDS[:6], ["0001", "0002", "0010", "1-2", "A-7", "a, b"])
    assert cards.select("1-2, A-7").ids == ("1-2", "A-7")
    assert cards.select("2-10").ids == ("0002", "0010")
    assert cards.select("a, b").ids == ("a, b",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-7200", "no card has the id '7200'"),
        ("1-10 15", "no card has the id '1-10 15'"),
        ("9-3", "runs backwards"),
        ("1-1,200", "is 1,200 one id or two"),
        (" , ", "no ids are given"),
        (["1-3"], "no card has the id '1-3'"),
    ],
)
def test_bad_selections(text, cause):
    with pytest.raises(bf.BingoError, match=cause):
        CARDS.select(text)


def test_a_selection_shows_the_code_that_is_printed():
    sold = pickle.loads(pickle.dumps(CARDS.select("1-9").select("2-3")))
    assert sold.code == sold.verify(2, [1]).code == CARDS.code != CARDS[1:3].code
