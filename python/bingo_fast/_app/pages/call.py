"""The page from which the host calls a night."""

from functools import partial

from nicegui import ui

from ..._base.text import counted
from .. import moves, record
from ..night import Night
from ..store import Store
from ..table import Table
from . import display
from .claims import Claims
from .correction import Correction
from .desk import Desk
from .pace import Timer, Voice
from .prizes import Prizes, standing_of
from .widgets import PRESS, box, button, download, heading, problem, script, telling_faults


class CallPage:
    @classmethod
    async def open(cls, store: Store) -> None:
        cls(await Desk.open(store))

    def __init__(self, desk: Desk) -> None:
        self._desk, self._cells = desk, dict[int, ui.element]()
        script("keys.js")
        script("fit.js")
        heading("Call a game", 1).classes("unseen")
        with box("line head"):
            self._about = ui.label().classes("grow quiet")
            ui.link("Set up the night", "/night")
            ui.link("Open the room's screen", "/room", new_tab=True)
        self._problem = problem()
        with box("stage"):
            with box("panel stack now"):
                self._lay_out_now()
            with box("side"):
                self._claims = Claims(desk, self._timer.stop, self._with_answers)
                Prizes(desk)
            self._board = box("panel wall")
            with box("panel stack ways"):
                self._lay_out_ways()
            with box("panel stack kept"):
                heading("The night so far", 2)
                self._games = box("stack")
                button("Download the record", self._download_record, "unelevated")
        self._correction = Correction(desk)
        desk.watch(self._show)

    def _lay_out_now(self) -> None:
        do = self._desk.do
        self._latest = box("stack").props("aria-live=polite")
        self._next = button(
            "Next ball", partial(do, lambda _, night: night.draw()), "unelevated size=lg"
        )
        self._next.classes("next")
        # What comes and goes is below these, so that they never move under the pointer.
        with box("line"):
            self._undo = button("Undo", lambda: do(moves.undo, self._desk.table), "flat")
            button("Next game", partial(do, moves.next_game), "flat")
        self._timer = Timer(self._desk)
        self._answer = button("Show the answer", self._switch_answer)
        self._answers = button("Show all the answers", self._show_answers, "flat")
        self._first = button("", partial(do, moves.draw_the_first))
        self._hint = ui.label().classes("quiet")

    def _lay_out_ways(self) -> None:
        heading("How you call", 2)
        self._by_hand = self._switch("We draw from a real cage", "by_hand")
        ui.label("Use a cage for any game with money.").classes("quiet")
        self._hides = self._switch("Hide each word until I show it, as for songs", "hides_words")
        self._peek = ui.switch("Show me the answers, on this page only", on_change=self._peeked)
        Voice(self._desk)
        with box("line"):
            self._correct = button("Correct a call", self._correct_the_last, "flat")
            self._order = button("Download the order", self._download_order, "flat")

    def _switch(self, label: str, key: str) -> ui.switch:
        def change() -> None:
            if made.value != getattr(self._desk.table.night, key):
                self._desk.do(lambda _, night: setattr(night, key, made.value))
                made.value = getattr(self._desk.table.night, key)

        return (made := ui.switch(label, on_change=change))

    def _with_answers(self) -> bool:
        """Whoever taps the words has seen them."""
        return bool(self._peek.value) or self._desk.table.night.by_hand

    def _peeked(self) -> None:
        self._show(self._desk.table)
        self._claims.show()

    def _tap(self, ball: int) -> None:
        table = self._desk.table
        if table.night.by_hand and ball in table.play.balls:
            self._correction.open(ball)
        elif table.night.by_hand:
            self._desk.do(lambda _, night: moves.tap(night, ball))

    def _correct_the_last(self) -> None:
        self._timer.stop()
        self._correction.open(self._desk.table.play.balls[-1])

    def _switch_answer(self) -> None:
        is_shown = not self._desk.table.play.calls[-1].is_shown
        self._desk.do(
            lambda _, night: setattr(night.play.calls[-1], "is_shown", is_shown), self._desk.table
        )

    def _show_answers(self) -> None:
        def show(_: Table, night: Night) -> None:
            for call in night.play.calls:
                call.is_shown = True

        self._desk.do(show, self._desk.table)

    def _download_order(self) -> None:
        if self._desk.do(lambda _, night: night.note("The order of the calls was downloaded.")):
            with telling_faults():
                download(record.order(table := self._desk.table), f"{table.title} order", "csv")

    def _download_log(self, game: int, *, as_first_printed: bool = False) -> None:
        with telling_faults():
            table = self._desk.table
            log = record.log(table, game, as_first_printed=as_first_printed)
            download(log, f"{table.title} game {game + 1}", "csv")

    def _download_record(self) -> None:
        self._desk.look()
        with telling_faults():
            table = self._desk.table
            download(
                record.page(table), f"{table.title} record {table.night.began:%Y-%m-%d}", "html"
            )

    def _show(self, before: Table | None) -> None:
        table = self._desk.table
        self._about.text, self._problem.text = table.about_cards(), table.problem
        with self._latest.clear():
            with box("line"):
                display.game_banner(table)
                ui.label(display.count_of(table)).classes("count")
            display.last_call(table, with_answers=self._with_answers())
            display.earlier_calls(table, with_answers=self._with_answers())
        if not before or (before.kind, before.words) != (table.kind, table.words):
            self._cells = {}
            with self._board.clear():
                display.board(table, self._cell)
        self._mark_board(table)
        self._show_controls(table)
        with self._games.clear():
            for game, play in enumerate(table.night.plays):
                if play.calls:
                    self._lay_out_game(table, game)

    def _cell(self, ball: int) -> ui.element:
        self._cells[ball] = box("", "button")
        return self._cells[ball].on("click", partial(self._tap, ball), args=[], js_handler=PRESS)

    def _mark_board(self, table: Table) -> None:
        shown = table.shown(with_answers=self._with_answers())
        for ball, cell in self._cells.items():
            look = (
                "" if ball not in shown else "latest" if ball == table.play.balls[-1] else "called"
            )
            cell.classes(replace=f"cell {look}")
            cell.props(f"aria-pressed={'true' if look else 'false'}")
            cell.props(**{"remove" if table.night.by_hand else "add": "disabled"})

    def _show_controls(self, table: Table) -> None:
        night, calls = table.night, table.play.calls
        hidden = [call for call in calls if table.is_hidden(call)]
        self._answer.set_visibility(bool(calls) and table.has_answer(calls[-1].ball))
        self._answer.text = "Hide the answer" if calls and calls[-1].is_shown else "Show the answer"
        self._answers.set_visibility(bool(hidden) and hidden != calls[-1:])
        self._next.set_visibility(not night.by_hand)
        self._next.set_enabled(len(calls) < table.kind.balls)
        first = table.programme.games[table.game].pre_called
        self._first.set_visibility(len(calls) < first and not night.by_hand)
        self._first.text = f"Call the first {first}"
        self._hint.text = (
            "Tap each ball on the board." if night.by_hand else "Or press the space bar."
        )
        if len(calls) < first:
            self._hint.text += f" Nobody can claim before call {first}."
        if table.game and not calls:
            self._hint.text += f" Undo goes back to game {table.game}."
        self._undo.set_enabled(bool(calls or table.game))
        self._correct.set_enabled(bool(calls) and (self._with_answers() or not hidden))
        self._order.set_visibility(not night.by_hand)
        self._by_hand.value, self._hides.value = night.by_hand, night.hides_words
        self._hides.set_visibility(bool(table.words))
        self._peek.set_visibility(
            bool(table.words and (table.clues or night.hides_words)) and not night.by_hand
        )

    def _lay_out_game(self, table: Table, game: int) -> None:
        with box("line played"):
            with box("grow"):
                calls = counted(len(table.night.plays[game].calls), "call")
                ui.label(f"Game {game + 1}: {calls}").classes("strong")
                for name, prize in table.prizes(game) if game < table.game else ():
                    if prize.winners:
                        ui.label(f"{name}: {standing_of(table, prize)}")
            button("Download the log", partial(self._download_log, game), "flat dense")
            if table.mends:
                old_log = partial(self._download_log, game, as_first_printed=True)
                button("The log for the first print", old_log, "flat dense")
