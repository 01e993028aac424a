"""The sets that are kept, and the upload that adds one."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import PurePath

from nicegui import run, ui

import bingo_fast as bf

from ..._base.text import counted
from .. import dealing, limits, nights, record, sets
from ..sets import Set
from ..store import Store
from .starting import take_to_a_night
from .widgets import (
    GAMES,
    box,
    button,
    choice,
    confirmed,
    heading,
    sentence,
    telling_faults,
    upload_button,
)
from .worker import Worker

_KINDS = {"": "As the file shows"} | GAMES | {"75-no-free": "75-ball with no free centre"}


class SetList:
    def __init__(self, store: Store, open_set: Callable[[Set | None], Awaitable[None]]) -> None:
        """`open_set` shows a set in the form or, given None, a new one."""
        self._store, self._open_set, self._open_id = store, open_set, ""
        with box("panel stack"):
            with box("line"):
                heading("Your sets", 2).classes("grow")
                button("New set", partial(open_set, None))
                upload_button("Upload cards", limits.UPLOAD, self._upload)
            self._worker, self._question = Worker(), box("question stack")
            self._list = box("shelf")

    def show(self, open_id: str) -> None:
        self._open_id = open_id
        with self._list.clear():
            for kept in sets.newest_first(self._store):
                self._lay_out(kept)

    def _lay_out(self, kept: Set) -> None:
        with box("line open" if kept.id == self._open_id else "line"):
            with box("grow"):
                ui.label(kept.name).classes("strong").props("dir=auto")
                ui.label(f"{record.day(kept.changed)}: {kept.about}").classes("quiet")
            with box("acts"):
                if kept.fixed:
                    button("Call", partial(self.call, kept), "flat dense")
                button("Open", partial(self._open, kept.id), "flat dense")
                button("Remove", partial(self._remove, kept), "flat dense")

    async def _open(self, set_id: str) -> None:
        with ui.context.client.content, telling_faults():
            await self._open_set(self._store.load(Set, set_id))

    async def call(self, kept: Set) -> None:
        with ui.context.client.content, telling_faults():
            if await take_to_a_night(self._store, kept):
                ui.navigate.to("/call")

    async def _remove(self, kept: Set) -> None:
        with ui.context.client.content, telling_faults():
            kept = self._store.load(Set, kept.id) or kept  # The list may be old.
            played = nights.played_with(self._store, kept)
            also = f", and the record of {counted(len(played), 'night')}" if played else ""
            loss = " To call what you printed, you will need its file." if kept.fixed else ""
            question = f'Remove "{kept.name}" ({kept.about}){also}?{loss}'
            if await confirmed(question, "Remove it", "Keep it"):
                nights.remove_with_set(self._store, kept, played)
                if kept.id == self._open_id:
                    await self._open_set(next(iter(sets.newest_first(self._store)), None))
                self.show(self._open_id)

    async def _upload(self, name: str, content: bytes, variant: str = "") -> None:
        self._question.clear()
        with self._question, telling_faults():
            try:
                cards, _ = await self._worker.run(dealing.uploaded, name, content, variant)
            except bf.BingoError as error:
                ui.label(sentence(error)).classes("problem")
                if error.option == "variant":
                    again = choice("Which game are these cards for?", _KINDS, variant)
                    again.on_value_change(lambda event: self._upload(name, content, event.value))
                return
            kept = await run.io_bound(sets.keep_upload, self._store, PurePath(name).stem, cards)
            await self._open_set(kept)
