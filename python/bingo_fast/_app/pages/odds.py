"""The page of odds."""

from functools import partial

from nicegui import ui

import bingo_fast as bf

from ..._base.checks import MAX_CARDS
from ..._base.variant import variant_of
from .. import odds, typed
from ..store import Store
from .widgets import (
    FAULTS,
    GAMES,
    Figures,
    box,
    choice,
    entry,
    first_answer,
    heading,
    pattern_choice,
    sentence,
    value_in,
)

_GAMES = GAMES | {grid: f"{grid} words" for grid in ("3x3 of 20", "4x4 of 32", "5x5 of 50")}


class OddsPage:
    @classmethod
    async def open(cls, _: Store) -> None:
        await first_answer(cls()._update())

    def __init__(self) -> None:
        heading("How long does a game last?", 1)
        self._pattern = "line"
        with box("sides"):
            with box("panel stack"):
                self._game = choice("Game", _GAMES, "75", on_change=self._change_game)
                self._count = entry("Cards in play", 100).on_value_change(self._update)
                self._patterns = box("stack")
                self._within = entry("Within so many calls", 12).on_value_change(self._update)
            with box("panel"):
                labels = ["Mean calls", "9 games out of 10", "Chance of a tie", "Won within"]
                self._figures = Figures(labels)
        self._offer_patterns()

    def _offer_patterns(self) -> None:
        kind, self._cells = variant_of(self._game.value), dict[int, ui.element]()
        with self._patterns.clear():
            self._name = pattern_choice("Pattern", kind.name, self._pattern)
            self._name.on_value_change(self._choose)
            with box("shape").style(f"--across: {kind.width}"):
                for bit in range(kind.rows * kind.width):
                    row, column = divmod(bit, kind.width)
                    cell = box("", "button").props(f'aria-label="Row {row + 1}, cell {column + 1}"')
                    self._cells[bit] = cell.on("click", partial(self._click, bit), args=[])
            if kind.centre is not None:
                self._cells[kind.centre].classes("free").props("disabled aria-label=Free")
            self._about = ui.label().classes("quiet")
            if kind.is_ticket:
                ui.label("These are a ticket's 15 numbers, without its blanks.").classes("quiet")

    async def _change_game(self) -> None:
        self._pattern = "line"
        self._offer_patterns()
        await self._update()

    async def _choose(self) -> None:
        self._pattern = self._name.value
        await self._update()

    def _click(self, bit: int) -> None:
        """The pattern becomes the one shape that is shown."""
        self._shown ^= 1 << bit
        width = variant_of(self._game.value).width
        marks = "".join("X" if self._shown >> at & 1 else "." for at in self._cells)
        grid = "/".join(marks[at : at + width] for at in range(0, len(marks), width))
        names = {name: name for name in self._name.options if "/" not in name}
        self._name.set_options(names | {grid: "your own"}, value=grid)

    def _draw(self) -> None:
        shapes: tuple[int, ...] = ()
        try:
            shapes = bf.Pattern.parse(self._pattern, variant=self._game.value).shapes
        finally:
            self._shown = shapes[0] if shapes else 0
            for bit, cell in self._cells.items():
                cell.props(f"aria-pressed={'true' if self._shown >> bit & 1 else 'false'}")
            others = f"Any of {len(shapes):,} shapes wins, such as this. " * (len(shapes) > 1)
            self._about.text = f"{others}Click cells to draw your own."

    async def _update(self) -> None:
        count = value_in(self._count, partial(typed.count, most=MAX_CARDS))
        balls = variant_of(self._game.value).balls
        within = value_in(self._within, partial(typed.count, most=balls))
        try:
            self._draw()
            if count is None or within is None:
                return self._figures.refuse("Mend the marked field.")
            question = self._game.value, count, self._pattern, within
            answer, _ = await self._figures.work_out(odds.answer, *question)
        except FAULTS as error:
            return self._figures.refuse(sentence(error))
        self._figures.labels[-1].text = f"Won within {within} calls"
        return self._figures.show(answer.figures, answer.basis, answer.chart)
