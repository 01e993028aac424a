import json
import random
from fractions import Fraction
from math import comb

import numpy as np
import pytest

import bingo_fast as bf
import oracle
from support import DATA

EXACT = json.loads((DATA / "exact.json").read_text("utf-8"))["rows"]
PUBLISHED = json.loads((DATA / "published.json").read_text("utf-8"))


def custom(seed):
    rng = random.Random(seed)
    shapes = [rng.sample(oracle.CELLS, rng.randint(2, 8)) for _ in range(rng.randint(1, 6))]
    return bf.Pattern(bf._core.Shapes(oracle.masks(map(set, shapes)), 1))


PATTERNS = [*oracle.PATTERNS, *map(custom, range(6))]


@pytest.mark.parametrize("row", EXACT, ids=lambda row: f"{row['pattern']}-{row['cards']}")
def test_reference_figures(row):
    odds = bf.odds(row["cards"], pattern=row["pattern"])
    for name in ("mean_calls", "mean_winners", "tie_probability"):
        assert getattr(odds, name) == pytest.approx(row[name], rel=3e-9)
    assert odds.cdf[row["call"]] == pytest.approx(row["cdf"], rel=1e-9, abs=0)
    run = bf.simulate(
        row["cards"], 2_000_000 // max(row["cards"], 20), pattern=row["pattern"], seed=1
    )
    for name in ("mean_calls", "mean_winners", "tie_probability"):
        low, high = run.interval(name, 0.9999)
        assert low <= row[name] <= high


def test_published_one_card_figures():
    cdf = bf.odds(1).cdf
    for call, chance in PUBLISHED["one_card_line_cdf"]["by_call"].items():
        assert float(f"{cdf[int(call)]:.6g}") == chance
    for name, by_call in PUBLISHED["one_card_pmf"]["by_pattern"].items():
        pmf = bf.odds(1, pattern=name).pmf
        assert {call: round(pmf[int(call)], 8) for call in by_call} == by_call


def test_the_far_tails_keep_their_digits():
    one = bf.odds(1, pattern="blackout")
    for call in range(76):
        assert one.cdf[call] == pytest.approx(comb(call, 24) / comb(75, 24), rel=1e-11, abs=0)
    assert f"{one.cdf[28]:.4e}" == "7.9426e-16"
    # So early, a second winner among 1,000 cards is far too rare to matter.
    many = bf.odds(1000, pattern="blackout")
    assert many.cdf[24] == pytest.approx(1000 * one.cdf[24], rel=1e-10, abs=0)


@pytest.mark.parametrize("cards", [2, 7, 300])
def test_a_one_cell_pattern_against_fractions(cards):
    """Each card holds one B ball, so only the order of the B balls matters."""
    odds = bf.odds(cards, pattern="X..../...../...../...../.....")
    pmf = [
        sum(comb(cards, w) * (14 - k) ** (cards - w) for k in range(15)) / Fraction(15) ** cards
        for w in range(1, len(odds.winners_pmf))
    ]
    assert odds.winners_pmf[1:] == pytest.approx(list(map(float, pmf)), abs=1e-12)
    assert odds.player(1).sole_win == pytest.approx(float(pmf[0]) / cards, abs=1e-12)


@pytest.mark.parametrize("cards", [1, 2, 10_000, 10_000_000])
@pytest.mark.parametrize("pattern", ["line", "blackout"])
def test_the_figures_agree_with_each_other(cards, pattern):
    odds = bf.odds(cards, pattern=pattern)
    assert (odds.cdf[0], odds.cdf[75], odds.winners_pmf[0]) == (0, 1, 0)
    assert (np.diff(odds.cdf) >= 0).all()
    assert odds.pmf.cumsum() == pytest.approx(odds.cdf, abs=1e-12)
    assert odds.winners_pmf.sum() == pytest.approx(1, abs=1e-11)
    assert odds.winners_pmf @ np.arange(len(odds.winners_pmf)) == pytest.approx(
        odds.mean_winners, rel=1e-9
    )
    assert odds.winners_pmf[2:].sum() == pytest.approx(odds.tie_probability, abs=1e-11)
    assert odds.player(1).any_win * cards == pytest.approx(odds.mean_winners, rel=1e-9)
    assert odds.player(cards) == bf.PlayerOdds(cards, 1, 1, 1, "75")


@pytest.mark.parametrize("name", ["six-pack", "block-of-four", "line"])
def test_the_order_of_the_columns_does_not_matter(name):
    """With B and I swapped, these patterns are no longer their own mirror images."""
    b = sum(1 << 5 * row for row in range(5))
    shapes = bf.Pattern.named(name).shapes
    swapped = [(shape & b) << 1 | shape >> 1 & b | shape & ~(3 * b) for shape in shapes]
    odds, other = bf.odds(50, pattern=name), bf.odds(50, pattern=bf.Pattern.from_shapes(swapped))
    assert odds.cdf == pytest.approx(other.cdf, rel=1e-11, abs=0)
    assert odds.winners_pmf[:8] == pytest.approx(other.winners_pmf[:8], rel=1e-11)
    assert odds.tie_probability == pytest.approx(other.tie_probability, rel=1e-11)


def within_errors(observed, chances, games):
    """Five standard errors, and a few games more for events that are rare."""
    return np.all(
        abs(observed - chances) <= 5 * np.sqrt(chances * (1 - chances) / games) + 3 / games
    )


@pytest.mark.parametrize("pattern", PATTERNS)
def test_simulations_agree(pattern):
    cards, held, games = 30, 6, 400_000
    odds = bf.odds(cards, pattern=pattern)
    run = bf.simulate(cards, games, pattern=pattern, seed=8, keep_games=True)
    assert within_errors(run.cdf, odds.cdf, games)
    assert within_errors(run.tie_probability, odds.tie_probability, games)
    assert within_errors(run.winners_pmf, odds.winners_pmf[: len(run.winners_pmf)], games)
    # With one seed, a smaller hall holds the first cards of a larger one.
    mine = bf.simulate(held, games, pattern=pattern, seed=8, keep_games=True)
    my_winners = np.where(mine.game_calls == run.game_calls, mine.game_winners, 0)
    player = odds.player(held)
    assert within_errors(np.mean(my_winners > 0), player.any_win, games)
    assert within_errors(np.mean(my_winners == run.game_winners), player.sole_win, games)
    assert within_errors(np.mean(my_winners / run.game_winners), player.expected_share, games)


def test_the_comparison_rejects_independent_cards():
    wrong = 1 - (1 - bf.odds(1).cdf) ** 30
    assert not within_errors(bf.simulate(30, 400_000, seed=8).cdf, wrong, 400_000)


def test_bad_arguments():
    with pytest.raises(TypeError, match="use estimate"):
        bf.odds(bf.CardSet.random(2))
    for cards in (0, -1, 10**7 + 1, 10**5000):
        with pytest.raises(bf.BingoError, match="10 million"):
            bf.odds(cards)
    for held in (0, 3):
        with pytest.raises(bf.BingoError, match="held"):
            bf.odds(2).player(held)


def test_a_players_odds_tell_their_variant():
    assert [bf.odds(3, variant=name).player(1).variant for name in (75, 80)] == ["75", "80"]


def every_bit(cards, pattern, variant):
    odds = bf.odds(cards, pattern=pattern, variant=variant)
    arrays = [array.tobytes() for array in (odds.pmf, odds.cdf, odds.winners_pmf)]
    return arrays, odds.mean_winners, odds.tie_probability, odds.player(1)


@pytest.mark.parametrize(
    ("pattern", "variant"),
    [("line", "75"), (custom(0), None), ("line", "80"), ("line", "4x4 of 30")],
)
def test_an_answer_does_not_depend_on_what_was_asked_before(pattern, variant):
    def ask_of_other_patterns(count):
        for balls in range(10, 10 + count):
            bf.odds(2, variant=f"3x3 of {balls}")

    ask_of_other_patterns(20)
    first = every_bit(300, pattern, variant)
    for others in (0, 3, 20):
        ask_of_other_patterns(others)
        bf.odds(7, pattern=pattern, variant=variant)
        assert every_bit(300, pattern, variant) == first
