"""What one would write without this package: plain Python on nested lists, and NumPy."""

import numpy as np
from numpy.typing import NDArray

from numba_peer import CELLS, LINES

_LINES = np.array([list(line) for line in LINES])


class PlainCard:
    def __init__(self, rows: tuple[tuple[int, ...], ...]) -> None:
        self.rows = [list(row) for row in rows]
        self.taken = [[number == 0 for number in row] for row in rows]

    def drawn(self, ball: int) -> None:
        column = (ball - 1) // 15
        for row in range(5):
            if self.rows[row][column] == ball:
                self.taken[row][column] = True

    def min_to_win(self) -> int:
        t = self.taken
        most = max(max(map(sum, t)), max(map(sum, zip(*t, strict=True))))
        return 5 - max(most, sum(t[k][k] for k in range(5)), sum(t[k][4 - k] for k in range(5)))


def plain_simulate(cards: list[PlainCard], balls: list[int]) -> str:
    lines = ["Simulating ..."]
    for call, ball in enumerate(balls, 1):
        for card in cards:
            card.drawn(ball)
        minimums = [card.min_to_win() for card in cards]
        lines.append(f"{call}. {'BINGO'[(ball - 1) // 15]}-{ball} {' '.join(map(str, minimums))} ")
        if 0 in minimums:
            break
    return "\n".join(lines)


def grids(numbers: NDArray[np.int16]) -> NDArray[np.uint8]:
    cells = np.zeros((len(numbers), 25), np.uint8)
    cells[:, CELLS] = numbers
    return cells


def numpy_win_calls(cells: NDArray[np.uint8], draw: NDArray[np.int16]) -> NDArray[np.uint8]:
    call_of = np.zeros(76, np.uint8)
    call_of[draw] = np.arange(1, 76)
    return call_of[cells][:, _LINES].max(axis=2).min(axis=1)


def numpy_min_to_win(cells: NDArray[np.uint8], called: NDArray[np.int16]) -> NDArray[np.uint8]:
    is_open = np.ones(76, bool)
    is_open[0] = is_open[called] = False
    return is_open[cells][:, _LINES].sum(axis=2, dtype=np.uint8).min(axis=1)
