"""The page that sets up a night: its cards, those that were sold, and its games."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

from nicegui import ui

import bingo_fast as bf

from ..._errors import Place
from .. import nights, starts, typed
from ..budget import Budget
from ..night import Night, Sold
from ..store import Store
from ..table import Table
from ..tables import Tables, pack_names
from . import form_keys as keys
from .desk import Desk
from .fields import Fields
from .games import Games
from .night_list import NightList
from .widgets import (
    FAULTS,
    Typing,
    box,
    button,
    choice,
    confirmed,
    entry,
    heading,
    problem,
    tell,
    telling_faults,
)

_UNITS = {"cards": "Tickets, by their numbers", "strips": "Strips: 1 is tickets 1 to 6"}


class NightPage:
    @classmethod
    async def open(cls, store: Store) -> None:
        cls(await Desk.open(store))

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._in_games: object = None
        self._in_counts: object = None
        """What each of the two forms was laid out from."""
        with box("line head"):
            heading("Set up the night", 1).classes("grow")
            button("Call this night", self._call, "unelevated")
        self._problem = problem().classes("stuck")
        with box("sides"):
            with box("stack aside"):
                with box("panel stack"):
                    heading("Cards", 2)
                    self._about, self._counts = ui.label(), box("stack")
                NightList(desk)
            with box("stack"):
                self._starts = box("line starts")
                self._fields = Fields(self._lay_out_games, self._save_games)
        desk.watch(self._show)

    def _call(self) -> None:
        with telling_faults():
            if self._problem.text or any(typing.has_mistake for typing in self._typings):
                raise bf.BingoError("mend the marked field first, since it is not saved")
            ui.navigate.to("/call")

    def _show(self, _before: Table | None) -> None:
        """A form that has this tab's own change stays as it is, since it is being typed in."""
        table = self._desk.table
        self._about.text = table.problem or f"{table.about_cards()}."
        if self._in_games != _in_games(table, table.night.programme):
            self._in_games, self._problem.text = _in_games(table, table.night.programme), ""
            self._fields.show(deepcopy(table.night.programme))
            with self._starts.clear():
                self._lay_out_starts(table)
        if self._in_counts != _in_counts(table, table.night):
            self._in_counts, self._typings = _in_counts(table, table.night), list[Typing]()
            with self._counts.clear():
                self._lay_out_sold(table)
                self._lay_out_counts(table)

    def _lay_out_sold(self, table: Table) -> None:
        if not table.cards:
            ui.link("Make or upload cards", "/cards")
            return
        sold, is_ticket = table.night.sold, table.kind.is_ticket
        unit = choice("Sold as", _UNITS, sold.unit)
        unit.set_visibility(is_ticket)
        field = entry("Cards that were sold", sold.text).props('placeholder="All, or 1-20, 25"')

        def put(night: Night, text: str) -> None:
            night.sold = Sold(text=text, unit=unit.value)

        unit.on_value_change(self._keep(field, str, put))

    def _lay_out_counts(self, table: Table) -> None:
        """Only what some prize depends on."""
        night = table.night
        if table.referee.needs_players:
            field = entry("Players tonight", night.players)
            self._keep(field, _or_none(typed.count), _put_players)
        for pack in ([*pack_names(night.programme), ""][at] for at in table.referee.needs_sales):
            field = entry(f"Money taken for {pack or 'the cards'}", night.sales.get(pack))
            self._keep(field, _or_none(self._money), partial(_put_sales, pack))
        if table.programme.hot_ball:
            names = {ball: table.name_of(ball) for ball in range(1, table.kind.never)}
            balls = {0: "Not drawn yet"} | names
            hot = choice("Tonight's hot ball", balls, night.hot_ball or 0, with_input=True)
            hot.on_value_change(lambda: self._choose_hot_ball(hot))

    def _choose_hot_ball(self, field: ui.select) -> None:
        if not self._desk.do(partial(_put_hot_ball, field.value or None)):
            field.value = self._desk.table.night.hot_ball or 0

    def _money(self, text: str) -> float:
        return typed.amount(typed.without_sign(text, self._desk.table.programme.currency)[0])

    def _keep(
        self, field: ui.input, read: Callable[[str], Any], put: Callable[[Night, Any], None]
    ) -> Callable[[], None]:
        self._typings.append(typing := Typing(field, read))

        def save(value: Any) -> None:
            with self._desk.editing() as night:
                put(night, value)
            self._in_counts = _in_counts(self._desk.table, night)

        def change() -> None:
            typing.give(save)
            self._desk.look()

        field.on_value_change(change)
        return change

    def _lay_out_games(self) -> None:
        fields, table = self._fields, self._desk.table
        with box("panel fields"):
            fields.entries(Place(), fields.tables, keys.NAME, keys.CURRENCY, *keys.SPLIT)
        if table.game:
            played = f"Games 1 to {table.game} are" if table.game > 1 else "Game 1 is"
            ui.label(f"{played} over, and in the record.").classes("quiet")
        if table.play.awards:
            caution = "If you change a prize that has been awarded, the record gives both amounts."
            ui.label(caution).classes("question")
        Games(fields, is_budget=False, played=table.game, awarded=_awarded(table))

    async def _save_games(self) -> None:
        """Only what is whole is saved, since the game may be going on."""
        fields, tables = self._fields, self._fields.tables
        try:
            with self._desk.editing() as night:
                if fields.tables is not tables:
                    raise bf.BingoError("another window has changed the night; this is it now")
                night.programme = starts.without_idle_packs(tables)
        except FAULTS as error:
            if fields.tables is tables:
                self._problem.text = f"Not saved. {fields.mark(error)}"
            else:
                tell(error)
            return
        self._in_games = _in_games(self._desk.table, night.programme)
        has_mistakes = fields.has_typing_mistakes()
        self._problem.text = "The marked field is not saved." if has_mistakes else fields.mark(None)
        self._desk.look()

    def _lay_out_starts(self, table: Table) -> None:
        ui.label("Start from")
        for name, games in starts.presets(table.kind.name, table.set).items():
            button(name, partial(self._start_from, {"game": games}), "outline dense")
        button("The budget", self._start_from_the_budget, "outline dense")

    async def _start_from_the_budget(self) -> None:
        table = self._desk.table
        with telling_faults():
            variant = table.kind.name if table.night.set_id else None
            budget = Budget.saved_in(self._desk.store).programme
            await self._start_from(starts.from_budget(budget, variant))

    async def _start_from(self, tables: Tables) -> None:
        table = self._desk.table
        programme = starts.with_games(table.night.programme, tables)
        with ui.context.client.content, telling_faults():
            if table.night.has_begun or table.game:
                question = "This night has begun, and is kept. Start another with the same cards?"
                if await confirmed(question, "Start a new night", "Go on with this one"):
                    night = nights.again(table.night)
                    night.programme, night.sold = programme, table.night.sold
                    nights.go_to(self._desk.store, night)
                    self._desk.look()
                return
            question = "Replace this night's games and their prizes?"
            loses_nothing = starts.is_preset(table.night.programme, table.set)
            if loses_nothing or await confirmed(question, "Replace them", "Keep them"):
                self._desk.do(partial(_replace, table, programme), table)


def _replace(seen: Table, programme: Tables, table: Table, night: Night) -> None:
    if table.night.programme != seen.night.programme:
        raise bf.BingoError("another window has changed the games; look again")
    night.programme, night.hot_ball = programme, None


def _awarded(table: Table) -> int | None:
    """The stages of the present game up to the last that has been awarded, if it has begun."""
    return max(table.play.awards, default=-1) + 1 if table.play.calls else None


def _in_games(table: Table, programme: Tables) -> object:
    return table.night.id, table.night.set_id, table.game, _awarded(table), deepcopy(programme)


def _in_counts(table: Table, night: Night) -> object:
    needs = table.referee.needs_players, table.referee.needs_sales, bool(table.programme.hot_ball)
    counts = night.sold, night.players, dict(night.sales), night.hot_ball
    return night.id, night.set_id, table.kind, needs, counts


def _or_none(read: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: read(text) if text else None


def _put_hot_ball(ball: int | None, _: Table, night: Night) -> None:
    night.hot_ball = ball


def _put_players(night: Night, players: int | None) -> None:
    night.players = players


def _put_sales(pack: str, night: Night, amount: float | None) -> None:
    night.sales.pop(pack, None)
    night.sales |= {} if amount is None else {pack: amount}
