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
KEEP = "Keep one game in a log, with only the calls that stand, first to last"


def doubt(place: str, text: str, why: str) -> BingoError:
    """The one error for whatever tells against the calls. It quotes the text that does."""
    return BingoError(f"{place}: {text[:40]!r} {why}. {KEEP}")


def check_order(place: str, text: str, signs: re.Pattern[str] = _OTHER_ORDER) -> None:
    if signs.search(text):
        raise doubt(place, text, "says that these may not be the calls in order")


def check_not_void(place: str, title: str, cell: str) -> None:
    """A word, a clue or a winner's id may be any text, even "void"."""
    name, cell = tokens.plain(title), cell.strip()
    is_free = re.fullmatch("(word|answer|clue|question|winner)s?", name)
    if not is_free and cell.casefold() not in NO and (_VOID.search(cell) or _VOID.match(name)):
        raise doubt(place, cell, f"under {title[:40]!r} takes this call back")


def check_rows(sheet: Sheet, rows: Sequence[Row], calls: Sequence[Call], balls: int) -> None:
    """Comments, titles and crossed-out cells, in a log of any layout."""
    lines = {call.line for call in calls}
    for line, cells in rows if calls else ():
        place, text = sheet.at(line), " ".join(cells).strip()
        is_struck = line in lines and any(hasattr(cell, "is_struck") for cell in cells)
        if is_struck or (line not in lines and re.match(r"(?i)#\s.*\b(void|cancel)", text)):
            raise doubt(place, text, "takes a call back")
        if line not in lines and calls[0].line <= calls[-1].line:  # Else a count has turned them.
            check_order(place, text, BACKWARDS)
        is_count = line not in lines and re.search(r"(?i)called|drawn", text)
        if is_count and len(calls) == balls and loose_numbers(text.replace(str(balls), "")):
            raise doubt(place, text, f"stands with all {balls} balls")


def check_key(name: str, key: str, value: Any, calls: Sequence[str], balls: int) -> None:
    """Another key may count the calls, give the last or a void one, or point into a deck."""
    word, count = tokens.plain(key), len(calls)
    texts = [text_of(item) for item in (value.values() if isinstance(value, dict) else [value])]
    right = said = {str(found[1]) for text in texts if (found := tokens.lettered_number(text))}
    if fact := re.fullmatch(_FACTS, word):
        right = {str(count) if fact[1] else calls[-1]}
    elif count == balls and _POINTER.search(word):
        right = {"0"} if "remain" in word else {str(count)}
        right |= {calls[-1]} if re.search("last|latest|current|ball$", word) else set()
        right |= {str(count - 1)} if re.search("index|pos|pointer|cursor|current", word) else set()
    if said and not right & said:
        raise doubt(name, key, f"is {min(said)}, which these {count} calls do not bear out")
    if isinstance(value, list) and _VOID.match(word) and {*map(text_of, value)} & {*calls}:
        raise doubt(name, key, "takes a call back")
    if value is True or (isinstance(value, str) and not said):
        check_order(f"{name}, key {key[:40]!r}", key if value is True else value)
