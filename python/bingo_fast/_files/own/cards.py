"""Writing card sets in forms that read back whole."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from ... import _core
from ..._cards import face as _face
from ..._checks import FilePath
from ..._errors import BingoError
from ..._render import sheet
from ..disk import CARD_FILE, Limit, extension_of, name_of, replacing
from ..foreign import json_cards
from ..ids import guarded

Card = tuple[str, bytes]

_HEADER = ["id", *(f"{letter}{row}" for letter in _face.LETTERS for row in range(1, 6))]
_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
# The fewest bytes that a card takes, so that a hopeless write is refused at once.
_LEAST_BYTES = {".json": 125, ".xlsx": 900}
_LONGEST_ID = 32_767
_UNFIT = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NUMBERS = [str(number) for number in range(_core.BALLS + 1)]


def write_cards(path: FilePath, cards: _core.Cards, labels: Sequence[str] | range) -> None:
    name = name_of(path)
    kind = extension_of(name)
    if kind not in (*_SEPARATORS, ".json", ".xlsx", ".html", ".htm"):
        raise BingoError(f"{name}: the name must end in .csv, .tsv, .txt, .json, .xlsx or .html")
    if not labels:
        raise BingoError(f"{name}: the set has no cards to write")
    limit = CARD_FILE._replace(words=f"{CARD_FILE.words}, so it could not be read back")
    limit.check(name, len(labels) * _LEAST_BYTES.get(kind, 0))
    if kind != ".json" and not isinstance(labels, range):
        _check_ids(labels, name, is_workbook=kind == ".xlsx")
    with replacing(name) as file:
        if kind == ".xlsx":
            _workbook(file, cards, labels, name, limit)
        elif kind in (".html", ".htm"):
            file.writelines(map(str.encode, sheet.lines(_each(cards, labels))))
        else:
            each = _each(cards, labels)
            lines = _json(each) if kind == ".json" else _delimited(each, _SEPARATORS[kind])
            file.writelines(map(str.encode, lines))
            limit.check(name, file.tell())


def _check_ids(ids: Sequence[str], name: str, *, is_workbook: bool) -> None:
    for card_id in ids:
        is_lost = is_workbook and (not card_id or "\r" in card_id)
        is_lost = is_lost or len(re.findall(r"[0-9]+", card_id.partition("\n")[2])) > 1
        if is_lost or len(card_id) > _LONGEST_ID or _UNFIT.search(card_id):
            raise BingoError(f"{name}: the id {card_id[:40]!r} would not survive; write .json")


def _each(cards: _core.Cards, labels: Sequence[str] | range) -> Iterator[Card]:
    for at, label in enumerate(labels):
        yield str(label), cards.numbers(at, at + 1)


def _delimited(cards: Iterable[Card], separator: str) -> Iterator[str]:
    yield separator.join(_HEADER) + "\n"
    for card_id, face in cards:
        cells = [_NUMBERS[number] for number in face]
        cells.insert(_face.CENTRE, "FREE")
        text = guarded(card_id)
        if re.search(r'[",;\t\r\n]', text):
            text = '"' + text.replace('"', '""') + '"'
        yield f"{text}{separator}{separator.join(cells)}\n"


def _json(cards: Iterable[Card]) -> Iterator[str]:
    yield f'{{"format": "{json_cards.FORMAT}", "version": {json_cards.VERSION}, "cards": ['
    for at, (card_id, face) in enumerate(cards):
        yield f"{',' * bool(at)}\n  {json.dumps({'id': card_id, 'grid': _face.grid(face, 0)})}"
    yield "\n]}\n"


def _workbook(
    file: BinaryIO, cards: _core.Cards, labels: Sequence[str] | range, name: str, limit: Limit
) -> None:
    from .. import xlsx

    if len(labels) >= xlsx.MOST_ROWS:
        raise BingoError(f"{name}: over the limit of {xlsx.MOST_ROWS - 1:,} cards in a sheet")

    def rows() -> Iterator[list[Any]]:
        yield _HEADER
        for card_id, face in _each(cards, labels):
            yield [card_id, *face[: _face.CENTRE], "FREE", *face[_face.CENTRE :]]

    xlsx.write_sheet(file, rows())
    xlsx.check_unpacked(file, name, limit)
