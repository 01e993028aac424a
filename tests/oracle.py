"""Bingo on plain sets, sharing nothing with the package."""

from itertools import combinations, pairwise

CENTRE = (2, 2)
CELLS = [(row, column) for column in range(5) for row in range(5) if (row, column) != CENTRE]
ALL = {*CELLS, CENTRE}

ROWS = [{(row, k) for k in range(5)} for row in range(5)]
COLUMNS = [{(k, column) for k in range(5)} for column in range(5)]
DOWN, UP = {(k, k) for k in range(5)}, {(k, 4 - k) for k in range(5)}
LINES = [*ROWS, *COLUMNS, DOWN, UP]
CORNERS = {(0, 0), (0, 4), (4, 0), (4, 4)}


def block(top, left, height, width):
    return {(top + row, left + column) for row in range(height) for column in range(width)}


def blocks(height, width):
    return [block(t, k, height, width) for t in range(6 - height) for k in range(6 - width)]


STAMPS = [block(top, left, 2, 2) for top in (0, 3) for left in (0, 3)]
PATTERNS = {
    "line": LINES,
    "row": ROWS,
    "column": COLUMNS,
    "diagonal": [DOWN, UP],
    "corners": [CORNERS],
    "line-or-corners": [*LINES, CORNERS],
    "double-line": [a | b for a, b in combinations(LINES, 2)],
    "triple-line": [a | b | c for a, b, c in combinations(LINES, 3)],
    "hardway": [line for line in LINES if CENTRE not in line],
    "x": [DOWN | UP],
    "plus": [ROWS[2] | COLUMNS[2]],
    "postage-stamp": STAMPS,
    "six-pack": blocks(2, 3) + blocks(3, 2),
    "nine-pack": blocks(3, 3),
    "frame": [ALL - block(1, 1, 3, 3)],
    "inner-frame": [block(1, 1, 3, 3)],
    "kite": [stamp | (DOWN if stamp & DOWN else UP) for stamp in STAMPS],
    "blackout": [ALL],
}


def masks(shapes):
    bare = {frozenset(shape - {CENTRE}) for shape in shapes}
    kept = [shape for shape in bare if not any(other < shape for other in bare)]
    return sorted(sum(1 << 5 * row + column for row, column in shape) for shape in kept)


def ball_sets(numbers, shapes):
    face = dict(zip(CELLS, map(int, numbers), strict=True))
    return [{face[cell] for cell in shape - {CENTRE}} for shape in shapes]


def min_to_win(numbers, called, shapes=LINES):
    called = set(map(int, called))
    return min(len(balls - called) for balls in ball_sets(numbers, shapes))


def win_call(numbers, draw, shapes=LINES):
    needed, called = ball_sets(numbers, shapes), set()
    for call, ball in enumerate(draw, 1):
        called.add(int(ball))
        if any(balls <= called for balls in needed):
            return call
    return 76


def _columns(*firsts):
    return [range(low, high) for low, high in pairwise(firsts)]


VARIANTS = {
    "75": _columns(*range(1, 77, 15)),
    "75-no-free": _columns(*range(1, 77, 15)),
    "80": _columns(1, 21, 41, 61, 81),
    "30": _columns(1, 11, 21, 31),
    "90": _columns(1, *range(10, 90, 10), 91),
}


def lines_of(grid, variant):
    """The balls of each line of a printed card."""
    lines, side = [list(row) for row in grid], range(len(grid))
    if variant != "90":
        lines += [[row[k] for row in grid] for k in side]
        lines += [[grid[k][k] for k in side], [grid[k][-1 - k] for k in side]]
    return [{int(ball) for ball in line} - {0} for line in lines]
