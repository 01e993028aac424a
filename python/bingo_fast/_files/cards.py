"""Card files: which reader a file goes to."""

from collections.abc import Sequence
from typing import NamedTuple

from .. import _core
from .._base import checks
from .._base.checks import FilePath
from .._base.disk import CARD_FILE, name_of, read_bytes
from .._base.variant import agreed, variant_of
from .._base.words import Words
from .._errors import Place, placed
from .decode import reading_in, workbook_sheets
from .foreign.cards import read_foreign
from .foreign.cells import parts_of
from .foreign.word_table import WordTable
from .own import cards as own
from .own.sheets import attached_cards, read_html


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
    with reading_in(encoding):
        return _read(name_of(path), id_column, variant, encoding)


def _read(name: str, id_column: str | None, variant: object, encoding: str | None) -> Read:
    asked = None if variant is None else variant_of(variant)
    id_column = None if id_column is None else checks.text(id_column, "id_column")
    data = read_bytes(name, CARD_FILE)
    if data.startswith(b"%PDF"):
        data, encoding = attached_cards(data, name), None
    elif shown := read_html(data, name):
        if id_column not in (None, "id"):
            raise Place(name).error("a printed sheet has its own ids, and no columns to name")
        agreed(variant, variant_of(shown[0].variant), name)
        return Read(shown[0], shown[1], [], shown[2])
    sheets = workbook_sheets(data, name, CARD_FILE)
    # A file exactly as we write it is read strictly, and any other by its layout.
    ours = own.read_workbook(sheets, name) if sheets else own.read_text(data)
    if ours and id_column in (None, "id"):
        kind, numbers, ids, words = ours
        agreed(variant, kind, name)
        with placed(Place(name)):
            checks.card_count(len(ids), "the number of cards")
        return Read(_core.Cards(numbers, kind.name), tuple(ids), [], words)
    table = WordTable()
    parts = [table.taken_from(part) for part in parts_of(data, name, sheets, encoding)]
    del data
    cards, labels, problems = read_foreign(name, parts, id_column, asked)
    return Read(cards, labels, problems, table.words(variant_of(cards.variant)))
