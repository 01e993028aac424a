"""The fonts of a PDF: the user's, where it has the character, and else Helvetica or Noto Sans."""

import unicodedata
from collections.abc import Iterable
from functools import cache, partial
from hashlib import sha256
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

import pymupdf_fonts
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

from .._errors import BingoError

PLAIN, BOLD = "Helvetica", "Helvetica-Bold"

_IN_HELVETICA = set(filter(str.isprintable, bytes(range(256)).decode("cp1252", "ignore")))
# The Unicode blocks of scripts whose letters join, stack or change places. ReportLab sets each
# character by itself.
_SHAPED = (
    (0x0900, 0x109F),  # Devanagari to Sinhala, Thai, Lao, Tibetan, Myanmar
    (0x1100, 0x11FF),  # Hangul Jamo that make no ready syllable
    (0x1700, 0x18AF),  # The Philippine scripts, Khmer, Mongolian
    (0x1900, 0x1AAF),  # Limbu to Tai Tham
    (0x1B00, 0x1C4F),  # Balinese to Lepcha
    (0x1CC0, 0x1CFF),  # Vedic
    (0xA800, 0xAAFF),  # Syloti Nagri to Javanese, Cham and Tai Viet
    (0xABC0, 0xABFF),  # Meetei Mayek
    (0xD7B0, 0xD7FF),  # More Jamo
    (0x11000, 0x11FFF),  # Brahmi to Kawi
    (0x16100, 0x1613F),  # Gurung Khema
    (0x16A40, 0x16F9F),  # Mro to Miao
)
_WAY_OUT = "write .html, and print that from a browser"


# By their names in pymupdf-fonts. Noto Sans has Latin, Greek and Cyrillic. FiraGO adds the signs of
# arithmetic and arrows. Both are under the SIL Open Font License 1.1, which lets them be embedded.
_WIDER_FONTS = {PLAIN: ("notos", "figo"), BOLD: ("notosbo", "figbo")}


class Font(NamedTuple):
    name: str
    chars: set[str]


class Fonts:
    def __init__(self, file: bytes | None, texts: Iterable[str]) -> None:
        """If Helvetica lacks a letter of the texts, all are set in Noto Sans, to look alike."""
        own = [] if file is None else [_registered(file)]
        used = {char for text in texts if not text.isascii() for char in _as_set(text)}
        lacking = used.difference(_IN_HELVETICA, *(font.chars for font in own))
        self._choices = {
            usual: [*own, *map(_packaged, wider if lacking else ()), Font(usual, _IN_HELVETICA)]
            for usual, wider in _WIDER_FONTS.items()
        }
        self._widths: dict[str, float] = {}
        self._name_of = cache(self._first_with)

    def measure(self, char: str) -> float:
        """Its width in bold, which is the wider. A character that we cannot set is an error."""
        if char not in self._widths:
            names = (self._name_of(usual, char) for usual in (PLAIN, BOLD))
            self._widths[char] = max(stringWidth(char, name, 1) for name in names)
        return self._widths[char]

    def _first_with(self, usual: str, char: str) -> str:
        shown = f"{char!r} (U+{ord(char):04X})"
        if _needs_shaping(char):
            raise BingoError(
                f"{shown} is of a script that runs right to left or joins or stacks its letters, "
                "which our PDF cannot show in any font",
                option="path",
                advice=_WAY_OUT,
            )
        for font in self._choices[usual]:
            if char in font.chars:
                return font.name
        advice = f"give font (--font) a TrueType file that has it, or {_WAY_OUT}"
        raise BingoError(f"the font lacks {shown}", option="font", advice=advice)

    def runs(self, line: str, usual: str) -> list[tuple[str, str]]:
        """Parts of the line, each with the name of its font."""
        parts = groupby(line, partial(self._name_of, usual))
        return [("".join(chars), name) for name, chars in parts]


def _as_set(text: str) -> str:
    """With ready-made accents and without spaces, as it is fitted."""
    return "".join(unicodedata.normalize("NFC", text).split())


@cache
def _packaged(name: str) -> Font:
    return _registered(pymupdf_fonts.myfont(name))


def _needs_shaping(char: str) -> bool:
    if unicodedata.bidirectional(char) in ("R", "AL"):
        return True
    stands_alone = unicodedata.category(char)[0] in "NPS"  # A digit, or a sign such as the baht.
    return not stands_alone and any(low <= ord(char) <= high for low, high in _SHAPED)


def _has_postscript_outlines(file: bytes) -> bool:
    """A collection has the place of its first font at byte 12."""
    start = int.from_bytes(file[12:16]) if file.startswith(b"ttcf") else 0
    return file.startswith(b"OTTO", start)


def _registered(file: bytes) -> Font:
    if _has_postscript_outlines(file):
        raise BingoError(
            "this font has PostScript (CFF) outlines, which our PDF cannot embed; "
            f"give one with TrueType outlines, which most .ttf files have, or {_WAY_OUT}"
        )
    name = f"Font-{sha256(file).hexdigest()[:16]}"
    try:
        font = TTFont(name, BytesIO(file))
    except Exception as error:  # A damaged font fails in many ways.
        raise BingoError(
            "font must be a whole TrueType file (.ttf or .ttc) that may be embedded"
        ) from error
    font.face.name = name.encode()  # ReportLab takes two files with one name inside for the same.
    registerFont(font)
    glyphs = font.face.charToGlyph or {}
    return Font(name, {chr(point) for point, glyph in glyphs.items() if glyph})
