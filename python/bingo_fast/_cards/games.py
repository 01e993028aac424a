"""The games of a seed, to ask anything of."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import Count, Integer, NDArray
from .._base.memory import check_room, room_for
from .._base.variant import USUAL, VariantName, agreed
from .._errors import BingoError
from .._pickles import kind_of, rebuilt
from . import answers
from .card_set import CardSet, hall_of, set_of, with_names
from .draws import draw
from .pattern import Pattern, as_pattern, shapes_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_MOST_PATTERNS = 32
"""The patterns for which tables and lengths are kept."""


class Games:
    """The very games that `simulate` plays with these arguments. Making them plays nothing.

    Every question is about all of them at once, and takes `pattern=`. For more games than fit in
    memory, and for margins, put the questions in a function and give that to `measure`.
    """

    def __init__(
        self,
        cards: CardSet | Count,
        games: Count,
        *,
        seed: Integer,
        first_game: Count = 0,
        variant: VariantName | None = None,
        threads: Count | None = None,
    ) -> None:
        self._hall = hall = hall_of(cards)
        self._cards = cards if isinstance(cards, CardSet) else hall.size
        self._numbers = checks.game_numbers(games, first_game)
        self._seed, self._threads = checks.seed(seed), checks.threads(threads)
        own = hall.variant or USUAL
        self._variant = own if variant is None else agreed(variant, hall.variant, "the cards")
        # Batches share these two. The engines are planned for all the games of a run.
        self._engines: dict[Pattern, _core.FirstWins] = {}
        self._lengths: dict[Pattern, NDArray[np.uint8]] = {}
        self._planned = len(self._numbers)
        self._span = self._numbers
        """The games whose lengths are found together."""

    @classmethod
    def _of(
        cls, cards: CardSet | Count, games: int, seed: int, first: int, variant: str, threads: Any
    ) -> Games:
        return cls(cards, games, seed=seed, first_game=first, variant=variant, threads=threads)

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilt, (kind_of(self), self._cards, *self._arguments())

    def _arguments(self) -> tuple[int, int, int, str, int | None]:
        return len(self), self.seed, self.first_game, self.variant, self._threads

    def __len__(self) -> int:
        """The number of games."""
        return len(self._numbers)

    @property
    def first_game(self) -> int:
        """The seed's number for the first game."""
        return self._numbers.start

    @property
    def seed(self) -> int:
        """The seed."""
        return self._seed

    @property
    def variant(self) -> str:
        """The name of the variant that is played."""
        return self._variant.name

    @property
    def draws(self) -> NDArray[np.int16]:
        """A row for each game, with its balls in order."""
        return draw(self.seed, self._numbers, variant=self.variant, threads=self._threads)

    def cards(self, game: Count) -> CardSet:
        """The cards that played in one of these games, by the seed's number for it."""
        number, numbers = checks.count(game, "game", 0), self._numbers
        if number not in numbers:
            wanted = f"the number of one of these games, from {numbers[0]:,} to {numbers[-1]:,}"
            raise BingoError(f"game must be {wanted}, not {number:,}")
        if isinstance(self._cards, CardSet):
            return self._cards
        return set_of(_core.Cards.of_game(self._cards, self.seed, number, self.variant))

    def with_cards(self, cards: CardSet | Count) -> Games:
        """The same draws with other cards.

        A smaller number of new cards are the first cards of a larger one, in every game.
        """
        if isinstance(cards, CardSet):
            self._variant.check_same("the games", hall_of(cards).variant or USUAL, "the cards")
        return Games._of(cards, *self._arguments())

    def calls(self, *, winners: Count = 1, pattern: Pattern | str = "line") -> NDArray[np.int64]:
        """For each game, the call by which so many cards have won."""
        size = self._hall.size
        wanted = checks.count(winners, "winners", 1, size, self._variant.cards(size) + " in play")
        check_room(9 * len(self), what := f"the calls of {len(self):,} games")
        if wanted == 1:
            first = self.first_game - self._span.start
            lengths = self._lengths_of_span(as_pattern(pattern, self._variant))
            return lengths[first : first + len(self)].astype(np.int64)
        calls = room_for((len(self),), np.uint8, what)
        _core.fill_calls(self._asked(pattern), wanted, calls)
        return calls.astype(np.int64)

    def _lengths_of_span(self, pattern: Pattern) -> NDArray[np.uint8]:
        if (lengths := self._lengths.get(pattern)) is None:
            span = self._span
            lengths = self._engine(pattern).lengths(self.seed, span.start, span.stop, self._threads)
            if len(self._lengths) < _MOST_PATTERNS:
                self._lengths[pattern] = lengths
        return lengths

    def _engine(self, pattern: Pattern) -> _core.FirstWins:
        if engine := self._engines.get(pattern):
            return engine
        if len(self._engines) >= _MOST_PATTERNS:
            return _core.FirstWins(self._hall.cards, shapes_of(pattern), len(self._span))
        engine = _core.FirstWins(self._hall.cards, shapes_of(pattern), self._planned)
        return self._engines.setdefault(pattern, engine)

    def count(
        self, *, away: Count = 0, upto: ArrayLike | range, pattern: Pattern | str = "line"
    ) -> NDArray[np.int64]:
        """For each game, the cards that are exactly `away` balls from a win after `upto` calls.

        `upto` is a number, an array with one for each game, or a `range`, which gives a column for
        each of its values, counted from 0. A card that has won is 0 away.
        """
        return answers.counts(self._asked(pattern), away, upto)

    def winners(
        self, *, places: Count = 1, pattern: Pattern | str = "line"
    ) -> dict[str, NDArray[Any]]:
        """The table of `CardSet.winners`, with "game" for "draw": the seed's number for the game.

        New cards have no "id".
        """
        found = answers.winners(self._asked(pattern), places)
        table = {"game": found.pop("draw"), **found}
        return with_names(self._cards, table) if isinstance(self._cards, CardSet) else table

    def win_calls(self, *, pattern: Pattern | str = "line") -> NDArray[np.int16]:
        """A row for each game, with the call on which each card wins."""
        return answers.win_calls(self._asked(pattern))

    def min_to_win(self, *, upto: ArrayLike, pattern: Pattern | str = "line") -> NDArray[np.int16]:
        """A row for each game, with the balls that each card still needs after `upto` calls.

        `upto` is a number, or an array with one for each game.
        """
        if isinstance(upto, range):  # To `count` it means columns, and here it would mean rows.
            raise checks.wrong_type("upto", "a number, or an array with one for each game", upto)
        return answers.min_to_win(self._asked(pattern), upto)

    def _asked(self, pattern: Pattern | str) -> answers.Asked:
        draws, shapes = (self.seed, self.first_game, len(self)), shapes_of(pattern, self._variant)
        return answers.Asked(self._hall.cards, draws, shapes, self._threads)

    def __repr__(self) -> str:
        kind = "fixed" if isinstance(self._cards, CardSet) else "new"
        span = f"{self.first_game:,} to {self._numbers[-1]:,}"
        return f"<Games {span} of seed {self.seed}: {self._variant.cards(self._hall.size, kind)}>"


def pieces(numbers: range, size: int) -> Iterator[range]:
    """Cuts the numbers of games at every multiple of `size`."""
    for first in range(numbers.start // size * size, numbers.stop, size):
        yield range(max(first, numbers.start), min(first + size, numbers.stop))


def batches(like: Games, span: range, size: int) -> Iterator[Games]:
    """Other games of the same seed and cards, in pieces that share their tables and lengths."""
    lengths: dict[Pattern, NDArray[np.uint8]] = {}
    for numbers in pieces(span, size):
        batch = Games.__new__(Games)
        vars(batch).update(vars(like))
        batch._numbers, batch._span, batch._lengths = numbers, span, lengths
        yield batch
