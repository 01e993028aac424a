"""The page of odds."""

from functools import partial

from ..._base.checks import MAX_CARDS
from ..._base.variant import variant_of
from .. import odds, typed
from ..store import Store
from .figures import Figures
from .patterns import PatternPicker
from .widgets import (
    FAULTS,
    GAMES,
    box,
    choice,
    entry,
    heading,
    sentence,
    value_in,
)
from .worker import first_answer

_GAMES = GAMES | {grid: f"{grid} words" for grid in ("3x3 of 20", "4x4 of 32", "5x5 of 50")}


class OddsPage:
    @classmethod
    async def open(cls, _: Store) -> None:
        await first_answer(cls()._update())

    def __init__(self) -> None:
        heading("How long does a game last?", 1)
        with box("sides"):
            with box("panel stack"):
                self._game = choice("Game", _GAMES, "75", on_change=self._change_game)
                self._count = entry("Cards in play", 100).on_value_change(self._update)
                self._patterns = box("stack")
                self._within = entry("Within so many calls", 12).on_value_change(self._update)
            with box("panel"):
                labels = ["Mean calls", "9 games out of 10", "Chance of a tie", "Won within"]
                self._figures = Figures(labels)
        self._offer_patterns()

    def _offer_patterns(self) -> None:
        with self._patterns.clear():
            self._pattern = PatternPicker(self._game.value, "line", is_open=True).select
            self._pattern.on_value_change(self._update)

    async def _change_game(self) -> None:
        self._offer_patterns()
        await self._update()

    async def _update(self) -> None:
        count = value_in(self._count, partial(typed.count, most=MAX_CARDS))
        balls = variant_of(self._game.value).balls
        within = value_in(self._within, partial(typed.count, most=balls))
        try:
            if count is None or within is None:
                return self._figures.refuse("Mend the marked field.")
            question = self._game.value, count, self._pattern.value, within
            answer, _ = await self._figures.work_out(odds.answer, *question)
        except FAULTS as error:
            return self._figures.refuse(sentence(error))
        self._figures.labels[-1].text = f"Won within {within} calls"
        return self._figures.show(answer.figures, answer.basis, answer.chart)
