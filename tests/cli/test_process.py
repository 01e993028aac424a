"""The command as a process: its signals, pipes and environment."""

import errno
import os
import signal
import subprocess
import sys

import pytest

import bingo_fast as bf
from bingo_fast._cli import output
from support import COMMAND

CLOSED_TERMINAL = signal.SIGBREAK if sys.platform == "win32" else signal.SIGHUP
SCRIPT = "import sys\nfrom bingo_fast.__main__ import main\nsys.exit(main())\n"


@pytest.fixture
def start(tmp_path):
    """Runs Python, which sends itself a signal twice at an audit event about the given text."""

    def start(arguments, name, event, text, handler="default_int_handler"):
        (tmp_path / "site").mkdir()
        (tmp_path / "site/sitecustomize.py").write_text(f"""
import signal, sys

def hook(event, args):
    if event == {event!r} and {text!r} in str(args[0]) and not sent:
        sent.append(1)
        signal.raise_signal(signal.{name})
    if event == "os.remove" and sent and {name!r} != "SIGINT":
        signal.raise_signal(signal.{name})

sent = []
signal.signal(signal.{name}, signal.{handler})
sys.addaudithook(hook)
""")
        folders = filter(None, [str(tmp_path / "site"), os.environ.get("PYTHONPATH")])
        env = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}
        command = [sys.executable, *arguments.split()]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return start


@pytest.mark.parametrize(
    ("arguments", "module"),
    [
        ("bingo-fast patterns", "numpy"),
        ("-m bingo_fast patterns", "numpy"),
        ("-umbingo_fast", "click"),
    ],
)
def test_ctrl_c_during_start_up_is_quiet(start, write, arguments, module):
    write(SCRIPT, "bingo-fast")
    done = start(arguments, "SIGINT", "import", module)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


def test_a_program_that_imports_the_package_keeps_its_ctrl_c(start, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/__init__.py").write_text("import bingo_fast")
    assert "KeyboardInterrupt" in start("-m mine bingo_fast", "SIGINT", "import", "numpy").stderr


@pytest.mark.parametrize(
    ("name", "handler", "status", "files"),
    [
        ("SIGINT", "default_int_handler", 130, []),
        ("SIGTERM", "SIG_DFL", 143, []),
        (CLOSED_TERMINAL.name, "SIG_DFL", 128 + CLOSED_TERMINAL, []),
        (CLOSED_TERMINAL.name, "SIG_IGN", 0, ["cards.csv"]),
    ],
)
def test_a_signal_leaves_no_temporary_file(start, tmp_path, name, handler, status, files):
    done = start("-m bingo_fast deal 5 -o cards.csv", name, "os.rename", ".bingo-", handler)
    assert (done.returncode, sorted(os.listdir(tmp_path))) == (status, [*files, "site"])
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("line", "closed", "status"),
    [("--help", "stdout", 141), ("--version", "stdout", 141), ("odds --cards 0", "stderr", 2)],
)
def test_a_closed_pipe(line, closed, status):
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, closed: writer}
    env = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run([*COMMAND, *line.split()], env=env, **streams)
    os.close(writer)
    assert (done.returncode, done.stdout or done.stderr or b"") == (status, b"")


@pytest.mark.parametrize(
    ("platform", "file", "status"), [("win32", None, 141), ("win32", "a?", 2), ("linux", None, 2)]
)
def test_windows_may_call_a_closed_pipe_an_invalid_argument(
    run, monkeypatch, platform, file, status
):
    def say(_):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr(output, "say", say)
    assert bool(run("patterns", status).stderr) == (status == 2)


@pytest.mark.parametrize(("form", "shown"), [("csv", "漢1 é"), ("table", "\\u6f221, é")])
def test_data_is_utf_8_and_text_suits_the_terminal(tmp_path, form, shown):
    bf.CardSet([bf.BingoCard.MY_WINNER] * 2, ["漢1", "é"]).write(tmp_path / "cards.json")
    command = [*COMMAND, "audit", tmp_path / "cards.json", "--format", form]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    out = subprocess.run(command, env=env, capture_output=True).stdout
    assert shown.encode("utf-8" if form == "csv" else "cp1252") in out


def test_a_plot_needs_no_back_end_of_a_notebook(tmp_path):
    env = os.environ | {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    command = [*COMMAND, "odds", "--cards", "5", "--plot", tmp_path / "odds.png"]
    subprocess.run(command, env=env, check=True, capture_output=True)
    assert (tmp_path / "odds.png").read_bytes().startswith(b"\x89PNG")
