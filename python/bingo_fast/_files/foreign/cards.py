"""The cards that were found in a file, with their ids, faults and warnings."""

import re
from collections.abc import Sequence
from itertools import chain

from ... import _core
from ..._base import checks
from ..._base.text import printable
from ..._base.variant import Variant
from ..._errors import BingoError, Place, placed, warn
from ..decode import UNREADABLE, check_readable
from . import labels, tokens
from .cells import Json, Sheet
from .found import LAYOUT, Found
from .survey import check_one_variant, survey
from .titles import ids_in

_FEW = 20
_NEW_TAB = re.compile(r"(?i)(sheet|tabelle|feuil|feuille|hoja|foglio|blad) ?[0-9]*")


def read_foreign(
    name: str, parts: list[Sheet | Json], id_column: str | None, asked: Variant | None
) -> tuple[_core.Cards, Sequence[str] | range, list[tuple[Place, str]]]:
    """The valid cards, their ids, and what is wrong with each of the others."""
    founds = survey(name, parts, asked)
    variant, numbers, problems = founds[0].variant, b"", {}
    ids: list[str | None] = []
    _read_tabs(parts, founds)
    for found in (found for found in founds if found.places):
        check_one_variant(found)
        given, (more, faults) = labels.choose(found, id_column), found.validated()
        for at, text in chain(given.items(), faults.items()):
            if UNREADABLE in text:
                check_readable(text, found.at(found.places[at]))
        for at, fault in sorted(faults.items()):
            card = printable(given.get(at, str(len(ids) + at + 1)))
            place = found.at(found.places[at])._replace(card=card, noun=variant.noun)
            problems[len(ids) + at] = place, f"has {fault}"
        ids += map(given.get, range(len(found.places)))
        numbers += more
    if problems or not ids:
        _refuse_hopeless(name, founds, list(problems.values()))
    with placed(Place(name)):
        checks.card_count(len(ids), "the number of cards")
    names: Sequence[str] | range = range(1, len(ids) + 1)
    if (unnamed := ids.count(None)) < len(ids):
        names = tuple(str(at) if given is None else given for at, given in enumerate(ids, 1))
    if doubts := [doubt for found in founds for doubt in found.doubts]:
        raise doubts[0].but(problems=[*map(str, doubts)])
    if 0 < unnamed < len(ids) and not problems:  # The others' ids may then be one card out.
        place = [found.at(place) for found in founds for place in found.places][ids.index(None)]
        raise place.error(f"this {variant.noun} has no id, but others have; give it one")
    notes = [note for found in founds for note in found.notes]
    if len(notes) > 6:
        notes[5:-1] = [f"{len(notes) - 6:,} more rows that are not cards were passed over"]
    for note in notes:
        warn(note)
    if problems:
        names = [str(label) for at, label in enumerate(names) if at not in problems]
    return _core.Cards(numbers, variant.name), names, list(problems.values())


def _refuse_hopeless(name: str, founds: list[Found], faults: list[tuple[Place, str]]) -> None:
    """One line stands for all the cards, unless they are few enough for an audit to list."""

    def first_and(more: str) -> BingoError:
        problems, (place, cause) = [place.said(cause) for place, cause in faults], faults[0]
        return BingoError(f"{cause}, and {more}", problems, place=place)

    if 1 < len(faults) == sum(len(found.shifted) for found in founds):
        raise first_and("more are like it; ours run 1-9, 10-19 ...")
    if len(faults) < sum(len(found.places) for found in founds):
        return
    misshapen = sum(found.misshapen for found in founds)
    if not misshapen and not any(any(tokens.numbers(bytes(found.grids))) for found in founds):
        words = "Word cards are read only from files that we wrote"
        raise Place(name).error(f"no cards found. {LAYOUT}. {words}")
    is_unplaced = 0 in next(found for found in founds if found.places).unplaced
    if len(faults) > _FEW or misshapen == len(faults) or is_unplaced:
        raise first_and(f"none is valid. {LAYOUT}")


def _read_tabs(parts: list[Sheet | Json], founds: list[Found]) -> None:
    """In a workbook with a sheet for each card, the sheets' names may be the ids."""
    pairs = zip(parts, founds, strict=True)
    used = [(part.tab, found) for part, found in pairs if found.places and isinstance(part, Sheet)]
    titles = [tab.title for tab, _ in used if tab]
    if hidden := [found.place for tab, found in used if tab and tab.sheet_state != "visible"]:
        raise hidden[0].error("it has cards, but is hidden; show it, or delete it")
    is_one_each = all(len(found.places) == 1 and not found.labels for _, found in used)
    if len(used) > 1 and is_one_each and not any(map(_NEW_TAB.fullmatch, titles)):
        for at, label in ids_in(dict(enumerate(titles))).items():
            used[at][1].labels["sheet"] = {0: label}
