import pickle

import numpy as np
import pytest

import bingo_fast as bf
import oracle
from support import DATA

CARDS = bf.CardSet.random(70, seed=3)


def test_every_form_of_cards_gives_the_same_set():
    grids = np.array([card.card for card in CARDS])
    strided = np.repeat(CARDS.numbers, 2, axis=1)[:, ::2]
    forms = [CARDS, grids, grids.tolist(), iter(CARDS), strided, np.asfortranarray(strided)]
    forms += [CARDS.numbers.astype(kind) for kind in ("u1", "i1", ">i4", "u8", object)]
    assert all(bf.CardSet(form) == CARDS for form in forms)
    assert pickle.loads(pickle.dumps(CARDS)) == CARDS != bf.CardSet.random(70, seed=4)


def test_a_set_cannot_change():
    source = CARDS.numbers.copy()
    cards = bf.CardSet(source)
    source[:] = 0
    cards[0].drawn(range(76))
    assert cards == CARDS
    assert not cards[0].is_a_winner()
    assert cards.numbers.dtype == np.int16
    with pytest.raises(ValueError, match="WRITEABLE"):
        cards.numbers.flags.writeable = True


@pytest.mark.parametrize(
    "key", [slice(3), slice(5, 40, 7), slice(None, None, -3), slice(9, 2, -2), slice(5, 5)]
)
def test_slices_keep_their_ids(key):
    assert CARDS[key].ids == CARDS.ids[key]
    assert np.array_equal(CARDS[key].numbers, CARDS.numbers[key])


def test_indexes():
    assert CARDS[-1].card == CARDS[69].card
    with pytest.raises(IndexError):
        CARDS[70]
    with pytest.raises(TypeError):
        CARDS["1"]


def test_ids():
    cards = bf.CardSet(CARDS[:5], ids=["0007", "08", "8", "009", "09"])
    assert [cards.index_of(key) for key in (7, "7", "0007", 8, "08")] == [0, 0, 0, 2, 1]
    for key, cause in ((9, "ambiguous"), ("x", "no card has"), (0, "no card has")):
        with pytest.raises(bf.BingoError, match=cause):
            cards.verify(key, [])
    with pytest.raises(bf.BingoError, match="as many ids"):
        bf.CardSet(CARDS[:2], ids=["a"])
    with pytest.raises(TypeError):
        bf.CardSet(CARDS[:2], ids="ab")


@pytest.mark.parametrize("wrap", [256, -256, 2**16, 2**32, 2**64])
def test_values_that_would_wrap_are_refused(wrap):
    rows = CARDS.numbers.tolist()
    rows[1][2] += wrap
    with pytest.raises(bf.BingoError, match=r"card 2 has -?\d+ under B .cell B3|int64"):
        bf.CardSet(rows)
    for method in (CARDS.win_calls, CARDS.min_to_win):
        with pytest.raises(bf.BingoError):
            method([7 + wrap])


def test_every_invalid_card_is_listed():
    numbers = CARDS.numbers.copy()
    numbers[:, 6] = numbers[:, 5]
    with pytest.raises(
        bf.BingoError, match=r"card 1 has 25 twice.*the same for cards 8, "
    ) as caught:
        bf.CardSet(numbers)
    assert str(caught.value).count("25 twice") == 1
    assert len(pickle.loads(pickle.dumps(caught.value)).problems) == 70


@pytest.mark.parametrize(
    ("cards", "error"),
    [
        (CARDS.numbers.astype(float), TypeError),
        (CARDS.numbers.astype(float).tolist(), TypeError),
        (CARDS.numbers.astype(bool), TypeError),
        (CARDS.numbers.astype(str), TypeError),
        ([[True, *bf.BingoCard.MY_WINNER[1:]]], TypeError),
        ("cards.csv", TypeError),
        (None, TypeError),
        ([], bf.BingoError),
        (CARDS.numbers[0], bf.BingoError),
        ([[1] * 24, [1] * 23], bf.BingoError),
        (np.ones((2, 5, 5), int), bf.BingoError),
        (np.ma.masked_equal(CARDS.numbers, 7), bf.BingoError),
        (np.broadcast_to(CARDS.numbers[0], (10**9, 24)), bf.BingoError),
    ],
)
def test_bad_cards(cards, error):
    with pytest.raises(error):
        bf.CardSet(cards)


@pytest.mark.parametrize("name", oracle.PATTERNS)
def test_whole_set_questions_match_the_oracle(name, cpu_level):
    shapes, draws = oracle.PATTERNS[name], np.array([bf.draw(1, game) for game in range(2)])
    cards = CARDS[:8] if len(shapes) > 30 else CARDS
    expected = [[oracle.win_call(n, draw[:60], shapes) for n in cards.numbers] for draw in draws]
    assert cards.win_calls(draws[:, :60], pattern=name).tolist() == expected
    least = [oracle.min_to_win(numbers, draws[0, :30], shapes) for numbers in cards.numbers]
    assert cards.min_to_win(draws[0, :30], pattern=name).tolist() == least


def test_short_and_bad_draws():
    assert set(CARDS.win_calls([])) == {bf.NEVER}
    assert CARDS.win_calls([]).dtype == CARDS.min_to_win({1, 2}).dtype == np.int16
    assert np.array_equal(CARDS.min_to_win([5, 5]), CARDS.min_to_win([5]))
    with pytest.raises(
        bf.BingoError,
        match=r"draw 2 \(row 1, counted from 0\): ball 5 is called twice, on calls 1 and 3",
    ):
        CARDS.win_calls([[1, 2, 3], [5, 6, 5]])
    with pytest.raises(bf.BingoError, match="calls 1 and 76"):
        CARDS.win_calls([*range(1, 76), 1])
    with pytest.raises(bf.BingoError, match="calls 1 and 2"):
        CARDS.verify(1, [5, 5])
    with pytest.raises(TypeError):
        CARDS.win_calls(bf.draw(1).astype(float))


def test_verify():
    cards, calls = bf.CardSet.read(DATA / "cards/own.csv"), bf.read_calls(DATA / "calls/plain.txt")
    won = cards.verify(5, calls)
    assert won
    assert (won.call, won.ball, won.late, won.missing, won.other_winners) == (37, 55, False, (), ())
    assert won.shape == oracle.masks([oracle.COLUMNS[3]])[0]
    assert str(won.card) in str(won)
    early = cards.verify("5", calls[:-1])
    assert not early
    assert (early.call, early.ball, early.late) == (None, None, False)
    assert len(early.missing) == 1
    assert cards.verify(5, [*calls[:-1], *early.missing])
    assert cards.verify(1, calls).other_winners == ("5",)
    late = cards.verify(5, [*calls, 2])
    assert (late.call, late.late) == (37, True)
    beaten = cards.verify(1, [*calls, *cards.verify(1, calls).missing])
    assert (beaten.late, beaten.first_call) == (False, 37)
    assert "Ahead of it: card 5. The first win was on call 37." in str(beaten)
    assert pickle.loads(pickle.dumps(late)) == late


def test_a_verdict_gives_the_claimants_own_result_and_then_its_place():
    cards, called = bf.CardSet.random(200, seed=5), bf.draw(4)[:29]
    verdict, calls = cards.verify(42, called), cards.win_calls(called)
    assert (verdict.is_winner, verdict.is_first, verdict.call, verdict.first_call) == (
        True,
        False,
        29,
        17,
    )
    own, standing = str(verdict).splitlines()[:2]
    assert own.startswith("Card 42 completed line on call 29, ball ")
    assert own.endswith(": the last ball.")
    assert standing.startswith(f"Place {len(set(calls[calls <= 29]))}, ")
    assert standing.endswith("The first win was on call 17.")
    assert verdict.other_calls == tuple(calls[int(other) - 1] for other in verdict.other_winners)
    first = cards.verify(int(calls.argmin()) + 1, called)
    assert f"{first.card_id} (call 17)" in str(verdict)
    assert (first.is_first, first.to_dict()["is_first"], first.late) == (True, True, True)
    loser = cards.verify(int(calls.argmax()) + 1, called)
    assert (loser.is_first, loser.place) == (False, None)
    assert str(loser).startswith(f"Card {loser.card_id} has not won: no line after 29 calls.\n")
    assert str(first).splitlines()[0].endswith(": 12 calls ago.")
    assert "wins" not in str(first)
    assert "Place 1: it wins with cards 67, 123." in str(cards.verify(first.card_id, called[:17]))
    assert not any("ended" in str(each) for each in (verdict, first, loser))
    table = cards.winners(called, places=99)
    assert [cards.verify(id, called).place for id in table["id"]] == table["place"].tolist()


def test_a_verdict_shows_the_calls_that_it_read():
    assert "Calls read      3: first B-7, last O-73" in str(CARDS.verify(1, [7, 20, 73]))


@pytest.mark.parametrize("variant", ["75", "90"])
def test_sets_join_and_take_places_or_a_mask(variant):
    cards = bf.CardSet(bf.CardSet.random(6, seed=1, variant=variant), list("abcdef"))
    assert cards[:2] + cards[2:] == cards == cards[:0] + cards
    mask = np.array([False, True, False, False, False, True])
    expected = bf.CardSet(cards.numbers[[1, 5]], ["b", "f"], variant=variant)
    for key in ([1, 5], [-5, -1], np.array([1, 5], np.uint8), mask, mask.tolist()):
        assert cards[key] == expected
    assert cards[[5, 1, 5]].ids == ("f", "b", "f")
    assert len(cards[[]]) == len(cards[mask & False]) == 0
    assert (cards + cards[[0]]).audit().duplicate_ids == ["a"]
    assert bf.CardSet.random(4, seed=1)[[3, 0]].ids == ("4", "1")


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda cards: cards[[0, 3]], IndexError, "outside a set of 3 cards"),
        (lambda cards: cards[[-4]], IndexError, "outside"),
        (lambda cards: cards[[True, False]], IndexError, "each of 3 cards"),
        (lambda cards: cards[[[0], [1]]], IndexError, "a list of places"),
        (lambda cards: cards[[0.0]], TypeError, "integer"),
        (lambda cards: cards[[True, 2]], TypeError, "integer"),
        (lambda cards: cards[["1"]], TypeError, "integers"),
        (lambda cards: cards + 1, TypeError, "unsupported"),
        (lambda cards: cards + bf.CardSet.random(1, variant=80), bf.BingoError, "75-ball.*80-ball"),
    ],
)
def test_bad_joins_and_indexes(call, error, cause):
    with pytest.raises(error, match=cause):
        call(bf.CardSet.random(3, seed=1))


def test_numbers_in_the_centres_offer_a_variant():
    grid = np.arange(6, 31).reshape(5, 5)
    for make, given in [
        (bf.CardSet, [grid]),
        (bf.CardSet, [grid.ravel()]),
        (bf.BingoCard.from_rows, grid),
    ]:
        with pytest.raises(bf.BingoError, match='variant="5x5 of 30"') as caught:
            make(given)
        assert caught.value.option == "variant"
        assert make(given, variant="5x5 of 30").variant == "5x5 of 30"


@pytest.mark.parametrize("call", [bf.simulate, bf.odds, bf.estimate, bf.measure])
def test_an_array_in_place_of_a_set_names_the_class(call):
    numbers = bf.CardSet.random(3, seed=1).numbers
    arguments = {bf.simulate: (numbers, 10), bf.measure: (len, numbers, 10)}.get(call, (numbers,))
    with pytest.raises(TypeError, match="CardSet"):
        call(*arguments)
