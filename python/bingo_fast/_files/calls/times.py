"""The times of calls, which must run forward."""

import re
from itertools import pairwise

from ..rows import Sheet, quoted

DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}"
TIME = (
    rf"(?:(?P<date>{DATE})[ T])?(?P<hour>\d\d?):(?P<minute>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d(?:\.\d+)?)(?:Z|[+-]\d\d:?\d\d)?)?(?: ?(?P<half>[AP]M))?(?!\d)"
)

_TIME = re.compile(TIME, re.IGNORECASE)
_SINCE_1970 = re.compile(r"\d{10,13}(\.\d+)?")
_LONGEST_PAUSE = 3  # In hours, as is the next.
_ALMOST_A_TURN = 11.5  # 1:00 and then 12:59 is a minute back, not twelve hours on.


def is_time(text: str) -> bool:
    return bool(_TIME.fullmatch(text) or _SINCE_1970.fullmatch(text))


def check_times(sheet: Sheet, times: list[tuple[int, str]]) -> None:
    """Each comes with its line."""
    for (_, before), (line, time) in pairwise(times):
        if not _follows(time, before):
            cause = f"the times run backwards, from {quoted(before)} to {quoted(time)}"
            raise sheet.at(line).error(f"{cause}; put the calls in order, the first one first")


def _follows(time: str, before: str) -> bool:
    """A clock may pass noon or midnight unsaid: 12:59 and then 1:00, or 23:59 and then 0:00."""
    clock, clock_before = _TIME.fullmatch(time), _TIME.fullmatch(before)
    if not (clock and clock_before):
        return not (clock or clock_before) and float(before) <= float(time)
    days = [re.findall(r"\d+", it["date"] or "") for it in (clock_before, clock)]
    if all(day and len(day[0]) == 4 for day in days) and days[0] != days[1]:  # The year is first.
        return [*map(int, days[0])] < [*map(int, days[1])]
    step = _hours(clock) - _hours(clock_before)
    return 0 <= step < _ALMOST_A_TURN or step % 12 <= _LONGEST_PAUSE


def _hours(clock: re.Match[str]) -> float:
    hour = int(clock["hour"])
    if half := clock["half"]:
        hour = hour % 12 + (12 if half.upper() == "PM" else 0)
    return hour + int(clock["minute"]) / 60 + float(clock["second"] or 0) / 3600
