"""`Games` gives what the calls for one draw give, and what `simulate` counts."""

import pickle

import numpy as np
import pytest

import bingo_fast as bf

CARDS = bf.CardSet(bf.CardSet.random(40, seed=1), range(140, 100, -1))
VARIANTS = ["75", "75-no-free", "80", "30", "90", "4x4 of 32", "3x3 of 120 free"]


def rows(table):
    return [*zip(*(column.tolist() for column in table.values()), strict=True)]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("is_fixed", [True, False], ids=["fixed", "new"])
@pytest.mark.parametrize("pattern", ["line", "blackout"])
def test_it_matches_the_calls_for_one_draw(variant, is_fixed, pattern, cpu_level):
    hall = bf.CardSet.random(20, seed=1, variant=variant) if is_fixed else 20
    games, numbers = bf.Games(hall, 70, seed=7, first_game=60, variant=variant), range(60, 130)
    played = [(games.cards(game), bf.draw(7, game, variant=variant)) for game in numbers]
    assert games.draws.tolist() == [draw.tolist() for _, draw in played]

    wins = np.array([cards.win_calls(draw, pattern=pattern) for cards, draw in played])
    assert np.array_equal(games.win_calls(pattern=pattern), wins)
    for winners in (1, 2, 7, 20):
        calls = games.calls(winners=winners, pattern=pattern)
        assert calls.tolist() == np.sort(wins)[:, winners - 1].tolist()

    def needs(upto):
        each = zip(played, np.broadcast_to(upto, 70), strict=True)
        return np.array([c.min_to_win(draw[:calls], pattern=pattern) for (c, draw), calls in each])

    last, columns = wins.min(axis=1), range(0, int(wins.max()), 9)
    at_the_end, by_column = needs(last), np.stack([needs(upto) for upto in columns], axis=1)
    assert np.array_equal(games.min_to_win(upto=last, pattern=pattern), at_the_end)
    for away in (0, 1, 2, 4):
        counts = games.count(away=away, upto=last, pattern=pattern)
        assert np.array_equal(counts, (at_the_end == away).sum(axis=1))
        counts = games.count(away=away, upto=columns, pattern=pattern)
        assert np.array_equal(counts, (by_column == away).sum(axis=2))

    singly = []
    for game, (cards, draw) in zip(numbers, played, strict=True):
        table = cards.winners(draw, places=2, pattern=pattern)
        if not is_fixed:
            del table["id"]
        singly += [(game, *row) for row in rows(table)]
    assert rows(games.winners(places=2, pattern=pattern)) == singly


@pytest.mark.parametrize("hall", [30, CARDS, bf.CardSet.random(9000, seed=1)], ids=repr)
def test_they_are_the_games_of_simulate(hall):
    options = {"seed": 7, "first_game": 2**40 + 5}
    run, games = (
        bf.simulate(hall, 20_000, keep_games=True, **options),
        bf.Games(hall, 2e4, **options),
    )
    assert np.array_equal(games.calls(), run.game_calls)
    assert np.array_equal(games.count(upto=games.calls()), run.game_winners)
    assert np.array_equal(np.bincount(games.winners()["game"] - (2**40 + 5)), run.game_winners)


def test_the_tables_of_two_ranges_join():
    parts = [bf.Games(CARDS, 100, seed=7, first_game=first).winners() for first in (0, 100)]
    assert [*parts[0]] == ["game", "place", "call", "ball", "id", "card", "cells"]
    assert rows(parts[0]) + rows(parts[1]) == rows(bf.Games(CARDS, 200, seed=7).winners())


def test_making_them_plays_nothing():
    games = bf.Games(10**7, 10**15, seed=3, variant=90)
    assert (len(games), games.first_game, games.seed, games.variant) == (10**15, 0, 3, "90")
    with pytest.raises(MemoryError, match="measure"):
        games.calls()


def test_other_cards_play_the_same_draws():
    games = bf.Games(50, 100, seed=7, first_game=3)
    assert np.array_equal(games.with_cards(CARDS).win_calls(), CARDS.win_calls(games.draws))
    assert np.array_equal(games.with_cards(4).win_calls(), games.win_calls()[:, :4])
    assert games.with_cards(CARDS).cards(3) is CARDS


def test_a_value_for_each_game_is_wide_and_one_for_each_card_is_narrow():
    games = bf.Games(CARDS, 5, seed=1)
    for wide in (games.calls(), games.calls(winners=2), games.count(upto=range(9))):
        assert wide.dtype == np.int64
    for narrow in (games.draws, games.win_calls(), games.min_to_win(upto=9)):
        assert narrow.dtype == np.int16


def test_changing_an_answer_leaves_the_next_one_alone():
    games = bf.Games(CARDS, 50, seed=1)
    games.calls()[:] = 0
    assert games.calls().min() >= 4


@pytest.mark.parametrize("hall", [CARDS, 7], ids=["fixed", "new"])
def test_they_pickle(hall):
    games = bf.Games(hall, 30, seed=2, first_game=9)
    assert rows(pickle.loads(pickle.dumps(games)).winners()) == rows(games.winners())


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda games: games.calls(winners=41), "40 cards in play"),
        (lambda games: games.calls(winners=0), "winners"),
        (lambda games: games.count(upto=76), "75 calls of a game"),
        (lambda games: games.count(upto=range(70, 80)), "75 calls of a game"),
        (lambda games: games.count(upto=[1, 2]), "one for each of the 10 games.* a range"),
        (lambda games: games.count(upto=np.full(10, np.nan)), "not nan"),
        (lambda games: games.count(away=-1, upto=5), "away"),
        (lambda games: games.cards(4), "from 5 to 14, not 4"),
        (lambda games: games.with_cards(bf.CardSet.random(6, variant=90)), "90-ball"),
        (lambda games: games.calls(pattern=bf.Pattern.named("line", variant=80)), "80-ball"),
    ],
)
def test_a_bad_question_names_its_cause(ask, cause):
    with pytest.raises(bf.BingoError, match=cause):
        ask(bf.Games(CARDS, 10, seed=1, first_game=5))


def test_a_range_is_not_taken_for_a_value_for_each_game():
    with pytest.raises(TypeError, match="not range"):
        bf.Games(CARDS, 10, seed=1).min_to_win(upto=range(10))
