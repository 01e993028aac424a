"""The page that makes sets of cards, and prints them."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from nicegui import run, ui

import bingo_fast as bf

from ..._base.text import capitalised, counted, listed
from ..._errors import ListInDoubt, PartsInDoubt
from .. import printing, sets
from ..dealing import Deal, Origin
from ..lists import WordList
from ..sets import FILE, Printing, Set
from ..store import Store
from .list_question import ask_about_encoding, ask_about_separator, ask_about_table
from .order_form import OrderForm
from .paper import Paper
from .set_list import SetList
from .widgets import (
    FAULTS,
    box,
    button,
    choice,
    download,
    heading,
    problem,
    sentence,
    telling_faults,
)
from .worker import TYPING, Worker, first_answer

_NOT_IN_A_PDF = "A PDF cannot show these letters. Download the HTML, and print that from a browser."


class CardsPage:
    @classmethod
    async def open(cls, store: Store) -> None:
        asked_for = ui.context.client.request.query_params.get("set")
        kept = store.load(Set, asked_for) if asked_for else None
        await first_answer(cls(store)._open(kept or next(iter(sets.newest_first(store)), None)))

    def __init__(self, store: Store) -> None:
        self._store, self._updates = store, 0
        heading("Make cards to print", 1)
        self._list = SetList(store, self._open)
        with box("sides"):
            self._form = OrderForm(self._edited)
            with box("panel stack"):
                self._lay_out_outcome()

    def _lay_out_outcome(self) -> None:
        self._worker, self._printer = Worker(), Worker()
        self._problem, self._question = problem(), box("question stack")
        self._about, self._fate = ui.label().props("aria-live=polite"), box("stack fate")
        with box("line"):
            self._downloads = [
                button("Download PDF", partial(self._download, "pdf"), "unelevated"),
                button("Download HTML", partial(self._download, "html")),
            ]
            self._caller = button("Call this set", self._call)
        self._paper = Paper()

    async def _open(self, kept: Set | None) -> None:
        self._set, self._part = kept or Set(), slice(None)
        origin = sets.origin_of(self._store, self._set)
        self._form.show(self._set.order, origin.fixed.variant if origin and origin.fixed else None)
        self._question.clear()
        self._show_list()
        await self._update()

    def _show_list(self) -> None:
        self._list.show(self._set.id)
        ui.navigate.history.replace(f"/cards?set={self._set.id}")

    async def _edited(self) -> None:
        self._part = slice(None)
        try:
            self._set = sets.edit(self._store, self._set, self._form.order)
        except FAULTS as error:
            self._withdraw()
            return self._refuse(sentence(error))
        self._form.order = self._set.order
        await self._update()
        return self._show_list()

    def _withdraw(self) -> None:
        """What is shown, and any work on it, is for an order that is gone."""
        self._updates += 1
        self._worker.stop()
        self._offer(None)
        self._paper.fade()

    async def _update(self) -> None:
        self._withdraw()
        update = self._updates
        words = self._form.order.words
        if not words.has_answers:
            self._question.clear()
        if self._form.has_mistakes():
            return self._refuse("Mend the marked field.")
        try:
            kept = sets.origin_of(self._store, self._set)
            origin = await run.io_bound(_origin, self._store, kept) if kept else None
            if update != self._updates:
                return None
            job = self._form.order, origin, self._part
            preview, warnings = await self._worker.run(printing.preview, *job, pause=TYPING)
        except ListInDoubt as doubt:
            self._refuse("" if words.header is None else sentence(doubt))
            return self._ask(ask_about_table, doubt.rows) if words.header is None else None
        except PartsInDoubt as doubt:
            self._refuse("")
            return self._ask(ask_about_separator, doubt.separators)
        except FAULTS as error:
            self._refuse(sentence(error))
            is_unread = isinstance(error, bf.BingoError) and error.option == "encoding"
            return self._ask(ask_about_encoding) if is_unread else None
        return self._show(preview, kept, warnings)

    def _ask(self, question: Callable[..., None], *details: Any) -> None:
        async def answer(changes: dict[str, Any]) -> None:
            await self._form.change(words=self._form.order.words.model_copy(update=changes))

        with self._question.clear():
            question(answer, *details)

    def _refuse(self, reason: str) -> None:
        self._problem.text, self._about.text, self._form.as_text = reason, "", None
        self._paper.show(None, self._form.order)
        with self._fate.clear():
            self._offer_to_ask_again()

    def _show(self, preview: printing.Preview, origin: Set | None, warnings: list[str]) -> None:
        deal, self._origin = preview.deal, origin
        obstacles = [sentence(preview.obstacle)] if preview.obstacle else []
        self._problem.text = " ".join([*obstacles, *map(capitalised, warnings)])
        self._about.text = preview.about
        self._form.as_text = WordList.of(deal.cards.words or (), deal.cards.clues)
        self._paper.show(preview, self._form.order)
        with self._fate.clear():
            if origin:
                self._say_what_becomes_of(origin, deal)
            self._offer_to_ask_again()
        self._offer(None if deal.keeps_cards is None else deal, can_print=not preview.obstacle)

    def _say_what_becomes_of(self, origin: Set, deal: Deal) -> None:
        assert origin.fixed
        order, added = self._form.order, len(deal.cards) - origin.fixed.count
        if deal.mends:
            changes = listed([f'"{old}" to "{new}"' for old, new in deal.mends])
            ui.label(f"You changed {changes}.")
            answers = {True: "Mend the words, and keep the printed cards", False: "Make a new set"}
            field = ui.radio(answers, value=deal.keeps_cards).props('aria-label="Which cards"')
            field.on_value_change(lambda event: self._form.change(keeps_cards=event.value))
        if deal.keeps_cards is False:
            ui.label(f'This makes a new set. "{origin.name}" ({origin.about}) stays as it is.')
            if order.keeps_cards is False and not deal.mends:
                button(
                    "Keep the printed cards",
                    partial(self._form.change, keeps_cards=None),
                    "flat dense",
                )
            return
        if added:
            more = f"{counted(added, 'card')} will follow the {origin.fixed.count:,} that you have"
            ui.label(f"{more}, which stay the same. Each print shows a set code of its own.")
        self._offer_parts(origin, len(deal.cards))
        if order.game != FILE and not deal.mends:
            button(
                "Deal other cards, as a new set",
                partial(self._form.change, keeps_cards=False),
                "flat dense",
            )

    def _offer_parts(self, origin: Set, count: int) -> None:
        """Each batch of a set that has grown can be printed by itself."""
        assert origin.fixed
        ends = sorted({0, count, *(it.stop for it in origin.fixed.printings)})
        parts = {f"{start + 1:,} to {stop:,}": slice(start, stop) for start, stop in pairwise(ends)}
        if len(parts) > 1:
            parts = {"All": slice(None)} | parts
            chosen = next((name for name, part in parts.items() if part == self._part), "All")
            choice(
                "Cards to print",
                [*parts],
                chosen,
                on_change=lambda it: self._print_only(parts[it.value]),
            )

    async def _print_only(self, part: slice) -> None:
        self._part = part
        with ui.context.client.content:
            await self._update()

    def _offer_to_ask_again(self) -> None:
        order = self._form.order
        if order.game == sets.WORDS and order.words.has_answers:
            again = partial(self._form.change, words=order.words.unasked())
            button("Ask again how to read the list", again, "flat dense")

    def _offer(self, deal: Deal | None, *, can_print: bool = True) -> None:
        self._deal = deal
        self._caller.set_enabled(deal is not None)
        for each in self._downloads:
            each.set_enabled(deal is not None and can_print)

    async def _fix(self, draft: Set, deal: Deal, origin: Set | None) -> Set:
        kept = await run.io_bound(
            sets.fix,
            self._store,
            draft,
            deal.cards,
            deal.seed,
            origin if deal.keeps_cards else None,
        )
        assert kept
        if self._set is draft:  # Or else it has been edited since.
            self._set, self._form.order = kept, kept.order
        self._show_list()
        return kept

    async def _download(self, kind: str) -> None:
        if not (deal := self._deal):
            return
        draft, origin, part = self._set, self._origin, range(len(deal.cards))[self._part]
        cards, order = deal.cards[self._part], self._form.order
        with telling_faults():
            try:
                content, _ = await self._printer.run(printing.sheet, order, cards, kind)
            except bf.BingoError as error:
                if error.option not in ("font", "path"):
                    raise
                self._problem.text = _NOT_IN_A_PDF
                return
            kept = await self._fix(draft, deal, origin)
            sets.note_printing(
                self._store, kept, Printing(start=part.start, stop=part.stop, code=cards.code)
            )
            which = f" {part.start + 1}-{part.stop}" if len(part) < len(deal.cards) else ""
            download(content, order.title + which, kind)
            self._show_list()
            await self._update()

    async def _call(self) -> None:
        if deal := self._deal:
            with telling_faults():
                await self._list.call(await self._fix(self._set, deal, self._origin))
                await self._update()


def _origin(store: Store, kept: Set) -> Origin:
    assert kept.fixed
    return Origin(kept.order, store.cards(kept.fixed.cards), kept.fixed.seed)
