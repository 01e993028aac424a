"""A card file, from its bytes to its cards, ids and words."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ... import _core
from ..._base import checks
from ..._base.checks import FilePath
from ..._base.disk import CARD_FILE, name_of, read_bytes
from ..._base.text import printable
from ..._base.variant import USUAL, Variant, variant_in_file, variant_of
from ..._base.words import Words
from ..._errors import BingoError, Place, placed
from ..cells import plain
from ..decode import (
    check_readable,
    checked_encoding,
    decode,
    is_json,
    json_value,
    workbook_sheets,
)
from ..own import cards as own
from ..own.sheets import attached_cards, read_html
from ..own.words import from_json, from_table, is_header
from ..rows import Row, Sheet, joined, quoted, sheets_of, table_of_numbers
from .found import Found
from .ids import ids_in, ids_of_titles, names_a_card
from .misfits import NO_CARDS, NO_WORD_CARDS
from .readings import cards_in, check_asked
from .sources import JsonSource, SheetSource, Source

_SQL = re.compile(r"(?im)^insert into\b")
_LIST_OF_WORDS = re.compile(r'\[\s*"[^\W\d]')


class Read(NamedTuple):
    cards: _core.Cards
    """The valid ones."""
    labels: Sequence[str] | range
    problems: list[tuple[Place, str]]
    """What is wrong with each of the others."""
    words: Words | None


def read_cards(
    path: FilePath, id_column: str | None, variant: object, encoding: str | None
) -> Read:
    name, encoding = name_of(path), checked_encoding(encoding)
    asked = None if variant is None else variant_of(variant)
    id_column = None if id_column is None else checks.text(id_column, "id_column")
    data = read_bytes(name, CARD_FILE)
    if data.startswith(b"%PDF"):
        data, encoding = attached_cards(data, name), None
    elif shown := read_html(data, name):
        if id_column not in (None, "id"):
            raise Place(name).error("a printed sheet has its own ids, and no columns to name")
        check_asked(asked, variant_of(shown[0].variant), Place(name))
        return Read(shown[0], shown[1], [], shown[2])
    tabs = workbook_sheets(data, name, CARD_FILE)
    # A file exactly as we write it is read strictly, and any other by its shape.
    ours = own.read_workbook(tabs, name) if tabs else own.read_text(data)
    if ours and id_column in (None, "id"):
        kind, numbers, ids, words = ours
        check_asked(asked, kind, Place(name))
        with placed(Place(name)):
            checks.card_count(len(ids), "the number of cards")
        return Read(_core.Cards(numbers, kind.name), tuple(ids), [], words)
    text = "" if tabs else decode(data, name, encoding)
    del data
    return read_by_shape(name, sheets_of(tabs, name), text, id_column, asked)


def read_by_shape(
    name: str, sheets: list[Sheet], text: str, id_column: str | None, asked: Variant | None
) -> Read:
    """From the sheets of a workbook, or else from text."""
    if _SQL.search(text, 0, 2**20):
        raise Place(name).error("this file is an SQL dump; export the table as CSV")
    if is_json(text, name):
        value = json_value(text, name)
        lists = _word_lists_out_of(value, name)
        tree = JsonSource(value, name)
        if not tree.first_numbers() and _LIST_OF_WORDS.search(text):
            raise Place(name).error(NO_WORD_CARDS)
        read = _joined([_cards_of(tree, asked)], [], id_column)
        kind = variant_of(read.cards.variant)
        return read._replace(words=from_json(lists, kind, name) if lists else None)
    tables: list[Sheet] = []
    founds, tabs = list[Found](), list[str]()
    nothing = NO_CARDS
    for sheet in sheets or [table_of_numbers(text, name)]:
        source = SheetSource(sheet._replace(rows=_rows_above_the_words(sheet, tables)))
        if not source.first_numbers():  # A sheet of notes.
            source.check_titles(asked or USUAL)
            nothing = NO_WORD_CARDS if source.has_grids_of_text() else nothing
            continue
        founds.append(found := _cards_of(source, asked))
        if found.variant is not founds[0].variant:
            both = f"{found.variant.title}, but those of {tabs[0]!r} are {founds[0].variant.title}"
            raise sheet.place.error(f"its cards are {both}; keep one variant in a file")
        tabs += [sheet.tab.title] if sheet.tab else []
        if sheet.tab and sheet.tab.sheet_state != "visible":
            raise sheet.place.error("it has cards, but is hidden; show it, or delete it")
    if not founds:
        raise Place(name).error(nothing)
    read = _joined(founds, tabs, id_column)
    words = from_table(tables[0].rows, founds[0].variant, tables[0].place) if tables else None
    return read._replace(words=words)


def _word_lists_out_of(value: Any, name: str) -> dict[str, Any]:
    """Those of a file of ours that another program has saved again."""
    if not (isinstance(value, dict) and value.get("format") == own.FORMAT and "words" in value):
        return {}
    lists = {key: value.pop(key, None) for key in ("words", "clues")}
    check_readable(str(lists), Place(name))
    return lists


def _rows_above_the_words(sheet: Sheet, tables: list[Sheet]) -> Iterator[Row]:
    """Puts the table of words, which follows the cards in a file of ours, among the `tables`."""
    rows = iter(sheet.rows)
    for line, cells in rows:
        if cells[-1].isdigit() or not is_header(cells):
            yield line, cells
        elif tables:
            raise sheet.left_over(line, joined(cells), "begins a second table of words; keep one")
        else:
            tables.append(sheet._replace(rows=(table := [(line, cells), *rows])))
            for at, texts in table:
                check_readable(joined(texts), sheet.at(at))


def _cards_of(source: Source, asked: Variant | None) -> Found:
    if named := source.named_variant():
        check_asked(asked, named, source.place)
    found = cards_in(source, named or asked, is_asked=bool(asked))
    columns = [cells for name, cells in found.labels.items() if plain(name) == "variant"]
    for at, cell in columns[0].items() if named and columns else ():
        if cell and variant_in_file(cell) is not named:
            cause = f"the variant is {quoted(cell)} here, but {found.variant.name} elsewhere"
            raise found.at(found.lines[at]).error(f"{cause}; keep one in a file")
    return found


def _joined(founds: list[Found], tabs: list[str], id_column: str | None) -> Read:
    """The cards of all the sheets. With a sheet for each card, names such as "Card 7" are ids."""
    variant, numbers = founds[0].variant, b""
    ids: list[str | None] = []
    faults: dict[int, tuple[Place, str]] = {}
    for found in founds:
        valid, bad = found.validated()
        try:
            given = ids_in(found, id_column)
        except BingoError:  # A row that lost or gained a cell may have moved its id.
            if not found.faults:
                raise
            given = {}
        for at, fault in sorted(bad.items()):
            check_readable(fault, place := found.at(found.lines[at]))
            card = printable(given.get(at, str(len(ids) + at + 1)))
            faults[len(ids) + at] = place._replace(card=card, noun=variant.noun), f"has {fault}"
        ids += map(given.get, range(len(found.lines)))
        numbers += valid
    with placed(Place(founds[0].place.file)):
        checks.card_count(len(ids), "the number of cards")
    if 1 < len(tabs) == len(ids) == ids.count(None) and all(map(names_a_card, tabs)):
        ids = list(ids_of_titles(dict(enumerate(tabs))).values())
    if 0 < ids.count(None) < len(ids) and not faults:
        place = [found.at(line) for found in founds for line in found.lines][ids.index(None)]
        raise place.error(f"this {variant.noun} has no id, but others have; give it one")
    labels: Sequence[str] | range = range(1, len(ids) + 1)
    if faults or ids[0] is not None:
        kept = (pair for pair in enumerate(ids) if pair[0] not in faults)
        labels = tuple(str(at + 1) if given is None else given for at, given in kept)
    return Read(_core.Cards(numbers, variant.name), labels, list(faults.values()), None)
