"""A progress bar on standard error. One line that rewrites itself works in notebooks too."""

import sys
import time

_QUIET_SECONDS = 1.0
_WIDTH = 24


def _is_watched() -> bool:
    in_notebook = type(sys.stderr).__module__.startswith(("ipykernel", "google.colab"))
    return in_notebook or (sys.stderr is not None and sys.stderr.isatty())


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"


class Progress:
    """Shown always, never, or (for None) once a run that someone can see has become long."""

    def __init__(self, games: int, wanted: bool | None, unit: str = "games") -> None:
        self._games, self._wanted, self._unit = games, wanted, unit
        self._start: tuple[float, int] | None = None
        self._shown = 0

    def show(self, played: int) -> None:
        self._start = self._start or (time.monotonic(), played)
        seconds, new = time.monotonic() - self._start[0], played - self._start[1]
        if self._wanted is None and seconds > _QUIET_SECONDS:
            self._wanted = _is_watched()
        if not self._wanted or sys.stderr is None:
            return
        bar = "#" * (_WIDTH * played // self._games)
        line = f"[{bar:.<{_WIDTH}}] {100 * played // self._games:3}%  {played:,} {self._unit}"
        if new and played < self._games:
            line += f", {_duration(seconds * (self._games - played) / new)} left"
        self._write(f"\r{line:<{self._shown}}")
        self._shown = len(line)

    def close(self) -> None:
        if self._shown:
            self._write("\n")

    def _write(self, text: str) -> None:
        try:
            print(text, end="", file=sys.stderr, flush=True)
        except OSError:  # A terminal that has gone must not end a long run.
            self._wanted = False
