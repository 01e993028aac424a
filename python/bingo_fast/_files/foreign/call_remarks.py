"""What a log says beside its calls. Whatever tells against them, or their order, is an error."""

import re
from collections.abc import Sequence
from typing import Any

from ..._errors import BingoError
from ..decode import text_of
from . import tokens
from .call_lines import loose_numbers
from .call_order import Call
from .cells import Row, Sheet

NO = {"", "0", "no", "n", "false", "-"}
NOT_CALLED = re.compile(
    r"(?i)remain|left(\W*$| in)|un(called|drawn)|not.?(yet.?)?(called|drawn)|avail"
)
BACKWARDS = re.compile(
    r"(?i)(newest|latest|recent|last)[ _-]?(call|ball)?s?[ _-]?first|revers(ed|e order)|in reverse"
)
_OTHER_ORDER = re.compile(
    rf"{NOT_CALLED.pattern}|newest|recent|latest.*(first|call|ball)|revers|\bdesc(ending)?\b"
    r"|sorted|last \d|last.*first"
)
_VOID = re.compile(
    r"(?i)(\b|_|^is)(void|cancel|undo|mistake|error|wrong|delete|miscall|invalid|ignore|skip|oops"
    r"|disregard|duplicate|put back|not (a |be )?(call|count|drawn)|winning (card|ticket)\W*$)"
)
_FACTS = r"((call|ball)?s?count|(num|total)?calls)|(last|current)(ball|call|number)?"
_POINTER = re.compile(r"call|draw|ball|current|next|index|pos|pointer|cursor|turn|step|remain")
_KEEP = "keep only the calls that stand, first to last"


def check_order(place: str, text: str, signs: re.Pattern[str] = _OTHER_ORDER) -> None:
    """A title or key may say that the calls are in some other order."""
    if signs.search(text):
        cause = f"after {text[:40]!r}, these may not be the calls in order"
        raise BingoError(f"{place}: {cause}; {_KEEP}, and remove that text")


def check_not_void(place: str, title: str, cell: str) -> None:
    """A cell beside a call, under its title."""
    if cell.casefold() not in NO and (_VOID.search(cell) or _VOID.match(tokens.plain(title))):
        raise BingoError(
            f"{place}: this call is marked {cell[:40]!r} under {title[:40]!r}; {_KEEP}"
        )


def check_rows(sheet: Sheet, rows: Sequence[Row], calls: Sequence[Call], balls: int) -> None:
    """Comments and titles, in a log of any layout."""
    lines = {call.line for call in calls}
    for line, cells in rows:
        text = " ".join(cells).strip()
        is_struck = line in lines and any(hasattr(cell, "is_struck") for cell in cells)
        if is_struck or (line not in lines and re.match(r"(?i)#\s.*\b(void|cancel)", text)):
            raise sheet.error(line, f"{text[:40]!r} seems to take a call back; {_KEEP}")
        if line not in lines and calls[0].line <= calls[-1].line:  # Else a count has turned them.
            check_order(sheet.at(line), text, BACKWARDS)
        is_count = re.search(r"(?i)called|drawn", text) and line not in lines
        if is_count and len(calls) == balls and loose_numbers(text.replace(str(balls), "")):
            raise sheet.error(line, f"{text[:40]!r} stands with all {balls} balls; {_KEEP}")


def check_key(name: str, key: str, value: Any, calls: Sequence[str], balls: int) -> None:
    """Another key may count the calls, give the last or a void one, or point into a deck."""
    place, word = f"{name}, key {key[:40]!r}", tokens.plain(key)
    texts = [text_of(item) for item in (value.values() if isinstance(value, dict) else [value])]
    said = {str(found[1]) for text in texts if (found := tokens.lettered_number(text))}
    count, right = len(calls), said
    if fact := re.fullmatch(_FACTS, word):
        right = {str(count) if fact[1] else calls[-1]}
    elif count == balls and _POINTER.search(word):
        right = {"0"} if "remain" in word else {str(count), str(count - 1), calls[-1]}
    if said and not right & said:
        cause = (
            f"it is {min(said)}, but the list has {count} calls and ends with {calls[-1][:40]!r}"
        )
        raise BingoError(f"{place}: {cause}; {_KEEP}, and mend or remove that key")
    if isinstance(value, list) and _VOID.match(word) and {*map(text_of, value)} & {*calls}:
        raise BingoError(f"{place}: this takes a call back; {_KEEP}")
    if value is True or (isinstance(value, str) and not said):
        check_order(place, key if value is True else value)
