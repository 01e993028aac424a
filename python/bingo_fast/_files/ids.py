"""Card ids: which field holds them, and how they stay text in a spreadsheet."""

import re
from functools import lru_cache

_SPREADSHEET = re.compile(r'([0-9]+)[.,]00?|="([^"]*)"')
# The names of a field of ids, best first.
_NAMES = [
    re.compile(names, re.IGNORECASE)
    for names in (
        r"^(card|ticket)?[\W_]*id$|serial",
        r"([ck]ar[dt]|ticket|face)\w{0,3}[\W_]*(no|nr|num|number|code)?\W*$",
        r"^(no|nr|n[º°]|num|number|code|uuid|#)\W*$",
        r"(\b|_)id\b",
    )
]


@lru_cache(maxsize=256)
def rank_as_id(name: str) -> int | None:
    """How surely a column or key of this name holds ids: 0 is the surest."""
    return next((at for at, names in enumerate(_NAMES) if names.search(name.strip()[:50])), None)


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
