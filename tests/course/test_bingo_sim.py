import pickle

import pytest

import bingo_fast as bf
import oracle

CARDS = bf.CardSet.random(3, seed=4)


@pytest.fixture
def sim():
    sim = bf.BingoSim(3)
    assert all(sim.add_card(card) for card in CARDS)
    return sim


def test_transcript_stops_at_the_first_winner(sim):
    draw = bf.draw(9)
    last = min(oracle.win_call(numbers, draw) for numbers in CARDS.numbers)
    expected = ["Simulating ..."]
    for call, ball in enumerate(draw[:last], 1):
        minimums = "".join(f"{oracle.min_to_win(n, draw[:call])} " for n in CARDS.numbers)
        expected.append(f"{call}. {'BINGO'[(ball - 1) // 15]}-{ball} {minimums}")
    assert sim.simulate(draw) == "\n".join(expected)
    assert sim.called == tuple(draw[:last])
    assert sim.winners
    assert sim.simulate([1, 2]) == "Simulating ..."


def test_a_second_use_goes_on_and_repeats_are_listed():
    sim = bf.BingoSim(1)
    sim.add_card(bf.BingoCard(bf.BingoCard.MY_WINNER))
    assert sim.simulate([7, 7]) == "Simulating ...\n1. B-7 3 \n2. B-7 3 "
    assert sim.simulate([73]) == "Simulating ...\n1. O-73 2 "
    lines = str(sim).split("\n")
    assert lines[0] == " B    I    N    G    O   "
    assert lines[7] == "[ 7]  22   37   52   67  "
    assert lines[13] == " 13   28   43   58  [73] "
    assert lines[16:] == ["# Drawn: 2", "mins:2 ", "# Winners: 0 out of 1"]


def test_cards_are_kept_as_they_are(sim):
    extra = CARDS[0]
    assert sim.add_card(extra) is False
    sim.cards[1].drawn(CARDS.numbers[1, :5])
    assert sim.winners == (sim.cards[1],)
    assert sim.show_cards_with_min(0) == str(sim.cards[1])
    assert sim.show_cards_with_min(4) == f"{sim.cards[0]}\n\n{sim.cards[2]}"
    assert sim.show_cards_with_min(2) == ""
    assert str(pickle.loads(pickle.dumps(sim))) == str(sim)


@pytest.mark.parametrize("ball", [0, 76, -1, 257, 2**64])
def test_a_bad_ball_marks_nothing(sim, ball):
    before = str(sim)
    with pytest.raises(bf.BingoError):
        sim.simulate([*CARDS.numbers[0, :5], ball])
    assert str(sim) == before


def test_bad_arguments(sim):
    with pytest.raises(bf.BingoError):
        bf.BingoSim(-1)
    with pytest.raises(TypeError):
        sim.add_card(CARDS.numbers[0])
