"""The form that says which cards to make, and how to print them."""

from collections.abc import Awaitable, Callable
from typing import Any

from nicegui import events, ui

from .. import limits, typed
from ..lists import WordList
from ..sets import FILE, WORDS, Order
from .widgets import GAMES, box, button, choice, entry, upload_button, value_in

_GRIDS = {None: "To suit the list"} | {it: it for it in ("3x3", "4x4", "5x5", "5x5 free")}
_CARDS_ON_A_PAGE = {None: "6", 1: "1", 2: "2", 4: "4", 9: "9"}
_TICKETS_ON_A_PAGE = {None: "One strip of 6", 2: "Two strips", 3: "3 tickets"}
_PATTERNS = {"line": "A line", "blackout": "A full card"}


class OrderForm:
    def __init__(self, on_change: Callable[[], Awaitable[None]]) -> None:
        self._box, self._on_change = box("panel stack"), on_change
        self._is_more_open = False
        self.as_text: WordList | None = None
        """An uploaded list, once it has been read."""

    def show(self, order: Order, variant: str | None = None) -> None:
        """`variant` is that of cards which were uploaded."""
        self.order, self._counts = order, dict[str, ui.input]()
        self._is_ticket = "90" in (order.game, variant)
        with self._box.clear():
            self._lay_out(order)

    def has_mistakes(self) -> bool:
        return any(field.error for field in self._counts.values())

    def _lay_out(self, order: Order) -> None:
        entry("Title", order.title).props("maxlength=200").on_value_change(self._setter("title"))
        if order.game != FILE:
            games = {WORDS: "Words"} | GAMES
            choice(
                "Game", games, order.game, on_change=lambda event: self._change_game(event.value)
            )
            if order.game == WORDS:
                self._lay_out_list(order.words)
            self._count("count", "Tickets (6 in a strip)" if self._is_ticket else "Cards")
        more = ui.expansion("Books, paper and more", value=self._is_more_open)
        more.on_value_change(lambda: setattr(self, "_is_more_open", more.value))
        with more, box("stack"):
            self._count("games", "Games in a book")
            self._choice(
                "per_page", "On a page", _TICKETS_ON_A_PAGE if self._is_ticket else _CARDS_ON_A_PAGE
            )
            self._choice("paper", "Paper", {"a4": "A4", "letter": "Letter"})
            if order.game == WORDS:
                self._choice("grid", "Grid", _GRIDS)
                self._choice("pattern", "What wins", _PATTERNS)
            last_page = ui.checkbox("A last page for the caller", value=order.caller_sheet)
            last_page.on_value_change(self._setter("caller_sheet"))

    def _lay_out_list(self, words: WordList) -> None:
        if words.upload:
            ui.label(f"The list is from {words.upload[0]}.")
            button("Edit the list here", self._edit_here)
        else:
            field = ui.textarea("Words, one on each line", value=words.pasted)
            field.props(f"outlined stack-label rows=8 maxlength={limits.LIST.size // 8}")
            field.on_value_change(lambda: self.change(words=self.order.words.edited(field.value)))
        upload_button("Upload a list", limits.LIST, self._upload)

    async def _upload(self, name: str, content: bytes) -> None:
        await self.change(words=WordList(pasted="", upload=(name, content)), lays_out=True)

    async def _edit_here(self) -> None:
        await self.change(words=self.as_text or WordList(pasted=""), lays_out=True)

    def _count(self, key: str, label: str) -> None:
        async def change() -> None:
            count: Any = value_in(field, typed.count) or getattr(self.order, key)
            await self.change(**{key: count})

        field = self._counts[key] = entry(label, getattr(self.order, key)).on_value_change(change)

    def _choice(self, key: str, label: str, options: dict[Any, str]) -> None:
        """A select shows nothing for None, so its values are the texts."""
        keys = {text: value for value, text in options.items()}
        field = choice(label, [*keys], options.get(getattr(self.order, key)))
        field.on_value_change(lambda event: self.change(**{key: keys[event.value]}))

    def _setter(self, key: str) -> Callable[[events.ValueChangeEventArguments[Any]], Any]:
        return lambda event: self.change(**{key: event.value})

    async def _change_game(self, game: str) -> None:
        await self.change(game=game, per_page=None, pattern="line", lays_out=True)

    async def change(self, *, lays_out: bool = False, **changes: Any) -> None:
        """Other words take back a yes to keeping the cards, which was given for these."""
        if "words" in changes and self.order.keeps_cards:
            changes["keeps_cards"] = None
        self.order = self.order.model_copy(update=changes)
        with self._box:  # The field that was changed may be about to go.
            if lays_out:
                self.show(self.order)
            await self._on_change()
