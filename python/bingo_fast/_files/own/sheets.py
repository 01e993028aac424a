"""The sheets that we print, as files: written, and read back."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from html import escape, unescape
from importlib.util import find_spec
from io import BytesIO
from typing import Any, BinaryIO

from ... import _core
from ..._base.code import code_of, digest_of
from ..._base.disk import CARD_FILE, Limit, extension_of, name_of, read_bytes
from ..._base.text import counted
from ..._base.variant import USUAL, Variant, variant_in_file
from ..._base.words import Words
from ..._earlier import FIRST_SHEET_CARD, FIRST_SHEET_HEAD
from ..._errors import BingoError, Place, needs_extra, placed, warn
from ..._sheets.html import BREAK, MARK, WORDS, HtmlSheet
from ..._sheets.layout import FREE, Layout
from ..._sheets.options import Options
from .words import from_json

KINDS = (".pdf", ".html", ".htm")

_MOST_IN_A_PDF = 100_000  # It is built whole in memory, where HTML is written a page at a time.
_MOST_PAGES_READ = 100_000  # pypdf refuses a longer list, which a caller's sheet can make.
_ENCRYPTED = re.compile(rb"/Encrypt\s*(<<|[0-9]+\s+[0-9]+\s+R)")
_ATTACHMENT = "bingo_fast.cards.json"
_ATTACHED = Limit(2**26, "64 MiB of cards and ids in a PDF")  # pypdf stops unpacking at 75 MB.
_FONT_FILE = Limit(2**26, "64 MiB in a font")

_VERSIONS = (b"1", b"3", b"4")
_HEAD = re.compile(rf'<meta name="{re.escape(MARK)}" content="(\S+) ([^"]*)"'.encode())
_WORDS = re.compile(rf'<meta name="{re.escape(WORDS)}" content="([^"]*)"')
_CARD = re.compile(r'<table>(?P<grid>.*?)</table>\s*<p class="id"[^>]*>\w+ (?P<id>[^<]*)', re.S)
_GAME = re.compile(r'<p class="game"[^>]*>([^<]*)')
_CELL = re.compile(r"<td[^>]*>([^<]*)")
_NUMBERS = {"": 0, FREE: 0} | {str(number): number for number in range(1, 200)}


class Sheet:
    """A sheet that is known to be printable, and waits only for its numbers."""

    def __init__(
        self,
        name: str,
        variant: Variant,
        labels: Sequence[str] | range,
        words: Words | None,
        options: Options,
    ) -> None:
        self._name = name
        font = None if options.font is None else read_bytes(name_of(options.font), _FONT_FILE)
        with placed(Place(name)):
            if extension_of(name) == ".pdf":
                if len(labels) * (options.games or 1) > _MOST_IN_A_PDF:
                    each = ", counted once for each game" if options.games else ""
                    most = counted(_MOST_IN_A_PDF, variant.noun)
                    raise BingoError(f"over the limit of {most} in a PDF{each}")
                with needs_extra("pdf", "Writing a PDF"):
                    from ..._sheets.pdf import PdfSheet
                ids = () if isinstance(labels, range) else labels
                listed = (*words.words, *(words.clues or ())) if words else ()
                self._form: PdfSheet | HtmlSheet = PdfSheet(
                    font, [options.title or "", *ids, *listed]
                )
            else:
                self._form = HtmlSheet(font)
            area, measure = self._form.area, self._form.measure
            self._layout = Layout(variant, labels, options, area, measure, words)

    def write(
        self, file: BinaryIO, cards: _core.Cards, as_json: Callable[[Words | None], bytes]
    ) -> None:
        parts = (self._layout, cards.cells(), code_of(digest_of(cards)))
        if isinstance(self._form, HtmlSheet):
            file.writelines(map(str.encode, self._form.lines(*parts)))
            if file.tell() > CARD_FILE.size:
                limit = f"the limit of {CARD_FILE.words}"
                warn(f"{self._name} is over {limit}, so it will not read back")
        else:
            _ATTACHED.check(self._name, len(content := as_json(self._layout.words)))
            self._form.write(file, *parts, (_ATTACHMENT, content))


def attached_cards(data: bytes, name: str) -> bytes:
    """The card file inside a PDF of ours."""
    foreign = Place(name).error(
        "a PDF that bingo_fast did not write; use the file that it was made from, or a CSV"
    )
    is_marked = b"bingo_fast" in data  # A program that saves it again may compress the mark.
    unreadable = _changed(name) if is_marked else foreign
    if _ENCRYPTED.search(data):
        advice = "use the file as it was written, or a copy with no password"
        unreadable = Place(name).error(f"this PDF is encrypted; {advice}")
    if not is_marked and not find_spec("pypdf"):
        raise unreadable
    with needs_extra("pdf", "Reading a PDF"):
        from pypdf import PdfReader
        from pypdf.errors import LimitReachedError

    logging.getLogger("pypdf").addHandler(hush := logging.NullHandler())
    try:
        reader = PdfReader(BytesIO(data))
        found = set(reader.attachments.get(_ATTACHMENT, ()))
        subject = re.search(r"pages: ([0-9]+)", getattr(reader.metadata, "subject", None) or "")
        printed = int(subject[1]) if subject else None
        pages = _page_count(reader, printed)
    except LimitReachedError as error:
        raise Place(name).error(f"over the limit of {_ATTACHED.words}, or damaged") from error
    except Exception as error:  # A damaged PDF fails in many ways.
        raise unreadable from error
    finally:
        logging.getLogger("pypdf").removeHandler(hush)
    if not found:
        raise foreign
    _ATTACHED.check(name, max(map(len, found)))
    if len(found) > 1 or not (content := found.pop()).endswith(b"]}\n"):
        raise _changed(name)
    if printed not in (None, pages):
        change = f"has {counted(pages, 'page')}, but was written with {printed:,}"
        advice = f"use the file as it was written or, for those cards, its attachment {_ATTACHMENT}"
        raise Place(name).error(f"it {change}; {advice}")
    return content


def _page_count(reader: Any, printed: int | None) -> int:
    try:
        return int(reader.root_object["/Pages"]["/Count"])
    except Exception:
        if printed and printed > _MOST_PAGES_READ:
            return printed
        raise


def read_html(data: bytes, name: str) -> tuple[_core.Cards, tuple[str, ...], Words | None] | None:
    """The cards that a sheet of ours shows, or None for any other file."""
    if head := _HEAD.search(data, 0, 1000):
        kind, _, code = head[2].decode(errors="replace").rpartition(" ")
        if head[1] not in _VERSIONS or not (variant := variant_in_file(kind)):
            raise Place(name).error("written by a newer bingo_fast; upgrade to read it")
        start, card = '<article class="card"', _CARD
    elif FIRST_SHEET_HEAD in data[:1000]:
        variant, start, card, code = USUAL, "<table", FIRST_SHEET_CARD, None
    else:
        return None
    try:
        top, *parts = (text := data.decode()).split(start)
        listed = _WORDS.search(top)
        words = from_json(json.loads(unescape(listed[1])), variant, name) if listed else None
    except (ValueError, AttributeError, RecursionError):
        raise _changed(name) from None
    known = _NUMBERS
    if words:
        known = {"": 0} | {escape(word): ball for ball, word in enumerate(words.words, 1)}
    games = defaultdict[str, tuple[list[str], bytearray]](lambda: ([], bytearray()))
    for part in parts:
        found = card.search(start + part.replace(f'"free">{FREE}', '"free">').replace(BREAK, ""))
        grid = [known.get(cell, 255) for cell in _CELL.findall(found["grid"])] if found else []
        if not found or len(grid) != variant.size or 255 in grid:
            raise _changed(name)
        ids, cells = games[game[1] if (game := _GAME.search(part)) else ""]
        ids.append(unescape(found["id"]))
        cells.extend(grid)
    if not games or any(each != (ids, cells) for each in games.values()):  # A book repeats them.
        raise _changed(name)
    numbers, faults = variant.numbers_in(bytes(cells))
    if faults or "</html>" not in text[-99:]:
        raise _changed(name)
    cards = _core.Cards(numbers, variant.name)
    if code not in (None, code_of(digest_of(cards))):
        raise _changed(name)
    return cards, tuple(ids), words


def _changed(name: str) -> BingoError:
    return Place(name).error("this sheet was damaged or changed after bingo_fast wrote it")
