from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest

import bingo_fast as bf
import oracle
from bingo_fast import _core
from support import is_stopped_by_ctrl_c, linux_only, python

CARDS = bf.CardSet.random(25, seed=1)


@pytest.mark.parametrize("first", [0, 2**32 - 50, 10**15 - 100])
def test_each_game_replays_on_single_cards(first, cpu_level):
    run = bf.simulate(CARDS, 100, seed=6, first_game=first, keep_games=True)
    wins, shares = np.zeros(25, int), np.full(25, Fraction(0))
    for game in range(100):
        sim = bf.BingoSim(25)
        for card in CARDS:
            sim.add_card(card)
        sim.simulate(bf.draw(6, first + game))
        won = np.array([card.is_a_winner() for card in sim.cards])
        assert (run.game_calls[game], run.game_winners[game]) == (len(sim.called), won.sum())
        wins += won
        shares[won] += Fraction(1, 100 * int(won.sum()))
    assert run.wins.tolist() == wins.tolist()
    assert run.shares == pytest.approx(shares.astype(float), abs=1e-15)
    assert run.counts.tolist() == np.bincount(run.game_calls, minlength=76).tolist()
    arrays = (run.game_calls, run.game_winners, run.wins, run.counts)
    assert [array.dtype for array in arrays] == [np.int64] * 4


@pytest.mark.parametrize("name", oracle.PATTERNS)
def test_every_pattern_plays_the_same_draws(name):
    run = bf.simulate(CARDS[:4], 10, pattern=name, seed=6, keep_games=True)
    for game, last in enumerate(run.game_calls):
        calls = [
            oracle.win_call(n, bf.draw(6, game), oracle.PATTERNS[name]) for n in CARDS.numbers[:4]
        ]
        assert (last, run.game_winners[game]) == (min(calls), calls.count(min(calls)))


@pytest.mark.parametrize("cards", [CARDS, bf.CardSet.random(20_000, seed=2), 40])
def test_counts_are_the_same_on_every_level_and_thread_count(cards, cpu_level):
    runs = [
        bf.simulate(cards, 100_001, seed=3, threads=n, keep_games=True) for n in (1, 2, 5, 10**6)
    ]
    _core.use_cpu_level(_core.cpu_levels()[0])
    assert runs == [bf.simulate(cards, 100_001, seed=3, keep_games=True)] * 4


@pytest.mark.parametrize(("name", "own_path"), [("line", "lookup"), ("frame", "pairs")])
def test_all_the_paths_agree_in_a_huge_hall(name, own_path):
    cards, pattern = bf.CardSet.random(200_000, seed=2)._cards, bf.Pattern.named(name)._shapes
    lanes, *others = (
        _core.FirstWins.on_path(cards, pattern, path).play(1, 5, 3000, 2, True)
        for path in ("lanes", "bisection", "sieve", own_path)
    )
    assert all(all(map(np.array_equal, lanes, other)) for other in others)


@pytest.mark.parametrize(
    ("name", "path", "cause"),
    [
        ("line", "seive", "no path is named"),
        ("line", "pairs", "cannot"),
        ("blackout", "lookup", "cannot"),
    ],
)
def test_no_other_path_stands_in_for_the_one_asked_for(name, path, cause):
    with pytest.raises(bf.BingoError, match=cause):
        _core.FirstWins.on_path(bf.CardSet.random(5)._cards, bf.Pattern.named(name)._shapes, path)


def test_shares_sum_to_one_among_many_winners():
    run = bf.simulate(bf.CardSet(np.tile(CARDS.numbers[0], (100_003, 1))), 70, seed=1)
    assert (run.mean_winners, run.tie_probability) == (100_003, 1)
    assert run.shares.sum() == pytest.approx(1, abs=1e-12)


def test_a_picked_seed_is_recorded():
    run = bf.simulate(5, 1000)
    assert run.seed < 2**53
    assert run == bf.simulate(5, 1000, seed=run.seed) != bf.simulate(5, 1000)
    assert (run.wins, run.shares, run.game_calls, run.game_winners) == (None,) * 4


def test_several_python_threads():
    def work(seed):
        return bf.simulate(CARDS, 300_000, seed=seed), CARDS.audit(), bf.odds(seed + 1).mean_calls

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(6))) == list(map(work, range(6)))


def test_progress(capsys):
    bf.simulate(5, 1000)
    assert capsys.readouterr() == ("", "")
    bf.simulate(5, 1000, progress=True)
    out, err = capsys.readouterr()
    assert not out
    assert err.endswith("100%  1,000 games\n")


def test_a_bar_leaves_the_program_free_to_choose_how_processes_start():
    run = "bf.simulate(5, 99, progress=True); mp.set_start_method('spawn'); print('free')"
    assert python(f"import multiprocessing as mp, bingo_fast as bf; {run}").stdout == "free\n"


@linux_only("/dev/full")
@pytest.mark.parametrize("fault", ["os.close(2)", "os.dup2(os.open('/dev/full', os.O_WRONLY), 2)"])
def test_a_bar_that_cannot_be_written_does_not_end_the_run(fault):
    run = "bf.simulate(5, 10**6, progress=True).games, threading.active_count()"
    assert (
        python(f"import os, threading, bingo_fast as bf; {fault}; print({run})").stdout
        == "1000000 1\n"
    )


@pytest.mark.parametrize(
    "call",
    [
        "bf.simulate(10**7, 10**15)",
        "bf.estimate(10**7, pattern='x', precision=0.0005)",
        "bf.estimate(cards, pattern='x', precision=0.0005, threads=1)",
        "bf.simulate(cards, 10**15, threads=1)",
        "bf.simulate(cards, 10**15, pattern='x')",
        "cards.audit(pattern=bf.Pattern.named('six-pack').at_least(3))",
    ],
)
def test_ctrl_c_ends_endless_work_and_the_gil_is_free(call):
    assert is_stopped_by_ctrl_c(call, "cards = bf.CardSet.random(10**6)")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cards": 0}, "cards"),
        ({"cards": CARDS[:0]}, "cards"),
        ({"cards": 10**7 + 1}, "10 million"),
        ({"games": 0}, "games"),
        ({"games": 10**15 + 1}, r"10\^15"),
        ({"first_game": 10**15}, r"10\^15"),
        ({"first_game": -1}, "first_game"),
        ({"games": 10**9 + 1, "keep_games": True}, r"10\^9 kept"),
        ({"seed": -1}, "seed"),
        ({"seed": 2**64}, "seed"),
        ({"threads": 0}, "threads"),
        ({"keep_games": True, "checkpoint": "run.json"}, "keep_games"),
    ],
)
def test_bad_values(options, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.simulate(**{"cards": 5, "games": 10, **options})


@pytest.mark.parametrize(
    "name",
    [
        "cards",
        "games",
        "pattern",
        "seed",
        "threads",
        "keep_games",
        "progress",
        "first_game",
        "executor",
        "checkpoint",
    ],
)
def test_bad_types(name):
    with pytest.raises(TypeError, match="path" if name == "checkpoint" else name):
        bf.simulate(**{"cards": 5, "games": 10, name: 2.5})


def test_a_value_for_each_game_is_wide_enough_to_square():
    run = bf.simulate(1, 10_000, pattern="blackout", seed=1, keep_games=True)
    night = bf.Programme([[bf.Stage("blackout")]]).simulate(1, 10_000, seed=1, keep_nights=True)
    for x in (run.game_calls, run.game_winners, night.night_calls, *run.table("games").values()):
        assert (x.dtype, x @ x) == (np.int64, sum(value**2 for value in x.tolist()))
