"""`measure` gives the figures of a statistic's values, however they are batched."""

import json
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import reduce

import numpy as np
import pandas
import pytest

import bingo_fast as bf
from bingo_fast import _core
from support import DATA

CARDS = bf.CardSet.random(500, seed=1)


def one_away(games):
    return games.count(away=1, upto=games.calls())


def of_every_kind(games):
    calls = games.calls()
    return {
        "count": one_away(games),
        "early": calls <= 10,
        "fraction": np.where(calls % 2, 1 / calls, np.nan),
        7: games.count(away=1, upto=range(5, 20, 5)),
    }


def numbers_of(games):
    return np.arange(games.first_game, games.first_game + len(games))


@pytest.mark.parametrize("hall", [CARDS, 40], ids=["fixed", "new"])
def test_the_figures_are_those_of_all_the_values(hall, cpu_level):
    options = {"seed": 7, "first_game": 12_345}
    found = bf.measure(of_every_kind, hall, 100_000, **options)
    right = of_every_kind(bf.Games(hall, 100_000, **options))
    assert [*found] == [*right]
    for key, values in right.items():
        assert found[key].mean == pytest.approx(np.nanmean(values, axis=0), rel=1e-12)
        assert found[key].std == pytest.approx(np.nanstd(values, axis=0), rel=1e-10)
        assert np.array_equal(found[key].games, (~np.isnan(values)).sum(axis=0))
    values, games = np.unique(right["count"], return_counts=True)
    table = {name: column.tolist() for name, column in found["count"].table().items()}
    assert table == {"value": [*values], "games": [*games], "share": [*games / 100_000]}
    table, (low, high) = found[7].table(), found[7].interval()
    assert np.array_equal([*table.values()], [[0, 1, 2], found[7].mean, low, high])
    assert [*table] == ["column", "mean", "low", "high"]


def test_it_agrees_with_simulate():
    run = bf.simulate(CARDS, 200_000, seed=7)
    found = bf.measure(lambda g: {"n": g.calls(), "by 9": g.calls() <= 9}, CARDS, 2e5, seed=7)
    assert found["n"].mean == pytest.approx(run.mean_calls, rel=1e-14)
    assert found["n"].interval() == pytest.approx(run.interval("mean_calls"), abs=2e-5)
    assert found["by 9"].interval(0.9) == pytest.approx([e[9] for e in run.interval("cdf", 0.9)])


def test_one_card_against_published_figures():
    published = json.loads((DATA / "published.json").read_text("utf-8"))["one_card_line_cdf"][
        "by_call"
    ]
    found = bf.measure(lambda games: games.count(upto=range(10, 61, 10)) == 1, 1, 1e6, seed=1)
    (low, high), right = found.interval(0.999), [published[str(n)] for n in range(10, 61, 10)]
    assert ((low < right) & (right < high)).all()


def test_the_bits_are_the_same_for_any_threads_and_cpu(cpu_level):
    options = {"cards": CARDS, "games": 400_001, "seed": 3, "first_game": 777}
    runs = [bf.measure(of_every_kind, threads=threads, **options) for threads in (1, 2, 5)]
    with ThreadPoolExecutor(3) as pool:
        runs.append(bf.measure(of_every_kind, executor=pool, **options))
    _core.use_cpu_level(_core.cpu_levels()[0])
    usual = bf.measure(of_every_kind, **options)
    assert all(run == usual and run.to_dict() == usual.to_dict() for run in runs)
    assert usual != bf.measure(of_every_kind, **options | {"seed": 4})


def test_the_batches_depend_only_on_the_arguments():
    def batches(threads):
        seen = []
        note = lambda games: seen.append((games.first_game, len(games))) or games.calls()  # noqa: E731
        bf.measure(note, CARDS, 300_000, seed=1, first_game=5, threads=threads)
        return sorted(seen)

    firsts, sizes = zip(*batches(1), strict=True)
    assert batches(1) == batches(3)
    assert len(sizes) > 5
    assert [5, *(5 + np.cumsum(sizes))] == [*firsts, 300_005]


def test_memory_is_flat_with_a_number_for_each_card():
    def peak(games):
        tracemalloc.start()
        bf.measure(lambda games: games.win_calls(), cards, games, seed=1, threads=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    cards = bf.CardSet.random(5000, seed=1)
    assert peak(50_000) < 1.2 * peak(5000) < 64 * 2**20


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int16, np.int32, np.int64, np.uint64])
def test_sums_do_not_wrap(kind):
    most = np.iinfo(kind).max
    found = bf.measure(lambda games: np.full(len(games), most, kind), 1, 300_000)
    assert (found.mean, found.std) == (float(most), 0)


def test_a_small_spread_keeps_its_digits_beside_a_large_mean():
    found = bf.measure(lambda games: 1e15 + numbers_of(games) % 2 / 4, 1, 2**20)
    assert found.mean == 1e15 + 0.125
    assert found.std == pytest.approx(0.125, rel=1e-12)


def test_sums_lose_no_digit_over_a_trillion_games():
    values = np.random.default_rng(1).random((1000, 1)) + 0.1
    batch = _core.Summary.of(values)
    thousandfold = lambda summary, _: reduce(type(batch).__add__, [summary] * 1000)  # noqa: E731
    whole = reduce(thousandfold, range(3), batch)
    assert whole.games()[0] == 10**12
    assert whole.means()[0] == float(sum(map(Fraction, values[:, 0])) / 1000)
    assert whole.deviations()[0] == pytest.approx(values.std(), rel=1e-13)


def test_intervals_cover_also_for_a_rare_event():
    def statistic(games):
        calls = games.calls()
        rare = calls <= 6  # About three games in a run.
        even = np.where(calls % 2, np.nan, calls / 7)
        return {"calls": calls, "rare": rare, "prize": 1000 * rare, "even": even}

    exact, runs = bf.odds(20), 400
    evens = exact.pmf[::2] @ np.arange(0, 76, 2) / exact.pmf[::2].sum()
    right = {"calls": exact.mean_calls, "rare": exact.cdf[6], "prize": 1000 * exact.cdf[6]}
    right["even"] = evens / 7
    found = [bf.measure(statistic, 20, 3000, seed=seed) for seed in range(runs)]

    def covered(key, level):
        ends = (each[key].interval(level) for each in found)
        return sum(low <= right[key] <= high for low, high in ends) / runs

    least = 0.95 - 3 * (0.95 * 0.05 / runs) ** 0.5
    assert all(covered(key, 0.95) > least for key in right)
    assert all(covered(key, 0.5) < least for key in right)  # So a narrow one would be noticed.


def test_a_chance_that_was_never_seen_still_has_a_margin():
    low, high = bf.measure(lambda games: games.calls() < 4, 5, 1000).interval()
    assert low == 0 < 0.003 < high < 0.005


def test_a_conditional_chance_has_the_interval_of_a_chance():
    def statistic(games):
        calls = games.calls()[:, None]
        return np.where(calls > [30, 20, 75], calls > 42, np.nan)

    found, calls = bf.measure(statistic, 10, 1000, seed=1), bf.Games(10, 1000, seed=1).calls()
    for column, after in enumerate([30, 20]):
        flags = calls[calls > after] > 42
        plain = bf.measure(lambda _, flags=flags: flags, 1, len(flags)).interval()
        assert tuple(end[column] for end in found.interval()) == plain
    assert (found.games[2], np.isnan(found.mean[2])) == (0, True)


def test_a_data_frame_is_a_dict():
    def both(games):
        return {"calls": games.calls(), "tie": games.count(upto=games.calls()) > 1}

    framed = bf.measure(lambda games: pandas.DataFrame(both(games)), 10, 1000, seed=1)
    assert framed == bf.measure(both, 10, 1000, seed=1)


def test_a_chart_says_which_keys_it_leaves_out():
    axes = bf.measure(of_every_kind, CARDS, 100, seed=7).plot()
    assert "(7 only)" in axes.get_title(loc="left") + axes.get_title()
    axes.figure.clear()


def test_no_game_may_count():
    found = bf.measure(lambda games: np.full(len(games), np.nan), 5, 100)
    assert (found.games, found.played, np.isnan(found.mean)) == (0, 100, True)
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["mean"] is None
    assert "none" in str(found)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_comes_out_as_itself_with_the_result_so_far(error, threads):
    def statistic(games):
        if games.first_game == 2**20:
            raise error("mine")
        return games.calls()

    with pytest.raises(error, match="mine") as caught:
        bf.measure(statistic, CARDS, 1e12, seed=7, threads=threads)
    partial = caught.value.partial
    assert partial == bf.measure(statistic, CARDS, partial.played, seed=7)
    if error is ZeroDivisionError:
        note = "The statistic was given games 1,048,576 to 1,081,343 of seed 7."
        assert caught.value.__notes__ == [note]


@pytest.mark.parametrize(
    ("statistic", "error", "cause"),
    [
        (lambda g: g.calls().mean(), bf.BingoError, r"a row for each game, not \(\)"),
        (lambda g: g.winners()["call"], bf.BingoError, "NaN where it does not count"),
        (lambda g: g.win_calls().T, bf.BingoError, "must have the shape"),
        (lambda g: np.zeros((len(g), 2, 2)), bf.BingoError, "must have the shape"),
        (lambda g: np.zeros((len(g), 0)), bf.BingoError, "must have the shape"),
        (lambda g: g.calls().astype(str), TypeError, "not text"),
        (lambda g: {"odd": g.calls() * 1j}, TypeError, "'odd' .* complex"),
        (lambda g: None, TypeError, "not NoneType"),
        (lambda g: (g.calls(), g.calls()), TypeError, "a dict of arrays, not tuple"),
        (lambda g: g.calls() * np.inf, bf.BingoError, "games 0 to .* infinit"),
        (lambda g: np.ma.masked_less(g.calls(), 9), bf.BingoError, "masked"),
        (lambda g: g.calls, TypeError, "not method"),
        (lambda g: [None] * len(g), TypeError, "put NaN"),
        (lambda g: {"a": {"b": g.calls()}}, TypeError, "cannot hold another"),
        (lambda g: {1: g.calls(), "1": g.calls()}, bf.BingoError, "as a number and as text"),
        (lambda g: {}, bf.BingoError, "keys"),
        (lambda g: {str(g.first_game): g.calls()}, bf.BingoError, "the keys '0' for games 0 to"),
        (lambda g: g.draws[:, : 1 + bool(g.first_game)], bf.BingoError, r"\(n, 1\) .* \(n, 2\)"),
        (5, TypeError, "a function"),
    ],
)
def test_a_bad_statistic_gets_a_clear_error(statistic, error, cause):
    with pytest.raises(error, match=cause):
        bf.measure(statistic, CARDS, 40_000, seed=1)


def test_the_order_of_the_keys_may_change():
    def statistic(games):
        both = {"calls": games.calls(), "none": np.zeros(len(games))}
        return dict(reversed(both.items())) if games.first_game else both

    found = bf.measure(statistic, CARDS, 100_000, seed=1)
    assert found.mean == {"calls": bf.Games(CARDS, 1e5, seed=1).calls().mean(), "none": 0}


def test_a_picked_seed_is_recorded():
    found = bf.measure(one_away, 10, 1000, variant=30)
    assert found == bf.measure(one_away, 10, 1000, variant=30, seed=found.seed)


def test_a_measurement_shows_itself(tmp_path):
    found = bf.measure(of_every_kind, CARDS, 5000, seed=7)
    for each in (found, *(found[key] for key in found)):
        assert pickle.loads(pickle.dumps(each)) == each
        assert json.loads(json.dumps(each.to_dict(), allow_nan=False))["seed"] == 7
        assert "5,000 games: 500 fixed cards, seed 7" in str(each)
        assert "+/-" in str(each)
        axes = each.plot()
        assert axes.has_data()
        axes.figure.clear()
    bf.measure(lambda games: {"<b>": games.calls()}, 5, 100).report().write(tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert ("<b>" in page, "&lt;b&gt;" in page, "<svg" in page) == (False, True, True)


def test_what_has_no_table_or_key_says_so():
    found = bf.measure(of_every_kind, CARDS, 100, seed=7)
    with pytest.raises(bf.BingoError, match=r"measurement\['count'\].table\(\)"):
        found.table()
    with pytest.raises(bf.BingoError, match="round or group"):
        found["fraction"].table()
    with pytest.raises(KeyError, match="'count', 'early'"):
        found["cuont"]
    with pytest.raises(TypeError, match="no keys"):
        found["count"]["count"]
