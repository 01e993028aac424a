"""Prints docs/patterns.svg: the named patterns of 75-ball, each with up to three of its shapes."""

import sys
from collections.abc import Iterator

import bingo_fast as bf

CELL, SIDE, CENTRE = 13, 5, 12
CARD = SIDE * CELL
MARGIN, GAP, CAPTION = 16, 18, 24
WIDTH = 2 * MARGIN + 9 * (CARD + GAP) - GAP
TAKEN, OPEN = "#1f5fa8", "#e4e7eb"


def samples(shapes: tuple[int, ...]) -> list[int]:
    """The first, one from the middle, and the last."""
    return [shapes[at] for at in sorted({0, len(shapes) // 2, len(shapes) - 1})]


def card(shape: int, left: int, top: int) -> Iterator[str]:
    def squares(cells: list[int]) -> str:
        corners = ((left + it % SIDE * CELL, top + it // SIDE * CELL) for it in cells)
        return "".join(f"M{x} {y}h{CELL - 1}v{CELL - 1}h{1 - CELL}z" for x, y in corners)

    for colour, is_taken in ((TAKEN, True), (OPEN, False)):
        cells = [it for it in range(SIDE**2) if it != CENTRE and (shape >> it & 1) == is_taken]
        yield f'<path fill="{colour}" d="{squares(cells)}"/>'
    middle = (CARD - 1) // 2
    yield f'<circle cx="{left + middle}" cy="{top + middle}" r="4" fill="{TAKEN}"/>'


def picture() -> Iterator[str]:
    named = {it.spelling: it.shapes for it in map(bf.Pattern.named, bf.Pattern.names())}
    parts, left, top = [], MARGIN, MARGIN
    for name, shapes in sorted(named.items(), key=lambda it: len(it[1]) == 1):
        cards, step = (1, 0) if len(shapes) == 1 else (3, CARD + GAP // 3)
        if left + cards * (CARD + GAP) - GAP > WIDTH - MARGIN:
            left, top = MARGIN, top + CAPTION + CARD + GAP
        caption = name if len(shapes) == 1 else f"{name}: any of {len(shapes)}"
        parts.append(f'<text x="{left}" y="{top + CAPTION - 8}">{caption}</text>')
        for at, shape in enumerate(samples(shapes)):
            parts += card(shape, left + at * step, top + CAPTION)
        left += cards * (CARD + GAP)
    size = f'width="{WIDTH}" height="{top + CAPTION + CARD + MARGIN}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    yield "<!-- To renew this picture: python scripts/patterns.py > docs/patterns.svg -->"
    yield f'<rect {size} fill="white"/>'
    yield from parts
    yield "</svg>"


if __name__ == "__main__":
    sys.stdout.buffer.write(("\n".join(picture()) + "\n").encode())
