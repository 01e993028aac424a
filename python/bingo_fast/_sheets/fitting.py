"""Making a user's text fit its place, by wrapping and shrinking it."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple
from unicodedata import east_asian_width, normalize

LEADING = 1.15
"""The height of a line, for a size of 1."""

_SMALLEST_UNBROKEN = 5.0
_WORTH_A_BREAK = 0.7
"""Text that would shrink below this share of its size is broken instead."""
_AFTER_A_JOINT = re.compile(r"(?<=[^\s/-][/-])(?=[^\s/-])")

Measure = Callable[[str], float]
"""The width of a character, for a size of 1."""


class Text(NamedTuple):
    whole: str
    lines: tuple[str, ...]
    size: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING


def fitted(text: str, size: float, width: float, height: float, measure: Measure) -> Text:
    """The text at this size or the largest that fits. A little shrinking goes before wrapping."""
    length = sum(map(measure, line := " ".join(normalize("NFC", text).split())))
    if length * size * _WORTH_A_BREAK <= width:
        return Text(text, (line,) if line else (), min(size, width / (length or 1)))
    size = min(size * _WORTH_A_BREAK, (width * height / length / LEADING) ** 0.5)
    return _shrunk(text, _pieces(text, at_joints=True), size, width, height, measure)


def in_cells(
    texts: Sequence[str], size: float, width: float, height: float, measure: Measure
) -> list[Text]:
    """Each text in a cell. The shorter half share one size, so that the page looks even."""
    sizes = [_in_cell(text, size, width, height, measure).size for text in texts if text]
    return [_in_cell(text, median_high(sizes), width, height, measure) for text in texts]


def _in_cell(text: str, size: float, width: float, height: float, measure: Measure) -> Text:
    """It wraps between words, or else after a / or a -, and shrinks before it breaks a word."""

    def largest(pieces: list[str]) -> Text:
        longest = max((sum(map(measure, piece.lstrip(" "))) for piece in pieces), default=0)
        unbroken = max(0.999 * width / (longest or 1), _SMALLEST_UNBROKEN)
        return _shrunk(text, pieces, min(size, unbroken), width, height, measure)

    whole, jointed = (largest(_pieces(text, at_joints=each)) for each in (False, True))
    if whole.size <= _SMALLEST_UNBROKEN:
        return jointed
    has_letters = any(map(str.isalpha, text))  # A fraction stays on one line.
    return jointed if has_letters and whole.size < _WORTH_A_BREAK * jointed.size else whole


def _pieces(text: str, *, at_joints: bool) -> list[str]:
    """What a line may break between. A word's first piece begins with a space."""
    pieces = []
    for word in normalize("NFC", text).split():
        for part in _AFTER_A_JOINT.split(f" {word}") if at_joints else [f" {word}"]:
            # Chinese and Japanese have no spaces, and break before any letter.
            starts = [at for at in range(2, len(part)) if at_joints and _is_wide_letter(part[at])]
            pieces += [part[start:end] for start, end in pairwise([0, *starts, len(part)])]
    return pieces


def _is_wide_letter(char: str) -> bool:
    return char.isalpha() and east_asian_width(char) == "W"


def _shrunk(
    text: str, pieces: list[str], size: float, width: float, height: float, measure: Measure
) -> Text:
    while (found := Text(text, _wrapped(pieces, width / size, measure), size)).height > height:
        size *= 0.95
    return found


def _wrapped(pieces: list[str], width: float, measure: Measure) -> tuple[str, ...]:
    """As a browser does it: a piece is broken only if it is longer than a line."""
    lines, used = [""], 0.0
    for piece in pieces:
        if lines[-1] and used + sum(map(measure, piece)) > width:
            lines.append("")
            used = 0.0
        for char in piece if lines[-1] else piece.lstrip(" "):
            if lines[-1] and used + measure(char) > width:
                lines.append("")
                used = 0.0
            lines[-1] += char
            used += measure(char)
    return tuple(lines)
