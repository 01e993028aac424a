"""What a log says beside its calls. Whatever tells against them, or their order, is an error."""

import re
from typing import Any

from ..._base.disk import SMALL_FILE, read_bytes
from ..._errors import BingoError, Place
from ..decode import leaves, text_of, workbook_sheets
from . import tokens
from .call_order import Call
from .cells import Row, Sheet

NO = {"", "0", "no", "n", "false", "-", "waiting", "pending"}
NOT_CALLED = re.compile(
    r"(?i)remain|left(\W*$| in)|un(called|drawn)|not.?(yet.?)?(called|drawn)|avail|upcoming"
)
_BACKWARDS = re.compile(
    r"(?i)(newest|latest|recent|last)[ _-]?(call|ball|word)?s?[ _-]?(first|(at|on) (the )?top)"
    r"|revers(ed|e order)|in reverse|(newest|latest|last)[ _-]to[ _-](oldest|first)"
)
_OTHER_ORDER = re.compile(
    rf"{NOT_CALLED.pattern}|newest|recent|latest.*(first|call|ball)|revers(?!e bingo)"
    r"|\bdesc(ending)?\b|sorted|last \d|last.*first"
)
# In French, German, Spanish and its neighbours, Dutch, Russian, Hindi and Chinese.
_VOID_ABROAD = (
    "ann?ul|erreur|ung\xfcltig|storn(?!oway)|fehler|errad|ongeldig|\u043e\u0442\u043c\u0435\u043d"
    "|\u0930\u0926\u094d\u0926|\u4f5c\u5e9f"
)
_VOID = re.compile(
    rf"(?i)(\b|_|^is)({_VOID_ABROAD}|void|cancel|undo|mistake|error|wrong|delete|miscall|invalid"
    r"|ignore|skip|oops|disregard|duplicate|put back|reject|withdraw|removed|typo|misread|retract"
    r"|false call|by accident|redo\b|scratch|struck|didn.?t count"
    r"|not? (a |be )?(call|count|drawn|valid)|winning (card|ticket)\W*$)"
)
_VOID_LINE = re.compile(
    r"(?i)^(?!.*\b(no|game \d+ (is|was)) (void|cancel))"
    rf".*\b({_VOID_ABROAD}|void|cancel|miscall|oops|wrong ball|in error|by mistake|undo\W*$"
    r"|(ignore|disregard) [BINGO-]*\d|[BINGO]?\d+ (is|was) wrong)"
)
_COUNT = re.compile(
    r"(?i)(?<!game )(?<!round )\b(\d\d?) +((ball|number|word)s? )?(\w+ )?(called|drawn|calls)"
    r"|(?:called|drawn|calls|count)(?: made| so far)?[\s:=(]+(\d\d?)\b(?![/.:-]\d)"
)
_FACTS = r"((call|ball)?s?count|(num|total)?calls)|(last|current)(ball|call|number)?"
_POINTER = re.compile(
    r"(?<!per)(call|draw|ball)(?!id)|current|next|index|pos|pointer|cursor|turn|step|remain"
    r"|played|revealed|upto|idx|^offset"
)
_ABOUT_THE_GAME = re.compile("state|status|progress|meta|metadata|game|settings")
_ANY_TEXT = re.compile("(word|answer|clue|question|winner)s?")
KEEP = "Keep one game in a log, with only the calls that stand, first to last"


def doubt(place: Place, text: str, why: str) -> BingoError:
    """The one error for whatever tells against the calls. It quotes the text that does."""
    return place.error(f"{text[:40]!r} {why}. {KEEP}")


class CallTakenBack(BingoError):
    """A log that voids one of its calls."""


def _taken_back(place: Place, text: str, why: str) -> BingoError:
    return CallTakenBack(doubt(place, text, why).cause, place=place)


def check_order(place: Place, text: str, signs: re.Pattern[str] = _OTHER_ORDER) -> None:
    if signs.search(text):
        raise doubt(place, text, "says that these may not be the calls in order")


def check_not_void(place: Place, title: str, cell: str, *, is_any_text: bool = False) -> None:
    """A word, a clue or a winner's id may be any text, even "void"."""
    name, cell = tokens.plain(title), cell.strip()
    if cell.casefold() in NO or _ANY_TEXT.fullmatch(name):
        return
    # In a column of any text, only a cell of one word is taken for a mark.
    may_be_mark = not is_any_text or len(cell.split()) == 1
    if _VOID.match(name) or (may_be_mark and _VOID.search(cell)):
        raise _taken_back(place, cell, f"under {title[:40]!r} takes this call back")


def _check_no_count(place: Place, text: str, balls: int) -> None:
    """Beside all the balls, a smaller count says that most are still to come."""
    found = _COUNT.search(re.sub(rf"\s*(/|(out )?of)\s*{balls}", "", text[:200]))
    if found and int(found[1] or found[6]) < balls:
        raise doubt(place, text, f"stands with all {balls} balls")


def open_log(name: str) -> tuple[bytes, dict[str, Any]]:
    """Its bytes and, if it is a workbook, its sheets. No comment on a cell may void a call."""
    data = read_bytes(name, SMALL_FILE)
    if tabs := workbook_sheets(data, name, SMALL_FILE):
        from ..xlsx import comments_in

        for cell, comment in comments_in(data, name):
            check_not_void(Place(name, key=f"cell {cell}"), "Comment", comment)
    return data, tabs


def check_rows(sheet: Sheet, rows: list[Row], calls: list[Call], balls: int) -> None:
    """Comments, titles and crossed-out cells, in a log of any layout."""
    lines = {call.line for call in calls}
    tab = [(0, [sheet.tab.title])] if sheet.tab else []
    for line, cells in [*tab, *rows] if calls else ():
        place, text = sheet.at(line) if line else sheet.place, " ".join(cells).strip()
        is_struck = line in lines and any(hasattr(cell, "is_struck") for cell in cells)
        is_remark = line not in lines and (text.startswith("#") or text == cells[0].strip())
        if is_struck or (is_remark and _VOID_LINE.search(text[:200])):
            raise _taken_back(place, text, "takes a call back")
        if line not in lines and calls[0].line <= calls[-1].line:  # Else a count has turned them.
            check_order(place, text, _BACKWARDS)
        if line not in lines and len(calls) == balls:
            _check_no_count(place, text, balls)
            if calls[0].line < line < calls[-1].line and not re.search(r"\d", text):
                check_order(place, text, NOT_CALLED)  # It parts those called from the rest.


def cell_of(key: str, value: Any) -> str:
    """A value in a call's record. Of a list or an object, only a void mark is shown."""
    if not isinstance(value, list | dict):
        return text_of(value)
    said = (f"{inner}: {text}" for inner, text in leaves(key, value) if text.casefold() not in NO)
    return next((found[0] for text in said if (found := _VOID_LINE.search(text[:200]))), "?")


def check_key(name: str, key: str, value: Any, calls: list[str], balls: int) -> None:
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
        why = f"is {min(said)}, which these {count} calls do not bear out"
        raise doubt(Place(name), key, f"{why}; remove the key if it means something else")
    if isinstance(value, dict) and _ABOUT_THE_GAME.fullmatch(word):
        for inner, item in value.items():
            check_key(name, inner, item, calls, balls)
    elif value is False and re.match("oldest|chronolog|ascending|inorder", word):
        raise doubt(Place(name), key, "is false, so these may not be the calls in order")
    elif not _ANY_TEXT.fullmatch(word):
        place = Place(name, key=f"key {key[:40]!r}")
        is_about_order = calls[0].isdigit() or re.search("order|sort", word)
        if value is True or (isinstance(value, str) and is_about_order):
            check_order(place, key if value is True else value)
        lists_words = isinstance(value, list) and not calls[0].isdigit()
        for inner, text in dict.fromkeys(leaves(key, value)):  # Each is read as a comment is.
            remark = "" if text.casefold() in NO else (inner if lists_words else f"{inner}: {text}")
            if _VOID_LINE.search(remark[:200]) or (_VOID.match(word) and text in calls):
                raise _taken_back(place, remark, "takes a call back")
            check_order(place, remark, _BACKWARDS)
            if count == balls and not text.isdigit():
                _check_no_count(place, remark, balls)
