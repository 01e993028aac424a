"""The caller's table: the game that is in the store, and every way to change it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nicegui import run

import bingo_fast as bf

from ..._base.text import counted
from ..game import Game
from ..store import Store
from .widgets import confirmed, telling_faults


class Table:
    def __init__(self, store: Store) -> None:
        self._store, self._blank = store, Game()
        self.on_change: Callable[[], None] = lambda: None

    def game(self) -> Game:
        """As it is now. Another tab may have changed it."""
        return self._store.load(Game) or self._blank.model_copy(deep=True)

    def cards(self, game: Game) -> bf.CardSet | None:
        return self._store.cards(game.cards) if game.cards else None

    @contextmanager
    def changing(self) -> Iterator[Game]:
        """A change is shown only once it is saved. Nothing may be awaited within it."""
        with telling_faults():
            yield (game := self.game())
            self._store.save(game)
        self.on_change()

    async def _may_end(self) -> bool:
        if not (calls := len(self.game().calls)):
            return True
        question = f"End the game that has had {counted(calls, 'call')}? Its log will be gone."
        return await confirmed(question, "End it", "Keep playing")

    async def start_again(self) -> None:
        if await self._may_end():
            with telling_faults():
                self._store.save(self.game().again())
            self.on_change()

    async def take(self, variant: str, cards: bf.CardSet | None) -> bool:
        """Whether the game now has these cards. It goes on if it had them already, or none."""
        if cards is not None and self._has(cards):
            return True
        game = self.game()
        are_late = bool(cards and not cards.words and not game.cards and variant == game.variant)
        if not (are_late or await self._may_end()):
            return False
        name = None if cards is None else await run.io_bound(self._store.keep_cards, cards)
        old = self.game()
        goes_on = are_late and old.variant == variant
        new = old.model_copy(update={"cards": name}) if goes_on else old.with_cards(variant, name)
        self._store.save(new)
        if old.cards:
            self._store.drop_cards(old.cards)
        self.on_change()
        return True

    def _has(self, cards: bf.CardSet) -> bool:
        try:
            return cards == self.cards(self.game())
        except (bf.BingoError, OSError):
            return False
