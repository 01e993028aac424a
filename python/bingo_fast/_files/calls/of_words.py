"""The calls of a game with words: typed, one on each line, in a table, or in JSON."""

import csv
import re
from collections.abc import Callable, Iterable
from typing import Any

from ..._base.disk import SMALL_FILE, read_bytes
from ..._base.spreadsheet import unguarded
from ..._base.text import COMMAS, printable
from ..._base.variant import Variant
from ..._base.words import CLUE_JOINT, Words, key_of
from ..._errors import BingoError
from ..cells import cell_at, code, filled, plain
from ..decode import check_readable, checked_encoding, decode, is_json, json_value
from ..own.calls import ruled_rows
from ..rows import Row, Sheet, is_rule, joined, quoted, table_of_words, whole_lines
from .as_json import list_in, objects_in, texts_in
from .as_table import ABOVE_THE_HEADER, Table, check_other_columns, table_under
from .balls import Call, check_not_struck
from .log import TYPED, distinct, log_in_workbook, unsorted

KINDS = ("word", "clue")
"""What `column=` may say that the calls are."""

_COMMA = f"[{COMMAS}]"
_HEADS = ("word", "words", "answer", "clue", "clues")
_SAY_WHICH = 'give column="word" (--calls-column word), or "clue", for what all the calls are'


class _Caller:
    """Finds the ball of a call, which is a word or a clue unless the `kind` says which."""

    def __init__(self, sheet: Sheet, words: Words, kind: str | None) -> None:
        self._sheet, self._words = sheet, words
        # A terminal shows some letters by their codes, and so does the table that `calls` prints.
        shown = {key_of(printable(word)): ball for ball, word in enumerate(words.words, 1)}
        self._by_word = {} if kind == "clue" else shown | words.by_key()
        self._by_clue = {} if kind == "word" else words.by_clue()
        self._kind = kind

    def knows(self, text: str) -> bool:
        return key_of(text) in self._by_word or key_of(text) in self._by_clue

    def __call__(self, line: int, text: str) -> Call:
        key, place = key_of(text), self._sheet.at(line)
        own = {self._by_word[key]} if key in self._by_word else set()
        clued = [self._words.words[ball - 1] for ball in sorted(self._by_clue.get(key, own) - own)]
        if own and clued:
            cause = f"{quoted(text)} is a word, and also the clue of {quoted(clued[0])}"
            raise place.error(cause, option="column", advice=_SAY_WHICH)
        if len(clued) > 1:
            both = f"{quoted(clued[0])} or {quoted(clued[1])}"
            raise place.error(f"{quoted(text)} may stand for {both}; give the word, not its clue")
        if not own and not clued:
            check_readable(text, place)
            if self._kind == "clue":
                raise place.error(f"{quoted(text)} is not one of the clues")
            known = self._words._replace(clues=None) if self._kind else self._words
            raise place.error(known.unknown(text))
        return Call(line, min(own or self._by_clue[key]))


def typed_words(text: str, words: Words, column: str | None) -> list[int]:
    """Parted by commas, with quotes as in CSV. A single word needs none."""
    sheet = Sheet(TYPED, [], "call")
    calls = _listed(sheet, enumerate(_parted(text, words), 1), words, column)
    return distinct(sheet, calls, words.words)


def read_word_log(
    name: str, words: Words, variant: Variant, column: str | None, encoding: str | None
) -> list[int]:
    data, encoding = read_bytes(name, SMALL_FILE), checked_encoding(encoding)
    if sheet := log_in_workbook(data, name, column, as_shown=True):
        calls = _in_table(sheet, words, column)
    else:
        sheet, calls = _in_text(decode(data, name, encoding), name, words, variant, column)
    return unsorted(sheet, distinct(sheet, calls, words.words), words.words)


def _in_text(
    text: str, name: str, words: Words, variant: Variant, column: str | None
) -> tuple[Sheet, list[Call]]:
    sheet = whole_lines(text, name)
    lines = [(line, cells[0]) for line, cells in sheet.rows]
    knows = _Caller(sheet, words, None).knows
    if all(knows(text) for _, text in lines):
        return sheet, _listed(sheet, lines, words, column)
    if is_json(text, name):
        return _in_json(json_value(text, name), name, words, variant, column)
    if len(lines) == 1:
        calls = [(lines[0][0], call) for call in _parted(lines[0][1], words)]
        return sheet, _listed(sheet, calls, words, column)
    if ruled := ruled_rows(text):
        rows = [row for row in ruled if any(row[1]) and not is_rule(filled(row[1]))]
        return sheet, _in_table(sheet._replace(rows=rows), words, column)
    bare = [(line, _bare(text, count, knows)) for count, (line, text) in enumerate(lines, 1)]
    if knows(bare[0][1]):
        return sheet, _listed(sheet, bare, words, column)
    if plain(bare[0][1]) in _names(column, "calls"):  # One column, whose words may have commas.
        rows = [(line, [_bare(text, at, knows)]) for at, (line, text) in enumerate(lines)]
        return sheet, _in_table(sheet._replace(rows=rows), words, column)
    rows = list(table_of_words(text, name, ",", asks=False).rows)
    if table_under(sheet, rows, _names(column)):
        return sheet, _in_table(sheet._replace(rows=rows), words, column)
    return sheet, _listed(sheet, bare, words, column)


def _in_json(
    value: Any, name: str, words: Words, variant: Variant, column: str | None
) -> tuple[Sheet, list[Call]]:
    keys = ["clues", "calls"] if _kind_of(column) == "clue" else ["words", "calls"]
    items, key = list_in(value, name, keys, column, variant)
    if column and key == plain(column):
        column = None
    if sheet := objects_in(items, name):
        return sheet, _in_table(sheet, words, column)
    sheet = Sheet(name, [], "item")
    return sheet, _listed(sheet, texts_in(items), words, column or _kind_of(key))


def _in_table(sheet: Sheet, words: Words, column: str | None) -> list[Call]:
    rows: list[Row] = list(sheet.rows)
    knows = _Caller(sheet, words, None).knows
    found = table_under(sheet, rows, _names(column, "calls"))
    if not found or (rows and all(map(knows, filled(rows[0][1]))) and len(rows[0][1]) == 1):
        return _listed(sheet, _cells_of(sheet, rows), words, column)
    table, at = found
    for line, cells in table.titles:
        if knows(cell_at(cells, at)) and len(cells) == len(table.header):
            raise sheet.left_over(line, joined(cells), ABOVE_THE_HEADER)
    caller = _Caller(sheet, words, _kind_of(table.name(at)))
    table = table if column is None else table.down_to_the_end_of(at)
    balls = dict(zip((line for line, _ in table.body), _balls_beside(table), strict=True))

    def call(line: int, cell: str) -> Call:
        """An apostrophe may guard a word, or be part of another. Our CSV has the ball to tell."""
        fits = [caller(line, text) for text in (cell, unguarded(cell)) if caller.knows(text)]
        return max(fits, key=lambda fit: fit.ball == balls[line]) if fits else caller(line, cell)

    def repeats(name: str, cell: str, ball: int) -> bool:
        clue = words.clues[ball - 1] if words.clues else ""
        right = {key_of(it) for it in (clue, printable(clue), *clue.split(CLUE_JOINT))}
        is_its_clue = not right.isdisjoint(map(key_of, (cell, unguarded(cell))))
        return code(cell) == ball or is_its_clue or (name == "clue" and not words.clues)

    calls = table.calls(at, call)
    if column is None:
        check_other_columns(table, at, calls, repeats)
    return calls


def _balls_beside(table: Table) -> list[int]:
    names = [*map(plain, table.header), "ball"]
    return [*map(code, table.column(names.index("ball")))]


def _cells_of(sheet: Sheet, rows: list[Row]) -> list[tuple[int, str]]:
    """Those of one column or one row, under no header."""
    for line, cells in rows:
        check_not_struck(sheet, line, cells)
        if len(rows) > 1 and len(filled(cells)) > 1:
            raise sheet.left_over(line, joined(cells), "has several cells; head the calls 'word'")
    return [(line, cell) for line, cells in rows for cell in filled(cells)]


def _listed(
    sheet: Sheet, texts: Iterable[tuple[int, str]], words: Words, column: str | None
) -> list[Call]:
    """With no columns, `column` can only say what the calls are."""
    if column is not None and not _kind_of(column):
        cause = f"no column is named {quoted(column)}"
        raise sheet.place.error(cause, option="column", advice=_SAY_WHICH)
    caller = _Caller(sheet, words, _kind_of(column))
    return [caller(line, text) for line, text in texts]


def _names(column: str | None, *others: str) -> list[str]:
    return [*_HEADS, *others] if column is None else [plain(column)]


def _kind_of(name: str | None) -> str | None:
    kind = plain(name or "").removesuffix("s").replace("answer", "word")
    return kind if kind in KINDS else None


def _bare(line: str, count: int, knows: Callable[[str], bool]) -> str:
    """A line without its count, or the quotes and commas that a spreadsheet adds."""
    unquoted = re.sub(r'^"(.*)"[\s,;]*+$', lambda found: found[1].replace('""', '"'), line)
    ways = (line, unquoted, line.rstrip(",; \t"), re.sub(rf"^{count}[.):,;\t] *", "", line))
    return next(filter(knows, ways), line)


def _parted(text: str, words: Words) -> list[str]:
    if key_of(text) in words.by_key() or key_of(text) in words.by_clue():
        return [text]
    _check_no_cut_word(text, words)
    # Outside quotes, the commas of other scripts become ours.
    text = re.sub(rf'("[^"]*")|{_COMMA}', lambda found: found[1] or ",", text)
    rows = csv.reader((line[:100_000] for line in text.splitlines()), skipinitialspace=True)
    return [cell.strip() for row in rows for cell in row if key_of(cell)]


def _check_no_cut_word(text: str, words: Words) -> None:
    """A list may have "Hello", "Goodbye" and "Hello, Goodbye"."""
    typed = [*map(key_of, re.split(_COMMA, re.sub('"[^"]*"', '""', text)))]
    are_words = {*typed} <= {*words.by_key(), '""', ""}
    for word in (*words.words, *(() if are_words else words.by_clue())):
        parts = [*map(key_of, re.split(_COMMA, word))]
        matches = (typed[at : at + len(parts)] == parts for at in range(len(typed)))
        if len(parts) > 1 and any(matches):
            advice = "Put double quotes around it if it is one, or else around each part"
            raise BingoError(f"is {word[:60]!r} one call or {len(parts)}? {advice}")
