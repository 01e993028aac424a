"""The part of the calling page that lists the game's prizes, and takes an award back."""

from functools import partial

from nicegui import ui

from .. import moves
from ..pictures import pictures
from ..table import Prize, Table
from .desk import Desk
from .widgets import box, button, heading, html


class Prizes:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        with box("panel stack prizes"):
            heading("Prizes", 2)
            self._list = box()
            self._ask = button("Show who could claim", self._show_unclaimed, "flat dense")
            self._unclaimed = box("stack")
        desk.watch(self._show)

    def _show(self, _before: Table | None) -> None:
        table = self._desk.table
        self._unclaimed.clear()
        self._ask.set_visibility(table.cards is not None)
        with self._list.clear():
            for stage, (name, prize) in enumerate(table.prizes()):
                with box("prize"):
                    html("picture", pictures(prize.pattern))
                    with box("grow"):
                        ui.label(name).classes("strong")
                        ui.label(standing_of(table, prize))
                        self._offer_to_take_back(table, stage, prize)

    def _offer_to_take_back(self, table: Table, stage: int, prize: Prize) -> None:
        for winner in prize.winners:
            move = partial(moves.take_back, stage=stage, card_id=winner)
            text = f"Take back from {winner}" if len(prize.winners) > 1 else "Take back"
            button(text, partial(self._desk.do, move, table), "flat dense")

    def _show_unclaimed(self) -> None:
        table = self._desk.table
        pairs = zip(table.prizes(), table.referee.unclaimed(), strict=True)
        lines = [f"{name}: {table.named(ids)}" for (name, _), ids in pairs if ids]
        with self._unclaimed.clear():
            for line in lines or ["Nobody could claim now."]:
                ui.label(line)


def standing_of(table: Table, prize: Prize) -> str:
    worth = table.worth(prize)
    if prize.amount is None:
        worth = "for its amount, give the sales or the players under Night"
    if prize.winners:
        won = f"{table.named(prize.winners)} on call {prize.call}"
        return f"{won}: {worth}" if worth else won
    state = "open" if prize.is_in_play else "to come"
    return f"{state}: {worth}" if worth else state
