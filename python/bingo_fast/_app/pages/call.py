"""The page that calls a game."""

from functools import partial
from importlib.resources import files

from nicegui import run, ui

import bingo_fast as bf

from ..._base.variant import variant_of
from ..game import Game
from ..store import Store
from .claims import Claims
from .setup import Setup
from .table import Table
from .widgets import FAULTS, box, button, download, heading, sentence

_LOOKS_EVERY = 0.5
"""Seconds, for what another tab has done."""
_LONG_TEXT = 24


class CallPage:
    @classmethod
    async def open(cls, store: Store) -> None:
        table = Table(store)
        await run.io_bound(_cards_or_fault, table, table.game())  # A large set is slow to read.
        cls(table)

    def __init__(self, table: Table) -> None:
        self._table, table.on_change = table, self._show
        self._game: Game | None = None
        self._cards: bf.CardSet | None = None
        ui.add_body_html(f"<script>{files(__package__).joinpath('keys.js').read_text()}</script>")
        heading("Call a game", 1).classes("unseen")
        self._problem = ui.label().classes("problem").props("role=alert")
        with box("stage"):
            with box("panel stack now"):
                with box("stack").props("aria-live=polite"):
                    self._count, self._last = ui.label().classes("count"), ui.label()
                self._earlier = box("earlier").props('role=list aria-label="The calls before"')
                self._next = button("Next ball", self._draw, "unelevated size=lg").classes("next")
                self._hint = ui.label().classes("quiet")
                with box("line"):
                    self._answer = button("Show the answer", self._show_answer, "flat")
                    self._undo = button("Undo", self._take_back, "flat")
                    button("New game", table.start_again, "flat")
                    self._log = button("Download the log", self._download, "flat")
            self._board = box("panel")
        with box("halves"):
            self._claims, self._setup = Claims(table), Setup(table)
        self._show()
        ui.timer(_LOOKS_EVERY, self._show)

    def _draw(self) -> None:
        with self._table.changing() as game:
            game.draw()

    def _tap(self, ball: int) -> None:
        with self._table.changing() as game:
            if game.by_hand:
                game.call(ball)

    def _take_back(self) -> None:
        with self._table.changing() as game:
            game.undo()

    def _show_answer(self) -> None:
        with self._table.changing() as game:
            game.answered = len(game.calls)

    def _download(self) -> None:
        words = self._cards.words if self._cards else None
        download(self._table.game().log(words), "calls", "csv")

    def _show(self) -> None:
        if (game := self._table.game()) == (before := self._game):
            return
        self._game = game
        self._cards, self._problem.text = _cards_or_fault(self._table, game)
        if not before or (before.variant, before.cards) != (game.variant, game.cards):
            self._lay_out_board(game)
        has_clue = bool(game.calls and self._clue(game.calls[-1]))
        hides = has_clue and not game.by_hand and game.answered != len(game.calls)
        self._show_calls(game, hides)
        marked = game.calls[:-1] if hides else game.calls
        for ball, cell in self._cells.items():
            cell.classes(replace="latest" if marked[-1:] == [ball] and not hides else "")
            cell.props(f"aria-pressed={'true' if ball in marked else 'false'}")
            cell.props(**{"remove" if game.by_hand else "add": "disabled"})
        self._answer.set_visibility(hides)
        self._next.set_visibility(not game.by_hand)
        self._next.set_enabled(len(game.calls) < len(self._cells))
        self._hint.text = (
            "Tap each ball on the board." if game.by_hand else "Or press the space bar."
        )
        for each in (self._undo, self._log):
            each.set_enabled(bool(game.calls))
        self._claims.show(game, before, self._cards)
        self._setup.show(game, self._cards)

    def _clue(self, ball: int) -> str:
        return self._cards.clues[ball - 1] if self._cards and self._cards.clues else ""

    def _name(self, game: Game, ball: int) -> str:
        return variant_of(game.variant).ball_name(ball, self._cards.words if self._cards else None)

    def _show_calls(self, game: Game, hides_answer: bool) -> None:
        self._count.text = f"Call {len(game.calls)}" if game.calls else "No ball called yet"
        last = ""
        if game.calls:
            clue, name = self._clue(game.calls[-1]), self._name(game, game.calls[-1])
            last = clue if hides_answer else f"{clue}\n{name}".strip()
        is_word = bool(self._cards and self._cards.words)
        size = "ball number" if last.isdecimal() else "ball"
        if is_word:
            size = "word long" if len(last) > _LONG_TEXT else "word"
        self._last.classes(replace=f"last {size}").props("dir=auto").set_text(last)
        with self._earlier.clear():
            for ball in reversed(game.calls[-6:-1]):
                ui.label(self._name(game, ball)).props("role=listitem dir=auto")

    def _lay_out_board(self, game: Game) -> None:
        """A row for each letter, or rows of ten, or words in the order of the alphabet."""
        kind, words = variant_of(game.variant), self._cards.words if self._cards else None
        runs, look = {"": [*range(1, kind.never)]}, "tens"
        if words:
            # In the list's order, they would give the answers away. Numbers go by their size.
            runs[""].sort(key=lambda ball: words[ball - 1].casefold().rjust(_digits(words, ball)))
            look = "words"
        elif kind.letters:
            runs, look = (
                dict(zip(kind.letters, map(list, kind.column_balls), strict=True)),
                "lettered",
            )
        self._cells: dict[int, ui.element] = {}
        across = 1 + kind.balls // len(runs)
        with self._board.clear(), box(f"board {look}").style(f"--across: {across}"):
            for letter, balls in runs.items():
                if letter:
                    ui.label(letter).classes("letter")
                for ball in balls:
                    with box("", "button").on("click", partial(self._tap, ball), args=[]) as cell:
                        ui.label(words[ball - 1] if words else str(ball)).props("dir=auto")
                    self._cells[ball] = cell


def _digits(words: tuple[str, ...], ball: int) -> int:
    return 20 if words[ball - 1].isdecimal() else 0


def _cards_or_fault(table: Table, game: Game) -> tuple[bf.CardSet | None, str]:
    try:
        return table.cards(game), ""
    except FAULTS as error:
        return None, f"The cards of this game cannot be read. {sentence(error)}"
