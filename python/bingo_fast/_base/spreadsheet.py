"""How an id or a word stays text in a spreadsheet: behind an apostrophe."""

import re

SPREADSHEET = re.compile(r'([0-9]+)[.,]00?|="([^"]*)"')
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_VALUE = re.compile(
    r"(?![1-9]\d{0,10}$|0$)(?=.*\d)[\d ./:%$€£()-]+(e[+-]?\d+|[ap]m)?|true|false"
    rf"|\d+[ /-]?{_MONTH}([ /-]?\d+)?|{_MONTH}[ /-]?\d+",
    re.IGNORECASE,
)


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    is_changed = not bare or bare != bare.strip() or SPREADSHEET.fullmatch(bare)
    return bool(is_changed) or bare[0] in "=+-@\ufeff"


def is_value(text: str) -> bool:
    """Whether a spreadsheet would make a number or date of it, and show it otherwise: 007, 1-2."""
    return bool(_VALUE.fullmatch(text.lstrip("'")))


def guarded(card_id: str) -> str:
    """The id behind an apostrophe, if it would otherwise run as a formula or read back changed."""
    return "'" + card_id if _needs_guard(card_id) else card_id


def csv_cell(card_id: str) -> str:
    """In our files a bare `'007` is that very id, so the apostrophe that guards `007` is quoted."""
    if (text := guarded(card_id)) == card_id and is_value(card_id):
        return f'"\'{card_id}"'
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text


def unguarded(cell: str, *, values_too: bool = True) -> str:
    is_guarded = cell.startswith("'") and (_needs_guard(cell) or (values_too and is_value(cell)))
    return cell[1:] if is_guarded else cell
