"""Calls as a table: a column "ball", or the only column that can be the balls.

Each other column must count the calls, give their rising times, repeat the ball's letter or word,
or be the same in every row. With `column=`, the others are passed over.
"""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from ..._base.text import listed
from ..._base.variant import Variant
from ..._errors import spelt
from ..cells import BIG, cell_at, code, counts, filled, in_turn, number_in, plain
from ..rows import WIDEST, Nested, Row, Sheet, checked_width, joined, quoted
from .balls import Call, call_of, check_not_struck, check_titles, written_ball
from .times import check_times, is_time

Repeats = Callable[[str, str, int], bool]
"""Whether a cell, under this name, only repeats this ball."""

ABOVE_THE_HEADER = "is above the header; remove it, or if it is a call, put it below"

_ANSWER_KEY = re.compile(r"(?s).+: (card|ticket)\b.*|")
"""A cell under "winners", as `calls` prints it."""


class Table(NamedTuple):
    sheet: Sheet
    titles: list[Row]
    header: list[str]
    body: list[Row]

    def column(self, at: int) -> list[str]:
        return [cell_at(cells, at) for _, cells in self.body]

    def name(self, at: int) -> str:
        """As `column=` takes it."""
        return cell_at(self.header, at) or str(at + 1)

    def calls(self, at: int, call: Callable[[int, str], Call]) -> list[Call]:
        """Those of one column."""
        check_titles(self.sheet, [*self.titles, (0, self.header)])
        for line, cells in self.titles:
            if 2 * sum(map(_may_be_ball, cells)) > len(filled(cells)):
                raise self.sheet.left_over(line, joined(cells), ABOVE_THE_HEADER)
        for line, cells in self.body:
            check_not_struck(self.sheet, line, cells)
            if not cell_at(cells, at):
                cause = f"has no call under {quoted(self.name(at))}; mend or remove the row"
                raise self.sheet.left_over(line, joined(cells), cause)
        return [call(line, cells[at]) for line, cells in self.body]

    def down_to_the_end_of(self, at: int) -> "Table":
        """Other columns may be longer than the one that was asked for."""
        last = max((row for row, cell in enumerate(self.column(at), 1) if cell), default=0)
        return self._replace(body=self.body[:last])


def table_under(sheet: Sheet, rows: list[Row], names: Iterable[str]) -> tuple[Table, int] | None:
    """The table whose header has one of these names, best first, and the place of that column."""
    for at, (line, cells) in enumerate(rows):
        heads = [*map(plain, cells)]
        for name in (name for name in map(plain, names) if name in heads):
            if heads.count(name) > 1:
                cause = f"has two columns named {name!r}; put the calls in one"
                raise sheet.left_over(line, joined(cells), cause)
            return Table(sheet, rows[:at], cells, rows[at + 1 :]), heads.index(name)
    return None


def calls_in_column(sheet: Sheet, rows: list[Row], column: str, variant: Variant) -> list[Call]:
    """By its name or, under no header, its number."""
    first = first_data(sheet, rows)
    if column.isdecimal() and 1 <= (number := int(column[:9])) <= WIDEST:
        table, at = Table(sheet, rows[:first], [], rows[first:]), number - 1
    elif found := table_under(sheet, rows, [column]):
        table, at = found
    else:
        header = f" in {quoted(joined(rows[first - 1][1]))}" if first else ""
        raise sheet.place.error(f"no column is named {quoted(column)}{header}", option="column")
    table = table.down_to_the_end_of(at)
    return table.calls(at, lambda line, text: call_of(sheet, line, text, variant))


def calls_in_table(sheet: Sheet, rows: list[Row], variant: Variant) -> list[Call] | None:
    """None if the rows are no table."""
    first = first_data(sheet, rows)
    named = table_under(sheet, rows, ["ball"])
    if named and _heads_columns(named[0]):
        table, at = named
        for line, cells in table.titles:
            if _may_be_ball(cell_at(cells, at)) and not cells[0][:1].isalpha():
                raise sheet.left_over(line, joined(cells), ABOVE_THE_HEADER)
    else:
        table = Table(sheet, rows[:first], [], rows[first:])
        if first and _is_header(sheet, rows[first - 1][1], table.body):
            table = table._replace(titles=rows[: first - 1], header=rows[first - 1][1])
        elif not _has_a_count(table):
            return None
        at = _only_column_of_balls(table, variant)
    calls = table.calls(at, lambda line, text: call_of(sheet, line, text, variant))

    # With no cards at hand, a column of words is known by its name and a new word in each row.
    words = table.column([*map(plain, table.header), "word"].index("word"))
    has_words = len({*filled(words)}) == len(calls)

    def repeats(name: str, cell: str, ball: int) -> bool:
        letter, is_label = variant.letter_of(ball), has_words and name in ("word", "clue")
        return is_label or written_ball(cell) == (letter, ball) or cell.upper() == (letter or None)

    check_other_columns(table, at, calls, repeats)
    return calls


def check_other_columns(table: Table, taken: int, calls: list[Call], repeats: Repeats) -> None:
    """Each is judged as the kind of column that most of its cells fit."""
    lines = [call.line for call in calls]
    for at in (at for at in range(checked_width(table.sheet, table.body)) if at != taken):
        name, cells = plain(table.name(at)), table.column(at)
        usual = mode(map(str.casefold, cells))
        # Words between spaces may be a title, and then one row of balls would pass for a table.
        may_be_same = len(cells) > 1 or not table.sheet.is_spaced
        may_be_same &= not any(isinstance(cell, Nested) for cell in cells)
        kinds = {
            "is out of turn": max((in_turn(cells, first) for first in (1, 0)), key=sum),
            "is not a time": [*map(is_time, cells)],
            "does not go with the call beside it": [
                bool(_ANSWER_KEY.fullmatch(cell))
                if name == "winners"
                else repeats(name, cell, ball)
                for cell, (_, ball, _) in zip(cells, calls, strict=True)
            ],
            "differs from the other rows": [may_be_same and it.casefold() == usual for it in cells],
        }
        fault, fits = max(kinds.items(), key=lambda kind: sum(kind[1]))
        if all(fits):
            check_times(
                table.sheet, [it for it in zip(lines, cells, strict=True) if is_time(it[1])]
            )
            continue
        row = fits.index(False)
        if counts(cells[::-1]):
            row, fault = 0, "counts down, so the newest call is first"
        elif 2 * sum(fits) < len(fits) and not _is_a_count(cells):
            row, fault = 0, "is no count or time, and is not the same in every row"
        column = f"under {quoted(table.name(at))}" if table.header else f"in column {at + 1}"
        balls = at if counts(table.column(taken)) else taken  # "Ball 1" may be the first call.
        option = f'column="{table.name(balls)}" (--calls-column)'
        advice = f"mend the log, or if all its calls stand in this order, give {option}"
        raise table.sheet.left_over(
            lines[row], cells[row], f"{column} {fault}", option="column", advice=advice
        )


def first_data(sheet: Sheet, rows: list[Row]) -> int:
    """The first row with a ball in a cell. Between spaces, "3 March" and "Game 3" have none."""
    for at, (_, cells) in enumerate(rows):
        balls = sum(map(_may_be_ball, cells))
        words = sum(len(cell) > 1 and cell.isalpha() for cell in cells)
        is_from_pandas = cells == ["", "0"]  # Its name for a column that has none.
        if balls > (words if sheet.is_spaced else 0) and not is_from_pandas:
            return at
    return len(rows)


def _may_be_ball(cell: str) -> bool:
    written = written_ball(cell)
    return written is not None and written[1] < BIG


def _heads_columns(table: Table) -> bool:
    """Between spaces, "ball" may be a word of a title. Alone, it may head balls that run across."""
    sheet, _, header, body = table
    if sheet.is_spaced:
        has_numbers = any(number_in(cell) is not None for cell in header)
        return not has_numbers and bool(body) and len(body[0][1]) == len(header) > 1
    return len(header) > 1


def _is_header(sheet: Sheet, cells: list[str], body: list[Row]) -> bool:
    """Whether a row names the columns under it. Between spaces, only B I N G O can be known to."""
    if sheet.is_spaced and any(len(cell) > 1 for cell in cells):
        return False
    return bool(body) and len(cells) >= mode(len(row) for _, row in body) > 1


def _has_a_count(table: Table) -> bool:
    """With no header, only that tells a table from balls that run across. "Call 3" is text."""
    if not table.body or plain(table.body[0][1][0]) == "call":
        return False
    width = mode(len(filled(cells)) for _, cells in table.body)
    columns = map(table.column, range(min(len(table.body[0][1]) + 1, WIDEST)))
    return width > 1 and any(map(_is_a_count, columns))


def _is_a_count(cells: list[str]) -> bool:
    """Whether a column counts the rows, up or down and perhaps with a slip. Balls seldom do."""
    numbers = [number for number in map(code, cells) if number < BIG]
    steps = sum(abs(number - before) == 1 for before, number in pairwise(numbers))
    return steps > 0 and 2 * steps >= len(cells) - 1 and (min(numbers) <= 1 or steps > 2)


def _only_column_of_balls(table: Table, variant: Variant) -> int:
    """Of a whole game under a header, the column that runs 1, 2, 3 may be the balls, sorted."""
    places = []
    for at in range(checked_width(table.sheet, table.body)):
        cells = table.column(at)
        balls = sum(map(_may_be_ball, cells))
        may_be_sorted = bool(table.header) and balls == variant.balls and "0" not in cells
        if (
            2 * balls > len(cells)
            and len({*cells}) > 1
            and (may_be_sorted or not _is_a_count(cells))
        ):
            places.append(at)
    if len(places) == 1:
        return places[0]
    line, cells = table.body[0]
    names = listed([quoted(table.name(at)) for at in places], 5)
    cause = f"has balls in several columns: {names}" if places else "has no column named 'ball'"
    advice = f"head the one column of the calls 'ball', or name it with {spelt('column')}"
    raise table.sheet.left_over(line, joined(cells), cause, option="column", advice=advice)
