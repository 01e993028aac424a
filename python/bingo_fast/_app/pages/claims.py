"""The part of the calling page that checks a claim against all the prizes."""

from collections.abc import Callable, Iterable
from functools import partial

from nicegui import ui

import bingo_fast as bf

from ..._base.text import capitalised, counted
from .. import moves
from ..table import Prize, Table
from . import display
from .desk import Desk
from .widgets import PRESS, box, button, entry, heading, sentence

Claim = bf.Referee.Claim


class Claims:
    def __init__(
        self, desk: Desk, on_typing: Callable[[], None], with_answers: Callable[[], bool]
    ) -> None:
        self._desk, self._with_answers = desk, with_answers
        self._checked: str | None = None
        with box("panel stack claims") as self._panel:
            heading("Check a claim", 2)
            with box("line"):
                self._number = entry("Card number").classes("claim grow")
                self._number.props("maxlength=100 autocomplete=off enterkeyhint=go")
                button("Check", self._check, "unelevated")
            self._verdict = box("stack").props("aria-live=polite")
        self._number.on("keydown.enter", self._check, args=[], js_handler=PRESS)
        self._number.on_value_change(partial(self._typed, on_typing))
        desk.watch(self._follow)

    def _typed(self, on_typing: Callable[[], None]) -> None:
        self._checked = None
        self._verdict.clear()
        if self._number.value:
            on_typing()

    def _follow(self, before: Table | None) -> None:
        """A verdict follows an award or a correction, and ends when the game goes on."""
        table = self._desk.table
        self._number.label = "Card number" if table.night.set_id else "Who claims"
        is_here = before and table.is_at(before) and len(table.play.calls) <= len(before.play.calls)
        if self._checked is not None and not is_here:
            self._number.value, self._checked = "", None
        self.show()

    def _check(self) -> None:
        self._desk.look()
        self._checked = self._number.value.strip()
        self.show()
        ui.run_javascript(f"getHtmlElement({self._panel.id}).scrollIntoView({{block: 'nearest'}})")

    def show(self) -> None:
        table = self._desk.table
        with self._verdict.clear():
            if self._checked is None:
                return
            try:
                if table.problem:
                    raise bf.BingoError(table.problem)
                card_id = table.card_of(self._checked)
                claims = table.referee.check(card_id)
            except bf.BingoError as error:
                ui.label(sentence(error)).classes("problem")
                return
            self._lay_out(table, card_id, claims)

    def _lay_out(self, table: Table, card_id: str, claims: list[Claim]) -> None:
        rows = [(*named, claim) for named, claim in zip(table.prizes(), claims, strict=True)]
        look, headline = _headline(table, card_id, rows)
        with box(f"verdict stack {look}"):
            ui.label(headline).classes("headline").props("dir=auto")
            for stage, (name, prize, claim) in enumerate(rows):
                if claim.standing in moves.GOOD:
                    self._offer(table, card_id, stage, name, prize, claim)
            shown = table.shown(with_answers=self._with_answers())
            is_open = len(shown) == len(table.play.calls)
            good = [it for it in claims if it.standing in moves.GOOD]
            held = [it for it in claims if it.standing == "has"]
            won = {ball for claim in good or held for ball in claim.shape}
            display.card_face(table, card_id, shown, won)
            for name, prize, claim in rows:
                if reason := _reason(table, prize, claim, names_balls=is_open):
                    ui.label(f"{name}: {reason}.").classes("reason")
            if table.set and table.cards:
                codes = table.set.codes(place := table.cards.index_of(card_id))
                ui.label(f"The paper must show set {' or '.join(codes)}.").classes("quiet")
                balls = table.cards[[place]].numbers
                for mend in (it for it in table.mends if it.ball in balls):
                    old = f'An older print has "{mend.was}" for "{table.name_of(mend.ball)}".'
                    ui.label(old).classes("quiet")

    def _offer(
        self, table: Table, card_id: str, stage: int, name: str, prize: Prize, claim: Claim
    ) -> None:
        award = partial(moves.award, stage=stage, card_id=card_id)
        with box("line"):
            text = f"{'Share' if prize.winners else 'Award'} the prize: {name}"
            button(text, partial(self._desk.do, award, table), "unelevated")
            if worth := _worth_if_awarded(table, stage, card_id):
                ui.label(worth).classes("strong")
            if prize.winners:
                ui.label(f"It ties with {table.named(prize.winners)}.")
            elif claim.calls_late:
                ui.label(f"Late: it was complete {counted(claim.calls_late, 'call')} ago.")


def _worth_if_awarded(table: Table, stage: int, card_id: str) -> str:
    night = table.night.model_copy(deep=True)
    night.play.award(stage, card_id)
    after = Table(night, table.set, table.cards)
    return after.worth(after.prizes()[stage][1])


def _headline(table: Table, card_id: str, rows: list[tuple[str, Prize, Claim]]) -> tuple[str, str]:
    """The look of the verdict, and its first sentence."""
    who = capitalised(table.named((card_id,)))
    good = {name: claim for name, _, claim in rows if claim.standing in moves.GOOD}
    if good and not table.cards:
        return "late", "With no cards here, check the paper against the board."
    if good:
        is_late = all(claim.calls_late for claim in good.values())
        return "late" if is_late else "yes", f"{who} has {_in_a_row(good)}."
    if held := [name for name, _, claim in rows if claim.standing == "has"]:
        return "yes", f"{who} has been awarded {_in_a_row(held)}."
    return "no", f"{who} has not won."


def _in_a_row(names: Iterable[str]) -> str:
    *others, last = map(str.lower, names)
    return f"{', '.join(others)} and {last}" if others else last


def _reason(table: Table, prize: Prize, claim: Claim, *, names_balls: bool) -> str:
    """Why it cannot have a prize, if that needs saying. Missing balls would tell of hidden ones."""
    match claim.standing:
        case "lacks" if table.cards:
            missing = [ball for ball in claim.shape if ball not in table.play.balls]
            if names_balls and len(missing) <= 5:
                return f"it lacks {', '.join(map(table.name_of, missing))}"
            return f"it needs {len(missing)} more"
        case "waits" if claim.call and prize.is_in_play:
            return "not before the first balls are all out"
        case "waits" if claim.call and table.cards:
            return "complete, but an earlier prize is still open"
        case "missed" if claim.call:
            return f"awarded on call {prize.call}, so this is no tie"
        case "out" if table.cards:
            return "this is for the next winner"
    return ""
