"""Calls as text: only balls, each perhaps with its letter, its count or its time.

After the first ball, the only other text allowed is a pattern's name, "house" or "bingo".
"""

import re
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import normalize

from ... import _core
from ..._base.variant import Variant
from ..._errors import BingoError
from ..rows import Row, Sheet, joined, quoted
from .balls import LETTER, Call, call_of, check_not_struck, check_titles
from .times import DATE, TIME, check_times

_BETWEEN = r"\s,;|\"'"
_PART = re.compile(
    rf"\[?(?P<time>{TIME})\]?"
    r"|(?P<count>call ?#?\d++ ?[-\u2013:.)]?|\(?\d++[.):](?!\d))"
    rf"|(?P<ball>(?:{LETTER})?\d++(?:\.0++)?)(?![^{_BETWEEN}])"
    rf"|(?P<text>[^{_BETWEEN}]+)",
    re.IGNORECASE,
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b"
_WHEN = re.compile(
    rf"(?i){TIME}|{DATE}|\d\d?[/.]\d\d?[/.]\d\d|\d\d?/\d\d?|\d{{4,}}|\b{_MONTH} \d\d?\b"
    rf"|\d\d?( {_MONTH}|st\b|nd\b|rd\b|th\b| ?[ap]m\b|[- ]ball\b)"
)
_WHICH_GAME = re.compile(r"(?i)\b(game|round|session|week)\W{0,3}\d+")
_NO_VALUE = re.compile(r"(?i)\W+|#\S+[!?]|#?n/?a|nan|null|none|-?inf(inity)?")
_NO_BALLS = "ends the log, with no balls found; put spaces, commas or new lines between them"
_ONLY_BALLS = "is not a ball or the name of a pattern. Keep only the calls that stand, one by one"


class _Part(NamedTuple):
    kind: str
    """One of the groups of `_PART`."""
    text: str


def calls_in_text(sheet: Sheet, rows: list[Row], variant: Variant) -> list[Call]:
    """They may repeat."""
    parts = [_parts_of(cells, variant) for _, cells in rows]
    first = next((at for at, each in enumerate(parts) if _has_calls(each)), len(rows))
    check_titles(sheet, rows[:first])
    found: dict[str, list[tuple[int, str]]] = {"ball": [], "count": [], "time": []}
    for (line, cells), each in zip(rows[first:], parts[first:], strict=True):
        check_not_struck(sheet, line, cells)
        for kind, text in each:
            if kind == "text":
                raise sheet.left_over(
                    line, joined(cells) if _is_claim(text, variant) else text, _ONLY_BALLS
                )
            found[kind].append((line, text))
    _check_each_has_one(sheet, found["ball"], found["count"], "count")
    _check_each_has_one(sheet, found["ball"], found["time"], "time")
    for count, (line, text) in enumerate(found["count"], 1):
        if re.sub(r"\D", "", text).lstrip("0") != str(count):
            raise sheet.left_over(line, text, f"is out of turn; call {count} should come here")
    check_times(sheet, found["time"])
    if not found["count"]:  # A count shows that no call is lost in a title.
        _check_no_call_in_titles(sheet, rows[:first], variant)
    if rows and not found["ball"]:
        raise sheet.left_over(rows[-1][0], joined(rows[-1][1]), _NO_BALLS)
    return [call_of(sheet, line, text, variant) for line, text in found["ball"]]


def _parts_of(cells: list[str], variant: Variant) -> list[_Part]:
    """Without the names of patterns."""
    whole = (re.sub(r"^(\d+),0+$", r"\1", cell) for cell in cells)
    text = normalize("NFKC", " ".join(whole)).replace("\ufeff", "").replace("\u200b", "")
    matches = _PART.finditer(" ".join(text.split()))
    found = (_Part(str(it.lastgroup), it[str(it.lastgroup)]) for it in matches)
    parts: list[_Part] = []
    for is_text, group in groupby(found, lambda part: part.kind == "text"):
        run = list(group)
        parts += [_Part("text", " ".join(part.text for part in run))] if is_text else run
    return [part for at, part in enumerate(parts) if not _is_only_a_name(parts, at, variant)]


def _is_only_a_name(parts: list[_Part], at: int, variant: Variant) -> bool:
    """Only its owner knows if "4 corners" is ball 4 as well, or if "Line 12" names card 12."""
    if parts[at].kind != "text" or (at == 0 and any(part.kind == "ball" for part in parts)):
        return False
    pairs = pairwise(part.text for part in parts[max(0, at - 1) : at + 2])
    names = (" ".join(pair) + plural for pair in pairs for plural in ("", "s"))
    has_a_number = any(_is_claim(name, variant) for name in names)
    return _is_claim(parts[at].text, variant) and not has_a_number


def _is_claim(text: str, variant: Variant) -> bool:
    name = text.strip(" !.()-:").casefold()
    if name in ("house", "bingo"):
        return True
    try:
        _core.Shapes.named(name[:100], variant.name)
    except BingoError:
        return False
    return len(name) > 1  # An X is a pattern, but may as well cross a call out.


def _has_calls(parts: list[_Part]) -> bool:
    kinds = {part.kind for part in parts}
    return "ball" in kinds and "text" not in kinds


def _check_each_has_one(
    sheet: Sheet, balls: list[tuple[int, str]], others: list[tuple[int, str]], noun: str
) -> None:
    """If any call has a count or a time, each has one on its line."""
    if 0 < 2 * len(others) <= len(balls):
        raise sheet.left_over(*others[0], f"is not a ball, and most calls have no {noun}")
    for at in range(max(len(balls), len(others)) if others else 0):
        if at == len(balls) or (at < len(others) and others[at][0] < balls[at][0]):
            raise sheet.left_over(*others[at], f"is a {noun} with no ball; mend or remove it")
        if at == len(others) or balls[at][0] < others[at][0]:
            raise sheet.left_over(*balls[at], f"has no {noun}, but other calls have")


def _check_no_call_in_titles(sheet: Sheet, titles: list[Row], variant: Variant) -> None:
    """A first call with a slip or a remark must not pass for a title."""
    for line, cells in titles:
        text = " ".join(joined(cells).split())
        rest = _WHICH_GAME.sub("", _WHEN.sub(" ", text), count=1)
        if re.search(r"\d", rest) or _NO_VALUE.fullmatch(text):
            others = [it.text for it in _parts_of(cells, variant) if it.kind == "text"]
            why = f", as {quoted(others[0])} is no ball" if others and others != [text] else ""
            advice = "Remove it if it is a title, or else keep only its balls"
            raise sheet.left_over(line, text, f"may be a title or a call{why}. {advice}")
