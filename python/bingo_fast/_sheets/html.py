"""A sheet as one HTML file. Each card is a table, which `_files/own/sheets.py` reads back."""

import json
from base64 import b64encode
from collections.abc import Iterator
from functools import lru_cache
from html import escape

from .._base.books import Game
from .._errors import BingoError
from .fitting import LEADING, Text
from .layout import FREE, THICK, THIN, Box, Cell, Layout, Panel, Piece
from .options import MM
from .widths import WIDEST, width_in_a_browser

MARK, WORDS = "bingo_fast.sheet", "bingo_fast.words"
BREAK = "<wbr>"

# A browser may keep margins of half an inch, which leave 184.6 mm across A4 and 254 down Letter.
_WIDTH, _HEIGHT, _TOP = 184 * MM, 247 * MM, 6 * MM

_FONT_FILES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf", b"wOFF", b"wOF2")
_STYLE = f"""
body {{ margin: 0; font: 10pt/{LEADING} Helvetica, Arial, sans-serif;
  color: #000; background: #fff; }}
section {{ position: relative; width: {_WIDTH:.2f}pt; height: {_HEIGHT:.2f}pt; margin: 0 auto;
  border-top: {_TOP:.2f}pt solid #fff; break-inside: avoid; print-color-adjust: exact; }}
section + section {{ break-before: page; }}
section > *, article > * {{ position: absolute; margin: 0; box-sizing: border-box; }}
hr {{ border: 0 dashed #888; border-width: {THIN}pt 0 0 {THIN}pt; }}
h2, .id, .word {{ font-family: chosen, Helvetica, Arial, sans-serif; overflow-wrap: anywhere; }}
h2 {{ text-align: center; font-synthesis: none; }}
.code {{ text-align: right; white-space: nowrap; }}
table {{ border-collapse: collapse; table-layout: fixed; border: {THICK}pt solid; line-height: 1; }}
th, td {{ border: {THIN}pt solid; padding: 0; text-align: center; box-sizing: border-box; }}
td.word {{ line-height: {LEADING}; padding: 0 1pt; }}
th {{ border-bottom-width: {THICK}pt; }}
th, td:empty {{ background: var(--shade, #e6e6e6); }}
.game {{ border: {THICK}pt solid; border-bottom: 0; font-weight: bold; display: grid;
  place-content: center; }}
"""


class HtmlSheet:
    area = _WIDTH, _HEIGHT

    def __init__(self, font: bytes | None) -> None:
        if font is not None and not font.startswith(_FONT_FILES):
            raise BingoError("font must be a TrueType, OpenType or WOFF file")
        self._font = font

    def measure(self, char: str) -> float:
        """The browser chooses the font and wraps the lines, so this errs on the wide side."""
        width = width_in_a_browser(char)
        return max(width, WIDEST) if self._font and width else width

    def lines(self, layout: Layout, grids: bytes, code: str) -> Iterator[str]:
        yield '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
        version = 3 if layout.variant.is_pooled or layout.words else 1
        if layout.games or any(BREAK in _cell(cell) for cell in layout.cells):
            version = 4
        yield f'<meta name="{MARK}" content="{version} {layout.variant.name} {code}">\n'
        if layout.words:
            lists = {"words": layout.words.words, "clues": layout.words.clues}
            yield f'<meta name="{WORDS}" content="{escape(json.dumps(lists))}">\n'
        yield f"<title>{_escaped(layout.title or 'Bingo cards')}</title>\n<style>\n"
        yield "@page {{ size: {:.2f}pt {:.2f}pt; margin: 0; }}".format(*layout.paper) + _STYLE
        yield _style(".card", layout.card)
        if layout.callers:
            yield _style(".caller", layout.callers[0].panel)
        if self._font:
            source = f"url(data:font/ttf;base64,{b64encode(self._font).decode()})"
            yield f"@font-face {{ font-family: chosen; font-weight: 1 999; src: {source}; }}\n"
        yield "</style>\n"
        for page in layout.pages(grids):
            kind = "card" if page.panel is layout.card else "caller"
            yield f'<section style="--shade:{page.game.tint}">\n' if page.game else "<section>\n"
            yield "".join(f'<hr style="{_place(cut)}">' for cut in page.cuts)
            yield from (_article(kind, page.panel, page.game, piece, code) for piece in page.pieces)
            yield "\n</section>\n"
        yield "</html>\n"


def _escaped(text: str) -> str:
    return escape(text).replace("\r", "&#13;").replace("\n", "&#10;")


def _place(box: Box) -> str:
    return "left:{:.2f}pt;top:{:.2f}pt;width:{:.2f}pt;height:{:.2f}pt".format(*box)


def _size(text: Text) -> str:
    return f"font-size:{text.size:.2f}pt"


def _style(kind: str, panel: Panel) -> str:
    rules = {
        "h2": f"{_place(panel.title_box)};{_size(panel.title)}",
        "table": f"{_place(panel.grid)};font-size:{panel.number_size:.2f}pt",
        "th": f"height:{panel.head_height:.2f}pt;font-size:{panel.letter_size:.2f}pt",
        "td": f"height:{panel.cell_height - THICK / panel.rows:.2f}pt",  # The frame adds to it.
        ".free": f"font-size:{panel.free_size:.2f}pt",
        ".game": f"{_place(panel.band)};font-size:{panel.band_size:.2f}pt",
        ".id": _place(panel.caption_box),
        ".code": f"{_place(panel.code_box)};font-size:{panel.code_size:.2f}pt",
    }
    return "".join(f"{kind} {part} {{ {rule} }}\n" for part, rule in rules.items())


@lru_cache(maxsize=1024)
def _cell(cell: Cell) -> str:
    if isinstance(cell, Text):
        return f'<td class="word" dir="auto" style="{_size(cell)}">{_breakable(cell)}</td>'
    return f'<td class="free">{FREE}</td>' if cell == FREE else f"<td>{cell}</td>"


def _breakable(word: Text) -> str:
    """A browser breaks a line after a hyphen by itself, but not after a slash."""
    breaks_there = any(line.endswith("/") for line in word.lines[:-1])
    return escape(word.whole).replace("/", f"/{BREAK}" if breaks_there else "/")


def _article(kind: str, panel: Panel, game: Game | None, piece: Piece, code: str) -> str:
    title = f'<h2 dir="auto">{_escaped(panel.title.whole)}</h2>' if panel.title.lines else ""
    band = f'<p class="game" style="background:{game.colour}">{game.mark}</p>' if game else ""
    head = f"<tr><th>{'</th><th>'.join(panel.letters)}</th></tr>" if panel.letters else ""
    cells = [*map(_cell, piece.cells)]
    rows = "".join(
        f"<tr>{''.join(cells[first : first + panel.columns])}</tr>"
        for first in range(0, len(cells), panel.columns)
    )
    return (
        f'\n<article class="{kind}" style="left:{piece.x:.2f}pt;top:{piece.y:.2f}pt">{title}'
        f"{band}<table>{head}{rows}</table>"
        f'<p class="id" style="{_size(piece.caption)}">{_escaped(piece.caption.whole)}</p>'
        f'<p class="code">Set {code}</p></article>'
    )
