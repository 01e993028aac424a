"""Where everything stands on a sheet. Lengths are in points, from the top left."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from math import inf
from typing import NamedTuple

from .._base.books import Game, games_of
from .._base.progress import Progress
from .._base.variant import Variant
from .._base.words import Words
from .._errors import warn
from .fitting import LEADING, Measure, Text, fitted, in_cells
from .options import MM, PAPERS, Options, check_printable

THIN, THICK = 0.6, 1.6
FREE = "FREE"

_OVERHANG = 3 * MM
_SMALLEST_LEGIBLE = 3.5
_CODE_WIDTH = 7.8  # For a size of 1, with the widest characters.
_WORD_MARGIN = 0.06  # Of a cell's shorter side.
_LIST_ROWS, _LIST_ROW_HEIGHT, _LIST_SIZE = 30, 36.0, 14.0


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Panel:
    """What all the cards share: a title, a grid under any letters, then a caption and the code.

    Its boxes are measured from the corner of the piece that is cut out. Its cells have numbers of
    so many `digits`, or with None they have words, which take all the width there is. In a book,
    a band over the grid names the game.
    """

    def __init__(
        self,
        piece: tuple[float, float],
        shape: tuple[int, int],
        letters: Sequence[str],
        title: str,
        captions: Iterable[str],
        measure: Measure,
        digits: int | None,
        tallest: float = inf,
        has_band: bool = False,
    ) -> None:
        self.letters, (self.rows, self.columns) = letters, shape
        short = min(piece)
        padding, gap = max(2 * MM, 0.04 * short), max(2.0, 0.012 * short)
        height = piece[1] - 2 * padding
        all_rows = self.rows + (0.75 if letters else 0)
        flattest = 1.45 if self.rows == self.columns else 2.6
        widest = piece[0] - 2 * max(3 * MM, padding)
        width = min(widest, flattest * self.columns * height / all_rows)
        if self.rows == self.columns:
            width = min(width, 1.15 * height)
        if digits is None:
            width = widest

        self.code_size = small = min(14.0, max(8.0, 0.038 * min(width, 1.1 * height)))
        large, beside = max(11.0, 0.065 * min(width, height)), width - _CODE_WIDTH * small
        self.title = fitted(title, large, width, 0.2 * height, measure)
        self.fit = partial(fitted, size=small, width=beside, height=0.16 * height, measure=measure)
        above, below = self.title.height + (gap if self.title.lines else 0), small * LEADING
        band = 1.6 * small if has_band else 0.0
        above += band
        self.smallest = self.title
        for caption in map(self.fit, captions):  # Not kept: there may be millions.
            below = max(below, caption.height)
            if caption.size < self.smallest.size:
                self.smallest = caption

        self.cell_width = width / self.columns
        room = (height - above - gap - below) / all_rows
        self.cell_height = min(1.25 * self.cell_width, room, tallest)
        self.head_height = (all_rows - self.rows) * self.cell_height
        self.number_size = 0.6 * min(
            self.cell_width * (0.75 if digits == 3 else 1), 1.1 * self.cell_height
        )
        self.letter_size, self.free_size = 0.75 * self.head_height, 0.42 * self.number_size

        tall = all_rows * self.cell_height
        left, top = (piece[0] - width) / 2, (piece[1] - above - tall - gap - below) / 2
        self.title_box = Box(left, top, width, self.title.height)
        self.grid = Box(left, top + above, width, tall)
        self.band = Box(left, top + above - band, width, band)
        self.band_size = 1.15 * small
        self.caption_box = Box(left, top + above + tall + gap, beside, below)
        self.code_box = self.caption_box._replace(x=left + beside, width=width - beside)

    def in_cells(self, texts: Sequence[str], size: float, measure: Measure) -> list[Text]:
        margins = 2 * (_WORD_MARGIN * min(self.cell_width, self.cell_height) + THIN)
        return in_cells(texts, size, self.cell_width - margins, self.cell_height - margins, measure)


Cell = str | Text
"""A number, `FREE` or nothing, or else a user's text."""


class Piece(NamedTuple):
    x: float
    y: float
    caption: Text
    cells: list[Cell]
    """Row by row. A blank is empty."""


class Page(NamedTuple):
    panel: Panel
    pieces: list[Piece]
    cuts: list[Box]
    """Lines, so each has no width or no height."""
    game: Game | None = None


class Layout:
    """It needs no numbers, so whatever cannot be printed is known before cards are made.

    The `area` is the width and height that are printed on.
    """

    def __init__(
        self,
        variant: Variant,
        labels: Sequence[str] | range,
        options: Options,
        area: tuple[float, float],
        measure: Measure,
        words: Words | None = None,
    ) -> None:
        if not isinstance(labels, range):
            for label in labels:
                check_printable(label, "the id")
        has_caller = (
            bool(words and words.clues) if options.caller_sheet is None else options.caller_sheet
        )
        if words and not has_caller:  # A sheet holds its clues only if it prints them.
            words = Words(words.words)
        self.variant, self.paper, self.title = variant, PAPERS[options.paper], options.title or ""
        across, down = options.arrangement(variant)
        width, height = area
        whole = (width - 2 * _OVERHANG, height - 2 * _OVERHANG)
        piece = (whole[0] / across, whole[1] / down)
        xs = [_OVERHANG + at * piece[0] for at in range(across + 1)]
        ys = [_OVERHANG + at * piece[1] for at in range(down + 1)]
        self._cuts = [*(Box(x, 0, 0, height) for x in xs), *(Box(0, y, width, 0) for y in ys)]
        self._corners = [(x, y) for y in ys[:-1] for x in xs[:-1]]
        if variant.is_ticket:  # A strip runs down the page.
            self._corners.sort()

        self._labels, shape = labels, (variant.rows, variant.columns)
        self.words, digits = words, None if words else variant.digits
        self.games = games_of(int(options.games or 0))
        self.card = Panel(
            piece,
            shape,
            variant.letters,
            self.title,
            self._captions(),
            measure,
            digits,
            has_band=bool(self.games),
        )
        self.cells: list[Cell] = ["" if variant.is_ticket else FREE]
        if words:
            self.cells += self.card.in_cells(words.words, self.card.number_size, measure)
        else:
            self.cells += map(str, variant.column_of)
        self.callers: list[Page] = []
        if has_caller and words:
            self.callers = _word_lists(words, whole, self.title, measure)
        elif has_caller:
            self.callers = [_board(variant, whole, self.title, measure)]
        in_a_game = -(-len(labels) // len(self._corners))
        self.page_count = in_a_game * (len(self.games) or 1) + len(self.callers)
        self._warn_if_too_small()

    def _warn_if_too_small(self) -> None:
        cells = self.cells + [cell for page in self.callers for cell in page.pieces[0].cells]
        texts = [self.card.smallest, *(cell for cell in cells if isinstance(cell, Text))]
        if (least := min(texts, key=lambda text: text.size)).size < _SMALLEST_LEGIBLE:
            warn(f"{least.whole[:40]!r}... is so long that it is printed too small to read")

    def _captions(self) -> Iterator[str]:
        noun = self.variant.noun.capitalize()
        return (f"{noun} {label}" for label in self._labels)

    def pages(self, grids: bytes) -> Iterator[Page]:
        """From the cells of all the cards, with 0 for a free or blank one."""
        variant, count = self.variant, len(self._labels)
        captions = map(self.card.fit, self._captions())
        texts, size = self.cells, variant.size
        with closing(Progress(count, None, f"{variant.noun}s")) as progress:
            for first in range(0, count, len(self._corners)):
                if first % 600 == 0:
                    progress.show(first)
                pieces = []
                for at, (x, y) in zip(range(first, count), self._corners, strict=False):
                    cells = [texts[number] for number in grids[at * size : (at + 1) * size]]
                    pieces.append(Piece(x, y, next(captions), cells))
                page = Page(self.card, pieces, self._cuts)
                yield from [page._replace(game=game) for game in self.games] or [page]
            progress.show(count)
        yield from self.callers


def _board(variant: Variant, piece: tuple[float, float], title: str, measure: Measure) -> Page:
    """Every ball: under its letter, or else in rows of ten."""
    balls, columns = list(range(1, variant.never)), len(variant.letters) or 10
    if variant.letters:
        balls = [ball for row in zip(*variant.column_balls, strict=True) for ball in row]
    shape = -(-len(balls) // columns), columns
    cells: list[Cell] = [*map(str, balls), *[""] * (-len(balls) % columns)]
    caption = "Caller's sheet: tick each ball as it is called"
    panel = Panel(piece, shape, variant.letters, title, [caption], measure, variant.digits)
    return Page(panel, [Piece(_OVERHANG, _OVERHANG, panel.fit(caption), cells)], [])


def _word_lists(
    words: Words, piece: tuple[float, float], title: str, measure: Measure
) -> list[Page]:
    """Every word: beside its clue, on as many pages as that takes, or else in columns."""
    count = len(words.words)
    if words.clues:
        heads, rows = ["Clue", "Word"], -(-count // -(-count // _LIST_ROWS))
        lists, columns = [words.clues, words.words], 2
    else:
        heads, columns = [], max(3, -(-count // _LIST_ROWS))
        lists, rows = [words.words], -(-count // columns)
    caption = "Caller's sheet: tick each word as it is called"
    panel = Panel(piece, (rows, columns), heads, title, [caption], measure, None, _LIST_ROW_HEIGHT)
    runs = [panel.in_cells(texts, _LIST_SIZE, measure) for texts in lists]
    if not words.clues:
        runs = [runs[0][first : first + rows] for first in range(0, rows * columns, rows)]
    pages = []
    for first in range(0, len(runs[0]), rows):
        places = ((run, at) for at in range(first, first + rows) for run in runs)
        cells: list[Cell] = [run[at] if at < len(run) else "" for run, at in places]
        pages.append(Page(panel, [Piece(_OVERHANG, _OVERHANG, panel.fit(caption), cells)], []))
    return pages
