"""Step 3 for calls in a table whose header names its columns."""

import re
from collections.abc import Sequence

from ..._cards.face import LETTERS
from ..._errors import BingoError
from . import tokens
from .call_text import Call, check_count, counter_step
from .cells import Row, Sheet

# The names of a column of balls, best first. Some may name the counter instead.
_BALL_NAMES = [
    re.compile(rf"\W*({names})\W*", re.IGNORECASE)
    for names in (r"ball([\W_]*(number|no|called|drawn))?", "number|value", "call|called|drawn")
]


def _counter(cells: Sequence[str]) -> list[int] | None:
    """The numbers of a column that counts the calls, in any order and perhaps with a gap."""
    numbers = list(tokens.codes(cells))
    is_plain = all(cell.strip()[:1].isdigit() for cell in cells) and min(numbers) <= 1
    in_order = sorted(numbers)
    is_count = len(set(numbers)) == len(numbers) and (in_order == [1] or counter_step(in_order))
    return numbers if is_plain and is_count else None


def table_calls(sheet: Sheet, rows: Sequence[Row]) -> list[Call] | None:
    """The calls, or None if the rows are not such a table."""
    for at, (_, header) in enumerate(rows[:10]):
        named = [n for names in _BALL_NAMES for n, c in enumerate(header) if names.fullmatch(c)]
        width, body = len(header), [row for row in rows[at + 1 :] if row[1] != header]
        has_numbers = tokens.count_numbers(tokens.codes(header))
        is_wider = any(tokens.count_numbers(tokens.codes(cells[width:])) for _, cells in body)
        is_full = 2 * sum(len(cells) > 1 for _, cells in body) > len(body)
        if named and width > 1 and is_full and not (has_numbers or is_wider):
            columns = list(zip(*((cells + [""] * width)[:width] for _, cells in body), strict=True))
            return _calls(sheet, [line for line, _ in body], columns, named)
    return None


def _calls(
    sheet: Sheet, lines: list[int], columns: list[tuple[str, ...]], named: list[int]
) -> list[Call] | None:
    counters = {at: numbers for at, cells in enumerate(columns) if (numbers := _counter(cells))}
    ball_at = next((at for at in named if at not in counters), named[0])
    if list(counters) == [ball_at]:  # Only the counter has a name that we know.
        return None
    order = list(range(len(lines)))
    if count := next((numbers for at, numbers in counters.items() if at != ball_at), None):
        order.sort(key=count.__getitem__)
        check_count(sheet, [Call(lines[row], "", count[row]) for row in order])
    while order and not columns[ball_at][order[-1]].strip():  # Rows that were never used.
        order.pop()
    is_letters = (c for c in columns if {cell.strip().upper() for cell in c} - {""} <= {*LETTERS})
    letters = max(is_letters, key=any, default=[""] * len(lines))
    calls = []
    for row in order:
        cell = columns[ball_at][row].strip()
        if not (found := tokens.lettered_number(cell)):
            cause = f"{cell[:20]!r} is not a ball" if cell else "this call has no ball"
            raise BingoError(f"{sheet.at(lines[row])}: {cause}")
        calls.append(Call(lines[row], found[0] or letters[row].strip().upper(), found[1]))
    return calls
