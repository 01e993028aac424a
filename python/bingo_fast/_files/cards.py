"""Card files: which reader or writer a file goes to."""

from collections.abc import Sequence

from .. import _checks, _core
from .._cards.variant import agreed, variant_of
from .._checks import FilePath
from .._errors import BingoError
from .._render import sheet
from .disk import CARD_FILE, extension_of, name_of, read_bytes, replacing
from .foreign.cards import read_foreign
from .foreign.cells import parts_of, workbook_sheets
from .geometry import GEOMETRIES
from .own import cards as own


def read_cards(
    path: FilePath, id_column: str | None = None, variant: object = None
) -> tuple[_core.Cards, Sequence[str] | range, list[str]]:
    """The valid cards of a file, their ids, and what is wrong with each of the others."""
    name, asked = name_of(path), None if variant is None else GEOMETRIES[variant_of(variant).name]
    id_column = None if id_column is None else _checks.text(id_column, "id_column")
    data = read_bytes(name, CARD_FILE)
    sheets = workbook_sheets(data, name, CARD_FILE)
    # A file exactly as we write it is read strictly, and any other by its layout.
    ours = own.read_workbook(sheets, name) if sheets else own.read_text(data)
    if ours and id_column in (None, "id"):
        geometry, numbers, ids = ours
        agreed(variant, geometry, name)
        _checks.card_count(len(ids), f"{name}: the number of cards")
        return _core.Cards(numbers, geometry.name), tuple(ids), []
    parts = parts_of(data, name, sheets)
    del data
    return read_foreign(name, parts, id_column, asked)


def write_cards(path: FilePath, cards: _core.Cards, labels: Sequence[str] | range) -> None:
    name = name_of(path)
    kind = extension_of(name)
    if kind not in (*own.KINDS, ".html", ".htm"):
        raise BingoError(f"{name}: the name must end in {', '.join(own.KINDS)} or .html")
    if not labels:
        raise BingoError(f"{name}: the set has no cards to write")
    if kind not in own.KINDS and cards.variant != "75":
        raise BingoError(f"{name}: only 75-ball cards can be written as HTML")
    own.check_fit(name, labels)
    with replacing(name) as file:
        if kind in own.KINDS:
            own.write(file, name, cards, labels)
        else:
            each = ((str(label), cards.numbers(at, at + 1)) for at, label in enumerate(labels))
            file.writelines(map(str.encode, sheet.lines(each)))
