"""Designed sets, judged on simulated draws, which play no part in a design."""

import hashlib
import re

import numpy as np
import pytest

import bingo_fast as bf
from bingo_fast._base.progress import Progress


def judged(cards, pattern, games):
    """The ties and mean length as parts of those of random cards, and the least fair share."""
    run = bf.simulate(cards, games, pattern=pattern, seed=99)
    usual = bf.odds(len(cards), pattern=pattern, variant=cards.variant)
    unfairness = np.abs(run.shares * len(cards) - 1).max()
    ties = run.tie_probability / usual.tie_probability
    return ties, run.mean_calls / usual.mean_calls, unfairness


@pytest.mark.parametrize(
    ("pattern", "count", "variant", "most"),
    [
        ("line", 30, "75", 0.66),
        ("line", 100, "75", 0.70),
        ("blackout", 30, "75", 0.83),
        ("corners", 40, "75", 0.60),
        ("corners", 200, "75", 0.80),
        ("blackout", 50, "30", 0.78),
        ("six-pack", 20, "75-no-free", 0.75),
        ("line", 50, "80", 0.78),
    ],
)
def test_ties_are_rarer_in_games_that_stay_as_long_and_fair(pattern, count, variant, most):
    cards = bf.CardSet.design(count, pattern=pattern, seed=1, variant=variant)
    # A share then has a standard error of 0.6%, and the ratio of ties one of under 0.004.
    ties, length, unfairness = judged(cards, pattern, 30_000 * count if count <= 100 else 500_000)
    assert ties < most
    assert 0.95 < length < 1.05
    if count <= 100:  # Larger sets are not evened out.
        assert unfairness < 0.04
    assert cards.ids == tuple(str(number + 1) for number in range(count))


def test_random_cards_fail_that_test():
    ties, _, unfairness = judged(bf.CardSet.random(30, seed=1), "line", 900_000)
    assert ties > 0.9
    assert unfairness > 0.04


def test_a_pattern_of_thousands_of_shapes():
    pattern = bf.Pattern.from_grid("X.../..../..../....", variant=80).anywhere().at_least(5)
    cards = bf.CardSet.design(8, pattern=pattern, seed=1)
    assert cards.variant == "80"
    assert judged(cards, pattern, 100_000)[0] < 0.7


def test_a_crowded_set_ties_no_more_than_random_cards():
    cards = bf.CardSet.design(400, seed=1, variant=30)
    assert judged(cards, "line", 50_000)[0] < 1.05


def test_no_duplicates_or_twins_where_random_cards_have_them():
    assert bf.CardSet.random(5000, seed=1, variant=30).audit(pattern="blackout").twins
    cards = bf.CardSet.design(5000, pattern="corners", seed=1, variant=30)
    # Under blackout, any two cards with the same numbers are twins.
    audit = bf.CardSet(cards.numbers, variant=30).audit(pattern="blackout")
    assert not audit.duplicates
    assert not audit.twins


def test_one_seed_gives_one_set_on_every_cpu(cpu_level):
    cards = bf.CardSet.design(12, seed=5)
    digest = hashlib.sha256(cards.numbers.astype(np.uint8).tobytes()).hexdigest()
    assert digest[:16] == "0b4da369ed0abf0d"  # It changes with the method, never with the machine.


def test_other_seeds_give_other_sets():
    sets = {bf.CardSet.design(1, pattern="corners", seed=seed) for seed in (1, 2, None, None)}
    assert len(sets) == 4


@pytest.mark.parametrize(
    ("count", "options", "error", "cause"),
    [
        (0, {}, bf.BingoError, "from 1 to the limit of 100,000"),
        (100_001, {}, bf.BingoError, "limit of 100,000 designed cards, not 100,001"),
        (2.5, {}, TypeError, "count"),
        (6, {"variant": 90}, bf.BingoError, "only cards.* not 90-ball tickets"),
        (6, {"pattern": bf.Pattern.named("line", variant=90)}, bf.BingoError, "90-ball tickets"),
        (6, {"pattern": bf.Pattern.named("x"), "variant": 80}, bf.BingoError, "80-ball.*75-ball"),
        (6, {"seed": -1}, bf.BingoError, "seed"),
        (6, {"progress": "yes"}, TypeError, "progress"),
    ],
)
def test_refusals(count, options, error, cause):
    with pytest.raises(error, match=cause):
        bf.CardSet.design(count, **options)


def test_progress_changes_nothing(capsys):
    quiet = bf.CardSet.design(20, pattern="corners", seed=1)
    assert not capsys.readouterr().err
    assert bf.CardSet.design(20, pattern="corners", seed=1, progress=True) == quiet
    assert re.search(r"100%  [\d,]+ revisions *\n$", capsys.readouterr().err)


def test_long_work_comes_back_to_python_early_and_can_be_interrupted(monkeypatch):
    seen = []

    def interrupt(bar, done):
        if done:
            seen.append(done)
            raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "show", interrupt)
    with pytest.raises(KeyboardInterrupt):
        bf.CardSet.design(10_000, seed=1)
    assert seen[0] < 10_000
