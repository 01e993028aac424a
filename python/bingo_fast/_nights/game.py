"""The games of a programme: as users give them, and checked."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Self

from .._base import checks
from .._base.checks import Count
from .._base.variant import Variant, variant_of
from .._cards.pattern import Pattern, as_pattern, shapes_of
from .._errors import BingoError, placed, warn
from .._pickles import ByAttributes
from .prize import steps_of
from .sales import Pack, place_of_pack
from .stage import Stage, jackpots_of, pattern_of

MAX_STAGES = 1000
_NAMED_ROWS = {"top-line", "middle-line", "bottom-line"}
_TAMBOLA = {"early-five", "corners", *_NAMED_ROWS}


@dataclass(frozen=True, init=False)
class Game(ByAttributes):
    """Stages that are played on one draw.

    Args:
        stages: in order.
        name: for the reports.
        pack: the name of the pack whose cards play it. By default that is the first.
        repeat: plays it so many times in a row.
        together: no stage waits for another, as in tambola.
    """

    stages: tuple[Stage, ...]
    name: str | None
    pack: str | None
    repeat: int
    together: bool

    def __init__(
        self,
        stages: Iterable[Stage],
        *,
        name: str | None = None,
        pack: str | Pack | None = None,
        repeat: Count = 1,
        together: bool = False,
    ) -> None:
        pack = pack.name if isinstance(pack, Pack) else pack
        vars(self).update(
            stages=_listed(stages, "stages"),
            name=None if name is None else checks.text(name, "name"),
            pack=None if pack is None else checks.text(pack, "pack"),
            repeat=checks.count(repeat, "repeat", 1, MAX_STAGES, f"{MAX_STAGES:,}"),
            together=checks.flag(together, "together"),
        )
        for at, stage in enumerate(self.stages, 1):
            if not isinstance(stage, Stage):
                raise checks.wrong_type(f"stage {at}", "a Stage", stage)
            if stage.jackpot and self.repeat > 1:
                cause = f"stage {at} has a jackpot, so the game cannot have repeat = {self.repeat}"
                raise BingoError(f"{cause}; write the jackpot's game by itself")


class GameStages(tuple[Stage, ...]):
    """The stages of a game. The rest goes with them, so that `dataclasses.replace` keeps it."""

    name: str | None
    pack: str | None
    together: bool

    def __new__(
        cls,
        stages: Iterable[Stage],
        name: str | None = None,
        pack: str | None = None,
        together: bool = False,
    ) -> Self:
        game = super().__new__(cls, stages)
        game.name, game.pack, game.together = name, pack, together
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)  # A pickle must not name this class, which may move.


def names_of(games: Iterable[GameStages]) -> tuple[str, ...]:
    return tuple(game.name or f"Game {at}" for at, game in enumerate(games, 1))


def place_of(kind: str, number: int, name: object) -> str:
    """Such as "game 2 ('Ladder')"."""
    return f"{kind} {number}" + (f" ({name[:40]!r})" if isinstance(name, str) else "")


def checked_games(given: object, kind: Variant, packs: tuple[Pack, ...]) -> tuple[GameStages, ...]:
    """The stages of each game, repeats included, with their patterns looked up."""
    checked, room = list[GameStages](), MAX_STAGES
    for number, (name, each) in enumerate(_named(given), 1):
        place = place_of("game", number, name)
        game = _as_game(each, place)
        if not game.stages:
            raise BingoError(f"{place} has no stage")
        if (room := room - game.repeat * len(game.stages)) < 0:
            limit = f"the limit of {MAX_STAGES:,} stages, repeats included"
            raise BingoError(f"{place}: the programme is over {limit}")
        with placed(place):
            place_of_pack(game.pack, packs)
        stages = []
        for at, stage in enumerate(game.stages, 1):
            with placed(f"{place}, stage {at}"):
                stages.append(_looked_up(stage, kind, is_first=at == 1))
        if game.pack is None and any(pack.name == name for pack in packs[1:]):
            cause = "it has the name of a pack, but the first pack plays it"
            warn(f"{place}: {cause}; name the one that you mean with the key pack")
        _warn_of_missing_keys(stages, game.together, place)
        checked += [GameStages(stages, name, game.pack, game.together)] * game.repeat
    if not checked:
        raise BingoError("a programme needs at least one game")
    return tuple(checked)


def _listed(items: object, name: str) -> tuple[Any, ...]:
    """Enough of them to tell that they pass the limit."""
    return tuple(islice(checks.iterable(items, name), MAX_STAGES + 1))


def _named(games: object) -> list[tuple[str | None, object]]:
    if isinstance(games, Mapping):
        return [(checks.text(name, "a game's name"), games[name]) for name in games]
    listed = _listed(games, "games")
    return [(game.name if isinstance(game, Game | GameStages) else None, game) for game in listed]


def _as_game(given: object, place: str) -> Game:
    if isinstance(given, Game):
        return given
    if isinstance(given, GameStages):
        return Game(given, pack=given.pack, together=given.together)
    if isinstance(given, Stage):
        raise checks.wrong_type(place, "a list of stages", given)
    stages = _listed(given, place)
    for at, stage in enumerate(stages, 1):
        if not isinstance(stage, Stage):
            raise checks.wrong_type(f"{place}, stage {at}", "a Stage", stage)
    return Game(stages)


def _looked_up(stage: Stage, kind: Variant, *, is_first: bool) -> Stage:
    if stage.next_winner and is_first:
        raise BingoError("next_winner needs a stage before it in the same game")
    calls = {"the jackpot is": [jackpot.within or 0 for jackpot in jackpots_of(stage)]}
    calls["a step of the prize is"] = [*steps_of(stage.prize, "calls")]
    for what, limits in calls.items():
        if (within := max(limits, default=0)) > kind.balls:
            last = f"{kind.title} has only {kind.balls} balls"
            raise BingoError(f"{what} within {within} calls, but {last}")
    if isinstance(stage.pattern, Pattern):
        kind.check_same("the programme", variant_of(stage.pattern.variant), "the pattern")
    return replace(stage, pattern=as_pattern(stage.pattern, kind))


def _warn_of_missing_keys(stages: list[Stage], is_together: bool, place: str) -> None:
    seen = set[Pattern | str]()
    for at, stage in enumerate(stages, 1):
        if stage.pattern in seen and not stage.next_winner:
            cause = f"{pattern_of(stage).title} comes twice, so its first winners win again"
            warn(f"{place}, stage {at}: {cause}; for a second prize, add next_winner = true")
        seen.add(stage.pattern)
    if is_together or not variant_of(shapes_of(stages[0].pattern).variant).is_ticket:
        return
    names = {shapes_of(stage.pattern).name for stage in stages}
    if names & _NAMED_ROWS and len(names & _TAMBOLA) > 1:
        cause = "these look like tambola's prizes, but each stage waits for the one before"
        warn(f"{place}: {cause}; to have them all at stake at once, add together = true")
