"""Which row of a list is its header, and which columns have the words and the clues."""

import re
from typing import NamedTuple

from ..._errors import ListInDoubt, warn
from ..foreign.cells import Row, Sheet
from ..foreign.tokens import plain
from .sheet import MOST_TITLES, cell_at

NONE = -1
"""In place of a column."""

_WORD = re.compile("(word|answer|term)s?")
_MAYBE_WORD = re.compile(f"{_WORD.pattern}|name|item|title|song|phrase|result|product|solution")
_CLUE = re.compile("(clue|question|hint|definition|meaning|description|prompt|artist|problem)s?")
_TITLE = re.compile(rf"(?i)^{_WORD.pattern}$|^(?=.* ).*\b(words|list|spelling|vocabulary)\b")
_NUMBER = re.compile(r"[-+\u2212$\xa3\u20ac]?\d[\d.,/ ]*%?")
_ENOUGH_TO_COMPARE = 8
_SHOWN = 6
_SAY_HEADER = "give header=True (--header) if it is, or header=False (--no-header) if it is not"
_SAY_COLUMNS = (
    "choose by name or number with word_column= (--word-column), "
    "and for any clues clue_column= (--clue-column)"
)


class Choices(NamedTuple):
    """What the user has said of a list."""

    header: bool | None
    word: str | None
    clue: str | None

    @property
    def names(self) -> list[str]:
        return [
            it for it in (self.word, self.clue) if it is not None and not it.strip().isdecimal()
        ]


class Columns(NamedTuple):
    header: list[str]
    rows: list[Row]
    """Those under the header."""
    word: int
    clue: int


def is_known_header(cells: list[str]) -> bool:
    """Whether it names both the words and the clues."""
    return NONE not in (_named(cells, _MAYBE_WORD), _named(cells, _CLUE))


def columns_of(sheet: Sheet, rows: list[Row], said: Choices) -> Columns:
    """From rows that are not empty."""
    start = _start(sheet, rows, said)
    header, body = rows[start - 1][1] if start else [], rows[start:]
    if not body:
        return Columns(header, [], NONE, NONE)
    word = _chosen(sheet, said.word, header, body)
    clue = _chosen(sheet, said.clue, header, body)
    if word == clue != NONE:
        raise sheet.place.error("the words and the clues need different columns")
    if clue == NONE and _named(header, _CLUE) != word:
        clue = _named(header, _CLUE)
    if word == NONE:
        word, clue = _word_and_clue(sheet, rows, start, clue)
    return Columns(header, body, word, clue)


def _word_and_clue(sheet: Sheet, rows: list[Row], start: int, clue: int) -> tuple[int, int]:
    """By their names. The columns that are left must be no more than the parts that are left."""
    (line, first), body = rows[max(0, start - 1)], rows[start:]
    header = first if start else []
    word = _named(header, _WORD)
    if word == NONE and clue != NONE:
        word = _named(header, _MAYBE_WORD)
    word = NONE if word == clue else word
    left = [at for at in _used(body) if at not in (word, clue)]
    counter = next((at for at in left if _counts(body, at)), NONE)
    if counter != NONE and (word != NONE or (clue != NONE and len(left) > 1)):
        left.remove(counter)
    lacking = [word, clue].count(NONE)
    _check_no_stray_cell(sheet, rows, start, left[lacking:])
    may_be_numbered = start and lacking == len(left) == 2 and left[0] == counter
    has_rivals = len({*filter(_WORD.fullmatch, map(plain, header))}) > 1 and len(_used(body)) > 2
    if 0 < lacking < len(left) or may_be_numbered or has_rivals:
        cause = f"which columns of {_quoted(first)} have the words and the clues?"
        raise _doubt(sheet, rows, line, cause, f"to say, {_SAY_COLUMNS}", "word_column")
    if word == NONE and left:
        word = left.pop(0)
    return word, left[0] if clue == NONE and left else clue


def check_first_word(sheet: Sheet, rows: list[Row]) -> None:
    """For a list of one column, when the user has not said whether it has a header."""
    first, *others = ("".join(cells).strip() for _, cells in rows)
    lines = [line for line, _ in rows]
    stands_apart = len(lines) > 3 and lines[1] > lines[0] + 1 and lines[-1] - lines[1] < len(others)
    if _TITLE.search(first) or stands_apart:
        raise _doubt(sheet, rows, rows[0][0], f"is {first[:40]!r} a title or header?", _SAY_HEADER)
    is_odd = first[:1].isupper() and not any(word[:1].isupper() for word in others)
    if is_odd and len(others) >= _ENOUGH_TO_COMPARE:
        advice = "if it is a title, give header=True (--header)"
        warn(f"{sheet.at(rows[0][0])}: {first[:40]!r} is read as a word; {advice}")


def _start(sheet: Sheet, rows: list[Row], said: Choices) -> int:
    """The number of rows that titles and the header take."""
    if said.names:
        if said.header is False:
            cause = f"a table with no header has no column named {said.names[0][:40]!r}"
            raise sheet.place.error(f'{cause}; give its number, such as "1"')
        return _start_by_names(sheet, rows, said.names)
    if said.header is False:
        return 0
    if known := _known_start(rows):
        return known
    (line, first), used = rows[0], _used(rows)
    if said.header is None and _has_numbers(rows, used[0]):
        return 0
    if len(used) > 1 and _used(rows[:1]) == used[:1] and len(_used(rows[1:2])) > 1:
        cause = f"{_quoted(first)} is alone in its row. If it is a title, remove it"
        raise _doubt(sheet, rows, line, cause, "if a word, give header=False (--no-header)")
    if len(used) == 1 and len(rows) > 1 and _named(rows[1][1], _WORD) != NONE:
        if said.header:
            return 2
        cause = f"is {_quoted(rows[1][1])} a header, under a title?"
        raise _doubt(sheet, rows, rows[1][0], cause, _SAY_HEADER)
    if said.header:
        return 1
    if len(used) > 1 and _counts(rows, used[0]):
        if said.word:
            return 0
        cause = "the first column counts 1, 2, 3. Are these the words?"
        advice = f"if so, give header=False (--no-header); if not, {_SAY_COLUMNS}"
        raise _doubt(sheet, rows, line, cause, advice)
    is_bold = [any(getattr(cell, "is_bold", False) for cell in cells) for _, cells in rows]
    if len(used) > 1 or (is_bold[0] and not all(is_bold)):
        columns = f". With other columns than a word and then its clue, {_SAY_COLUMNS}"
        advice = _SAY_HEADER + (columns if len(used) > 1 else "")
        raise _doubt(sheet, rows, line, f"is {_quoted(first)} a header?", advice)
    return 0


def _start_by_names(sheet: Sheet, rows: list[Row], names: list[str]) -> int:
    heads = [cells for _, cells in rows[:MOST_TITLES]]
    for at, cells in enumerate(heads):
        if all(_places(name, cells) for name in names):
            return at + 1
    header = max(heads, key=lambda cells: len([*filter(str.strip, cells)]))
    lacking = next(name for name in names if not _places(name, header))
    raise sheet.place.error(f"no column is named {lacking[:40]!r} in {_quoted(header)}")


def _known_start(rows: list[Row]) -> int:
    for at, (_, cells) in enumerate(rows[:MOST_TITLES]):
        is_wide = len(_used(rows[at : at + 1])) > 1  # A title has one cell.
        has_word, has_clue = _named(cells, _WORD) != NONE, _named(cells, _CLUE) != NONE
        if is_wide and (is_known_header(cells) or (at == 0 and (has_word or has_clue))):
            return at + 1
        if is_wide:
            break
    return int(_named(rows[0][1], _WORD) != NONE)


def _has_numbers(rows: list[Row], column: int) -> bool:
    """Whether the first word and most others are numbers, and so no header."""
    are_numbers = [bool(_NUMBER.fullmatch(cell_at(cells, column).strip())) for _, cells in rows]
    is_count = len(_used(rows)) > 1 and _counts(rows, column)
    return are_numbers[0] and 2 * sum(are_numbers) > len(rows) and not is_count


def _counts(rows: list[Row], column: int) -> bool:
    """Whether a column runs 1, 2, 3, or from 0 as a program writes it."""
    cells = [cell_at(cells, column).strip(" .)") for _, cells in rows]
    cells = [re.sub(r"^0+(?=\d)", "", cell) for cell in cells]
    return any(cells == [*map(str, range(first, first + len(rows)))] for first in (0, 1))


def _used(rows: list[Row]) -> list[int]:
    return sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell.strip()})


def _named(header: list[str], names: re.Pattern[str]) -> int:
    return next((at for at, cell in enumerate(header) if names.fullmatch(plain(cell))), NONE)


def _places(name: str, header: list[str]) -> list[int]:
    return [at for at, cell in enumerate(header) if cell.strip().lower() == name.strip().lower()]


def _chosen(sheet: Sheet, choice: str | None, header: list[str], rows: list[Row]) -> int:
    if choice is None:
        return NONE
    is_number = choice.strip().isdecimal()
    place, *others = [int(choice[:20]) - 1] if is_number else _places(choice, header)
    if others:
        raise sheet.place.error(f"two columns are named {choice[:40]!r}; give its number")
    if place not in _used(rows):
        filled = ", ".join(str(at + 1) for at in _used(rows)[:20])
        raise sheet.place.error(f"column {choice[:40]} is empty; those filled are {filled}")
    return place


def _check_no_stray_cell(sheet: Sheet, rows: list[Row], start: int, columns: list[int]) -> None:
    """A cell under no header, or beside only some rows, may be what a comma cut from a clue."""
    header, body = rows[start - 1][1] if start else [], rows[start:]
    unnamed = {at for at in columns if not cell_at(header, at).strip()}
    strays = [
        (line, cell)
        for line, cells in body
        for at, cell in enumerate(cells)
        if at in unnamed and cell.strip()
    ]
    if strays and (header or len({line for line, _ in strays}) < len(body)):
        cause = f"{strays[0][1][:40]!r} is neither the word nor its clue"
        cause += "; put quotes around text that has a comma"
        raise _doubt(sheet, rows, strays[0][0], cause, f"or {_SAY_COLUMNS}", "word_column")


def _quoted(cells: list[str]) -> str:
    return repr(",".join(cells).strip(",")[:100])


def _doubt(
    sheet: Sheet, rows: list[Row], line: int, cause: str, advice: str, option: str = "header"
) -> ListInDoubt:
    doubt = ListInDoubt(cause, place=sheet.at(line), option=option, advice=advice)
    doubt.rows = [cells for _, cells in rows[:_SHOWN]]
    return doubt
