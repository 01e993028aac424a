"""Joining, saving and checkpoints."""

import errno
import json
import os
import subprocess
import sys
import time

import numpy as np
import pytest

import bingo_fast as bf
import ctrl_c
from bingo_fast._results.tally import Tally
from bingo_fast._runs import checkpoint, tasks
from support import DATA, posix_only

CARDS = bf.CardSet.random(30, seed=1)


@pytest.mark.parametrize("cards", [CARDS, 30])
@pytest.mark.parametrize("start", [0, 2**32 - 100])
def test_parts_join_to_the_whole_and_survive_a_file(cards, start, tmp_path):
    options = {"seed": 2**64 - 1, "keep_games": True, "pattern": "kite|corners"}
    a = bf.simulate(cards, 333, first_game=start, **options)
    a.save(tmp_path / "a.json")
    b = bf.simulate(cards, 667, first_game=start + 333, **options)
    whole = bf.simulate(cards, 1000, first_game=start, **options)
    assert a + b == b + bf.Simulation.load(tmp_path / "a.json") == whole


def test_prize_totals_carry_past_64_bits():
    half = Tally(np.zeros(76, "u8"), np.zeros(2, "u8"), np.array([[1, 2**63 + 1, 5]], "u8"))
    assert half.merged(half).credits.tolist() == [[2, 2, 11]]


OTHERS = [
    ({"seed": 2}, "seeds differ"),
    ({"cards": bf.CardSet.random(30, seed=2)}, "cards differ"),
    ({"cards": 30}, "cards differ"),
    ({"pattern": "row"}, "patterns differ"),
    ({"first_game": 99}, "adjoin|holds games"),
    ({"first_game": 101}, "adjoin|holds games"),
]


@pytest.mark.parametrize(("change", "cause"), OTHERS)
def test_other_runs_neither_join_nor_resume(change, cause, tmp_path):
    path, options = tmp_path / "run.json", {"cards": CARDS, "games": 100, "seed": 1}
    run = bf.simulate(**options, checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(bf.BingoError, match=cause):
        run + bf.simulate(**options | {"first_game": 100} | change)
    with pytest.raises(bf.BingoError, match=cause):
        bf.simulate(**options | change, checkpoint=path)
    assert path.read_bytes() == before


def test_version_1_still_opens():
    cards = bf.CardSet.read(DATA / "cards-v1.json")
    assert cards == bf.CardSet(bf.CardSet.random(3, seed=1), ids=["0007", "=1+1", "é"])
    expected = bf.simulate(cards, 50, seed=1, first_game=2**32, keep_games=True)
    assert bf.Simulation.load(DATA / "run-v1.json") == expected


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer"),
        ({"stream": "other"}, "another random stream"),
        ({"format": "other"}, "not a saved"),
        ({"seed": 2}, "damaged"),
        ({"credits": None}, "damaged"),
        ({"checksum": 1}, "damaged"),
    ],
)
def test_damaged_foreign_and_newer_files(write, change, cause):
    data = json.loads((DATA / "run-v1.json").read_text("utf-8"))
    assert bf.Simulation.load(write(json.dumps(data, sort_keys=True, indent=4))).games == 50
    with pytest.raises(bf.BingoError, match=cause):
        bf.Simulation.load(write(json.dumps(data | change)))


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"notes", b"\xff\xfe\x00", b'{"format": "bingo_fast.simulation"}', b"[" * 99_999],
    ids=range(6),
)
def test_a_foreign_checkpoint_is_left_alone(write, content):
    path = write(content)
    with pytest.raises(bf.BingoError):
        bf.simulate(5, 100, checkpoint=path)
    assert path.read_bytes() == content


@pytest.fixture
def small_tasks(monkeypatch):
    """Tasks of a few hundred games, with a save after each."""
    monkeypatch.setattr(tasks, "_SHORTEST_SECONDS", 1e-6)
    monkeypatch.setattr(tasks, "_USUAL_SECONDS", 1e-6)
    monkeypatch.setattr(checkpoint, "_SAVE_SECONDS", 0)
    monkeypatch.setattr(checkpoint, "_SAVE_SPACING", 0)


def failing_after(calls, function, error):
    left = iter(range(calls))

    def call(*args):
        if next(left, None) is None:
            raise error
        return function(*args)

    return call


def test_an_interrupted_run_resumes_without_a_seed(tmp_path, monkeypatch, small_tasks):
    path = tmp_path / "run.json"
    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "_SAVE_SECONDS", 1000)
        patch.setattr(tasks, "_play", failing_after(3, tasks._play, KeyboardInterrupt()))
        with pytest.raises(KeyboardInterrupt) as caught:
            bf.simulate(CARDS, 50_000, checkpoint=path)
    partial = caught.value.partial
    assert (
        partial == bf.Simulation.load(path) == bf.simulate(CARDS, partial.games, seed=partial.seed)
    )
    whole = bf.simulate(CARDS, 50_000, seed=partial.seed)
    assert bf.simulate(CARDS, 50_000, checkpoint=path) == whole
    monkeypatch.setattr(tasks, "_play", None)
    assert bf.simulate(CARDS, 50_000, checkpoint=path) == whole
    with pytest.raises(bf.BingoError, match="holds games 0 to 49,999"):
        bf.simulate(CARDS, 49_999, checkpoint=path)


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_save_leaves_the_last_one_whole(tmp_path, monkeypatch, small_tasks, step):
    path = tmp_path / "run.json"
    monkeypatch.setattr(os, step, failing_after(2, getattr(os, step), OSError(28, "No space left")))
    with pytest.warns(UserWarning, match=r"run\.json was not saved \(No space left") as caught:
        assert bf.simulate(CARDS, 20_000, seed=1, checkpoint=path).games == 20_000
    saved = bf.Simulation.load(path)
    assert saved == bf.simulate(CARDS, saved.games, seed=1)
    first, last = (str(warning.message) for warning in caught)
    assert "will try again" in first
    assert f"it holds {saved.games:,} of" in last
    assert os.listdir(tmp_path) == ["run.json"]


@pytest.mark.parametrize("failing", [{0}, {1, 2, 3}])
def test_a_failed_rename_is_tried_again(tmp_path, monkeypatch, small_tasks, failing):
    def replace(*names, real=os.replace):
        renames.append(names)
        if len(renames) - 1 in failing:
            raise PermissionError(13, "Access is denied")
        real(*names)

    path, renames = tmp_path / "run.json", []
    monkeypatch.setattr(os, "replace", replace)
    with pytest.warns(UserWarning, match="Access is denied.*will try again") as caught:
        run = bf.simulate(CARDS, 5000, seed=1, checkpoint=path)
    assert len(caught) == 1
    assert run == bf.Simulation.load(path) == bf.simulate(CARDS, 5000, seed=1)


@pytest.mark.parametrize("name", ["missing/run.json", "missing/"])
def test_a_checkpoint_that_can_never_be_saved_ends_the_run_at_once(tmp_path, name):
    with pytest.raises(OSError, match="missing"):
        bf.simulate(CARDS, 10**15, checkpoint=f"{tmp_path}/{name}")
    assert not os.listdir(tmp_path)


@pytest.mark.parametrize(
    "name",
    ["run.json", pytest.param("link.json", marks=posix_only("links that any user may make"))],
)
def test_a_second_run_is_refused_before_the_first_has_saved(tmp_path, monkeypatch, name):
    def play(*args):
        monkeypatch.undo()
        for _ in range(2):  # A refused run must leave the lock as it is.
            with pytest.raises(
                bf.BingoError, match=f"{name}: this is the checkpoint of a run that is"
            ):
                bf.simulate(CARDS, 100, seed=2, checkpoint=tmp_path / name)
        refused.append(name)
        return tasks._play(*args)

    path, refused = tmp_path / "run.json", []
    if name != path.name:
        (tmp_path / name).symlink_to(path)
    monkeypatch.setattr(tasks, "_play", play)
    assert bf.simulate(CARDS, 100, seed=1, checkpoint=path) == bf.Simulation.load(path)
    assert refused
    assert set(os.listdir(tmp_path)) == {path.name, name}


@posix_only("flock")
@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS])
def test_a_disk_without_locks(tmp_path, monkeypatch, code):
    def flock(*_):
        raise OSError(code, "No locks available")

    path = tmp_path / "run.json"
    (tmp_path / ".run.json.lock").touch()  # As a killed run leaves it.
    monkeypatch.setattr("fcntl.flock", flock)
    with pytest.warns(UserWarning, match=r"cannot be locked \(No locks"):
        run = bf.simulate(CARDS, 100, checkpoint=path)
    assert bf.simulate(CARDS, 100, checkpoint=path) == run


@posix_only("fork")
def test_workers_that_outlive_a_killed_run_do_not_hold_its_lock(tmp_path):
    code = """
import os, sys, bingo_fast as bf
from bingo_fast._runs import tasks

def fork_and_die(*_):
    if not os.fork():
        print("forked", flush=True)
        sys.stdin.read()
    os._exit(9)

tasks._play = fork_and_die
bf.simulate(5, 100, checkpoint="run.json")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, **pipes) as process:
        assert (process.stdout.readline(), process.wait()) == (b"forked\n", 9)
        assert bf.simulate(5, 100, checkpoint=tmp_path / "run.json").games == 100
    assert os.listdir(tmp_path) == ["run.json"]


@pytest.mark.parametrize("stop", [subprocess.Popen.kill, ctrl_c.press_in])
def test_a_killed_command_resumes(tmp_path, stop):
    path = tmp_path / "run.json"
    arguments = ["simulate", "--cards", "50", "--games", "1e13", "--format", "json"]
    with subprocess.Popen(
        [*ctrl_c.command(tmp_path), *arguments, "--checkpoint", path], stdout=subprocess.PIPE
    ) as process:
        while not path.exists() and process.poll() is None:
            time.sleep(0.02)
        try:
            with pytest.raises(bf.BingoError, match="going on"):
                bf.simulate(50, 1, checkpoint=path)
        finally:
            stop(process)
        out, _ = process.communicate(timeout=60)
    saved = bf.Simulation.load(path)
    if stop is ctrl_c.press_in:
        assert (process.returncode, json.loads(out)["games"]) == (130, saved.games)
    games = saved.games + 12_345
    assert bf.simulate(50, games, checkpoint=path) == bf.simulate(50, games, seed=saved.seed)


@posix_only("way to remove the current folder")
def test_a_run_with_no_checkpoint_needs_no_folder(tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    assert bf.simulate(5, 10, seed=1).games == 10
