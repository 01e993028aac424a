import pickle
import tracemalloc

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


def outcome(work, argument):
    try:
        return work(argument)
    except bf.BingoError as error:
        return str(error)


@pytest.mark.parametrize("part", [slice(None), slice(3, 40, 4), slice(30, None, -3), slice(0)])
def test_counted_ids_are_found_like_the_same_ids_in_text(part):
    counted = bf.CardSet(CARDS, range(1500))[part]
    written = bf.CardSet(counted, counted.ids)
    names = [0, 3, 4, -3, "00", "03", " 15 ", "\u0663", "1_5", "+3", "", "0" * 40 + "3", "9" * 5000]
    for name in names:
        assert outcome(counted.index_of, name) == outcome(written.index_of, name)
    for ids in (*([name] for name in names), "3-15", "0-27, 3", "03 to 27", "3-1500", "1,200"):
        assert outcome(counted.select, ids) == outcome(written.select, ids)


def test_an_id_that_repeats_selects_all_its_cards_and_names_none():
    cards = bf.CardSet(CARDS[:5], ["07", "A", "07", "B", "007"])
    assert cards.select("07") == cards[[0, 2]]
    assert cards.select([7]) == cards[[0, 2, 4]]
    with pytest.raises(bf.BingoError, match=r"'07' \(card 1\), '07' \(card 3\), '007' \(card 5\)"):
        cards.index_of(7)


def test_a_few_of_many_cards_are_found_without_the_text_of_all_ids():
    cards = bf.CardSet.random(100_000, seed=1)
    assert cards.code
    tracemalloc.start()
    try:
        assert cards.select("1-3, 100000").ids == ("1", "2", "3", "100000")
        assert cards.index_of("099999") == 99_998
        assert cards.verify(99_999, [1, 2, 3]).card_id == "99999"
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10 * len(cards)


def test_a_verdict_has_the_place_of_the_table_of_winners():
    cards, called = CARDS[:60], bf.draw(3)[:45]
    table = cards.winners(called, places=75)
    places = dict(zip(table["id"], table["place"], strict=True))
    assert [cards.verify(it, called).place for it in cards.ids] == [*map(places.get, cards.ids)]
