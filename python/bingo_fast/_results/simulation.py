"""The result of a simulation."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, overload

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import FilePath, NDArray
from .._base.text import counted
from .._errors import BingoError
from .._pickles import Stored, kind_of, rebuilt
from . import intervals
from .report import Source
from .result import Result, Table, moments, read_only, widened
from .tally import Kept, Record, Setup, Tally

MAX_KEPT = 10**9
_INTERVALS = ("mean_calls", "mean_winners", "tie_probability", "cdf", "wins", "shares")


class Simulation(Result, Stored):
    """Estimates from a run of games. `simulate` and `Simulation.load` make them."""

    is_exact = False
    TABLES = (*Result.TABLES, "cards", "games")

    _labels: Sequence[str] | range | None
    """The ids of the cards. A saved run does not hold them."""

    _EXPORTED = (
        *Result._EXPORTED,
        *("games", "first_game", "seed", "counts", "wins", "shares", "game_calls", "game_winners"),
    )

    def __init__(self, record: Record, labels: Sequence[str] | range | None = None) -> None:
        super().__init__(record.setup.cards, record.setup.pattern)
        self._setup, self._first_game, self._tally, self._kept = record
        self._labels = labels

    @classmethod
    def _of(cls, setup: Any, first_game: int, tally: Any, kept: Any, labels: Any) -> Simulation:
        kept = Kept(*kept) if kept else None
        return cls(Record(Setup(*setup), first_game, Tally(*tally), kept), labels)

    def __reduce__(self) -> tuple[Any, ...]:
        parts = tuple(self._setup), self.first_game, tuple(self._tally), (*(self._kept or ()),)
        return rebuilt, (kind_of(self), *parts, self._labels)

    @property
    def games(self) -> int:
        """The number of games played."""
        return self._tally.games

    @property
    def first_game(self) -> int:
        """The seed's number for the first game."""
        return self._first_game

    @property
    def seed(self) -> int:
        """The seed that was given or picked."""
        return self._setup.seed

    @property
    def counts(self) -> NDArray[np.int64]:
        """The games that ended on each call, indexed by the call."""
        return read_only(self._tally.calls.view(np.int64))

    @property
    def pmf(self) -> NDArray[np.float64]:
        return read_only(self.counts / self.games)

    @property
    def cdf(self) -> NDArray[np.float64]:
        ended: NDArray[np.int64] = self.counts.cumsum()
        return read_only(ended / self.games)

    @property
    def winners_pmf(self) -> NDArray[np.float64]:
        return read_only(self._tally.winners / self.games)

    @property
    def mean_winners(self) -> float:
        return moments(self.winners_pmf)[0]

    @property
    def tie_probability(self) -> float:
        return int(self._tally.winners[2:].sum()) / self.games

    @property
    def wins(self) -> NDArray[np.int64] | None:
        """The games that each card of a `CardSet` won, ties included."""
        if self._setup.digest is None:
            return None
        return read_only(self._tally.credits.view(np.int64)[:, 0])

    @property
    def shares(self) -> NDArray[np.float64] | None:
        """The part of all the prizes that went to each card of a `CardSet`."""
        if self._setup.digest is None:
            return None
        _, low, high = self._tally.credits.T
        prizes: NDArray[np.float64] = high * 2.0**64 + low
        return read_only(prizes / float(_core.PRIZE * self.games))

    @cached_property
    def game_calls(self) -> NDArray[np.int64] | None:
        """The length of each game, if they were kept."""
        return widened(self._kept.calls) if self._kept else None

    @cached_property
    def game_winners(self) -> NDArray[np.int64] | None:
        """The number of winning cards in each game, if they were kept."""
        return widened(self._kept.winners) if self._kept else None

    @overload
    def interval(
        self, name: Literal["cdf", "wins", "shares"], level: float = 0.95
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...
    @overload
    def interval(
        self, name: Literal["mean_calls", "mean_winners", "tie_probability"], level: float = 0.95
    ) -> tuple[float, float]: ...
    @overload
    def interval(self, name: str, level: float = 0.95) -> tuple[Any, Any]: ...
    def interval(self, name: str, level: float = 0.95) -> tuple[Any, Any]:
        """The low and high ends of a confidence interval, in the units of the named attribute.

        That is `mean_calls`, `mean_winners`, `tie_probability` or, entry by entry, `cdf`, `wins` or
        `shares`.
        """
        intervals.check_name(name, _INTERVALS)
        z = intervals.deviate(level)
        if name == "mean_calls":
            return intervals.of_count(*moments(self.pmf), self.games, (1, len(self.pmf) - 1), z)
        if name == "mean_winners":
            return intervals.of_count(*moments(self.winners_pmf), self.games, (1, self.cards), z)
        if (value := getattr(self, name)) is None:
            raise BingoError(f"there are no {name} for each card when every game has new cards")
        scale = self.games if name == "wins" else 1
        low, high = intervals.of_share(value / scale, self.games, z)
        return low * scale, high * scale

    def _table(self, name: str) -> Table:
        if name == "cards":
            if (wins := self.wins) is None or (shares := self.shares) is None:
                raise BingoError("there is no table of cards when every game has new cards")
            ids = {"id": np.array([*map(str, self._labels)], object)} if self._labels else {}
            return {"card": np.arange(1, self.cards + 1), **ids, "wins": wins, "shares": shares}
        if name == "games":
            if (calls := self.game_calls) is None or (winners := self.game_winners) is None:
                raise BingoError("there is no table of games, since keep_games was not set")
            games = np.arange(self.first_game, self.first_game + self.games)
            return {"game": games, "calls": calls, "winners": winners}
        counts = self._tally.calls if name == "calls" else self._tally.winners
        return super()._table(name) | {"counts": counts.view(np.int64)}

    def _source(self) -> Source:
        games = record_of(self).span if self.first_game else counted(self.games, "game")
        return Source(f"Estimated from {games}", "new" if self.wins is None else "fixed", self.seed)

    def __add__(self, other: Simulation) -> Simulation:
        """Join two runs over adjoining games. Games stay kept if both runs kept them."""
        if not isinstance(other, Simulation):
            return NotImplemented
        if cause := self._setup.difference(other._setup):
            raise BingoError(f"these runs cannot be joined: {cause}")
        a, b = sorted((self, other), key=lambda run: run.first_game)
        if a.first_game + a.games != b.first_game:
            spans = f"{record_of(a).span}, and {record_of(b).span}"
            raise BingoError(f"these runs do not adjoin: {spans}")
        kept = None
        if a._kept and b._kept:
            check_kept(a.games + b.games)
            calls = np.concatenate([a._kept.calls, b._kept.calls])
            kept = Kept(calls, np.concatenate([a._kept.winners, b._kept.winners]))
        record = Record(a._setup, a.first_game, a._tally.merged(b._tally), kept)
        return Simulation(record, a._labels or b._labels)

    def save(self, path: FilePath) -> None:
        """Write the whole run to a JSON file that `load` reads."""
        from .saved import write_run

        write_run(path, record_of(self))

    @classmethod
    def load(cls, path: FilePath) -> Simulation:
        """Read a saved run or a checkpoint."""
        from .saved import read_run

        return cls(read_run(path))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Simulation):
            return NotImplemented
        mine, theirs = ([*run._tally, *(run._kept or ())] for run in (self, other))
        is_same_run = (self._setup, self.first_game) == (other._setup, other.first_game)
        return is_same_run and len(mine) == len(theirs) and all(map(np.array_equal, mine, theirs))

    def __hash__(self) -> int:
        return hash((self._setup, self.first_game, self.games))


def record_of(run: Simulation) -> Record:
    return Record(run._setup, run._first_game, run._tally, run._kept)


def check_kept(games: int) -> None:
    checks.bounded(games, "games", 1, MAX_KEPT, "10^9 kept games")
