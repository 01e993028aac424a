"""The cards that an id names, or a text such as "1-720, 801"."""

import re
from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np

from .._base.checks import NDArray
from .._base.text import COMMAS, listed
from .._base.thousands import thousands_in
from .._errors import BingoError
from .keys import digits_of

_MOST_DIGITS = 30
_RANGE = re.compile(r"(\d{1,30})\s*(?:[-\u2013]|to)\s*(\d{1,30})")
_SEPARATORS = re.compile(f"[{COMMAS}\n]")


class Ids(ABC):
    """Finds ids as they stand, or else by their number, so that 7 finds "0007"."""

    _ids: Sequence[str] | range

    @abstractmethod
    def _exactly(self, name: str) -> Sequence[int]:
        """The places of this very id."""

    @abstractmethod
    def _spelling(self, digits: str) -> Sequence[int]:
        """The places of the ids whose `digits_of` are these."""

    @abstractmethod
    def _between(self, first: int, last: int) -> NDArray[np.int64]:
        """The places of the ids that are numbers from `first` to `last`, in any order."""

    def place_of(self, name: str) -> int:
        """That of the one card which an id names."""
        places = self._exactly(name)
        if not places and (digits := digits_of(name)) is not None:
            places = self._spelling(digits)
        if not places:
            raise self._unknown(name)
        if len(places) > 1:
            found = listed([f"{self._ids[at]!r} (card {at + 1})" for at in places])
            raise BingoError(f"the id {name!r} is ambiguous: it fits {found}")
        return places[0]

    def chosen(self, wanted: str | Sequence[str]) -> NDArray[np.bool_]:
        """For each card, whether it is named: in a text, or in a list of single ids."""
        is_chosen, singles = np.zeros(len(self._ids), bool), list[int]()
        if isinstance(wanted, str) and not self._exactly(wanted):
            self._check_no_thousands(wanted)
            parts = filter(None, map(str.strip, _SEPARATORS.split(wanted)))
            for part in dict.fromkeys(parts):
                if _RANGE.fullmatch(part) and not self._exactly(part):
                    is_chosen[self._range(part)] = True
                else:
                    singles += self._one(part)
        else:
            for name in [wanted] if isinstance(wanted, str) else wanted:
                singles += self._one(name)
        is_chosen[singles] = True
        if not is_chosen.any():
            raise BingoError('no ids are given; write them such as "1-720, 801"')
        return is_chosen

    def _one(self, name: str) -> Sequence[int]:
        places = self._exactly(name)
        if not places and _is_number(name):
            places = self._between(int(name), int(name)).tolist()
        if not places:
            raise self._unknown(name[:40])
        return places

    def _unknown(self, name: str) -> BingoError:
        return BingoError(f"no card has the id {name!r}; the ids are {listed(self._ids, 3)}")

    def _range(self, part: str) -> NDArray[np.int64]:
        """Both ends must be ids, so that a slip of the finger is noticed."""
        first, last = re.findall(r"\d+", part)
        if int(first) > int(last):
            raise BingoError(f"the range {part!r} runs backwards")
        for end in (first, last):
            self._one(end)
        return self._between(int(first), int(last))

    def _check_no_thousands(self, text: str) -> None:
        for written, number in thousands_in(text, ","):
            if len(self._between(number, number)):
                advice = f"write {number} for one, or put a space after the comma"
                raise BingoError(f"is {written} one id or two? {advice.capitalize()}")


class _Counted(Ids):
    """Ids that a range stands for. They need no table."""

    _ids: range

    def __init__(self, ids: range) -> None:
        self._ids = ids

    def _exactly(self, name: str) -> Sequence[int]:
        if name.isdecimal() and len(name) <= _MOST_DIGITS:
            number = int(name)
            if number in self._ids and str(number) == name:
                return [self._ids.index(number)]
        return []

    def _spelling(self, digits: str) -> Sequence[int]:
        return self._exactly(digits or "0")

    def _between(self, first: int, last: int) -> NDArray[np.int64]:
        rises = self._ids.step > 0
        numbers = self._ids if rises else self._ids[::-1]
        ranks = np.arange(bisect_left(numbers, first), bisect_right(numbers, last), dtype=np.int64)
        return ranks if rises else len(numbers) - 1 - ranks


class _Written(Ids):
    """Ids of any text. Each table is made when it is first needed."""

    _ids: Sequence[str]

    def __init__(self, ids: Sequence[str]) -> None:
        self._ids = ids

    @cached_property
    def _by_text(self) -> "_Places":
        return _Places(self._ids)

    @cached_property
    def _by_digits(self) -> "_Places":
        return _Places([*map(digits_of, self._ids)])

    @cached_property
    def _by_number(self) -> tuple[list[int], NDArray[np.int64]]:
        """The numbers in rising order, and their places. Other ids count as -1."""
        numbers = [int(name) if _is_number(name) else -1 for name in self._ids]
        places = sorted(range(len(numbers)), key=numbers.__getitem__)
        return sorted(numbers), np.array(places, np.int64)

    def _exactly(self, name: str) -> Sequence[int]:
        return self._by_text.of(name)

    def _spelling(self, digits: str) -> Sequence[int]:
        return self._by_digits.of(digits)

    def _between(self, first: int, last: int) -> NDArray[np.int64]:
        numbers, places = self._by_number
        return places[bisect_left(numbers, first) : bisect_right(numbers, last)]


class _Places:
    """Where each key is in a list. Few keys repeat, so only those have a list of their own."""

    def __init__(self, keys: Sequence[Hashable]) -> None:
        self._last = dict(zip(keys, range(len(keys)), strict=True))
        self._earlier: dict[Hashable, list[int]] = {}
        for place, key in enumerate(keys if len(self._last) < len(keys) else ()):
            if place != self._last[key]:
                self._earlier.setdefault(key, []).append(place)

    def of(self, key: str) -> list[int]:
        last = self._last.get(key)
        return [] if last is None else [*self._earlier.get(key, ()), last]


def finder_of(ids: Sequence[str] | range) -> Ids:
    return _Counted(ids) if isinstance(ids, range) else _Written(ids)


def _is_number(name: str) -> bool:
    return name.strip().isdecimal() and len(name) <= _MOST_DIGITS
