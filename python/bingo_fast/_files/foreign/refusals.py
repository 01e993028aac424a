"""Files that we cannot read for one cause, which then stands for the faults of all their cards."""

from collections.abc import Sequence
from itertools import pairwise

from ..._core import CROWDED, NO_ROWS, SHIFTED
from ..._errors import BingoError
from ..decode import text_of
from . import tokens
from .cells import Json, Sheet
from .found import Found

_IF_POOLED = '; if any number may be in any cell, give a variant such as "5x5 of 75 free"'


def refuse_known_faults(
    name: str, heads: Sequence[Sheet | Json], founds: list[Found], valid: int
) -> None:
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
    if any(map(_has_a_number_a_row, heads)):
        raise BingoError(f"{name}: this has one cell in each row; give each card a row or a block")
    is_whole = 2 * sum(found.misshapen for found in founds) < count
    if (is_whole and sum(found.fit for found in founds) < 0) or 4 * faults.count(CROWDED) > count:
        ranges = ", ".join(f"{balls[0]}-{balls[-1]}" for balls in variant.column_balls)
        columns = f"{' '.join(variant.letters) or 'column'} ranges ({ranges})"
        cause = f"not {variant.title} {variant.noun}s; they have no {columns}"
        raise BingoError(f"{name}: {cause}{'' if variant.is_ticket else _IF_POOLED}")
    if 2 * faults.count(NO_ROWS) > count:
        raise BingoError(f"{name}: these look like 90-ball tickets whose rows are not given")


def _has_a_number_a_row(head: Sheet | Json) -> bool:
    """Whether one column has a card's numbers, and all the others only say where they go."""
    if isinstance(head, Sheet):
        rows = [cells for _, cells in head.rows]
    else:
        values = head.value.values() if isinstance(head.value, dict) else [head.value]
        items = next((value[:30] for value in values if isinstance(value, list)), [])
        rows = [[*map(text_of, item.values())] for item in items if isinstance(item, dict)]
    rows = [cells for cells in rows if len(cells) > 1 and tokens.numbers_in(cells)][:30]
    columns = map(tokens.numbers_in, zip(*rows, strict=False))
    return len(rows) >= 9 and sum(map(_are_balls, columns)) == 1


def _are_balls(numbers: bytes) -> bool:
    """An id, a row or a place is small, or mostly stays or rises by one."""
    steady = sum(after - before in (0, 1) for before, after in pairwise(numbers))
    return max(numbers, default=0) > 9 and 2 * steady < len(numbers)
