"""The errors and warnings of the package. Stored pickles of `BingoError` name this module."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import islice
from typing import Any, NamedTuple

_LISTED = 20


class Place(NamedTuple):
    """Where a fault is. What does not apply is None, and everything is counted from 1."""

    file: str | None = None
    line: int | None = None
    unit: str = "line"
    """What `line` counts, such as the rows of a sheet or the items of a list."""
    sheet: str | None = None
    draw: int | None = None
    pack: int | None = None
    game: int | None = None
    name: str | None = None
    """That of the pack or the game."""
    stage: int | None = None
    key: str | None = None
    """As a programme's file has it. An inner one follows a point: "jackpot.within"."""
    card: str | None = None
    """Its id."""
    noun: str = "card"

    def __str__(self) -> str:
        name = "" if self.name is None else f" ({self.name[:40]!r})"
        in_a_file = [
            self.file,
            self.sheet and f"sheet {self.sheet!r}",
            self.line is not None and f"{self.unit} {self.line}",
        ]
        in_the_data = [
            self.draw and f"draw {self.draw} (row {self.draw - 1}, counted from 0)",
            self.pack and f"pack {self.pack}{name}",
            self.game and f"game {self.game}{name}",
            self.stage and f"stage {self.stage}",
            self.key,
            self.card is not None and f"{self.noun} {self.card}",
        ]
        both = (", ".join(str(it) for it in parts if it) for parts in (in_a_file, in_the_data))
        return ": ".join(filter(None, both))

    def within(self, outer: Place) -> Place:
        """With what only the place around it knows."""
        pairs = zip(self._fields, self, Place(), strict=True)
        known: dict[str, Any] = {field: part for field, part, unknown in pairs if part != unknown}
        if outer.key and self.key:
            known["key"] = f"{outer.key}.{self.key}"
        return outer._replace(**known)

    def error(self, cause: str, *, option: str | None = None, advice: str = "") -> BingoError:
        return BingoError(cause, place=self, option=option, advice=advice or None)

    def said(self, cause: str) -> str:
        """The place and then the cause, which for a card is worded to follow its name."""
        if self.card is not None:
            return f"{self} {cause}"
        return f"{where}: {cause}" if (where := str(self)) else cause


class BingoError(ValueError):
    """A bad value or file. Its message is made of its parts, which are there for programs to read.

    Attributes:
        place: the file and line, the card, or the game, stage and key; or None.
        cause: what is wrong there.
        option: the name of the argument that would settle it, or None.
        advice: how to say so in a call, a command or a file, or None.
        problems: one text for each thing that is wrong.
    """

    def __init__(
        self,
        message: str,
        problems: Iterable[str] = (),
        *,
        place: Place | None = None,
        option: str | None = None,
        advice: str | None = None,
    ) -> None:
        self.cause, self.place, self.option, self.advice = message, place, option, advice
        super().__init__(self._message())
        self.problems = list(problems) or [str(self)]

    def _message(self) -> str:
        place, advice = self.place or Place(), self.advice
        if not advice and self.option and self.option != place.key:
            advice = f"say with {spelt(self.option)}"
        text = place.said(self.cause)
        if advice and text.endswith("?"):
            return f"{text} {advice[0].upper()}{advice[1:]}"
        return f"{text}; {advice}" if advice else text


def reworded(error: BingoError, **parts: Any) -> BingoError:
    """A copy with other parts, and the message that they make."""
    other = copy(error)
    vars(other).update(parts)
    other.args = (other._message(),)
    other.problems = [str(other)] if other.problems == [str(error)] else other.problems
    return other


class ListInDoubt(BingoError):
    """A list of words whose header or columns only its owner knows."""

    rows: Sequence[list[str]] = ()
    """Its first rows."""


class PartsInDoubt(BingoError):
    """A list of words whose lines may have columns."""

    separators: Sequence[str] = ()
    """What may part them."""


def spelt(option: str) -> str:
    """As Python and the command take it: "encoding= (--encoding)"."""
    flag = "calls-column" if option == "column" else option.replace("_", "-")
    return f"{option}= (--{flag})"


def warn(message: str) -> None:
    """Warn at the line that called into the package."""
    frame, level, package = sys._getframe(), 1, os.path.dirname(__file__) + os.sep
    while frame.f_back and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def bad_cards(faults: Sequence[tuple[Place, str]]) -> BingoError:
    """One error for all the bad cards, from each one's place and cause."""
    if len(faults) == 1:
        return faults[0][0].error(faults[0][1])
    return all_of(f"{len(faults):,} cards are invalid", faults)


def all_of(heading: str, faults: Sequence[tuple[Place, str]]) -> BingoError:
    """One error for several faults. It lists the first causes, and says each of them once."""
    places: dict[str, list[Place]] = {}
    for place, cause in faults:
        places.setdefault(cause, []).append(place)
    lines, shown = [f"{heading}:"], 0
    for cause, (first, *others) in islice(places.items(), _LISTED):
        names = [str(place.card or place.line) for place in others[:_LISTED]]
        more = f" and {len(others) - _LISTED:,} more" if len(others) > _LISTED else ""
        noun = (first.noun if first.card else first.unit) + ("s" if len(others) > 1 else "")
        same = f"; the same for {noun} {', '.join(names)}{more}" if others else ""
        lines.append(first.said(cause) + same)
        shown += 1 + len(others)
    if shown < len(faults):
        lines.append(f"and {len(faults) - shown:,} more")
    file = Place(faults[0][0].file) if faults[0][0].file else None
    problems = [place.said(cause) for place, cause in faults]
    return BingoError("\n  ".join(lines), problems, place=file)


@contextmanager
def placed(outer: Place, *, types_too: bool = False) -> Iterator[None]:
    """Say where a bad value is. In a file, a value of the wrong type is a bad value too."""
    try:
        yield
    except BingoError as error:
        raise _within(error, outer) from None
    except TypeError as error:
        fault = _within(getattr(error, "as_bad_value", None) or BingoError(str(error)), outer)
        if types_too:
            raise fault from None
        wrong_type = TypeError(str(fault))
        vars(wrong_type).update(as_bad_value=fault)  # A file may yet be found to lie around it.
        raise wrong_type from None


def _within(error: BingoError, outer: Place) -> BingoError:
    place = (error.place or Place()).within(outer)
    return reworded(error, place=None if place == Place() else place)


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into advice."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f"{purpose} needs the extra bingo_fast[{extra}] ({error}). "
            f'In the folder of the bingo_fast source, run: pip install ".[{extra}]"'
        ) from error
