"""Ctrl-C for one process.

On Windows a real one goes to all that share the console, and so to pytest too. The system hands it
over by calling the signal's handler on a new thread, so here a thread does that.
"""

import os
import runpy
import signal
import sys
import threading
import time
from pathlib import Path

_NOTE = "ctrl-c"


def _press():
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        os.kill(os.getpid(), signal.SIGINT)


def press_soon():
    """In this process. It can come only while the GIL is free."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, _press).start()


def command(folder):
    """`bingo-fast`, in a process that `press_in` can reach."""
    return [sys.executable, __file__, Path(folder, _NOTE)]


def press_in(process):
    if sys.platform == "win32":
        process.args[2].touch()
    else:
        process.send_signal(signal.SIGINT)


def _watch(note):
    while not note.exists():
        time.sleep(0.05)
    note.unlink()
    _press()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job ignores it.
    threading.Thread(target=_watch, args=[Path(sys.argv.pop(1))], daemon=True).start()
    runpy.run_module("bingo_fast", run_name="__main__", alter_sys=True)
