"""The nights that are kept, and the ways to begin another."""

from functools import partial

from nicegui import ui

from ..._base.text import counted
from ..._base.variant import variant_of
from .. import nights, record, sets, starts
from ..night import Night
from ..table import Table
from .desk import Desk
from .starting import take_to_a_night
from .widgets import GAMES, box, button, choice, confirmed, heading, telling_faults


class NightList:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._store = desk, desk.store
        with box("panel stack others"):
            heading("Another night", 2)
            self._ways = box("stack")
            self._list = box("shelf")
        desk.watch(self._follow)

    def _follow(self, before: Table | None) -> None:
        if not (before and before.is_at(self._desk.table)):
            self._show()

    def _show(self) -> None:
        self._sets = {it.id: it for it in sets.newest_first(self._store) if it.fixed}
        with self._ways.clear():
            button("New night like this one", self._again)
            options = {key: f"{it.name}: {it.about}" for key, it in self._sets.items()}
            options |= {
                variant: f"{name}, with cards from elsewhere" for variant, name in GAMES.items()
            }
            choice(
                "Or with other cards",
                options,
                None,
                on_change=lambda event: self._take(event.value),
            )
        with self._list.clear():
            for night in nights.newest_first(self._store):
                if night.id != self._desk.table.night.id:
                    self._lay_out(night)

    def _lay_out(self, night: Night) -> None:
        kept = self._sets.get(night.set_id or "")
        name = str(
            night.programme.get("name") or (kept.name if kept else variant_of(night.variant).title)
        )
        games = counted(sum(bool(play.calls) for play in night.plays), "game")
        with box("line"):
            with box("grow"):
                ui.label(name).classes("strong").props("dir=auto")
                ui.label(
                    f"{record.day(night.began)}, {night.began:%H:%M} \xb7 {games} played"
                ).classes("quiet")
            with box("acts"):
                button("Open", partial(self._open, night.id), "flat dense")
                button("Remove", partial(self._remove, night, name), "flat dense")

    def _go_to(self, night: Night | None) -> None:
        with ui.context.client.content, telling_faults():
            if night:
                nights.go_to(self._store, night)
            self._desk.look()
            self._show()

    def _again(self) -> None:
        self._go_to(nights.again(self._desk.table.night))

    def _open(self, night_id: str) -> None:
        self._go_to(self._store.load(Night, night_id))

    async def _take(self, key: str) -> None:
        with ui.context.client.content, telling_faults():
            if kept := self._sets.get(key):
                await take_to_a_night(self._store, kept)
            self._go_to(None if kept else Night(programme=starts.plain(key)))

    async def _remove(self, night: Night, name: str) -> None:
        question = (
            f'Remove the night "{name}" of {record.day(night.began)}? Its record will be gone.'
        )
        with ui.context.client.content, telling_faults():
            if await confirmed(question, "Remove it", "Keep it"):
                nights.remove(self._store, night)
                self._show()
