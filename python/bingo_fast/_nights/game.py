"""The games of a programme, in each way that users give them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from .. import _core
from .._base import checks
from .._base.checks import Count, keyed, optional
from .._base.variant import Variant
from .._cards.pattern import pattern_for
from .._errors import Place, placed
from .._pickles import ByAttributes
from .sales import GivenPacks, pack_names
from .stage import Stage

Record = TypeVar("Record")


@dataclass(frozen=True, init=False, eq=False)
class Game(ByAttributes):
    """Stages that are played on one draw.

    Args:
        stages: in order.
        name: for the reports.
        pack: the pack whose cards play it, or a list of such packs. By default it is the first.
            It must be given if the game has the name of another pack.
        repeat: plays it so many times in a row.
        together: no stage waits for another, as in tambola. It must be given, as True or False,
            for a top, middle or bottom line beside another of those, early five or corners.
        pre_called: so many balls are out at the start. They take no time, and all who have a
            pattern by then share its prize.
    """

    stages: tuple[Stage, ...]
    name: str | None
    pack: str | tuple[str, ...] | None
    repeat: int
    together: bool | None
    pre_called: int

    def __init__(
        self,
        stages: Iterable[Stage],
        *,
        name: str | None = None,
        pack: GivenPacks | None = None,
        repeat: Count = 1,
        together: bool | None = None,
        pre_called: Count = 0,
    ) -> None:
        vars(self).update(
            stages=_stages(stages),
            name=optional("name", checks.text, name),
            pack=optional("pack", pack_names, pack),
            repeat=keyed(
                "repeat", checks.count, repeat, 1, _core.MAX_STAGES, f"{_core.MAX_STAGES:,}"
            ),
            together=optional("together", checks.flag, together),
            pre_called=keyed("pre_called", checks.count, pre_called, 0, _core.MAX_BALLS),
        )
        _core.check_repeat(self.stages, self.repeat)

    def _terms(self) -> dict[str, object]:
        return vars(self) | {"together": bool(self.together)}

    def __eq__(self, other: object) -> bool:
        return self._terms() == other._terms() if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.stages, self.name))


def changed(record: Record, **fields: object) -> Record:
    """A copy with fields that are known to be good. Unlike `replace`, it checks nothing."""
    vars(other := copy(record)).update(fields)
    return other


def checked_games(given: object) -> tuple[Game, ...]:
    """A list of stages becomes a game, and a game of a mapping takes the name of its key."""
    if isinstance(given, Mapping):
        names = [checks.text(name, "a game's name") for name in _listed(iter(given), "games")]
        return tuple(
            changed(_game(given[name], number, name), name=name)
            for number, name in enumerate(names, 1)
        )
    return tuple(_game(each, number) for number, each in enumerate(_listed(given, "games"), 1))


def _game(given: object, number: int, name: str | None = None) -> Game:
    with placed(Place(game=number, name=name)):
        if isinstance(given, Stage):
            raise checks.wrong_type("it", "a list of stages", given)
        return given if isinstance(given, Game) else Game(checks.iterable(given, "it"))


def looked_up(games: Iterable[Game], kind: Variant) -> tuple[Game, ...]:
    """The same games, with a `Pattern` in every stage."""
    found, count = [], 0
    for number, game in enumerate(games, 1):
        stages = []
        for at, stage in enumerate(game.stages, 1):
            with placed(Place(game=number, name=game.name, stage=at, key="pattern")):
                pattern = pattern_for(stage.pattern, "it", kind, "the programme")
            stages.append(changed(stage, pattern=pattern))
        found.append(changed(game, stages=tuple(stages)))
        if (count := count + len(stages)) > _core.MAX_STAGES:  # The core refuses so many.
            break
    return tuple(found)


def _listed(items: object, name: str) -> tuple[Any, ...]:
    """Enough of them to tell that they pass the limit."""
    return tuple(islice(checks.iterable(items, name), _core.MAX_STAGES + 1))


def _stages(given: object) -> tuple[Stage, ...]:
    for at, stage in enumerate(stages := keyed("stages", _listed, given), 1):
        if not isinstance(stage, Stage):
            with placed(Place(stage=at)):
                raise checks.wrong_type("it", "a Stage", stage)
    return stages
