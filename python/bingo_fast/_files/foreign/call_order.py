"""What shows the order of the calls: a count, or times. Each is checked before it is believed."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from .cells import Sheet

_LONGEST_PAUSE = 3  # In hours, as are the next two.
_LEAST_TURN = 10  # A clock that passes noon or midnight seems to go back at least so far.
_ALMOST_A_TURN = 11.5  # 1:00 and then 12:59 is a minute back, not twelve hours on.
_CLOCK = re.compile(r"(?<![\d:])(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?")
_DATE = re.compile(r"\b(\d\d?[/-]\d\d?[/-]\d\d+|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?\.\d\d?\.\d{4})")
_DAY = re.compile(r"\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)|^(\d{1,20}(?:\.\d+)?)$")
Time = tuple[int, list[float], float]  # Its line, its date and its hour.


class Call(NamedTuple):
    """A number in a log, which may yet turn out to count the calls."""

    line: int
    letter: str
    number: int
    mark: str = ""
    """How it is set apart, as in a numbered list."""


def values(calls: Iterable[Call]) -> list[int]:
    return [call.number for call in calls]


def is_whole_game(balls: list[int]) -> bool:
    """Whether these are all the balls from 1 up, in any order."""
    return sorted(balls) == [*range(1, len(balls) + 1)]


def is_counter(calls: Sequence[Call]) -> bool:
    """Whether these count the calls, in any order and perhaps with a slip."""
    numbers, count = values(calls), len(calls)
    steps = [b - a for a, b in pairwise(numbers)]
    if not calls or any(call.letter for call in calls):
        return False
    gaps = 1 + count // 8 if count > 2 else 0
    if min(numbers) <= 1 and max(numbers) <= count + gaps:
        return len(set(numbers)) >= count - count // 4
    is_steady = count > 2 and 2 * max(steps.count(1), steps.count(-1)) >= count
    return is_steady or (count > 3 and numbers[0] <= 1 and all(0 < step < 5 for step in steps))


def in_order(sheet: Sheet, counters: list[Call], calls: list[Call]) -> list[Call]:
    """The calls by their count. A gap in it means that one is missing."""
    pairs = sorted(zip(counters, calls, strict=True), key=lambda pair: pair[0].number)
    for count, (counter, _) in enumerate(pairs, min(pairs[0][0].number, 1)):
        if counter.number != count:
            raise sheet.error(counter.line, f"call {count} should come here, not {counter.number}")
    return [call for _, call in pairs]


def check_times(sheet: Sheet, texts: list[tuple[int, str]], what: str | None = None) -> None:
    """They must run forward, and on one day unless they pass midnight. A column has a `what`."""
    times, others = [], []
    dates: dict[str, int] = {}
    for line, text in texts:
        if date := _DATE.search(text):
            dates.setdefault(date[0], line)
        matches = _DAY.search(text), _CLOCK.search(text)
        day, clock = ([*map(float, found.groups("0"))] if found else [] for found in matches)
        if day or clock:
            times.append((line, day, sum(part / 60**at for at, part in enumerate(clock))))
        elif what and (numbers := re.findall(r"\d{1,20}", text)):
            sign = -1 if "ago" in text else 1
            others.append((line, [sign * int(number) for number in numbers]))
    falls = [later[0] for earlier, later in pairwise(times) if _falls(earlier, later)]
    if back := _mostly_back(others) or falls:
        raise sheet.error(back[0], f"the {what or 'times'} run backwards; put the first call first")
    nears_midnight = any(hour and not 1 <= hour % 12 < 11 for *_, hour in times)
    if len(dates) > 1 and not nears_midnight:
        raise sheet.error([*dates.values()][1], "the date changes; keep one game in a log")


def _falls(earlier: Time, later: Time) -> bool:
    """A clock may pass noon or midnight unsaid: 12:59 then 1:00, or 23:59 then 0:00."""
    (_, day_before, before), (_, day, hour) = earlier, later
    if day and day_before and day != day_before:
        return day < day_before
    pause = (hour - before) % 12
    has_turned = before - hour >= _LEAST_TURN and pause <= _LONGEST_PAUSE
    return pause > _ALMOST_A_TURN or (hour < before and not has_turned)


def _mostly_back(times: list[tuple[int, list[int]]]) -> list[int]:
    """Where times in a form that we do not know fall, if they do so more often than they rise."""
    back = [line for (_, before), (line, time) in pairwise(times) if time < before]
    forward = sum(before < time for (_, before), (_, time) in pairwise(times))
    return back if len(back) > forward else []
