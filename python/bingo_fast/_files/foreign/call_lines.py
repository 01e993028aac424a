"""The lines of a call log as numbers and words, without their dates, times and labels."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from . import tokens
from .call_order import Call
from .cells import Row

EVENTS = "game|round|session|page|week|day|night|partie|partida|juego|spiel|hall|room"
LABEL = re.compile(
    r"(?i)^\W*(balls?|called|calls|call order|drawn|numbers|stream)"
    r"( called| drawn| numbers| balls)?\b ?[:=]?"
)
_TIME = r"\d\d?:[0-5]\d( ?[AP]M)?"
_STAMP = (
    rf"(\b\d{{4}}[-/.]\d\d?[-/.]\d\d?T?|\b\d\d?[-/.]\d\d?[-/.]\d{{4}}\b)( ?{_TIME}(?![\d:]))?"
    r"|\d\d?(:\d\d){2}(\.\d+)?(Z|[+-][\d:]{4,5})?( ?[AP]M)?"
)
# With a year of two digits, a date may as well be three balls.
_SHORT_DATE = re.compile(r"(?<![\d/.-])(?:[012]?\d|3[01])([-/.])[0-3]?\d\1[0-3]\d\b(?![-/.]\d)")
_MONTH = r"\b(jan|feb|mar|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\w*\.?"
_EXPLAINED = re.compile(
    rf"(?i)({EVENTS}|year|grade|class|card|ticket|\bno\b|#|[$€£])\W*\d+(\s*(of|/)\s*\d+)?"
    rf"|{_MONTH} \d+|\d{{3,}}"
    rf"|\d+\W?(ball\b|players|cards|[ap]m|st|nd|rd|th|[$€£]|\W*(de )?{_MONTH})"
)
# `text_sheet` takes the colon from a line as long as a card.
_GAME = re.compile(r"(?i)^\W*((game|round|draw) ?\d* ?:(?=\D*\d+\D+\d)|game \d+(?=( \d+){20}))")
_ARROW = " (-|->|\u2192|=) "
_REWRITES = [
    (rf"{_STAMP}|^\W*{_TIME}(?![\d:])", " "),
    (r"\b(?:call|ball) ?#? ?(\d+) ?[:=]", r"\1. "),
    (r"(?<=.)\((\d+)\)|#(\d+)", r" \1\2# "),
    (r"(?<=\d)(\)|:(?!\d))", ". "),
    (r"(?<=\d)\W+bingo\W*$", " "),
    (r"(?<![\w'-])([BINGO])[ \u2010-\u2015-]{0,3}(?=\d)", r"\1"),
]


class Line(NamedTuple):
    line: int
    text: str
    calls: list[Call]
    words: tuple[str, ...]


def loose_numbers(title: str) -> int:
    """How many of its numbers a title does not explain, as it does in "Game 3, 12 May"."""
    title = re.sub(rf"(?i){_STAMP}|{_TIME}|\d\d?/\d\d?", " ", _SHORT_DATE.sub(" ", title))
    return len(re.findall(r"\d+", _EXPLAINED.sub(" ", title)))


def lines_of(rows: list[Row]) -> list[Line]:
    """What most lines have is their form. The same on a single line would be a slip."""
    texts = [" ".join(re.sub(r"^(\d+),0+$", r"\1", c.strip()) for c in cells) for _, cells in rows]
    texts = [" ".join(unicodedata.normalize("NFKC", text).split()) for text in texts]

    def is_usual(form: str) -> bool:
        have = [bool(re.match(form, text, re.I)) for text in texts if re.search(r"\d", text)]
        return 2 * sum(have) > len(have)

    rewrites = [] if is_usual(r"# ?\d+\W+\w") else [("^#.*", "")]  # "#1 42", or else a comment
    if is_usual(r"\d+:\d+$"):  # "1:42" is then a numbered call.
        rewrites.append((":", ". "))
    if is_usual(rf"(\d+{_ARROW}\w+\b,? ?){{2,}}$"):  # "1 - 42, 2 - 17"
        rewrites.append((_ARROW, ". "))
    if is_usual(rf"(\D*\d++){{1,2}}\W+{_TIME}\W*$"):  # "42 19:05"
        rewrites.append((rf"(?<![\d:]){_TIME}\W*$", ""))
    dates = Counter(found[0] for text in texts if (found := _SHORT_DATE.search(text)))
    lines, has_begun = [], False
    for (line, _), text in zip(rows, texts, strict=True):
        rest = text if has_begun else _GAME.sub("", text)
        if date := _SHORT_DATE.search(rest):
            is_sure = date[1] != "-" or dates[date[0]] > 1 or re.search(r"\d:\d|[^\W\d]{3}", rest)
            if is_sure or (date[0] == rest and not has_begun):
                rest = rest.replace(date[0], " ")
        for pattern, replacement in rewrites + _REWRITES:
            rest = re.sub(pattern, replacement, rest, flags=re.IGNORECASE)
        calls, words = [], []
        for token in re.findall(r"[^\s,;|\[\]()\"']+", LABEL.sub(" ", rest)):
            number = tokens.lettered_number(token.rstrip("#"))
            if number and number[0] in ("", *"BINGO"):
                calls.append(Call(line, *number, token[-1] if token[-1] in ".#" else ""))
            elif token.strip("-=_*.:#>\u2013\u2014\u2192\u2022"):
                words.append(token)
        lines.append(Line(line, text, calls, tuple(words)))
        has_begun |= bool(calls and not words)
    return lines
