"""Which of the things that stand with the cards are their ids."""

import re
from itertools import islice

from ..._base.spreadsheet import SPREADSHEET, unguarded
from ..._base.text import listed
from . import tokens
from .found import Found

# The names of a field of ids, best first. A label's rank is the place of its name here.
_NAMES = (
    r"(?i)^(card|ticket)?[\W_]*ids?$|serial",
    r"(?i)([ck]ar[dt]|ticket|face|slip)\w{0,3}[\W_]*(no|nr|num|number|code)?\W*$",
    r"(?i)^(no|nr|n[º°]|num|number|code|ref|#)\W*$",
    r"(?i)(\b|_|uu)id\b",
)
CARD_NAME, ID_NAME, NO_NAME = 1, 2, len(_NAMES)
_NO_ID = re.compile(
    r"(?i)(\b|_)(price|cost|prize|paid|amount|score|total|\w*sum|seed|date|time|at|variant)s?$"
)
_DECIMAL = re.compile(r"\s*[0-9]{1,15}[.,]0+\s*|\s*[0-9]\.[0-9]{10,}e\+0[0-9]\s*")


def _texts(found: Found, name: str, cells: dict[int, str]) -> dict[int, str]:
    """The cells without what a spreadsheet or a printer of numbers has added."""
    if found.unit in ("line", "column") and all(map(_DECIMAL.fullmatch, cells.values())):
        return {at: f"{float(cell.replace(',', '.')):.15g}" for at, cell in cells.items()}
    if found.unit == "item":  # A null is no id, but we write an empty one as it is.
        return {at: cell for at, cell in cells.items() if cell or name == "id"}
    if found.unit == "line" and all(map(str.isalnum, cells.values())):
        return cells
    texts = {}
    for at, cell in cells.items():
        if found.unit == "row" or hasattr(cell, "shown"):
            text = getattr(cell, "shown", None) or str(cell)
        elif (text := unguarded(cell)) == cell and not cell.isalnum():
            number = SPREADSHEET.fullmatch(text := cell.strip().lstrip("\ufeff"))
            text = number[1] or number[2] if number else text
        if name.isdigit() and len(re.findall(r"[(\[]", text)) != len(re.findall(r"[)\]]", text)):
            text = text.strip("()[]' ")  # With no header, the bracket is that of the whole row.
        if text or cell == "'":
            texts[at] = text
    return texts


class _Label:
    def __init__(self, found: Found, name: str, texts: dict[int, str]) -> None:
        count, distinct = len(found.places), len({*texts.values()})
        self.name, self.texts, short = name, texts, name.strip()[:50]
        self.rank = next((at for at, n in enumerate(_NAMES) if re.search(n, short)), NO_NAME)
        self.varies, self.mostly_varies = distinct > 1 or count == 1, 2 * distinct > count
        self.is_unique = self.mostly_varies and distinct == len(texts)
        self.is_code = all(re.fullmatch(r"\S*\d\S*", t[:99]) for t in islice(texts.values(), 99))
        sample = list(islice(texts.items(), 999))
        self.counts = any(all(text == str(at + first) for at, text in sample) for first in (0, 1))
        # What is the same for every card is the name of the set, unless it is called an id.
        is_placed = self.rank < NO_NAME or name not in found.aside
        self.may_be_id = self.rank <= ID_NAME or (is_placed and self.varies)

    def __str__(self) -> str:
        return f"{self.name[:40]!r} ({listed([*islice(self.texts.values(), 2)])[:40]} ...)"

    def doubts(self, best: "_Label") -> bool:
        """Whether this may be the ids as well as `best` may."""
        if (self.name, best.name) == ("below", "title"):  # Titles may be over or under the cards.
            return True
        if not self.is_unique:  # It may be the id, with a slip.
            return self.mostly_varies and self.rank <= min(best.rank, ID_NAME)
        if best.rank > ID_NAME:  # A mere count of the rows, or a name, is weak evidence.
            is_index = best.counts and best.texts.get(0) == "0" and self.may_be_id
            return is_index or (self.is_code and (best.counts or not best.is_code))
        if best.counts:
            return self.rank <= (CARD_NAME if "card" in best.name.lower() else ID_NAME)
        return self.rank <= max(best.rank, CARD_NAME) and not best.name.lower().endswith("id")


def choose(found: Found, id_column: str | None) -> dict[int, str]:
    """The id of each card that has one."""
    texts = {name: _texts(found, name, cells) for name, cells in found.labels.items()}
    labels = [_Label(found, name, given) for name, given in texts.items() if given]
    if id_column is None:
        best = _likeliest(found, [label for label in labels if not _NO_ID.search(label.name)])
    elif fits := [label for label in labels if tokens.plain(label.name) == tokens.plain(id_column)]:
        best = max(fits, key=lambda label: label.name == id_column)
    else:
        there = listed([repr(label.name[:40]) for label in labels]) or "nothing but their numbers"
        raise found.place.error(f"no ids are under {id_column!r}; the cards have {there}")
    for label in labels:  # A stray number has no header, and few others above or below it.
        if label is not best and label.name.isdigit() and 2 * len(label.texts) <= len(found.places):
            for at in (at for at, text in label.texts.items() if tokens.code(text) <= tokens.BIG):
                found.doubt(found.places[at], label.texts[at])
    if best is None:
        return {}
    for at, cell in found.labels[best.name].items():
        if getattr(cell, "shown", "") is None:
            cause = f"we cannot tell how the id {cell!r} is shown; format it as text"
            raise found.at(found.places[at]).error(cause)
    return best.texts


def _likeliest(found: Found, labels: list[_Label]) -> _Label | None:
    """A label that tells the cards apart, with the best name. A rival to it is an error."""
    count = len(found.places)

    def order(label: _Label) -> tuple[int, ...]:
        return not label.is_unique, not label.varies, label.rank, count == 1 and not label.is_code

    best = min((label for label in labels if label.may_be_id), key=order, default=None)
    if any(label is not best for label in labels) and (best or count > 1):
        taken = best or _Label(found, "place in the file", {n: str(n + 1) for n in range(count)})
        for rival in (label for label in labels if label.texts != taken.texts):
            if rival.doubts(taken) and (best or not rival.counts):
                question = f"are the ids {taken}, or {rival}?"
                found.doubts.append(found.place.error(question, option="id_column"))
    return best
