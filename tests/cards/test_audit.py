import pickle
from collections import Counter

import numpy as np
import pytest

import bingo_fast as bf
import oracle
from support import DATA


def with_sorted_columns(cards):
    return bf.CardSet(np.sort(cards.numbers, axis=1))


def test_duplicate_faces_and_ids_fail():
    audit = bf.CardSet.read(DATA / "bad/duplicate-face.csv").audit()
    assert not audit
    assert (audit.cards, audit.duplicates, audit.duplicate_ids) == (7, [["3", "7"]], [])
    assert pickle.loads(pickle.dumps(audit)) == audit
    audit = bf.CardSet(bf.CardSet.random(3, seed=1), ids=["a", "b", "a"]).audit()
    assert (audit.passed, audit.duplicates, audit.duplicate_ids) == (False, [], ["a"])


@pytest.mark.parametrize("name", ["line", "line-or-corners", "postage-stamp", "six-pack"])
def test_shared_shapes_match_the_oracle(name):
    cards = bf.CardSet.random(500, seed=2)
    sets = (oracle.ball_sets(numbers, oracle.PATTERNS[name]) for numbers in cards.numbers)
    holders = Counter(frozenset(balls) for card in sets for balls in card)
    assert cards.audit(pattern=name).shared_shapes == sum(
        n * (n - 1) // 2 for n in holders.values()
    )


def test_chance_figures_are_the_means_of_random_sets():
    audits = [bf.CardSet.random(300, seed=seed).audit() for seed in range(400)]
    for name in ("shared_shapes", "sorted_columns"):
        found = np.array([getattr(audit, name) for audit in audits])
        assert abs(found.mean() - getattr(audits[0], f"expected_{name}")) < 4 * found.std() / 20
    assert abs(np.mean([audit.ball_p_value for audit in audits]) - 0.5) < 4 * 12**-0.5 / 20


@pytest.mark.parametrize("name", oracle.PATTERNS)
def test_a_normal_set_alarms_no_one(name):
    for seed, count in enumerate([1, 2, 6, 50, 500, 5000] * 3):
        audit = bf.CardSet.random(count, seed=seed).audit(pattern=name)
        assert audit
        assert str(audit).count("normal") == 4


def test_sorted_columns_are_shown_and_raise_ties():
    cards = with_sorted_columns(bf.CardSet.random(100, seed=1))
    audit = cards.audit()
    assert (audit.passed, audit.sorted_columns) == (True, 500)
    assert "ties more common" in str(audit)
    assert bf.simulate(cards, 200_000, seed=1).tie_probability > 0.18


def test_two_cards_that_always_tie_on_a_blackout_are_shown():
    numbers = bf.CardSet.random(600, seed=1).numbers.copy()
    numbers[1] = numbers[0, [1, 0, *range(2, 24)]]
    assert "more than chance" in str(bf.CardSet(numbers).audit(pattern="blackout"))


def test_any_audit_remarks_on_cards_with_the_same_numbers():
    numbers = bf.CardSet.random(9, seed=1).numbers.copy()
    assert "coverall" not in str(bf.CardSet(numbers).audit())
    numbers[6] = numbers[2, [1, 0, *range(2, 24)]]
    audit = bf.CardSet(numbers).audit()
    assert (audit.passed, audit.twins, audit.to_dict()["same_numbers"]) == (True, [], [["3", "7"]])
    assert "Same numbers, so they tie in a coverall   cards 3, 7" in str(audit)
    assert bf.CardSet(numbers).audit(pattern="blackout").twins == audit.same_numbers


def test_uneven_balls_are_shown():
    numbers = bf.CardSet.random(2000, seed=1).numbers
    audit = bf.CardSet(numbers[(numbers != 7).all(axis=1)]).audit()
    assert (audit.passed, audit.ball_counts[7]) == (True, 0)
    assert "more uneven than chance" in str(audit)


def test_twins_fail():
    grid = bf.CardSet.random(1, seed=1).grids[0]
    swapped = grid.copy()
    swapped[[0, 1], 0] = grid[[1, 0], 0]
    cards = bf.CardSet([grid, swapped, grid[::-1], grid[[1, 0, 2, 4, 3]], grid[[1, 0, 2, 3, 4]]])
    audit = cards.audit()
    assert (audit.passed, audit.duplicates, audit.twins) == (False, [], [["1", "3"]])
    assert "cards 1, 3" in str(audit)
    assert cards.audit(pattern="row").twins == [["1", "3", "4", "5"]]
    assert cards.audit(pattern="blackout").twins == [list("12345")]
    assert cards.audit(pattern="XXXXX/...../...../...../.....").twins == [["4", "5"]]


@pytest.mark.parametrize("name", ["line", "corners", "x", "frame", "double-line"])
def test_twins_are_the_cards_that_tie_in_every_draw(name):
    rng, grid = np.random.default_rng(1), bf.CardSet.random(1, seed=1, variant=30).grids[0]
    cards = bf.CardSet(np.unique([rng.permuted(grid, axis=0) for _ in range(150)], axis=0))
    calls = cards.win_calls([bf.draw(1, game, variant=30) for game in range(600)], pattern=name)
    alike = {}
    for card_id, wins in zip(cards.ids, calls.T, strict=True):
        alike.setdefault(wins.tobytes(), []).append(card_id)
    assert cards.audit(pattern=name).twins == [ids for ids in alike.values() if len(ids) > 1] != []
