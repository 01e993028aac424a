"""The file from which a run resumes: whose it is, and when it is saved."""

import time

from .._checks import FilePath
from .._errors import BingoError
from .._results.simulation import Simulation
from .._results.tally import Setup

_SAVE_SECONDS = 2.0
# The file of a huge set is slow to write: saves are at least this many times that apart.
_SAVE_SPACING = 10


class Checkpoint:
    """Without a path, it holds nothing and saves nothing."""

    def __init__(self, path: FilePath | None) -> None:
        self._path = path
        self._saved: Simulation | None = None
        self._save_at = 0.0

    def resume(self, setup: Setup, games: range, *, any_seed: bool) -> Simulation | None:
        """The first of these games, if the file holds any."""
        if self._path is None:
            return None
        try:
            saved = Simulation.load(self._path)
        except FileNotFoundError:
            return None
        cause = saved._setup.difference(setup._replace(seed=saved.seed) if any_seed else setup)
        if saved.first_game != games.start or saved.games > len(games):
            cause = cause or f"it holds {saved._range()}"
        if saved._kept:
            cause = cause or "it holds kept games"
        if cause:
            raise BingoError(f"{self._path} is the checkpoint of another run: {cause}")
        self._saved = saved
        return saved

    def save_if_due(self, done: Simulation) -> None:
        if time.monotonic() >= self._save_at:
            self.save(done)

    def save(self, done: Simulation | None) -> None:
        if self._path is None or done is None or done is self._saved:
            return
        start = time.monotonic()
        done.save(self._path)
        self._saved = done
        self._save_at = start + max(_SAVE_SECONDS, _SAVE_SPACING * (time.monotonic() - start))
