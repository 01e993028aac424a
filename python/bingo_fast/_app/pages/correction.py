"""The dialog that corrects any call of the game."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from .. import moves
from ..table import Table
from .desk import Desk
from .widgets import box, button, choice, heading


class Correction:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        with ui.dialog() as self._dialog:
            self._card = ui.card()
        desk.watch(self._follow)

    def _follow(self, before: Table | None) -> None:
        """Left open, it would speak of other calls."""
        table = self._desk.table
        if before and not (table.is_at(before) and table.play.balls == before.play.balls):
            self._dialog.close()

    def open(self, ball: int) -> None:
        """At the call of this ball."""
        table = self._seen = self._desk.table
        called = table.play.balls
        calls = {at: f"Call {at + 1}: {table.name_of(it)}" for at, it in enumerate(called)}
        others = {it: table.name_of(it) for it in range(1, table.kind.never) if it not in called}
        with self._card.clear(), box("stack"):
            heading("Correct a call", 2)
            self._call = choice("The call", calls, called.index(ball))
            button("Remove it", partial(self._do, moves.drop_call))
            self._other = choice("A ball that is not on the board", others, None, with_input=True)
            with box("line"):
                for text, move in (
                    ("Put it in its place", moves.change_call),
                    ("Put it before", moves.insert_call),
                ):
                    made = button(text, partial(self._do_with_the_other, move))
                    made.bind_enabled_from(self._other, "value", bool)
            button("Leave it as it is", self._dialog.close, "flat")
        self._dialog.open()

    def _do(self, move: Callable[..., None]) -> None:
        self._desk.do(partial(move, at=self._call.value), self._seen)

    def _do_with_the_other(self, move: Callable[..., None]) -> None:
        self._do(partial(move, ball=self._other.value))
