"""A list with a word on each line, without its headings, bullets and numbers."""

import re
from itertools import pairwise

from ..foreign.cells import Sheet

Line = tuple[int, str]

_HEADING = re.compile(r"#{1,6}\s")
_RULE = re.compile(r"[-=_*]{3,}")
_DOTS = "\xb7\u2022\u2023\u2043\u25a0\u25a1\u25aa\u25cb\u25cf\u25e6\u2610"
_DOTS += (
    "\u25b6\u25ba\u2713\u2714\u27a2\u27a4\u30fb\uf0a7\uf0b7\uf0d8\uf0fc"  # The last are Word's.
)
# A dash needs a space after it, since -5 and -ing are words. A box to tick may follow it.
_BULLET = re.compile(rf"(?:[-*+\u2013\u2014]\s+(?:\[[ xX]\]\s+)?|[{_DOTS}]\s*|\[ ?\]\s+)(?=\S)")
_NUMBER = re.compile(
    r"\(?(\d{1,6})(?:[.):\u3001\uff0e\uff09](?!\d)|\s+[-\u2013](?=\s+\D))\s*(?=\S)"
)
_BARE_NUMBER = re.compile(r"(\d{1,6})\s+(?=\D+$)")
_LETTER = re.compile(r"\(?([a-z])[.)]\s+", re.IGNORECASE)
_KEEP = "If they are part of the words, begin each line with a dash and a space"


def without_mark(text: str) -> str:
    mark = _BULLET.match(text) or _NUMBER.match(text)
    return text[mark.end() :] if mark else text


def words_on(sheet: Sheet, lines: list[Line]) -> list[Line]:
    """From lines that are not empty, with the spaces that indent them."""
    lines = [(line, text) for line, text in lines if not _HEADING.match(text.lstrip())]
    indents = [len(text.expandtabs()) - len(text.expandtabs().lstrip()) for _, text in lines]
    lines = [(line, text.strip()) for line, text in lines]
    items = _after(_BULLET, lines) | _numbered(sheet, lines)
    for (line, text), (above, indent) in zip(lines[1:], pairwise(indents), strict=True):
        if line in items and indent > above + 1:
            cause = f"{text[:40]!r} is in a list within a list"
            raise sheet.error(line, f"{cause}; keep one level, and begin a title with '# '")
    for line, text in lines:
        if items and line not in items:
            cause = f"{text[:40]!r} has no bullet or number, but {sheet.unit} {min(items)} has"
            raise sheet.error(line, f"{cause}; mark every word, and begin a title with '# '")
        if _RULE.fullmatch(text):
            raise sheet.error(line, f"{text[:40]!r} is no word; remove it, and any title above it")
    if not items:
        _check_no_other_count(sheet, lines)
    return sorted(items.items()) or lines


def _after(mark: re.Pattern[str], lines: list[Line]) -> dict[int, str]:
    """The rest of each line that begins with the mark."""
    return {line: text[found.end() :] for line, text in lines if (found := mark.match(text))}


def _numbered(sheet: Sheet, lines: list[Line]) -> dict[int, str]:
    """The items of a list that counts 1, 2, 3, and may start again. Dates keep their numbers."""
    items = _after(_NUMBER, lines)
    numbers = [int(found[1]) for _, text in lines if (found := _NUMBER.match(text))]
    if 2 * len(set(items.values())) <= max(len(items), 2):  # The numbers tell the words apart.
        return {}
    follows = [number == before + 1 for before, number in pairwise([0, *numbers])]
    if 2 * sum(follows) <= len(numbers):
        return {}
    for line, number, is_next in zip(items, numbers, follows, strict=True):
        if not is_next and number != 1:
            cause = f"the numbers count the lines, but {number} is out of turn"
            raise sheet.error(line, f"{cause}; make them run 1, 2, 3. {_KEEP}")
    return items


def _check_no_other_count(sheet: Sheet, lines: list[Line]) -> None:
    """Nobody can tell "1 Heron", "2 Wren" from "1 cat", "2 dogs"."""
    for mark, count in ((_BARE_NUMBER, ["1", "2", "3"]), (_LETTER, ["a", "b", "c"])):
        items = _after(mark, lines)
        marks = [found[1].lower() for _, text in lines if (found := mark.match(text))]
        if marks[:3] == count and 2 * len(set(items.values())) > len(lines):
            cause = f"the lines begin {', '.join(count)}. If these only count them, remove them"
            raise sheet.error(min(items), f"{cause}. {_KEEP}")
