"""The fields of a form that edits a programme's tables in place, and keeps keys that it lacks."""

from collections.abc import Awaitable, Callable
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

from nicegui import ui

import bingo_fast as bf

from ..._base.text import capitalised
from ..._errors import Place, reworded
from .. import typed
from ..tables import Tables, check_size, put
from . import form_keys as keys
from .widgets import Typing, box, button, entry, sentence, telling_faults


class Field(NamedTuple):
    place: Place
    """As an error gives it, but for the name of the pack or game."""
    element: ui.input | ui.select


class Fields:
    def __init__(self, lay_out: Callable[[], None], on_edit: Callable[[], Awaitable[None]]) -> None:
        self._box, self._lay_out, self._on_edit = box("stack"), lay_out, on_edit
        self._opened = set[Place]()

    def show(self, tables: Tables) -> None:
        self.tables = tables
        self._fields, self._typings = list[Field](), list[Typing]()
        with self._box.clear():
            self._lay_out()

    def has_typing_mistakes(self) -> bool:
        return any(typing.has_mistake for typing in self._typings)

    def mark(self, error: Exception | None) -> str:
        """Shows an error at the field that it names, and gives a sentence that says where."""
        for field in self._fields:
            field.element.error = None
        if not (isinstance(error, bf.BingoError) and error.place):
            return sentence(error) if error else ""
        for place, element in self._fields:
            if place == error.place._replace(name=None):
                element.error = capitalised(error.cause)
                _bring_out(element)
                return sentence(reworded(error, place=error.place._replace(key=element.label)))
        return sentence(error)

    def more(self, place: Place, text: str, *, is_open: bool = False) -> ui.expansion:
        """One that was opened stays so when the form is laid out again."""

        def note() -> None:
            (self._opened.add if made.value else self._opened.discard)(place)

        made = ui.expansion(text, value=is_open or place in self._opened, on_value_change=note)
        return made

    def entries(self, place: Place, table: Tables, *shown: keys.Key) -> None:
        for key in shown:
            where = Place(key=key.name).within(place)
            self.entry(where, key, table.get(key.name), partial(put, table, key.name))

    def entry(self, place: Place, key: keys.Key, value: object, put: Callable[[Any], None]) -> None:
        element = entry(key.label, value)
        element.props["placeholder"] = key.default or ""
        self.watch(Field(place, element), partial(self._value_of, key), put)

    def _value_of(self, key: keys.Key, text: str) -> Any:
        """None leaves the key out. The first sign that is typed becomes the currency."""
        if not text and key.default is None:
            raise bf.BingoError("fill this in")
        if not (text and key.is_money):
            return key.read(text) if text else None
        number, sign = typed.without_sign(text, self.tables.get("currency"))
        value = key.read(number)
        for place, element in self._fields if sign and "currency" not in self.tables else ():
            if place == Place(key="currency"):
                element.value = self.tables["currency"] = sign
        return value

    def watch(self, field: Field, read: Callable[[str], Any], put: Callable[[Any], None]) -> None:
        async def change() -> None:
            typing.give(put)
            await self._edited()

        assert isinstance(field.element, ui.input)
        self._fields.append(field)
        self._typings.append(typing := Typing(field.element, read))
        field.element.on_value_change(change)

    def choice(
        self, place: Place, table: Tables, key: str, element: ui.select, *, lays_out: bool = False
    ) -> None:
        async def change() -> None:
            put(table, key, None if element.value == [] else element.value)
            await self._edited(lays_out=lays_out)

        self._fields.append(Field(place._replace(key=key), element))
        element.on_value_change(change)

    def action(self, text: str, change: Callable[[], object]) -> None:
        button(text, partial(self.act, change), "flat dense")

    async def act(self, change: Callable[[], object]) -> None:
        """For a change after which the form has other fields."""
        before = deepcopy(self.tables)
        with self._box, telling_faults():
            change()
            try:
                check_size(self.tables)
            except bf.BingoError:
                self.tables.update(before)
                raise
        await self._edited(lays_out=True)

    async def _edited(self, *, lays_out: bool = False) -> None:
        with self._box:  # The field that was changed may be about to go.
            if lays_out:
                self.show(self.tables)
            await self._on_edit()


def _bring_out(element: ui.element) -> None:
    """A rare choice shows only once it is needed."""
    element.set_visibility(True)
    for holder in element.ancestors():
        if isinstance(holder, ui.expansion):
            holder.open()
