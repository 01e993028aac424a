"""A pattern as a picture."""

from functools import lru_cache
from itertools import islice, zip_longest

import bingo_fast as bf

from .._base.variant import Variant, variant_of

_CELL, _GAP = 10, 1


def grid_of(kind: Variant, shape: int) -> str:
    """Such as "X.X/.X./X.X"."""
    marks = "".join("X" if shape >> bit & 1 else "." for bit in range(kind.rows * kind.width))
    return "/".join(marks[at : at + kind.width] for at in range(0, len(marks), kind.width))


@lru_cache(maxsize=64)
def examples(pattern: bf.Pattern, most: int = 1) -> tuple[int, ...]:
    """So many of its shapes, which differ in their spread: for a line, also a diagonal."""
    width, alike = variant_of(pattern.variant).width, dict[tuple[int, int], list[int]]()
    for shape in pattern.shapes:
        cells = [divmod(bit, width) for bit in range(shape.bit_length()) if shape >> bit & 1]
        rows, columns = (len(set(it)) for it in zip(*cells, strict=True))
        alike.setdefault((rows, columns), []).append(shape)
    kinds = sorted(alike.values(), key=len, reverse=True)
    in_turn = (shape for shapes in zip_longest(*kinds) for shape in shapes if shape)
    return tuple(islice(in_turn, most))


def pictures(pattern: bf.Pattern, most: int = 1) -> str:
    """Of its examples, as SVG."""
    kind = variant_of(pattern.variant)
    return "".join(_picture(kind, shape) for shape in examples(pattern, most))


def _picture(kind: Variant, shape: int) -> str:
    step, cells = _CELL + _GAP, ""
    for bit in range(kind.rows * kind.width):
        row, column = divmod(bit, kind.width)
        look = "free" if bit == kind.centre else "on" if shape >> bit & 1 else "off"
        place = f'x="{column * step}" y="{row * step}" width="{_CELL}" height="{_CELL}"'
        cells += f'<rect class="{look}" {place} rx="1.5"/>'
    size = f"0 0 {kind.width * step - _GAP} {kind.rows * step - _GAP}"
    label = f"Pattern {grid_of(kind, shape)}"
    return f'<svg class="pattern" viewBox="{size}" role="img" aria-label="{label}">{cells}</svg>'
