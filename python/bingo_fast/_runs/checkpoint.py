"""The file from which a run resumes: whose it is, and when it is saved."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .._base.checks import FilePath
from .._base.disk import name_of
from .._errors import Place, warn
from .._results.simulation import Simulation, record_of
from .._results.tally import Setup

_SAVE_SECONDS = 2.0
# The file of a huge set is slow to write: saves are at least this many times that apart.
_SAVE_SPACING = 10


class Checkpoint:
    """Without a path, it holds nothing and saves nothing."""

    def __init__(self, path: FilePath | None) -> None:
        self._path = None if path is None else name_of(path)
        self._saved: Simulation | None = None
        self._save_at = 0.0
        self._has_written = self._is_failing = False
        self._lock_failure: OSError | None = None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other runs out. The system frees the lock when this process ends, however it does.

        Each save replaces the checkpoint, so the lock is on a file beside it.
        """
        folder, name = os.path.split(os.path.realpath(self._path)) if self._path else ("", "")
        # filelock would make a missing folder.
        if self._path is None or not os.path.isdir(folder):
            yield
            return
        import filelock

        # Where flock is missing, a marker file would outlive a killed run, and lock it for good.
        lock = filelock.FileLock(os.path.join(folder, f".{name}.lock"), fallback_to_soft=False)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise Place(self._path).error(
                "this is the checkpoint of a run that is going on"
            ) from None
        except OSError as failure:  # A finished run in a read-only folder must still open.
            self._lock_failure = failure
        try:
            yield
        finally:
            if lock.is_locked:
                # Safe only while it is held: filelock rejects a lock on a file that has gone.
                # Windows refuses, and there filelock removes it.
                with suppress(OSError):
                    os.remove(lock.lock_file)
                lock.release()

    def resume(self, setup: Setup, games: range, *, any_seed: bool) -> Simulation | None:
        """The first of these games, if the file holds any."""
        if self._path is None:
            return None
        try:
            saved = Simulation.load(self._path)
        except FileNotFoundError:
            return None
        record = record_of(saved)
        cause = record.setup.difference(setup._replace(seed=saved.seed) if any_seed else setup)
        if saved.first_game != games.start or saved.games > len(games):
            cause = cause or f"it holds {record.span}"
        if record.kept:
            cause = cause or "it holds kept games"
        if cause:
            raise Place(self._path).error(f"this is the checkpoint of another run: {cause}")
        self._saved = saved
        return saved

    def save_if_due(self, done: Simulation) -> None:
        """A failure may pass, as when another program has the file open on Windows."""
        if self._path is None or time.monotonic() < self._save_at:
            return
        failure = self._save(done)
        if failure and not self._has_written and not _is_writable(self._path):
            self._path = None  # The error says it all: there is no last save to warn about.
            raise failure
        if failure and not self._is_failing:
            warn(f"{self._not_saved(failure)}; the run goes on, and will try again")
        self._is_failing = failure is not None

    def save_last(self, done: Simulation | None) -> None:
        """A failure must not take the place of the result, or of what cut the run short."""
        if failure := self._save(done):
            games = self._saved.games if self._saved else 0
            warn(f"{self._not_saved(failure)}; it holds {games:,} of the games played")

    def _not_saved(self, failure: OSError) -> str:
        return f"the checkpoint {self._path} was not saved ({failure.strerror or failure})"

    def _save(self, done: Simulation | None) -> OSError | None:
        if self._path is None or done is None or done is self._saved:
            return None
        start = time.monotonic()
        try:
            done.save(self._path)
        except OSError as failure:
            return failure
        finally:
            self._save_at = start + max(_SAVE_SECONDS, _SAVE_SPACING * (time.monotonic() - start))
        if self._lock_failure and not self._has_written:
            cause = self._lock_failure.strerror
            warn(f"{self._path} cannot be locked ({cause}); see that no other run uses it")
        self._saved, self._has_written = done, True
        return None


def _is_writable(path: str) -> bool:
    """If not, waiting will not help."""
    target = os.path.realpath(path)
    folder = os.path.dirname(target)
    may_replace = os.access(target, os.W_OK) or not os.path.exists(target)
    is_a_name = bool(os.path.basename(path)) and os.path.isdir(folder)
    return is_a_name and may_replace and os.access(folder, os.W_OK)
