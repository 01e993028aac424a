"""The life of a jackpot, against a sum night by night."""

import json
import math
import re

import numpy as np
import pytest

import bingo_fast as bf

ODDS = bf.odds(100, pattern="blackout")


@pytest.mark.parametrize("cap", [None, 1000, 1250, 1300, 10**6])
@pytest.mark.parametrize(("within", "extra"), [(55, 0), (48, 1), (20, 7), (75, 2), (60, 10**18)])
def test_a_life_matches_the_sum(within, extra, cap):
    life = bf.Jackpot(1000, within, grows_by=100, extra_calls=extra, cap=cap).odds(ODDS)
    chances = ODDS.cdf[[min(75, within + k * extra) for k in range(5000)]]
    falls = chances * np.cumprod([1, *(1 - chances[:-1])])
    amounts = np.minimum(cap or math.inf, 1000 + 100 * np.arange(5000))
    assert life.mean_nights == pytest.approx(falls @ np.arange(1, 5001), rel=1e-11)
    assert life.mean_paid == pytest.approx(falls @ amounts, rel=1e-11)
    for night in (0, 1, 2, 9, 100):
        assert life.chance_by(night) == pytest.approx(falls[:night].sum(), rel=1e-11, abs=0)
    for level in (1e-9, 0.5, 0.99, 0.9999):
        assert life.reserve(level) == amounts[np.argmax(falls.cumsum() >= level)]


def test_a_chance_of_one_in_a_billion_keeps_its_digits():
    odds = bf.odds(1, pattern="blackout")
    life, p = bf.Jackpot(1000, 39, grows_by=1).odds(odds), math.comb(39, 24) / math.comb(75, 24)
    assert p < 1e-9
    assert (life.mean_nights, life.mean_paid) == pytest.approx((1 / p, 999 + 1 / p), rel=1e-9)
    assert life.chance_by(10**9) == pytest.approx(-math.expm1(-p * 10**9), rel=1e-8)
    assert life.reserve() == pytest.approx(1000 + math.log(100) / p, rel=1e-8)
    assert bf.Jackpot(1000, 39, grows_by=1, cap=2000).odds(odds).mean_paid == pytest.approx(
        2000, rel=1e-6
    )


def test_a_level_that_is_met_exactly_is_met():
    life = bf.Jackpot(10, 55, grows_by=1).odds(ODDS)
    assert [life.reserve(life.chance_by(night)) for night in range(1, 200)] == [*range(10, 209)]


def test_a_jackpot_that_never_falls():
    life = bf.Jackpot(1000, 23, grows_by=10, cap=1500).odds(ODDS)
    assert (life.mean_nights, life.chance_by(10**6), life.reserve()) == (math.inf, 0, 1500)
    assert json.loads(json.dumps(life.to_dict(), allow_nan=False))["mean_nights"] is None
    assert "never" in str(life)
    unseen = bf.Jackpot(1000, 30).odds(bf.simulate(5, 100, pattern="blackout", seed=1))
    assert "not seen" in unseen._repr_html_()


def test_an_estimated_life_has_margins_that_hold_the_exact_one():
    jackpot = bf.Jackpot(1000, 53, grows_by=10)
    life = jackpot.odds(bf.simulate(100, 5000, pattern="blackout", seed=1))
    exact = jackpot.odds(bf.odds(100, pattern="blackout"))
    seen, short, long = map(
        float, re.search(r"nights +(\S+) .(\S+) to (\S+)\)", str(life)).groups()
    )
    assert seen == round(life.mean_nights)
    assert seen / 2 < short < exact.mean_nights < long < 2 * seen
    assert "(" not in str(exact)


@pytest.mark.parametrize(("extra", "must_go"), [(0, 1), (0, 10), (1, 4), (3, 50)])
def test_a_jackpot_that_must_go(extra, must_go):
    life = bf.Jackpot(1000, 50, grows_by=100, extra_calls=extra, must_go=must_go).odds(ODDS)
    chances = np.append(ODDS.cdf[[min(75, 50 + k * extra) for k in range(must_go - 1)]], 1)
    falls = chances * np.cumprod([1, *(1 - chances[:-1])])
    assert life.mean_nights == pytest.approx(falls @ np.arange(1, must_go + 1), rel=1e-11)
    assert life.mean_paid == pytest.approx(900 + 100 * life.mean_nights, rel=1e-11)
    assert life.chance_by(must_go) == 1
    assert life.reserve() == 1000 + 100 * np.argmax(falls.cumsum() >= 0.99)
    assert f"must go on night {must_go}" in str(life)


@pytest.mark.parametrize("jackpot", [bf.Jackpot(5, 50, grows_by="1%"), bf.Jackpot(5)])
def test_one_with_no_exact_life_points_to_season(jackpot):
    with pytest.raises(bf.BingoError, match="`season`"):
        jackpot.odds(ODDS)
