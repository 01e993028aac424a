"""A list with a word on each line, without its titles, headings, bullets and numbers."""

import re
from itertools import pairwise

from ..._errors import BingoError
from ..rows import Sheet, quoted
from .doubts import SAY_HEADER, doubt

Line = tuple[int, str]

_MOST_TITLES = 5
_TITLE = re.compile(r"(?i):$|\b(bingo|words|list)\b|^word$")
_HEADING = re.compile(r"#{1,6}\s")
_RULE = re.compile(r"[-=_*]{3,}|```\w*|\|[-|: ]{3,}")
_DOTS = "\xb7\u2022\u2023\u2043\u25a0\u25a1\u25aa\u25cb\u25cf\u25e6\u2610\u25b6\u25ba\u2713\u2714"
_DOTS += "\u27a2\u27a4\u30fb\uf0a7\uf0b7\uf0d8\uf0fc"  # The last four are Word's.
# A dash needs a space after it, since -5 and -ing are words. A box to tick may follow it.
_BULLET = re.compile(rf"(?:[-*+\u2013\u2014]\s+(?:\[[ xX]\]\s+)?|[{_DOTS}]\s*|\[ ?\]\s+)(?=\S)")
_NUMBER = re.compile(
    r"\(?(\d{1,6})(?:[.):\u3001\uff0e\uff09](?!\d)|\s+[-\u2013](?=\s+\D))\s*(?=\S)"
)
_BARE_NUMBER = re.compile(r"(\d{1,6})\s++(?=\D+$)")
_LETTER = re.compile(r"\(?([a-z])[.)]\s+", re.IGNORECASE)
_KEEP = "If they are part of the words, begin each line with a dash and a space"


def without_headings(lines: list[Line]) -> list[Line]:
    return [(line, text) for line, text in lines if not _HEADING.match(text)]


def without_titles(sheet: Sheet, lines: list[Line], header: bool | None) -> list[Line]:
    """Lines that may be titles are a question, and `header` is its answer."""
    headings = {line for line, text in lines if _HEADING.match(text)}
    lines = without_headings(lines)
    if header is False or not lines:
        return lines
    marked = _items(sheet, lines)
    if marked:  # Then only what stands above the first mark can be a title.
        count = [line for line, _ in lines].index(min(marked))
    else:
        count = _set_apart(lines, headings) or int(bool(_TITLE.search(lines[0][1])))
        count += 0 < count < len(lines) and lines[count][1].endswith(":")
    if header and not count and headings and min(headings) < lines[0][0]:
        if marked:
            return lines
        cause = "may be a word or a header, since the heading above it is dropped anyway"
        advice = "remove it if it is a header, and leave out header= (--header)"
        raise sheet.left_over(*lines[0], cause, option="header", advice=advice)
    if header:
        return lines[count or 1 :]
    if count:
        line, text = lines[0]
        more = f", down to {sheet.unit} {lines[count - 1][0]}," if count > 1 else ""
        rows = [(line, [text]) for line, text in lines]
        raise doubt(sheet, rows, line, f"is {quoted(text)}{more} a title or header?", SAY_HEADER)
    return lines


def _set_apart(lines: list[Line], headings: set[int]) -> int:
    """How many first lines a blank line parts from the rest, which may be double-spaced."""
    steps = [below - above for (above, _), (below, _) in pairwise(lines)]
    usual = min(steps, default=1)
    count = next((at for at, step in enumerate(steps, 1) if step > usual), 0)
    has_heading = not headings.isdisjoint(range(lines[count - 1][0], lines[count][0]))
    return count if count <= _MOST_TITLES and 2 * count < len(lines) and not has_heading else 0


def without_marks(sheet: Sheet, lines: list[Line]) -> list[Line]:
    """Every line has a bullet or a number, or none has."""
    items = _items(sheet, lines)
    for line, text in lines:
        if items and line not in items:
            cause = f"has no bullet or number, but {sheet.unit} {min(items)} has"
            advice = "mark every word, and begin a title with '# '"
            raise sheet.left_over(line, text, f"{cause}; {advice}")
        if _RULE.fullmatch(text):
            raise sheet.left_over(line, text, "is no word; remove it, and any title above it")
    return sorted(items.items()) or lines


def check_one_level(sheet: Sheet, texts: list[str]) -> None:
    """From every line of a text, with the spaces that indent it."""
    lines = [(line, text.expandtabs()) for line, text in enumerate(texts, 1) if text.strip()]
    for (_, above), (line, text) in pairwise(lines):
        deeper = len(text) - len(text.lstrip()) - (len(above) - len(above.lstrip()))
        if deeper > 1 and _has_mark(above) and _has_mark(text):
            raise nested(sheet, line, text.strip())


def nested(sheet: Sheet, line: int, text: str) -> BingoError:
    cause = "is in a list within a list; keep one level, and begin a title with '# '"
    return sheet.left_over(line, text, cause)


def _has_mark(text: str) -> bool:
    return bool(_BULLET.match(text.lstrip()) or _NUMBER.match(text.lstrip()))


def _items(sheet: Sheet, lines: list[Line]) -> dict[int, str]:
    return _after(_BULLET, lines) | _numbered(sheet, lines)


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
            raise sheet.at(line).error(f"{cause}; make them run 1, 2, 3. {_KEEP}")
    return items


def check_no_other_count(sheet: Sheet, lines: list[Line]) -> None:
    """Nobody can tell "1 Heron", "2 Wren" from "1 cat", "2 dogs"."""
    if _items(sheet, lines):
        return
    for mark, count in ((_BARE_NUMBER, ["1", "2", "3"]), (_LETTER, ["a", "b", "c"])):
        items = _after(mark, lines)
        marks = [found[1].lower() for _, text in lines if (found := mark.match(text))]
        if marks[:3] == count and 2 * len(set(items.values())) > len(lines):
            cause = f"the lines begin {', '.join(count)}. If these only count them, remove them"
            raise sheet.at(min(items)).error(f"{cause}. {_KEEP}")
