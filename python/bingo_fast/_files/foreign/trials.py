"""Which layout a part of a file has. Each is tried on its first cards."""

from collections.abc import Callable
from contextlib import suppress
from statistics import median_high
from typing import Any, NamedTuple

from ... import _core
from ..._base.variant import Variant
from ..._errors import BingoError
from . import tokens
from .blocks import read_blocks
from .cells import Json, Sheet
from .flat import named_places, read_flat, split_titles
from .found import SAMPLE, WHICH_WAY, Found
from .json_cards import read_json

Layout = Callable[[Found, Any], None]


class Trial(NamedTuple):
    layout: Layout
    found: Found
    valid: int

    @property
    def merit(self) -> int:
        return max(0, self.found.fit) + self.valid * self.found.variant.slots


def _layouts(part: Sheet | Json, variant: Variant) -> list[Layout]:
    """Those that a part may have, the likeliest first."""
    if isinstance(part, Json):
        return [read_json]
    titles, head = split_titles(iter(part.rows), variant)
    if head and any(named_places(cells, variant) for _, cells in titles):
        return [read_flat]
    if head and variant.is_pooled:
        if _is_whole_card(head[0][1], variant):
            raise part.error(head[0][0], WHICH_WAY)
        return [read_blocks]
    sample = [tokens.numbers_in(cells) for _, cells in head if tokens.is_data(cells)]
    # A workbook may have other tables. Cards have many numbers, and in most columns.
    balls = [variant.column_of[n] for row in sample for n in row if n in variant.column_of]
    is_other = len(balls) < min(10, variant.slots) or len({*balls}) < min(4, variant.columns)
    if not head or (part.unit == "row" and is_other and len(head) <= 30):
        return [_pass_over if head else lambda found, part: None]
    width = median_high([*map(len, sample)] or [0])
    if width < variant.slots - 2:
        return [read_blocks]
    return [read_flat, read_blocks] if width < variant.size + 5 else [read_blocks, read_flat]


def _is_whole_card(cells: list[str], variant: Variant) -> bool:
    """Blocks side by side may have as many numbers in a row, but they have gaps between them."""
    kinds = tokens.codes(cells).strip(bytes([tokens.BLANK]))
    count, gaps = sum(kind <= tokens.BIG for kind in kinds), kinds.count(tokens.BLANK)
    is_band = (gaps + 1) * variant.columns <= count <= 2 * gaps * variant.columns
    return count > variant.slots - variant.columns + 1 and not is_band


def _pass_over(found: Found, sheet: Sheet) -> None:
    found.notes.append(f"{sheet.place}: its numbers are not cards, and were passed over")


def best_trial(part: Sheet | Json, variant: Variant) -> Trial:
    """The layout that accounts best for the first cards, and what it makes of them."""
    trials = []
    for layout in _layouts(part, variant):
        found = Found(part.place, variant, SAMPLE)
        with suppress(BingoError):
            layout(found, part)
        trials.append(Trial(layout, found, len(found.places) - len(found.validated()[1])))
    best = max(trials, key=lambda t: (t.merit, -len(t.found.notes), bool(t.found.labels)))
    if len(trials) == 2:
        flat, blocks = trials if trials[0].layout is read_flat else trials[::-1]
        if flat.valid and flat.valid / 3 <= blocks.valid <= 2 * flat.valid:  # Both have a claim.
            return _either(flat, blocks, best)
    return best if best.valid else trials[0]


def _either(flat: Trial, blocks: Trial, best: Trial) -> Trial:
    """Three tickets side by side have the very cells of a ticket in each of three rows.

    The wrong reading mixes the rows of several, so its columns are not those of printed tickets.
    """
    name, numbers = flat.found.variant.name, flat.found.validated()[0]
    flat_empty, flat_unsorted = _core.odd_columns(numbers, name)
    empty, unsorted = _core.odd_columns(blocks.found.validated()[0], name)
    is_flat_printed, are_blocks_printed = not flat_empty + flat_unsorted, not empty + unsorted
    if is_flat_printed != are_blocks_printed:
        return flat if is_flat_printed else blocks
    is_flat_valid = flat.valid == len(flat.found.places)
    unsure = best._replace(layout=_refuse_both)
    # Strips that lost a row look printed in neither reading.
    if is_flat_valid and not flat.found.labels and _core.may_be_lines_of_strips(numbers, name):
        return unsure
    if empty and not flat_empty and len(flat.found.places) >= len(blocks.found.places):
        return flat if is_flat_valid else unsure
    has_signs = flat.found.labels or blocks.found.labels or flat.found.notes
    return unsure if is_flat_valid and flat.valid == blocks.valid and not has_signs else best


def _refuse_both(found: Found, sheet: Sheet) -> None:
    noun = found.variant.noun
    advice = "Add a header R1C1, R1C2 and so on, or else an empty column between the blocks"
    raise sheet.place.error(f"is each row a {noun}, or are they side by side? {advice}")
