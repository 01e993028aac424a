"""Which variant a file has. Each is tried on its first cards."""

import re
from collections import deque
from collections.abc import Iterable
from itertools import chain, islice, zip_longest
from statistics import mode

from ..._base.text import counted
from ..._base.variant import NAMED, USUAL, Variant, agreed, variant_in_file
from ..._errors import Place
from ..own.cards import variant_in
from . import tokens
from .cells import Json, Row, Sheet
from .flat import named_places
from .found import LAYOUT, Found
from .trials import Trial, best_trial

_MOST_TITLES, _HEAD = 1000, 230
_IF_POOLED = 'if any number may be in any cell, give a variant such as "5x5 of 75 free"'


def survey(name: str, parts: list[Sheet | Json], asked: Variant | None) -> list[Found]:
    """The cards of each part: 75-ball if the file is that, and else the variant that fits."""
    heads, wholes = zip(*map(_head_and_whole, parts), strict=True)
    named = next(filter(None, map(_named_variant, heads)), None)
    if named and asked:
        agreed(asked.name, named, name)
    known = named or asked
    trials = [best_trial(head, known or USUAL) for head in heads]
    is_poor = 2 * sum(t.valid for t in trials) <= sum(len(t.found.places) for t in trials)
    if is_poor and not named and (asked or not any(map(_is_lettered, heads))):
        # Any file of 25 numbers a card reads as 75-ball, so one with no free centre must say so.
        kinds = (kind for kind in NAMED.values() if kind.name != "75-no-free")
        tried = [trials, *([best_trial(head, kind) for head in heads] for kind in kinds)]
        best = max(tried, key=lambda trials: sum(trial.merit for trial in trials))
        cells = sum(len(found.places) * found.variant.slots for _, found, _ in best)
        if not asked:  # If no numbers fit, the shape of the cards may still tell.
            shaped = (t for t in tried if t[0].found.places and not t[0].found.misshapen)
            trials = best if 2 * sum(t.merit for t in best) > cells else next(shaped, trials)
        elif all(trial.valid == len(trial.found.places) for trial in best):
            agreed(asked.name, best[0].found.variant, name)
    _check_ranges(name, trials)
    founds = [Found(found.place, found.variant) for _, found, _ in trials]
    for trial, found, part in zip(trials, founds, wholes, strict=True):
        trial.layout(found, part)
    if not known and any(found.centres for found in founds):
        _check_centres(founds)
    return founds


def _check_ranges(name: str, trials: list[Trial]) -> None:
    variant, fit = trials[0].found.variant, sum(trial.found.fit for trial in trials)
    is_whole = sum(len(found.places) - 2 * found.misshapen for _, found, _ in trials) > 0
    if is_whole and fit < 0 and not (variant.is_pooled or any(trial.valid for trial in trials)):
        ranges = ", ".join(f"{balls[0]}-{balls[-1]}" for balls in variant.column_balls)
        cause = f"they have no {' '.join(variant.letters) or 'column'} ranges ({ranges})"
        error = Place(name).error(f"not {variant.title} {variant.noun}s; {cause}. {LAYOUT}")
        raise error if variant.is_ticket else error.but(option="variant", advice=_IF_POOLED)


def _check_centres(founds: list[Found]) -> None:
    """A number in the centre is a ball to play, or the card's own number as halls print it."""
    centres = [(found, *centre) for found in founds for centre in found.centres]
    (found, place, _), numbers = centres[0], [number for *_, number in centres]
    cards = sum(len(each.places) for each in founds)
    balls = sum(USUAL.letter_of(number) == "N" for number in numbers)
    counts_up = numbers == [*range(numbers[0], numbers[0] + len(numbers))]
    if balls == cards or (2 * balls > cards and not counts_up):  # A few may be slips.
        advice = 'give variant="75-no-free" (--variant) to play it, or "75" if the centre is free'
        raise found.at(place).error("the centre has a ball of N", option="variant", advice=advice)
    cause = f"the number in the centre was taken as free ({counted(len(centres), 'card')} in all)"
    found.notes.append(f"{found.at(place)}: {cause}")


def _is_lettered(head: Sheet | Json) -> bool:
    """Whether the rows run from B to O. Three of them could pass for a ticket."""
    rows = [tokens.filled(cells) for _, cells in head.rows] if isinstance(head, Sheet) else []
    fits = [tokens.fit(row, USUAL) for row in rows if tokens.is_data(row)]
    return bool(fits) and all(fit in (4, 5) for fit in fits[:9]) and max(map(len, rows)) < 7


def _named_variant(head: Sheet | Json) -> Variant | None:
    """That of a key or column called "variant", as our own files have."""
    if isinstance(head, Json):
        return variant_in(head.name, head.value) if isinstance(head.value, dict) else None
    rows = (cells for _, cells in head.rows)
    for names in rows:
        for at in (at for at, name in enumerate(names) if tokens.plain(name) == "variant"):
            return _usual_variant(cells[at] for cells in rows if at < len(cells))
    return None


def _usual_variant(column: Iterable[str]) -> Variant | None:
    """In another's file the column may be about anything. In ours, its first cell may be a slip."""
    cells = tokens.filled(column) or [""]
    return variant_in_file(cells[0]) or variant_in_file(mode(cells))


def check_one_variant(found: Found) -> None:
    for name, cells in found.labels.items():
        if tokens.plain(name) == "variant" and _usual_variant(cells.values()):
            for at, cell in cells.items():
                if cell.strip() and variant_in_file(cell) is not found.variant:
                    cause = f"the variant is {cell[:40]!r} here, but {found.variant.name} elsewhere"
                    raise found.at(found.places[at]).error(f"{cause}; keep one in a file")


def _head_and_whole(part: Sheet | Json) -> tuple[Sheet | Json, Sheet | Json]:
    if isinstance(part, Json):
        return part, part
    rows, titles = iter(part.rows), deque[Row](maxlen=_MOST_TITLES)
    for row in (row for row in rows if not tokens.is_empty(row[1])):
        titles.append(row)
        if len(re.findall(r"\d+", " ".join(row[1]))) >= 2:  # The cards may begin here.
            break
    head = [*titles, *islice(rows, _HEAD)]
    names = [cells[0] for _, cells in head if cells]
    if any(named_places(names, variant) for variant in NAMED.values()):  # A card a column.
        lines = [cells for _, cells in chain(head, rows) if tokens.filled(cells[1:])]
        head = list(enumerate(map(list, zip_longest(*lines, fillvalue="")), 1))
        part = part._replace(unit="column")
    return part._replace(rows=head[: len(titles) + _HEAD]), part._replace(rows=chain(head, rows))
