"""What `Odds` and `Simulation` share, and the intervals of a simulation."""

import json
import pickle
from fractions import Fraction
from math import ceil

import numpy as np
import pytest

import bingo_fast as bf

CARDS = bf.CardSet.random(50, seed=1)


@pytest.fixture(scope="module", params=["exact", "estimated"])
def result(request):
    if request.param == "exact":
        return bf.odds(50)
    return bf.simulate(CARDS, 20_000, seed=1, keep_games=True)


def test_to_dict_is_plain_data_under_the_attribute_names(result):
    data = result.to_dict()
    assert json.loads(json.dumps(data)) == data
    assert data.pop("pattern") == "line"
    assert all(np.array_equal(value, getattr(result, name)) for name, value in data.items())


def test_results_pickle_and_cannot_change(result):
    twin = pickle.loads(pickle.dumps(result))
    assert (twin, hash(twin), twin.to_dict()) == (result, hash(result), result.to_dict())
    assert not any(array.flags.writeable for array in (twin.pmf, twin.cdf, twin.winners_pmf))


def test_every_display_says_whether_it_is_exact(result):
    word = "exact" if result.is_exact else "estimated"
    label = result.plot().get_legend().get_texts()[0].get_text()
    assert all(
        word in text.lower() for text in (str(result), repr(result), result._repr_html_(), label)
    )


def test_quantiles(result):
    for q in (0.01, 0.5, result.cdf[20], 1):
        assert result.cdf[result.quantile(q) - 1] < q <= result.cdf[result.quantile(q)]
    for q in (-0.1, 1.1, float("nan")):
        with pytest.raises(bf.BingoError):
            result.quantile(q)


@pytest.mark.parametrize(
    ("prize", "minimum", "unit"), [("100", "0", "5"), ("2.1", "0", "0.35"), ("50", "20", "0.01")]
)
def test_payout_against_fractions(result, prize, minimum, unit):
    exact = [Fraction(text) for text in (prize, minimum, unit)]
    paid = sum(
        chance * w * max(exact[1], ceil(exact[0] / w / exact[2]) * exact[2])
        for w, chance in enumerate(result.winners_pmf[1:], 1)
    )
    payout = result.expected_payout(float(prize), minimum=float(minimum), round_up_to=float(unit))
    assert payout == pytest.approx(paid, rel=1e-12)
    assert result.expected_payout(100) == pytest.approx(100)


@pytest.mark.parametrize("options", [{"prize": -1}, {"minimum": float("inf")}, {"round_up_to": 0}])
def test_bad_payouts(result, options):
    with pytest.raises(bf.BingoError):
        result.expected_payout(**{"prize": 1, **options})


def test_statistics_are_those_of_the_kept_games():
    run = bf.simulate(50, 5000, seed=2, keep_games=True)
    assert (run.mean_calls, run.std_calls, run.mean_winners, run.tie_probability) == pytest.approx(
        (
            run.game_calls.mean(),
            run.game_calls.std(),
            run.game_winners.mean(),
            np.mean(run.game_winners > 1),
        )
    )


@pytest.mark.parametrize("games", [40, 2000])
def test_intervals_cover_the_truth_as_often_as_they_say(games):
    truth, runs = bf.odds(20), [bf.simulate(20, games, seed=seed) for seed in range(600)]
    for name in ("mean_calls", "mean_winners", "tie_probability", "cdf"):
        low, high = np.moveaxis([run.interval(name, 0.9) for run in runs], 1, 0)
        covered = ((low <= getattr(truth, name)) & (getattr(truth, name) <= high)).mean(axis=0)
        assert np.min(covered) > 0.9 - 4 * (0.09 / 600) ** 0.5
        assert games < 100 or np.min(covered) < 0.96, "the interval is needlessly wide"


def test_intervals_for_cards_and_unseen_events():
    run, truth = bf.simulate(CARDS, 5000, seed=1), bf.simulate(CARDS, 5_000_000, seed=2)
    for name, values in (("wins", truth.wins / 1000), ("shares", truth.shares)):
        low, high = run.interval(name, 0.9999)
        assert np.all((low <= values) & (values <= high) & (high < 3 * values))
    low, high = run.interval("cdf")
    assert (run.cdf[3], low[3]) == (0, 0)
    assert 3 / 5000 < high[3] < 6 / 5000
    assert bf.simulate(3, 1, seed=1).interval("mean_calls") == (1, 75)
    for arguments in (["median"], ["cdf", 1], ["cdf", 0], ["wins"]):
        with pytest.raises(bf.BingoError):
            bf.simulate(3, 100).interval(*arguments)
