"""The part of the calling page that takes the cards, those that were sold, and the prizes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

import bingo_fast as bf

from ..._base.variant import variant_of
from .. import dealing, limits, typed
from ..game import Game, Prize
from ..store import sold_of
from .table import Table
from .widgets import (
    GAMES,
    Typing,
    Worker,
    box,
    button,
    choice,
    download,
    entry,
    heading,
    pattern_choice,
    sentence,
    telling_faults,
    upload_button,
)

_LINES = ["top line", "middle line", "bottom line"]
_USUAL_PRIZES = {
    "British prizes": ["line", "two lines", "full house"],
    "Tambola prizes": ["early five", *_LINES, "full house", "full house"],
}
_KINDS = {"": "As the file shows"} | GAMES | {"75-no-free": "75-ball with no free centre"}


class Setup:
    def __init__(self, table: Table) -> None:
        self._table, self._shown = table, object()
        with box("panel stack"):
            heading("Set up", 2)
            self._by_hand = ui.switch("We draw from a real cage", on_change=self._set_by_hand)
            ui.label("Use a cage for any game with money.").classes("quiet")
            self._about = ui.label()
            with box("line"):
                upload_button("Upload cards", limits.UPLOAD, self._upload)
                self._save = button("Download the cards", self._download, "flat")
            self._worker, self._question = Worker(), box("question stack")
            with ui.expansion("Game, sold cards and prizes"):
                self._form = box("stack")

    def show(self, game: Game, cards: bf.CardSet | None) -> None:
        self._by_hand.value, self._cards = game.by_hand, cards
        self._save.set_visibility(cards is not None)
        self._about.text = f"{variant_of(game.variant).title}, with no cards."
        if cards:
            sold = f"{len(sold_of(cards, game.sold)):,}" if game.sold else "all"
            kind = variant_of(game.variant).cards(len(cards))
            self._about.text = f"{kind}, set {cards.code}: {sold} sold."
        if self._shown != (shown := _in_the_form(game)):
            self._shown = shown
            with self._form.clear():
                self._lay_out(game, cards)

    def _lay_out(self, game: Game, cards: bf.CardSet | None) -> None:
        games = {"": "These cards"} | GAMES if cards else GAMES
        field = choice("Game", games, "" if cards else game.variant)
        field.on_value_change(lambda event: self._change_game(event.value))
        if not cards:
            return
        sold = entry("Cards that were sold", game.sold).props('placeholder="All, or 1-720, 801"')
        self._keep(sold, str, partial(_set_sold, cards))
        for at, prize in enumerate(game.prizes):
            with box("line"):
                pattern = pattern_choice(f"Prize {at + 1}", game.variant, prize.pattern)
                pattern.classes("grow").on_value_change(partial(self._set_pattern, at))
                amount = entry(f"Amount {at + 1}", prize.amount or None).classes("narrow")
                self._keep(amount, _money, partial(_set_amount, at))
                remove = button("Remove", partial(self._remove, at), "flat dense")
                remove.set_enabled(len(game.prizes) > 1)
        with box("line"):
            button("Add a prize", self._add, "flat").set_enabled(len(game.prizes) < limits.PRIZES)
            for name, patterns in _USUAL_PRIZES.items() if game.variant == "90" else ():
                button(name, partial(self._replace, patterns), "flat")
        unit = entry("Round shares up to", game.round_up_to)
        self._keep(unit, _money, lambda game, it: setattr(game, "round_up_to", it or None))

    def _keep(
        self, field: ui.input, read: Callable[[str], Any], put: Callable[[Game, Any], None]
    ) -> None:
        """The form stays as it is, since its field is being typed in."""

        typing = Typing(field, read)

        def change() -> None:
            with self._table.changing() as game:
                typing.give(partial(put, game))
                self._shown = _in_the_form(game)

        field.on_value_change(change)

    def _set_by_hand(self) -> None:
        if self._table.game().by_hand != self._by_hand.value:
            with self._table.changing() as game:
                game.by_hand = bool(self._by_hand.value)

    def _set_pattern(self, at: int, event: Any) -> None:
        self._shown = object()  # A choice that is refused must not stay in the form.
        with self._table.changing() as game:
            bf.Pattern.parse(event.value, variant=game.variant)
            _check_open(game.prizes[at : at + 1])
            game.prizes[at].pattern = event.value
        self.show(self._table.game(), self._cards)

    def _add(self) -> None:
        with self._table.changing() as game:
            game.prizes.append(Prize(pattern="full house"))

    def _remove(self, at: int) -> None:
        with self._table.changing() as game:
            _check_open(game.prizes[at : at + 1])
            del game.prizes[at]

    def _replace(self, patterns: list[str]) -> None:
        with self._table.changing() as game:
            _check_open(game.prizes)
            game.prizes = [Prize(pattern=pattern) for pattern in patterns]

    async def _change_game(self, variant: str) -> None:
        with self._form, telling_faults():
            if variant and not await self._table.take(variant, None):
                self._shown = object()
                self.show(self._table.game(), self._cards)

    async def _upload(self, name: str, content: bytes, variant: str = "") -> None:
        self._question.clear()
        with self._question, telling_faults():
            try:
                cards, notes = await self._worker.run(dealing.uploaded, name, content, variant)
            except bf.BingoError as error:
                ui.label(sentence(error)).classes("problem")
                if error.option == "variant":
                    again = choice("Which game are these cards for?", _KINDS, variant)
                    again.on_value_change(lambda event: self._upload(name, content, event.value))
                return
            if await self._table.take(cards.variant, cards):
                for note in notes:
                    ui.label(note)

    async def _download(self) -> None:
        with telling_faults():
            content, _ = await self._worker.run(dealing.as_file, self._cards)
            download(content, "cards", "csv")


def _in_the_form(game: Game) -> object:
    prizes = [(prize.pattern, prize.amount) for prize in game.prizes]
    return game.variant, game.cards, game.sold, game.round_up_to, prizes


def _set_sold(cards: bf.CardSet, game: Game, text: str) -> None:
    sold = set(sold_of(cards, text).ids)
    if left_out := [it for prize in game.prizes for it in prize.winners if it not in sold]:
        raise bf.BingoError(f"this leaves out {left_out[0]}, which has won a prize")
    game.sold = text


def _money(text: str) -> float:
    return bf.split_prize(typed.amount(text or "0"), 1)  # It refuses what is no amount.


def _set_amount(at: int, game: Game, amount: float) -> None:
    game.prizes[at].amount = amount


def _check_open(prizes: list[Prize]) -> None:
    if any(prize.winners for prize in prizes):
        raise bf.BingoError("this would drop a prize that has been awarded; take it back first")
