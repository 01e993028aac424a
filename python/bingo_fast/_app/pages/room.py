"""The page for the projector. It has no control, and nothing that the host has not revealed."""

from nicegui import ui

from ..._base.text import capitalised
from ..pictures import pictures
from ..store import Store
from ..table import HIDDEN, Prize, Table
from . import display
from .desk import Desk
from .widgets import box, heading, html, script

_SHAPES = 3
"""Those that are drawn of a pattern, if it is the only one in play."""


class RoomPage:
    @classmethod
    async def open(cls, store: Store) -> None:
        cls(await Desk.open(store))

    def __init__(self, desk: Desk) -> None:
        script("fit.js")
        heading("The room's screen", 1).classes("unseen")
        self._desk, self._screen = desk, box("screen")
        desk.watch(self._show)

    def _show(self, _before: Table | None) -> None:
        table = self._desk.table
        with self._screen.clear():
            with box("top"):
                display.game_banner(table)
                if table.programme.hot_ball and (hot := table.night.hot_ball):
                    ui.label(f"Hot ball: {table.name_of(hot)}").classes("hot")
                first = table.programme.games[table.game].pre_called
                if len(table.play.calls) < first:
                    ui.label(f"Claims from call {first}").classes("hot")
                ui.label(display.count_of(table)).classes("count").props("aria-live=polite")
            with box("focus fit"), box("centred"):
                _focus(table)
            with box("all fit words" if table.words else "all"):
                _board(table)
            with box("stakes fit"), box("row"):
                prizes = table.prizes()
                shapes = _SHAPES if sum(prize.is_in_play for _, prize in prizes) == 1 else 1
                for name, prize in prizes:
                    _prize(table, name, prize, shapes)


def _focus(table: Table) -> None:
    if winner := table.play.on_show:
        claims = zip(table.prizes(), table.referee.check(winner), strict=True)
        won = {name: claim.shape for (name, _), claim in claims if claim.standing == "has"}
        who = capitalised(table.named((winner,)))
        ui.label(f"{who} wins").classes("winner").props("dir=auto")
        ui.label(", ".join(won))
        display.card_face(
            table, winner, table.shown(), {it for shape in won.values() for it in shape}
        )
    elif table.play.calls:
        display.last_call(table)
        if not table.words:
            display.earlier_calls(table)
    else:
        ui.label(table.title).classes("last word").props("dir=auto")


def _board(table: Table) -> None:
    """Of words, it has only those that have been called and shown, and then the open clues."""
    shown = table.shown()

    def cell_of(ball: int) -> ui.element:
        return (
            box("latest" if ball == table.play.calls[-1].ball else "called")
            if ball in shown
            else box()
        )

    with display.board(table, cell_of, shown):
        for call in table.play.calls[:-1]:
            if table.is_hidden(call) and table.said(call) != HIDDEN:
                ui.label(table.said(call)).classes("cell").props("dir=auto")


def _prize(table: Table, name: str, prize: Prize, shapes: int) -> None:
    with box("stake playing" if prize.is_in_play else "stake"):
        html("picture", pictures(prize.pattern, shapes if prize.is_in_play else 1))
        with box():
            ui.label(name).classes("strong")
            ui.label(table.worth(prize)).props("dir=auto")
            if prize.winners:
                ui.label(f"Won by {table.named(prize.winners)}").classes("small")
            elif prize.is_in_play and len(prize.pattern.shapes) > shapes:
                ui.label(f"Such as {'these' if shapes > 1 else 'this'}").classes("small")
