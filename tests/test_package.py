"""The package as a whole: its imports, extras, and behaviour when the machine says no."""

import pickle
import sys

import pytest

import bingo_fast as bf
from support import linux_only, python


def test_import_stays_light():
    code = "import sys, bingo_fast; bingo_fast.simulate(5, 10); print(*sys.modules)"
    loaded = set(python(code, check=True).stdout.split())
    assert "bingo_fast._core" in loaded
    assert not loaded & {"typer", "rich", "matplotlib", "openpyxl", "dask", "concurrent.futures"}


@pytest.mark.parametrize(
    ("module", "extra", "arguments"),
    [
        ("matplotlib", "plot", "odds --cards 5 --plot x.png"),
        ("openpyxl", "xlsx", "deal 5 -o x.xlsx"),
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


@linux_only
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


@linux_only
def test_a_read_only_folder():
    code = """
import os, tempfile, bingo_fast as bf, bingo_fast._files.own.cards
import bingo_fast._files.own.runs, bingo_fast._files.foreign.game
cards, run = bf.CardSet.random(2), bf.simulate(2, 10)
if os.getuid() == 0:  # Root may write anywhere.
    os.setuid(65534)
with tempfile.TemporaryDirectory(dir="/tmp") as folder:
    os.chmod(folder, 0o500)
    for write in (cards.write, run.save, bf.Bingo().write):
        try:
            write(folder + "/file.csv")
        except PermissionError as error:
            print(os.path.basename(error.filename), os.listdir(folder))
"""
    assert python(code).stdout == "file.csv []\n" * 3


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_public_classes_pickle_under_their_public_names(protocol):
    cards = bf.CardSet.random(2)
    things = (cards, cards[0], cards.audit(), cards.verify(1, [7]), bf.simulate(cards, 9))
    assert repr(pickle.loads(pickle.dumps(things, protocol))) == repr(things)
    classes = [value for name in bf.__all__ if isinstance(value := getattr(bf, name), type)]
    assert {sys.modules[cls.__module__] for cls in classes} == {bf}
