"""A table of words: which row is its header, and which columns have the words and the clues.

A second column is the clues only under a header such as "Clue", or if the user says so.
"""

import re
from typing import NamedTuple

from ..cells import cell_at, counts, filled, plain
from ..rows import Row, Sheet, checked_width, quoted
from .doubts import SAY_COLUMNS, SAY_HEADER, doubt

_WORD = re.compile("(word|answer|term)s?")
_CLUE = re.compile("(clue|question|definition)s?")


class Choices(NamedTuple):
    """What the user has said of a list."""

    header: bool | None
    word: str | None
    clue: str | None
    separator: str | None

    @property
    def names(self) -> list[str]:
        chosen = (self.word, self.clue)
        return [it for it in chosen if it is not None and not it.strip().isdecimal()]


class Columns(NamedTuple):
    header: list[str]
    rows: list[Row]
    """Those under the header."""
    word: int
    clue: int | None


def names_the_words(cell: str) -> bool:
    return bool(_WORD.fullmatch(plain(cell)))


def names_both(cells: list[str]) -> bool:
    return None not in (_named(cells, _WORD), _named(cells, _CLUE))


def used_columns(rows: list[Row]) -> list[int]:
    return sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell})


def columns_of(sheet: Sheet, rows: list[Row], said: Choices, *, has_header: bool) -> Columns:
    """Markdown and JSON always have a header, in the first row."""
    if not checked_width(sheet, rows):
        raise sheet.place.error("no words found")
    is_first = has_header and not said.names and said.header is not False
    start = 1 if is_first else _start(sheet, rows, said)
    header, body = rows[start - 1][1] if start else [], rows[start:]
    body = [row for row in body if row[1] != header]  # It may come again on each page.
    if not body:
        raise sheet.place.error("no words found")
    word, clue = (_chosen(sheet, choice, header, body) for choice in (said.word, said.clue))
    if word == clue and word is not None:
        raise sheet.place.error("the words and the clues need different columns")
    if clue is None and _named(header, _CLUE) != word:
        clue = _named(header, _CLUE)
    if word is not None:
        return Columns(header, body, word, clue)
    return _by_the_header(sheet, rows, Columns(header, body, 0, clue), said)


def _by_the_header(sheet: Sheet, rows: list[Row], found: Columns, said: Choices) -> Columns:
    """When the user has not named the words' column. Every column must then have its part."""
    header, body, _, clue = found
    line, first = next((row for row in rows if row[1] is header), rows[0])
    named = [at for at, cell in enumerate(header) if names_the_words(cell) and at != clue]
    left = [at for at in used_columns(body) if at not in (*named, clue)]
    _check_no_stray_cell(sheet, rows, found, left)
    if len(named) == 1 and clue is not None:
        return found._replace(word=named[0])
    counters = [at for at in left if counts([cell_at(cells, at) for _, cells in body])]
    if counters and (named or (clue is not None and len(left) > 1)):
        left.remove(counters[0])
    may_be_numbered = bool(header) and not named and clue is None and counters == left[:1]
    word, *others = [*named, *left] or [0]
    takes_clues = len(others) == 1 and clue is None and said.header is not None
    if (others and not takes_clues) or len(named) > 1 or (may_be_numbered and others):
        cause = f"which columns of {_quoted(first)} have the words and the clues?"
        raise doubt(sheet, rows, line, cause, SAY_COLUMNS, "word_column")
    return found._replace(word=word, clue=others[0] if others else clue)


def _start(sheet: Sheet, rows: list[Row], said: Choices) -> int:
    """The number of rows that titles and the header take."""
    if said.names:
        return _start_by_names(sheet, rows, said)
    if said.header is False:
        return 0
    wide = next((at for at, (_, cells) in enumerate(rows) if len(filled(cells)) > 1), 0)
    line, first = rows[0]
    if names_both(rows[wide][1]):
        return wide + 1
    if _named(rows[wide][1], _WORD) is None:
        _check_no_later_header(sheet, rows, wide + 1)
    for at in dict.fromkeys((0, wide)):
        if _named(rows[at][1], _WORD) is not None or _named(rows[at][1], _CLUE) is not None:
            return at + 1
    if wide == 1 and used_columns(rows[:1]) == used_columns(rows)[:1]:
        cause = f"{_quoted(first)} is alone in its row. If it is a title, remove it"
        raise doubt(sheet, rows, line, cause, "if a word, give header=False (--no-header)")
    if said.header:
        return 1
    advice = f"{SAY_HEADER}. Also {SAY_COLUMNS}"
    is_plain = len(used_columns(rows)) < 3 and not counts([cells[0] for _, cells in rows])
    advice = SAY_HEADER if is_plain or said.word else advice
    raise doubt(sheet, rows, line, f"is {_quoted(first)} a header?", advice)


def _check_no_later_header(sheet: Sheet, rows: list[Row], start: int) -> None:
    """Nobody can tell a title in two cells from a word and its clue."""
    for line, cells in rows[start:]:
        if names_both(cells):
            cause = f"is {_quoted(cells)} the header, and all above it titles?"
            advice = f"remove those, or {SAY_COLUMNS}; with no header, give header=False"
            raise doubt(sheet, rows, line, cause, advice, "word_column")


def _start_by_names(sheet: Sheet, rows: list[Row], said: Choices) -> int:
    if said.header is False:
        cause = f"a table with no header has no column named {quoted(said.names[0])}"
        raise sheet.place.error(f'{cause}; give its number, such as "1"')
    for at, (_, cells) in enumerate(rows):
        if all(_places(name, cells) for name in said.names):
            return at + 1
    header = max((cells for _, cells in rows[:10]), key=lambda cells: len(filled(cells)))
    lacking = next(name for name in said.names if not _places(name, header))
    raise sheet.place.error(f"no column is named {quoted(lacking)} in {_quoted(header)}")


def _named(header: list[str], names: re.Pattern[str]) -> int | None:
    return next((at for at, cell in enumerate(header) if names.fullmatch(plain(cell))), None)


def _places(name: str, header: list[str]) -> list[int]:
    return [at for at, cell in enumerate(header) if plain(cell) == plain(name)]


def _chosen(sheet: Sheet, choice: str | None, header: list[str], rows: list[Row]) -> int | None:
    if choice is None:
        return None
    is_number = choice.strip().isdecimal()
    place, *others = [int(choice[:20]) - 1] if is_number else _places(choice, header)
    if others:
        raise sheet.place.error(f"two columns are named {quoted(choice)}; give its number")
    if place not in (used := used_columns(rows)):
        those = ", ".join(str(at + 1) for at in used[:20])
        raise sheet.place.error(f"column {quoted(choice)} is empty; those filled are {those}")
    return place


def _check_no_stray_cell(sheet: Sheet, rows: list[Row], found: Columns, left: list[int]) -> None:
    """A few cells under no header may be what a comma cut from a word or a clue."""
    for at in left:
        cells = [(line, cells[at]) for line, cells in found.rows if cell_at(cells, at)]
        is_past_header = bool(found.header) and at >= len(found.header)
        if is_past_header or (not found.header and 2 * len(cells) < len(found.rows)):
            line, cell = cells[0]
            cause = f"{quoted(cell)} is left over; put quotes around text that has a comma"
            raise doubt(sheet, rows, line, cause, f"or {SAY_COLUMNS}", "word_column")


def _quoted(cells: list[str]) -> str:
    return quoted(", ".join(filled(cells)))
