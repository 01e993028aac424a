"""Reading a list of words, with or without clues."""

import re
from typing import NamedTuple

from ..._base.disk import SMALL_FILE, extension_of, read_bytes
from ..._base.words import CLUE_JOINT, Words, key_of
from ..._errors import Place, warn
from ..decode import check_readable, decode, is_json, json_values, reading_in, workbook_sheets
from ..foreign.cells import Row, Sheet
from .columns import NONE, Choices, Columns, check_first_word, columns_of, is_known_header
from .lines import without_mark, words_on
from .sheet import MOST_TITLES, cell_at, filled_rows, lines_of, one_tab, table_of

Entry = tuple[int, str, str]
"""A line, its word, and its clue or nothing."""

_REFUSED = {
    **dict.fromkeys((".yaml", ".yml"), "YAML"),
    **dict.fromkeys((".doc", ".docx"), "Word"),
    **dict.fromkeys((".htm", ".html"), "HTML"),
    **dict.fromkeys((".odt", ".ods"), "OpenDocument"),
    **{kind: kind[1:].upper() for kind in (".rtf", ".pdf", ".xml", ".toml")},
}
_MARKDOWN_RULE = re.compile(r"(?m)^[ |:]*---[- :]*\|[-| :]*\r?$")
_SEPARATOR = re.compile("[,;|]")
_DECIMAL = re.compile(r"\D{0,3}\d+(,\d+\D*)?")


class WordList(NamedTuple):
    words: Words
    places: list[Place]
    """For each word, its file and line."""


def read_word_list(name: str, said: Choices, encoding: str | None) -> WordList:
    with reading_in(encoding):
        sheet, entries = _entries_in(name, said, encoding)
        if not entries:
            raise sheet.place.error("no words found")
        for line, word, clue in entries:
            check_readable(f"{word} {clue}".strip(), sheet.at(line))
    entries = _with_clues_joined(entries)
    placed = [(sheet.at(line), word, clue) for line, word, clue in entries]
    return WordList(Words.checked(placed), [place for place, *_ in placed])


def _entries_in(name: str, said: Choices, encoding: str | None) -> tuple[Sheet, list[Entry]]:
    data = read_bytes(name, SMALL_FILE)
    _check_kind(name, data)
    if tabs := workbook_sheets(data, name, SMALL_FILE):
        return (sheet := one_tab(name, tabs)), _in_table(sheet, said)
    text, kind = decode(data, name, encoding), extension_of(name)
    if kind == ".json" or (is_json(text, name) and text.rstrip().endswith(("]", "}"))):
        return (sheet := Sheet(name, [], "item")), _in_json(sheet, text, said)
    if kind in (".md", ".markdown") or _MARKDOWN_RULE.search(text):
        from .markdown import markdown_sheet

        if (sheet := markdown_sheet(text, name)).has_columns:
            return sheet, _in_table(sheet, said._replace(header=said.header is not False))
        return sheet, _in_lines(sheet, filled_rows(sheet), said.header)
    lines = lines_of(text, name)
    texts = [cells[0].strip() for _, cells in filled_rows(lines)]
    # Excel saves a table as .txt too, but no word has a tab in it.
    has_tabs = kind == ".tsv" or any("\t" in without_mark(line) for line in texts)
    heads = [at for at, line in enumerate(texts[:MOST_TITLES]) if _is_header(line)]
    under = texts[heads[0] + 1 :] if heads and said.header is not False else []
    is_table = 2 * sum(bool(_SEPARATOR.search(line)) for line in under) > len(under)
    if kind == ".csv" or has_tabs or is_table or said.word or said.clue:
        sheet = table_of(text, name, "\t" if has_tabs and kind != ".csv" else ",")
        if not (said.clue or heads or said.word == "2"):
            _check_no_decimals(lines)
        return sheet, _in_table(sheet, said)
    return lines, _in_lines(lines, filled_rows(lines), said.header)


def _is_header(line: str) -> bool:
    return is_known_header(_SEPARATOR.split(line))


def _check_kind(name: str, data: bytes) -> None:
    kind = _REFUSED.get(extension_of(name))
    if data.startswith(b"{\\rtf"):
        kind = "RTF"
    elif data.startswith(b"PK") and b"word/document.xml" in data:
        kind = "Word"
    if kind:
        advice = "save it as plain text with a word on each line, or as CSV or XLSX"
        raise Place(name).error(f"{kind} files are not read as lists; {advice}")


def _in_json(sheet: Sheet, text: str, said: Choices) -> list[Entry]:
    values = json_values(text, sheet.name, numbers_as_text=False)
    wanted = 'a list in JSON is one array of strings, such as ["fig", "12"]'
    if len(values) != 1 or not isinstance(values[0], list):
        raise sheet.place.error(wanted)
    if said.word or said.clue:
        raise sheet.place.error(f"{wanted}, so it has no columns")
    for at, value in enumerate(values[0], 1):
        if not isinstance(value, str):
            raise sheet.error(at, f"{wanted}, and this is not a string")
    return [(at, word, "") for at, word in enumerate(values[0], 1)][bool(said.header) :]


def _in_lines(sheet: Sheet, rows: list[Row], header: bool | None) -> list[Entry]:
    lines = [(line, "".join(cells)) for line, cells in rows[bool(header) :]]
    words = words_on(sheet, lines)
    is_bare = bool(words) and words[0] == (lines[0][0], lines[0][1].strip())
    if header is None and is_bare:
        check_first_word(sheet, [(line, [word]) for line, word in words])
        if not sheet.has_columns and all(re.search(r",(?!\d+\D*$)", word) for _, word in words):
            whole = f"each whole line, such as {words[0][1][:40]!r}, is read as one word"
            advice = "put each word on its own line, or save words and clues as .csv"
            warn(f"{sheet.at(words[0][0])}: {whole}; {advice}")
    return [(line, word, "") for line, word in words]


def _in_table(sheet: Sheet, said: Choices) -> list[Entry]:
    if not (rows := filled_rows(sheet)):
        return []
    found = columns_of(sheet, rows, said)
    entries = [
        (line, _text(sheet, line, cells, found.word), _text(sheet, line, cells, found.clue))
        for line, cells in found.rows
        if len(cells) < 2 or cells != found.header  # It may come again on each page.
    ]
    for line, word, clue in entries:
        if re.fullmatch(r"\s*:?-+:?\s*,[-:\s]*", f"{word},{clue}"):
            raise sheet.error(line, "this row has only dashes; remove it, or give its word a clue")
        if word.startswith("# ") and not clue.strip() and (found.header or found.clue != NONE):
            raise sheet.error(line, f"{word[:40]!r} may be a heading; remove it, or give it a clue")
    if found.clue != NONE:
        if not said.clue:
            _check_clues_are_meant(sheet, found, entries)
    elif not (found.header or said.word):
        return _in_lines(sheet, [(line, [word]) for line, word, _ in entries], said.header)
    return entries


def _text(sheet: Sheet, line: int, cells: list[str], column: int) -> str:
    cell = cell_at(cells, column)
    if getattr(cell, "is_unsure", False):
        advice = "store it as text, or save the sheet as CSV"
        raise sheet.error(line, f"we cannot tell how the cell {cell[:20]!r} is shown; {advice}")
    if getattr(cell, "is_struck", False):
        raise sheet.error(line, f"{cell[:40]!r} is crossed out; remove the row, or the line on it")
    return str(cell)


def _check_clues_are_meant(sheet: Sheet, found: Columns, entries: list[Entry]) -> None:
    """A few clues under no header may be the ends of words that have a comma."""
    clued = [(line, clue) for line, _, clue in entries if clue.strip()]
    if clued and 2 * len(clued) < len(entries) and not cell_at(found.header, found.clue).strip():
        line, clue = clued[0]
        advice = f'if so, give clue_column="{found.clue + 1}" (--clue-column {found.clue + 1})'
        cause = f"is {clue[:40]!r} a clue? If not, put quotes around a word that has a comma"
        raise sheet.at(line).error(cause, option="clue_column", advice=advice)


def _check_no_decimals(lines: Sheet) -> None:
    """The first line may be a header of one cell."""
    rows = [(line, cells[0].strip()) for line, cells in filled_rows(lines)]
    rows = rows[1:] if rows and "," not in rows[0][1] else rows
    cut = [(line, text) for line, text in rows if "," in text]
    if cut and all(_DECIMAL.fullmatch(text) and not re.search("[;\t|]", text) for _, text in rows):
        one = "If it is one decimal number, save the list as .txt"
        two = 'if a word and its clue, add the header "Word,Clue"'
        raise lines.error(cut[0][0], f"{cut[0][1][:40]!r} may be read in two ways. {one}; {two}")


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
