"""Step 3 for calls in free text: a list of balls, perhaps numbered, timed and under a title."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..._cards.face import LETTERS
from ..._errors import BingoError, warn
from . import tokens
from .cells import Row, Sheet

_DATE = r"\b\d{4}[-/.]\d\d?[-/.]\d\d?T?|\b\d\d?([-/.])\d\d?\1(\d{4}|\d\d)\b(?![-/.]\d)"
_LONG_TIME = r"\d\d?(:\d\d){2}(\.\d+)?(Z|[+-][\d:]{4,5})?( ?[AP]M)?"
_SHORT_TIME = r"\d\d?:[0-5]\d( ?[AP]M)?"
# Each of these is replaced in turn, which leaves only counters, balls and words that matter.
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (f"{_DATE}|{_LONG_TIME}", " "),
        (r"\b(?:call|ball) ?#? ?(\d+) ?[:=]", r"\1. "),
        (r"(?<=\d)(\)|:(?!\d))", ". "),
        (rf"^\W*{_SHORT_TIME}(?![\d:])|(?<![\d:]){_SHORT_TIME}\W*$", " "),
        (r"^\W*(balls?|called|calls|drawn|numbers|stream)( called| drawn)? ?[:=]?(?=\W|$)", " "),
        (r"(?<=\d)\W+bingo\W*$", " "),
        (r"(?<![\w-])([BINGO])[ \u2010-\u2015-]{0,3}(?=\d)", r"\1"),
    )
]
_GAME_LABEL = re.compile(r"^\W*(game|round|draw) ?\d* ?:(?=\D*\d+\D+\d)", re.IGNORECASE)
_TITLE = re.compile(
    r"game|round|session|page|week|day|night|bingo|draw|parti|juego|spiel|\b(19|20)\d\d\b", re.I
)
_TOKEN = re.compile(r"[^\s,;|\[\]()\"'#]+")


class Call(NamedTuple):
    """A number in a log, which may yet turn out to count the calls."""

    line: int
    letter: str
    number: int
    is_marked: bool = False
    """Followed by a full stop, as in a numbered list."""


def _scan(line: int, text: str) -> tuple[list[Call], list[str]]:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    calls, words = [], []
    for token in _TOKEN.findall(text):
        found = tokens.lettered_number(token)
        if found and found[0] in ("", *LETTERS):
            calls.append(Call(line, *found, token.endswith(".")))
        elif token.strip("-=_*.:"):
            words.append(token)
    return calls, words


def _texts(rows: Sequence[Row]) -> list[tuple[int, str]]:
    """The text of each line that is not a comment."""
    texts = []
    for line, cells in rows:
        text = " ".join(re.sub(r"^(\d+),0+$", r"\1", cell.strip()) for cell in cells)
        texts.append((line, " ".join(unicodedata.normalize("NFKC", text).split())))

    def is_usual(form: str) -> bool:
        return 2 * sum(bool(re.match(form, text)) for _, text in texts) > len(texts)

    # What marks a comment or a time on one line numbers the calls if most lines have it.
    if not is_usual(r"# ?\d+\W+\w"):
        texts = [(line, text) for line, text in texts if not text.startswith("#")]
    if is_usual(r"\d+:\d+$"):
        texts = [(line, text.replace(":", ". ")) for line, text in texts]
    return texts


def _data_lines(sheet: Sheet, rows: Sequence[Row]) -> list[list[Call]]:
    """The calls of each line that has no words. Words may come only before them or after."""
    data: list[list[Call]] = []
    after: list[str] = []
    for line, text in _texts(rows):
        calls, words = _scan(line, text if data else _GAME_LABEL.sub("", text))
        if calls and not words:
            if after:
                raise BingoError(after[0])
            data.append(calls)
        elif words:
            word = next((word for word in words if re.search(r"\d", word)), words[0])
            cause = f"{sheet.at(line)}: {word[:20]!r} is not a ball"
            # After numbered calls, a line that opens with a number is one more of them.
            if not _is_prose(text, calls, words) or (data and text[0].isdigit()):
                raise BingoError(cause)
            if data:
                after.append(cause)
            elif re.search(r"\d", text) and not _TITLE.search(text):
                warn(f"{sheet.at(line)}: {text[:40]!r} was taken as a title, and not as a call")
    for cause in after[:5]:
        warn(f"{cause}, so this line after the calls was passed over")
    return data


def _is_prose(text: str, calls: list[Call], words: list[str]) -> bool:
    """Whether a line is a title or remark, and not calls with a slip in them."""
    balls = [call for call in calls if call.number < 100]
    has_real_word = any(re.search(r"[^\W\d_]{3}|[^\x00-\xff]", word) for word in words)
    is_mostly_words = len(balls) <= len(words) + 1 and not any(call.letter for call in calls)
    return is_mostly_words and (has_real_word or not re.search(r"[\d?]", text))


def counter_step(numbers: Sequence[int]) -> int:
    """1 or -1 if a column mostly counts up or down, and else 0."""
    steps = Counter(b - a for a, b in pairwise(numbers))
    step = 1 if steps[1] >= steps[-1] else -1
    is_too_short = len(numbers) < 3 and min(numbers) > 1
    return 0 if is_too_short or 2 * steps[step] < len(numbers) else step


def check_count(sheet: Sheet, counters: Sequence[Call]) -> None:
    """A gap in the count means that a call is missing."""
    for count, counter in enumerate(counters, int(counters[0].number != 0)):
        if counter.number != count:
            place = sheet.at(counter.line)
            raise BingoError(f"{place}: call {count} should come here, not {counter.number}")


def _counts(calls: Iterable[Call]) -> bool:
    numbers = [-1 if call.letter else call.number for call in calls]
    return numbers == [*range(1, len(numbers) + 1)]


def _without_counter(sheet: Sheet, rows: list[list[Call]]) -> list[Call]:
    """The calls in order, without the numbers that only count them."""
    if len(rows) == 2 and len(rows[0]) == len(rows[1]) > 2 and _counts(rows[0]):
        return rows[1]
    if len(rows[0]) == 2 and _counts(row[0] for row in rows):
        while len(rows[-1]) == 1 and len(rows) > 2:  # Numbered lines that were never used.
            rows.pop()
    calls = [call for row in rows for call in row]
    # 1. N-42 2. G-52 ... A few plain numbers may count in this way by chance.
    is_numbered = len(calls) % 2 == 0 and _counts(calls[::2])
    if is_numbered and (calls[0].is_marked or calls[1].letter or len(calls) > 8):
        return calls[1::2]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    is_table = len(rows) > 2 or (len(rows), width) == (2, 2)
    for at in range(min(width, 3) if is_table and width > 1 else 0):
        column = [row[at] for row in rows if len(row) > at]
        step = counter_step([call.number for call in column])
        if step and not any(call.letter for call in column):
            return _beside_counter(sheet, rows[::step], at)
    _check_plain(sheet, rows)
    return calls


def _beside_counter(sheet: Sheet, rows: list[list[Call]], at: int) -> list[Call]:
    balls: list[Call] = []
    for row in rows:
        others = row[:at] + row[at + 1 :]
        others = [call for call in others if call.letter] or others
        if len(row) <= at or len(others) != 1:
            raise BingoError(f"{sheet.at(row[0].line)}: a numbered call needs exactly one ball")
        balls += others
    check_count(sheet, [row[at] for row in rows])
    return balls


def _check_plain(sheet: Sheet, rows: list[list[Call]]) -> None:
    """In a list with no counter, nothing may look like one, or like a title."""
    calls = [call for row in rows for call in row]
    doubtful = [call for call in calls if call.is_marked and call is not calls[-1]]
    if len(doubtful) == len(calls) - 1:  # 42. 17. 5.
        doubtful = []
    rest = calls[len(rows[0]) :]
    if len(rest) > 1 and all(call.letter for call in rest):
        doubtful += [call for call in rows[0] if not call.letter]
    if doubtful:
        place, number = sheet.at(doubtful[0].line), doubtful[0].number
        raise BingoError(f"{place}: is {number} a ball? It is written unlike the others")


def text_calls(sheet: Sheet, rows: Sequence[Row]) -> list[Call]:
    lines = _data_lines(sheet, rows)
    return _without_counter(sheet, lines) if lines else []
