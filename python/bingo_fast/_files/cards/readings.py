"""Which reading a sheet or a JSON file has.

Each is tried on the first cards. The one that gets furthest reads the file, and names its faults.
Two valid readings that differ are an error.
"""

from itertools import islice
from typing import NamedTuple

from ..._base.variant import NAMED, Variant, agreed
from ..._errors import BingoError, Place, placed
from .found import Found
from .misfits import no_variant
from .sources import Reading, Source

_SAMPLE = 30
_TO_GIVE_UP = 3
# Any file of 25 numbers a card reads as 75-ball, so one with no free centre must say so.
_UNASKED = [variant for variant in NAMED.values() if variant.name != "75-no-free"]


class _Trial(NamedTuple):
    reading: Reading
    found: Found
    numbers: bytes
    """Those of the valid cards."""
    fit: int
    error: BingoError | None
    """What stopped it."""

    @property
    def valid(self) -> int:
        return len(self.numbers) // self.found.variant.slots

    @property
    def are_all_valid(self) -> bool:
        return 0 < self.valid == len(self.found.lines)

    @property
    def is_clean(self) -> bool:
        return self.are_all_valid and not self.error

    @property
    def fits(self) -> bool:
        """Whether any card is valid, or else three numbers in four are in their columns."""
        return self.valid > 0 or 2 * self.fit > len(self.found.lines) * self.found.variant.slots

    def rank(self) -> tuple[int, ...]:
        """The furthest has the most numbers in their columns; twice over, if all are valid."""
        score = self.fit * (2 if self.are_all_valid else 1)
        return self.fits, score, self.valid, -len(self.found.faults), not self.error


def cards_in(source: Source, known: Variant | None, *, is_asked: bool) -> Found:
    """All the cards, good and bad. Without a variant that is `known`, the numbers tell it."""
    trials = _trials(source, [known] if known else _UNASKED)
    best = max(trials, key=_Trial.rank, default=None)
    if known and is_asked and not (best and best.valid):
        for other in (trial for trial in _trials(source, _UNASKED) if trial.is_clean):
            check_asked(known, other.found.variant, source.place)
    has_no_ranges = known and known.is_pooled and source.first_numbers()
    if not best or not (best.fits or (has_no_ranges and best.found.lines)):
        at_once = (trial.error for trial in trials if trial.error and not trial.found.lines)
        raise next(at_once, None) or no_variant(source.place, source.first_numbers(), known)
    source.check_titles(best.found.variant)
    _check_no_rival(best, trials)
    found = Found(source.place, best.found.variant, is_turned=best.reading.is_turned)
    for card in best.reading.cards(True):
        found.add(card)
    if found.played_centre and not known:
        advice = 'give variant="75-no-free" (--variant) to play it, or "75" if the centre is free'
        place = found.at(found.played_centre)
        raise place.error("the centre has a ball of N", option="variant", advice=advice)
    return found


def check_asked(asked: Variant | None, found: Variant, place: Place) -> None:
    with placed(Place(place.file)):
        agreed(asked and asked.name, found, "these cards")


def _trials(source: Source, variants: list[Variant]) -> list[_Trial]:
    """No valid file of one variant is a valid file of another, so the first that fits is enough."""
    trials: list[_Trial] = []
    for variant in variants:
        trials += (_tried(source.place, variant, reading) for reading in source.readings(variant))
        if any(trial.is_clean for trial in trials):
            break
    return trials


def _tried(place: Place, variant: Variant, reading: Reading) -> _Trial:
    found, fit, error = Found(place, variant, is_turned=reading.is_turned), 0, None
    try:
        for at, card in enumerate(islice(reading.cards(False), _SAMPLE)):
            found.add(card)
            fit += found.fit(at)
            if at + 1 >= _TO_GIVE_UP and 4 * fit < (at + 1) * variant.slots:
                break
    except BingoError as stop:  # If this reading is the best even so, the file will raise it again.
        error = stop
    return _Trial(reading, found, found.validated()[0], fit, error)


def _check_no_rival(best: _Trial, trials: list[_Trial]) -> None:
    """A strip's tickets are valid in either shape, so there a slip in the file must not decide."""
    for other in trials:
        size = min(len(other.numbers), len(best.numbers))
        is_same = other.numbers[:size] == best.numbers[:size]
        if is_same or other.found.variant is not best.found.variant:
            continue
        is_mostly_valid = 2 * other.valid >= len(other.found.lines) and 2 * size >= len(
            best.numbers
        )
        is_other_shape = other.reading.shape != best.reading.shape
        if other.is_clean or (is_other_shape and is_mostly_valid and best.found.variant.is_ticket):
            place = best.found.at(best.found.lines[0])
            if is_other_shape:
                cause = f"is each row a {best.found.variant.noun}, or are they side by side?"
                advice = "Add a header R1C1, R1C2 and so on, or an empty column between the blocks"
                raise place.error(f"{cause} {advice}")
            raise place.error("these numbers make cards in two ways; name the cells R1C1, R1C2 ...")
