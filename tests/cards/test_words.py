"""Sets with words."""

import copy
import pickle

import numpy as np
import pytest

import bingo_fast as bf

WORDS = ("ant", "Bee", "cr\xe8me br\xfbl\xe9e", "salt, pepper", "<b>", "3", "it's", "Stra\xdfe")
CLUES = tuple(f"clue {n}" for n in range(8))
PLAIN = bf.CardSet([[[1, 2], [3, 4]], [[5, 6], [7, 8]], [[6, 1], [8, 2]]], variant="2x2 of 8")
CARDS = PLAIN.with_words(WORDS, CLUES)


def test_words_are_kept():
    assert (PLAIN.words, PLAIN.clues, PLAIN.with_words(WORDS).clues) == (None, None, None)
    assert CARDS not in (PLAIN, PLAIN.with_words(WORDS))
    assert (CARDS.code, CARDS.numbers.tolist()) == (PLAIN.code, PLAIN.numbers.tolist())
    copies = [CARDS[:2], CARDS[[2]], CARDS[:1] + CARDS[1:], bf.CardSet(CARDS), copy.copy(CARDS)]
    for kept in (*copies, pickle.loads(pickle.dumps(CARDS))):
        assert (kept.words, kept.clues) == (WORDS, CLUES)
    assert bf.CardSet(list(CARDS)).words == WORDS
    assert b"_base" not in pickle.dumps([CARDS, CARDS[0], CARDS.verify(1, ["ant"])])
    assert str(pickle.loads(pickle.dumps(CARDS[1]))) == str(CARDS[1])
    with pytest.raises(bf.BingoError, match="differ in their words"):
        CARDS + PLAIN
    with pytest.raises(bf.BingoError, match="differ in their words"):
        bf.CardSet([CARDS[0], PLAIN[1]])


@pytest.mark.parametrize(
    ("words", "clues", "cause"),
    [
        (WORDS[:7], None, "2x2 of 8 has 8 balls, so it needs as many words, not 7"),
        (WORDS, CLUES[:2], "as many clues, not 2"),
        ((*WORDS[:7], " BEE"), None, "word 8: 'BEE' repeats word 2"),
        ((*WORDS[:7], "cre\u0300me  bru\u0302le\u0301e"), None, "repeats word 3"),
        ((*WORDS[:7], " "), None, "word 8: the word is empty"),
        ((*WORDS[:7], "\x1b[2J"), None, "cannot be printed"),
        ((*WORDS[:7], "x" * 1001), None, "limit of 1,000 characters"),
    ],
)
def test_bad_words(words, clues, cause):
    with pytest.raises(bf.BingoError, match=cause):
        PLAIN.with_words(words, clues)


@pytest.mark.parametrize("words", ["abcdefgh", range(8), set(WORDS)])
def test_words_of_the_wrong_type(words):
    with pytest.raises(TypeError, match="words"):
        PLAIN.with_words(words)


def test_text_is_a_word_and_an_integer_a_ball():
    called, balls = ["ANT", 3, " 3", "it\u2019s", "STRASSE"], [1, 3, 6, 7, 8]
    assert CARDS.verify(2, called).called == tuple(balls)
    assert CARDS.min_to_win({"ant", 5}).tolist() == PLAIN.min_to_win([1, 5]).tolist()
    assert CARDS.win_calls(called).tolist() == PLAIN.win_calls(balls).tolist() == [2, 4, 3]
    for draws in (np.array([WORDS, WORDS[::-1]]), [WORDS, range(8, 0, -1)]):
        assert CARDS.win_calls(draws).tolist() == [[2, 6, 2], [6, 2, 3]]
    assert CARDS.winners(called, places=3)["word"].tolist() == [WORDS[2], "3", "it's"]
    with pytest.raises(TypeError, match="integer"):
        PLAIN.verify(1, ["ant"])


def test_bad_calls():
    with pytest.raises(bf.BingoError, match=r"'salt' is not one .* nearest is 'salt, pepper'"):
        CARDS.verify(1, ["ant", "salt"])
    with pytest.raises(bf.BingoError, match="'BEE' is called twice, on calls 1 and 3"):
        CARDS.winners(["bee", "ant", "BEE"])


def test_cards_and_verdicts_show_words():
    card = CARDS[1]
    card.drawn("it's")
    card.drawn(["ant", 6])
    assert str(card) == " <b>   [ 3]     \n[it's]  Stra\xdfe  "
    verdict = CARDS.verify(1, ["bee", "salt, pepper"])
    assert str(verdict).startswith('Card 1 completed line on call 2, word "salt, pepper": ')
    assert verdict.to_dict()["word"] == verdict.word == "salt, pepper"
    assert CARDS.verify(2, ["3"]).missing_words == ("<b>",)
    assert "word" not in PLAIN.verify(1, [1]).to_dict()
    for page in (CARDS._repr_html_(), CARDS.verify(2, ["3"])._repr_html_()):
        assert ">&lt;b&gt;</td>" in page
        assert "><b></td>" not in page


def clued(**clues):
    return bf.CardSet.random(1, seed=1, variant="2x2 of 4").with_words([*clues], [*clues.values()])


@pytest.mark.parametrize("comma", [",", "\u060c ", "\uff0c", "\u3001"])
def test_typed_calls_may_be_clues_and_take_any_comma(comma):
    cards = clued(six="2 x 3 or 3 x 2", eight="2 x 4", nine=f"three{comma}squared", ten="")
    typed = comma.join(["3 X 2", "ten", f'"three{comma}squared"', "2 x 4"])
    assert cards.parse_calls(typed).tolist() == [1, 4, 3, 2]
    assert cards.verify(1, ["2 x 3 or 3 x 2", "2 x 4"]).called == (1, 2)
    with pytest.raises(bf.BingoError, match="one call or 2"):
        cards.parse_calls(f"ten{comma}three{comma}squared")
    with pytest.raises(bf.BingoError, match="words or clues; the nearest is '2 x 4'"):
        cards.parse_calls("2x4")
    with pytest.raises(bf.BingoError, match="call 2: 'six' is called twice"):
        cards.parse_calls(f"2 x 3{comma}3 x 2")


def test_a_clue_that_fits_two_words_is_refused():
    cards = clued(hot="cold", cold="hot", up="not down", high="not down")
    assert cards.parse_calls("hot, up", column="word").tolist() == [1, 3]
    with pytest.raises(bf.BingoError, match="'not down' may stand for 'up' or 'high'"):
        cards.parse_calls("not down")
    with pytest.raises(bf.BingoError, match="'hot' may stand for 'hot' or 'cold'"):
        cards.verify(1, ["hot", "not down"])
