"""Which key of a JSON log holds the calls, and what the lists beside it say of them."""

import json

import pytest

import bingo_fast as bf
from files.test_log_remarks import WORDS

DRAW = bf.draw(1).tolist()
CALLS = [5, 9, 7]
ANIMALS = bf.CardSet.random(4, seed=1, variant="3x3 of 12").with_words(WORDS)
NUMBERS = bf.CardSet.random(4, seed=1)

each_kind = pytest.mark.parametrize(
    ("cards", "log"), [(NUMBERS, {"calls": CALLS}), (ANIMALS, {"words": ["fox", "elk", "bee"]})]
)


@each_kind
@pytest.mark.parametrize(
    ("beside", "cause"),
    [
        ({"void": [False, True, False]}, "item 2: 'true' under 'void' takes this call back"),
        ({"status": ["ok", "void", "ok"]}, "item 2: 'void' under 'status' takes this call back"),
        ({"marked": [True, False, False]}, "'marked' ticks balls off"),
        ({"game": [1, 1, 2]}, "'game' shows several games"),
        ({"n": [1, 2, 3], "time": ["19:09", "19:05", "19:01"]}, "item 2: the times run backwards"),
    ],
)
def test_a_list_beside_the_calls_is_a_column(write, cards, log, beside, cause):
    with pytest.raises(bf.BingoError, match=cause):
        cards.read_calls(write(json.dumps(log | beside)))


@each_kind
@pytest.mark.parametrize(
    "beside",
    [
        {"void": [False] * 3, "note": ["", "a cheer", ""], "time": ["19:01", "19:02", "19:03"]},
        {"remaining": [1, 12, 3], "winners": [3, 1, 2], "hits": [2, 1, 2]},
    ],
)
def test_other_lists_of_that_length_do_no_harm(write, cards, log, beside):
    assert cards.read_calls(write(json.dumps(log | beside))).tolist() == CALLS


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ({"game": {"calls": CALLS}, "void": [9]}, "which of 'game', 'void' holds the calls"),
        ({"calls": "5 9 7", "tables": [1, 2]}, "which of 'tables', 'calls' holds the calls"),
        ({"one": {"calls": CALLS}, "two": {"calls": [4, 4]}}, "ball 4 is called twice"),
        ({"calls": 37, "winner": 5}, "which of 'calls', 'winner' holds the calls"),
        ({"called": 5, "deck": {"balls": DRAW}}, "'called' is 5"),
        ({"order": "newest first", "game": {"calls": CALLS}}, "may not be the calls in order"),
        ({"variant": "90", "game": {"calls": CALLS}}, "90-ball calls"),
        ({"recent_calls": CALLS}, "'recent_calls' says that these may not be the calls in order"),
        ({"5": True, "9": False}, "'called' ticks balls off"),
    ],
)
def test_no_key_is_passed_over_or_taken_in_place_of_the_calls(write, log, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.read_calls(write(json.dumps(log)))


@pytest.mark.parametrize(
    ("log", "column"),
    [
        ({"title": "Reverse bingo", "game": {"calls": CALLS}}, None),
        ({"data": CALLS, "winner": {"numbers": [1, 2]}}, None),
        ({"calls": "5 9 7", "tables": [1, 2]}, "calls"),
        ({"called": [5, 9, 9], "order": CALLS}, "order"),
    ],
)
def test_the_key_that_holds_the_calls(write, log, column):
    assert bf.read_calls(write(json.dumps(log)), column=column).tolist() == CALLS


@pytest.mark.parametrize(
    ("cards", "call"), [(NUMBERS, {"ball": 5}), (ANIMALS, {"word": "fox"})], ids=["ball", "word"]
)
def test_a_void_mark_inside_a_record(write, cards, call):
    assert cards.read_calls(write(json.dumps([call | {"meta": {"void": False}}]))).tolist() == [5]
    with pytest.raises(bf.BingoError, match="item 1: 'void' under 'meta' takes this call back"):
        cards.read_calls(write(json.dumps([call | {"meta": {"void": True}}])))
