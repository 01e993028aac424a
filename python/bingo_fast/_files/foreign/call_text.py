"""Calls in free text: a list of balls, perhaps numbered, timed and under a title."""

import re
from collections import Counter
from itertools import groupby, pairwise
from statistics import mode

from ..._errors import spelt, warn
from ..decode import UNREADABLE
from . import tokens
from .call_lines import EVENTS, LABEL, Line, lines_of, loose_numbers
from .call_order import Call, check_times, in_order, is_counter, is_whole_game, values
from .call_remarks import check_order, doubt
from .call_table import BOARD, ORDER
from .cells import Row, Sheet

TYPED = "the typed calls"
_TITLE = re.compile(rf"(?i){EVENTS}|bingo|draw|\b(19|20)\d\d\b")
_NO_BALL = re.compile(rf"({EVENTS}|card|winner|prize|players|count|total|id)(id|no|nr|number)?")
_NO_VALUE = re.compile(r"(?i)nan|#?n/?a|null|none|-?inf(inity)?|#(div/0|value|ref|name|num)[!?]")
_NEXT_GAME = re.compile(r"(?i)\W*(game|round|session)\W*\d+")
_BY_CHANCE = 4
"""So few balls may run 1, 2, 3 as a count does."""

Lines = list[list[Call]]


def text_calls(sheet: Sheet, rows: list[Row]) -> list[Call]:
    lines = lines_of(rows)
    if not (data := _data_lines(sheet, lines)):
        return []
    _check_no_total(sheet, data)
    letters = "".join("".join({call.letter for call in line.calls}) or "-" for line in data)
    if 2 < len(data) < sum(len(line.calls) for line in data) and letters in "BINGO":
        raise sheet.place.error("these balls are listed by letter, not in the order called")
    calls, is_counted = _calls(sheet, [line.calls for line in data])
    above = [cells for line, cells in rows if line < data[0].line]
    if above and sheet.has_columns and len(tokens.filled(above[-1])) > 1:
        _check_header(sheet, above[-1], rows[len(above)], values(calls), is_counted=is_counted)
    if len(calls) > len({call.line for call in calls}):
        _check_one_list(sheet, above, data)
    for line, text, _, words in (title for title in lines if title.line < data[0].line):
        # No call can hide in a title, if the calls are counted or all have letters.
        is_safe = (is_counted or all(call.letter for call in calls)) and _TITLE.search(text)
        rest = re.sub(rf"(?i)\b{len(calls)} (calls|balls|numbers)", "", text)
        if words and loose_numbers(rest) and not is_safe:
            raise doubt(sheet.at(line), text, "may be a title or a call")
        if not is_counted:
            check_order(sheet.at(line), text)
    timed = {line: text for line, text, *_ in data if not re.fullmatch(r"[\d.]+:?\d*", text)}
    call_lines = (line for line, _ in groupby(call.line for call in calls))
    times = [(line, timed[line]) for line in call_lines if line in timed]
    check_times(sheet, times)
    marks = {re.sub(r"[\w\s.,;|\[\]-]", "", line.text) for line in data}
    if len(data) >= BOARD and len(marks) > 1 and values(calls) == sorted(values(calls)):
        raise doubt(sheet.place, " ".join(sorted(marks)).strip(), "ticks balls off")
    return calls


def _data_lines(sheet: Sheet, lines: list[Line]) -> list[Line]:
    """Words may come before the calls or after them, or be the same on all their lines."""
    forms = Counter(line.words for line in lines if line.calls)
    form, count = forms.most_common(1)[0] if forms else ((), 0)
    if count <= max(1, forms.total() / 2) or re.search(rf"(?i)\d|{EVENTS}|card", " ".join(form)):
        form = ()
    data = [line for line in lines if line.calls and line.words == form]
    for line, text, calls, words in lines:
        is_late = data and line > data[0].line
        is_list = loose_numbers(text) > len(words) + 1 or any(call.letter for call in calls)
        if is_late and _NEXT_GAME.match(text) and (line < data[-1].line or is_list):
            raise doubt(sheet.at(line), text, "starts another game")
        is_other = words != form if calls else words
        has_real_word = re.search(rf"[^\W\d_]{{3}}|[^\x00-\xff{UNREADABLE}]", " ".join(words))
        is_prose = not is_list and bool(has_real_word or not re.search(r"[\d?]", text))
        if _NO_VALUE.fullmatch(text) or (is_other and (is_late or not is_prose)):
            word = next((word for word in words if re.search(r"\d", word)), (*words, text)[0])
            raise doubt(sheet.at(line), word, "is not a ball")
    return data


def _check_no_total(sheet: Sheet, data: list[Line]) -> None:
    """A number that stands apart at either end may say how many calls there are."""
    labels = [found[0].lower() if (found := LABEL.match(line.text)) else "" for line in data]
    for at, rest in ((0, data[1:]), (-1, data[:-1])):
        line, text, (call, *others), _ = data[at]
        if not rest or others or call.letter:
            continue
        width, total = len(rest[0].calls), sum(len(each.calls) for each in rest)
        is_total = call.number == total or (width == 2 and call.number == len(rest))
        is_apart = labels[at] and (labels.count(labels[at]) == 1 or width > 1)
        if is_apart or (is_total and width > 1 and at == 0):
            raise doubt(sheet.at(line), text, "may be a ball or the number of calls")


def _calls(sheet: Sheet, rows: Lines) -> tuple[list[Call], bool]:
    """The calls in order, and whether other numbers counted them. A plain draw comes first."""
    calls, numbered = [call for row in rows for call in row], _numbered(rows)
    is_valid = len({*values(calls)} - {0}) == len(calls)
    if is_valid and not _is_set_apart(sheet, rows, calls, numbered):
        if numbered:
            other = f"if they are a numbered list of {len(numbered)} calls, write 1. 42 2. 17"
            warn(f"{sheet.place}: all {len(calls)} numbers were read as balls; {other}")
        return calls, False
    if not numbered:
        _check_no_counter(sheet, rows, calls)
        return calls, False
    for counter, *balls in numbered:
        if len({*values(balls)}) != 1:
            raise sheet.error(counter.line, "a numbered call needs exactly one ball")
    return in_order(sheet, [row[0] for row in numbered], [max(row[1:]) for row in numbered]), True


def _is_set_apart(sheet: Sheet, rows: Lines, calls: list[Call], numbered: Lines) -> bool:
    """Whether the way they are written shows that some of the numbers are no balls."""
    if any(call.mark for call in calls[:-1]) or calls[-1].mark == "#":
        return True
    if 1 < len(rows) < len(calls) and any(map(is_counter, [rows[0], *zip(*rows, strict=False)])):
        return True
    if sheet.name == TYPED or sheet.unit == "item":  # These may mix B7 and 9, unless by turns.
        return len(numbered) > 1 and all(row[-1].letter for row in numbered)
    return len({bool(call.letter) for call in calls}) > 1


def _numbered(rows: Lines) -> Lines:
    """If some of the numbers count the others: each counter, with the numbers that go with it."""
    if len(rows[0]) == 2 and [row[0].number for row in rows] == [*range(1, len(rows) + 1)]:
        while len(rows[-1]) == 1 and len(rows) > 2:  # Numbered lines that were never used.
            rows = rows[:-1]
    calls = [call for row in rows for call in row]
    if len(calls) < 2 or (len(calls) > 2 and _steps(calls) == len(calls) - 1):
        return []
    width, ways = mode(map(len, rows)), []
    if len(rows) > 1 and width in (2, 3):  # A call on each line, with the count in any column.
        ways = [[row[at:] + row[:at] for row in rows] for at in range(width)]
    pairs = [calls[at : at + 2] for at in range(0, len(calls), 2)]
    above, below = ([call for row in rows[at::2] for call in row] for at in (0, 1))
    columns = [[call, *below[at : at + 1]] for at, call in enumerate(above)]
    is_sorted = values(calls) == sorted(values(calls))
    for way in (pairs, [pair[::-1] for pair in pairs], columns):
        (first, *rest), counts = way[0], values(row[0] for row in way)
        is_apart = rest and (rest[0].letter or (first.mark and not rest[0].mark))
        is_exact = sorted(counts) == [*range(1, len(way) + 1)] and (is_apart or len(way) > 2)
        is_long = len(way) > _BY_CHANCE and min(counts) <= 1 and not is_sorted
        if rest and (is_exact or is_long):
            ways.append(way)
    ways = [way for way in ways if is_counter([row[0] for row in way])]
    # In a whole game the balls could count too, but not in a run.
    return max(ways, key=lambda way: _steps([row[0] for row in way]), default=[])


def _steps(calls: list[Call]) -> int:
    return sum(abs(b - a) == 1 for a, b in pairwise(values(calls)))


def _check_no_counter(sheet: Sheet, rows: Lines, calls: list[Call]) -> None:
    """In a list with no counter, nothing may look like one, or like a title."""
    doubtful = [call for call in calls if call.mark and (call is not calls[-1] or call.mark == "#")]
    if len(doubtful) >= len(calls) - 1 and calls[0].mark:  # 42. 17. 5.
        doubtful = []
    bare, lettered = [c for c in calls if not c.letter], [c for c in calls if c.letter]
    is_column = len(bare) == len(lettered) == len(rows)
    are_first = len(rows) > 2 and lettered == [row[0] for row in rows]
    if len(rows) > 1 and len(lettered) > 1 and (is_column or are_first or {*bare} <= {*rows[0]}):
        doubtful += bare
    is_grid = len(rows) > 1 and len(rows[0]) == len(rows[1]) > 1 and max(values(calls)) > len(calls)
    for run in (rows[0], [row[0] for row in rows]) if is_grid else ():  # Its columns, or its rows.
        doubtful += run if len(run) > 2 and values(run) == [*range(1, len(run) + 1)] else []
    if doubtful:
        line, _, number, _ = doubtful[0]
        raise doubt(sheet.at(line), str(number), "is unlike the other balls")


def _check_one_list(sheet: Sheet, above: list[list[str]], data: list[Line]) -> None:
    """Several balls on a line run across, unless the lines or the columns have names."""
    names = tokens.filled(above[-1]) if above else []
    if not sheet.has_columns:
        names = re.findall(r"[^\W\d]+ ?\d+|\b[BINGO]\b", " ".join(names))
    is_dated = re.search(r"\d{4}|\d:\d", " ".join(names))
    are_named = len(data) > 1 and 1 < len(names) == len(data[0].calls) and not is_dated
    widths = [len(line.calls) for line in data]  # Read across, only the last line would be short.
    is_stepped = widths == sorted(widths, reverse=True) and widths[0] == widths[-1] + 1
    if are_named or (is_stepped and len(data) > widths[0] and widths[1] > widths[-2]):
        down = " or ".join(repr(name[:20]) for name in names[:5]) if are_named else "the columns"
        advice = f"keep one column, or name it with {spelt('column')}"
        raise sheet.place.error(
            f"do the calls run across, or down {down}?", option="column", advice=advice
        )
    are_timed = 2 * sum(":" in line.text and len(line.calls) == 1 for line in data) > len(data)
    if data[0].words or are_timed or (sheet.unit == "item" and len(data) > 1):
        line, text, *_ = next(line for line in data if len(line.calls) > 1)
        raise doubt(sheet.at(line), text, "has several numbers")


def _check_header(
    sheet: Sheet, header: list[str], first: Row, balls: list[int], *, is_counted: bool
) -> None:
    """No ball may stand under the name of something else."""
    line, cells = first
    # In a whole game, the balls could count the calls just as well.
    other = f"(call|draw)?{ORDER}" if is_whole_game(balls) else "(?!)"
    for name, cell in zip(header, cells, strict=False):
        is_other = re.fullmatch(other if is_counted else _NO_BALL, tokens.plain(name))
        is_read = tokens.code(cell) in balls and (not is_counted or tokens.code(cell) > 1)
        if is_other and is_read and not re.search(r"\d{4}", " ".join(header)):
            error = doubt(sheet.at(line), cell, f"may be a ball, or the {name[:20]!r}")
            raise error.but(option="column", advice=f"or name it with {spelt('column')}")
