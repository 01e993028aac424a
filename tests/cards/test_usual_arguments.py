"""The core takes the usual arguments itself, and must agree with the checks that take the rest."""

import copy
import gc
import inspect
import pickle
import sys
import weakref
from collections import deque

import numpy as np
import pytest

import bingo_fast as bf

NUMBERS = list(bf.BingoCard.MY_WINNER)
ROWS = [list(row) for row in bf.BingoCard(NUMBERS).card]
VARIANTS = ["75", "75-no-free", "80", "30", "90", "2x5 of 12", "5x5 of 120 free"]


def frames_of(work):
    """The Python functions that `work` runs, apart from itself."""
    names, before = [], sys.getprofile()
    sys.setprofile(lambda frame, event, _: event == "call" and names.append(frame.f_code.co_name))
    try:
        work()
    finally:
        sys.setprofile(before)
    return names[1:]


def outcome(work, *arguments, **options):
    try:
        return work(*arguments, **options)
    except (TypeError, bf.BingoError) as error:
        return type(error), str(error)


@pytest.mark.parametrize("kind", [list, tuple, np.array, lambda it: [*np.array(it, np.uint8)]])
def test_the_usual_arguments_need_no_python_frame(kind):
    numbers, rows, balls = kind(NUMBERS), kind(ROWS), kind([73, 20, 23])

    def work():
        card, sim = bf.BingoCard(numbers, variant="75"), bf.BingoSim(2)
        card.drawn(balls[0])
        card.drawn(balls)
        sim.add_card(card)
        sim.add_card(bf.BingoCard.from_rows(rows))
        sim.simulate(balls)
        sim.simulate(range(1, 76))
        shown = str(card), str(sim), sim.show_cards_with_min(0)
        return card.card, card.taken, sim.cards, sim.called, sim.winners, shown

    work()
    assert frames_of(work) == []
    assert frames_of(lambda: bf.BingoCard(iter(NUMBERS))) != []


@pytest.mark.parametrize("variant", VARIANTS)
def test_both_ways_give_the_same_card(variant):
    cards = bf.CardSet.random(6, seed=1, variant=variant)
    for known, numbers, grid in zip(cards, cards.numbers, cards.grids, strict=True):
        for kind in (np.asarray, np.ndarray.tolist, iter):
            card = bf.BingoCard(kind(numbers), variant=variant)
            assert card == bf.BingoCard.from_rows(kind(grid), variant=variant) == known
            assert np.array_equal(card.card, grid)
        for ball in cards.draw(2).tolist()[::2]:
            card.drawn(ball)
            known.drawn({ball})
            assert card == known
        assert str(card) == str(card.report())


@pytest.mark.parametrize(
    "odd", [0, 76, 99, 100, -1, 259, 2**64, True, np.True_, 3.0, "3", None, np.uint64(2**63), [3]]
)
def test_both_ways_treat_an_odd_item_alike(odd):
    def marked(numbers):
        card = bf.BingoCard(NUMBERS)
        return outcome(card.drawn, numbers), card

    def played(balls):
        sim = bf.BingoSim(1)
        sim.add_card(bf.BingoCard(NUMBERS))
        return outcome(sim.simulate, balls), str(sim)

    numbers, rows = [*NUMBERS[:-1], odd], [*ROWS[:-1], [*ROWS[-1][:-1], odd]]
    assert outcome(bf.BingoCard, numbers) == outcome(bf.BingoCard, deque(numbers))
    assert outcome(bf.BingoCard.from_rows, rows) == outcome(bf.BingoCard.from_rows, deque(rows))
    assert marked([11, odd]) == marked(deque([11, odd]))
    assert played([11, odd]) == played(deque([11, odd]))


@pytest.mark.parametrize("flag", [True, np.True_, np.array([True])])
def test_a_bool_is_no_number(flag):
    sim = bf.BingoSim(1)
    for work in (bf.BingoCard(NUMBERS).drawn, bf.BingoSim, sim.show_cards_with_min):
        with pytest.raises(TypeError, match="must be an integer"):
            work(flag)


@pytest.mark.parametrize("rows", [ROWS[1:], [*ROWS, ROWS[0]], [[*row, 1] for row in ROWS]])
def test_a_grid_of_another_size_is_refused(rows):
    with pytest.raises(bf.BingoError, match="must have 5"):
        bf.BingoCard.from_rows(rows)


def test_variants_have_their_other_names_and_no_more():
    for name in (75, None, "75-ball"):
        assert bf.BingoCard(NUMBERS, variant=name) == bf.BingoCard(NUMBERS)
    with pytest.raises(bf.BingoError, match="no variant is named"):
        bf.BingoCard([1, 2, 3, 4], variant="+2x2 of 9")


def test_a_card_with_words_takes_numbers_and_shows_words():
    cards = bf.CardSet([[1, 2, 3, 4]], variant="2x2 of 4")
    card = cards.with_words(["a", "fig", "\u732b\u732b", "pear"])[0]
    card.drawn(1)
    card.drawn([np.int8(1), "pear"])
    assert str(card) == "[ a]   \u732b\u732b  \n fig  [pear] "


def test_a_card_can_be_made_again():
    card = bf.BingoCard(NUMBERS)
    for variant in ("90", "30", "75"):
        other = bf.CardSet.random(1, seed=1, variant=variant)
        card.__init__(other.numbers[0], variant=variant)
        assert card == other[0]
        card.drawn(other.numbers[0])
        assert card.is_a_winner()


class Lucky(bf.BingoCard):
    def __init__(self, data, *, variant, owner="Ann"):
        super().__init__(data, variant=variant)
        self.given, self.owner = (data, variant), owner

    def is_a_winner(self):
        return True

    def min_to_win(self):
        return 12

    def report(self):
        return bf.Report(self.owner, [])


class Hall(bf.BingoSim):
    def __init__(self, name, room):
        super().__init__(max_cards=room)
        self.name = name


@pytest.mark.parametrize("kind", [list, iter])
def test_from_rows_calls_a_subclass(kind):
    card = Lucky.from_rows(rows=kind(ROWS))
    assert (type(card), card.given, str(card)) == (Lucky, (NUMBERS, "75"), "Ann")


def test_a_game_asks_a_subclass_and_pickles_as_its_own():
    sim = Hall("Town", 1.0)
    sim.add_card(card=Lucky(NUMBERS, variant="75"))
    sim.simulate(sequence=[7])
    for twin in (sim, pickle.loads(pickle.dumps(sim)), copy.deepcopy(sim)):
        assert (type(twin), twin.name, twin.called) == (Hall, "Town", (7,))
        assert (twin.winners, twin.show_cards_with_min(n=12)) == (twin.cards, "Ann")
        assert str(twin).endswith("mins:12 \n# Winners: 1 out of 1")
        assert twin.add_card(bf.BingoCard(NUMBERS)) is False


def test_a_game_and_a_card_that_hold_each_other_are_freed():
    sim, card = bf.BingoSim(1), bf.BingoCard(NUMBERS)
    sim.add_card(card)
    card.game, watched = sim, weakref.ref(sim)
    del sim, card
    gc.collect()
    assert watched() is None


def test_help_shows_the_arguments():
    assert str(inspect.signature(bf.BingoCard)) == "(data, *, variant='75')"
    assert str(inspect.signature(bf.BingoSim)) == "(max_cards)"
