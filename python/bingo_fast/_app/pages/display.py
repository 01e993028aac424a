"""What the host's page and the room's both show of a game."""

from collections.abc import Callable, Collection

from nicegui import ui

from ..table import Table
from .widgets import box

_EARLIER = 5


def game_banner(table: Table) -> None:
    page = table.page_of(table.game)
    with box("banner").style(f"background: {page.colour}" if page else ""):
        ui.label(f"Game {table.game + 1}").classes("strong")
        for text in filter(
            None, (page and page.colour_name, table.programme.games[table.game].name)
        ):
            ui.label(text).props("dir=auto")


def count_of(table: Table) -> str:
    return f"Call {len(table.play.calls)}" if table.play.calls else "No ball called yet"


def last_call(table: Table, *, with_answers: bool = False) -> None:
    """The ball, or the word under its clue."""
    if not table.play.calls:
        return
    call = table.play.calls[-1]
    said = table.said(call, with_answers=with_answers)
    if not table.words:
        ui.label(said).classes("last ball" + " number" * said.isdecimal())
        return
    with box("last word"):
        if (with_answers or not table.is_hidden(call)) and table.clue_of(call.ball):
            ui.label(table.clue_of(call.ball)).classes("clue").props("dir=auto")
        ui.label(said).props("dir=auto")


def earlier_calls(table: Table, *, with_answers: bool = False) -> None:
    with box("earlier").props('role=list aria-label="The calls before"'):
        for call in reversed(table.play.calls[-_EARLIER - 1 : -1]):
            ui.label(table.said(call, with_answers=with_answers)).props("role=listitem dir=auto")


def board(
    table: Table, cell_of: Callable[[int], ui.element], only: Collection[int] | None = None
) -> ui.element:
    """A row for each letter, or rows of ten, or words in the order of the alphabet."""
    kind, words = table.kind, table.words
    runs, look = {"": [*range(1, kind.never)]}, "tens"
    if words:
        # In the list's order, they would give the answers away. Numbers go by their size.
        balls = runs[""] if only is None else only
        runs[""], look = sorted(balls, key=lambda ball: _in_order(words[ball - 1])), "words"
    elif kind.letters:
        runs = dict(zip(kind.letters, map(list, kind.column_balls), strict=True))
        look = "lettered"
    with box(f"board {look}").style(f"--across: {1 + kind.balls // len(runs)}") as made:
        for letter, balls in runs.items():
            if letter:
                ui.label(letter).classes("letter")
            for ball in balls:
                with cell_of(ball).classes("cell"):
                    ui.label(words[ball - 1] if words else str(ball)).props("dir=auto")
    return made


def _in_order(word: str) -> str:
    return word.rjust(20) if word.isdecimal() else word.casefold()


def card_face(table: Table, card_id: str, marked: Collection[int], won: Collection[int]) -> None:
    """With the cells that `won` picked out from the others that are `marked`."""
    if not table.cards:
        return
    kind, (grid,) = table.kind, table.cards[[table.cards.index_of(card_id)]].grids
    with box("face words" if table.words else "face").style(f"--across: {kind.columns}"):
        for letter in kind.letters:
            ui.label(letter).classes("letter")
        for ball in grid.reshape(-1).tolist():
            if not ball:
                ui.label("" if kind.is_ticket else "Free").classes("blank")
                continue
            look = "won" if ball in won else "marked" if ball in marked else ""
            text = table.words[ball - 1] if table.words else str(ball)
            ui.label(text).classes(look).props("dir=auto")
