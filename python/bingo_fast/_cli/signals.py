"""Requests to stop: Ctrl-C, `kill`, and a terminal that closes."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from .._base.boot import exit_at_once

# On Windows, Ctrl-Break and a window that closes both come as SIGBREAK.
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_STOPS = [stop for stop in signal.Signals if stop.name in _NAMES]


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Each acts as Ctrl-C, so that checkpoints are saved and temporary files are removed."""
    received: list[int] = []

    def interrupt(number: int, _: object) -> None:
        received.append(number)
        # `timeout` and shells send theirs twice, which must not cut the cleaning short.
        if len(received) == 1 or number == signal.SIGINT:
            raise KeyboardInterrupt

    # One that is ignored, as under `nohup`, stays so.
    heeded = [stop for stop in _STOPS if signal.getsignal(stop) is not signal.SIG_IGN]
    try:
        for stop in heeded:
            signal.signal(stop, interrupt)
        yield
    finally:
        for stop in heeded:
            signal.signal(stop, exit_at_once)
        if received:
            sys.exit(128 + received[0])
