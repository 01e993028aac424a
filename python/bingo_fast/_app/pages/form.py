"""A programme as a form. It edits the file's tables in place, so keys that it lacks are kept."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from nicegui import ui

import bingo_fast as bf

from ..._errors import Place
from .. import limits, typed
from ..budget import Budget
from . import form_keys as keys
from .widgets import (
    GAMES,
    Typing,
    box,
    button,
    capitalised,
    choice,
    entry,
    heading,
    pattern_choice,
    sentence,
)

Tables = dict[str, Any]


class Field(NamedTuple):
    place: Place
    """As an error gives it, but for the name of the pack or game."""
    element: ui.input | ui.select


class Form:
    def __init__(self, on_edit: Callable[[], Awaitable[None]]) -> None:
        self._box, self._on_edit = box("stack"), on_edit

    def show(self, budget: Budget) -> None:
        self._budget, self._night = budget, budget.programme
        self._fields, self._typings = list[Field](), list[Typing]()
        with self._box.clear():
            self._lay_out_night()
            self._lay_out_packs()
            self._pack_choices: list[tuple[Tables, ui.select]] = []
            for number, game in enumerate(self._night["game"], 1):
                self._lay_out_game(Place(game=number), game)
            game = {"stages": [{"pattern": "line", "prize": 10}]}
            self._action("Add a game", partial(self._add_stage, self._night["game"], game))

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
                element.set_visibility(True)  # A rare choice shows only once it is needed.
                return sentence(error.but(place=error.place._replace(key=element.label)))
        return sentence(error)

    def _lay_out_night(self) -> None:
        night = self._night
        with box("panel stack"):
            with box("fields"):
                self._entries(Place(), night, keys.NAME)
                variant = str(night.get("variant", "75"))
                game = choice("Game", {variant: variant} | GAMES, variant)
                self._choice(Place(), night, "variant", game, lays_out=True)
                self._entries(Place(), night, keys.PLAYERS)
                nights = entry("Nights", self._budget.nights)
                self._watch(Field(Place(key="nights"), nights), typed.count, self._set_nights)
                self._entries(Place(), night, keys.COSTS, keys.CURRENCY)
                if not night.get("pack"):
                    self._entries(Place(), night, keys.PRICE)
            with ui.expansion("More costs, shares and timing"), box("fields"):
                self._entries(Place(), night, *keys.MORE)
            _say_what_is_kept(night)

    def _lay_out_packs(self) -> None:
        with box("panel stack"):
            heading("What players buy", 2)
            for number, pack in enumerate(self._night.get("pack", []), 1):
                with box("fields item"):
                    name = Field(Place(pack=number, key="name"), entry("Pack", pack["name"]))
                    self._watch(name, partial(self._pack_name, pack), partial(self._rename, pack))
                    self._entries(Place(pack=number), pack, *keys.PACK)
                    self._action("Remove", partial(self._remove_pack, pack))
            self._action("Add a pack", self._add_pack)

    def _lay_out_game(self, place: Place, game: Tables) -> None:
        with box("panel stack"):
            heading(f"Game {place.game}", 2)
            with box("fields"):
                self._entries(place, game, *keys.GAME)
                if len(names := self._pack_names()) > 1:
                    packs = choice("Packs that play", names, self._packs_of(game), multiple=True)
                    self._choice(place, game, "pack", packs)
                    self._pack_choices.append((game, packs))
                order = choice("Prizes are played", keys.ORDER, game.get("together"))
                self._choice(place, game, "together", order)
                order.set_visibility(len(game["stages"]) > 2 or "together" in game)
            for number, stage in enumerate(game["stages"], 1):
                self._lay_out_stage(place._replace(stage=number), game, stage)
            with box("line"):
                stage = {"pattern": "full house", "prize": 10}
                self._action("Add a prize", partial(self._add_stage, game["stages"], stage))
                if len(self._night["game"]) > 1:
                    self._action("Remove the game", partial(_remove, self._night["game"], game))

    def _lay_out_stage(self, place: Place, game: Tables, stage: Tables) -> None:
        with box("fields item"):
            variant = str(self._night.get("variant", "75"))
            pattern = pattern_choice("Pattern", variant, stage["pattern"])
            self._choice(place, stage, "pattern", pattern)
            if isinstance(stage.get("prize"), dict):
                entry(keys.PRIZE.label, "In steps, as in your file").disable()
            else:
                self._entries(place, stage, keys.PRIZE)
            self._entries(place, stage, *keys.STAGE)
            who = choice("Won by", keys.WHO, stage.get("next_winner"))
            self._choice(place, stage, "next_winner", who)
            who.set_visibility("next_winner" in stage)
            given = stage.get("jackpot", [])
            for jackpot in given if isinstance(given, list) else [given]:
                self._entries(place._replace(key="jackpot"), jackpot, *keys.JACKPOT)
                _say_what_is_kept(jackpot)
            with box("line whole"):
                if given:
                    self._action("Remove the jackpot", partial(stage.pop, "jackpot"))
                else:
                    jackpot = {"amount": 500, "within": 50}
                    self._action("Add a jackpot", partial(stage.update, jackpot=jackpot))
                if len(game["stages"]) > 1:
                    self._action("Remove the prize", partial(_remove, game["stages"], stage))

    def _entries(self, place: Place, table: Tables, *shown: keys.Key) -> None:
        for key in (key for key in shown if key.name in table or not key.is_rare):
            element = entry(key.label, table.get(key.name))
            element.props["placeholder"] = key.default or ""
            put = partial(_put, table, key.name)
            self._watch(Field(Place(key=key.name).within(place), element), key.value_of, put)

    def _watch(self, field: Field, read: Callable[[str], Any], put: Callable[[Any], None]) -> None:
        async def change() -> None:
            typing.give(put)
            with self._box:
                await self._on_edit()

        assert isinstance(field.element, ui.input)
        self._fields.append(field)
        self._typings.append(typing := Typing(field.element, read))
        field.element.on_value_change(change)

    def _choice(
        self, place: Place, table: Tables, key: str, element: ui.select, *, lays_out: bool = False
    ) -> None:
        async def change() -> None:
            _put(table, key, None if element.value == [] else element.value)
            with self._box:
                if lays_out:
                    self.show(self._budget)
                await self._on_edit()

        self._fields.append(Field(place._replace(key=key), element))
        element.on_value_change(change)

    def _action(self, text: str, change: Callable[[], object]) -> None:
        async def act() -> None:
            change()
            with self._box:
                self.show(self._budget)
                await self._on_edit()

        button(text, act, "flat dense")

    def _set_nights(self, nights: int) -> None:
        self._budget.nights = nights

    def _add_stage(self, tables: list[Tables], table: Tables) -> None:
        if sum(len(game["stages"]) for game in self._night["game"]) >= limits.FORM_STAGES:
            ui.notify(f"The form takes at most {limits.FORM_STAGES} prizes.", type="negative")
        else:
            tables.append(table)

    def _pack_names(self) -> list[str]:
        return [pack["name"] for pack in self._night.get("pack", [])]

    def _packs_of(self, game: Tables) -> list[str]:
        named = game.get("pack", self._pack_names()[:1])
        return [named] if isinstance(named, str) else named

    def _pack_name(self, pack: Tables, name: str) -> str:
        if not name or (name != pack["name"] and name in self._pack_names()):
            raise bf.BingoError("each pack needs a name of its own")
        return name

    def _rename(self, pack: Tables, name: str) -> None:
        for game in (game for game in self._night["game"] if "pack" in game):
            game["pack"] = [name if it == pack["name"] else it for it in self._packs_of(game)]
        pack["name"] = name
        for game, element in self._pack_choices:
            element.set_options(self._pack_names(), value=self._packs_of(game))

    def _add_pack(self) -> None:
        """The first takes the place of the price of a card."""
        names = self._pack_names()
        name = next(it for at in range(1, len(names) + 2) if (it := f"Pack {at}") not in names)
        pack = {"name": name, "price": self._night.pop("price", 1), "cards": 0 if names else 1}
        self._night.setdefault("pack", []).append(pack)

    def _remove_pack(self, pack: Tables) -> None:
        for game in (game for game in self._night["game"] if "pack" in game):
            _put(game, "pack", [it for it in self._packs_of(game) if it != pack["name"]] or None)
        _remove(self._night["pack"], pack)
        if not self._night["pack"]:
            self._night["price"] = pack.get("price", 0)


def _say_what_is_kept(table: Tables) -> None:
    if kept := [words for key, words in keys.KEPT.items() if key in table]:
        ui.label(f"Also from your file: {'; '.join(kept)}.").classes("quiet whole")


def _put(table: Tables, key: str, value: object) -> None:
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value


def _remove(tables: list[Tables], table: Tables) -> None:
    """That very one, of any that are equal."""
    tables[:] = [each for each in tables if each is not table]
