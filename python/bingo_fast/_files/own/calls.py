"""A table of calls as `calls` prints it: a header, a ruled line, and bars between the cells."""

import re
from itertools import pairwise

from ..._base.disk import SMALL_FILE
from ..._base.text import width_of

_HEAD = re.compile(r"(?m)^Call +\|.*\r?\n(-+(?:\+-+)+)\r?$")
_BAR = re.compile(r"(?<= )\|(?= |$)")


def ruled_rows(text: str) -> list[tuple[int, list[str]]]:
    """The number and the cells of each line. Any other text has none."""
    if not (head := _HEAD.search(text, 0, SMALL_FILE.size)):
        return []
    edges = [at for at, mark in enumerate(head[1]) if mark == "+"]
    lines = enumerate(re.split(r"\r?\n", text), 1)
    return [(number, _cells(line, edges)) for number, line in lines]


def _cells(line: str, edges: list[int]) -> list[str]:
    """A word may have a bar of its own. The table's are those under the crosses of the rule."""
    bars = [bar.start() for bar in _BAR.finditer(line)]
    if len(bars) > len(edges):
        bars = [at for at in bars if at < 4 * edges[-1] and width_of(line[:at]) in edges]
    return [line[start + 1 : end].strip() for start, end in pairwise([-1, *bars, len(line)])]
