"""Calls that come by themselves: the timer, and the voice."""

import json
from pathlib import Path
from time import monotonic

from nicegui import events, ui

from .. import typed
from ..table import HIDDEN, Table
from .desk import Desk
from .widgets import box, button, choice, entry, script, telling_faults, value_in

_FASTEST, _SLOWEST = 2, 600
_TICK = 0.2
_SILENT = "None"

_timing: dict[Path, "Timer"] = {}
"""For each folder, the one tab whose timer runs. Any of its tabs can stop that."""


class Timer:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._due = desk, 0.0
        with box("line") as self._all:
            self._button = button("Start the timer", self._switch)
            self._seconds = entry("Seconds", desk.table.night.seconds).classes("tiny")
        self._seconds.on_value_change(self._set_seconds)
        ui.timer(_TICK, self._tick)
        ui.context.client.on_disconnect(self._leave)
        desk.watch(self._follow)

    def stop(self) -> None:
        _timing.pop(self._desk.store.folder, None)

    def _leave(self) -> None:
        """Nobody could stop it from a tab that has gone."""
        if _timing.get(self._desk.store.folder) is self:
            self.stop()

    def _switch(self) -> None:
        """It does what its button says, even if the timer has just stopped by itself."""
        if self._button.text == "Stop the timer":
            self.stop()
        elif not self._seconds.error and _has_balls_left(self._desk.table):
            _timing[self._desk.store.folder], self._due = self, 0.0
        self._tick()

    def _set_seconds(self) -> None:
        if seconds := value_in(self._seconds, lambda it: typed.count(it, _SLOWEST, _FASTEST)):
            with telling_faults(), self._desk.editing() as night:
                night.seconds = seconds

    def _tick(self) -> None:
        if self._is_mine() and monotonic() >= self._due:
            self._desk.look()  # Which may stop it.
            if self._is_mine() and not self._desk.do(lambda _, night: night.draw()):
                self.stop()
        is_running = self._desk.store.folder in _timing
        self._button.text = "Stop the timer" if is_running else "Start the timer"

    def _is_mine(self) -> bool:
        return _timing.get(self._desk.store.folder) is self

    def _follow(self, before: Table | None) -> None:
        """Anything but a new call stops it, and so does the last."""
        table = self._desk.table
        self._all.set_visibility(not table.night.by_hand)
        if before and len(table.play.calls) > len(before.play.calls):
            self._due = monotonic() + table.night.seconds
        goes_on = before and table.is_at(before) and _only_adds(table, before)
        if self._is_mine() and not (goes_on and _has_balls_left(table)):
            self.stop()


def _has_balls_left(table: Table) -> bool:
    return len(table.play.calls) < table.kind.balls


def _only_adds(table: Table, before: Table) -> bool:
    is_longer = table.play.balls[: len(before.play.calls)] == before.play.balls
    return is_longer and table.play.awards == before.play.awards and not table.night.by_hand


class Voice:
    """It says what the room sees, in this tab alone."""

    def __init__(self, desk: Desk) -> None:
        script("voice.js")
        self._desk, self._voice = desk, choice("Voice", [_SILENT], _SILENT)
        self._lack = ui.label("This browser has no voice on the device.").classes("quiet")
        ui.on("voices", self._offer)
        ui.context.client.on_connect(self._ask)
        desk.watch(self._speak)

    def _ask(self) -> None:
        ui.run_javascript("tellVoices()")

    def _offer(self, event: events.GenericEventArguments) -> None:
        names = [_SILENT, *map(str, event.args["names"])]
        self._voice.set_options(
            names, value=self._voice.value if self._voice.value in names else _SILENT
        )
        self._lack.set_visibility(len(names) == 1)

    def _speak(self, before: Table | None) -> None:
        table = self._desk.table
        if (
            not (before and table.is_at(before) and table.play.calls)
            or self._voice.value == _SILENT
        ):
            return
        said = table.said(table.play.calls[-1])
        is_new = table.play.balls[:-1] == before.play.balls
        is_answer = table.play.balls == before.play.balls and said != before.said(
            before.play.calls[-1]
        )
        if (is_new or is_answer) and said != HIDDEN:
            text = said if table.words else said.replace("-", " ")
            ui.run_javascript(f"speak({json.dumps(text)}, {json.dumps(self._voice.value)})")
