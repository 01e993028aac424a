"""Files that we cannot read for one cause, which then stands for the faults of all their cards."""

import re
from collections.abc import Iterable
from itertools import islice

from ..._core import CROWDED, NO_ROWS, SHIFTED
from ..._errors import BingoError
from ..decode import leaves
from . import tokens
from .cells import Json, Sheet
from .found import Found

LAYOUT = "Give each card a row or a block, not one cell in each row"
_CELL_NAME = re.compile(r"(?i)\s*([BINGO]|R\dC)\d\s*")
_IF_POOLED = '; if any number may be in any cell, give a variant such as "5x5 of 75 free"'


def refuse_word_cards(name: str, heads: Iterable[Sheet | Json]) -> None:
    """From the start of each part of a file that has no valid card."""
    parts = (it.value if isinstance(it, Json) else [row for _, row in it.rows] for it in heads)
    cells = islice(leaves([*parts]), 1000)
    found = tokens.codes(cell for cell in cells if not _CELL_NAME.fullmatch(cell))
    if found.count(tokens.WORD) > max(8, 4 * len(tokens.numbers(found))):
        cause = "no cards found, only words. Word cards are read only from files that we wrote"
        raise BingoError(f"{name}: {cause}; to make such cards from a list, use deal --words")


def refuse_known_faults(name: str, founds: list[Found], valid: int) -> None:
    """From the first cards of each part, of which so many are valid."""
    variant, count = founds[0].variant, sum(len(found.places) for found in founds)
    faults = [fault for found in founds for fault in found.faults.values()]
    if variant.is_ticket and valid < count and all(SHIFTED in fault for fault in faults):
        grids = b"".join(found.grids for found in founds)
        if len(faults) > 1 or all((n - 1) // 10 == at % 9 for at, n in enumerate(grids) if n):
            ours = "90-ball has 1-9, 10-19 ... 80-90"
            raise BingoError(f"{name}: the columns of these tickets run 1-10, 11-20 ...; {ours}")
    if valid:
        return
    is_whole = 2 * sum(found.misshapen for found in founds) < count
    if (is_whole and sum(found.fit for found in founds) < 0) or 4 * faults.count(CROWDED) > count:
        ranges = ", ".join(f"{balls[0]}-{balls[-1]}" for balls in variant.column_balls)
        columns = f"{' '.join(variant.letters) or 'column'} ranges ({ranges})"
        cause = f"not {variant.title} {variant.noun}s; they have no {columns}. {LAYOUT}"
        raise BingoError(f"{name}: {cause}{'' if variant.is_ticket else _IF_POOLED}")
    if 2 * faults.count(NO_ROWS) > count:
        raise BingoError(f"{name}: these look like 90-ball tickets whose rows are not given")
