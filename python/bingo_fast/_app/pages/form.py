"""A budget as a form."""

from collections.abc import Awaitable, Callable
from functools import partial

import bingo_fast as bf

from ..._errors import Place
from .. import typed
from ..budget import Budget
from ..tables import Tables, pack_names, packs_of, put, remove
from . import form_keys as keys
from .fields import Field, Fields
from .games import Games
from .widgets import GAMES, box, choice, entry, heading


class Form:
    def __init__(self, on_edit: Callable[[], Awaitable[None]]) -> None:
        self.fields = Fields(self._lay_out, on_edit)

    def show(self, budget: Budget) -> None:
        self._budget, self._night = budget, budget.programme
        self.fields.show(self._night)

    def _lay_out(self) -> None:
        self._lay_out_night()
        self._lay_out_packs()
        self._games = Games(self.fields, is_budget=True)

    def _lay_out_night(self) -> None:
        fields, night = self.fields, self._night
        with box("panel stack"):
            with box("fields"):
                fields.entries(Place(), night, keys.NAME)
                variant = str(night.get("variant", "75"))
                game = choice("Game", {variant: variant} | GAMES, variant)
                fields.choice(Place(), night, "variant", game, lays_out=True)
                fields.entries(Place(), night, keys.PLAYERS)
                nights = entry("Nights", self._budget.nights)
                fields.watch(Field(Place(key="nights"), nights), typed.count, self._set_nights)
                fields.entries(Place(), night, keys.COSTS, keys.CURRENCY)
                if not night.get("pack"):
                    fields.entries(Place(), night, keys.PRICE)
            with fields.more(Place(), "More costs, shares and timing"), box("fields"):
                fields.entries(Place(), night, *keys.MORE)

    def _lay_out_packs(self) -> None:
        fields = self.fields
        with box("panel stack"):
            heading("What players buy", 2)
            for number, pack in enumerate(self._night.get("pack", []), 1):
                with box("fields item"):
                    name = Field(Place(pack=number, key="name"), entry("Pack", pack["name"]))
                    fields.watch(name, partial(self._pack_name, pack), partial(self._rename, pack))
                    fields.entries(Place(pack=number), pack, *keys.PACK)
                    fields.action("Remove", partial(self._remove_pack, pack))
            fields.action("Add a pack", self._add_pack)

    def _set_nights(self, nights: int) -> None:
        self._budget.nights = nights

    def _naming_packs(self) -> list[Tables]:
        """The games, and any hot ball, that name theirs."""
        tables = [*self._night["game"], self._night.get("hot_ball", {})]
        return [table for table in tables if "pack" in table]

    def _pack_name(self, pack: Tables, name: str) -> str:
        if not name or (name != pack["name"] and name in pack_names(self._night)):
            raise bf.BingoError("each pack needs a name of its own")
        return name

    def _rename(self, pack: Tables, name: str) -> None:
        for table in self._naming_packs():
            named = packs_of(table, self._night)
            table["pack"] = [name if it == pack["name"] else it for it in named]
        pack["name"] = name
        self._games.show_pack_names()

    def _add_pack(self) -> None:
        """The first takes the place of the price of a card."""
        names = pack_names(self._night)
        name = next(it for at in range(1, len(names) + 2) if (it := f"Pack {at}") not in names)
        pack = {"name": name, "price": self._night.pop("price", 1), "cards": 0 if names else 1}
        self._night.setdefault("pack", []).append(pack)

    def _remove_pack(self, pack: Tables) -> None:
        for table in self._naming_packs():
            others = [it for it in packs_of(table, self._night) if it != pack["name"]]
            put(table, "pack", others or None)
        remove(self._night["pack"], pack)
        if not self._night["pack"]:
            self._night["price"] = pack.get("price", 0)
