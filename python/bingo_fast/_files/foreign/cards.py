"""The cards that were found in a file, with their ids, faults and warnings."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from ... import _core
from ..._base import checks
from ..._base.text import printable
from ..._base.variant import Variant, variant_in_file
from ..._errors import BingoError, bad_cards, warn
from ..decode import UNREADABLE, check_readable
from . import labels, tokens
from .cells import Json, Sheet
from .found import Found
from .survey import survey
from .titles import ids_in

_NEW_TAB = re.compile(r"(?i)(sheet|tabelle|feuil|feuille|hoja|foglio|blad) ?[0-9]*")


def read_foreign(
    name: str, parts: list[Sheet | Json], id_column: str | None, asked: Variant | None
) -> tuple[_core.Cards, Sequence[str] | range, list[str]]:
    """The valid cards, their ids, and what is wrong with each of the others."""
    founds = survey(name, parts, asked)
    variant, numbers, problems = founds[0].variant, b"", {}
    ids: list[str | None] = []
    for part, found in zip(parts, founds, strict=True):
        if found.places and isinstance(part, Sheet) and part.is_hidden:
            raise BingoError(f"{part.name}: it has cards, but is hidden; show it, or delete it")
    _check_one_variant(founds)
    _label_by_tab(parts, founds)
    for found in (found for found in founds if found.places):
        given, (more, faults) = labels.choose(found, id_column), found.validated()
        for at in (at for at, label in given.items() if UNREADABLE in label):
            check_readable(given[at], found.at(found.places[at]))
        for at, fault in sorted(faults.items()):
            check_readable(fault, found.at(found.places[at]))
            card = f"{variant.noun} {printable(given.get(at, str(len(ids) + at + 1)))}"
            problems[len(ids) + at] = f"{found.at(found.places[at])}: {card} has {fault}"
        ids += map(given.get, range(len(found.places)))
        numbers += more
    if not ids:
        raise BingoError(f"{name}: no cards found, in a row each or in blocks")
    checks.card_count(len(ids), f"{name}: the number of cards")
    if sum(found.misshapen for found in founds) == len(ids):  # Else an audit may list them.
        raise bad_cards(list(problems.values()))
    names: Sequence[str] | range = range(1, len(ids) + 1)
    if (unnamed := ids.count(None)) < len(ids):
        names = tuple(str(at) if given is None else given for at, given in enumerate(ids, 1))
    if 0 < unnamed < len(ids) and not problems:  # The others' ids may then be one card out.
        places = [(found, place) for found in founds for place in found.places]
        found, place = places[ids.index(None)]
        cause = f"this {variant.noun} has no id, but others have; give one to each, or to none"
        raise BingoError(f"{found.at(place)}: {cause}")
    if doubts := [doubt for found in founds for doubt in found.doubts]:
        raise BingoError(doubts[0], doubts)
    notes = [note for found in founds for note in found.notes]
    if len(notes) > 6:
        notes[5:-1] = [f"{len(notes) - 6:,} more rows that are not cards were passed over"]
    for note in notes:
        warn(note)
    if problems:
        faces = np.frombuffer(numbers, np.uint8).reshape(-1, variant.slots)
        numbers = np.delete(faces, list(problems), axis=0).tobytes()
        names = [str(label) for at, label in enumerate(names) if at not in problems]
    return _core.Cards(numbers, variant.name), names, list(problems.values())


def _check_one_variant(founds: list[Found]) -> None:
    """A column or key "variant" may be about anything, unless its first or usual value is ours."""
    places, uses = dict[Variant | None, tuple[str, str]](), Counter[Variant | None]()
    kind_of = cache(
        lambda cell: variant_in_file(cell.strip().removesuffix(".0").removesuffix("-ball"))
    )
    for found in founds:
        columns = (cells for name, cells in found.labels.items() if tokens.plain(name) == "variant")
        for at, cell in (item for cells in columns for item in cells.items() if item[1].strip()):
            uses[kind := kind_of(cell)] += 1
            if kind not in places:
                places[kind] = found.at(found.places[at]), cell[:40]
    if len(places) > 1 and (next(iter(places)) or uses.most_common(1)[0][0]):
        (_, first), (place, other), *_ = places.values()
        cause = f"the variant is {other!r} here, but {first!r} before; keep one in a file"
        raise BingoError(f"{place}: {cause}")


def _label_by_tab(parts: list[Sheet | Json], founds: list[Found]) -> None:
    """In a workbook with a sheet for each card, the sheets' names may be the ids."""
    pairs = zip(parts, founds, strict=True)
    used = [(part.tab, found) for part, found in pairs if found.places and isinstance(part, Sheet)]
    is_one_each = all(len(found.places) == 1 and not found.labels for _, found in used)
    if len(used) > 1 and is_one_each and not any(_NEW_TAB.fullmatch(tab) for tab, _ in used):
        for at, label in ids_in(dict(enumerate(tab for tab, _ in used))).items():
            used[at][1].labels["sheet"] = {0: label}
