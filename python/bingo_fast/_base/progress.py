"""A progress bar on standard error, for terminals and notebooks."""

import sys
import threading
import time
from contextlib import suppress
from typing import Any

_QUIET_SECONDS = 1.0
_FORMAT = "{remaining} left |{bar:24}| {percentage:3.0f}%  {n:,} {unit}"


def _is_watched() -> bool:
    in_notebook = type(sys.stderr).__module__.startswith(("ipykernel", "google.colab"))
    return in_notebook or (sys.stderr is not None and sys.stderr.isatty())


class Progress:
    """Shown always, never, or (for None) once a run that someone can see has become long."""

    def __init__(self, total: int, wanted: bool | None, unit: str) -> None:
        self.total, self._wanted, self._unit = total, wanted, unit
        self._start = time.monotonic()
        self._bar: Any = None

    def show(self, done: int) -> None:
        if self._wanted is None and time.monotonic() - self._start > _QUIET_SECONDS:
            self._wanted = _is_watched()
        if self._wanted and sys.stderr is not None:
            with suppress(OSError):  # A terminal that has gone must not end a long run.
                if self._bar is None:
                    self._bar = self._new_bar(done)
                self._bar.total = self.total  # An estimate may find that it needs more.
                self._bar.update(done - self._bar.n)

    def _new_bar(self, done: int) -> Any:
        from tqdm import tqdm  # It takes longer to import than all of this package.

        class Bar(tqdm):  # type: ignore[type-arg]
            monitor_interval = 0  # Its thread would outlive the run, and endanger a fork.

        Bar.set_lock(threading.RLock())  # Its own would fix how the program starts processes.
        return Bar(total=self.total, initial=done, unit=self._unit, bar_format=_FORMAT, miniters=1)

    def close(self) -> None:
        if self._bar is not None:
            with suppress(OSError):
                self._bar.close()
