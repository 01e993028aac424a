"""Reading a list of words, with or without clues."""

import re
from typing import NamedTuple

from ..._base.disk import SMALL_FILE, extension_of, read_bytes
from ..._base.words import Words
from ..._errors import BingoError, warn
from ..decode import check_readable, decode, reading_in, workbook_sheets
from ..foreign.cells import Row, Sheet, parts_of
from ..foreign.tokens import plain
from .sheet import MOST_TITLES, cell_at, filled_rows, lines_of, one_tab, table_of

_WORD = re.compile("(word|answer|term)s?")
_MAYBE_WORD = re.compile(f"{_WORD.pattern}|name|item|title|song|phrase|result|product|solution")
_CLUE = re.compile("(clue|question|hint|definition|meaning|description|prompt|artist|problem)s?")
_TITLE = re.compile(rf"^{_WORD.pattern}$|\b(words|list|spelling|vocabulary)\b", re.IGNORECASE)
_ENOUGH_TO_COMPARE = 8


class WordList(NamedTuple):
    words: Words
    places: list[str]
    """For each word, its file and line."""


def read_word_list(name: str, encoding: str | None) -> WordList:
    if extension_of(name) == ".json":
        raise BingoError(f"{name}: a word list is a .txt, .csv, .tsv or .xlsx file")
    with reading_in(encoding):
        return _list_in(_sheet_of(name, encoding))


def _list_in(sheet: Sheet) -> WordList:
    rows = filled_rows(sheet)
    if rows and sheet.has_columns:
        rows = _words_and_clues(sheet, rows)
    elif rows:
        _check_lines(sheet, rows)
    if not rows:
        raise BingoError(f"{sheet.name}: no words found")
    for line, cells in rows:
        if sheet.has_columns and all(re.fullmatch(r"\s*:?-+:?\s*", cell) for cell in cells):
            raise sheet.error(line, "this row has only dashes; remove it, or give its word a clue")
        check_readable(" ".join(cells).strip(), sheet.at(line))
    entries = ((f"{sheet.unit} {line}", cells[0], "".join(cells[1:])) for line, cells in rows)
    return WordList(Words.checked(entries, sheet.name), [sheet.at(line) for line, _ in rows])


def _sheet_of(name: str, encoding: str | None) -> Sheet:
    data = read_bytes(name, SMALL_FILE)
    if tabs := workbook_sheets(data, name, SMALL_FILE):
        return one_tab(name, parts_of(data, name, tabs))
    text = decode(data, name, encoding)
    lines = lines_of(text, name)
    # Excel saves a table as .txt too, but no word has a tab in it.
    has_tabs = any("\t" in cells[0].strip() for _, cells in lines.rows)
    if extension_of(name) == ".csv":
        return table_of(text, name, ",")
    return table_of(text, name, "\t") if has_tabs or extension_of(name) == ".tsv" else lines


def _words_and_clues(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """Each row under any header, as a word and a clue."""
    columns = [at for at in range(max((len(c) for _, c in rows), default=0)) if _used(rows, at)]
    start, named = _header(sheet, rows)
    word, clue = named or (*columns, -1, -1)[:2]
    is_named = bool(named) and clue >= 0
    if named and not is_named:
        others = [at for at in columns if at != word and not _counts(rows[start:], at)]
        clue = min(others, key=lambda at: (at < word, abs(at - word)), default=-1)
    rows, header = rows[start:], rows[start - 1][1] if start else []
    for line, cells in rows:
        for at, cell in enumerate(cells):
            if cell.strip() and at not in (word, clue) and not cell_at(header, at).strip():
                cause = f"{cell[:40]!r} is neither the word nor its clue"
                advice = "keep the words in one column, and put quotes around any with a comma"
                raise sheet.error(line, f"{cause}; {advice}")
    pairs = [(line, [cell_at(c, at) for at in (word, clue)]) for line, c in rows]
    _check_clues(sheet, pairs, is_named=is_named, has_header=bool(start))
    if not start and (clue < 0 or pairs[0][1][1].strip()):  # Else that has had its warning.
        _check_first_word(sheet, pairs)
    if not start and clue >= 0 and _counts(rows, word):
        advice = "if the next column has the words, head it 'Word'"
        warn(f"{sheet.at(rows[0][0])}: the numbers 1, 2, 3... are read as the words; {advice}")
    return pairs


def _counts(rows: list[Row], column: int) -> bool:
    """Whether a column runs 1, 2, 3..."""
    cells = (cell_at(cells, column).strip(" .)") for _, cells in rows)
    return all(cell == str(count) for count, cell in enumerate(cells, 1))


def _check_lines(sheet: Sheet, rows: list[Row]) -> None:
    """Each line is a word as it stands, but some lists were meant otherwise."""
    place, lines = sheet.at(rows[0][0]), [cells[0].strip() for _, cells in rows]
    whole = f"{place}: each whole line, such as {lines[0][:40]!r}, is read as one word"
    if all(re.match(rf"{count}[.)]\s", line) for count, line in enumerate(lines, 1)):
        warn(f"{whole}; remove the numbers if the cards should not show them")
    elif all("," in line for line in lines):
        warn(f"{whole}; put each word on its own line, or save words and clues as .csv")
    else:
        _check_first_word(sheet, rows)


def _check_first_word(sheet: Sheet, rows: list[Row]) -> None:
    """It may be a title or a header if it speaks of words, or is alone in having a capital."""
    first, *others = (cells[0].strip() for _, cells in rows)
    is_odd = first[:1].isupper() and not any(word[:1].isupper() for word in others)
    if _TITLE.search(first) or (is_odd and len(others) >= _ENOUGH_TO_COMPARE):
        advice = "remove the line if it is a title or a header"
        warn(f"{sheet.at(rows[0][0])}: {first[:40]!r} is read as a word; {advice}")


def _used(rows: list[Row], column: int) -> bool:
    return any(cell_at(cells, column).strip() for _, cells in rows)


def _header(sheet: Sheet, rows: list[Row]) -> tuple[int, tuple[int, int] | None]:
    """The rows that titles and a header take, and the columns that it names. -1 is none."""
    for at, (line, cells) in enumerate(rows[:MOST_TITLES]):
        names = [plain(cell) for cell in cells]
        word, sure, clue = (
            next((n for n, name in enumerate(names) if form.fullmatch(name)), -1)
            for form in (_MAYBE_WORD, _WORD, _CLUE)
        )
        word, width = sure if sure >= 0 else word, len([*filter(None, names)])
        if min(word, clue) >= 0 or (sure >= 0 and width == 1 and at == 0):
            return at + 1, (word, clue)
        if sure >= 0 and width == 1 and at == 1:
            warn(f"{sheet.at(line)}: {cells[sure]!r} is read as a word, as is the line above")
        if at == 0 and max(sure, clue) >= 0 and width > 1:
            warn(f"{sheet.at(line)}: {', '.join(cells)[:40]!r} is read as the header")
            first_other = next(n for n, name in enumerate(names) if name and n != clue)
            return 1, (sure if sure >= 0 else first_other, clue)
        if width > 1:  # A title has one cell.
            break
    return 0, None


def _check_clues(sheet: Sheet, pairs: list[Row], *, is_named: bool, has_header: bool) -> None:
    """A row that is unlike the others may be a title, or a word with a comma in it."""
    clued = [(line, clue) for line, (_, clue) in pairs if clue.strip()]
    if clued and not is_named and 2 * len(clued) < len(pairs):
        line, clue = clued[0]
        advice = "put quotes around a word that has a comma"
        warn(f"{sheet.at(line)}: {clue[:40]!r} is read as a clue; {advice}")
    elif clued and not has_header and clued[0][0] != pairs[0][0]:
        line, (word, _) = pairs[0]
        warn(f"{sheet.at(line)}: {word[:40]!r} has no clue, but is read as a word, not a title")
