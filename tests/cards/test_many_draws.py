"""Many draws at once give what one at a time gives, and what `simulate` counts."""

import numpy as np
import pandas
import pytest

import bingo_fast as bf
from support import is_stopped_by_ctrl_c

CARDS = bf.CardSet(bf.CardSet.random(40, seed=1), range(140, 100, -1))
DRAWS = CARDS.draw(7, range(300))
ASKS = [CARDS.win_calls, CARDS.min_to_win, CARDS.winners]


def lists(answer):
    if isinstance(answer, dict):
        return {name: column.tolist() for name, column in answer.items()}
    return answer.tolist()


@pytest.mark.parametrize("variant", ["75", "75-no-free", "80", "30", "90", "3x3 of 120 free"])
@pytest.mark.parametrize(("count", "part"), [(3, 1), (260, 1), (260, 0.4)])
def test_many_give_what_one_at_a_time_gives(variant, count, part, cpu_level):
    cards = bf.CardSet.random(20, seed=1, variant=variant)
    draws = cards.draw(7, range(5, 5 + count))
    assert draws.tolist() == [bf.draw(7, 5 + at, variant=variant).tolist() for at in range(count)]
    draws = draws[:, : int(part * draws.shape[1])]
    upto = np.arange(count) % draws.shape[1]
    assert lists(cards.win_calls(draws)) == [lists(cards.win_calls(row)) for row in draws]
    singly = [lists(cards.min_to_win(row[:calls])) for row, calls in zip(draws, upto, strict=True)]
    assert lists(cards.min_to_win(draws, upto=upto)) == singly
    tables = (cards.winners(row, places=2) for row in draws)
    rows = [
        (at, *row) for at, table in enumerate(tables) for row in zip(*table.values(), strict=True)
    ]
    assert [*zip(*cards.winners(draws, places=2).values(), strict=True)] == rows


@pytest.mark.parametrize(("count", "pattern"), [(30, "x"), (900, "blackout"), (9000, "line")])
def test_the_winners_are_those_that_simulate_counts(count, pattern):
    cards = bf.CardSet.random(count, seed=1)
    run = bf.simulate(cards, 50_000, pattern=pattern, seed=7, keep_games=True)
    wins = cards.winners(cards.draw(7, range(50_000)), pattern=pattern)
    assert np.array_equal(np.bincount(wins["draw"]), run.game_winners)
    assert np.array_equal(wins["call"], run.game_calls[wins["draw"]])
    assert np.array_equal(np.bincount(wins["card"] - 1, minlength=count), run.wins)


def test_the_columns_of_the_winners():
    card = bf.BingoCard(bf.BingoCard.MY_WINNER)
    cards = bf.CardSet([CARDS[0], card], ["a", "b"])
    # The top row and column B, which its last ball completes together.
    called = [18, 31, 46, 61, 11, 7, 14, 5, 3]
    cells = bf.Pattern.from_grid("XXXXX/X..../X..../X..../X....").shapes[0]
    right = {"place": [1], "call": [9], "ball": [3], "id": ["b"], "card": [2], "cells": [cells]}
    assert [*lists(cards.winners(called)).items()] == [*right.items()]
    assert [*lists(cards.winners([called])).items()] == [("draw", [0]), *right.items()]


def test_the_example_of_a_researcher():
    wins = pandas.DataFrame(CARDS.winners(DRAWS))
    last = wins.groupby("draw")["call"].first()
    needs = CARDS.min_to_win(pandas.DataFrame(DRAWS), upto=last)
    assert (needs == 0).sum(axis=1).tolist() == wins.groupby("draw").size().tolist()
    assert wins["id"].tolist() == [CARDS.ids[card - 1] for card in wins["card"]]


@pytest.mark.parametrize("games", [range(0), range(9, 2, -3), range(0, 10**15, 10**14), range(1)])
def test_any_range_of_games(games):
    draws = bf.draw(1, games)
    assert (draws.shape, draws.dtype) == ((len(games), 75), np.int16)
    assert draws.tolist() == [bf.draw(1, game).tolist() for game in games]


@pytest.mark.parametrize(
    "games", [range(-1, 5), range(10**15 + 1), range(10**30), range(3, -2, -1)]
)
def test_a_range_outside_the_games(games):
    with pytest.raises(bf.BingoError, match="game must be from 0"):
        bf.draw(1, games)


def unaligned(draws):
    return np.frombuffer(b"\0" + draws.tobytes(), draws.dtype, offset=1).reshape(draws.shape)


@pytest.mark.parametrize(
    "held",
    [
        *(DRAWS.astype(kind) for kind in ["i1", "i4", "i8", "u1", "u2", "u4", "u8", ">i4", "q"]),
        np.asfortranarray(DRAWS),
        np.repeat(DRAWS[::-1, ::-1], 2, axis=1)[::-1, ::-2],
        unaligned(DRAWS),
        DRAWS.tolist(),
        [*DRAWS],
    ],
)
@pytest.mark.parametrize("ask", ASKS)
def test_draws_in_any_type_or_order(held, ask):
    assert lists(ask(held)) == lists(ask(DRAWS))


@pytest.mark.parametrize("ask", ASKS)
@pytest.mark.parametrize("count", [5, 300])
@pytest.mark.parametrize(
    ("kind", "number", "cause"),
    [
        ("i2", DRAWS[4, 0], "called twice, on calls 1 and 10"),
        ("i1", -3, "call 10 is -3"),
        ("u1", 0, "call 10 is 0"),
        ("i8", 256 + int(DRAWS[4, 9]), "call 10 is 2|call 10 is 3"),
        ("u8", 2**64 - 1, "call 10 is 18446744073709551615"),
    ],
)
def test_a_bad_draw_names_its_row(ask, count, kind, number, cause):
    draws = DRAWS[:count].astype(kind)
    draws[4, 9] = number
    with pytest.raises(bf.BingoError, match=rf"\(row 4, counted from 0\).*({cause})"):
        ask(draws)


@pytest.mark.parametrize("ask", ASKS)
def test_draws_of_the_wrong_form(ask):
    with pytest.raises(bf.BingoError, match=r"row 2 \(counted from 0\) has 1 calls, not 2"):
        ask([[1, 2], [3, 4], [5]])
    with pytest.raises(bf.BingoError, match="row 0"):
        ask(np.hstack([DRAWS] * 4))
    with pytest.raises(bf.BingoError, match="1 or 2 dimensions"):
        ask(DRAWS[None])
    with pytest.raises(TypeError, match="integers"):
        ask(DRAWS / 1)
    with pytest.raises(bf.BingoError, match="threads"):
        ask(DRAWS[0], threads=0)


def test_no_draws_no_calls_or_no_cards():
    assert CARDS.win_calls(DRAWS[:0]).shape == CARDS.min_to_win(DRAWS[:0], upto=[]).shape == (0, 40)
    assert (CARDS.min_to_win(DRAWS[:, :0]) == 4).all()
    assert CARDS[:0].win_calls(DRAWS).shape == (300, 0)
    for cards, draws in ((CARDS, DRAWS[:0]), (CARDS, DRAWS[:, :3]), (CARDS[:0], DRAWS)):
        assert [*map(len, cards.winners(draws).values())] == [0] * 7


def test_upto():
    right = lists(CARDS.min_to_win(DRAWS[:, :20]))
    for upto in (20, 2e1, np.int8(20), [20] * 300, np.full(300, 20.0)):
        assert lists(CARDS.min_to_win(DRAWS, upto=upto)) == right
    assert lists(CARDS.min_to_win(DRAWS[0], upto=20)) == right[0]
    for upto in (-1, 31, [20], [20] * 299 + [31], [20] * 299 + [0.5], [np.nan] * 300):
        with pytest.raises(bf.BingoError, match="upto must be"):
            CARDS.min_to_win(DRAWS[:, :30], upto=upto)
    with pytest.raises(TypeError, match="in order"):
        CARDS.min_to_win({1, 2}, upto=1)


def test_draws_of_words():
    cards = bf.CardSet.random(3, seed=1, variant="2x2 of 6").with_words([*"abcdef"])
    draws = cards.draw(1, range(20))
    spoken = np.array(cards.words)[draws - 1]
    wins = lists(cards.winners(draws))
    assert lists(cards.winners(spoken)) == lists(cards.winners(spoken.tolist())) == wins
    assert wins["word"] == [cards.words[ball - 1] for ball in wins["ball"]]
    with pytest.raises(bf.BingoError, match=r"row 1.*'z' is not one of the words"):
        cards.winners([["a"], ["z"]])


@pytest.mark.parametrize("ask", ASKS)
def test_threads_change_nothing(ask):
    draws = CARDS.draw(1, range(30_000), threads=3)
    assert np.array_equal(draws, CARDS.draw(1, range(30_000), threads=1))
    np.testing.assert_equal(ask(draws, threads=3), ask(draws, threads=1))


def test_a_result_too_large_for_memory_is_refused_before_any_work():
    endless = np.broadcast_to(DRAWS[0], (10**13, 75))
    for ask in (*ASKS, lambda _: CARDS.draw(1, range(10**14))):
        with pytest.raises(MemoryError, match=r"GiB.*one range at a time"):
            ask(endless)


@pytest.mark.parametrize("places", [3, 40])
def test_winners_that_would_not_fit_are_refused_once_that_is_known(monkeypatch, places):
    rows = len(CARDS.winners(DRAWS, places=places)["card"])
    monkeypatch.setattr("bingo_fast._cards.answers.machine_bytes", lambda: 80 * rows)
    assert len(CARDS.winners(DRAWS, places=places)["card"]) == rows
    monkeypatch.setattr("bingo_fast._cards.answers.machine_bytes", lambda: 80 * (rows - 1))
    spoilt = np.concatenate([*[DRAWS] * 2000, np.ones_like(DRAWS[:1])])  # It never gets this far.
    for draws in (DRAWS, spoilt):
        with pytest.raises(MemoryError, match=r"the winners of .* one range at a time"):
            CARDS.winners(draws, places=places, threads=1)


@pytest.mark.parametrize("ask", ["win_calls", "min_to_win", "winners"])
def test_ctrl_c_stops_it(ask):
    before = """
cards = bf.CardSet.random(300, seed=1)
slow = bf.Pattern.named("six-pack") & bf.Pattern.named("triple-line")
draws = np.broadcast_to(cards.draw(1), (3 * 10**6, 75))
"""
    assert is_stopped_by_ctrl_c(f"cards.{ask}(draws, pattern=slow)", before)


def test_a_whole_float_is_a_count_anywhere():
    night = bf.Programme([bf.Game([bf.Stage("line", 10)])])
    assert bf.simulate(1e1, 1e3, seed=1, first_game=2.0) == bf.simulate(
        10, 1000, seed=1, first_game=2
    )
    assert bf.odds(1e2).player(6.0) == bf.odds(100).player(6)
    assert bf.CardSet.design(1e1, seed=1) == bf.CardSet.design(10, seed=1)
    assert bf.Pattern.named("line").at_least(2.0) == bf.Pattern.named("line").at_least(2)
    assert night.simulate(1e1, 1e2, seed=1) == night.simulate(10, 100, seed=1)
    with pytest.raises((bf.BingoError, TypeError), match="games"):
        bf.simulate(10, 1.5)


@pytest.mark.parametrize("ask", ASKS)
def test_a_column_of_calls_is_not_taken_for_many_draws(ask):
    for column in (DRAWS[0].reshape(-1, 1), [[ball] for ball in DRAWS[0].tolist()]):
        with pytest.raises(bf.BingoError, match="draws of one ball each"):
            ask(column)


@pytest.mark.parametrize(
    "call",
    [
        lambda masked: CARDS.winners(masked(DRAWS)),
        lambda masked: CARDS.win_calls([masked(draw) for draw in DRAWS]),
        lambda masked: CARDS.verify(140, masked(DRAWS[0])),
        lambda masked: CARDS.min_to_win(DRAWS, upto=masked(np.full(len(DRAWS), 9.0))),
        lambda masked: CARDS[masked([True] * len(CARDS))],
        lambda masked: bf.CardSet(masked(CARDS.numbers)),
    ],
)
def test_any_masked_array_is_refused(call):
    call(np.array)
    with pytest.raises(bf.BingoError, match="masked array"):
        call(np.ma.array)


def test_an_empty_table_has_the_types_of_a_full_one():
    cards = bf.CardSet.deal(5, words=[f"word {n}" for n in range(30)], seed=1)
    draws = cards.draw(1, range(3))
    for called, too_few in [(draws, draws[:, :2]), (draws[0], draws[0, :2])]:
        full, empty = (pandas.DataFrame(cards.winners(each)) for each in (called, too_few))
        assert (len(full) > 0, len(empty)) == (True, 0)
        assert full.dtypes.to_dict() == empty.dtypes.to_dict()
