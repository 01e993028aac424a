"""The kinds of bingo, as the core describes them, and their balls and cells in words."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from .. import _core
from .._errors import BingoError, reworded, spelt
from . import checks
from .text import counted, printable

VariantName: TypeAlias = "str | checks.Integer"

LARGEST = 99
"""A card's number may be anything from 0 to this or to its last ball, valid or not."""


class Variant:
    """Users know a variant only by its name. A *slot* is a place in a card's list of numbers."""

    name: str
    title: str
    """For a sentence: "90-ball"."""
    noun: str
    balls: int
    never: int
    is_ticket: bool
    is_pooled: bool
    """Whether any ball may be in any cell."""
    letters: list[str]
    """Those over the columns, or none."""
    rows: int
    columns: int
    size: int
    """The cells of a *grid*, which is a card as it is printed, row by row."""
    by_column: list[int]
    """Where each cell of a grid is among cells that run column by column."""
    cell_names: list[str]
    centre: int | None
    """The place of the free cell, if there is one."""
    width: int
    """The columns of a shape: on a ticket, those of a row without its blanks."""
    slots: int
    slot_bits: list[int]
    """The place of each slot on the grid of the shapes."""
    slot_names: list[str]
    """Such as "cell B2", "row 2, column 1" or, on a ticket, "row 2"."""

    def __init__(self, facts: dict[str, Any]) -> None:
        vars(self).update(facts)
        self.largest = max(LARGEST, self.balls)
        self.digits = len(str(self.largest))
        self.column_balls = [range(low, high + 1) for low, high in facts["column_ends"]]
        self.column_of = {ball: at for at, balls in enumerate(self.column_balls) for ball in balls}

    def check_same(self, what: str, other: "Variant", whose: str) -> None:
        if self is not other:
            _core.check_same(self.name, what, other.name, whose)

    def cards(self, count: int, kind: str = "") -> str:
        """Such as "5 new cards", "1 new 90-ball ticket" or "9 cards (4x4 of 30)"."""
        if self.is_pooled:
            return f"{counted(count, f'{kind} {self.noun}'.strip())} ({self.title})"
        title = "" if self is USUAL else self.title
        return counted(count, " ".join(filter(None, (kind, title, self.noun))))

    @property
    def argument(self) -> str:
        """What a `repr` adds to a call."""
        return "" if self is USUAL else f", variant={self.name!r}"

    @property
    def deal_seconds(self) -> float:
        """A rough guess at the time that one new card takes."""
        return _core.deal_seconds(self.name)

    def letter_of(self, ball: int) -> str:
        return self.letters[self.column_of[ball]] if self.letters and ball in self.column_of else ""

    def ball_name(self, ball: int, words: Sequence[str] | None = None) -> str:
        """As a terminal shows it: "B-12", "12", or its word."""
        if words:
            return printable(words[ball - 1])
        return f"{self.letter_of(ball)}-{ball}" if self.letters else str(ball)

    def no_ball(self, value: object, slot: int) -> str:
        """Words to follow "has", for a value that no card can hold."""
        if not self.letters:
            return f"{value} in {self.slot_names[slot]}, not a ball"
        letter = self.letters[self.slot_bits[slot] % self.width]
        return f"{value} under {letter} ({self.slot_names[slot]}), not a ball"

    def numbers_in(self, grids: bytes) -> tuple[bytes, dict[int, str]]:
        """The numbers of the cards, and for each invalid one, words to follow "has"."""
        numbers, misprinted = _core.from_cells(grids, self.name)
        return numbers, _core.faults(numbers, self.name) | misprinted


NAMED: dict[str, Variant] = {facts["name"]: Variant(facts) for facts in _core.variants()}
USUAL = NAMED["75"]
_OTHER_NAMES = dict.fromkeys(("tambola", "housie", "tombola"), "90")
_FREE = r"(?: (?:with )?(?:a )?(free)(?: centre| center| space)?)?"
_NUMBER = r"(\d{1,9})"
_POOLED = rf"{_NUMBER} ?(?:[x\xd7]|by) ?{_NUMBER}{_FREE}(?: ?of ?{_NUMBER}(?: balls)?)?{_FREE}"
_made = dict(NAMED)


class Pooled(NamedTuple):
    """What a name such as "4x4 of 30" says. "4x4" leaves the balls open."""

    rows: int
    columns: int
    balls: int | None
    has_free: bool

    @classmethod
    def named(cls, name: str) -> "Pooled | None":
        if not (found := re.fullmatch(_POOLED, " ".join(re.findall(r"[^\s_,-]+", name.lower())))):
            return None
        rows, columns, free, balls, late_free = found.groups()
        return cls(int(rows), int(columns), int(balls) if balls else None, bool(free or late_free))

    def of(self, balls: int) -> Variant:
        facts = _core.pooled(self.rows, self.columns, balls, self.has_free)
        return _made.setdefault(facts["name"], Variant(facts))


def variant_of(name: object) -> Variant:
    """The variant of a name or an integer. None, for "not given", is 75-ball."""
    if name is None:
        return USUAL
    if isinstance(name, str) and name in _made:
        return _made[name]
    if not isinstance(name, str):
        try:
            name = str(checks.bounded(name, "variant", 0, 10**9))
        except TypeError:
            raise checks.wrong_type("variant", "a name or an integer", name) from None
    if pooled := Pooled.named(name):
        if pooled.balls is None:
            example = f"{pooled.rows}x{pooled.columns} of 50{' free' if pooled.has_free else ''}"
            raise BingoError(f"the variant {name[:40]!r} needs its balls, as in {example!r}")
        return pooled.of(pooled.balls)
    key = "-".join(re.findall(r"[^\s_-]+", name.lower().replace("ball", " ")))
    if found := NAMED.get(_OTHER_NAMES.get(key, key)):
        return found
    known = f"{', '.join(NAMED)}, or a grid and its balls such as '4x4 of 30'"
    raise BingoError(f"no variant is named {name[:40]!r}; try {known}")


@lru_cache(maxsize=64)  # A file names it in every row.
def variant_in_file(name: str) -> Variant | None:
    """The variant that a cell or key names. In another's file, it may be about anything."""
    pooled, plain = Pooled.named(name), name.strip().removesuffix(".0").removesuffix("-ball")
    with suppress(BingoError):
        return pooled.of(pooled.balls) if pooled and pooled.balls else NAMED.get(plain)
    return None


def agreed(name: object, known: Variant | None, what: str) -> Variant:
    """The variant that `what` is known to have, which a `variant=` must then name too."""
    if known is None:
        return variant_of(name)
    asked = known if name is None else variant_of(name)
    try:
        known.check_same(what, asked, "the variant that was asked for")
    except BingoError as error:
        raise reworded(error, option="variant", advice=f"leave out {spelt('variant')}") from None
    return known
