"""Every quantile takes one share or an array of them."""

from fractions import Fraction

import numpy as np
import pytest

import bingo_fast as bf
from support import DATA

CLUB = bf.Programme.read(DATA / "programmes/club.toml")
FRIDAY = bf.Programme.read(DATA / "programmes/friday.toml")
QUANTILES = {
    "odds": lambda: bf.odds(100).quantile,
    "odds of tickets": lambda: bf.odds(1, variant=90, pattern="full house").quantile,
    "estimate": lambda: bf.estimate(12, variant=90, seed=1, precision=0.1).quantile,
    "simulation": lambda: bf.simulate(10, 1000, seed=1).quantile,
    "payout": lambda: FRIDAY.simulate(50, 1000, seed=1).payout_quantile,
    "calls": lambda: FRIDAY.simulate(50, 1000, seed=1).calls_quantile,
    "profit": lambda: CLUB.season(seasons=20, seed=1).profit_quantile,
    "night's payout": lambda: CLUB.season(seasons=20, seed=1).night_payout_quantile,
    "minutes": lambda: CLUB.season(seasons=20, seed=1).minutes_quantile,
}


@pytest.mark.parametrize("name", QUANTILES)
def test_an_array_gives_what_each_number_gives(name):
    quantile, shares = QUANTILES[name](), [[0, 0.05, 0.5], [0.95, 0.999, 1]]
    singly = [[quantile(q) for q in row] for row in shares]
    assert {type(figure) for row in singly for figure in row} in ({int}, {float})
    assert singly[0][1] < singly[1][0] <= singly[1][2]
    assert quantile(shares).tolist() == quantile(np.array(shares)).tolist() == singly
    assert quantile(Fraction(1, 2)) == singly[0][2]
    assert quantile([]).shape == (0,)
    with pytest.raises(bf.BingoError, match="from 0 to 1, not 95"):
        quantile([0.5, 95])
    for wrong in ("0.5", ["0.5"], True, [True], None):
        with pytest.raises(TypeError, match="q must"):
            quantile(wrong)
