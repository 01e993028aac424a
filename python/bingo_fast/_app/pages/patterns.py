"""The choice of a pattern: by its name, or by drawing it."""

from contextlib import suppress
from functools import partial

from nicegui import ui

import bingo_fast as bf

from ..._base.variant import variant_of
from ..pictures import examples, grid_of, pictures
from .widgets import PRESS, box, button, choice, html

_USUAL_NAMES = {"double line": "two lines", "blackout": "full house"}
_OWN = "your own"


class PatternPicker:
    """Its `select` has the pattern as text. Any other name or grid may be typed there."""

    def __init__(self, variant: str, value: str, *, is_open: bool = False) -> None:
        self._kind, self._cells = variant_of(variant), dict[int, ui.element]()
        names = (name.replace("-", " ") for name in bf.Pattern.names(variant=variant))
        self._names = {it: it for it in (_USUAL_NAMES.get(name, name) for name in names)}
        with box("picking"):
            self.select = choice("Pattern", self._with(value), value, new_value_mode="add-unique")
            self._picture = html("picture")
            self._opener = button("Draw", self._toggle, "flat dense")
        self._easel = box("stack")
        self.select.on_value_change(self._show)
        if is_open:
            self._toggle()
            self._picture.set_visibility(False)
            self._opener.set_visibility(False)
        self._show()

    def _with(self, value: str) -> dict[str, str]:
        return self._names | {value: _OWN if set(value) <= set("X./") else value}

    def _toggle(self) -> None:
        kind, was_open = self._kind, bool(self._cells)
        self._opener.text, self._cells = "Draw" if was_open else "Done", {}
        self._easel.clear()
        if was_open:
            return
        with self._easel:
            with box("shape").style(f"--across: {kind.width}"):
                for bit in range(kind.rows * kind.width):
                    row, column = divmod(bit, kind.width)
                    cell = box("", "button").props(f'aria-label="Row {row + 1}, cell {column + 1}"')
                    cell.on("click", partial(self._click, bit), args=[], js_handler=PRESS)
                    self._cells[bit] = cell
            self._about = ui.label().classes("quiet")
            button("Clear the grid", partial(self._draw, 0), "flat dense")
        if kind.centre is not None:
            self._cells[kind.centre].classes("free").props("disabled aria-label=Free")
        self._show()

    def _click(self, bit: int) -> None:
        """The pattern becomes the one shape that is shown."""
        self._draw(self._shown ^ 1 << bit)

    def _draw(self, shape: int) -> None:
        grid = grid_of(self._kind, shape)
        self.select.set_options(self._with(grid), value=grid)

    def _show(self) -> None:
        shapes: tuple[int, ...] = ()
        self._shown, self._picture.content = 0, ""
        with suppress(bf.BingoError):  # Whoever uses the pattern says what is wrong with it.
            pattern = bf.Pattern.parse(self.select.value, variant=self._kind.name)
            shapes, self._picture.content = pattern.shapes, pictures(pattern)
            (self._shown,) = examples(pattern)
        for bit, cell in self._cells.items():
            cell.props(f"aria-pressed={'true' if self._shown >> bit & 1 else 'false'}")
        if self._cells:
            others = f"Any of {len(shapes):,} shapes wins, such as this. " * (len(shapes) > 1)
            blanks = " They are a ticket's 15 numbers, without its blanks." * self._kind.is_ticket
            self._about.text = f"{others}Click cells to draw your own.{blanks}"
