"""The ids: the column named "id", or else the only other one that tells all the cards apart."""

import re
from itertools import islice

from ..._base.spreadsheet import SPREADSHEET, unguarded
from ..._base.text import listed
from ..cells import plain
from ..decode import check_readable
from ..rows import quoted
from .found import Found

TITLE = "the title"
"""The name of the titles over blocks, as a column."""

Ids = dict[int, str]
"""By the places of their cards."""

_ID = r"((?:\b[A-Z]{1,3}-?)?[0-9](?:[\w-]*\w)?)(?:\.0+)?"
_NAMED = re.compile(
    rf"(?i:\b(?:[ck]ar[dt](?!s)[^\W\d]{{0,3}}|ticket|slip|serial|id|no|nr)\W*)++{_ID}"
)
_NUMBERED = re.compile(rf"\D*?{_ID}(?: ?(?:of|/) ?[0-9]+)?\W*")
_DECIMAL = re.compile(r"[0-9]{1,15}[.,]0+|[0-9]\.[0-9]{10,}e\+0[0-9]")


def cards_named(title: str) -> list[str]:
    """The 7 and 8 of "Card 7 Card 8", or the 7 of "#7"."""
    bare = re.fullmatch(rf"\W*{_ID}\W*", title[:100])
    return [bare[1]] if bare else _NAMED.findall(title[:1000])


def names_a_card(title: str) -> bool:
    return len(cards_named(title)) == 1


def _id_in(title: str) -> str:
    """The 7 of "Game 1, card 7" or of "Red 7 of 20". Any other title is an id as it stands."""
    if len(named := cards_named(title)) == 1:
        return named[0]
    return found[1] if (found := _NUMBERED.fullmatch(title[:100])) else title


def ids_of_titles(titles: Ids) -> Ids:
    """Where their numbers tell too little, the whole titles."""
    short = {at: _id_in(title) for at, title in titles.items()}
    return short if len({*short.values()}) == len({*titles.values()}) else titles


def ids_in(found: Found, id_column: str | None) -> Ids:
    """Empty if the cards have none."""
    columns = {name: _texts(found, name, cells) for name, cells in found.labels.items()}
    columns = {name: texts for name, texts in columns.items() if texts}
    name = _chosen(found, columns, id_column) if id_column is not None else _found(found, columns)
    if name is None:
        return {}
    for at, cell in found.labels[name].items():
        if getattr(cell, "shown", "") is None:
            cause = f"we cannot tell how the id {quoted(cell)} is shown; format it as text"
            raise found.at(found.lines[at]).error(cause)
    for at, text in columns[name].items():
        if not text.isascii():
            check_readable(text, found.at(found.lines[at]))
    return columns[name]


def _chosen(found: Found, columns: dict[str, Ids], id_column: str) -> str:
    fits = [name for name in columns if plain(name) == plain(id_column)]
    if not fits:
        there = listed([*map(quoted, columns)]) or "nothing but their numbers"
        cause = f"no ids are under {quoted(id_column)}; the cards have {there}"
        raise found.place.error(cause, option="id_column", advice="name one of those, or none")
    return id_column if id_column in fits else fits[0]


def _found(found: Found, columns: dict[str, Ids]) -> str | None:
    if named := [name for name in columns if plain(name) == "id"]:
        return named[0]
    count = len(found.lines)
    kinds = {name: len({*it.values()}) for name, it in columns.items() if plain(name) != "variant"}
    apart = [name for name in kinds if kinds[name] == count]
    if any(columns[name] != columns[apart[0]] for name in apart):
        those = ", or ".join(_shown(name, columns[name]) for name in apart[:5])
        raise found.place.error(f"are the ids {those}?", option="id_column")
    if apart:
        return apart[0]
    for name in kinds:  # With one slip in the ids, numbering the cards would change them all.
        if name == TITLE and all(map(names_a_card, found.labels[name].values())):
            return name
        if 2 * kinds[name] > count or kinds[name] == len(columns[name]) == count - 1:
            cause = f"are the ids {_shown(name, columns[name])}, though some repeat or are missing?"
            advice = "if so, say with id_column= (--id-column); if not, add a column named id"
            raise found.place.error(cause, option="id_column", advice=advice)
    return None


def _shown(name: str, texts: Ids) -> str:
    return f"{quoted(name)} ({listed([*islice(texts.values(), 2)])[:40]} ...)"


def _texts(found: Found, name: str, cells: Ids) -> Ids:
    """The cells that are filled, without what a spreadsheet or a printer of numbers has added."""
    if found.place.unit == "item":
        return {at: cell for at, cell in cells.items() if cell}
    if re.fullmatch(rf"{TITLE}( \d+)?", name):
        return ids_of_titles(cells)
    if found.place.unit == "row":
        return {at: str(getattr(cell, "shown", None) or cell) for at, cell in cells.items() if cell}
    if all(map(str.isalnum, cells.values())):
        return cells
    if all(map(_DECIMAL.fullmatch, cells.values())):
        return {at: f"{float(cell.replace(',', '.')):.15g}" for at, cell in cells.items()}
    return {at: _unwrapped(cell) for at, cell in cells.items() if cell}


def _unwrapped(cell: str) -> str:
    if number := SPREADSHEET.fullmatch(cell):
        return number[1] or number[2]
    return unguarded(cell)
