"""Making a user's text fit its place, by wrapping and shrinking it."""

from collections.abc import Callable, Sequence
from statistics import median_low
from typing import NamedTuple
from unicodedata import normalize

LEADING = 1.15
"""The height of a line, for a size of 1."""

_SMALLEST_UNBROKEN = 5.0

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
    words = normalize("NFC", text).split()
    length = sum(map(measure, line := " ".join(words)))
    if length * size * 0.7 <= width:
        return Text(text, (line,) if line else (), min(size, width / (length or 1)))
    size = min(size * 0.7, (width * height / length / LEADING) ** 0.5)
    while (found := Text(text, _wrapped(words, width / size, measure), size)).height > height:
        size *= 0.95
    return found


def in_cells(
    texts: Sequence[str], size: float, width: float, height: float, measure: Measure
) -> list[Text]:
    """Each text in a cell. The shorter half share one size, so that the page looks even."""
    sizes = [_in_cell(text, size, width, height, measure).size for text in texts if text]
    return [_in_cell(text, median_low(sizes), width, height, measure) for text in texts]


def _in_cell(text: str, size: float, width: float, height: float, measure: Measure) -> Text:
    """It wraps between words, and shrinks before it breaks one."""
    words = normalize("NFC", text).split()
    longest = max((sum(map(measure, word)) for word in words), default=0)
    size = min(size, max(0.999 * width / (longest or 1), _SMALLEST_UNBROKEN))
    while (found := Text(text, _wrapped(words, width / size, measure), size)).height > height:
        size *= 0.95
    return found


def _wrapped(words: list[str], width: float, measure: Measure) -> tuple[str, ...]:
    """As a browser does it: a word is broken only if it is longer than a line."""
    lines, used = [""], 0.0
    for word in words:
        if lines[-1] and used + sum(map(measure, f" {word}")) > width:
            lines.append("")
            used = 0.0
        for char in f" {word}" if lines[-1] else word:
            if lines[-1] and used + measure(char) > width:
                lines.append("")
                used = 0.0
            lines[-1] += char
            used += measure(char)
    return tuple(lines)
