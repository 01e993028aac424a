import copy
import pickle
import random

import numpy as np
import pytest

import bingo_fast as bf
import oracle

NUMBERS = [
    14,
    2,
    6,
    4,
    12,
    29,
    22,
    28,
    30,
    20,
    39,
    35,
    32,
    43,
    52,
    58,
    47,
    56,
    48,
    67,
    71,
    66,
    62,
    75,
]


def test_text():
    card = bf.BingoCard(NUMBERS)
    card.drawn([14, 2, 6, 4, 28, 30, 35, 47, 56, 48, 66, 62])
    assert str(card).split("\n") == [
        " B    I    N    G    O   ",
        "[14]  29   39   52   67  ",
        "[ 2]  22  [35]  58   71  ",
        "[ 6] [28] [FR] [47] [66] ",
        "[ 4] [30]  32  [56] [62] ",
        " 12   20   43  [48]  75  ",
    ]


def test_a_new_card():
    card = bf.BingoCard(NUMBERS)
    assert card.card[2] == (6, 28, 0, 47, 66)
    assert np.argwhere(card.taken).tolist() == [[2, 2]]
    assert (card.is_valid(), card.is_a_winner(), card.min_to_win()) == (True, False, 4)
    assert bf.BingoCard.from_rows(np.array(card.card)).card == card.card
    assert eval(repr(card), vars(bf)).card == card.card


def test_random_games_match_the_oracle():
    rng = random.Random(1)
    for numbers in bf.CardSet.random(40, seed=1).numbers:
        card, draw = bf.BingoCard(numbers), rng.sample(range(1, 76), 75)
        for call, ball in enumerate(draw, 1):
            card.drawn(ball)
            least = oracle.min_to_win(numbers, draw[:call])
            assert (card.min_to_win(), card.is_a_winner()) == (least, least == 0)
        card.reset()
        assert np.sum(card.taken) == 1


def test_four_corners_is_not_a_win():
    card = bf.BingoCard(NUMBERS)
    card.drawn({14, 12, 67, 75})
    assert not card.is_a_winner()


@pytest.mark.parametrize("sixth", [1, 2])
def test_my_winner_wins_on_call_11(sixth):
    draw = [73, 20, 23, 7, 32, sixth, 16, 29, 68, 38, 52, 17]
    assert bf.BingoCard(bf.BingoCard.MY_WINNER).is_valid()
    assert oracle.win_call(bf.BingoCard.MY_WINNER, draw) == 11


@pytest.mark.parametrize(
    ("slot", "number"), [(0, 0), (0, 16), (1, 14), (5, 15), (23, 76), (23, 99)]
)
def test_invalid_cards_construct(slot, number):
    assert not bf.BingoCard([*NUMBERS[:slot], number, *NUMBERS[slot + 1 :]]).is_valid()


def test_a_number_marks_at_most_one_cell():
    card = bf.BingoCard([7] * 12 + [0] * 11 + [99])
    card.drawn([7, 7, 0, -249, 263, 10**30])
    assert np.sum(card.taken) == 2
    card.drawn(np.array(99))
    assert card.taken[4][4]


@pytest.mark.parametrize(
    "data", [NUMBERS[1:], [*NUMBERS, 1], [100] * 24, [-1] * 24, [2**70] * 24, iter(int, 1)]
)
def test_bad_values(data):
    with pytest.raises(bf.BingoError):
        bf.BingoCard(data)


@pytest.mark.parametrize("data", [None, 7, "x" * 24, [1.0] * 24, [True] * 24, set(NUMBERS)])
def test_bad_types(data):
    with pytest.raises(TypeError):
        bf.BingoCard(data)


def test_bad_grids():
    with pytest.raises(bf.BingoError, match="centre"):
        bf.BingoCard.from_rows([[1] * 5] * 5)
    with pytest.raises(bf.BingoError, match="row 1 must have 5 numbers, not 4"):
        bf.BingoCard.from_rows([[1] * 4] * 5)


def test_a_failed_call_marks_nothing():
    card = bf.BingoCard(NUMBERS)
    for numbers in ([14, 2.0], "14", 14.0, None):
        with pytest.raises(TypeError):
            card.drawn(numbers)
    assert np.sum(card.taken) == 1


class NamedCard(bf.BingoCard):
    def __init__(self, name, data):
        super().__init__(data)
        self.name = name


def test_copies_keep_marks_and_subclasses():
    card = NamedCard("mine", NUMBERS)
    card.drawn(14)
    for twin in (pickle.loads(pickle.dumps(card)), copy.copy(card), copy.deepcopy(card)):
        assert (type(twin), twin.name, str(twin)) == (NamedCard, "mine", str(card))
        twin.drawn(2)
        assert not card.taken[1][0]


@pytest.mark.parametrize("name", oracle.PATTERNS)
def test_the_minimum_for_a_pattern(name):
    card, called = bf.BingoCard(bf.BingoCard.MY_WINNER), bf.draw(1)[:35]
    card.drawn(called)
    expected = oracle.min_to_win(bf.BingoCard.MY_WINNER, called, oracle.PATTERNS[name])
    assert card.min_to_win(pattern=name) == card.min_to_win(pattern=bf.Pattern.named(name))
    assert card.min_to_win(pattern=name) == expected


@pytest.mark.parametrize("method", ["is_valid", "is_a_winner", "min_to_win", "reset"])
def test_an_error_about_arguments_names_the_public_class(method):
    with pytest.raises(TypeError, match=rf"^BingoCard\.{method}"):
        getattr(bf.BingoCard(bf.BingoCard.MY_WINNER), method)(shape="x")


def test_cards_are_equal_by_their_variant_numbers_and_marks():
    cards = bf.CardSet.random(2, seed=1, variant="30")
    card, holder = cards[0], {}
    assert (card == cards[0], card != cards[0], card in cards) == (True, False, True)
    assert card not in (cards[1], bf.BingoCard(cards.numbers[0], variant="3x3 of 30"), "a card")
    holder[card] = "Red table"
    card.drawn(cards.numbers[0, 0])
    assert (card == cards[0], card != cards[0], holder[card]) == (False, True, "Red table")
    card.reset()
    assert holder[cards[0]] == "Red table"
