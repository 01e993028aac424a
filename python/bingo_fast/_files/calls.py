"""Step 3 and 4 for a list of called balls: a log, typed calls, or the stream of a game file."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from .._checks import FilePath
from .._errors import BingoError
from .._face import COLUMN_OF, LETTERS
from . import tokens
from .cells import Json, Row, Sheet, open_file, text_sheet
from .disk import SMALL_FILE, name_of
from .json_cards import text_of

_TIME = re.compile(
    r"\b[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}T?|\b[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}\b"
    r"|\b[0-9]{1,2}/[0-9]{1,2}/[0-9]{2}\b"
    r"|[0-9]{1,2}(:[0-9]{2}){2}(\.[0-9]+)?(Z|[+-][0-9:]{4,5})?( ?[AP]M)?",
    re.IGNORECASE,
)
_SHORT_TIME = re.compile(r"\b[0-9]{1,2}:[0-9]{2}\b( ?[AP]M\b)?", re.IGNORECASE)
_LIST_LABEL = re.compile(r"^\W*(balls|calls|called|draw|drawn|numbers|stream)[a-z ]*[:=]", re.I)
_CALL_LABEL = re.compile(r"\b(?:call|ball)\s*#?\s*([0-9]+)\s*[:=]", re.IGNORECASE)
_LETTER_AND_NUMBER = re.compile(r"(?<![\w-])([BINGO])[\s:\u2010-\u2015-]*(?=[0-9])", re.IGNORECASE)
_TOKEN = re.compile(r"[^\s,;|:\[\]()\"'#]+")
_COMMENT = re.compile(r"\s*#\s*[^\s0-9]")
_TITLE = re.compile(r"game|round|session|page|week|day|night|bingo|parti|juego|spiel", re.I)
_BALL_COLUMN = re.compile(r"\W*(ball|number|ball.?(number|no))\W*", re.IGNORECASE)


class Call(NamedTuple):
    """A number in a log, which may yet turn out to count the calls."""

    line: int
    letter: str
    number: int
    is_marked: bool
    """Followed by a full stop, as in a numbered list."""


class _Line(NamedTuple):
    number: int
    calls: list[Call]
    words: list[str]
    opens_with_word: bool


def _scan(line: int, cells: list[str], *, has_times: bool) -> _Line:
    text = " ".join(re.sub(r"^\s*([0-9]+),0+\s*$", r"\1", cell) for cell in cells)
    text = _TIME.sub(" ", _LIST_LABEL.sub(" ", unicodedata.normalize("NFKC", text)))
    text = _CALL_LABEL.sub(r"\1. ", text)
    text = _LETTER_AND_NUMBER.sub(r"\1", _SHORT_TIME.sub(" ", text) if has_times else text)
    calls: list[Call] = []
    words: list[str] = []
    opens_with_word = False
    for token in _TOKEN.findall(text.replace(")", ". ")):
        found = tokens.lettered_number(token)
        if found and found[0] in ("", *LETTERS):
            calls.append(Call(line, *found, token.endswith(".")))
        elif not tokens.is_empty([token]):
            opens_with_word |= not calls and not words and token[0].isalpha()
            words.append(token)
    return _Line(line, calls, words, opens_with_word)


def _counter_step(numbers: Sequence[int]) -> int:
    """1 or -1 if a column mostly counts up or down, and else 0."""
    steps = Counter(b - a for a, b in pairwise(numbers))
    step = 1 if steps[1] >= steps[-1] else -1
    is_too_short = len(numbers) < 3 and min(numbers) > 1
    return 0 if is_too_short or 2 * steps[step] < len(numbers) else step


def _table_body(rows: list[Row]) -> list[Row] | None:
    """If a header names a column of balls: the rows below, cut down to counter, letter and ball."""
    for at, (_, header) in enumerate(rows[:10]):
        named = [place for place, cell in enumerate(header) if _BALL_COLUMN.fullmatch(cell)]
        named = [place for place in named if "ball" in header[place].lower()] or named
        body = [row for row in rows[at + 1 :] if row[1] != header]
        if len(named) != 1 or not body or any(len(row) != len(header) > 1 for _, row in body):
            continue
        columns = list(zip(*(cells for _, cells in body), strict=True))
        counters = [n for n, cells in enumerate(columns) if _counter_step(tokens.codes(cells))]
        if len(header) == 1 or (counters == named and "ball" not in header[named[0]].lower()):
            return None
        letters = [n for n, cells in enumerate(columns) if {*map(str.upper, cells)} <= {*LETTERS}]
        kept = [*[n for n in counters if n not in named][:1], *letters[:1], *named]
        return [(line, [cells[n].strip() or "(blank)" for n in kept]) for line, cells in body]
    return None


def _data_lines(sheet: Sheet, rows: list[Row], *, has_titles: bool) -> list[_Line]:
    """The lines that hold calls. Words are fine in titles and where every line has some."""
    # 19:05 is a time if something follows it, and else call 19, ball 5.
    has_times = any(_SHORT_TIME.search(" ".join(cells)) and len(cells) > 1 for _, cells in rows)
    lines = [_scan(line, cells, has_times=has_times) for line, cells in rows]
    numbered = [line for line in lines if line.calls]
    wordy = Counter(len(line.calls) for line in numbered if line.words)
    usual, count = wordy.most_common(1)[0] if wordy else (0, 0)
    is_wordy_table = count > 1 and count >= 0.6 * len(numbered) and usual <= 2
    data: list[_Line] = []
    for line in lines:
        is_lettered = any(call.letter for call in line.calls)
        has_typo = any(char.isdigit() for word in line.words for char in word)
        is_entry = len(line.calls) == usual if is_wordy_table else is_lettered and usual <= 2
        if line.calls and (
            not line.words or (has_titles and is_entry and not has_typo and count > 1)
        ):
            data.append(line)
        elif has_titles and not data and not is_lettered and _is_title(line):
            if len(line.words) == 1 <= len(line.calls) and not _TITLE.match(line.words[0]):
                place, number = sheet.at(line.number), line.calls[0].number
                warnings.warn(f"{place}: taken as a title, so {number} is not a call", stacklevel=5)
        elif line.words:
            word = next((word for word in line.words if re.search("[0-9]", word)), line.words[0])
            cause = f"{sheet.at(line.number)}: {word[:20]!r} is not a ball"
            if has_typo or is_lettered or not data or line.number < numbered[-1].number:
                raise BingoError(cause)
            if not line.opens_with_word or len(line.calls) > 1:
                raise BingoError(cause)
            warnings.warn(f"{cause}, so this last line was passed over", stacklevel=5)
    return data


def _is_title(line: _Line) -> bool:
    is_misspelt_ball = len(line.words) == 1 and re.fullmatch(r"\w-?[0-9]\w?", line.words[0])
    is_mostly_words = line.opens_with_word and len(line.calls) <= len(line.words) + 1
    return is_mostly_words and not is_misspelt_ball


def _counts(calls: Iterable[Call]) -> bool:
    numbers = [-1 if call.letter else call.number for call in calls]
    return numbers == [*range(1, len(numbers) + 1)]


def _without_counter(sheet: Sheet, rows: list[list[Call]]) -> list[Call]:
    """The calls in order, without the numbers that only count them."""
    calls = [call for row in rows for call in row]
    if len(rows) == 2 and len(rows[0]) == len(rows[1]) > 2 and _counts(rows[0]):
        return rows[1]
    # 1. N-42 2. G-52 ... A few plain numbers may count in this way by chance.
    is_numbered = len(calls) % 2 == 0 < len(calls) and _counts(calls[::2])
    if is_numbered and (calls[0].is_marked or calls[1].letter or len(calls) > 8):
        return calls[1::2]
    if len(rows) < 2:
        return calls
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for at in range(min(width, 3) if width > 1 else 0):
        column = [row[at] for row in rows if len(row) > at]
        step = _counter_step([call.number for call in column])
        if step and not any(call.letter for call in column) and (len(rows) > 2 or width == 2):
            return _beside_counter(sheet, rows[::step], at)
    return calls


def _beside_counter(sheet: Sheet, rows: list[list[Call]], at: int) -> list[Call]:
    balls: list[Call] = []
    first = 0 if len(rows[0]) > at and rows[0][at].number == 0 else 1
    for count, row in enumerate(rows, first):
        others, place = row[:at] + row[at + 1 :], sheet.at(row[0].line)
        others = [call for call in others if call.letter] or others
        if len(row) <= at or len(others) != 1:
            raise BingoError(f"{place}: a numbered call needs one ball, not {len(others)} numbers")
        if row[at].number != count:
            raise BingoError(f"{place}: call {count} should come here, not {row[at].number}")
        balls += others
    return balls


def calls_in(sheet: Sheet, rows: Iterable[Row]) -> list[Call]:
    """The balls in these rows. They may repeat."""
    rows = [row for row in rows if not tokens.is_empty(row[1]) and not _COMMENT.match(row[1][0])]
    body = _table_body(rows)
    lines = _data_lines(sheet, body or rows, has_titles=not body)
    calls = _without_counter(sheet, [line.calls for line in lines])
    for line, letter, number, _ in calls:
        if number not in COLUMN_OF:
            raise BingoError(f"{sheet.at(line)}: {number} is not a ball; they run from 1 to 75")
        if letter not in ("", right := LETTERS[COLUMN_OF[number]]):
            raise BingoError(f"{sheet.at(line)}: {number} is not under {letter}, but under {right}")
    return calls


def _json_sheet(file: Json) -> Sheet:
    """A list of balls or of records, bare or under one key, as a row for each."""
    items: Any = file.values[0] if len(file.values) == 1 else file.values
    if isinstance(items, dict):
        lists = [value for value in items.values() if isinstance(value, list)]
        if len(lists) != 1:
            raise BingoError(f"{file.name}: a JSON log has one list of calls, not {len(lists)}")
        items = lists[0]
    rows = [(0, list(items[0]))] if items and isinstance(items[0], dict) else []
    for place, item in enumerate(items, 1):
        values = (
            item.values() if isinstance(item, dict) else item if isinstance(item, list) else [item]
        )
        rows.append((place, [text_of(value) or "null" for value in values]))
    return Sheet(file.name, iter(rows), "item")


def _distinct(name: str, sheets: Iterable[Sheet]) -> list[int]:
    logs = [(sheet, calls) for sheet in sheets if (calls := calls_in(sheet, sheet.rows))]
    if len(logs) != 1:
        raise BingoError(f"{name}: {'more than one sheet has calls' if logs else 'no balls found'}")
    sheet, calls = logs[0]
    places: dict[int, str] = {}
    for count, call in enumerate(calls, 1):
        place = f"call {count} ({sheet.unit} {call.line})"
        if call.number in places:
            both = f"on {places[call.number]} and on {place}"
            raise BingoError(f"{sheet.name}: ball {call.number} is called twice, {both}")
        places[call.number] = place
    return list(places)


def read_log(path: FilePath) -> list[int]:
    name = name_of(path)
    parts = open_file(name, SMALL_FILE)
    return _distinct(name, (_json_sheet(p) if isinstance(p, Json) else p for p in parts))


def typed_calls(text: str) -> list[int]:
    return _distinct("the typed calls", [text_sheet(text, "the typed calls")])
