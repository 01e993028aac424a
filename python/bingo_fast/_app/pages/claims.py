"""The part of the calling page that checks a claim and awards the prizes."""

from functools import partial

from nicegui import run, ui

import bingo_fast as bf

from ..._base.text import listed
from ..._base.variant import variant_of
from ..._report.figures import money
from ..game import Game
from ..store import sold_of
from .table import Table
from .widgets import box, button, capitalised, choice, entry, heading, html, sentence


class Claims:
    def __init__(self, table: Table) -> None:
        self._table = table
        with box("panel stack"):
            heading("Check a claim", 2)
            self._none = ui.label("To check claims, upload the cards, or make them under Cards.")
            with box("line") as self._form:
                self._number = entry("Card number").classes("claim grow")
                self._prize = choice("Prize", {0: ""}, 0).classes("grow")
                button("Check", self._check, "unelevated")
            self._verdict = box("stack").props("aria-live=polite")
            self._prizes = box("prizes")
        self._number.on("keydown.enter", self._check)
        for field in (self._number, self._prize):
            field.on_value_change(self._verdict.clear)

    def show(self, game: Game, before: Game | None, cards: bf.CardSet | None) -> None:
        self._none.set_visibility(cards is None)
        self._form.set_visibility(cards is not None)
        if not before or _judged_by(before) != _judged_by(game):
            self._verdict.clear()
        names, chosen = _names(game), min(self._prize.value or 0, len(game.prizes) - 1)
        if (
            before
            and before.calls != game.calls
            and (game.prizes[chosen].winners or not game.calls)
        ):
            # Once the game goes on, nobody can tie for a prize that was given.
            left = [at for at, prize in enumerate(game.prizes) if not prize.winners]
            later = [at for at in left if at > chosen and game.calls]
            chosen = [*later, *left, chosen][0]
        self._prize.set_options(dict(enumerate(names)), value=chosen)
        with self._prizes.clear():
            for at, name in enumerate(names if cards else ()):
                with box("line"):
                    ui.label(name).classes("strong")
                    ui.label(_standing(game, at)).classes("grow")
                    if game.prizes[at].winners:
                        button("Take back", partial(self._take_back, at), "flat dense")

    async def _check(self) -> None:
        game, at = self._table.game(), self._prize.value
        if not (cards := self._table.cards(game)):
            return
        try:
            verdict = await run.io_bound(_verdict, game, cards, self._number.value.strip(), at)
        except bf.BingoError as error:
            with self._verdict.clear():
                ui.label(sentence(error)).classes("problem")
            return
        if verdict is None or _judged_by(game) != _judged_by(self._table.game()):
            return
        with self._verdict.clear():
            look = "no" if not verdict else "yes" if not verdict.late else "late"
            html(f"verdict {look}", verdict._repr_html_())
            if verdict and (reason := game.bar_to(game.prizes[at], verdict)):
                ui.label(reason).classes("strong")
            elif verdict:
                action = "Share" if game.prizes[at].winners else "Award"
                text = f"{action} the prize: {_names(game)[at]}"
                button(text, partial(self._award, at, verdict), "unelevated")

    def _award(self, at: int, verdict: bf.Verdict) -> None:
        with self._table.changing() as game:
            game.award(at, verdict)
            self._number.value = ""

    def _take_back(self, at: int) -> None:
        with self._table.changing() as game:
            game.prizes[at].winners.pop()


def _judged_by(game: Game) -> object:
    return game.cards, game.sold, game.calls, [(it.pattern, it.winners) for it in game.prizes]


def _verdict(game: Game, cards: bf.CardSet, number: str, at: int) -> bf.Verdict:
    if not number:
        raise bf.BingoError("type the number that is printed on the card.")
    card_id = cards.ids[cards.index_of(number)]
    sold = sold_of(cards, game.sold)
    if card_id not in sold.ids:
        raise bf.BingoError(f"{variant_of(game.variant).noun} {card_id} was not sold.")
    return sold.verify(card_id, game.calls, pattern=game.prizes[at].pattern)


def _names(game: Game) -> list[str]:
    """A pattern that comes again, as for a second house, has its count."""
    patterns = [prize.pattern for prize in game.prizes]
    counts = (patterns[: at + 1].count(pattern) for at, pattern in enumerate(patterns))
    starts = ({1: "", 2: "second ", 3: "third "}.get(count, f"{count}th ") for count in counts)
    return [capitalised(start + pattern) for start, pattern in zip(starts, patterns, strict=True)]


def _standing(game: Game, at: int) -> str:
    prize, noun = game.prizes[at], variant_of(game.variant).noun
    if not (count := len(prize.winners)):
        return f"{money(prize.amount)}, still open" if prize.amount else "still open"
    winners = f"{noun}{'s' if count > 1 else ''} {listed(prize.winners)} on call {prize.awarded_on}"
    if not prize.amount:
        return winners
    share = bf.split_prize(prize.amount, count, round_up_to=game.round_up_to)
    return f"{winners}: {money(share)}{' each' if count > 1 else ''}"
