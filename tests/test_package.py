"""The package as a whole: its imports, extras, and behaviour when the machine says no."""

import copy
import inspect
import io
import pickle
import tomllib

import pytest

import bingo_fast as bf
from released import record, release_0_1, release_0_2, release_0_3
from support import ROOT, linux_only, posix_only, python


def test_import_stays_light():
    code = "import sys, bingo_fast; bingo_fast.simulate(5, 10); print(*sys.modules)"
    loaded = set(python(code, check=True).stdout.split())
    assert "bingo_fast._core" in loaded
    assert not loaded & {"click", "tqdm", "matplotlib", "openpyxl", "dask"}
    assert "concurrent.futures" not in loaded


@pytest.mark.parametrize(
    ("module", "extra", "arguments"),
    [
        ("matplotlib", "plot", "odds --cards 5 --plot x.png"),
        ("openpyxl", "xlsx", "deal 5 -o x.xlsx"),
        ("reportlab", "pdf", "deal 5 -o x.csv -o x.pdf"),
        ("nicegui", "app", "app --no-browser"),
        ("distributed", "cluster", "simulate --cards 5 --scheduler unused"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(tmp_path, module, extra, arguments):
    code = f"""
import sys
sys.modules[{module!r}], sys.argv[1:] = None, {arguments!r}.split()
from bingo_fast.__main__ import main
main()
"""
    done = python(code, cwd=tmp_path)
    assert done.returncode == 2
    assert f'pip install ".[{extra}]"' in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "call",
    [
        "_core.payouts, 100, 0, None, 3",
        "_core.add_credits, *np.zeros((2, 1, 3), np.uint64)",
        "_core.use_cpu_level, 'none'",
    ],
    ids=["array out", "array in", "error"],
)
def test_ctrl_c_during_the_first_call_of_its_kind_is_not_a_panic(call):
    code = f"""
import _thread, functools, operator, signal, time, numpy as np
from bingo_fast import BingoError, _core
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    try:  # No Python code runs between the two, so the core is entered with the signal pending.
        list(map(operator.call, [_thread.interrupt_main, functools.partial({call})]))
    except BingoError:
        time.sleep(0)
except KeyboardInterrupt:
    print("interrupted")
"""
    done = python(code)
    assert (done.stdout, done.stderr) == ("interrupted\n", "")


def test_the_notices_cover_every_crate():
    crates = tomllib.loads((ROOT / "Cargo.lock").read_text("utf-8"))["package"]
    locked = {f"{crate['name']} v{crate['version']}" for crate in crates if "source" in crate}
    lines = (ROOT / "THIRD-PARTY-NOTICES.txt").read_text("utf-8").splitlines()
    missing = locked - {line.partition(" (")[0] for line in lines}
    assert not missing, "run: python scripts/notices.py > THIRD-PARTY-NOTICES.txt"


@linux_only("a limit on memory that a process can set itself")
@pytest.mark.parametrize(
    "call",
    [
        "bf.CardSet.random(10**7)",
        "[bf.odds(5) for ballast in [bytearray(145 * 2**20)]]",
        "bf.simulate(5, 10**9, keep_games=True)",
        "bf.CardSet.random(10**5).win_calls(np.tile(bf.draw(1), (10**4, 1)))",
        "bf.simulate(bf.CardSet.random(2 * 10**6), 10**7, threads=1)",
    ],
)
def test_too_little_memory_is_an_error_and_not_an_abort(call):
    code = f"""
import resource, numpy as np, bingo_fast as bf
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 150 * 2**20,) * 2)
try:
    {call}
except MemoryError:
    print("refused")
"""
    assert python(code).stdout == "refused\n"


@posix_only("modes for folders")
def test_a_read_only_folder():
    code = """
import os, tempfile, bingo_fast as bf
writers = (bf.CardSet.random(2).write, bf.simulate(2, 10).save, bf.Bingo().write)
with tempfile.TemporaryDirectory() as folder:
    for write in writers:  # Loads their modules, which another user may not be able to read.
        write(folder + "/file.csv")
if os.getuid() == 0:  # Root may write anywhere.
    os.setuid(65534)
with tempfile.TemporaryDirectory(dir="/tmp") as folder:
    os.chmod(folder, 0o500)
    for write in writers:
        try:
            write(folder + "/file.csv")
        except PermissionError as error:
            print(os.path.basename(error.filename), os.listdir(folder))
"""
    assert python(code).stdout == "file.csv []\n" * 3


CLASSES = [value for name in bf.__all__ if isinstance(value := getattr(bf, name), type)]


class Daubed(bf.BingoCard):
    pass


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_name_no_module_that_may_move(protocol):
    class Watcher(pickle.Unpickler):
        def find_class(self, module, name):
            modules.add(module)
            return super().find_class(module, name)

    things, modules = [], set()
    for release in (release_0_1, release_0_2, release_0_3):
        things += release.objects(record.stored(release)).values()
    things += [bf.Games(5, 10, seed=1), bf.measure(bf.Games.calls, 5, 10, seed=1)]
    assert {type(thing) for thing in things} == {*CLASSES} - {bf.Report, bf.Referee}
    referee = bf.Referee(bf.Programme([[bf.Stage("line")]]), [([1], {})])
    things += [*referee.prizes(), *referee.check(1)]
    assert repr(Watcher(io.BytesIO(pickle.dumps(things, protocol))).load()) == repr(things)
    ours = {module for module in modules if module.startswith("bingo_fast")}
    assert ours == {"bingo_fast._core", "bingo_fast._errors", "bingo_fast._pickles"}


def test_a_subclass_pickles_as_itself():
    card = Daubed(bf.BingoCard.MY_WINNER)
    card.colour = "red"
    for twin in (pickle.loads(pickle.dumps(card)), copy.copy(card), copy.deepcopy(card)):
        assert (type(twin), twin.card, twin.colour) == (Daubed, card.card, "red")


@pytest.mark.parametrize("cls", CLASSES)
def test_the_source_of_a_class_can_be_shown(cls):
    assert f"class {cls.__name__}" in inspect.getsource(cls)
