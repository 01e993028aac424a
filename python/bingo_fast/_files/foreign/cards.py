"""Reading a card file: chooses the layout, and (step 4) validates what it finds."""

from collections.abc import Sequence
from itertools import chain
from statistics import median_high

import numpy as np

from ... import _checks, _core
from ..._cards import face as _face
from ..._checks import FilePath
from ..._errors import BingoError, bad_cards, warn
from ..._render.text import counted, printable
from ..disk import CARD_FILE, name_of
from . import tokens
from .blocks import read_blocks
from .cells import Json, Row, Sheet, open_file
from .flat import named_layout, read_flat
from .found import Found, refuse_ninety_ball
from .json_cards import read_json

_SAMPLE = 30
_MOST_TITLES = 1000


def read_cards(
    path: FilePath, id_column: str | None = None
) -> tuple[_core.Cards, Sequence[str] | range, list[str]]:
    """The valid cards of a file, their ids, and what is wrong with each of the others."""
    name = name_of(path)
    parts = [
        read_json(part, id_column) if isinstance(part, Json) else _read_sheet(part, id_column)
        for part in open_file(name, CARD_FILE)
    ]
    ids = [card_id for found in parts for card_id in found.ids]
    if not ids:
        raise BingoError(f"{name}: no cards found, in rows of 24 or 25 numbers or in 5 x 5 blocks")
    _checks.card_count(len(ids), f"{name}: the number of cards")
    labels: Sequence[str] | range = range(1, len(ids) + 1)
    unnamed = ids.count(None)
    if unnamed < len(ids):
        labels = tuple(str(at) if given is None else given for at, given in enumerate(ids, 1))
    numbers, problems = b"".join(found.numbers for found in parts), _problems(parts, labels)
    if sum(found.misshapen for found in parts) == len(ids):
        raise bad_cards(list(problems.values()))
    if 0 < unnamed < len(ids):
        warn(f"{name}: {counted(unnamed, 'card')} with no id, numbered by place in the file")
    for note in _notes(parts):
        warn(note)
    if problems:
        faces = np.frombuffer(numbers, np.uint8).reshape(-1, _face.SLOTS)
        numbers = np.delete(faces, list(problems), axis=0).tobytes()
        labels = [str(label) for at, label in enumerate(labels) if at not in problems]
    return _core.Cards(numbers), labels, list(problems.values())


def _read_sheet(sheet: Sheet, id_column: str | None) -> Found:
    titles: list[Row] = []
    head: list[Row] = []
    sample: list[list[str]] = []
    for line, cells in sheet.rows:
        if tokens.is_empty(cells := tokens.unpacked(cells)):
            continue
        if tokens.is_data(tokens.codes(cells)) or tokens.hides_a_card(cells):
            sample.append(cells)
        (head if sample else titles).append((line, cells))
        del titles[:-_MOST_TITLES]
        if len(sample) == _SAMPLE:
            break
    if not sample:
        return Found(sheet.at)
    kinds = [tokens.codes(cells) for cells in sample]
    refuse_ninety_ball(sheet.name, kinds)
    # A workbook may have other tables. Cards have many numbers, and under every letter.
    balls = [kind for row in kinds for kind in row if kind in _face.COLUMN_OF]
    is_other = len(balls) < 10 or len({_face.COLUMN_OF[ball] for ball in balls}) < 4
    if sheet.unit == "row" and is_other and len(sample) < _SAMPLE:
        found = Found(sheet.at)
        found.notes.append(f"{sheet.name}: its numbers are not cards, and were passed over")
        return found
    if any(named_layout(cells) for _, cells in titles) or _is_flat(kinds):
        return read_flat(sheet, titles, sample, chain(head, sheet.rows), id_column)
    return read_blocks(sheet, chain(titles, head, sheet.rows))


def _is_flat(rows: list[bytes]) -> bool:
    """Five blocks side by side look like cards written by row, but for their third row."""
    under_n = [sum(kind in _face.COLUMN_BALLS[2] for kind in row) for row in rows[:5]]
    is_band = len(under_n) == 5 and under_n.pop(2) + 3 <= min(under_n)
    is_band = is_band and tokens.count_numbers(rows[2]) >= 20
    return 22 <= median_high(map(tokens.count_numbers, rows)) < 30 and not is_band


def _problems(parts: list[Found], labels: Sequence[str] | range) -> dict[int, str]:
    problems, first = {}, 0
    for found in parts:
        for at, fault in (dict(_core.faults(bytes(found.numbers))) | found.faults).items():
            card = printable(str(labels[first + at]))
            problems[first + at] = f"{found.at(found.places[at])}: card {card} has {fault}"
        first += len(found.ids)
    return problems


def _notes(parts: list[Found]) -> list[str]:
    notes = [note for found in parts for note in found.notes]
    if len(notes) > 5:
        notes[5:] = [f"{len(notes) - 5:,} more rows that are not cards were passed over"]
    if numbered := [found for found in parts if found.numbered_centres]:
        cards = counted(sum(len(found.numbered_centres) for found in numbered), "card")
        place = numbered[0].at(numbered[0].numbered_centres[0])
        notes.append(f"{place}: the number in the centre was taken as free ({cards} in all)")
    return notes
