"""Reading the calls of a game with words, from a log or typed text."""

import csv
import re
from collections.abc import Iterable
from typing import Any

from ..._base.spreadsheet import unguarded
from ..._base.text import COMMAS, printable
from ..._base.words import Words, key_of
from ..._errors import BingoError, Place, placed
from ..decode import check_readable, decode, is_json, json_values, reading_in, text_of
from ..foreign.call_order import Call, in_order
from ..foreign.call_remarks import check_key, check_rows, open_log
from ..foreign.call_table import check_beside_words
from ..foreign.call_text import TYPED
from ..foreign.calls import as_records, json_sheet
from ..foreign.cells import Row, Sheet
from ..foreign.tokens import is_empty, lettered_number, plain
from ..own.calls import ruled_rows
from .sheet import MOST_TITLES, cell_at, filled_rows, lines_of, one_tab, table_of

_COMMA = f"[{COMMAS}]"


def typed_words(text: str, words: Words) -> list[int]:
    """Parted by commas, with quotes as in CSV. A single word needs none."""
    return _balls(Sheet(TYPED, [], "call"), enumerate(_parted(text, words), 1), words)


def read_word_log(name: str, words: Words, column: str | None, encoding: str | None) -> list[int]:
    with reading_in(encoding):
        return _in_log(name, words, column, encoding)


def _in_log(name: str, words: Words, column: str | None, encoding: str | None) -> list[int]:
    data, tabs = open_log(name)
    if tabs:
        sheet = one_tab(name, tabs)
        return _balls(sheet, _in_table(sheet, words, column), words)
    lines = lines_of(text := decode(data, name, encoding), name)
    whole, known = [(line, cells[0]) for line, cells in filled_rows(lines)], words.by_key()
    if all(key_of(text) in known for _, text in whole):
        return _balls(lines, whole, words)
    if is_json(text, name) or re.match(r"\s*\[\s*\d", text):
        return _in_json(json_values(text, name)[0], name, words, column)
    if len(whole) == 1:
        return _balls(lines, [(whole[0][0], call) for call in _parted(whole[0][1], words)], words)
    if (ruled := Sheet(name, ruled_rows(text))).rows:
        return _balls(ruled, _in_table(ruled, words, column), words)
    if plain(whole[0][1]) in _names(column) and key_of(whole[0][1]) not in known:
        del whole[0]
    elif _header(filled_rows(table := table_of(text, name, ",")), words, column) or column:
        return _balls(table, _in_table(table, words, column), words)
    calls = [(line, _bare(text, count, known)) for count, (line, text) in enumerate(whole, 1)]
    return _balls(lines, calls, words)


def _names(column: str | None) -> list[str]:
    """Those that the column of calls may have, best first."""
    return ["word", "words", "answer", "calls", "call"] if column is None else [plain(column)]


def _parted(text: str, words: Words) -> list[str]:
    if key_of(text) in words.by_key() or key_of(text) in words.by_clue():
        return [text]
    _check_no_cut_word(text, words)
    # Outside quotes, the commas of other scripts become ours.
    text = re.sub(rf'("[^"]*")|{_COMMA}', lambda found: found[1] or ",", text)
    rows = csv.reader((line[:100_000] for line in text.splitlines()), skipinitialspace=True)
    return [cell for row in rows for cell in row if key_of(cell)]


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


def _bare(line: str, count: int, known: dict[str, int]) -> str:
    """A line without its count, or the quotes and commas that a spreadsheet adds."""
    unquoted = re.sub(r'^\s*"(.*)"[\s,;]*$', lambda found: found[1].replace('""', '"'), line)
    ways = (line, unquoted, line.rstrip(",; \t"), re.sub(rf"^\s*{count}[.):,;\t] *", "", line))
    return next((way for way in ways if key_of(way) in known), line)


def _header(rows: list[Row], words: Words, column: str | None) -> tuple[int, int] | None:
    """The place of the header among the rows, and of the words' column in it."""
    known = words.by_key()
    for at, (_, cells) in enumerate(rows[:MOST_TITLES]):
        names = [plain(cell) for cell in cells]
        if found := next((name for name in _names(column) if name in names), None):
            is_call = column is None and len(cells) == 1 and key_of(cells[0]) in known
            return None if is_call else (at, names.index(found))
        if any(key_of(cell) in known for cell in cells):  # The calls have begun.
            break
    return None


def _in_table(sheet: Sheet, words: Words, column: str | None) -> list[tuple[int, str]]:
    """The words of a column, in the order of any column that counts the calls."""
    rows, known = filled_rows(sheet), words.by_key()
    if not (found := _header(rows, words, column)):
        if column is not None:
            raise sheet.place.error(f"no column is named {column!r}")
        filled = [(line, [cell for cell in cells if key_of(cell)]) for line, cells in rows]
        if len(rows) > 1 and (wide := [line for line, cells in filled if len(cells) > 1]):
            raise sheet.error(wide[0], "this row has several cells; head the calls with 'word'")
        return [(line, cell) for line, cells in filled for cell in cells]
    (start, at), calls, counts = found, {}, []
    names = [plain(cell) for cell in rows[start][1]]
    spelt = {key_of(printable(word)): ball for ball, word in enumerate(words.words, 1)} | known
    counter = names.index("call") if "call" in names and names[at] != "call" else None
    if counter is not None and not any(re.search(r"\d", cell_at(row[1], counter)) for row in rows):
        counter = None  # It holds what the caller says.
    for line, cells in rows[start + 1 :]:
        text = cell_at(cells, at)
        if is_empty(cells) and key_of(text) not in known:  # A ruled line.
            continue
        ball = cell_at(cells, names.index("ball")) if "ball" in names else ""
        calls[line] = _word_in(text, ball.strip(), spelt, words)
        count = str(len(calls)) if counter is None else cell_at(cells, counter)
        if not (number := lettered_number(count)) or number[0]:
            raise sheet.error(line, f"{count[:20]!r} is not the count of a call")
        counts.append(Call(line, "", number[1]))
    ordered = in_order(sheet, counts, counts) if calls else []
    for other in sorted({*range(len(names))} - {at}) if calls else ():
        beside = {line: cell_at(cells, other) for line, cells in rows if line in calls}
        check_beside_words(sheet, rows[start][1][other], beside, ordered)
    check_rows(sheet, rows, ordered, len(known))
    return [(call.line, calls[call.line]) for call in ordered]


def _word_in(cell: str, ball: str, spelt: dict[str, int], words: Words) -> str:
    """An apostrophe may guard a word, or be part of another. Our CSV has the ball, which tells."""
    fits = [spelt[key] for key in map(key_of, (cell, unguarded(cell))) if key in spelt]
    return words.words[max(fits, key=lambda fit: str(fit) == ball) - 1] if fits else cell


def _in_json(value: Any, name: str, words: Words, column: str | None) -> list[int]:
    """A list of words or of records with a "word", bare or under a key."""
    others = dict(value) if isinstance(value, dict) else {}
    keys = [key for key in ([column] if column else ["words", "calls"]) if key in others]
    # Our own list has its balls under "calls", and a file of cards has "words" too.
    items = others.pop(keys[0]) if keys and "cards" not in others else value
    if not isinstance(items, list):
        raise Place(name).error("no list of called words found")
    items = as_records(items, column or "word", others) or items
    sheet, are_records = json_sheet(name, items), any(isinstance(item, dict) for item in items)
    calls = _in_table(sheet, words, column) if are_records else enumerate(map(text_of, items), 1)
    balls = _balls(sheet, calls, words)
    called = [words.words[ball - 1] for ball in balls]
    for key, other in others.items():
        check_key(name, key, other, called, len(words.words))
    return balls


def _balls(sheet: Sheet, calls: Iterable[tuple[int, str]], words: Words) -> list[int]:
    calls, lines = list(calls), dict[int, int]()
    ball_of = words.finder([text for _, text in calls])
    for line, text in calls:
        check_readable(text, sheet.at(line))
        with placed(sheet.at(line)):
            ball = ball_of(text)
        if ball in lines:
            raise sheet.error(line, f"{text.strip()[:40]!r} repeats {sheet.unit} {lines[ball]}")
        lines[ball] = line
    if not lines:
        raise sheet.place.error("no calls found")
    return list(lines)
