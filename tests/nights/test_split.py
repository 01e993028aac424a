import pytest

import bingo_fast as bf


@pytest.mark.parametrize(
    ("winners", "rules", "share"),
    [
        (1, {}, 50),
        (3, {}, 16.66),
        (3, {"round_up_to": 0.5}, 17),
        (4, {"round_up_to": 0.5}, 12.5),
        (20, {"round_up_to": 1, "minimum": 5}, 5),
    ],
)
def test_a_share(winners, rules, share):
    assert bf.split_prize(50, winners, **rules) == share


@pytest.mark.parametrize(
    ("prize", "winners", "unit", "cause"),
    [(50, 0, None, "winners"), (-1, 2, None, "prize"), (50, 2, 0, "more than 0")],
)
def test_bad_splits(prize, winners, unit, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.split_prize(prize, winners, round_up_to=unit)
