"""Estimates against the exact odds, against Bonferroni's bounds, and as results."""

import json
import pickle
from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest

import bingo_fast as bf
from bingo_fast._runs import tasks
from oracle import VARIANTS, lines_of

MEANS = ("mean_calls", "mean_winners", "tie_probability")
SURELY = 1 - 1e-6


def margins(found, name):
    value, (low, high) = getattr(found, name), found.interval(name)
    return np.maximum(value - low, high - value)


def misses(found, exact, level):
    """For each figure, whether its interval leaves out the truth."""
    missed = {}
    for name in (*MEANS, "cdf"):
        (low, high), truth = found.interval(name, level), getattr(exact, name)
        missed[name] = (truth < low * (1 - 1e-9)) | (truth > high * (1 + 1e-9))
    return missed


@pytest.mark.parametrize(
    ("variant", "pattern", "cards"),
    [
        *(("75", "line", cards) for cards in (1, 2, 100, 6000)),
        *(("75", "blackout", cards) for cards in (1, 600)),
        ("75", "corners", 300),
        ("75", "double-line", 40),
        ("75-no-free", "line-or-corners", 50),
        ("80", "x", 200),
        ("30", "blackout", 5000),
        ("30", "line", 500),
        ("90", "early-five", 1),
        ("90", "two lines", 1),
    ],
)
def test_every_call_matches_the_exact_odds_and_has_its_precision(variant, pattern, cards):
    found = bf.estimate(cards, pattern=pattern, variant=variant, seed=1)
    exact = bf.odds(cards, pattern=pattern, variant=variant)
    assert not any(np.any(missed) for missed in misses(found, exact, SURELY).values())
    assert np.array_equal(found.cdf == 0, exact.cdf == 0)
    assert (found.pmf >= 0).all()
    assert found.cdf[-1] == 1
    assert (margins(found, "cdf") <= 0.01 * found.cdf).all()
    assert margins(found, "mean_calls") <= 0.001 * found.mean_calls
    assert margins(found, "mean_winners") <= 0.01 * found.mean_winners


@pytest.mark.parametrize(("variant", "pattern"), [("75", "line"), ("30", "blackout")])
def test_a_hall_whose_long_games_are_split_matches_the_exact_odds(variant, pattern):
    options = {"pattern": pattern, "variant": variant}
    found = bf.estimate(25_000, **options, precision=0.02, seed=1)
    exact = bf.odds(25_000, **options)
    assert not any(np.any(missed) for missed in misses(found, exact, SURELY).values())
    assert found.winners_pmf.sum() == pytest.approx(1, abs=1e-12)
    sizes = np.arange(len(found.winners_pmf))
    assert found.winners_pmf @ sizes == pytest.approx(found.mean_winners)
    # The largest ties come from split games alone.
    rare = 1 + np.argmax(np.cumsum(exact.winners_pmf) > 0.999)
    assert found.winners_pmf[rare:].sum() == pytest.approx(exact.winners_pmf[rare:].sum(), rel=0.3)


@pytest.mark.parametrize("pattern", ["line", "blackout"])
def test_every_card_that_differs_in_its_last_column_alone(pattern):
    """With all 3,003 such cards, a blackout needs the 19 shared balls and any 5 under O."""
    numbers = np.array(near_equal(3003).numbers)
    numbers[:, 19:] = list(combinations(range(61, 76), 5))
    cards = bf.CardSet(numbers)
    found = bf.estimate(cards, pattern=pattern, precision=0.03, seed=1)
    low, high = found.interval("cdf", SURELY)
    if pattern == "blackout":
        calls = np.arange(24, 76)
        exact = [
            sum(comb(15, k) * comb(41, n - 19 - k) for k in range(5, n - 18)) / comb(75, n)
            for n in range(24, 76)
        ]
    else:
        # By call 4, only the sets of four balls that pass through the centre can have won.
        calls = [4]
        lines = {frozenset(line) for grid in cards.grids for line in lines_of(grid, "75")}
        exact = sum(len(line) == 4 for line in lines) / comb(75, 4)
    assert ((low[calls] <= exact) & (exact <= high[calls])).all()


def test_a_hall_of_three_percent_more_cards_would_be_noticed():
    found = bf.estimate(600, pattern="blackout", seed=1)
    assert misses(found, bf.odds(618, pattern="blackout"), SURELY)["cdf"][24:55].all()


@pytest.mark.parametrize(
    ("variant", "pattern", "cards"),
    [("75", "line", 2), ("75", "corners", 3), ("30", "blackout", 2), ("75", "line", 60)],
)
def test_the_intervals_cover(variant, pattern, cards):
    options, seeds = {"pattern": pattern, "variant": variant}, 200
    exact = bf.odds(cards, **options)
    runs = [
        misses(bf.estimate(cards, **options, precision=0.1, seed=seed), exact, 0.95)
        for seed in range(seeds)
    ]
    most = 0.05 + 3.5 * (0.05 * 0.95 / seeds) ** 0.5
    for name in (*MEANS, "cdf"):
        assert np.max(np.mean([run[name] for run in runs], axis=0)) < most, name
    assert any(run["cdf"].any() for run in runs)  # They are no wider than they need be.


def bonferroni(shapes, balls):
    """The least and the most that the chance of any of these sets of balls can be, by each call."""

    def expected(sets):
        sizes = Counter(map(len, sets)).items()
        by = (sum(n * comb(t, k) / comb(balls, k) for k, n in sizes) for t in range(balls + 1))
        return np.fromiter(by, float)

    shapes = {*map(frozenset, shapes)}
    first = expected(shapes)
    return first - expected(a | b for a, b in combinations(shapes, 2)), first


def near_equal(count):
    """Cards that differ from the first in their last column alone."""
    numbers = np.array(bf.CardSet.random(count, seed=1).numbers)
    numbers[:, :19] = numbers[0, :19]
    return bf.CardSet(numbers)


def with_copies(count, copies):
    numbers = np.array(bf.CardSet.random(count, seed=1).numbers)
    numbers[:copies] = numbers[0]
    return bf.CardSet(numbers)


@pytest.mark.parametrize("pattern", ["line", "blackout"])
@pytest.mark.parametrize(
    "cards",
    [
        bf.CardSet.random(120, seed=1, variant=90),
        near_equal(30),
        with_copies(40, 30),
        with_copies(50, 50),
    ],
    ids=["tickets", "near-equal", "many equal", "all equal"],
)
def test_a_set_keeps_within_bonferronis_bounds_and_agrees_with_plain_games(cards, pattern):
    if pattern == "line":
        shapes = [line for grid in cards.grids for line in lines_of(grid, cards.variant)]
    else:
        shapes = [{*map(int, grid.flat)} - {0} for grid in cards.grids]
    least, most = bonferroni(shapes, VARIANTS[cards.variant][-1][-1])
    found = bf.estimate(cards, pattern=pattern, seed=2)
    low, high = found.interval("cdf", SURELY)
    assert (low <= most).all()
    assert (least <= high).all()
    assert ((least > 0.9 * most) & (most > 0)).any()  # The bounds are tight enough to fail.
    assert (margins(found, "cdf") <= 0.01 * found.cdf).all()
    played = bf.simulate(cards, 300_000, pattern=pattern, seed=3)
    for name in (*MEANS, "cdf"):
        (low, high), (least, most) = (each.interval(name, 0.9999) for each in (found, played))
        assert np.all((low <= most) & (least <= high)), name


def test_random_strips_keep_within_bonferronis_bounds_and_agree_with_plain_games():
    found = bf.estimate(600, variant=90, pattern="full house", seed=1)
    cards = bf.CardSet.random(600, seed=1, variant=90)
    least, most = bonferroni([{*map(int, numbers)} for numbers in cards.numbers], 90)
    assert round(1 / most[30], -3) == 492_000
    assert np.all(found.cdf[15:41] >= 0.99 * least[15:41])
    assert np.all(found.cdf[15:41] <= 1.01 * most[15:41])
    found, played = bf.estimate(8, variant=90, seed=1), bf.simulate(8, 200_000, variant=90, seed=1)
    (low, high), (least, most) = (each.interval("cdf", 0.9999) for each in (found, played))
    assert np.all((low <= most) & (least <= high))


HALLS = [
    (700, {"variant": 90, "pattern": "blackout"}),
    (3, {}),
    (bf.CardSet.random(5000, seed=1), {}),
]
HALLS += [(near_equal(200), {}), (bf.CardSet.random(20_000, seed=1), {"pattern": "blackout"})]
ON_ONE_THREAD = [bf.estimate(c, **more, precision=0.03, seed=5, threads=1) for c, more in HALLS]


def test_a_seed_gives_one_answer_on_any_cpu_threads_and_tasks(cpu_level, monkeypatch):
    monkeypatch.setattr(tasks, "_SHORTEST_SECONDS", 1e-4)
    monkeypatch.setattr(tasks, "_USUAL_SECONDS", 1e-4)
    for (cards, options), expected in zip(HALLS, ON_ONE_THREAD, strict=True):
        assert bf.estimate(cards, **options, precision=0.03, seed=5, threads=3) == expected
        assert bf.estimate(cards, **options, precision=0.03, seed=6) != expected


def test_a_picked_seed_is_recorded():
    found = bf.estimate(9, precision=0.1)
    assert found == bf.estimate(9, precision=0.1, seed=found.seed)


def test_it_is_a_result():
    found = bf.estimate(bf.CardSet.random(50, seed=1), pattern="x", seed=4)
    assert (found.cards, found.seed, found.precision, found.is_exact) == (50, 4, 0.01, False)
    assert found.winners_pmf[2:].sum() == pytest.approx(found.tie_probability)
    assert found.expected_payout(100) == pytest.approx(100)
    assert "Estimated to 1% (95% margins): 50 fixed cards, pattern x, seed 4" in str(found)
    assert "+/-" in repr(found)
    assert "+/-" in found._repr_html_()
    data, calls = json.loads(json.dumps(found.to_dict())), found.table("calls")
    assert data["cdf_low"] == calls["cdf_low"].tolist() == found.interval("cdf")[0].tolist()
    assert (data["mean_calls_low"], data["mean_calls_high"]) == found.interval("mean_calls")
    assert found.plot().has_data()
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, hash(copy), copy.to_dict()) == (found, hash(found), found.to_dict())


def test_a_jackpot_takes_it_with_its_margins():
    jackpot = bf.Jackpot(1000, 45, grows_by=50, extra_calls=1)
    life = jackpot.odds(bf.estimate(100, pattern="blackout", seed=1))
    exact = jackpot.odds(bf.odds(100, pattern="blackout"))
    assert not life.is_exact
    assert life.chance_by(1) == pytest.approx(exact.chance_by(1), rel=0.01)
    assert life.mean_paid == pytest.approx(exact.mean_paid, rel=0.002)
    assert " to 1 in " in str(life)
    assert str(pickle.loads(pickle.dumps(life))) == str(life)


def test_ctrl_c_leaves_the_estimate_so_far_with_the_precision_that_it_has(monkeypatch):
    def show(_, trials):
        if trials >= 100:
            raise KeyboardInterrupt

    monkeypatch.setattr("bingo_fast._base.progress.Progress.show", show)
    with pytest.raises(KeyboardInterrupt) as caught:
        bf.estimate(600, variant=90, precision=0.0005, seed=1)
    found = caught.value.partial
    assert 0.0005 < found.precision < 0.1
    assert (margins(found, "cdf") <= found.precision * found.cdf * (1 + 1e-9)).all()


def test_progress(capsys):
    bf.estimate(9, precision=0.1, progress=True)
    assert "trials" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("cards", "options", "error", "cause"),
    [
        (5, {"precision": 0.0004}, bf.BingoError, "from 0.0005 to 0.1"),
        (5, {"precision": 1}, bf.BingoError, "from 0.0005 to 0.1"),
        (5, {"precision": float("nan")}, bf.BingoError, "precision"),
        (5, {"precision": "1%"}, TypeError, "precision"),
        (0, {}, bf.BingoError, "cards"),
        (5, {"seed": -1}, bf.BingoError, "seed"),
        (5, {"threads": 0}, bf.BingoError, "threads"),
        (bf.CardSet.random(5, seed=1), {"variant": 90}, bf.BingoError, "90"),
    ],
)
def test_bad_arguments(cards, options, error, cause):
    with pytest.raises(error, match=cause):
        bf.estimate(cards, **options)
