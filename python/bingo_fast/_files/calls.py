"""Step 3 and 4 for a list of called balls: a log, typed calls, or the stream of a game file."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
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
_LETTER_AND_NUMBER = re.compile(r"(?<![\w-])([BINGO])[\s:\u2010-\u2015-]*(?=[0-9])", re.IGNORECASE)
_TOKEN = re.compile(r"[^\s,;|:\[\]()\"'#]+")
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


def _ball_column(rows: list[Row]) -> list[Row]:
    """Only the column headed "ball", if the table has one among others."""
    for at, (_, header) in enumerate(rows[:10]):
        named = [place for place, cell in enumerate(header) if _BALL_COLUMN.fullmatch(cell)]
        named = [place for place in named if "ball" in header[place].lower()] or named
        body = [row for row in rows[at + 1 :] if row[1] != header]
        is_table = all(len(cells) == len(header) for _, cells in body) and len(header) > 2
        if len(named) == 1 and is_table:
            column = [(line, [cells[named[0]] or "(blank)"]) for line, cells in body]
            kinds = tokens.codes(cells[0] for _, cells in column)
            has_letters = any(cell.strip().upper() in LETTERS for _, row in body for cell in row)
            if list(kinds) != list(range(1, len(kinds) + 1)) and not has_letters:
                return column
    return rows


def _data_lines(sheet: Sheet, rows: list[Row]) -> list[_Line]:
    """The lines that hold calls. Words are fine in titles and where every line has some."""
    rows = [row for row in rows if not re.match(r"\s*#(?!\s*[0-9])", row[1][0])]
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
        if line.calls and (not line.words or (is_entry and not has_typo and count > 1)):
            data.append(line)
        elif line.opens_with_word and not data and not is_lettered and _is_title(line):
            continue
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
    return len(line.calls) <= len(line.words) + 1 and not is_misspelt_ball


def _counts(calls: Iterable[Call]) -> bool:
    numbers = [-1 if call.letter else call.number for call in calls]
    return numbers in ([*range(1, len(numbers) + 1)], [*range(len(numbers))])


def _without_counter(sheet: Sheet, rows: list[list[Call]], has_header: bool) -> list[Call]:
    """The calls in order, without the numbers that only count them."""
    calls = [call for row in rows for call in row]
    if len(rows) == 2 and len(rows[0]) == len(rows[1]) > 2 and _counts(rows[0]):
        return rows[1]
    if calls[1:] and calls[0].number <= 1 and _counts(calls[::2]) and len(calls) % 2 == 0:
        is_plain = not (calls[0].is_marked or calls[1].letter or has_header)
        if not is_plain or all(len(row) == 2 for row in rows[1:] or [[]]) or len(calls) > 8:
            return calls[1::2]
    if len(rows) < 2:
        return calls
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for at in range(min(width, 3) if width > 1 else 0):
        column = [row[at] for row in rows if len(row) > at]
        steps = Counter(b.number - a.number for a, b in pairwise(column))
        step = 1 if steps[1] >= steps[-1] else -1
        is_short = len(rows) < 4 and not _counts(column[::step])
        if any(call.letter for call in column) or 2 * steps[step] <= len(column) - 1 or is_short:
            continue
        if len(rows) == 2 and width > 2:
            continue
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
    filled = _ball_column([row for row in rows if not tokens.is_empty(row[1])])
    lines = _data_lines(sheet, filled)
    has_header = bool(lines) and any(n < lines[0].number and len(c) == 2 for n, c in filled)
    calls = _without_counter(sheet, [line.calls for line in lines], has_header and len(lines) == 1)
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
