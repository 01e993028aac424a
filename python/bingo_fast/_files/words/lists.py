"""A list of words, with or without clues: which shape its file has."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._base.disk import SMALL_FILE, extension_of, read_bytes
from ..._base.words import CLUE_JOINT, Words, key_of
from ..._errors import BingoError, PartsInDoubt, Place
from ..cells import cell_at, filled
from ..decode import check_readable, decode, is_json, json_values
from ..rows import (
    MARKS,
    Nested,
    Row,
    Sheet,
    delimited,
    lines_of,
    only_sheet,
    quoted,
    table_of_objects,
    table_of_words,
    trimmed,
    whole_lines,
    workbook,
)
from .columns import Choices, columns_of, names_both, names_the_words, used_columns
from .doubts import SAY_HEADER, doubt
from .lines import (
    Line,
    check_no_other_count,
    check_one_level,
    without_headings,
    without_marks,
    without_titles,
)

Entry = tuple[int, str, str]
"""A line, its word, and its clue or nothing."""

WHOLE = "none"
"""The separator that keeps the lines whole."""

_REFUSED = {
    **dict.fromkeys((".yaml", ".yml"), "YAML"),
    **dict.fromkeys((".doc", ".docx"), "Word"),
    **dict.fromkeys((".htm", ".html"), "HTML"),
    **dict.fromkeys((".odt", ".ods"), "OpenDocument"),
    **{kind: kind[1:].upper() for kind in (".rtf", ".pdf", ".xml", ".toml")},
}
_TABLES = {".csv": ",", ".tsv": "\t"}
_MAY_PART = {"\t": re.compile("\t"), " = ": re.compile(" = "), ",": re.compile(",(?! )")}
"""What is a question if every line has it."""


class WordList(NamedTuple):
    words: Words
    places: list[Place]
    """For each word, its file and line."""


def separator_of(given: str) -> str:
    """A tab is hard to type, so it has a name."""
    if not given:
        raise BingoError(f'the separator is empty; to keep the lines whole, give "{WHOLE}"')
    return {"tab": "\t", "\\t": "\t", WHOLE: WHOLE}.get(given.lower(), given)


def read_word_list(name: str, said: Choices, encoding: str | None) -> WordList:
    sheet, entries = _entries_in(name, said, encoding)
    if not entries:
        raise sheet.place.error("no words found")
    for line, word, clue in entries:
        check_readable(f"{word} {clue}".strip(), sheet.at(line))
    placed = [(sheet.at(line), word, clue) for line, word, clue in _with_clues_joined(entries)]
    return WordList(Words.checked(placed), [place for place, *_ in placed])


def _entries_in(name: str, said: Choices, encoding: str | None) -> tuple[Sheet, list[Entry]]:
    data, kind = read_bytes(name, SMALL_FILE), extension_of(name)
    _check_kind(name, data)
    if sheets := workbook(data, name, SMALL_FILE, as_shown=True):
        _check_no_separator(name, said, "a workbook")
        return (sheet := only_sheet(sheets)), _in_table(sheet, said)
    text = decode(data, name, encoding)
    if is_json(text, name):
        _check_no_separator(name, said, "JSON")
        return _in_json(text, name, said)
    sheet = whole_lines(text, name)
    if kind in (".md", ".markdown"):
        from .markdown import markdown_list

        lines, rows = markdown_list(text, name)
        if rows:
            return sheet, _in_columns(sheet, rows, said, has_header=True)
        return sheet, _in_text(sheet, lines, said)
    lines = [(line, cells[0]) for line, cells in sheet.rows]
    if kind in _TABLES:
        separator = said.separator or next((mark for mark, _ in _headers(lines)), None)
        if separator is None:
            _check_no_decimals(sheet, lines)
            return sheet, _in_table(table_of_words(text, name, _TABLES[kind]), said)
        if separator in set(MARKS):
            return sheet, _in_table(delimited(text, name, separator), said)
    check_one_level(sheet, list(lines_of(text, name)))
    return sheet, _in_text(sheet, lines, said)


def _check_no_decimals(sheet: Sheet, lines: list[Line]) -> None:
    """Where 1,5 is a number, a spreadsheet saves one column of them with no quotes."""
    with_commas = [line for line in lines if "," in line[1]]
    if with_commas and all(re.fullmatch(r"\d+,\d+", text) for _, text in with_commas):
        raise _may_part(sheet, ",", with_commas[0])


def _headers(lines: list[Line]) -> Iterator[tuple[str, Line]]:
    """Each line such as "Word;Clue", after what parts it."""
    return ((mark, it) for it in lines for mark in MARKS if names_both(it[1].split(mark)))


def _check_kind(name: str, data: bytes) -> None:
    kind = _REFUSED.get(extension_of(name))
    if data.startswith(b"{\\rtf"):
        kind = "RTF"
    elif data.startswith(b"PK") and b"word/document.xml" in data:
        kind = "Word"
    if kind:
        advice = "save it as plain text with a word on each line, or as CSV or XLSX"
        raise Place(name).error(f"{kind} files are not read as lists; {advice}")


def _check_no_separator(name: str, said: Choices, what: str) -> None:
    if said.separator not in (None, WHOLE):
        advice = "leave out separator= (--separator)"
        raise Place(name).error(f"{what} has no lines to part", option="separator", advice=advice)


def _in_json(text: str, name: str, said: Choices) -> tuple[Sheet, list[Entry]]:
    values, sheet = json_values(text, name, numbers_as_text=False), Sheet(name, [], "item")
    items = values[0] if len(values) == 1 else values
    wanted = 'a list in JSON is one array of strings, such as ["fig", "12"], or of objects'
    if not isinstance(items, list):
        raise sheet.place.error(wanted)
    if any(isinstance(item, dict) for item in items):
        rows = list(table_of_objects(items, name).rows)
        return sheet, _in_columns(sheet, rows, said, has_header=True)
    if said.word or said.clue:
        raise sheet.place.error("an array of strings has no columns")
    for at, item in enumerate(items, 1):
        if not isinstance(item, str):
            raise sheet.at(at).error(f"{wanted}, and this is not a string")
    return sheet, [(at, word, "") for at, word in enumerate(items, 1)][bool(said.header) :]


def _in_text(sheet: Sheet, lines: list[Line], said: Choices) -> list[Entry]:
    """A whole word on each line, unless the user gives a separator."""
    if said.separator not in (None, WHOLE):
        return _in_parted_lines(sheet, lines, said)
    for mark, header in _headers(lines) if said.separator is None else ():
        raise _may_part(sheet, mark, header)
    words = _whole_words(sheet, lines, said.header)
    for mark, form in _MAY_PART.items() if said.separator is None and words else ():
        if all(form.search(word) for _, word in words):
            raise _may_part(sheet, mark, words[0])
    if said.clue or said.word not in (None, "1"):
        raise sheet.place.error("what parts the lines into columns?", option="separator")
    return [(line, word, "") for line, word in words]


def _whole_words(sheet: Sheet, lines: list[Line], header: bool | None) -> list[Line]:
    lines = without_titles(sheet, lines, header)
    check_no_other_count(sheet, lines)
    return without_marks(sheet, lines)


def _in_parted_lines(sheet: Sheet, lines: list[Line], said: Choices) -> list[Entry]:
    """Under a first line that has no separator, `header` is about titles, as in a plain list."""
    separator, lines = said.separator or "", without_headings(lines)
    is_headed = said.names or any(names_both(text.split(separator)) for _, text in lines)
    if lines and separator not in lines[0][1] and said.header and not is_headed:
        lines, said = without_titles(sheet, lines, True), said._replace(header=False)
    parted = ((line, text.split(separator)) for line, text in without_marks(sheet, lines))
    rows = [(line, [cell.strip() for cell in cells]) for line, cells in parted]
    return _in_table(sheet._replace(rows=trimmed(rows)), said)


def _may_part(sheet: Sheet, mark: str, line: Line) -> BingoError:
    sign, given = ("a tab", "tab") if mark == "\t" else (repr(mark), mark)
    cause = f"does {sign} part a word from its clue, as in {quoted(line[1].expandtabs(1))}?"
    advice = f'if so, give separator="{given}" (--separator "{given}"); if not, "{WHOLE}"'
    error = PartsInDoubt(cause, place=sheet.at(line[0]), option="separator", advice=advice)
    error.separators = [mark]
    return error


def _in_table(sheet: Sheet, said: Choices) -> list[Entry]:
    if not (rows := list(sheet.rows)):
        return []
    if len(used_columns(rows)) > 1 or said.names or said.clue:
        return _in_columns(sheet, rows, said)
    return _in_one_column(sheet, rows, said.header)


def _in_one_column(sheet: Sheet, rows: list[Row], header: bool | None) -> list[Entry]:
    """As a text list, but a header such as "Word" is known, and a bold first row is a question."""
    lines = [(line, _text(sheet, line, filled(cells)[0])) for line, cells in rows]
    named = next((at for at, (_, text) in enumerate(lines[:2]) if names_the_words(text)), None)
    if named is not None and (header or (header is None and named == 0)):
        lines, header = lines[named + 1 :], False
    is_bold = [getattr(cells[-1], "is_bold", False) for _, cells in rows]
    if header is None and (named or (is_bold[0] and not all(is_bold))):
        line, text = lines[named or 0]
        raise doubt(sheet, rows, line, f"is {quoted(text)} a header?", SAY_HEADER)
    return [(line, word, "") for line, word in _whole_words(sheet, lines, header)]


def _in_columns(
    sheet: Sheet, rows: list[Row], said: Choices, *, has_header: bool = False
) -> list[Entry]:
    found, entries = columns_of(sheet, rows, said, has_header=has_header), []
    for line, cells in found.rows:
        word, clue = (_text(sheet, line, cell_at(cells, at)) for at in (found.word, found.clue))
        if re.fullmatch(r":?-+:?,[-:]*", f"{word},{clue}"):
            raise sheet.at(line).error("this row has only dashes; remove it, or give it a clue")
        if word.startswith(("# ", "```")) and not clue:
            raise sheet.left_over(line, word, "may be no word; remove it, or give it a clue")
        entries.append((line, word, clue))
    return entries


def _text(sheet: Sheet, line: int, cell: str) -> str:
    if isinstance(cell, Nested):
        raise sheet.left_over(line, cell, "is a list or an object; write it as one string")
    if getattr(cell, "shown", "") is None:
        advice = "store it as text, or save the sheet as CSV"
        raise sheet.at(line).error(f"we cannot tell how the cell {quoted(cell)} is shown; {advice}")
    if getattr(cell, "is_struck", False):
        raise sheet.left_over(line, cell, "is crossed out; remove the row, or the line on it")
    return str(cell)


def _with_clues_joined(entries: list[Entry]) -> list[Entry]:
    """A word that comes again with another clue is one word. Any other repeat stays, as a fault."""
    kept: list[tuple[int, str, dict[str, str]]] = []
    known: dict[str, dict[str, str]] = {}
    for line, word, clue in entries:
        clues, key = known.get(word.strip()), key_of(clue)
        if not (clues and key and key not in clues and "" not in clues):
            kept.append((line, word, clues := {}))
            known.setdefault(word.strip(), clues)
        clues[key] = clue.strip()
    return [(line, word, CLUE_JOINT.join(clues.values())) for line, word, clues in kept]
