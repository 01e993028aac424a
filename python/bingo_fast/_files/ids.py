"""Card ids in delimited text, where a spreadsheet might take them for formulas or numbers."""

import re

_SPREADSHEET = re.compile(r'([0-9]+)[.,]0+|="([^"]*)"')


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    is_changed = not bare or bare != bare.strip() or _SPREADSHEET.fullmatch(bare)
    return bool(is_changed) or bare[0] in "=+-@\ufeff"


def guarded(card_id: str) -> str:
    """The id behind an apostrophe, if it would otherwise run as a formula or read back changed."""
    return "'" + card_id if _needs_guard(card_id) else card_id


def unguarded(cell: str) -> str | None:
    """The id in a cell, if it has one."""
    if cell.isalnum():
        return cell
    if cell.startswith("'") and _needs_guard(cell[1:]):
        return cell[1:]
    text = cell.strip().lstrip("\ufeff")
    found = _SPREADSHEET.fullmatch(text)
    return (found[1] or found[2] if found else text) or None
