"""One card and its draw, in a file."""

from collections.abc import MutableSequence
from typing import Any

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import FilePath, Integer
from .._base.variant import USUAL
from .._cards.card import BingoCard
from .._errors import BingoError
from .._pickles import ByAttributes


class Bingo(ByAttributes):
    """Writes, reads and plays game files. A seed makes `shuffle` and `write` repeatable."""

    def __init__(self, seed: "Integer | None" = None) -> None:
        self._seed = checks.seed_or_new(seed)
        self._shuffles = 0
        self._game: tuple[BingoCard, tuple[int, ...]] | None = None

    @property
    def card(self) -> tuple[tuple[int, ...], ...]:
        """The card that was read, by row, with 0 in the centre. Empty before `read`."""
        return self._game[0].card if self._game else ()

    @property
    def stream(self) -> tuple[int, ...]:
        """The 75 balls that were read. Empty before `read`."""
        return self._game[1] if self._game else ()

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Shuffle a list in place, uniformly, by the Fisher-Yates method."""
        if not isinstance(items, MutableSequence) and not (
            isinstance(items, np.ndarray) and items.ndim == 1 and items.dtype.names is None
        ):
            raise checks.wrong_type("items", "a list", items)
        others = _core.swaps(self._seed, self._shuffles, len(items)).tolist()
        for place, other in zip(range(len(items) - 1, 0, -1), others, strict=True):
            items[place], items[other] = items[other], items[place]
        self._shuffles += 1

    def write(self, path: FilePath) -> None:
        """Write a new random card, and then the 75 balls in a random order."""
        from .game_file import write_game

        shuffles = self._shuffles
        try:
            columns = [list(balls) for balls in USUAL.column_balls]
            stream = list(USUAL.column_of)
            for items in (*columns, stream):
                self.shuffle(items)
            write_game(path, [columns[bit % USUAL.width].pop() for bit in USUAL.slot_bits], stream)
        except BaseException:
            self._shuffles = shuffles
            raise

    def read(self, path: FilePath) -> None:
        """Read a game file. An invalid card is read too, with a warning."""
        from .game_file import read_game

        numbers, stream = read_game(path)
        self._game = BingoCard(numbers), tuple(stream)

    def play_game(self) -> int:
        """The ball that first completes a line or the four corners."""
        if self._game is None:
            raise BingoError("there is no game to play: read a game file first")
        card, stream = self._game
        call = _core.claim(card, stream, _core.Shapes.named("line-or-corners", USUAL.name))["call"]
        if call is None:
            raise BingoError("this invalid card can never complete a line or the four corners")
        return stream[call - 1]

    def __repr__(self) -> str:
        return f"<Bingo: seed {self._seed}, {'a' if self._game else 'no'} game read>"
