"""The random stream: its specification, its frozen values, and its evenness."""

import hashlib
from math import prod

import numpy as np
import pytest

import bingo_fast as bf
from oracle import VARIANTS
from runs.generator import WORD, xoshiro
from support import chi_squared_z

GAMES = 64_000
# The number of each one's streams, its balls and its slots.
POOLED = {"2x3 of 6": (230_006, 6, 6), "5x3 of 120 free": (1_530_120, 120, 14)}


def specified_choices(seed, purpose, number, variant):
    """The choices of one lane, as docs/random-stream.md describes them."""
    code = POOLED[variant][0] if variant in POOLED else list(VARIANTS).index(variant)
    generators = [xoshiro(seed, purpose, number // 64, index, code) for index in range(8)]

    def row():
        outputs = [[next(generator) for generator in generators] for _ in range(2)]
        return [outputs[k % 2][k // 8] >> 16 * (k % 8 // 2) & 0xFFFF for k in range(64)]

    def choose(*bounds):
        words, n = row(), prod(bounds)
        while any(rejected := [word * n % 2**16 < 2**16 % n for word in words]):
            words = [
                new if bad else old for old, new, bad in zip(words, row(), rejected, strict=True)
            ]
        word = words[number % 64]
        for bound in bounds:
            choice, word = divmod(word * bound, 2**16)
            yield choice

    return choose


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    ("seed", "game"), [(0, 0), (1, 63), (1, 64), (WORD, 10**15 - 1), (7, 2**32 + 5)]
)
def test_draws_follow_the_specification(seed, game, variant):
    choose, balls = specified_choices(seed, 0, game, variant), [1]
    for n in range(2, VARIANTS[variant][-1].stop):
        balls.insert(*choose(n), n)
    assert bf.draw(seed, game, variant=variant).tolist() == balls


@pytest.mark.parametrize(
    ("variant", "words"),
    [("75-no-free", [(15, 14, 13, 12), (11,)]), ("80", [(20, 19), (18, 17)]), ("30", [(10, 9, 8)])],
)
def test_square_cards_follow_the_specification(variant, words):
    choose, numbers = specified_choices(9, 2, 69, variant), []
    for balls in map(list, VARIANTS[variant]):
        for at in (at for bounds in words for at in choose(*bounds)):
            numbers.append(balls[at])
            balls[at] = balls[-1]
            balls.pop()
    assert bf.CardSet.random(70, seed=9, variant=variant).numbers[69].tolist() == numbers


@pytest.mark.parametrize("variant", POOLED)
def test_pooled_variants_follow_the_specification(variant):
    _, count, slots = POOLED[variant]
    choose, drawn = specified_choices(9, 0, 69, variant), [1]
    for n in range(2, count + 1):
        drawn.insert(*choose(n), n)
    assert bf.draw(9, 69, variant=variant).tolist() == drawn
    choose, balls, numbers = specified_choices(9, 2, 69, variant), [*range(1, count + 1)], []
    for _ in range(slots):
        (at,) = choose(len(balls))
        numbers.append(balls[at])
        balls[at] = balls[-1]
        balls.pop()
    assert bf.CardSet.random(70, seed=9, variant=variant).numbers[69].tolist() == numbers


def test_any_ball_is_as_likely_in_any_cell_of_a_pooled_card():
    numbers = bf.CardSet.random(GAMES, seed=1, variant="3x4 of 120").numbers
    counts = [np.bincount(cell, minlength=121)[1:] for cell in numbers.T]
    assert abs(chi_squared_z(counts, freedom=12 * 119)) < 4


def digest(*arrays):
    return hashlib.sha256(b"".join(np.asarray(a, "<i8").tobytes() for a in arrays)).hexdigest()[:16]


def test_frozen_values(cpu_level):
    """Users' seeds depend on these. If this fails, mend the code and not the test."""
    assert bf.draw(0)[:10].tolist() == [27, 9, 15, 1, 19, 41, 75, 40, 58, 31]
    assert bf.CardSet.random(1, seed=0).numbers[0].tolist() == [
        13,
        14,
        4,
        8,
        7,
        17,
        24,
        18,
        22,
        28,
        39,
        41,
        35,
        33,
        49,
        47,
        50,
        48,
        52,
        64,
        67,
        68,
        75,
        66,
    ]
    assert digest([bf.draw(2026, game) for game in range(1000)]) == "33db4f6c5d5d0c75"
    cards = bf.CardSet.random(1000, seed=2026)
    assert digest(cards.numbers) == "768befb0357d23f7"
    fixed = bf.simulate(cards, 10_000, seed=2026, keep_games=True)
    assert digest(fixed.game_calls, fixed.game_winners, fixed.wins) == "47343c7746acd740"
    fresh = bf.simulate(100, 10_000, seed=2026, first_game=2**40, keep_games=True)
    assert digest(fresh.game_calls, fresh.game_winners) == "432a1276d0c3907f"


def test_frozen_game_file(tmp_path):
    bf.Bingo(2026).write(tmp_path / "game.txt")
    assert digest(list((tmp_path / "game.txt").read_bytes())) == "a1fbc8016ff1485c"


@pytest.fixture(scope="module")
def draws():
    return np.array([bf.draw(11, game) for game in range(GAMES)], np.int64) - 1


@pytest.fixture(scope="module")
def by_seed():
    return np.array([bf.draw(seed) for seed in range(GAMES)], np.int64) - 1


def ball_by_call_z(draws):
    counts = np.bincount((draws * 75 + np.arange(75)).ravel(), minlength=75 * 75)
    return chi_squared_z(counts, freedom=74 * 74, scale=74 / 75)


def joint_z(first, second, size=75):
    return chi_squared_z(np.bincount(first * size + second, minlength=size * size))


def test_ball_by_call(draws, by_seed):
    assert abs(ball_by_call_z(draws)) < 4
    assert abs(ball_by_call_z(by_seed)) < 4


def test_the_tests_find_a_biased_shuffle_and_a_repeat(draws):
    # A byte scaled to the range with no rejection, which is the usual way to buy speed.
    rng, biased, rows = (
        np.random.default_rng(1),
        np.tile(np.arange(75), (GAMES, 1)),
        np.arange(GAMES),
    )
    for last in range(74, 0, -1):
        other = rng.integers(256, size=GAMES) * (last + 1) >> 8
        biased[rows, last], biased[rows, other] = biased[rows, other], biased[rows, last]
    assert ball_by_call_z(biased) > 10
    echo = np.where(rows % 20 == 0, draws[:, 0], np.roll(draws[:, 0], 1))
    assert joint_z(draws[:, 0], echo) > 10


@pytest.mark.parametrize(("a", "b"), [(0, 1), (0, 74), (36, 37), (73, 74), (14, 15)])
def test_pairs_of_calls_and_of_balls(draws, a, b):
    for table in (draws, np.argsort(draws, axis=1)):
        counts = np.bincount(table[:, a] * 75 + table[:, b], minlength=75 * 75).reshape(75, 75)
        assert abs(chi_squared_z(counts[~np.eye(75, dtype=bool)])) < 4


@pytest.mark.parametrize("lag", [1, 2, 4, 8, 32, 63, 64, 128])
def test_neighbouring_games_blocks_and_seeds(draws, by_seed, lag):
    for table in (draws, np.argsort(draws, axis=1), by_seed):
        for column in (0, 74):
            assert abs(joint_z(table[:-lag, column], table[lag:, column])) < 4


def test_no_game_repeats_across_seeds(draws, by_seed):
    assert len({row.tobytes() for row in (*draws, *by_seed)}) == 2 * GAMES - 1


def test_deals_are_uniform_and_apart_from_the_draws(draws):
    indexes = (bf.CardSet.random(GAMES, seed=11).numbers.astype(np.int64) - 1) % 15
    for slot in range(24):
        assert abs(chi_squared_z(np.bincount(indexes[:, slot]))) < 4
        assert abs(joint_z(indexes[:, slot], draws[:, slot] % 15, 15)) < 4
        assert abs(joint_z(indexes[1:, slot], indexes[:-1, slot], 15)) < 4
    for a, b in ((4, 9), (4, 5), (0, 23)):
        assert abs(joint_z(indexes[:, a], indexes[:, b], 15)) < 4
    sets = np.bincount((1 << indexes[:, :5]).sum(axis=1))
    assert np.count_nonzero(sets) == 3003
    assert abs(chi_squared_z(sets[sets > 0])) < 4
