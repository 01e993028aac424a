"""The cards that a text such as "1-720, 801" names."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from .._base.checks import NDArray
from .._base.text import COMMAS, listed
from .._base.thousands import thousands_in
from .._errors import BingoError

_RANGE = re.compile(r"(\d{1,30})\s*(?:[-\u2013]|to)\s*(\d{1,30})")
_SEPARATORS = re.compile(f"[{COMMAS}\n]")


class Ids:
    """Finds ids as they stand, or else by their number, so that 7 finds "0007"."""

    def __init__(self, ids: Sequence[str]) -> None:
        self._ids, self._places = ids, defaultdict[str, list[int]](list)
        for place, name in enumerate(ids):
            self._places[name].append(place)
        numbered = sorted((int(name), at) for at, name in enumerate(ids) if _is_number(name))
        self._numbers = [number for number, _ in numbered]
        self._by_number = np.array([at for _, at in numbered], np.int64)

    def chosen(self, wanted: str | Sequence[str]) -> NDArray[np.bool_]:
        """For each card, whether it is named: in a text, or in a list of single ids."""
        is_chosen = np.zeros(len(self._ids), bool)
        if isinstance(wanted, str) and wanted not in self._places:
            self._check_no_thousands(wanted)
            parts = filter(None, map(str.strip, _SEPARATORS.split(wanted)))
            for part in dict.fromkeys(parts):
                is_chosen[self._range(part) if self._is_range(part) else self._one(part)] = True
        else:
            for name in [wanted] if isinstance(wanted, str) else wanted:
                is_chosen[self._one(name)] = True
        if not is_chosen.any():
            raise BingoError('no ids are given; write them such as "1-720, 801"')
        return is_chosen

    def _is_range(self, part: str) -> bool:
        return part not in self._places and bool(_RANGE.fullmatch(part))

    def _one(self, name: str) -> Sequence[int] | NDArray[np.int64]:
        if name in self._places:
            return self._places[name]
        if _is_number(name) and len(found := self._between(int(name), int(name))):
            return found
        raise BingoError(f"no card has the id {name[:40]!r}; the ids are {listed(self._ids, 3)}")

    def _range(self, part: str) -> NDArray[np.int64]:
        """Both ends must be ids, so that a slip of the finger is noticed."""
        first, last = re.findall(r"\d+", part)
        if int(first) > int(last):
            raise BingoError(f"the range {part!r} runs backwards")
        for end in (first, last):
            self._one(end)
        return self._between(int(first), int(last))

    def _between(self, first: int, last: int) -> NDArray[np.int64]:
        numbers = self._numbers
        return self._by_number[bisect_left(numbers, first) : bisect_right(numbers, last)]

    def _check_no_thousands(self, text: str) -> None:
        for written, number in thousands_in(text, ","):
            if len(self._between(number, number)):
                advice = f"write {number} for one, or put a space after the comma"
                raise BingoError(f"is {written} one id or two? {advice.capitalize()}")


def _is_number(name: str) -> bool:
    return name.strip().isdecimal() and len(name) <= 30
