"""What to say of numbers that no reading makes cards of."""

from ..._base.variant import Variant
from ..._errors import BingoError, Place
from ..cells import BIG, codes, filled
from ..decode import check_readable
from ..rows import Row, joined, quoted
from .found import is_data

_SIDES = range(2, 6)
NO_CARDS = "no cards of numbers found"
NO_WORD_CARDS = f"{NO_CARDS}. Word cards are read only from files that we wrote"


def no_variant(place: Place, rows: list[Row], asked: Variant | None) -> BingoError:
    """From the first rows that have numbers."""
    if not rows:
        return place.error(NO_CARDS)
    line, cells = rows[0]
    check_readable(joined(cells), place._replace(line=line))
    for cell in cells:
        if is_data([cell]):
            cause = "has several numbers in one cell; part all the cells by the same sign"
            return place._replace(line=line).error(f"{quoted(cell)} {cause}")
    numbers = [[kind for kind in codes(cells) if 0 < kind < BIG] for _, cells in rows]
    count = len(filled(cells))
    for other, each in ((other, filled(each)) for other, each in rows):
        if abs(len(each) - count) > 1 and count > _SIDES[-1]:
            cause = f"{quoted(joined(each))} has {len(each)} cells, but the first row has {count}"
            return place._replace(line=other).error(f"{cause}; give every card as many")
    cause = f"the cards that begin {quoted(joined(rows[0][1]))}"
    fit = f"are not {asked.title}" if asked else "fit no variant"
    place = place._replace(line=line)
    if not (grid := _grid_of(numbers)):
        return place.error(f"{cause} {fit}; give each card a row or a block of its own")
    balls = max(max(each, default=0) for each in numbers)
    form = f'variant="{grid[0]} of {balls}{grid[1]}" (--variant)'
    advice = f"if any number may be in any cell, give {form}, with your highest ball"
    cause += f" {fit}, as their numbers are not in the ranges of the columns"
    return place.error(cause, option="variant", advice=advice)


def _grid_of(numbers: list[list[int]]) -> tuple[str, str] | None:
    """The size that the first card seems to have, and " free" if it lacks a centre."""
    first = numbers[0]
    if len(first) in _SIDES:  # A block, which is square if there are rows enough.
        block = numbers[: len(first)]
        rows, columns = len(block), len(first)
        first = [number for row in block for number in row]
        sizes = [(rows, columns)] if rows in _SIDES else []
    else:
        sizes = [(rows, columns) for rows in _SIDES for columns in _SIDES if rows <= columns]
    for cells in (first, first[1:]):  # The first may be an id.
        for rows, columns in sizes if len({*cells}) == len(cells) else ():
            has_centre = rows % 2 and columns % 2
            if len(cells) == rows * columns or (has_centre and len(cells) == rows * columns - 1):
                return f"{rows}x{columns}", " free" if len(cells) < rows * columns else ""
    return None
