"""What only the owner of a list can say about it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from nicegui import ui

from ..._report.parts import Table
from ..._report.report import Report
from .widgets import box, choice, html

Answer = Callable[[dict[str, Any]], Awaitable[None]]
"""Takes the changes to the list."""

_WIDEST = 12
_ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}


def ask_about_table(answer: Answer, rows: list[list[str]]) -> None:
    """Beside its first rows."""
    width = min(max(map(len, rows)), _WIDEST)
    cells = [[cell[:40] for cell in (row + [""] * width)[:width]] for row in rows]
    names = {at + 1: f"Column {at + 1}" for at in range(width) if any(row[at] for row in cells)}
    heads = [f"Column {at + 1}" for at in range(width)] if len(names) > 1 else []
    html("", Report("", [Table(heads, cells, width)])._repr_html_())

    async def send() -> None:
        if header.value is not None:
            columns = tuple(field.value for field in fields) or None
            await answer({"header": header.value, "columns": columns})

    ui.label(question := "Is the first row a header or a title?").classes("strong")
    answers = {True: "Yes, leave it off the cards", False: "No, it is one of the words"}
    header = ui.radio(answers, on_change=send).props(f'aria-label="{question}"')
    fields = []
    if len(names) > 1:
        first, second, *others = names
        with box("fields"):
            fields.append(choice("The words are in", names, first, on_change=send))
            clues, usual = {0: "No clues"} | names, 0 if others else second
            fields.append(choice("The clues are in", clues, usual, on_change=send))


def ask_about_separator(answer: Answer, separators: Sequence[str]) -> None:
    ui.label(question := "Does each line have a word and its clue?").classes("strong")
    signs = {it: "a tab" if it == "\t" else f'"{it.strip()}"' for it in separators}
    answers = {it: f"Yes, parted by {sign}" for it, sign in signs.items()}
    answers["none"] = "No, the whole line goes on the cards"
    field = ui.radio(answers, on_change=lambda event: answer({"separator": event.value}))
    field.props(f'aria-label="{question}"')


def ask_about_encoding(answer: Answer) -> None:
    ui.label("Which letters does this file have? Check the words on the card.").classes("strong")
    choice("Letters", _ENCODINGS, None, on_change=lambda event: answer({"encoding": event.value}))
