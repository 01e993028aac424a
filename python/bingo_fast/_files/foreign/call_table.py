"""Calls in a table whose header names its columns. Each column is given a role."""

import re

from ..._base.text import listed
from ..._core import MAX_BALLS
from ..._errors import BingoError, spelt
from . import tokens
from .call_lines import loose_numbers
from .call_order import Call, check_times, in_order, is_counter, is_whole_game, values
from .call_remarks import NO, NOT_CALLED, check_not_void, check_order, doubt
from .cells import Row, Sheet

# The names of a column of balls, best first. Some may name the counter instead.
_BALL_NAMES = ["(called|drawn)?ball(number|no|called|drawn)?", "number|value", "call|called|drawn"]
ORDER = "(order|seq|sequence|turn|position)(called|drawn)?"
COUNT_NAME = re.compile(rf"(?=.)(call|draw)?({ORDER}|n[or]?|num|number|#)?")
TIME_NAME = re.compile(r".*(time|timestamp|edat)s?|ts?|at|elapsed|date|(call|draw)?id")
GAME_NAME = re.compile(r"(game|round|session)(id|no|nr|number)?")
_STATUS_NAME = re.compile(r"(is)?(called|drawn|marked|picked|valid|status|state)")
_REMARK_NAME = re.compile("note|comment|remark|correct|memo|info")
_OUTCOME = re.compile(r"(?i)win|won\b|line|house|prize|paid|claim|player|to ?go|nick")
BOARD = 10
"""So many balls in rising order are no draw, but the board of all the balls."""


class _Column:
    def __init__(self, title: str, lines: list[int], cells: list[str]) -> None:
        self.head, self.title, self.name = title, repr(title[:40]), tokens.plain(title)
        self.cells = {line: cell.strip() for line, cell in zip(lines, cells, strict=True)}
        found = ((n, tokens.lettered_number(cell.strip("#: "))) for n, cell in self.cells.items())
        self.calls = [Call(line, *number) for line, number in found if number]
        self.numbers = values(self.calls)
        is_whole = len(self.calls) == len(lines) and not NOT_CALLED.search(title)
        is_whole = is_whole and not self.name.startswith(("game", "session"))
        may_count = is_whole and (min(self.numbers) <= 1 or COUNT_NAME.fullmatch(self.name))
        self.counts = bool(may_count) and is_counter(self.calls)
        self.is_sorted = sorted(self.numbers) in (self.numbers, self.numbers[::-1])
        is_named = TIME_NAME.fullmatch(self.name) or NOT_CALLED.search(title)
        self.is_clock = is_named and self.is_sorted and not any(call.letter for call in self.calls)

    def __str__(self) -> str:
        return f"{self.title} ({listed([*self.cells.values()][:3])[:40]} ...)"


def table_calls(sheet: Sheet, rows: list[Row], column: str | None) -> list[Call] | None:
    """The calls, or None if the rows are not such a table."""
    wanted = _BALL_NAMES if column is None else [re.escape(tokens.plain(column))]
    for at, (_, header) in enumerate(rows[:10]):
        names, width = [tokens.plain(cell) for cell in header], len(header)
        named = [n for form in wanted for n in range(width) if re.fullmatch(form, names[n])]
        body = [row for row in rows[at + 1 :] if row[1] != header and row[1][0][:2] != "# "]
        wider = [line for line, cells in body if tokens.numbers_in(cells[width:])]
        is_full = 2 * sum(len(cells) > 1 for _, cells in body) > len(body)
        is_header = column is not None or (is_full and not tokens.numbers_in(header))
        if not (named and body and width > 1 and is_header and 2 * len(wider) < len(body)):
            continue
        if wider:
            raise sheet.error(wider[0], "this row has more numbers than the header has names")
        lines, padded = [line for line, _ in body], (row + [""] * width for _, row in body)
        columns = [_Column(name, lines, rest) for name, *rest in zip(header, *padded, strict=False)]
        if calls := _calls(sheet, columns, [columns[n] for n in named], column is not None):
            for line, title in rows[:at]:
                text = " ".join(title)
                if not any(column.counts for column in columns):
                    check_order(sheet.at(line), text)
                if tokens.numbers_in(title) and tokens.WORD not in tokens.codes(title):
                    raise doubt(sheet.at(line), text, "is above the header")
        return calls
    return None


def _calls(
    sheet: Sheet, columns: list[_Column], named: list[_Column], is_chosen: bool
) -> list[Call] | None:
    ball = next((column for column in named if column.calls and not column.counts), named[0])
    others = [c for c in columns if c is not ball and (c.numbers != ball.numbers or not c.calls)]
    counters = [column for column in others if column.counts]
    # A column that is called a count outranks one that only looks like it, such as an index.
    counts = [column for column in counters if COUNT_NAME.fullmatch(column.name)]
    is_ticked = any(_STATUS_NAME.fullmatch(column.name) for column in others)
    is_settled = is_chosen or counts or is_ticked or any(column.is_sorted for column in counters)
    # A column that runs 1, 2, 3 may count balls that stand under a name that we lack.
    is_counting = ball.counts and ball.is_sorted
    for other in others if is_counting and not is_settled else ():
        if not other.is_clock and re.search(r"\d", "".join(other.cells.values())):
            if ball.head.lower() == "ball" or other.counts:
                raise _either(sheet, ball, other)
            return None
    has_words = any(tokens.WORD in tokens.codes(column.cells.values()) for column in others)
    is_title, is_list = not (sheet.has_columns or has_words), ball.calls and sheet.unit != "item"
    for other in others:
        is_order = other.name == "call" != ball.name and ("ball" in ball.name or not other.counts)
        is_game = is_counting and other.numbers != sorted(other.numbers)  # A whole one counts too.
        is_rival = is_game if other.counts else max(other.numbers, default=0) > 1
        is_more = is_list and not is_chosen and _may_hold_balls(other, ball, counts, is_title)
        if is_more or (other in named and is_rival and not is_order):
            raise _either(sheet, ball, other)
    calls = _balls(sheet, ball, others)
    ranked = counts or counters
    orders = [in_order(sheet, column.calls, calls) for column in ranked] or [calls]
    is_trusted = counts or ball.is_sorted or all(column.is_sorted for column in counters)
    calls = orders[0] if is_trusted else calls
    if rivals := [ranked[at] for at, order in enumerate(orders) if order != calls]:
        raise doubt(sheet.place, rivals[0].head, "gives another order; remove it, or sort by it")
    while calls and calls[-1].number < 0:  # Rows that were never used.
        calls.pop()
    if empty := [call.line for call in calls if call.number < 0]:
        raise sheet.error(empty[0], "this call has no ball")
    is_board = ball.is_sorted and len(ball.calls) >= BOARD and not counters
    for other in (column for column in others if not column.counts):
        _check(sheet, other, calls, is_board=is_board)
        _check_remarks(sheet, other, calls)
    return calls


def _may_hold_balls(other: _Column, ball: _Column, counts: list[_Column], is_title: bool) -> bool:
    """A list may run on in a second column. And spaces may part a title, such as "Balls called"."""
    lines = [call.line for call in other.calls]
    new = {*other.numbers} & {*range(1, MAX_BALLS + 1)} - {*ball.numbers}
    if other.counts or other.is_clock or lines != [*other.cells][: len(lines)]:
        return False
    is_chance = not is_title and (other.is_sorted or len(ball.calls) == len(lines) < BOARD)
    is_likely = other.name.rstrip("0123456789") == ball.name or not (counts or is_chance)
    return is_likely and len(new) >= (0.9 if is_title else 1) * len(lines) > 0


def _either(sheet: Sheet, one: _Column, other: _Column) -> BingoError:
    advice = f"say with {spelt('column')}. If both hold balls, make one list of them, with no title"
    return sheet.place.error(f"are the balls {one} or {other}?", option="column", advice=advice)


def _balls(sheet: Sheet, ball: _Column, others: list[_Column]) -> list[Call]:
    """One for each row, with the number -1 if it has none."""
    letters = [c.cells for c in others if {*map(str.upper, c.cells.values())} <= {"", *"BINGO"}]
    calls = []
    for line, cell in ball.cells.items():
        if not (found := tokens.lettered_number(cell) if cell else ("", -1)):
            raise sheet.error(line, f"{cell[:20]!r} is not a ball")
        letter = found[0] or max([cells[line].upper() for cells in letters], default="")
        calls.append(Call(line, letter, found[1]))
    return calls


def _check(sheet: Sheet, column: _Column, calls: list[Call], *, is_board: bool) -> None:
    """Another column must not tell against these calls, or this order."""
    name, cells = column.name, [(call.line, column.cells[call.line]) for call in calls]
    kinds = {cell.casefold() for _, cell in cells}
    is_status = _STATUS_NAME.fullmatch(name) and kinds & NO
    if len(kinds) > 1 and (is_status or (is_board and len(kinds) < 4 and kinds - {*"bingo"})):
        raise doubt(sheet.place, column.head, "ticks balls off")
    restarts = COUNT_NAME.fullmatch(name) and min(map(column.numbers.count, (1, 2))) > 1
    if restarts or (GAME_NAME.fullmatch(name) and len(kinds - {""}) > 1):
        raise doubt(sheet.place, column.head, "shows several games")
    is_timed = TIME_NAME.fullmatch(name) or any(re.search(r"\d:\d\d|^\d{9}", it) for it in kinds)
    if column.calls and (any(":" in cell for cell in kinds) if is_timed else not name):
        line, _, number, _ = column.calls[0]
        raise doubt(sheet.at(line), str(number), "is not a time" if is_timed else "has no header")
    if is_timed:
        check_times(sheet, cells, "times")
    elif (counts_down := NOT_CALLED.search(name)) or COUNT_NAME.fullmatch(name):
        check_times(sheet, cells[::-1] if counts_down else cells, f"numbers under {column.title}")
    # Where a count has holes, the rest must be in their places, and no total may end it.
    is_count = COUNT_NAME.fullmatch(name) and min(column.numbers, default=9) <= 2
    for count, (line, cell) in enumerate(cells, 0 if 0 in column.numbers else 1):
        is_off = cell != str(count) and (cell.isdigit() or line == cells[-1][0])
        if (is_count and is_off) or re.match(r"(?i)(total|sum|count)\b", cell):
            raise sheet.error(line, f"call {count} should come here, not {cell[:20]!r}")


def check_beside_words(sheet: Sheet, head: str, cells: dict[int, str], calls: list[Call]) -> None:
    """A column in a log of words may hold any text, unless its name says what it is for."""
    column = _Column(head, [*cells], [*cells.values()])
    name = column.name
    is_timed = TIME_NAME.fullmatch(name) and not name.endswith("id")
    if is_timed or _STATUS_NAME.fullmatch(name) or GAME_NAME.fullmatch(name):
        _check(sheet, column, calls, is_board=False)
    is_remark = not name or _REMARK_NAME.match(name) or _STATUS_NAME.fullmatch(name)
    for line, cell in column.cells.items():
        check_not_void(sheet.at(line), head, cell, is_any_text=not is_remark)


def _check_remarks(sheet: Sheet, column: _Column, calls: list[Call]) -> None:
    """What is said of a few calls may take one back, or hold another ball."""
    said = {line: cell for line, cell in column.cells.items() if cell.casefold() not in NO}
    is_remark, lines = _REMARK_NAME.match(column.name), {call.line for call in calls}
    is_deck = is_whole_game(values(calls))
    first = [call.line for call in calls[:-2]][: len(said)]
    if is_deck and len(said) > 1 and [*said] == first and {*column.numbers} <= {0, 1}:
        raise doubt(sheet.place, column.head, "ticks balls off")
    for line, cell in said.items():
        check_not_void(sheet.at(line), column.head, cell)
        may_be_ball = is_remark or (line not in lines and 2 * len(said) <= len(column.cells))
        if may_be_ball and loose_numbers(cell) and not _OUTCOME.search(f"{column.name} {cell}"):
            raise doubt(sheet.at(line), cell, f"under {column.title} may be a call")
