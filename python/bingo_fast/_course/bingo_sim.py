"""One game among several cards, with a transcript."""

from collections.abc import Iterable

from .. import _core
from .._base import checks
from .._base.checks import Integer
from .._base.variant import USUAL, variant_of
from .._cards.card import BingoCard
from .._pickles import ByAttributes
from .._report import text
from .._report.parts import Board

_MINIMUMS = [f"{minimum} " for minimum in range(5)]


def _spaced(minimums: Iterable[int]) -> str:
    return "".join([_MINIMUMS[minimum] for minimum in minimums])


class BingoSim(ByAttributes):
    """An empty game with room for `max_cards` cards."""

    def __init__(self, max_cards: Integer) -> None:
        self._max_cards = checks.card_count(max_cards, "max_cards", low=0)
        self._cards: list[BingoCard] = []
        self._called: dict[int, None] = {}

    def add_card(self, card: BingoCard) -> bool:
        """Add this very card, with its marks. Return False, and do nothing, if the game is full."""
        if not isinstance(card, BingoCard):
            raise checks.wrong_type("card", "a BingoCard", card)
        USUAL.check_same("a BingoSim", variant_of(card.variant), "the card")
        if len(self._cards) >= self._max_cards:
            return False
        self._cards.append(card)
        return True

    @property
    def cards(self) -> tuple[BingoCard, ...]:
        """The cards, in the order they were added."""
        return tuple(self._cards)

    @property
    def called(self) -> tuple[int, ...]:
        """The distinct balls called so far, in order."""
        return tuple(self._called)

    @property
    def winners(self) -> tuple[BingoCard, ...]:
        """The cards that have a line."""
        return tuple(card for card in self._cards if card.is_a_winner())

    def simulate(self, sequence: Iterable[Integer]) -> str:
        """Call the balls in order until a card has won, and return the transcript."""
        balls = checks.integers(sequence, "sequence")
        minimums = _core.play(self._cards, balls)
        self._called.update(dict.fromkeys(balls[: len(minimums)]))
        lines = (
            f"{at + 1}. {USUAL.ball_name(balls[at])} {_spaced(row)}"
            for at, row in enumerate(minimums)
        )
        return "\n".join(["Simulating ...", *lines])

    def show_cards_with_min(self, n: Integer) -> str:
        """The text of each card that is `n` balls from a line."""
        n = checks.integer(n, "n")
        return "\n\n".join(str(card) for card in self._cards if card.min_to_win() == n)

    def __str__(self) -> str:
        rows = zip(*USUAL.column_balls, strict=True)
        board = Board(USUAL, [[(ball, ball in self._called) for ball in row] for row in rows])
        return (
            f"{text.render(board)}\n"
            f"# Drawn: {len(self._called)}\n"
            f"mins:{_spaced(card.min_to_win() for card in self._cards)}\n"
            f"# Winners: {len(self.winners)} out of {len(self._cards)}"
        )

    def __repr__(self) -> str:
        return (
            f"<BingoSim: {len(self._cards)} of {self._max_cards} cards, "
            f"{len(self._called)} called, {len(self.winners)} won>"
        )
