"""The page that deals and prints cards."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import events, ui

import bingo_fast as bf

from ..._errors import ListInDoubt, PartsInDoubt
from .. import dealing, limits, typed
from ..dealing import WORDS, Order
from ..store import Store
from .list_question import ask_about_encoding, ask_about_separator, ask_about_table
from .table import Table
from .widgets import (
    FAULTS,
    GAMES,
    TYPING,
    Worker,
    box,
    button,
    capitalised,
    choice,
    confirmed,
    download,
    entry,
    first_answer,
    heading,
    html,
    sentence,
    telling_faults,
    upload_button,
    value_in,
)

_GRIDS = {None: "To suit the list"} | {it: it for it in ("3x3", "4x4", "5x5", "5x5 free")}
_CARDS_ON_A_PAGE = {None: "6", 1: "1", 2: "2", 4: "4", 9: "9"}
_TICKETS_ON_A_PAGE = {None: "One strip of 6", 2: "Two strips", 3: "3 tickets"}
_PATTERNS = {"line": "A line", "blackout": "A full card"}
_NOT_IN_A_PDF = "A PDF cannot show these letters. Download the HTML, and print that from a browser."
_UNASKED = {"header": None, "columns": None, "separator": None, "encoding": None}


class CardsPage:
    @classmethod
    async def open(cls, store: Store) -> None:
        await first_answer(cls(store)._update())

    def __init__(self, store: Store) -> None:
        self._store, self._order = store, store.load(Order) or Order()
        self._saved = self._order
        self._cards: bf.CardSet | None = None
        heading("Make cards to print", 1)
        with box("sides"):
            self._form = box("panel stack")
            with box("panel stack"):
                self._worker = Worker()
                self._problem = ui.label().classes("problem").props("role=alert")
                self._question = box("question stack")
                self._about, self._card = ui.label().props("aria-live=polite"), html("card")
                with box("line"):
                    self._buttons = [
                        button("Download PDF", partial(self._download, "pdf"), "unelevated"),
                        button("Download HTML", partial(self._download, "html")),
                        button("Call this set", self._call),
                    ]
                self._printer = Worker()
                ui.label("Keep the file: the Call page can take the cards from it.").classes(
                    "quiet"
                )
        self._lay_out()

    def _lay_out(self) -> None:
        order = self._order
        self._counts: dict[str, ui.input] = {}
        with self._form.clear():
            games = {WORDS: "Words"} | GAMES
            choice(
                "Game", games, order.game, on_change=lambda event: self._change_game(event.value)
            )
            if order.game == WORDS:
                self._lay_out_list()
            self._count("count", "Tickets (6 in a strip)" if order.game == "90" else "Cards")
            entry("Title", order.title).on_value_change(self._setter("title"))
            with ui.expansion("Books, paper and more"), box("stack"):
                self._count("games", "Games in a book")
                sizes = _TICKETS_ON_A_PAGE if order.game == "90" else _CARDS_ON_A_PAGE
                self._choice("per_page", "On a page", sizes)
                self._choice("paper", "Paper", {"a4": "A4", "letter": "Letter"})
                if order.game == WORDS:
                    self._choice("grid", "Grid", _GRIDS)
                    self._choice("pattern", "What wins", _PATTERNS)
                last_page = ui.checkbox("A last page for the caller", value=order.caller_sheet)
                last_page.on_value_change(self._setter("caller_sheet"))
                button("Deal other cards", self._deal_again)

    def _lay_out_list(self) -> None:
        order = self._order
        if order.upload:
            ui.label(f"The list is from {order.upload[0]}.")
            button("Paste a list instead", lambda: self._change_list(None))
        else:
            words = ui.textarea("Words, one on each line", value=order.pasted)
            words.props(f"outlined stack-label rows=8 maxlength={limits.LIST.size // 8}")
            words.on_value_change(self._setter("pasted", _UNASKED))
            has_clues = ui.checkbox("A comma parts each word from its clue", value=order.has_clues)
            has_clues.on_value_change(self._setter("has_clues", _UNASKED))
        upload_button("Upload a list", limits.LIST, lambda *upload: self._change_list(upload))

    def _count(self, key: str, label: str) -> None:
        self._counts[key] = entry(label, getattr(self._order, key)).on_value_change(self._update)

    def _choice(self, key: str, label: str, options: dict[Any, str]) -> None:
        """A select shows nothing for None, so its values are the texts."""
        keys = {text: value for value, text in options.items()}
        field = choice(label, [*keys], options[getattr(self._order, key)])
        field.on_value_change(lambda event: self._change({key: keys[event.value]}))

    def _setter(
        self, key: str, also: dict[str, Any] | None = None
    ) -> Callable[[events.ValueChangeEventArguments[Any]], Any]:
        return lambda event: self._change({key: event.value} | (also or {}))

    async def _change(self, changes: dict[str, Any], *, lays_out: bool = False) -> None:
        self._order = self._order.model_copy(update=changes)
        with self._form:  # The field that was changed may be about to go.
            if lays_out:
                self._lay_out()
            await self._update()

    async def _change_game(self, game: str) -> None:
        await self._change({"game": game, "per_page": None, "pattern": "line"}, lays_out=True)

    async def _change_list(self, upload: tuple[str, bytes] | None) -> None:
        await self._change({"upload": upload} | _UNASKED, lays_out=True)

    async def _deal_again(self) -> None:
        question = "Deal other cards? To call any that you have printed, you will need their file."
        if await confirmed(question, "Deal others", "Keep these"):
            await self._change({"salt": secrets.token_hex()})

    async def _update(self) -> None:
        counts = {key: value_in(field, typed.count) for key, field in self._counts.items()}
        self._worker.stop()
        self._offer(None)
        self._card.classes("stale")
        if None in counts.values():
            return self._show(None, "Mend the marked field.")
        order = self._order = self._order.model_copy(update=counts)
        if order != self._saved:
            with telling_faults():
                self._store.save(order)
                self._saved = order
        if all(getattr(order, answer) is None for answer in _UNASKED):
            self._question.clear()
        try:
            preview, _ = await self._worker.run(dealing.preview, order, pause=TYPING)
        except ListInDoubt as doubt:
            is_new = order.header is None
            self._show(None, "" if is_new else sentence(doubt))
            return self._ask(ask_about_table, doubt.rows) if is_new else None
        except PartsInDoubt as doubt:
            self._show(None, "")
            return self._ask(ask_about_separator, doubt.separators)
        except FAULTS as error:
            self._show(None, sentence(error))
            is_unread = isinstance(error, bf.BingoError) and error.option == "encoding"
            return self._ask(ask_about_encoding) if is_unread else None
        return self._show(preview, "")

    def _ask(self, question: Callable[..., None], *details: Any) -> None:
        with self._question.clear():
            question(self._change, *details)

    def _show(self, preview: dealing.Preview | None, problem: str) -> None:
        self._problem.text = problem
        self._about.text, self._card.content = (
            (preview.about, preview.card) if preview else ("", "")
        )
        self._card.classes(remove="stale")
        self._offer(preview.cards if preview else None)

    def _offer(self, cards: bf.CardSet | None) -> None:
        self._cards = cards
        for each in self._buttons:
            each.set_enabled(cards is not None)

    async def _download(self, kind: str) -> None:
        with telling_faults():
            self._store.save(self._order)
            name = f"cards-{self._cards.code if self._cards else ''}.{kind}"
            try:
                content, warnings = await self._printer.run(dealing.sheet, self._order, name)
            except bf.BingoError as error:
                if error.option not in ("font", "path"):
                    raise
                self._problem.text = _NOT_IN_A_PDF
                return
            download(content, self._order.title, kind)
            self._problem.text = " ".join(map(capitalised, warnings))

    async def _call(self) -> None:
        with telling_faults():
            self._store.save(self._order)
            if self._cards and await Table(self._store).take(self._cards.variant, self._cards):
                ui.navigate.to("/call")
