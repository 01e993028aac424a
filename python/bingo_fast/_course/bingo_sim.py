"""One game among several cards, with a transcript."""

from .. import _core
from .._cards.card import BingoCard
from .._pickles import ByAttributes


# With the bases in this order, `object.__new__` makes a game, as stored pickles ask.
class BingoSim(ByAttributes, _core.BingoSim):
    """An empty game with room for `max_cards` cards."""

    # The core sets these, and reads them by name.
    _max_cards: int
    _cards: list[BingoCard]
    _called: dict[int, None]

    def __repr__(self) -> str:
        return (
            f"<BingoSim: {len(self._cards)} of {self._max_cards} cards, "
            f"{len(self._called)} called, {len(self.winners)} won>"
        )
