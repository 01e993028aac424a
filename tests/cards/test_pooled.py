"""Variants such as "4x4 of 30", in which any ball may be in any cell."""

import json
import pickle
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest

import bingo_fast as bf
from bingo_fast import _core

SOME = ["2x2 of 4", "2x5 of 20", "3x3 of 9 free", "4x4 of 30", "5x3 of 54 free", "5x5 of 120"]


def lines_of(grid):
    grid = np.asarray(grid)
    diagonals = [grid.diagonal(), grid[::-1].diagonal()] if len(grid) == len(grid.T) else []
    return [set(line.tolist()) - {0} for line in (*grid, *grid.T, *diagonals)]


@pytest.mark.parametrize(
    "typed", ["5X5 OF 54 FREE", " 5 x 5 of 54, free", "5x5-of-54-free", "5\xd75 free of 54 balls"]
)
def test_a_name_has_one_spelling(typed):
    assert bf.CardSet.random(1, variant=typed).variant == "5x5 of 54 free"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("4x4", "needs its balls, as in '4x4 of 50'"),
        ("6x5 of 40", "2 to 5 rows and 2 to 5 columns, not 6x5"),
        ("1x5 of 40", "2 to 5 rows"),
        ("4x4 of 15", "from 16 to 120 balls, not 15"),
        ("4x4 of 0", "from 16 to 120 balls, not 0"),
        ("5x5 of 121 free", "free centre takes from 24 to 120 balls, not 121"),
        ("3x4 of 30 free", "no centre to be free"),
        ("4x4 of many", "such as '4x4 of 30'"),
    ],
)
def test_bad_names(name, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.odds(1, variant=name)


def test_numbers_run_column_by_column():
    card = bf.BingoCard([1, 120, 3, 4, 5, 6], variant="2x3 of 120")
    assert card.card == ((1, 3, 5), (120, 4, 6))
    assert (card.is_valid(), card.min_to_win()) == (True, 2)
    card.drawn([1, 120])
    assert card.is_a_winner()
    assert str(card) == "[  1]    3     5  \n[120]    4     6  "
    assert bf.BingoCard.from_rows(card.card, variant=card.variant).card == card.card
    assert pickle.loads(pickle.dumps(card)).taken == card.taken
    assert not bf.BingoCard([1, 2, 3, 9], variant="2x2 of 8").is_valid()
    with pytest.raises(bf.BingoError, match=r"9 in row 2, column 2 \(which takes 1-8\)"):
        bf.CardSet([[1, 2, 3, 9]], variant="2x2 of 8")


@pytest.mark.parametrize("variant", SOME)
def test_games_match_plain_sets(variant, cpu_level):
    cards = bf.CardSet.random(20, seed=1, variant=variant)
    assert bf.CardSet(cards.grids, variant=variant) == cards == pickle.loads(pickle.dumps(cards))
    run = bf.simulate(cards, 30, seed=2, keep_games=True)
    for game, length in enumerate(run.game_calls):
        call_of = {ball: at for at, ball in enumerate(bf.draw(2, game, variant=variant), 1)}
        lines = (line for grid in cards.grids for line in lines_of(grid))
        assert length == min(max(map(call_of.get, line)) for line in lines)


def test_every_name_means_something_on_its_grid():
    for rows, columns in ((r, c) for r in range(2, 6) for c in range(2, 6)):
        for free in ["", " free"][: 1 + rows * columns % 2]:
            variant = f"{rows}x{columns} of 40{free}"
            names = _core.Shapes.names(variant)
            assert all(bf.Pattern.named(name, variant=variant).shapes for name in names)
            assert ("diagonal" in names) == (rows == columns)
            lines = bf.Pattern.named("line", variant=variant).shapes
            assert len(lines) == rows + columns + 2 * (rows == columns)
    for name in _core.Shapes.names("75"):
        pooled = bf.Pattern.named(name, variant="5x5 of 30 free")
        assert pooled.shapes == bf.Pattern.named(name).shapes


def test_shapes_on_a_rectangle():
    def same(name, text):
        return bf.odds(1, pattern=name, variant="3x5 of 20").pattern == (
            bf.odds(1, pattern=text, variant="3x5 of 20").pattern
        )

    assert same("plus", "..X../XXXXX/..X..")
    assert same("t", "XXXXX/..X../..X..")
    stamps = "XX.../XX.../.....|...XX/...XX/.....|...../XX.../XX...|...../...XX/...XX"
    assert same("postage-stamp", stamps)
    with pytest.raises(bf.BingoError, match="the card is not square"):
        bf.Pattern.named("crazy t", variant="3x5 of 20")


def test_reference_means():
    assert bf.odds(30, variant="5x5 of 54 free").mean_calls == pytest.approx(15.125, abs=5e-4)
    assert bf.odds(30, variant="4x4 of 30").mean_calls == pytest.approx(8.302, abs=5e-4)


def test_odds_match_a_count_of_all_cards():
    """All draws are alike, so the balls may as well come in rising order."""
    faces = (np.reshape(face, (2, 3)) for face in permutations(range(1, 8), 6))
    ends = Counter(min(map(max, lines_of(face))) for face in faces)
    one = [Fraction(ends[call], ends.total()) for call in range(8)]
    later = [sum(one[call + 1 :]) for call in range(8)]
    odds = bf.odds(5, variant="2x3 of 7")
    assert odds.cdf == pytest.approx([float(1 - chance**5) for chance in later], abs=1e-14)
    steps = list(zip(one, later, strict=True))
    winners = [sum(comb(5, k) * a**k * b ** (5 - k) for a, b in steps) for k in range(1, 6)]
    assert odds.winners_pmf[1:] == pytest.approx([*map(float, winners)], abs=1e-14)


def test_the_most_balls_keep_their_digits():
    cdf = [comb(n, 25) / comb(120, 25) for n in range(121)]
    odds = bf.odds(1, pattern="blackout", variant="5x5 of 120")
    assert odds.cdf == pytest.approx(cdf, rel=1e-12, abs=0)
    pays = bf.PayTable([("blackout", 90, 9), ("line", 40, 1)], variant="5x5 of 120").odds()
    assert pays.probabilities[0] == pytest.approx(cdf[90], rel=1e-12)


@pytest.mark.parametrize("pattern", ["line", "blackout"])
@pytest.mark.parametrize("variant", SOME)
def test_runs_and_estimates_agree_with_the_odds(variant, pattern):
    odds = bf.odds(12, pattern=pattern, variant=variant)
    run = bf.simulate(12, 20_000, pattern=odds.pattern, seed=1)
    found = bf.estimate(12, pattern=odds.pattern, precision=0.05, seed=1)
    assert found.cdf == pytest.approx(odds.cdf, rel=0.12, abs=0)
    for result in (run, found):
        for name in ("mean_calls", "mean_winners", "tie_probability"):
            low, high = result.interval(name, 0.9999)
            assert low - 1e-9 <= getattr(odds, name) <= high + 1e-9


def test_a_saved_run_is_version_3(tmp_path):
    run = bf.simulate(5, 100, seed=1, variant="4x4 of 120", keep_games=True)
    run.save(path := tmp_path / "run.json")
    assert json.loads(path.read_text("utf-8"))["version"] == 3
    assert bf.Simulation.load(path) == run


def test_a_night_and_a_season():
    stage = bf.Stage("line", 10, jackpot=bf.Jackpot(50, 6))
    night = bf.Programme([[stage]], variant="4x4 of 30", price=1)
    mean = 10 + 40 * bf.odds(120, variant="4x4 of 30").cdf[6]
    forecast = night.simulate(120, 20_000, seed=1)
    season = night.season(10, players=120, seed=1)
    assert forecast.mean_payout == pytest.approx(mean, rel=0.02)
    assert season.mean_payout == pytest.approx(10 * mean, rel=0.02)


@pytest.mark.parametrize("variant", ["2x2 of 6", "2x3 of 8", "2x2 of 120"])
def test_an_audit_matches_plain_sets(variant):
    cards = bf.CardSet.random(60, seed=3, variant=variant)
    lines = [{frozenset(line) for line in lines_of(grid)} for grid in cards.grids]
    audit = cards.audit()
    assert audit.shared_shapes == sum(len(a & b) for a, b in combinations(lines, 2))
    assert audit.shared_shapes == pytest.approx(audit.expected_shared_shapes, rel=0.3, abs=6)
    alike = Counter(map(frozenset, lines))
    tied = {card for group in audit.duplicates + audit.twins for card in group}
    assert len(tied) == sum(count for count in alike.values() if count > 1)


def test_an_audit_of_cards_that_hold_every_ball():
    audit = bf.CardSet.random(5, seed=1, variant="5x5 of 25").audit()
    assert (audit.passed, audit.ball_p_value) == (True, 1)
    assert "nan" not in str(audit)
    assert "than chance" not in str(audit)


@pytest.mark.parametrize("variant", ["4x4 of 30", "3x3 of 120"])
def test_designed_cards_tie_less(variant):
    cards = bf.CardSet.design(20, seed=1, variant=variant)
    ties = bf.simulate(cards, 100_000, seed=1).tie_probability
    assert cards.audit()
    assert ties < 0.8 * bf.odds(20, variant=variant).tie_probability


def test_a_design_needs_enough_sets_of_balls():
    assert bf.CardSet.design(10, seed=1, variant="3x3 of 10").audit()
    with pytest.raises(bf.BingoError, match="has room for 10, not 11"):
        bf.CardSet.design(11, variant="3x3 of 10")
