"""What shows the order of the calls: a count, or times. Each is checked before it is believed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from ..._errors import warn
from .cells import Sheet

NOT_CALLED = re.compile(
    r"(?i)remain|left(\W*$| in)|un(called|drawn)|not.?(yet.?)?(called|drawn)|avail"
)
_OTHER_ORDER = re.compile(
    r"(?i)newest|recent|latest.*(first|call|ball)|revers|\bdesc(ending)?\b|sorted"
    r"|last \d|last.*first"
)
_CLOCK = re.compile(r"(?<![\d:])(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?")
_DATE = re.compile(r"\b(\d\d?[/-]\d\d?[/-]\d\d+|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?\.\d\d?\.\d{4})")
_DAY = re.compile(r"\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)|^(\d{1,20}(?:\.\d+)?)$")


class Call(NamedTuple):
    """A number in a log, which may yet turn out to count the calls."""

    line: int
    letter: str
    number: int
    mark: str = ""
    """How it is set apart, as in a numbered list."""


def values(calls: Iterable[Call]) -> list[int]:
    return [call.number for call in calls]


def is_counter(calls: Sequence[Call]) -> bool:
    """Whether these count the calls, in any order and perhaps with a slip."""
    numbers, count = values(calls), len(calls)
    steps = [b - a for a, b in pairwise(numbers)]
    if not calls or any(call.letter for call in calls):
        return False
    if min(numbers) <= 1 and max(numbers) <= count + (count > 2) * (1 + count // 8):
        return len(set(numbers)) >= count - count // 4
    is_steady = count > 2 and 2 * max(steps.count(1), steps.count(-1)) >= count
    return is_steady or (count > 3 and numbers[0] <= 1 and all(0 < step < 5 for step in steps))


def in_order(sheet: Sheet, counters: Sequence[Call], calls: Sequence[Call]) -> list[Call]:
    """The calls by their count. A gap in it means that one is missing."""
    pairs = sorted(zip(counters, calls, strict=True), key=lambda pair: pair[0].number)
    for count, (counter, _) in enumerate(pairs, int(pairs[0][0].number != 0)):
        if counter.number != count:
            raise sheet.error(counter.line, f"call {count} should come here, not {counter.number}")
    return [call for _, call in pairs]


def check_order(place: str, text: str) -> None:
    """Where nothing counts the calls, a title may say that they are in some other order."""
    if _OTHER_ORDER.search(text) or NOT_CALLED.search(text):
        warn(f"{place}: after {text[:40]!r}, these may not be the calls in order")


def check_times(
    sheet: Sheet, texts: Iterable[tuple[int, str]], what: str = "times", *, is_column: bool = True
) -> None:
    """The times must run forward, and on one day unless they pass midnight."""
    times, others = [], []
    dates: dict[str, int] = {}
    for line, text in texts:
        if date := _DATE.search(text):
            dates.setdefault(date[0], line)
        matches = _DAY.search(text), _CLOCK.search(text)
        day, clock = ([*map(float, found.groups("0"))] if found else [] for found in matches)
        if day or clock:
            times.append((line, day, sum(part / 60**at for at, part in enumerate(clock))))
        elif is_column and (numbers := re.findall(r"\d{1,20}", text)):
            sign = -1 if "ago" in text else 1
            others.append((line, [sign * int(number) for number in numbers]))
    for line in chain(_mostly_back(others), _back(times)):
        raise sheet.error(line, f"the {what} run backwards; put the first call first")
    if len(dates) > 1 and not any(hour and not 1 <= hour % 12 < 11 for *_, hour in times):
        warn(f"{sheet.at([*dates.values()][1])}: the date changes; is this another game?")


def _back(times: list[tuple[int, list[float], float]]) -> Iterator[int]:
    """The lines on which a date or number falls. A clock may pass noon or midnight unsaid."""
    for (_, day_before, before), (line, day, hour) in pairwise(times):
        step, turn = hour - before, (hour - before) % 12
        is_back = turn > 11.5 or (step < 0 and (step > -10 or turn > 3))
        if day < day_before if day and day_before and day != day_before else is_back:
            yield line


def _mostly_back(times: list[tuple[int, list[int]]]) -> list[int]:
    """The same for times in a form that we do not know, if more of their steps fall than rise."""
    back = [line for (_, before), (line, time) in pairwise(times) if time < before]
    forward = sum(before < time for (_, before), (_, time) in pairwise(times))
    return back if len(back) > forward else []
