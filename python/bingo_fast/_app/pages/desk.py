"""One tab's view of the night. It follows what other tabs do, and makes its own changes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from nicegui import run, ui

import bingo_fast as bf

from .. import moves, nights
from ..night import Night
from ..store import Store
from ..table import Table
from .widgets import telling_faults

_LOOKS_EVERY = 0.25
"""Seconds."""


class Desk:
    @classmethod
    async def open(cls, store: Store) -> "Desk":
        await run.io_bound(nights.table, store)  # A large set is slow to read the first time.
        return cls(store)

    def __init__(self, store: Store) -> None:
        self.store, self.table = store, nights.table(store)
        self._watchers: list[Callable[[Table | None], None]] = []
        ui.timer(_LOOKS_EVERY, self.look)

    def watch(self, show: Callable[[Table | None], None]) -> None:
        """It is called now, and after each change with the table as it was before."""
        self._watchers.append(show)
        show(None)

    def look(self) -> None:
        before = self.table
        with suppress(OSError):  # The next change will tell of it.
            self.table = nights.table(self.store, before)
        for show in self._watchers if self.table is not before else ():
            show(before)

    @contextmanager
    def editing(self, seen: Table | None = None) -> Iterator[Night]:
        """A copy of the night, which is saved if it can be. Nothing may be awaited within it.

        It is refused if the night is at another game than this tab shows or, for a change that
        rests on a table that was `seen`, if the calls or the awards are no longer those.
        """
        shown = self.table
        self.look()
        if not self.table.is_at(seen or shown) or (seen and not _is_as(self.table, seen)):
            raise bf.BingoError("the game has moved on, so this was not done; look again")
        yield (night := self.table.night.model_copy(deep=True))
        moves.keep_first_shares(self.table, nights.table_of(self.store, night, self.table.set))
        self.store.save(night)

    def do(self, move: Callable[[Table, Night], object], seen: Table | None = None) -> bool:
        """Whether it was done."""
        with ui.context.client.content, telling_faults():  # What was pressed may be about to go.
            with self.editing(seen) as night:
                move(self.table, night)
            self.look()
            return True
        return False


def _is_as(table: Table, seen: Table) -> bool:
    def standing(it: Table) -> object:
        return it.play.balls, it.play.awards, it.programme.games[it.game], it.night.sold

    return standing(table) == standing(seen)
