import pickle

import numpy as np
import pytest

import bingo_fast as bf

CARDS = bf.CardSet(bf.CardSet.random(3, seed=1), ["007", "b", "c"])
RUN = bf.simulate(CARDS, 100, seed=1, first_game=5, keep_games=True)


@pytest.mark.parametrize("result", [bf.odds(9, variant=30), RUN])
def test_by_call_and_by_winners(result):
    calls, winners = result.table("calls"), result.table("winners")
    assert calls["call"] @ calls["pmf"] == pytest.approx(result.mean_calls)
    assert np.array_equal(calls["cdf"], result.cdf)
    assert winners["winners"] @ winners["pmf"] == pytest.approx(result.mean_winners)
    assert all(len({len(column) for column in table.values()}) == 1 for table in (calls, winners))


def test_by_card_and_by_game(tmp_path):
    later = bf.simulate(CARDS, 1, seed=1, first_game=105)
    for run in (RUN, pickle.loads(pickle.dumps(RUN)), RUN + later):
        assert run.table("cards")["id"].tolist() == ["007", "b", "c"]
        assert np.array_equal(run.table("cards")["wins"], run.wins)
    games = RUN.table("games")
    assert (games["game"][0], games["calls"].tolist()) == (5, RUN.game_calls.tolist())
    RUN.save(tmp_path / "run.json")
    assert list(bf.Simulation.load(tmp_path / "run.json").table("cards")) == [
        "card",
        "wins",
        "shares",
    ]


@pytest.mark.parametrize(
    ("name", "cause"), [("cards", "new cards"), ("games", "keep_games"), ("x", "calls")]
)
def test_a_table_that_is_not_there(name, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.simulate(3, 10).table(name)
