"""Programs, seeds and files of a release keep working."""

import json
import pickle
import shutil

import numpy as np
import pytest

import bingo_fast as bf
from released import record
from support import DATA

RELEASE = DATA / "release-0.1"


def frozen(name):
    return json.loads((RELEASE / f"{name}.json").read_text())


def breaks(old, new):
    """The names of `old` that are gone, or that some old call no longer fits."""

    def fits(before, now):
        in_order = [p for p in before if p[1] != "KEYWORD_ONLY"]
        added = [p for p in now if p not in before]
        is_kept = now[: len(in_order)] == in_order and all(p in now for p in before)
        return is_kept and all(default is not None for _, _, default in added)

    return [
        name
        for name, before in old.items()
        if name not in new or (before is not None and not fits(before, new[name] or []))
    ]


def test_names_and_arguments_stay():
    assert breaks(frozen("interface"), record.interface()) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda new: new.pop("draw"),
        lambda new: new["draw"].reverse(),
        lambda new: new["draw"].pop(),
        lambda new: new["draw"][1].__setitem__(2, "1"),
        lambda new: new["draw"].append(["variant", "KEYWORD_ONLY", None]),
    ],
    ids=["removed", "reordered", "argument removed", "new default", "new required argument"],
)
def test_a_break_would_be_noticed(change):
    change(new := frozen("interface"))
    assert breaks(frozen("interface"), new) == ["draw"]


def test_a_seed_keeps_its_games(cpu_level):
    assert record.digests() == frozen("digests")


@pytest.mark.parametrize("name", record.CARD_FILES)
def test_card_files_open(name):
    assert bf.CardSet.read(RELEASE / name) == record.cards()


def test_a_saved_run_opens_and_is_still_written_alike(tmp_path):
    assert bf.Simulation.load(RELEASE / "run.json") == record.kept_run()
    record.kept_run().save(tmp_path / "run.json")
    assert (tmp_path / "run.json").read_bytes() == (RELEASE / "run.json").read_bytes()


def test_an_unfinished_checkpoint_resumes(tmp_path):
    path = shutil.copy(RELEASE / "checkpoint.json", tmp_path)
    options = {"cards": record.cards(), "games": 5000, "pattern": "double-line"}
    assert bf.simulate(**options, checkpoint=path) == bf.simulate(**options, seed=6)


def test_a_game_file_opens_and_is_still_written_alike(tmp_path):
    bf.Bingo(9).write(tmp_path / "game.txt")
    assert (tmp_path / "game.txt").read_bytes() == (RELEASE / "game.txt").read_bytes()
    game = bf.Bingo()
    game.read(RELEASE / "game.txt")
    numbers = [*(number for row in game.card for number in row), *game.stream]
    assert numbers == [int(word) for word in (RELEASE / "game.txt").read_text().split()]


def unpickled(protocol):
    return pickle.loads((RELEASE / f"objects-{protocol}.pickle").read_bytes())


@pytest.mark.parametrize("protocol", [0, 5])
def test_pickles_load_whole(protocol):
    old, new = unpickled(protocol), record.objects(RELEASE / "game.txt")
    for name, thing in old.items():
        assert type(thing) is type(new[name])
        assert type(thing).__eq__ is object.__eq__ or thing == new[name], name
        assert str(thing)
        assert repr(pickle.loads(pickle.dumps(thing))) == repr(thing)
    assert old["BingoCard"].taken == new["BingoCard"].taken
    assert old["BingoError"].problems == ["one", "two"]
    assert old["BingoSim"].simulate(range(1, 76)) == new["BingoSim"].simulate(range(1, 76))
    assert old["Bingo"].play_game() == new["Bingo"].play_game()
    assert old["Pattern"].anywhere() == new["Pattern"].anywhere()
    assert np.array_equal(old["Odds"].winners_pmf, new["Odds"].winners_pmf)
    more = bf.simulate(5, 50, seed=1, first_game=100)
    assert old["Simulation of new cards"] + more == bf.simulate(5, 150, seed=1)


@pytest.mark.parametrize("source", ["pickled", "new"])
def test_results_keep_their_keys_and_values(source):
    things = unpickled(5) if source == "pickled" else record.objects(RELEASE / "game.txt")
    for name, before in frozen("dicts").items():
        now = things[name].to_dict()
        for key, value in before.items():
            is_real = np.asarray(value).dtype.kind == "f"
            assert now[key] == (pytest.approx(value, rel=1e-9) if is_real else value), (name, key)
