"""Card sets as we write them. Reading gives None for a file that differs in any way."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, BinaryIO

import numpy as np

from ... import _core
from ..._base.disk import CARD_FILE, extension_of
from ..._base.spreadsheet import csv_cell, guarded, unguarded
from ..._base.text import UNPRINTABLE
from ..._base.variant import LARGEST, NAMED, USUAL, Variant, variant_in_file, variant_of
from ..._base.words import Words
from ..._errors import Place
from ..decode import text_of
from . import words as own_words

FORMAT = "bingo_fast.cards"
KINDS = (".csv", ".tsv", ".txt", ".json", ".xlsx")

Cards = tuple[Variant, bytes, list[str], Words | None]

# The fewest bytes that a card of nine cells takes, so that a hopeless write is refused at once.
_LEAST_BYTES = {".json": 60, ".xlsx": 350}
_LONGEST_ID, _MOST_IN_A_SHEET = 32_767, 2**20 - 1
_LONGEST_END = 2**22  # More than all the words and clues can take.
_JSON_ID, _CSV_ID = r'\n  \{"id": ("(?:[^"\\]|\\.)*+")', r'("(?:[^"]|"")*+"|[^",;\t\r\n]+)'
_DIGITS = bytes(byte if chr(byte) in "0123456789" else ord(" ") for byte in range(256))


def variant_in(name: str, keys: dict[str, Any]) -> Variant | None:
    """The variant that a JSON object names, or that its version of our format implies."""
    named = variant_in_file(text_of(keys.get("variant")))
    if keys.get("format") != FORMAT:
        return named
    if keys.get("version") != "1" and not (named and keys.get("version") in ("2", "3")):
        raise Place(name).error("written by a newer bingo_fast; upgrade to read it")
    return named or USUAL


class _Form:
    """A variant in one of our formats: the head, and a template of each card after its id."""

    def __init__(self, variant: Variant, kind: str, *, has_words: bool = False) -> None:
        self.variant, self.is_json = variant, kind == ".json"
        self.named = [] if variant.name == "75" else [variant.name]
        self.order = list(range(variant.size))
        self.blank = "0" if self.is_json else "" if variant.is_ticket else "FREE"
        if self.is_json:
            version = f'{3 if variant.is_pooled or has_words else 2}, "variant": "{variant.name}"'
            version = version if self.named or has_words else "1"
            self.head = f'{{"format": "{FORMAT}", "version": {version}, "cards": ['
            row = f"[{', '.join(['%s'] * variant.columns)}]"
            self.body = f', "grid": [{", ".join([row] * variant.rows)}]}}'
            return
        if variant.letters:
            self.order.sort(key=variant.by_column.__getitem__)
        self.header = ["id", "variant"] if self.named else ["id"]
        self.header += [variant.cell_names[at] for at in self.order]
        self.separator = "," if kind == ".csv" else "\t"
        self.head = self.separator.join(self.header) + "\n"
        self.body = self.separator.join(["", *self.named, *["%s"] * variant.size]) + "\n"

    def rows(self, cards: _core.Cards) -> Iterator[list[int | str]]:
        for row in np.frombuffer(cards.cells(), np.uint8).reshape(len(cards), -1)[:, self.order]:
            yield [number or self.blank for number in row.tolist()]

    def end(self, words: Words | None) -> str:
        """What follows the last card."""
        if self.is_json:
            return f"\n],\n{own_words.json_of(words)}}}\n" if words else "\n]}\n"
        rows = own_words.table_of(words) if words else []
        lines = (self.separator.join(c and csv_cell(str(c)) for c in row) for row in rows)
        return "".join(f"\n{line}" for line in lines) + ("\n" if words else "")

    def _words_in(self, end: str) -> Words | None:
        if end == self.end(None):
            return None
        if self.is_json:
            return own_words.from_json(json.loads("{" + end[len("\n],") :]), self.variant, "")
        rows = csv.reader(end.split("\n")[1:], delimiter=self.separator)
        return own_words.from_table(enumerate(rows), self.variant, Place(""))

    def read(self, text: str) -> Cards | None:
        variant = self.variant
        number = "(?:1[0-9][0-9]|[1-9][0-9]?)" if variant.balls > LARGEST else "[1-9][0-9]?"
        cells = [f"(?:{number}|{self.blank})" if variant.is_ticket else number] * variant.size
        if variant.centre is not None:
            cells[variant.centre] = self.blank
        body = re.escape(self.body) % tuple(cells)
        card = f"{_CSV_ID}({body})"
        if self.is_json:
            card = rf"{_JSON_ID}({body})(?:,(?=\n  )|(?=\n\]))"
        ids, bodies, at, match = [], bytearray(b"\n"), len(self.head), re.compile(card).match
        while found := match(text, at):
            ids.append(found[1])
            bodies += found[2].encode()
            at = found.end()
        end = text[at : at + _LONGEST_END]
        if not ids or end != self.end(words := self._words_in(end)):
            return None
        if self.is_json:
            ids = json.loads(f"[{','.join(ids)}]")
        else:  # The variant's name goes, and a 0 before each cell makes a number of a blank.
            ids, mark = list(map(_id_in, ids)), self.separator.encode()
            bodies = bodies.replace(b"\n" + self.body.partition("%")[0].encode(), mark)
            bodies = bodies.replace(mark, b" 0")
        numbers = np.fromstring(bytes(bodies.translate(_DIGITS)), np.uint8, sep=" ")
        return self.valid(numbers, ids, words)

    def valid(self, cells: Any, ids: list[str], words: Words | None) -> Cards | None:
        grids = cells.reshape(len(ids), -1)[:, np.argsort(self.order)]
        numbers, faults = self.variant.numbers_in(grids.tobytes())
        return None if faults else (self.variant, numbers, ids, words)


def _id_in(cell: str) -> str:
    if cell.isalnum():
        return cell
    is_quoted = cell[0] == '"'
    card_id = unguarded(cell[1:-1].replace('""', '"') if is_quoted else cell, values_too=is_quoted)
    if cell not in (guarded(card_id), csv_cell(card_id)):
        raise ValueError("we would have written this id otherwise")
    return card_id


def _variants_to_try(start: str) -> Iterable[Variant]:
    """The head of a table does not tell a pooled variant, but its name comes soon after."""
    found = re.search(r"\dx\d of \d+( free)?", start)
    pooled = variant_in_file(found[0]) if found else None
    return [pooled] if pooled else NAMED.values()


def read_text(data: bytes) -> Cards | None:
    if not data.startswith((b"id", b'{"format"')):
        return None
    variants = _variants_to_try(data[:1000].decode(errors="replace"))
    kinds = [(".csv", False), (".tsv", False), (".json", False), (".json", True)]
    forms = (_Form(each, kind, has_words=has) for each in variants for kind, has in kinds)
    form = next((form for form in forms if data.startswith(form.head.encode())), None)
    try:
        return form.read(data.decode()) if form else None
    except (ValueError, csv.Error, RecursionError):
        return None


def read_workbook(sheets: dict[str, Any], name: str) -> Cards | None:
    from ..xlsx import rows_of

    if [*sheets] not in (["Cards"], ["Cards", "Words"]):
        return None
    rows = (cells for _, cells in rows_of(sheets["Cards"], name))
    header, first = next(rows, []), next(rows, [])
    forms = (_Form(variant, ".xlsx") for variant in _variants_to_try("".join(first[1:2])))
    if not (form := next((form for form in forms if form.header == header), None)):
        return None
    known = {str(ball): ball for ball in form.variant.column_of} | {form.blank: 0}
    ids, cells, lead = [], bytearray(), 1 + len(form.named)
    for row in chain([first], rows):
        row += [""] * (len(form.header) - len(row))
        if hasattr(row[0], "shown") or not row[0] or row[1:lead] != form.named:
            return None
        ids.append(row[0])
        cells += bytes(known.get(cell, 255) for cell in row[lead:])
    if len(cells) != len(ids) * form.variant.size:
        return None
    words = None
    if "Words" in sheets:
        rows_of_words = list(rows_of(sheets["Words"], name))
        if not rows_of_words or not own_words.is_header(rows_of_words[0][1]):
            return None
        place = Place(name, unit="row", sheet="Words")
        words = own_words.from_table(rows_of_words, form.variant, place)
    return form.valid(np.frombuffer(cells, np.uint8), ids, words)


def check_fit(name: str, variant: Variant, ids: Sequence[str] | range) -> None:
    """Refuse a set that this kind of file could not give back."""
    kind = extension_of(name)
    _check_size(name, len(ids) * _LEAST_BYTES.get(kind, 0) * min(variant.size, 9) // 9)
    if kind == ".xlsx" and len(ids) > _MOST_IN_A_SHEET:
        raise Place(name).error(f"over the limit of {_MOST_IN_A_SHEET:,} cards in a sheet")
    if kind == ".json" or isinstance(ids, range):
        return
    for card_id in ids:
        is_lost = kind == ".xlsx" and (not card_id or "\r" in card_id)
        is_lost = is_lost or len(re.findall(r"[0-9]+", card_id.partition("\n")[2])) > 1
        if is_lost or len(card_id) > _LONGEST_ID or UNPRINTABLE.search(card_id):
            raise Place(name).error(f"the id {card_id[:40]!r} would not survive; write .json")


def _check_size(name: str, size: int) -> None:
    CARD_FILE._replace(words=f"{CARD_FILE.words}, so it could not be read back").check(name, size)


def write(
    file: BinaryIO,
    name: str,
    cards: _core.Cards,
    labels: Sequence[str] | range,
    words: Words | None,
) -> None:
    form = _Form(variant_of(cards.variant), extension_of(name), has_words=bool(words))
    each = zip(map(str, labels), form.rows(cards), strict=True)
    if extension_of(name) == ".xlsx":
        from ..xlsx import Tab, packed

        rows = ([card_id, *form.named, *(cell or None for cell in row)] for card_id, row in each)
        tabs = [Tab("Cards", chain([form.header], rows), texts=[0])]
        tabs += [Tab("Words", own_words.table_of(words), texts=[1, 2])] if words else []
        data, size = packed(tabs)
        file.write(data)
        return _check_size(name, size)
    file.write(form.head.encode())
    for at, (card_id, row) in enumerate(each):
        if form.is_json:
            file.write(f'{"," if at else ""}\n  {{"id": {json.dumps(card_id)}'.encode())
        else:
            file.write(csv_cell(card_id).encode())
        file.write((form.body % tuple(row)).encode())
    file.write(form.end(words).encode())
    _check_size(name, file.tell())
