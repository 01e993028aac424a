"""A sheet as a PDF, with the cards attached as a file so that it reads back."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import BinaryIO

from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from .._base.books import Game
from .fitting import LEADING, Text
from .fonts import BOLD, PLAIN, Fonts
from .layout import FREE, THICK, THIN, Box, Cell, Layout, Panel, Piece
from .options import MM

_WIDTH, _HEIGHT = 194 * MM, 259 * MM  # A4 and Letter both have it, so neither splits a card.
_SHADE, _CUT_GREY = 0.9, 0.53
_HALF_A_DIGIT = 0.35
_LEFT, _CENTRE, _RIGHT = 0.0, 0.5, 1.0
_SAVING = Lock()


class PdfSheet:
    area = _WIDTH, _HEIGHT

    def __init__(self, font: bytes | None, texts: Iterable[str]) -> None:
        """The `texts` are all the user's own."""
        self._fonts = Fonts(font, texts)
        self.measure = self._fonts.measure

    def write(
        self, file: BinaryIO, layout: Layout, grids: bytes, code: str, attachment: tuple[str, bytes]
    ) -> None:
        canvas = Canvas(file, layout.paper, invariant=True, pageCompression=True)
        canvas.setTitle(layout.title or "Bingo cards")
        canvas.setCreator("bingo_fast")
        canvas.setSubject(f"Set {code}, pages: {layout.page_count}")  # Reading checks the count.
        canvas.setAuthor("")
        canvas.setViewerPreference("PrintScaling", "None")
        canvas.setCatalogEntry("Names", _attached(*attachment))
        pen_of = cache(lambda panel, game: _Pen(canvas, panel, game, self._fonts, code))
        for page in layout.pages(grids):
            # From here on, y is negative: the layout runs down, and a PDF up.
            canvas.translate((layout.paper[0] - _WIDTH) / 2, (layout.paper[1] + _HEIGHT) / 2)
            for piece in page.pieces:
                pen_of(page.panel, page.game).draw(piece)
            canvas.setLineWidth(THIN)
            canvas.setStrokeGray(_CUT_GREY)
            canvas.setDash(3, 3)
            canvas.lines([_ends(cut) for cut in page.cuts])
            canvas.showPage()
        with _binary_streams():
            canvas.save()


class _Pen:
    """Draws one panel again and again. What repeats is turned into operators only once."""

    def __init__(
        self, canvas: Canvas, panel: Panel, game: Game | None, fonts: Fonts, code: str
    ) -> None:
        self._shade = f"{_SHADE} g" if game is None else _fill(game.tint)
        self._canvas, self._panel, self._fonts = canvas, panel, fonts
        self._cell = cache(self._new_cell)
        label = Text(code, (f"Set {code}",), panel.code_size)
        self._title = self._text(panel.title, panel.title_box, BOLD, _CENTRE)
        self._title += self._head()
        if game:
            self._title += f"{_fill(game.colour)} {THICK} w {_rectangle(panel.band)} B 0 g\n"
            self._title += self._centred(game.mark, panel.band, BOLD, panel.band_size)
        self._rest = self._rules() + self._text(label, panel.code_box, PLAIN, _RIGHT)

    def draw(self, piece: Piece) -> None:
        canvas = self._canvas
        canvas.saveState()
        canvas.translate(piece.x, -piece.y)
        cells = "".join(map(self._cell, range(len(piece.cells)), piece.cells))
        caption = self._text(piece.caption, self._panel.caption_box, PLAIN, _LEFT)
        canvas.addLiteral(self._title + cells + caption + self._rest)
        canvas.restoreState()

    def _text(self, text: Text, box: Box, usual: str, side: float) -> str:
        writer = self._canvas.beginText()
        for at, line in enumerate(text.lines):
            runs = self._fonts.runs(line, usual)
            spare = box.width - sum(stringWidth(part, font, text.size) for part, font in runs)
            baseline = box.y + text.size * (LEADING * (at + 0.5) + _HALF_A_DIGIT)
            writer.setTextOrigin(box.x + side * spare, -baseline)
            for part, font in runs:
                writer.setFont(font, text.size)
                writer.textOut(part)
        return writer.getCode() + "\n"

    def _centred(self, word: str, box: Box, font: str, size: float) -> str:
        left = box.x + (box.width - stringWidth(word, font, size)) / 2
        writer = self._canvas.beginText(left, -box.y - box.height / 2 - _HALF_A_DIGIT * size)
        writer.setFont(font, size)
        writer.textOut(word + " ")  # The space parts the numbers in text that is copied.
        return writer.getCode() + "\n"

    def _head(self) -> str:
        panel = self._panel
        band = panel.grid._replace(height=panel.head_height)
        boxes = (
            band._replace(x=band.x + at * panel.cell_width, width=panel.cell_width)
            for at in range(panel.columns)
        )
        letters = zip(panel.letters, boxes, strict=False)
        words = "".join(self._centred(*each, BOLD, panel.letter_size) for each in letters)
        return words and self._shaded(band) + words

    def _new_cell(self, at: int, word: Cell) -> str:
        panel, (row, column) = self._panel, divmod(at, self._panel.columns)
        top = panel.grid.y + panel.head_height + row * panel.cell_height
        left = panel.grid.x + column * panel.cell_width
        box = Box(left, top, panel.cell_width, panel.cell_height)
        if isinstance(word, Text):
            middle = box._replace(y=top + (box.height - word.height) / 2)
            return self._text(word, middle, PLAIN, _CENTRE)
        size = panel.free_size if word == FREE else panel.number_size
        return self._centred(word, box, PLAIN, size) if word else self._shaded(box)

    def _shaded(self, box: Box) -> str:
        return f"{self._shade} {_rectangle(box)} f 0 g\n"

    def _rules(self) -> str:
        panel, grid = self._panel, self._panel.grid
        xs = (grid.x + at * panel.cell_width for at in range(1, panel.columns))
        ys = (grid.y + panel.head_height + at * panel.cell_height for at in range(1, panel.rows))
        inner = [
            *(grid._replace(x=x, width=0) for x in xs),
            *(grid._replace(y=y, height=0) for y in ys),
        ]
        lines = " ".join("{:.2f} {:.2f} m {:.2f} {:.2f} l".format(*_ends(line)) for line in inner)
        head = _rectangle(grid._replace(height=panel.head_height)) if panel.letters else ""
        return f"{THIN} w {lines} S {THICK} w {_rectangle(grid)} {head} S\n"


def _ends(line: Box) -> tuple[float, float, float, float]:
    return line.x, -line.y, line.x + line.width, -line.y - line.height


def _rectangle(box: Box) -> str:
    return f"{box.x:.2f} {-box.y:.2f} {box.width:.2f} {-box.height:.2f} re"


def _fill(colour: str) -> str:
    return "{:.3f} {:.3f} {:.3f} rg".format(*HexColor(colour).rgb())


class _IndirectDictionary(pdfdoc.PDFDictionary):
    __RefOnly__ = 1


def _attached(name: str, content: bytes) -> pdfdoc.PDFDictionary:
    """The catalogue's tree of names, with one embedded file (ISO 32000-1, 7.11.4)."""
    table, text = pdfdoc.PDFDictionary, pdfdoc.PDFString(name)
    kind = table({"Type": pdfdoc.PDFName("EmbeddedFile")})
    stream = pdfdoc.PDFStream(kind, content, [pdfdoc.PDFZCompress])
    file = {"Type": pdfdoc.PDFName("Filespec"), "F": text, "UF": text, "EF": table({"F": stream})}
    names = pdfdoc.PDFArray([text, _IndirectDictionary(file)])
    return table({"EmbeddedFiles": table({"Names": names})})


@contextmanager
def _binary_streams() -> Iterator[None]:
    """ReportLab's ASCII encoding is slow, and only a global setting turns it off."""
    with _SAVING:
        before, rl_config.useA85 = rl_config.useA85, 0
        try:
            yield
        finally:
            rl_config.useA85 = before
