import json
import multiprocessing
import pickle
import re
import socket
import subprocess
import time
import warnings
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)

import dask
import distributed
import psutil
import pytest

import bingo_fast as bf
from bingo_fast._runs import tasks
from support import COMMAND, DATA, linux_only

CARDS = bf.CardSet.random(300, seed=1)
HALLS = [(CARDS, "double-line"), (bf.CardSet.random(10_000, seed=1), "line"), (30, "line")]


@pytest.fixture(autouse=True)
def _many_tasks(monkeypatch):
    monkeypatch.setattr(tasks, "_SHORTEST_SECONDS", 0.002)
    monkeypatch.setattr(tasks, "_USUAL_SECONDS", 0.005)


def agrees(executor):
    options = {"games": 300_001, "seed": 4, "first_game": 2**32 - 777, "keep_games": True}
    return all(
        bf.simulate(cards, pattern=pattern, **options)
        == bf.simulate(cards, pattern=pattern, executor=executor, **options)
        for cards, pattern in HALLS
    )


class Watched(Executor):
    """Passes tasks on, after a look at each."""

    def __init__(self, inner, look):
        self.inner, self.look, self.futures = inner, look, []

    def submit(self, function, job, games):
        self.futures.append(self.inner.submit(function, self.look(self, job) or job, games))
        return self.futures[-1]


def test_threads():
    with ThreadPoolExecutor(3) as pool:
        assert agrees(pool)


@pytest.mark.parametrize("method", [pytest.param("fork", marks=linux_only("a safe fork")), "spawn"])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_processes_after_the_parent_has_simulated(method):
    bf.simulate(CARDS, 500_000, threads=2)
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert agrees(pool)
        assert bf.simulate(9, 10**6, seed=1, executor=pool, threads=2) == bf.simulate(
            9, 10**6, seed=1
        )


def test_few_tasks_are_in_flight_and_ctrl_c_cancels_them():
    class Idle(Executor):
        def submit(self, *_):
            return Stuck()

    class Stuck(Future):
        def done(self):
            raise KeyboardInterrupt

    watched = Watched(Idle(), lambda *_: None)
    with pytest.raises(KeyboardInterrupt):
        bf.simulate(5, 10**15, executor=watched)
    assert 1 < len(watched.futures) < 10
    assert all(future.cancelled() for future in watched.futures)


def test_a_worker_with_another_stream_is_refused():
    with ThreadPoolExecutor(1) as pool, pytest.raises(bf.BingoError, match="random stream"):
        bf.simulate(5, 100, executor=Watched(pool, lambda _, job: job._replace(stream="other")))


LOCAL = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
LOCAL |= {"scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False}}


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(n_workers=2, **LOCAL) as cluster,
        cluster.get_client() as client,
    ):
        yield client


def test_dask(client):
    assert agrees(client.get_executor())
    with pytest.raises(TypeError, match="get_executor"):
        bf.simulate(5, 100, executor=client)


def test_a_statistic_on_dask(client, monkeypatch):
    def statistic(games):
        calls = games.calls()
        return {"one away": games.count(away=1, upto=calls), "pace": 1 / calls}

    monkeypatch.setattr(tasks, "_SENT_ONCE", len(CARDS))
    for cards in (100, CARDS):
        options = {"cards": cards, "games": 500_001, "seed": 7, "first_game": 99}
        there = bf.measure(statistic, executor=client.get_executor(), **options)
        assert there == bf.measure(statistic, **options)


def test_a_statistic_that_fails_on_dask_raises_its_own_error(client):
    with pytest.raises(ZeroDivisionError) as caught:
        bf.measure(lambda _: 1 / 0, 5, 100, seed=1, executor=client.get_executor())
    assert "games 0 to 99 of seed 1" in caught.value.__notes__[0]


def test_a_statistic_in_other_processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        there = bf.measure(bf.Games.calls, CARDS, 300_000, seed=1, executor=pool)
        assert there == bf.measure(bf.Games.calls, CARDS, 300_000, seed=1)
        with pytest.raises((AttributeError, pickle.PicklingError), match="lambda"):
            bf.measure(lambda games: games.calls(), CARDS, 300_000, executor=pool)


def test_a_season_on_dask(client):
    club = bf.Programme.read(DATA / "programmes/club.toml")
    assert club.season(seasons=1100, seed=1, executor=client.get_executor()) == club.season(
        seasons=1100, seed=1
    )


def test_equal_runs_on_dask_share_no_task(client, tmp_path):
    def hold():  # A Dask Event would connect a client, which fails if it meets the cancellation.
        deadline = time.monotonic() + 60
        while not gate.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        return gate.exists()

    def interrupt(watched, _):
        if watched.futures:
            raise KeyboardInterrupt

    def run_a_twin(watched, _):
        if len(watched.futures) == 1:
            with pytest.raises(KeyboardInterrupt):
                bf.simulate(CARDS, 10**6, seed=1, executor=Watched(executor, interrupt))
            gate.touch()

    gate, executor = tmp_path / "open", client.get_executor()
    busy = [client.submit(hold, pure=False, workers=name) for name in client.nthreads()]
    run = bf.simulate(CARDS, 10**6, seed=1, executor=Watched(executor, run_a_twin))
    assert run == bf.simulate(CARDS, 10**6, seed=1)
    assert all(client.gather(busy))


def test_dask_gets_a_large_set_once_even_if_its_holder_dies(client, monkeypatch):
    def submit(*args):
        if len(submitted) == 5:
            (holders,) = (names for key, names in client.who_has().items() if "hold_cards" in key)
            for nanny in client.cluster.workers.values():
                if nanny.worker_address in holders:
                    psutil.Process(nanny.pid).kill()
        submitted.append(args)
        return type(executor).submit(executor, *args)

    cards, executor, submitted = bf.CardSet.random(5000, seed=1), client.get_executor(), []
    monkeypatch.setattr(tasks, "_SENT_ONCE", len(cards))
    monkeypatch.setattr(tasks, "_MOST_KEPT", 2**14)
    monkeypatch.setattr(executor, "submit", submit)
    with (
        dask.config.set({"distributed.admin.large-graph-warning-threshold": "100 kB"}),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("always")
        run = bf.simulate(cards, 10**6, seed=1, keep_games=True, executor=executor)
    assert run == bf.simulate(cards, 10**6, seed=1, keep_games=True)
    assert len(submitted) > 5
    assert sum("large graph" in str(warning.message) for warning in caught) == 1
    client.wait_for_workers(2)


def test_a_programme_on_dask(client):
    night = bf.Programme.read(DATA / "programmes/friday.toml")
    for cards in (CARDS, 5):
        options = {"cards": cards, "nights": 20_001, "seed": 1, "keep_nights": True}
        assert night.simulate(**options, executor=client.get_executor()) == night.simulate(
            **options
        )


def test_the_command_on_dask(client):
    arguments = ["simulate", "--cards", "20", "--games", "2M", "--seed", "3", "--format", "json"]
    out = subprocess.check_output([*COMMAND, *arguments, "--scheduler", client.scheduler.address])
    assert json.loads(out)["counts"] == bf.simulate(20, 2 * 10**6, seed=3).counts.tolist()


def test_dask_with_a_worker_killed_midway(client, monkeypatch):
    victim = psutil.Process(next(iter(client.cluster.workers.values())).pid)
    watched = Watched(
        client.get_executor(), lambda w, _: victim.kill() if len(w.futures) == 10 else None
    )
    monkeypatch.setattr(tasks, "_MOST_KEPT", 2**14)  # So there are 64 tasks at any speed, or more.
    options = {"cards": CARDS, "games": 2**20, "seed": 5, "keep_games": True}
    assert bf.simulate(**options, executor=watched) == bf.simulate(**options)
    assert len(watched.futures) >= 64
    assert not victim.is_running()


def test_a_cluster_that_closes_ends_the_command_with_the_result_so_far():
    with distributed.LocalCluster(n_workers=1, processes=False, protocol="tcp", **LOCAL) as cluster:
        arguments = ["season", DATA / "programmes/club.toml", "--seasons", "10M", "--scheduler"]
        command = [*COMMAND, *arguments, cluster.scheduler_address]
        run = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        deadline = time.monotonic() + 60
        # The first four tasks are sent at once, and a fifth only when one has been counted.
        while cluster.scheduler.n_tasks < 5 and time.monotonic() < deadline:
            time.sleep(0.05)
    try:
        printed, said = run.communicate(timeout=60)
    finally:
        run.kill()
    assert (run.returncode, "Profit" in printed) == (2, True)
    assert re.fullmatch(r"played .* of 10,000,000 seasons\nerror: .*(scheduler|cluster).*\n", said)


def test_a_client_whose_link_has_closed_does_not_wait(client, monkeypatch):
    def submit(*_):
        monkeypatch.setattr(client.scheduler_comm, "closed", lambda: True)
        return Future()

    monkeypatch.setattr(executor := client.get_executor(), "submit", submit)
    with pytest.raises(CancelledError, match="lost its scheduler"):
        bf.simulate(5, 100, executor=executor)


def test_an_unreachable_scheduler():
    with socket.socket() as reserved:  # Ours, and not listening.
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        command = [*COMMAND, "simulate", "--cards", "5", "--scheduler", address]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert done.stderr.startswith(f"error: cannot reach a Dask scheduler at {address}")
    assert "Traceback" not in done.stderr
