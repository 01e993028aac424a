"""The games of a programme, in each way that users give them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any, Self, TypeVar

from .. import _core
from .._base import checks
from .._base.checks import Count
from .._base.variant import Variant, variant_of
from .._cards.pattern import Pattern, as_pattern
from .._errors import BingoError, placed
from .._pickles import ByAttributes
from .sales import Pack
from .stage import Stage

Record = TypeVar("Record")


@dataclass(frozen=True, init=False)
class Game(ByAttributes):
    """Stages that are played on one draw.

    Args:
        stages: in order.
        name: for the reports.
        pack: the pack whose cards play it, or a list of such packs. By default it is the first.
        repeat: plays it so many times in a row.
        together: no stage waits for another, as in tambola.
        pre_called: so many balls are out at the start. They take no time, and all who have a
            pattern by then share its prize.
    """

    stages: tuple[Stage, ...]
    name: str | None
    pack: str | tuple[str, ...] | None
    repeat: int
    together: bool
    pre_called: int

    def __init__(
        self,
        stages: Iterable[Stage],
        *,
        name: str | None = None,
        pack: str | Pack | Iterable[str | Pack] | None = None,
        repeat: Count = 1,
        together: bool = False,
        pre_called: Count = 0,
    ) -> None:
        vars(self).update(
            stages=_stages(stages, "stages", "stage"),
            name=None if name is None else checks.text(name, "name"),
            pack=None if pack is None else _pack_names(pack),
            repeat=checks.count(repeat, "repeat", 1, _core.MAX_STAGES, f"{_core.MAX_STAGES:,}"),
            together=checks.flag(together, "together"),
            pre_called=checks.count(pre_called, "pre_called", 0, _core.MAX_BALLS),
        )
        _core.check_repeat(self.stages, self.repeat)


class GameStages(tuple[Stage, ...]):
    """The stages of a game. Its record goes with them, so that `dataclasses.replace` keeps it."""

    written: Game

    def __new__(cls, written: Game) -> Self:
        game = super().__new__(cls, written.stages)
        game.written = written
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)  # A pickle must not name this class, which may move.


def changed(record: Record, **fields: object) -> Record:
    """A copy with fields that are known to be good. Unlike `replace`, it checks nothing."""
    vars(other := copy(record)).update(fields)
    return other


def names_of(games: Iterable[GameStages]) -> list[str]:
    return [game.written.name or f"Game {at}" for at, game in enumerate(games, 1)]


def place_of(kind: str, number: int, name: object) -> str:
    """Such as "game 2 ('Ladder')"."""
    return f"{kind} {number}" + (f" ({name[:40]!r})" if isinstance(name, str) else "")


def written_games(given: object, kind: Variant) -> tuple[Game, ...]:
    """Each game once, however often it is repeated, with its patterns looked up."""
    games, count = [], 0
    for number, (name, each) in enumerate(_named(given), 1):
        place = place_of("game", number, name)
        if isinstance(each, Stage):
            raise checks.wrong_type(place, "a list of stages", each)
        game = each if isinstance(each, Game) else Game(_stages(each, place, f"{place}, stage"))
        stages = []
        for at, stage in enumerate(game.stages, 1):
            with placed(f"{place}, stage {at}"):
                stages.append(changed(stage, pattern=_looked_up(stage.pattern, kind)))
        games.append(changed(game, name=name, stages=tuple(stages)))
        if (count := count + len(stages)) > _core.MAX_STAGES:  # The core refuses so many.
            break
    return tuple(games)


def _named(games: object) -> Iterator[tuple[str | None, object]]:
    """The games of another programme are gathered into their repeats again."""
    if isinstance(games, Mapping):
        for name, game in games.items():
            once = changed(game.written, repeat=1) if isinstance(game, GameStages) else game
            yield checks.text(name, "a game's name"), once
        return
    for _, equal in groupby(_listed(games, "games"), id):
        game, *repeats = equal
        if isinstance(game, GameStages):
            is_repeated = game.written.repeat > 1
            game = changed(game.written, repeat=1 + len(repeats) if is_repeated else 1)
            repeats = [] if is_repeated else repeats
        yield from [(game.name if isinstance(game, Game) else None, game)] * (1 + len(repeats))


def _looked_up(pattern: Pattern | str, kind: Variant) -> Pattern:
    if isinstance(pattern, Pattern):
        kind.check_same("the programme", variant_of(pattern.variant), "the pattern")
    return as_pattern(pattern, kind)


def _listed(items: object, name: str) -> tuple[Any, ...]:
    """Enough of them to tell that they pass the limit."""
    return tuple(islice(checks.iterable(items, name), _core.MAX_STAGES + 1))


def _stages(given: object, name: str, each: str) -> tuple[Stage, ...]:
    for at, stage in enumerate(stages := _listed(given, name), 1):
        if not isinstance(stage, Stage):
            raise checks.wrong_type(f"{each} {at}", "a Stage", stage)
    return stages


def _pack_names(given: object) -> str | tuple[str, ...]:
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    packs = _listed(given, "pack") if is_list else (given,)
    names = tuple(it.name if isinstance(it, Pack) else checks.text(it, "pack") for it in packs)
    if not names:
        raise BingoError("pack is an empty list; name the packs whose cards play")
    return names[0] if len(names) == 1 else names
